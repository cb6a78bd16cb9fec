"""The paper's facts, which speak of segments, angles and circles, as flat predicates."""

from collections.abc import Sequence
from typing import NamedTuple

from tgfast.language.errors import InputError
from tgfast.language.facts import Predicate
from tgfast.language.validation import check_distinct

PAPER_FACTS = (
    *("eqline", "eqcircle", "cong", "midp", "para"),
    *("perp", "eqangle", "eqratio", "simtri", "contri"),
)


class Shape(NamedTuple):
    """An argument of a fact. A circle of two points is a centre and a point on it."""

    points: tuple[str, ...]
    kind: str = ""  # as it was written: circle, angle, line and so on, or nothing

    @property
    def is_circle(self) -> bool:
        if self.kind == "circle":
            return len(self.points) in (2, 3)
        return self.kind in ("", "triangle") and len(self.points) == 3

    @property
    def is_line(self) -> bool:
        return self.kind in ("", "line", "segment") and len(self.points) == 2


def points_of(shapes: Sequence[Shape]) -> tuple[str, ...]:
    return tuple(point for shape in shapes for point in shape.points)


def arms(angle: Sequence[str]) -> tuple[str, ...]:
    """The lines BA and BC of the angle ABC."""
    a, b, c = angle
    return (b, a, b, c)


def paper_fact(name: str, shapes: Sequence[Shape]) -> list[Predicate]:
    """The predicates that together say what the fact says."""
    if name in ("eqline", "eqcircle"):
        for shape in shapes:
            check_distinct(shape.points)
    points = points_of(shapes)
    if name == "eqline":
        return [Predicate("coll", points)]
    if name == "eqcircle":
        return _same_circle(shapes)
    if name == "perp" and len(points) == 3:
        points = arms(points)
    elif name == "eqangle" and len(shapes) == 2:
        lines = (arms(shape.points) if len(shape.points) == 3 else shape.points for shape in shapes)
        points = tuple(point for pair in lines for point in pair)
    elif name == "eqangle" and len(points) == 6:
        points = (*arms(points[:3]), *arms(points[3:]))
    return [Predicate(name, points)]


def _same_circle(shapes: Sequence[Shape]) -> list[Predicate]:
    if len(shapes) != 2 or not all(shape.is_circle for shape in shapes):
        raise InputError("`eqcircle` takes two circles: three points, or a centre and a point")
    first, second = sorted((shape.points for shape in shapes), key=len)
    if len(first) == 3:
        return [Predicate("cyclic", (*first, *second))]
    centre, point = first
    if len(second) == 3:
        is_centre = Predicate("circle", (centre, *second))
        same_radius = Predicate("cong", (centre, point, centre, second[0]))
        return [is_centre] if point in second else [is_centre, same_radius]
    same_radius = Predicate("cong", (*first, *second))
    same_centre = Predicate("same", (centre, second[0]))
    return [same_radius] if centre == second[0] else [same_centre, same_radius]
