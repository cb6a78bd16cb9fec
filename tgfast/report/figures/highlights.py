"""What lights up in a scene when a fact is chosen, whether or not the scene draws it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.validation import groups_of
from tgfast.report.figures.depiction import depict_claim
from tgfast.report.figures.marks import angle_arc, is_right, square
from tgfast.report.figures.outlines import clipped, cropped, is_inside
from tgfast.report.figures.plane import crossing, ends, unit
from tgfast.report.figures.scene import Arc, Polyline, Scene, Stroke
from tgfast.report.figures.sketch import Circle, Line

_WEDGE = 17.0
_LARGEST_RADIUS = 1e8


@dataclass
class Highlight:
    points: list[str] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    areas: list[Polyline] = field(default_factory=list)  # triangles and angles, to be filled


def highlight_fact(fact: Fact, scene: Scene) -> Highlight:
    light = _Light(scene)
    light.add_points(fact.points)
    for shape in depict_claim(fact, "goal"):
        if isinstance(shape, Line):
            light.add_segment(*ends([scene.places[name] for name in shape.points]))
        elif isinstance(shape, Circle):
            light.add_circle(shape)
    places = [scene.places[name] for name in fact.points]
    match fact:
        case Predicate("simtri" | "contri"):
            light.shown.areas += [Polyline(tuple(places[i : i + 3]), "goal") for i in (0, 3)]
        case Predicate("perp" | "aconst"):
            light.add_angle(places)
        case Predicate("eqangle"):
            light.add_angle(places[4:], like=light.add_angle(places[:4]))
        case Relation("log", terms):
            for a, b, c in (points for _, points in terms if len(points) == 3):
                light.add_angle([scene.places[name] for name in (b, a, b, c)])
    return light.shown


def highlight_terms(terms: Sequence[tuple[str, tuple[str, ...]]], scene: Scene) -> Highlight:
    """Each term is a sign, or nothing, and the names that a formula writes after it."""
    light = _Light(scene)
    for sign, names in terms:
        light.add_points(names)
        if sign in ("∠", "∡") and len(names) == 3:
            names = (names[1], names[0], names[1], names[2])
        if len(names) == 2 or (sign in ("∠", "∡") and len(names) == 4):
            for a, b in groups_of(2, names):
                light.add_segment(scene.places[a], scene.places[b])
        if sign in ("∠", "∡") and len(names) == 4:
            light.add_angle([scene.places[name] for name in names])
    return light.shown


class _Light:
    def __init__(self, scene: Scene) -> None:
        self.shown = Highlight()
        self._scene = scene

    def add_points(self, names: Sequence[str]) -> None:
        for name in names:
            is_in_view = is_inside(self._scene.places[name], 0, self._scene.size)
            if is_in_view and name not in self.shown.points:
                self.shown.points.append(name)

    def add_segment(self, a: complex, b: complex) -> None:
        if abs(a - b) > 0.01 and (part := clipped(a, b, 0, self._scene.size)):
            self.shown.strokes.append(Polyline(part, "goal"))

    def add_circle(self, circle: Circle) -> None:
        centre, radius = circle.measured(self._scene.places)
        if 0 < abs(radius) < _LARGEST_RADIUS:
            self.shown.strokes += cropped(Arc(centre, abs(radius), "goal"), 0, self._scene.size)

    def add_angle(self, lines: Sequence[complex], like: float | None = None) -> float | None:
        """Returns its size. Directed angles can be equal where ordinary ones are supplementary.

        In that case this one is shown on the other side of an arm, so that it looks `like` the first.
        """
        vertex = crossing(*lines)
        if not is_inside(vertex, 0, self._scene.size):
            return None
        tips = []
        for pair in (lines[:2], lines[2:]):
            near, far = sorted(pair, key=lambda z: abs(z - vertex))
            tips.append(far)
            if abs(far - vertex) > abs(far - near) + 0.01:
                self.add_segment(vertex, near)
        a, c = tips
        if like is not None and abs(angle_arc(a, vertex, c, 1, "goal").sweep - like) > 1e-6:
            c = vertex - 1.5 * _WEDGE * unit(c - vertex)
            self.add_segment(vertex, c)
        sweep = angle_arc(a, vertex, c, 1, "goal").sweep
        if 1e-6 < sweep < math.pi - 1e-6:
            self.shown.areas.append(Polyline((vertex, *_rim(a, vertex, c, sweep)), "goal"))
        return sweep


def _rim(a: complex, b: complex, c: complex, sweep: float) -> Iterator[complex]:
    if is_right(a, b, b, c):
        yield from square(b, 1.5 * unit(a - b), 1.5 * unit(c - b), "goal").corners
    else:
        yield from angle_arc(a, b, c, min(max(_WEDGE, 9 / sweep), 2 * _WEDGE), "goal").trace(3)
