"""What lights up in a scene when a fact is chosen, whether or not the scene draws it."""

from collections.abc import Sequence

from tgfast.language.curves import Circle
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.formats.paper_facts import arms
from tgfast.language.plane import ends
from tgfast.language.validation import groups_of
from tgfast.report.picture.marks import SQUARE, corners_of
from tgfast.report.picture.scene import Arc, Polyline, Scene, Stroke
from tgfast.report.picture.shapes import DrawnCircle, Segment, depict_claim
from tgfast.report.picture.strokes import across, clipped, cropped, is_inside

_WEDGE = 17.0
_LARGEST_RADIUS = 1e8


class Highlight:
    def __init__(self, scene: Scene) -> None:
        self._size, self.places = scene.size, scene.places
        self.points: list[str] = []
        self.strokes: list[Stroke] = []
        self.areas: list[Polyline] = []  # triangles and angles, to be filled

    def add_fact(self, fact: Fact) -> None:
        if not self.places.keys() >= set(fact.points):
            return  # it is from a lemma's own proof, whose auxiliaries are not drawn
        self.add_points(fact.points)
        for shape in depict_claim(fact, "goal"):
            if isinstance(shape, Segment):
                self._add_segment(*ends(self._places(shape.points)))
            elif isinstance(shape, DrawnCircle):
                self.add_circle(shape)
        match fact:
            case Predicate(_, points) if "△" in fact.kind.form:
                self.areas += [
                    Polyline(self._places(p), "goal") for p in fact.kind.polygons(points)
                ]
            case Predicate("perp" | "aconst", points):
                self._add_angle(points)
            case Predicate("eqangle", points):
                self._add_angle(points[4:], like=self._add_angle(points[:4]))
            case Relation("log", terms):
                for angle in (points for _, points in terms if len(points) == 3):
                    self._add_angle(arms(angle))

    def add_term(self, is_angle: bool, names: Sequence[str]) -> None:
        """The names that a formula writes side by side."""
        if not self.places.keys() >= set(names):
            return
        self.add_points(names)
        names = arms(names) if is_angle and len(names) == 3 else names
        if len(names) == 2 or (is_angle and len(names) == 4):
            for pair in groups_of(2, names):
                self._add_segment(*self._places(pair))
            if len(names) == 4:
                self._add_angle(names)

    def add_line(self, start: complex, way: complex) -> None:
        if part := across(start, way, 0, self._size):
            self.strokes.append(Polyline(part, "goal"))

    def _places(self, names: Sequence[str]) -> tuple[complex, ...]:
        return tuple(self.places[name] for name in names)

    def add_points(self, names: Sequence[str]) -> None:
        for name in names:
            is_in_view = is_inside(self.places[name], 0, self._size)
            if is_in_view and name not in self.points:
                self.points.append(name)

    def _add_segment(self, a: complex, b: complex) -> None:
        if abs(a - b) > 0.01 and (part := clipped(a, b, 0, self._size)):
            self.strokes.append(Polyline(part, "goal"))

    def add_circle(self, circle: Circle) -> None:
        centre, radius = circle.measured(self.places)
        if 0 < abs(radius) < _LARGEST_RADIUS:
            self.strokes += cropped(Arc(centre, abs(radius), "goal"), 0, self._size)

    def _add_angle(self, names: Sequence[str], like: float | None = None) -> float | None:
        """Returns its size. Of the two sizes that a directed angle can show, `like` chooses one."""
        corners = corners_of(*(lines := self._places(names)))
        if not corners or not is_inside(corners[0].vertex, 0, self._size):
            return None
        corner = next((each for each in corners if like and each.is_as_large_as(like)), corners[0])
        for pair, arm in ((lines[:2], corner.one), (lines[2:], corner.other)):
            self._add_segment(*ends([*pair, corner.vertex, corner.vertex + _WEDGE * arm]))
        square, arc = corner.square("goal", 1.5 * SQUARE), corner.arc("goal", _WEDGE)
        rim = square.corners if corner.is_right else arc.trace(3)
        self.areas.append(Polyline((corner.vertex, *rim), "goal"))
        return corner.size
