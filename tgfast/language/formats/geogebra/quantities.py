"""The commands and signs that measure and calculate."""

import math
import operator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise

from tgfast.language import plane
from tgfast.language.formats.geogebra import primitives as make
from tgfast.language.formats.geogebra.maps import bounded
from tgfast.language.formats.geogebra.samples import (
    phase,
    root,
    sampled,
)
from tgfast.language.formats.geogebra.sheet import Node, Sheet, Text, text, together
from tgfast.language.formats.geogebra.syntax import Unreadable
from tgfast.language.formats.geogebra.things import Part, Polygon, Quantity, Thing
from tgfast.language.formats.geogebra.vocabulary import command, length
from tgfast.language.limits import MAX_DEGREE

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def number(sheet: Sheet, rational: Fraction, is_angle: bool = False) -> Quantity:
    value = math.radians(bounded(rational)) if is_angle else float(bounded(rational))
    is_sum = rational < 0 or rational.denominator > 1
    return Quantity((str(rational),), sheet.constant(value), is_angle, rational, is_sum=is_sum)


def _bracketed(quantity: Quantity) -> Text:
    return text("({})", quantity.text) if quantity.is_sum else quantity.text


def calculate(sign: str, sheet: Sheet, one: Quantity, other: Quantity) -> Quantity:
    angles = one.is_angle, other.is_angle
    is_angle = any(angles) and angles != (True, True) if sign == "/" else any(angles)
    misfits = {"*": [(True, True)], "/": [(False, True)]}.get(sign, [(True, False), (False, True)])
    if angles in misfits:
        raise Unreadable("it mixes angles with other numbers")
    if sign == "/" and other.rational == 0:
        raise Unreadable("it divides by 0")
    if one.rational is not None and other.rational is not None:
        return number(sheet, _OPERATIONS[sign](one.rational, other.rational), is_angle)
    words = text(
        f"{{}} {sign} {{}}", one.text if sign in "+-" else _bracketed(one), _bracketed(other)
    )
    made = Quantity(
        words,
        _OPERATIONS[sign](one.value, other.value),
        is_angle,
        is_sum=True,
        is_directed=one.is_directed or other.is_directed,
        counted=_OPERATIONS[sign](one.shown, other.shown),
    )
    one, other = (other, one) if sign == "*" and other.ends else (one, other)
    if sign in "*/" and one.ends and other.rational and other.rational > 0 and not is_angle:
        return replace(
            made, ends=one.ends, factor=bounded(_OPERATIONS[sign](one.factor, other.rational))
        )
    return made


for _sign in _OPERATIONS:
    command(_sign, "QQ")(partial(calculate, _sign))


@command("-", "Q")
def negative(sheet: Sheet, quantity: Quantity) -> Quantity:
    made = calculate("*", sheet, number(sheet, Fraction(-1)), quantity)
    return replace(made, arms=quantity.arms[::-1]) if len(quantity.arms) == 3 else made


@command("^", "QQ")
def power(sheet: Sheet, base: Quantity, exponent: Quantity) -> Quantity:
    if exponent.rational == Fraction(1, 2):
        return square_root(sheet, base)
    if base.is_angle or exponent.rational is None or exponent.rational not in range(MAX_DEGREE + 1):
        raise Unreadable(f"tgfast reads only whole powers of lengths, up to {MAX_DEGREE}")
    whole = int(exponent.rational)
    if base.rational is not None:
        return number(sheet, base.rational**whole)
    return Quantity(text(f"{{}}^{whole}", _bracketed(base)), base.value**whole, is_sum=True)


@command("sqrt", "Q")
def square_root(sheet: Sheet, quantity: Quantity) -> Quantity:
    if quantity.is_angle:
        raise Unreadable("it takes the root of an angle")
    return Quantity(text("sqrt({})", quantity.text), root(quantity.value))


command("Length", "Q")(lambda sheet, quantity: quantity)
command("Distance", "PP")(lambda sheet, a, b: length(a, b))


@command("Distance", "PX")
def distance(sheet: Sheet, point: Node, straight: Thing) -> Quantity:
    if isinstance(straight, Part) and straight.shape != "arc":
        bound = straight.bound(make.foot(sheet, point, straight.curve))
        if not bound.margins()[0] > 0:
            raise Unreadable("it is the distance to the end of a segment or a ray")
        sheet.bounds.append(bound)
        if any(margin <= 0 for margin in bound.margins()):
            sheet.remarks.append("only figures count in which the nearest point is not an end")
        straight = straight.curve
    if not isinstance(straight, Node) or straight.kind != "line":
        raise Unreadable("tgfast reads distances only to points and to lines")
    return length(point, make.foot(sheet, point, straight))


@command("Radius", "C")
def radius(sheet: Sheet, circle: Node) -> Quantity:
    if circle.word.startswith("radius "):
        factor = number(sheet, Fraction(circle.word.split()[1]))
        size = length(*circle.inputs[1:])
        return size if factor.rational == 1 else calculate("*", sheet, factor, size)
    return length(make.centre_of(circle), *make.some_points(sheet, circle, 1))


@command("Area", "PPP…")
def area(sheet: Sheet, *corners: Node) -> Quantity:
    a = corners[0].value
    twice = sum(plane.signed_area(a, b.value, c.value) for b, c in pairwise(corners[1:]))
    return Quantity(text("area({})", together(*corners)), abs(twice) / 2)


command("Area", "G")(lambda sheet, polygon: area(sheet, *polygon.corners))


@command("Perimeter", "G")
def perimeter(sheet: Sheet, polygon: Polygon) -> Quantity:
    total = sum(length(*side.points).value for side in polygon.sides)
    return Quantity(text("perimeter({})", together(*polygon.corners)), total)


@command("Angle", "PPP")
def angle(sheet: Sheet, a: Node, vertex: Node, c: Node) -> Quantity:
    """In a formula it is the ordinary angle, from 0° to 180°. As a turn it is counter-clockwise."""
    turn = phase((c.value - vertex.value) / (a.value - vertex.value))
    words = text("angle({})", together(a, vertex, c))
    return Quantity(words, abs(turn), True, arms=(a, vertex, c), counted=turn[0] % math.tau)


@command("Angle", "LL")
def angle_between(sheet: Sheet, one: Node, other: Node) -> Quantity:
    turn = phase((other.value[1] - other.value[0]) / (one.value[1] - one.value[0]))
    turn = sampled(operator.mod, turn, math.pi)
    words = text("turn({}, {})", one, other)
    return Quantity(words, turn, True, arms=(one, other), is_directed=True)
