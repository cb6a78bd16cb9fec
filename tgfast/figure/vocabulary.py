"""The words that the recipes in the table of constructions may use.

Points and vectors are complex numbers, and angles are multiples of π.
"""

import cmath
import math
from itertools import combinations

from tgfast.figure.instructions import Curve, Operand, Parameter, Tape, Value
from tgfast.kernels.numeric import interpreter as op

# Where TongGeometry puts a point on a segment and on an arc; some of its cases exist only there.
_USUAL_POSITIONS = {op.SEGMENT: 0.3, op.ARC: 0.37}
# The corners of a free shape keep this many times the usual margin from lying on a line, because
# the solver likes to flatten them.
_SHAPE_MARGIN = 10


# Numbers


def dot(u: Value, v: Operand) -> Value:
    return u.apply(op.DOT, v)


def cross(u: Value, v: Operand) -> Value:
    return u.apply(op.CROSS, v)


def unit(vector: Value) -> Value:
    return vector.apply(op.UNIT)


def distance(a: Value, b: Value) -> Value:
    """Undefined if the points coincide."""
    return (b - a).apply(op.LENGTH)


def direction(a: Value, b: Value) -> Value:
    return unit(b - a)


def argument(vector: Value) -> Value:
    return vector.apply(op.ARGUMENT)


def turn(angle: Value) -> Value:
    return angle.apply(op.TURN)


def rotation(a: Value, b: Value, c: Value) -> Value:
    """The unit number that turns ray BA onto ray BC."""
    return direction(b, c) / direction(b, a)


def sweep(a: Value, b: Value, centre: Value) -> Value:
    """The counter-clockwise angle from A to B, between 0 and 2."""
    return 1 + argument(-rotation(a, centre, b))


def power(p: Value, centre: Value, a: Value) -> Value:
    """Of P to the circle about that centre through A."""
    return dot(p - centre, p - centre) - dot(a - centre, a - centre)


def spread(a: Value, b: Value, c: Value) -> Value:
    """The sum of the squared sides, kept from vanishing when all three points coincide."""
    return dot(b - a, b - a) + dot(c - a, c - a) + dot(c - b, c - b) + 1e-10


def bulge(a: Value, b: Value, c: Value) -> Value:
    """About the height of ABC over its longest side: positive if it runs counter-clockwise."""
    return 2 * cross(b - a, c - a) / spread(a, b, c)


# Requirements


def require(positive: Value, complaint: str, *points: Value) -> None:
    tape = positive.tape
    tape.wordings[tape.write(op.REQUIRE, positive.register)] = (complaint, points)


def triangle(a: Value, b: Value, c: Value, margin: float = 1) -> None:
    require(abs(bulge(a, b, c)) / margin, "{}, {} and {} lie on one line", a, b, c)


def polygon(*corners: Value) -> None:
    for a, b, c in combinations(corners, 3):
        triangle(a, b, c, _SHAPE_MARGIN)


def acute(a: Value, b: Value, c: Value) -> None:
    polygon(a, b, c)
    for corner in ((a, b, c), (b, c, a), (c, a, b)):
        require(dot(rotation(*corner), 1), "angle {}{}{} is not acute", *corner)


def root(square: Value, complaint: str) -> Value:
    require(square, complaint)
    return square.apply(op.ROOT)


# Choices


def free(tape: Tape, degrees: float | None = None) -> Value:
    """Any point. Its usual place, if it has one, is at that angle on the unit circle."""
    if degrees is None:
        return tape.choose(op.FREE, 0, 0, Parameter(), Parameter())
    usual = cmath.rect(1, math.radians(degrees))
    return tape.choose(op.FREE, 0, 0, Parameter(usual.real), Parameter(usual.imag))


def on(curve: Curve) -> Value:
    position = _USUAL_POSITIONS.get(curve.kind)
    usual = None if position is None else math.log(position / (1 - position))
    return curve.tape.choose(op.ON, curve.register, 0, Parameter(usual))


def either(a: Value, b: Value) -> Value:
    return a.tape.choose(op.EITHER, a.register, b.register, Parameter(is_branch=True))


def either_side(a: Value, b: Value, factor: complex) -> Value:
    """A + factor × AB, or its mirror image in AB."""
    return either(a + (b - a) * factor, a + (b - a) * factor.conjugate())


def shared(one: Curve, other: Curve) -> Value:
    """Like `one & other`, but the curves may touch."""
    return one.tape.choose(op.SHARE, one.register, other.register, Parameter(is_branch=True))


def first(one: Curve, other: Curve) -> Value:
    """The earlier intersection along a line; for circles, the one left of the line of centres."""
    return one.tape.choose(op.FIRST, one.register, other.register)


def second(one: Curve, other: Curve) -> Value:
    return one.tape.choose(op.SECOND, one.register, other.register)


# Curves


def _curve(kind: int, origin: Value, vector: Value, number: Value | None = None) -> Curve:
    tape, third = origin.tape, 0 if number is None else number.register
    return Curve(tape, tape.write(kind, origin.register, vector.register, third))


def heading(origin: Value, vector: Value) -> Curve:
    return _curve(op.LINE, origin, vector)


def line(a: Value, b: Value) -> Curve:
    return heading(a, b - a).called("line {}{}", a, b)


def ray(origin: Value, vector: Value) -> Curve:
    return _curve(op.RAY, origin, vector).called("the ray from {}", origin)


def segment(a: Value, b: Value) -> Curve:
    return _curve(op.SEGMENT, a, b - a).called("segment {}{}", a, b)


def parallel(p: Value, a: Value, b: Value) -> Curve:
    return heading(p, b - a).called("the parallel to {}{} through {}", a, b, p)


def perpendicular(p: Value, a: Value, b: Value) -> Curve:
    return heading(p, (b - a) * 1j).called("the perpendicular to {}{} through {}", a, b, p)


def mediator(a: Value, b: Value) -> Curve:
    return perpendicular((a + b) / 2, a, b).called("the perpendicular bisector of {}{}", a, b)


def divider(a: Value, b: Value, c: Value, share: float) -> Value:
    """The direction that cuts that share off the angle ABC, counting from BA."""
    return direction(b, a) * turn(argument(rotation(a, b, c)) * share)


def bisector(a: Value, b: Value, c: Value) -> Curve:
    return heading(b, divider(a, b, c, 1 / 2)).called("the bisector of angle {}{}{}", a, b, c)


def circle(centre: Value, a: Value) -> Curve:
    curve = _curve(op.CIRCLE, centre, a - centre)
    return curve.called("the circle about {} through {}", centre, a)


def arc(a: Value, b: Value, centre: Value) -> Curve:
    return _curve(op.ARC, centre, a - centre, sweep(a, b, centre)).called("arc {}{}", a, b)


def circumcircle(a: Value, b: Value, c: Value) -> Curve:
    return circle(circumcentre(a, b, c), a).called("circle {}{}{}", a, b, c)


def diameter_circle(a: Value, b: Value) -> Curve:
    return circle((a + b) / 2, a).called("the circle with diameter {}{}", a, b)


def seeing(a: Value, b: Value, c: Value, d: Value, e: Value) -> Curve:
    """The circle of the points X with ∡AXB = ∡CDE."""
    triangle(c, d, e)
    central = rotation(c, d, e) * rotation(c, d, e)
    return circle((a * central - b) / (central - 1), a).called("the circle through {}, {}", a, b)


def apollonius(a: Value, b: Value, ratio: Value) -> Curve:
    return _curve(op.APOLLONIUS, a, b, ratio).called("the circle of Apollonius on {}{}", a, b)


# Points


def foot(p: Value, a: Value, b: Value) -> Value:
    require(abs(b - a), "{} and {} coincide", a, b)
    return a + direction(a, b) * dot(p - a, direction(a, b))


def reflect(p: Value, a: Value, b: Value) -> Value:
    return 2 * foot(p, a, b) - p


def across(p: Value, a: Value, b: Value) -> Value:
    """P reflected in the perpendicular bisector of AB."""
    return p + a + b - 2 * foot(p, a, b)


def circumcentre(a: Value, b: Value, c: Value) -> Value:
    triangle(a, b, c)
    u, v = b - a, c - a
    return a + (u * dot(v, v) - v * dot(u, u)) * 0.5j / cross(u, v)


def touching_centre(a: Value, b: Value, c: Value, sign: int) -> Value:
    """The incentre for sign 1, and the excentre opposite A for sign -1."""
    triangle(a, b, c)
    at_a, at_b, at_c = sign * distance(b, c), distance(a, c), distance(a, b)
    return a + ((b - a) * at_b + (c - a) * at_c) / (at_a + at_b + at_c)


def outer_tangency(o: Value, a: Value, q: Value, b: Value) -> Value:
    """Where either outer common tangent touches the first of the circles (O, A) and (Q, B)."""
    cosine = (distance(o, a) - distance(q, b)) / distance(o, q)
    sine = root(1 - cosine * cosine, "one circle lies inside the other")
    radius = direction(o, q) * distance(o, a)
    return either(o + radius * (cosine + sine * 1j), o + radius * (cosine - sine * 1j))


def corner_centre(a: Value, b: Value, c: Value, o: Value) -> Value:
    """The centre of the farther circle in the angle ACB that touches (O, A) from within."""
    triangle(a, b, c)
    axis, radius = divider(a, c, b, 1 / 2), distance(o, a)
    sine = abs(cross(axis, direction(c, a)))
    # At distance t from C the radius is t × sine, and touching is a quadratic in t.
    leading, half_linear = 1 - sine * sine, dot(c - o, axis) + radius * sine
    constant, complaint = dot(c - o, c - o) - radius * radius, "no circle fits in that corner"
    t = (root(half_linear * half_linear - leading * constant, complaint) - half_linear) / leading
    require(t, complaint)
    return c + axis * t
