"""What an expression may stand for, besides a point, a whole line or a whole circle."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from tgfast.language import plane
from tgfast.language.formats.geogebra.archive import Saved
from tgfast.language.formats.geogebra.primitives import gap
from tgfast.language.formats.geogebra.samples import Value, signed, unit
from tgfast.language.formats.geogebra.sheet import Bound, Node, Sheet, Text, text, together

_MATCHING = (
    1e-5  # of the drawing's size. GeoGebra keeps only half the digits of a point of contact.
)


@dataclass(frozen=True, eq=False)
class Part:
    """Of a curve. An arc's points are its ends, with an inner point between them."""

    shape: Literal["side", "ray", "arc"]
    curve: Node
    points: tuple[Node, ...]
    is_extended: bool = False

    @property
    def text(self) -> Text:
        if self.shape == "arc":
            return text("arc({})", together(*self.points))
        return text(f"{self.shape}({{}}, {{}})", *self.points)

    def bound(self, point: Node) -> Bound:
        """That a point of the whole curve lies on this part."""
        a, b = self.points[0], self.points[-1]
        words = {
            "side": text("foot_between({}, {}, {})", a, point, b),
            "ray": text("same_way({}, {})", together(a, b), together(a, point)),
            "arc": text("same_side({}, {}, {})", point, self.points[1], together(a, b)),
        }
        return Bound(words[self.shape], (point, *self.points), self.margin)

    def margin(self, place: Value, *points: Value) -> Value:
        share = (place - points[0]) / (points[-1] - points[0])
        if self.shape == "arc":
            return signed(share.imag, plane.signed_area(points[0], points[2], points[1]))
        return share.real if self.shape == "ray" else 0.5 - abs(share.real - 0.5)


@dataclass(frozen=True, eq=False)
class Polygon:
    corners: tuple[Node, ...]
    sides: tuple[Part, ...]


@dataclass(frozen=True, eq=False)
class Quantity:
    """An angle's `rational` is in degrees, and its value in radians."""

    text: Text
    value: Value
    is_angle: bool = False
    rational: Fraction | None = None
    ends: tuple[Node, ...] = ()  # if it is a multiple of one length
    factor: Fraction = Fraction(1)
    arms: tuple[Node, ...] = ()  # if it is one angle: three points, or two lines
    is_sum: bool = False  # so that it needs brackets
    is_directed: bool = False  # if it has an angle between lines, and so counts modulo 180°
    counted: float | None = None  # by GeoGebra, whose angles may be over 180°

    @property
    def shown(self) -> float:
        return self.value[0] if self.counted is None else self.counted


@dataclass(frozen=True, eq=False)
class Slider:
    """A free number. Free points stand for it, as a length, an angle or a ratio."""

    label: str
    number: float


@dataclass(frozen=True, eq=False)
class Combination:
    """A sum of multiples of points: a point if the weights add up to 1, and a vector if to 0."""

    weights: dict[Node, Fraction]


@dataclass(frozen=True, eq=False)
class Claim:
    text: Text
    is_goal: bool = False


@dataclass(frozen=True, eq=False)
class Several:
    """The solutions of a command, in no order."""

    makers: "list[Callable[[], Thing]]"


Thing: TypeAlias = Node | Part | Polygon | Quantity | Slider | Combination | Claim


def is_as_saved(sheet: Sheet, thing: Thing, saved: Saved) -> bool:
    """True also if the file has nothing to compare it with."""
    node = thing.curve if isinstance(thing, Part) else thing
    reach = _MATCHING * sheet.size
    if isinstance(node, Quantity) and saved.value and not node.is_angle:
        return math.isclose(node.value[0], saved.value[0], rel_tol=_MATCHING, abs_tol=reach)
    if not isinstance(node, Node):
        return saved.type not in ("point", "line", "segment", "ray", "conic", "conicpart")
    a, b = (each[0] for each in ([node.value] * 2 if node.kind == "point" else node.value))
    if node.kind == "point" and saved.type in ("point", ""):
        place = saved.place
        is_there = place is not None and abs(a - place) < reach + 1e-7 * abs(place)
        return is_there or not saved.coordinates
    if node.kind == "line" and saved.type in ("line", "segment", "ray", "conic", ""):
        x, y, z = saved.coordinates or (0, 0, 0)
        if saved.matrix:  # the inverse of a circle is saved as a conic, even if it is a line
            xx, yy, constant, xy, p, q = saved.matrix
            x, y = 2 * (xx * a.real + xy * a.imag + p), 2 * (xy * a.real + yy * a.imag + q)
            z = p * a.real + q * a.imag + constant - (x * a.real + y * a.imag) / 2
        misses = (abs(x * p.real + y * p.imag + z) for p in (a, a + unit(b - a) * sheet.size))
        return all(miss <= reach * math.hypot(x, y) for miss in misses)
    if node.kind == "circle" and saved.type in ("conic", "conicpart", ""):
        if not saved.matrix:
            return True
        centre, radius = saved_circle(saved)
        return bool(abs(centre - a) + abs(radius - abs(b - a)) < reach + _MATCHING * radius)
    return False


def saved_circle(saved: Saved) -> tuple[complex, float]:
    """NaN for another conic."""
    xx, yy, constant, xy, x, y = saved.matrix
    if not abs(xx - yy) + abs(xy) < 1e-6 * abs(xx):
        return math.nan, math.nan
    centre = -complex(x, y) / xx
    square = plane.dot(centre, centre) - constant / xx
    return centre, math.sqrt(square) if square > 0 else math.nan


def are_alike(sheet: Sheet, one: Thing, other: Thing) -> bool:
    """Whether two readings of an object put it in the same place."""
    if isinstance(one, Part) and isinstance(other, Part):
        return all(are_alike(sheet, *pair) for pair in zip(one.points, other.points, strict=True))
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        return sheet.vanishes(one.value - other.value)
    if not (isinstance(one, Node) and isinstance(other, Node) and one.kind == other.kind):
        return False
    if one.kind == "point":
        return sheet.vanishes(one.value - other.value)
    first = one.value[0] - other.value[0] if one.kind == "circle" else gap(one.value[0], other)
    return sheet.vanishes(first) and sheet.vanishes(gap(one.value[1], other))
