"""The points, lines and circles that have one solution, each with its words and its formula.

Idioms of ruler and compass get the words that a statement would use: a perpendicular that meets
its own line gives a foot, and the circle about the incentre through a foot is the incircle.
"""

import cmath
from collections.abc import Callable
from fractions import Fraction

from tgfast.language import plane
from tgfast.language.formats.geogebra.samples import Value, sampled, unit
from tgfast.language.formats.geogebra.sheet import Node, Sheet, in_order, text, together
from tgfast.language.formats.geogebra.syntax import Unreadable

TOUCHING_CENTRES = {"InCenter": "Incircle", "ExCenter": "Excircle"}


def gap(place: Value, curve: Node) -> Value:
    """How far it is off the curve."""
    a, b = curve.value
    return ((place - a) / unit(b - a)).imag if curve.kind == "line" else abs(place - a) - abs(b - a)


def is_on(sheet: Sheet, point: Node, curve: Node) -> bool:
    """By construction, or by a theorem."""
    return sheet.vanishes(gap(point.value, curve), curve.value[1] - curve.value[0])


def is_same_curve(one: Node, other: Node) -> bool:
    """By construction."""
    return (one.carrier or one) is (other.carrier or other)


def require_triangle(sheet: Sheet, a: Node, b: Node, c: Node) -> None:
    if sheet.vanishes(plane.signed_area(a.value, b.value, c.value) / sheet.size):
        raise Unreadable("its three points lie on a line")


def point(word: str, compute: Callable[..., Value], *inputs: Node, last: str = "") -> Node:
    """One that is said by a call on its inputs, and perhaps a last argument."""
    arguments = ", ".join(["{}"] * len(inputs) + [last] * bool(last))
    return Node("point", word + last, text(f"{word}({arguments})", *inputs), inputs, compute)


def free_point(sheet: Sheet, place: complex, key: object) -> Node:
    places = place + sheet.noise() * sheet.size
    return sheet.add(point("Free", lambda: places), ("Free", key))


def midpoint(sheet: Sheet, a: Node, b: Node) -> Node:
    if a is b:
        return a
    made = point("MidPoint", lambda a, b: (a + b) / 2, a, b)
    return sheet.add(made, ("MidPoint", frozenset((a, b))), [line(sheet, a, b)])


def foot(sheet: Sheet, source: Node, base: Node) -> Node:
    if is_on(sheet, source, base):
        sheet.presuppose_on(source, base)
        return source
    key, across = ("Foot", source, base.carrier or base), perpendicular(sheet, source, base)
    if shared := sheet.shared_points(across, base):
        return shared[0]
    made = point("Foot", lambda p, ends: plane.foot(p, *ends), source, base)
    if known := sheet.point_at(plane.foot(source.value, *base.value)):
        if known in base.inputs:
            sheet.presuppose_on(known, across)
            return known
        # `Foot` might return that point.
        made.text = text("On({}), On({})", base, across)
    return sheet.add(made, key, [base, across])


def touching_centre(sheet: Sheet, a: Node, b: Node, c: Node, is_outer: bool = False) -> Node:
    """The incentre, or the excentre opposite A."""

    def compute(a: Value, b: Value, c: Value) -> Value:
        x, y, z = abs(b - c) * (-1 if is_outer else 1), abs(c - a), abs(a - b)
        return (x * a + y * b + z * c) / (x + y + z)

    corners = [a, *in_order((b, c))] if is_outer else in_order((a, b, c))
    made = point("ExCenter" if is_outer else "InCenter", compute, *corners)
    on = [
        bisector(sheet, p, q, r, is_outer and q is not a)
        for p, q, r in ((c, a, b), (a, b, c), (b, c, a))
    ]
    return sheet.add(made, on=on)


def some_points(sheet: Sheet, curve: Node, count: int, besides: Node | None = None) -> list[Node]:
    """Different points of the curve. Any that it lacks are free on it."""
    found = [besides] if besides else []
    known = [*sheet.points_on(curve)]
    for index in range(count + 1):
        known.append(point_on(sheet, curve, 0.37 + 1.1 * index))
    for each in known:
        if all(abs(each.value[0] - other.value[0]) > 1e-4 * sheet.size for other in found):
            found.append(each)
    if len(found := found[bool(besides) :]) < count:
        raise Unreadable("it is too small beside the rest of the drawing")
    return found[:count]


def point_on(sheet: Sheet, curve: Node, position: float, key: object = None) -> Node:
    """A free point, at this share of a line's two points or at this angle on a circle."""
    positions = position + sheet.noise().real * 2
    steps = positions if curve.kind == "line" else sampled(cmath.rect, 1, positions)
    made = point("On", lambda ends: ends[0] + (ends[1] - ends[0]) * steps, curve)
    return sheet.add(made, ("On", curve, position, key), [curve] * bool(key))


# Lines


def line(sheet: Sheet, a: Node, b: Node) -> Node:
    if a is b:
        raise Unreadable("it has a line from a point to that same point")
    made = Node("line", "line", text("line({}, {})", a, b), (a, b), lambda a, b: (a, b))
    made.carrier = next(iter(sheet.curves_through("line", (a, b))), None)
    return sheet.add(made, ("line", frozenset((a, b))), (a, b))


def _heading(sheet: Sheet, word: str, through: Node, base: Node, turn: complex) -> Node:
    def compute(p: Value, ends: Value) -> Value:
        return (p, p + (ends[1] - ends[0]) * turn)

    made = Node("line", word, text(f"{word}({{}}, {{}})", through, base), (through, base), compute)
    return sheet.add(made, (word, through, base.carrier or base), [through])


def parallel(sheet: Sheet, through: Node, base: Node) -> Node:
    if through in sheet.points_on(base):
        return base
    return _heading(sheet, "Parallel", through, base, 1)


def perpendicular(sheet: Sheet, through: Node, base: Node) -> Node:
    if base.word == "Perpendicular" and through in sheet.points_on(base.inputs[1]):
        return base.inputs[1]
    return _heading(sheet, "Perpendicular", through, base, 1j)


def perpendicular_bisector(sheet: Sheet, a: Node, b: Node) -> Node:
    def compute(a: Value, b: Value) -> Value:
        return ((a + b) / 2, (a + b) / 2 + (b - a) * 1j)

    made = Node("line", "PerpBisector", text("PerpBisector({}, {})", a, b), (a, b), compute)
    return sheet.add(made, ("PerpBisector", frozenset((a, b))), [midpoint(sheet, a, b)])


def bisector(sheet: Sheet, a: Node, vertex: Node, c: Node, is_external: bool = False) -> Node:
    def compute(a: Value, b: Value, c: Value) -> Value:
        half = sampled(cmath.sqrt, unit((c - b) / (a - b))) * (1j if is_external else 1)
        return (b, b + (a - b) * half)

    require_triangle(sheet, a, vertex, c)
    word, corners = "ExternalBisector" if is_external else "Bisector", (a, vertex, c)
    made = Node("line", word, text(f"{word}({{}})", together(*corners)), corners, compute)
    return sheet.add(made, (word, vertex, frozenset((a, c))), [vertex])


def tangent_at(sheet: Sheet, touch: Node, curve: Node) -> Node:
    sheet.presuppose_on(touch, curve)
    made = perpendicular(sheet, touch, line(sheet, centre_of(curve), touch))
    is_plain = touch in curve.inputs or curve in touch.inputs  # or `TangentAt` would add a goal
    if (
        is_plain
        and made.word == "Perpendicular"
        and made.inputs[0] is touch
        and made.number == len(sheet.nodes) - 1
        and curve.number < made.number
    ):
        made.text = text("TangentAt({}, {})", touch, curve)
    return sheet.touch(made, curve)


# Circles


def centre_of(curve: Node) -> Node:
    assert curve.centre
    return curve.centre


def circle_about(sheet: Sheet, centre: Node, rim: Node) -> Node:
    words = text("circle({}, {})", centre, rim)
    made = Node("circle", "circle", words, (centre, rim), lambda o, p: (o, p))
    made.centre = centre
    known = sheet.curves_through("circle", [rim])
    made.carrier = next((each for each in known if each.centre is centre), None)
    if rim.word == "Foot" and rim.inputs[0] is centre and is_side(sheet, rim.inputs[1], centre):
        made.word = TOUCHING_CENTRES[centre.word]
        made.text = text(f"{made.word}({{}})", together(*centre.inputs))
        return sheet.add(made, (made.word, centre), [rim])
    if centre.word == "MidPoint" and rim in centre.inputs:
        made.text = text("DiameterCircle({}, {})", *centre.inputs)
        return sheet.add(made, ("DiameterCircle", centre), centre.inputs)
    return sheet.add(made, on=[rim])


def is_side(sheet: Sheet, straight: Node, centre: Node) -> bool:
    """Of the triangle of which this is an incentre or an excentre."""
    corners = centre.inputs if centre.word in TOUCHING_CENTRES else ()
    return sum(corner in sheet.points_on(straight) for corner in corners) == 2


def circle_of_radius(sheet: Sheet, centre: Node, a: Node, b: Node, factor: Fraction) -> Node:
    if factor == 1 and centre in (a, b):
        return circle_about(sheet, centre, b if a is centre else a)

    def compute(o: Value, a: Value, b: Value) -> Value:
        return (o, o + abs(b - a) * float(factor))

    times = f"{factor} * " * (factor != 1)
    words = text(f"circle({{}}, {times}{{}})", centre, together(a, b))
    if factor == 1:  # `circle(O, AB)` must not be taken for the circle through three points
        words = text("circle({}, |{}|)", centre, together(a, b))
    made = Node("circle", f"radius {factor}", words, (centre, a, b), compute, centre=centre)
    return sheet.add(made)


def circumcircle(sheet: Sheet, a: Node, b: Node, c: Node) -> Node:
    require_triangle(sheet, a, b, c)
    corners = (a, b, c)
    carrier = next(iter(sheet.curves_through("circle", corners)), None)
    centre = centre_of(carrier) if carrier else None
    centre = centre or sheet.add(point("Circumcenter", plane.circumcentre, *in_order(corners)))
    words = text("circle({})", together(*corners))
    made = Node("circle", "circle", words, (centre, *corners), lambda o, a, *_: (o, a))
    made.centre, made.carrier = centre, carrier
    return sheet.add(made, ("circle", frozenset(corners)), corners)
