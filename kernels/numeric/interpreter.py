"""One interpreter that draws and measures many figures of a problem at once.

A program is a list of instructions (operation, a, b, c, point). Instruction i writes register i,
a complex number or a curve, and a, b, c name earlier registers unless the operation says otherwise.
Figures are of about unit size.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cache import compiled, kernel
from tgfast.kernels.numeric.plane import cross, dot, norm
from tgfast.tolerances import DISTINCT, EQUAL, VANISHING

Reals: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.complex128]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
# Kind, origin or centre, direction or radius vector, and the angle that an arc sweeps.
_Curve: TypeAlias = tuple[int, complex, complex, float]

# Arithmetic. Angles are multiples of π. LENGTH and UNIT of a vanishing vector are NaN.
ADD, SUBTRACT, MULTIPLY, DIVIDE, DOT, CROSS, LENGTH, UNIT = range(8)
ABSOLUTE, ROOT, LOG, ARGUMENT, TURN, CONSTANT = range(8, 14)
# READ reports a as reading b; STORE makes a the next point; REQUIRE stops unless a is positive.
READ, STORE, GIVEN, REQUIRE = range(14, 18)
# Curves from an origin a and a vector b. APOLLONIUS: distances to a and b in the ratio c.
LINE, RAY, SEGMENT, CIRCLE, ARC, APOLLONIUS = range(18, 24)
# Choices, made by parameter c or by the guide of `point`. Curves must cross in order to MEET, but
# may touch in order to SHARE a point. FIRST and SECOND are ordered MEETs.
FREE, ON, EITHER, SHARE, MEET, FIRST, SECOND = range(24, 31)

# Why a draw stopped.
DRAWN, DEGENERATE, PARALLEL, MISSING, TOUCHING, GRAZING, OUT_OF_BOUNDS, UNMET = range(8)

_NOWHERE = complex(math.nan, math.nan)


@compiled
def _turn(radians: float) -> complex:
    return complex(math.cos(radians), math.sin(radians))


@compiled
def _position(curve: _Curve, point: complex) -> float:
    """How far along the curve the nearest place is; a segment or an arc runs from 0 to 1."""
    kind, origin, vector, sweep = curve
    offset = point - origin
    if kind < CIRCLE:
        return dot(vector, offset) / dot(vector, vector)
    middle = vector * _turn(sweep / 2)
    return 0.5 + math.atan2(cross(middle, offset), dot(middle, offset)) / sweep


@compiled
def _contains(curve: _Curve, point: complex) -> bool:
    """Whether a point of the whole line or circle lies strictly within the curve's ends."""
    kind = curve[0]
    if kind in (LINE, CIRCLE):
        return True
    position = _position(curve, point)
    return position > VANISHING and (kind == RAY or position < 1 - VANISHING)


@compiled
def _point_on(curve: _Curve, parameter: float) -> complex:
    """Maps all reals into the curve, so that the solver cannot step off its ends."""
    kind, origin, vector, sweep = curve
    if kind == LINE:
        position = 0.5 + math.sinh(parameter)
    elif kind == RAY:
        position = math.exp(parameter)
    elif kind == CIRCLE:
        position = parameter / 2
    else:
        position = 1 / (1 + math.exp(-parameter))
    return origin + vector * (complex(position) if kind < CIRCLE else _turn(sweep * position))


@compiled
def _parameter_near(curve: _Curve, point: complex) -> float:
    """The inverse of `_point_on`."""
    kind, position = curve[0], _position(curve, point)
    if kind == LINE:
        return math.asinh(position - 0.5)
    if kind == CIRCLE:
        return 2 * position
    position = max(position, 10 * DISTINCT)
    return math.log(position if kind == RAY else position / max(1 - position, 10 * DISTINCT))


@compiled
def _intersect(one: _Curve, other: _Curve) -> tuple[int, complex, complex]:
    """Both points: in the order of a line's direction, or first the one left of the centres."""
    if other[0] < CIRCLE <= one[0]:
        one, other = other, one
    (kind, p, u, _), (other_kind, q, v, _) = one, other
    if other_kind < CIRCLE:
        if abs(cross(u, v)) < DISTINCT * norm(u) * norm(v):
            return PARALLEL, p, p
        point = p + u * (cross(q - p, v) / cross(u, v))
        return DRAWN, point, point
    if kind < CIRCLE:
        along = u * (1 / norm(u))
        middle = p + along * dot(q - p, along)
    else:
        distance = norm(q - p)
        if distance < VANISHING:
            return MISSING, p, p
        axis = (q - p) * (1 / distance)
        along = axis * -1j
        middle = p + axis * ((distance + (dot(u, u) - dot(v, v)) / distance) / 2)
    square = dot(v, v) - dot(middle - q, middle - q)
    if square < DISTINCT**2 * max(1.0, dot(v, v)):
        radius = norm(v) if kind < CIRCLE else min(norm(u), norm(v))
        if abs(square) < (10 * VANISHING * radius) ** 2:
            return TOUCHING, middle, middle
        return (MISSING if square < 0 else GRAZING), p, p
    half_chord = along * math.sqrt(square)
    return DRAWN, middle - half_chord, middle + half_chord


@compiled
def _apollonius(a: complex, b: complex, ratio: float) -> _Curve:
    if abs(ratio - 1) < EQUAL:
        return LINE, (a + b) * 0.5, (b - a) * 1j, 0.0
    scale = 1 / (1 - ratio * ratio)
    return CIRCLE, (a - b * (ratio * ratio)) * scale, (b - a) * (ratio * scale), 2 * math.pi


@compiled
def _novelty(point: complex, drawn: Places, ranks: Integers, count: int) -> int:
    """3 for a new place, and else the least rank of the points that are there."""
    novelty = 3
    for index in range(count):
        offset = point - drawn[index]
        if dot(offset, offset) < VANISHING**2:
            novelty = min(novelty, ranks[index])
    return novelty


@compiled
def _calculate(operation: int, u: complex, v: complex) -> complex:
    if operation == ADD:
        return u + v
    if operation == SUBTRACT:
        return u - v
    if operation == MULTIPLY:
        return u * v
    if operation == DIVIDE:
        return u * v.conjugate() * (1 / dot(v, v))
    if operation == DOT:
        return complex(dot(u, v))
    if operation == CROSS:
        return complex(cross(u, v))
    if operation in (LENGTH, UNIT):
        length = norm(u)
        if length < VANISHING:
            return _NOWHERE
        return complex(length) if operation == LENGTH else u * (1 / length)
    if operation == ABSOLUTE:
        return complex(norm(u))
    if operation == ROOT:
        return complex(math.sqrt(u.real))
    if operation == LOG:
        return complex(math.log(u.real))
    if operation == ARGUMENT:
        return complex(math.atan2(u.imag, u.real) / math.pi)
    return _turn(u.real * math.pi)


@kernel
def interpret(
    code: Integers,
    constants: Places,
    ranks: Integers,
    parameters: Reals,
    guides: Places,
    follow: bool,
    points: Places,
    readings: Reals,
    stops: Integers,
    values: Places,
    shapes: Reals,
) -> None:
    """Runs `code` for each row of `parameters`, filling that row of the three outputs.

    ranks[i, j]: from 1 to 3, how readily point i, if it is one of two, takes the place of point j.
    guides[row, i]: where point i is given, or should be near; NaN for no wish. Guides always choose
        between branches, and with `follow` they place free points. Both overwrite the parameters.
    stops[row]: the instruction at which the draw stopped, and why.
    values[register]: scratch for a number, or for a curve's origin and vector.
    shapes[register]: scratch for a curve's kind and sweep.
    """
    for row in range(len(parameters)):
        count, cause, step = 0, DRAWN, 0
        for step in range(len(code)):
            operation, a, b, c = code[step, 0], code[step, 1], code[step, 2], code[step, 3]
            if operation < CONSTANT:
                values[step, 0] = _calculate(operation, values[a, 0], values[b, 0])
                continue
            if operation == CONSTANT:
                values[step, 0] = constants[a]
                continue
            u = values[a, 0]
            if operation == READ:
                readings[row, b] = u.real
                continue
            guide = guides[row, code[step, 4]] if code[step, 4] >= 0 else _NOWHERE
            is_guided = not math.isnan(guide.real)
            curve = (int(shapes[a, 0]), u, values[a, 1], shapes[a, 1])
            if operation == STORE:
                points[row, count] = u
                count += 1
                if not math.isfinite(dot(u, u)):
                    cause = DEGENERATE
            elif operation == GIVEN:
                values[step, 0] = guide
            elif operation == REQUIRE:
                if not u.real > DISTINCT:
                    cause = UNMET
            elif operation <= APOLLONIUS:
                v, number = values[b, 0], values[c, 0].real
                if operation == APOLLONIUS:
                    curve = _apollonius(u, v, number)
                else:
                    curve = (operation, u, v, math.pi * (number if operation == ARC else 2.0))
                shapes[step, 0], values[step, 0], values[step, 1], shapes[step, 1] = curve
                if not norm(curve[2]) > VANISHING:
                    cause = DEGENERATE
            elif operation == FREE:
                if follow and is_guided:
                    parameters[row, c], parameters[row, c + 1] = guide.real, guide.imag
                values[step, 0] = complex(parameters[row, c], parameters[row, c + 1])
            elif operation == ON:
                if follow and is_guided:
                    parameters[row, c] = _parameter_near(curve, guide)
                values[step, 0] = _point_on(curve, parameters[row, c])
            else:
                v, u_rank, v_rank = values[b, 0], 1, 1
                if operation != EITHER:
                    other = (int(shapes[b, 0]), v, values[b, 1], shapes[b, 1])
                    cause, u, v = _intersect(curve, other)
                    if cause == TOUCHING and operation == SHARE:
                        cause = DRAWN
                    u_rank = int(_contains(curve, u) and _contains(other, u))
                    v_rank = int(_contains(curve, v) and _contains(other, v))
                    if cause == DRAWN and u_rank + v_rank == 0:
                        cause = OUT_OF_BOUNDS
                if operation >= FIRST or u == v:
                    takes_first = operation != SECOND
                elif is_guided and u_rank == v_rank:
                    takes_first = norm(u - guide) < norm(v - guide)
                    parameters[row, c] = 1.0 if takes_first else -1.0
                else:
                    u_rank *= _novelty(u, points[row], ranks[count], count)
                    v_rank *= _novelty(v, points[row], ranks[count], count)
                    takes_first = u_rank > v_rank or (u_rank == v_rank and parameters[row, c] > 0)
                values[step, 0] = u if takes_first else v
            if cause != DRAWN:
                break
        stops[row, 0], stops[row, 1] = step, cause
