"""What lights up in a scene when a fact is chosen, whether or not the scene draws it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.plane import ends
from tgfast.language.validation import groups_of
from tgfast.report.picture.depiction import depict_claim
from tgfast.report.picture.marks import SQUARE, corners_of
from tgfast.report.picture.scene import Arc, Polyline, Scene, Stroke
from tgfast.report.picture.sketch import DrawnCircle, Segment
from tgfast.report.picture.strokes import clipped, cropped, is_inside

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
        if isinstance(shape, Segment):
            light.add_segment(*ends([scene.places[name] for name in shape.points]))
        elif isinstance(shape, DrawnCircle):
            light.add_circle(shape)
    places = [scene.places[name] for name in fact.points]
    match fact:
        case Predicate(_, points) if "△" in fact.kind.form:
            for corners in fact.kind.polygons(points):
                light.shown.areas.append(Polyline(tuple(scene.places[p] for p in corners), "goal"))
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

    def add_circle(self, circle: DrawnCircle) -> None:
        centre, radius = circle.measured(self._scene.places)
        if 0 < abs(radius) < _LARGEST_RADIUS:
            self.shown.strokes += cropped(Arc(centre, abs(radius), "goal"), 0, self._scene.size)

    def add_angle(self, lines: Sequence[complex], like: float | None = None) -> float | None:
        """Returns its size. Of the two sizes that a directed angle can show, `like` chooses one."""
        corners = corners_of(*lines)
        if not corners or not is_inside(corners[0].vertex, 0, self._scene.size):
            return None
        corner = next((each for each in corners if like and each.is_as_large_as(like)), corners[0])
        for pair, arm in ((lines[:2], corner.one), (lines[2:], corner.other)):
            self.add_segment(*ends([*pair, corner.vertex, corner.vertex + _WEDGE * arm]))
        square, arc = corner.square("goal", 1.5 * SQUARE), corner.arc("goal", _WEDGE)
        rim = square.corners if corner.is_right else arc.trace(3)
        self.shown.areas.append(Polyline((corner.vertex, *rim), "goal"))
        return corner.size
