"""The commands that make circles by their radius, arcs and polygons."""

from fractions import Fraction

from tgfast.language.formats.geogebra import maps
from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.constructions import segment
from tgfast.language.formats.geogebra.samples import Value, unit
from tgfast.language.formats.geogebra.sheet import Node, Sheet, text, together
from tgfast.language.formats.geogebra.syntax import Unreadable
from tgfast.language.formats.geogebra.things import (
    Part,
    Polygon,
    Quantity,
    Slider,
    Thing,
)
from tgfast.language.formats.geogebra.vocabulary import apply, command
from tgfast.language.problem import MAX_POINTS


@command("Circle", "PX")
def circle_of_radius(sheet: Sheet, centre: Node, radius: Thing) -> Node:
    if isinstance(radius, Slider):
        sheet.employ(radius.label, "radius")
        rim = make.free_point(sheet, centre.value[0] + radius.number, (radius, "rim"))
        return make.circle_of_radius(
            sheet, centre, _first_centre(sheet, rim, centre), rim, Fraction(1)
        )
    size = apply(sheet, "Length", [radius])
    if not isinstance(size, Quantity) or size.is_angle or not size.value[0] > 0:
        raise Unreadable("its radius is no positive length")
    if size.ends:
        return make.circle_of_radius(sheet, centre, size.ends[0], size.ends[1], size.factor)
    unit = sheet.nodes.get("unit") if size.rational else None
    if unit and size.rational:
        ratio = size.rational / Fraction(unit.word)
        return make.circle_of_radius(sheet, centre, unit.inputs[0], unit, ratio)
    made = Node("point", str(size.rational), ("Free()",), (centre,), lambda o: o + size.value)
    made.assumption = text("{} = {}", together(centre, made), size.text)
    return make.circle_about(
        sheet, centre, sheet.add(made, "unit" if size.rational else (centre, size.text))
    )


def _first_centre(sheet: Sheet, rim: Node, centre: Node) -> Node:
    """A slider is the distance between its own free point and the first centre that used it."""
    circles = sheet.curves_through("circle", [rim])
    return make.centre_of(circles[0]) if circles else centre


@command("Incircle", "PPP")
def incircle(sheet: Sheet, a: Node, b: Node, c: Node) -> Node:
    centre = make.touching_centre(sheet, a, b, c)
    return make.circle_about(sheet, centre, make.foot(sheet, centre, make.line(sheet, b, c)))


@command("CircumcircleArc CircumcircularArc", "PPP")
def arc_through(sheet: Sheet, a: Node, middle: Node, b: Node) -> Part:
    return Part("arc", make.circumcircle(sheet, a, middle, b), (a, middle, b))


@command("Semicircle", "PP")
def semicircle(sheet: Sheet, a: Node, b: Node) -> Part:
    """It runs clockwise from A to B."""
    centre = make.midpoint(sheet, a, b)
    top = maps.turned(sheet, b, centre, Fraction(90))
    return Part("arc", make.circle_about(sheet, centre, a), (a, top, b))


@command("CircleArc CircularArc", "PPP")
def arc_about(sheet: Sheet, centre: Node, a: Node, towards: Node) -> Part:
    """It runs counter-clockwise from A to the ray through the last point."""
    circle = make.circle_about(sheet, centre, a)

    def on_ray(o: Value, a: Value, p: Value) -> Value:
        return o + unit(p - o) * abs(a - o)

    def halfway(a: Value, b: Value, o: Value) -> Value:
        return o - 1j * unit(b - a) * abs(a - o)

    end = towards
    if make.is_on(sheet, towards, circle):
        sheet.presuppose_on(towards, circle)
    else:
        words = text("On(ray({}, {})), On({})", centre, towards, circle)
        end = sheet.add(Node("point", "arc", words, (centre, a, towards), on_ray), on=[circle])
    middle = sheet.add(make.point("MidArc", halfway, a, end, centre), on=[circle])
    return Part("arc", circle, (a, middle, end))


# Polygons


@command("Polygon", "PPP…")
def polygon(sheet: Sheet, *corners: Node) -> tuple[Thing, ...]:
    if len(corners) > MAX_POINTS:
        raise Unreadable(f"it has more than {MAX_POINTS} corners")
    ends = zip(corners, (*corners[1:], corners[0]), strict=True)
    sides = tuple(segment(sheet, a, b) for a, b in ends)
    return Polygon(corners, sides), *sides


@command("Polygon", "PPQ")
def regular_polygon(sheet: Sheet, a: Node, b: Node, count: Quantity) -> tuple[Thing, ...]:
    if count.rational is None or count.rational not in range(3, MAX_POINTS):
        raise Unreadable(f"its number of corners is no whole number from 3 to {MAX_POINTS - 1}")
    corners = [a, b]
    while len(corners) < count.rational:
        corners.append(maps.turned(sheet, corners[-2], corners[-1], 360 / count.rational - 180))
    return *polygon(sheet, *corners), *corners[2:]


@command("Vertex", "GQ")
def vertex(sheet: Sheet, polygon: Polygon, index: Quantity) -> Node:
    if index.rational is None or index.rational not in range(1, len(polygon.corners) + 1):
        raise Unreadable("its polygon has no such corner")
    return polygon.corners[int(index.rational) - 1]
