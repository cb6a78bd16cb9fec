"""The commands that reflect, turn, scale, move and invert; and sums of multiples of points."""

import cmath
import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from tgfast.language import plane
from tgfast.language.formats.geogebra import meetings
from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.samples import Value, unit
from tgfast.language.formats.geogebra.sheet import Node, Sheet, text, together
from tgfast.language.formats.geogebra.syntax import Unreadable
from tgfast.language.formats.geogebra.things import (
    Combination,
    Part,
    Polygon,
    Quantity,
    Slider,
    Thing,
)
from tgfast.language.formats.geogebra.vocabulary import command
from tgfast.language.limits import MAX_DIGITS


def _image(sheet: Sheet, thing: Thing, move: Callable[[Node], Node]) -> Thing:
    """Under a similarity, which is given by what it does to points."""
    match thing:
        case Node("point"):
            return move(thing)
        case Node("line"):
            return make.line(sheet, *map(move, make.some_points(sheet, thing, 2)))
        case Node("circle"):
            (rim,) = make.some_points(sheet, thing, 1)
            return make.circle_about(sheet, move(make.centre_of(thing)), move(rim))
        case Part(shape, _, points):
            points = tuple(map(move, points))
            return Part(
                shape, (make.circumcircle if points[2:] else make.line)(sheet, *points), points
            )
        case Polygon(corners, sides):
            images = (_image(sheet, side, move) for side in sides)
            return Polygon((*map(move, corners),), tuple(s for s in images if isinstance(s, Part)))
    raise Unreadable("tgfast maps only points, lines, circles, polygons and their parts")


def scaled(sheet: Sheet, point: Node, centre: Node, ratio: Fraction) -> Node:
    if point is centre or ratio in (0, 1):
        return point if ratio else centre
    if ratio == Fraction(1, 2):
        return make.midpoint(sheet, centre, point)
    if ratio == 2:
        return scaled(sheet, centre, point, Fraction(-1))
    axis = make.line(sheet, centre, point)
    if ratio == -1 and centre.word == "Foot" and point in sheet.points_on(centre.inputs[1]):
        for circle in sheet.curves_through("circle", [point]):  # a chord, from its midpoint
            if circle.centre is centre.inputs[0] and circle.number < centre.number:
                return meetings.second_meeting(sheet, centre.inputs[1], circle, point)
    word, last = ("Reflect", "") if ratio == -1 else ("Homothety", str(ratio))
    made = make.point(word, lambda p, o: o + (p - o) * float(ratio), point, centre, last=last)
    if ratio == -1:
        made.text = text("Mirror({}, {})", point, centre)
    return sheet.add(made, on=[axis])


def turned(sheet: Sheet, point: Node, centre: Node, degrees: Fraction) -> Node:
    degrees = (degrees + 180) % 360 - 180
    if point is centre or degrees % 180 == 0:
        return scaled(sheet, point, centre, Fraction(-1 if degrees else 1))
    turn = cmath.rect(1, math.radians(degrees))
    return sheet.add(
        make.point("Rotate", lambda p, o: o + (p - o) * turn, point, centre, last=str(degrees))
    )


def shifted(sheet: Sheet, point: Node, a: Node, b: Node) -> Node:
    if a in (point, b):
        return b if a is point else point
    if point is b:
        return scaled(sheet, a, b, Fraction(-1))
    return sheet.add(make.point("Translate", lambda p, a, b: p + b - a, point, a, b))


def inverse(sheet: Sheet, point: Node, circle: Node) -> Node:
    if make.is_on(sheet, point, circle):
        sheet.presuppose_on(point, circle)
        return point

    def compute(p: Value, circle: Value) -> Value:
        return circle[0] + abs(circle[1] - circle[0]) ** 2 / (p - circle[0]).conjugate()

    axis = make.line(sheet, make.centre_of(circle), point)
    return sheet.add(make.point("Invert", compute, point, circle), on=[axis])


@command("Mirror Reflect", "XP")
def half_turn(sheet: Sheet, thing: Thing, centre: Node) -> Thing:
    return _image(sheet, thing, lambda point: scaled(sheet, point, centre, Fraction(-1)))


@command("Mirror Reflect", "XL")
def reflection(sheet: Sheet, thing: Thing, axis: Node) -> Thing:
    def move(point: Node) -> Node:
        if make.is_on(sheet, point, axis):
            sheet.presuppose_on(point, axis)
            return point
        if axis.word == "PerpBisector" and point in axis.inputs:
            return axis.inputs[point is axis.inputs[0]]
        return sheet.add(make.point("Reflect", lambda p, m: 2 * plane.foot(p, *m) - p, point, axis))

    return _image(sheet, thing, move)


@command("Mirror Reflect", "PC", "KC")
def inversion(sheet: Sheet, thing: Node, circle: Node) -> Node:
    if thing.kind == "point":
        return inverse(sheet, thing, circle)
    centre = make.centre_of(circle)
    if is_through := make.is_on(sheet, centre, thing):
        sheet.presuppose_on(centre, thing)
    count = 2 if is_through or thing.kind == "line" else 3
    images = [
        inverse(sheet, each, circle) for each in make.some_points(sheet, thing, count, centre)
    ]
    return (
        make.line(sheet, *images)
        if is_through
        else make.circumcircle(sheet, *[*images, centre][:3])
    )


@command("Rotate", "XXP")
def rotation(sheet: Sheet, thing: Thing, angle: Thing, centre: Node) -> Thing:
    if isinstance(angle, Quantity) and angle.is_angle and angle.rational is not None:
        return _image(sheet, thing, partial(turned, sheet, centre=centre, degrees=angle.rational))
    if isinstance(angle, Slider):
        arms = _scale(sheet, angle, cmath.rect(0.9, angle.number))
    elif isinstance(angle, Quantity) and len(angle.arms) == 3:
        arms = angle.arms
    else:
        raise Unreadable("tgfast reads a rotation by a number of degrees, a slider or one angle")

    def compute(p: Value, o: Value, a: Value, b: Value, c: Value) -> Value:
        return o + (p - o) * unit((c - b) / (a - b))

    def move(point: Node) -> Node:
        words = text("Rotate({}, {}, angle({}))", point, centre, together(*arms))
        made = Node("point", "Rotate", words, (point, centre, *arms), compute)
        return point if point is centre else sheet.add(made)

    return _image(sheet, thing, move)


def _scale(sheet: Sheet, slider: Slider, ratio: complex) -> tuple[Node, ...]:
    """Free points U, V, W with VW = ratio × VU. For a real ratio W is on the line."""
    sheet.employ(slider.label, "angle" if isinstance(ratio, complex) else "ratio")
    corner = (sheet.points[0].value[0]) + sheet.size * (1.3 + 1.7j)
    u, v = (make.free_point(sheet, corner + at * sheet.size, (slider, at)) for at in (1, 0))
    if isinstance(ratio, complex):
        return u, v, make.free_point(sheet, v.value[0] + (u.value[0] - v.value[0]) * ratio, slider)
    axis = make.line(sheet, v, u)
    return u, v, make.point_on(sheet, axis, ratio if axis.inputs[0] is v else 1 - ratio, slider)


@command("Dilate", "XXP")
def dilation(sheet: Sheet, thing: Thing, ratio: Thing, centre: Node) -> Thing:
    if isinstance(ratio, Quantity) and ratio.rational is not None and not ratio.is_angle:
        return _image(sheet, thing, partial(scaled, sheet, centre=centre, ratio=ratio.rational))
    if not isinstance(ratio, Slider):
        raise Unreadable("tgfast reads a dilation by a fraction or a slider")
    u, v, w = _scale(sheet, ratio, ratio.number)
    a, b = (shifted(sheet, each, v, centre) for each in (u, w))

    def move(point: Node) -> Node:
        made = make.point(
            "Spiral", lambda p, o, a, b: o + (p - o) * (b - o) / (a - o), point, centre, a, b
        )
        return point if point is centre else sheet.add(made)

    return _image(sheet, thing, move)


@command("Translate", "XV")
def translate(sheet: Sheet, thing: Thing, vector: Combination) -> Thing:
    a, b = ends_of(sheet, vector)
    return _image(sheet, thing, lambda point: shifted(sheet, point, a, b))


def ends_of(sheet: Sheet, vector: Combination) -> tuple[Node, Node]:
    if sum(vector.weights.values()) or not vector.weights:
        raise Unreadable("tgfast reads only vectors between points")
    start = min(vector.weights, key=vector.weights.__getitem__)
    return start, point_of(sheet, plus(sheet, vector, Combination({start: Fraction(1)})))


def point_of(sheet: Sheet, combination: Combination) -> Node:
    """Of weights that add up to 1."""
    terms = sorted(combination.weights.items(), key=lambda term: -term[1])
    if [weight for _, weight in terms] == [1, 1, -1]:
        return shifted(sheet, terms[0][0], terms[2][0], terms[1][0])
    (point, total), *others = terms
    for other, weight in others:  # the positive weights come first, so no total is 0
        total += weight
        point = scaled(sheet, other, point, weight / total)
    return point


@command("+", "VV")
def plus(sheet: Sheet, one: Combination, other: Combination, sign: int = 1) -> Combination:
    points = one.weights | other.weights
    weights = {p: one.weights.get(p, Fraction(0)) + sign * other.weights.get(p, 0) for p in points}
    return Combination({point: weight for point, weight in weights.items() if weight})


command("-", "VV")(partial(plus, sign=-1))
command("-", "V")(lambda sheet, vector: plus(sheet, Combination({}), vector, -1))
command("Vector", "VV")(lambda sheet, start, end: plus(sheet, end, start, -1))


@command("Vector", "V")
def vector(sheet: Sheet, combination: Combination) -> Combination:
    ends_of(sheet, combination)
    return combination


@command("*", "VQ")
def times(sheet: Sheet, vector: Combination, number: Quantity, power: int = 1) -> Combination:
    if not number.rational or number.is_angle:
        raise Unreadable("tgfast multiplies a point or a vector only by a fraction")
    factor = number.rational**power
    return Combination(
        {point: bounded(weight * factor) for point, weight in vector.weights.items()}
    )


command("*", "QV")(lambda sheet, number, vector: times(sheet, vector, number))
command("/", "VQ")(partial(times, power=-1))


def bounded(number: Fraction) -> Fraction:
    if max(abs(number.numerator), number.denominator) >= 10**MAX_DIGITS:
        raise Unreadable(f"it has a number of more than {MAX_DIGITS} digits")
    return number
