"""The reports' scenes, laid out for the page's view and put into messages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

from tgfast.language import parse_goal
from tgfast.language.curves import Circle, Line
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import Claim, Points
from tgfast.language.plane import ends, places_of
from tgfast.report.pages.web import svg_path
from tgfast.report.picture.authored import course
from tgfast.report.picture.highlights import Highlight
from tgfast.report.picture.page_layout import extent, lay_out
from tgfast.report.picture.scene import Arc, Polyline, Scene, Stroke
from tgfast.report.picture.sketch import Sketch
from tgfast.report.picture.strokes import across, clipped, cropped
from tgfast.sketchpad.board import Board, Curve
from tgfast.sketchpad.messages import Caption, Ink, Picture, Place, Spot, Subject, Target, View

_PIXELS_A_POINT = 1.55  # as in a report
_BEYOND = 0.15  # of the view, on each side, so that panning shows no edge at once
_MARGIN = 60  # pixels around a figure that is fitted
_LIFT = 20  # pixels, since messages lie over the foot of the view
_EDGE = 16 + 16j  # of the view, in which a name would be cut


def fitting(sketch: Sketch, points: Points, view: View) -> View:
    if len({*points.values()}) < 2:
        return View(view.width, view.height, next(iter(points.values()), (0, 0)))
    low, high = extent(sketch, places_of(points))
    size = max((high - low).real, (high - low).imag) or 1
    scale = min(
        max(pixels - 2 * _MARGIN, _MARGIN) / max(length, size / 10)
        for pixels, length in ((view.width, (high - low).real), (view.height, (high - low).imag))
    )
    return View(view.width, view.height, _pair((low + high) / 2 - 1j * _LIFT / scale), scale)


@dataclass(frozen=True)
class Page:
    """The part of the plane that a view shows, in the units of a scene."""

    view: View

    @property
    def scale(self) -> float:
        return self.view.scale / _PIXELS_A_POINT

    @cached_property
    def size(self) -> complex:
        return complex(self.view.width, self.view.height) * (1 + 2 * _BEYOND) / _PIXELS_A_POINT

    @cached_property
    def origin(self) -> complex:
        return complex(*self.view.centre) - self.size / self.scale / 2

    def scene(self, sketch: Sketch, points: Points, with_labels: bool = True) -> Scene:
        margin = self.size * _BEYOND / (1 + 2 * _BEYOND) + _EDGE
        return lay_out(sketch, self._places(points), (0, self.size), with_labels, margin)

    def picture(self, scene: Scene) -> Picture:
        owners = chain((dot.name for dot in scene.dots), repeat(None))
        captions = [
            Caption(
                (round(each.centre.real, 2), round(each.baseline, 2)),
                each.role,
                *(text.base, text.subscript, text.primes, text.is_size),
                point,
            )
            for each, point in zip(scene.labels, owners, strict=False)
            for text in [each.lettering]
        ]
        strokes = [Ink(svg_path(e), e.role + " mark" * e.is_mark) for e in scene.strokes]
        spots = [Spot(dot.name, _pair(dot.place), dot.role) for dot in scene.dots]
        areas = [*map(svg_path, scene.tints)]
        return Picture(_pair(self.origin), self.scale, areas, strokes, spots, captions)

    def board(self, board: Board, is_moving: bool = False) -> Picture:
        """With what can be dragged and clicked. Labels take too long for a figure that moves."""
        if not board.points:
            return Picture(_pair(self.origin), self.scale, [], [], [])
        scene = self.scene(board.shown, board.points, with_labels=not is_moving)
        picture = self.picture(scene)
        free = () if board.problem.pinned else board.plan.program.loose
        for spot in picture.spots:
            spot.is_free = spot.name in free
        curves = [each for each in board.curves if not board.is_hidden(each)]
        # A free line or circle is moved by the unnamed points that make it.
        makers = {p for c in curves if c.shape.definition for p in c.shape.definition.inputs}
        picture.spots += [
            Spot(name, _pair(scene.places[name]), "handle", True)
            for name in free
            if name in board.plan.unnamed & makers
        ]
        picture.targets = [
            Target(each.term, each.name, each.kind, path, each.kind == "line" and not each.ends)
            for each in curves
            if not (is_moving and each.ends)  # nothing is clicked meanwhile
            and (path := "".join(map(svg_path, self._strokes(board, each, scene))))
        ]
        return picture

    def highlight(self, points: Points) -> Highlight:
        return Highlight(Scene(self.size, (), (), (), (), self._places(points)))

    def light(self, lights: Iterable[tuple[str, Highlight]]) -> Picture:
        """Each with its role."""
        picture = Picture(_pair(self.origin), self.scale, [], [], [])
        for role, light in lights:
            picture.areas += map(svg_path, light.areas if role == "claim" else ())
            picture.strokes += (Ink(svg_path(each), role) for each in light.strokes)
            picture.spots += (Spot(p, _pair(light.places[p]), role) for p in light.points)
        return picture

    def subject(self, board: Board, subject: Subject) -> Picture:
        light = self.highlight(board.points)
        if subject.fact and isinstance(claim := parse_goal(subject.fact, board.named), Claim):
            light.add_fact(to_fact(claim, board.points))
        light.add_points(subject.points)
        named = {each.name: each.shape for each in board.curves}
        for words in subject.lines:
            if isinstance(line := Line(words) if words[1:] else named.get(words[0]), Line):
                light.add_line(*course(line, light.places))
        for centre, through in subject.circles:
            light.add_circle(Circle((*through,), centre))
        return self.light([("claim", light)])

    def _places(self, points: Points) -> dict[str, complex]:
        return {name: (z - self.origin) * self.scale for name, z in places_of(points).items()}

    def _strokes(self, board: Board, curve: Curve, scene: Scene) -> Iterator[Stroke]:
        page, shape = scene.places, curve.shape
        if isinstance(shape, Circle):
            centre, radius = shape.measured(page)
            yield from cropped(Arc(centre, abs(radius), "given"), 0, self.size)
            return
        if curve.ends:
            drawn = (each.points for each in board.shown.lines)
            on_it = [p for e in drawn if all(board.holds(shape, p) for p in e) for p in e]
            part = clipped(*ends([page[p] for p in (*curve.ends, *on_it)]), 0, self.size)
        else:
            part = across(*course(shape, page), 0, self.size)
        if part:
            yield Polyline(part, "given")


def _pair(z: complex) -> Place:
    return z.real, z.imag
