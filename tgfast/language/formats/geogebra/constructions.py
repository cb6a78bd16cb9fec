"""The commands that make points and lines."""

import cmath
import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Literal

from tgfast.language import plane
from tgfast.language.formats.geogebra import maps, meetings
from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.samples import Value, sampled, unit
from tgfast.language.formats.geogebra.sheet import Node, Sheet, in_order, text, together
from tgfast.language.formats.geogebra.syntax import UNDEFINED, Unreadable
from tgfast.language.formats.geogebra.things import (
    Combination,
    Part,
    Polygon,
    Quantity,
    Several,
    Slider,
    Thing,
)
from tgfast.language.formats.geogebra.vocabulary import command
from tgfast.language.problem import MAX_POINTS

_AT_AN_END = 1e-7
_FINEST_SHARE = 1000

command("Line", "PP")(make.line)
command("Line", "PL")(make.parallel)
command("OrthogonalLine PerpendicularLine", "PL")(make.perpendicular)
command("LineBisector PerpendicularBisector", "PP")(make.perpendicular_bisector)
command("AngularBisector AngleBisector", "PPP")(make.bisector)
command("Midpoint Center", "PP")(make.midpoint)
command("Circle", "PP")(make.circle_about)
command("Circle", "PPP")(make.circumcircle)
command("Midpoint Center", "C")(lambda sheet, circle: make.centre_of(circle))
command("Midpoint Center", "S")(lambda sheet, side: make.midpoint(sheet, *side.points))


def _several(solve: Callable[..., meetings.Solutions], sheet: Sheet, *things: Node) -> Several:
    return Several([*solve(sheet, *things)])


command("AngularBisector AngleBisector", "LL")(partial(_several, meetings.bisectors))
command("Tangent", "PC")(partial(_several, meetings.tangents_from))
command("Tangent", "LC")(partial(_several, meetings.tangents_along))
command("Tangent", "CC")(partial(_several, meetings.common_tangents))


@command("LineBisector PerpendicularBisector", "S")
def segment_bisector(sheet: Sheet, side: Part) -> Node:
    return make.perpendicular_bisector(sheet, *side.points)


@command("Line", "PV")
def line_along(sheet: Sheet, through: Node, vector: Combination) -> Node:
    return make.parallel(sheet, through, make.line(sheet, *maps.ends_of(sheet, vector)))


@command("OrthogonalLine PerpendicularLine", "PV")
def line_across(sheet: Sheet, through: Node, vector: Combination) -> Node:
    return make.perpendicular(sheet, through, make.line(sheet, *maps.ends_of(sheet, vector)))


@command("Segment", "PP")
def segment(sheet: Sheet, a: Node, b: Node, shape: Literal["side", "ray"] = "side") -> Part:
    return Part(shape, make.line(sheet, a, b), (a, b))


command("Ray", "PP")(partial(segment, shape="ray"))


@command("Polar", "PC")
def polar(sheet: Sheet, pole: Node, circle: Node) -> Node:
    axis = make.line(sheet, make.centre_of(circle), pole)
    return make.perpendicular(sheet, maps.inverse(sheet, pole, circle), axis)


@command("Polar", "LC")
def pole(sheet: Sheet, straight: Node, circle: Node) -> Node:
    return maps.inverse(sheet, make.foot(sheet, make.centre_of(circle), straight), circle)


# Points


@command("Intersect", "XX", "XXQ", "XXP")
def intersect(sheet: Sheet, one: Thing, other: Thing, _index: Thing | None = None) -> Several:
    """The index is not used: what it means depends on how the points were once dragged."""

    def within(meet: Callable[[], Node], *paths: Node | Part) -> Node:
        point = meet()
        for part in (each for each in paths if isinstance(each, Part) and not each.is_extended):
            bound = part.bound(point)
            if (margin := bound.margins()[0]) > _AT_AN_END:
                sheet.bounds.append(bound)
            elif margin < -_AT_AN_END:
                raise Unreadable(UNDEFINED)
        return point

    pairs = [(first, second) for first in _paths(one) for second in _paths(other)]
    if len(pairs) > MAX_POINTS:
        raise Unreadable("its polygons have too many sides")
    return Several(
        [
            partial(within, meet, *pair)
            for pair in pairs
            for meet in meetings.meetings(sheet, *map(_whole, pair))
        ]
    )


def _paths(thing: Thing) -> tuple[Node | Part, ...]:
    if isinstance(thing, Polygon):
        return thing.sides
    if isinstance(thing, Part) or (isinstance(thing, Node) and thing.kind != "point"):
        return (thing,)
    raise Unreadable("tgfast reads points only on lines, circles, polygons and their parts")


def _whole(path: Node | Part) -> Node:
    return path.curve if isinstance(path, Part) else path


@command("Point", "PV")
def moved(sheet: Sheet, start: Node, vector: Combination) -> Thing:
    return maps.translate(sheet, start, vector)


@command("Point", "X", "XX")
def point_on(sheet: Sheet, path: Thing, position: Thing | None = None) -> Thing | Several:
    """A position with many digits, or a slider, is where the point was left. It may be anywhere."""
    share = position.rational if isinstance(position, Quantity) else None
    if position and share is None and not isinstance(position, Slider):
        raise Unreadable("its position on its path is a formula")
    if share is not None and share.denominator <= _FINEST_SHARE:
        if not (isinstance(path, Part) and path.shape == "side"):
            raise Unreadable("tgfast reads a fixed position only on a segment")
        share = min(max(share, Fraction(0)), Fraction(1))
        return maps.scaled(sheet, path.points[1], path.points[0], share)
    if isinstance(position, Slider):
        sheet.employ(position.label, object())
    if isinstance(path, Polygon):
        sheet.remarks.append("a point on a polygon keeps to the side on which it was saved")
    return Several([partial(_free_on, sheet, each) for each in _paths(path)])


def _free_on(sheet: Sheet, path: Node | Part) -> Node:
    curve, place, key = _whole(path), sheet.place, object()
    a, b = (
        (path.points[at].value[0] for at in (0, -1))
        if isinstance(path, Part)
        else (each[0] for each in curve.value)
    )
    share = 0.41 + 0.3j if place is None else (place - a) / (b - a)
    if not isinstance(path, Part):
        return make.point_on(
            sheet, curve, share.real if curve.kind == "line" else cmath.phase(share), key
        )
    # Its ratio of distances from the ends takes a point of a segment or an arc along all of it.
    ratio = max(share.real, 0) if path.shape == "ray" else abs(share) / max(abs(1 - share), 1e-9)
    noise = sheet.noise().real
    ratios = (ratio + noise**2 * (ratio < 1e-6)) * sampled(math.exp, 4 * noise)

    def compute(a: Value, *others: Value) -> Value:
        if path.shape == "ray":
            return a + (others[0] - a) * ratios
        turn = unit((others[0] - a) / (others[0] - others[1])) if others[1:] else -1
        return (a - others[-1] * ratios * turn) / (1 - ratios * turn)

    return sheet.add(
        Node("point", "On", text("On({})", path.text), path.points, compute), key, [curve]
    )


@command("ClosestPoint", "XP")
def closest_point(sheet: Sheet, path: Thing, point: Node) -> Node:
    if not isinstance(path, Node) or path.kind != "line":
        raise Unreadable("tgfast reads `ClosestPoint` only on a whole line")
    return make.foot(sheet, point, path)


@command("TriangleCenter", "PPPQ")
def triangle_centre(sheet: Sheet, a: Node, b: Node, c: Node, index: Quantity) -> Node:
    """By its number in Kimberling's encyclopedia."""
    make.require_triangle(sheet, a, b, c)
    corners = in_order((a, b, c))

    def barycentric(word: str, weight: Callable[[Value, Value, Value], Value]) -> Node:
        def compute(a: Value, b: Value, c: Value) -> Value:
            x, y, z = abs(b - c) ** 2, abs(c - a) ** 2, abs(a - b) ** 2
            u, v, w = weight(x, y, z), weight(y, z, x), weight(z, x, y)
            return (u * a + v * b + w * c) / (u + v + w)

        words = text(f"{word}({{}})", together(*corners))
        return sheet.add(Node("point", word, words, (*corners,), compute))

    def centre(number: Fraction | int | None) -> Node:
        match number:
            case 1:
                return make.touching_centre(sheet, a, b, c)
            case 2:
                return barycentric("Centroid", lambda x, y, z: 1)
            case 3:
                return make.centre_of(make.circumcircle(sheet, a, b, c))
            case 4:
                return barycentric("OrthoCenter", lambda x, y, z: (x + y - z) * (x - y + z))
            case 5:
                return make.midpoint(sheet, centre(3), centre(4))
            case 6:
                return barycentric("SymmedianPoint", lambda x, y, z: x)
            case 8 | 10:
                return maps.scaled(
                    sheet, centre(1), centre(2), Fraction(-2 if number == 8 else -0.5)
                )
            case 20:
                return maps.scaled(sheet, centre(4), centre(3), Fraction(-1))
        raise Unreadable("tgfast reads the triangle centres 1 to 6, 8, 10 and 20")

    return centre(index.rational)


@command("Centroid", "G")
def centroid(sheet: Sheet, polygon: Polygon) -> Node:
    if len(polygon.corners) != 3:
        raise Unreadable("tgfast reads the centroid only of a triangle")
    a, b, c = polygon.corners
    return triangle_centre(sheet, a, b, c, Quantity((), None, rational=Fraction(2)))


# Free lines


def axes(sheet: Sheet) -> tuple[Node, Node]:
    """Any two perpendicular lines."""
    origin, end = (make.free_point(sheet, x, ("axis", x)) for x in (0j, 1.37 * sheet.size + 0j))
    first = make.line(sheet, origin, end)
    return first, make.perpendicular(sheet, origin, first)


def free_line(sheet: Sheet, coordinates: tuple[float, ...], key: object) -> Node:
    """An equation only says where a free line lies."""
    x, y, z = coordinates
    normal = x + 1j * y
    start, along = -z * normal / abs(normal) ** 2, 1j * unit(normal) * sheet.size
    near = plane.foot(sheet.points[0].value[0] if sheet.points else 0j, start, start + along)
    places = (near + along * (at - 0.5 + z.real / 20) for at, z in enumerate(sheet.noise()[-2:]))
    return make.line(sheet, *(make.free_point(sheet, each, (key, each)) for each in places))
