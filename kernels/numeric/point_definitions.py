"""Every simple definition of a new point in a figure of unit size, with the place it leads to.

No loop here looks at the clock. The lists are capped, and the rest takes about n³ steps, or n⁴
very short ones, so even the largest figure is soon done.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cache import compiled, inlined
from tgfast.kernels.numeric.plane import circumcentre, cross, dot, norm
from tgfast.tolerances import CLEARANCE, EQUAL

Reals: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.complex128]
Integers: TypeAlias = NDArray[np.int32]
_Curves: TypeAlias = tuple[Integers, Places, Places, int]  # as `_find_curves` leaves them

# A definition is two calls (construction, a, b, c); the second is NONE unless they are loci.
CONSTRUCTIONS = (
    "OnLine",
    "OnCircle",
    "OnCircumcircle",
    "OnTangent",
    "OnPerpBisector",
    "MidPoint",
    "ExtendEqual",
    "Foot",
    "Reflect",
    "CircumscribedCircle",
    "OrthoCenter",
    "InCenter",
    "ExCenter",
    "Parallelogram",
    "OnParallel",
    "OnPerpendicular",
)
LINE, CIRCLE, CIRCUMCIRCLE, TANGENT, MEDIATOR = range(5)
MIDPOINT, EXTENSION, FOOT, REFLECTION, CIRCUMCENTRE = range(5, 10)
ORTHOCENTRE, INCENTRE, EXCENTRE, PARALLELOGRAM, PARALLEL, PERPENDICULAR = range(10, 16)
NONE = -1
# A definition's kind is its construction, or one of these in the place of a locus.
TWO_LINES, LINE_AND_CIRCLE, TWO_CIRCLES, POLE, ARC_MIDPOINT = range(5)
LAY_OFF = 16  # a length, along a line through one of its ends
KIND_COUNT = 17

_CROSSING = 0.02  # the least sine at which curves cross
_FARTHEST = 6.0
_MOST_CURVES = 700
_MOST_DEFINITIONS = 1 << 18
_MOST_MEMBERS = 16

# The columns of a curve: then come the points on it.
CURVE_KIND, CENTRE, SIZE, MEMBERS = range(4)
# The columns of a definition. The inputs of a meeting are curves, and of a foot or reflection a
# point and a curve. The definitions of one place form a chain from the first.
KIND, INPUT_A, INPUT_B, INPUT_C, NEXT = range(5)


@compiled
def is_triangle(a: complex, b: complex, c: complex) -> bool:
    sides = (dot(b - c, b - c), dot(a - c, a - c), dot(a - b, a - b))
    longest, shortest = max(sides), min(sides)
    area = cross(b - a, c - a)
    middle = sides[0] + sides[1] + sides[2] - longest - shortest
    return shortest > CLEARANCE**2 and area * area > _CROSSING**2 * longest * middle


@compiled
def _enlist(z: Places, row: Integers, size: int, point: int) -> bool:
    """Adds a point to a curve that has so many, unless one of them is as good as the same."""
    for i in range(size):
        if norm(z[row[MEMBERS + i]] - z[point]) < CLEARANCE:
            return False
    if size < _MOST_MEMBERS:
        row[MEMBERS + size] = point
    return size < _MOST_MEMBERS


@compiled
def _find_curves(z: Places, curves: Integers, origins: Places, spans: Places) -> tuple[int, int]:
    """Circles with a centre or four points, then all lines. Returns where each of them ends.

    A line has a unit vector for its span, and a circle its radius.
    """
    n, count = len(z), 0
    for c in range(n):
        for b in range(c):
            if norm(z[b] - z[c]) < CLEARANCE:
                continue
            for a in range(-n, b):
                # A negative `a` stands for a centre, with a circle through b and c.
                if a < 0:
                    centre = z[a + n]
                elif is_triangle(z[a], z[b], z[c]):
                    centre = circumcentre(z[a], z[b], z[c])
                else:
                    continue
                square = dot(z[b] - centre, z[b] - centre)
                slack = 2 * EQUAL * math.sqrt(square)
                if abs(dot(z[c] - centre, z[c] - centre) - square) > slack:
                    continue
                size, distinct, middle = 0, 0, NONE
                row = curves[count]
                for p in range(n):
                    offset = dot(z[p] - centre, z[p] - centre)
                    if offset < EQUAL**2:
                        middle = p if middle == NONE else middle
                    elif abs(offset - square) < slack and _enlist(z, row, size, p):
                        size += 1
                        distinct += p <= c
                        if p < c and p not in (a, b):
                            distinct = NONE  # earlier points stand for this circle
                            break
                if distinct < 2:
                    continue
                if a < 0:
                    is_first = distinct == 2 and middle == a + n and row[MEMBERS] == b
                else:
                    is_first = distinct == 3 and middle == NONE and size > 3
                    is_first &= row[MEMBERS] == a and row[MEMBERS + 1] == b
                is_first &= row[MEMBERS + distinct - 1] == c
                if is_first and count < _MOST_CURVES // 3:
                    row[CURVE_KIND], row[CENTRE], row[SIZE] = CIRCLE, middle, size
                    origins[count], spans[count] = centre, math.sqrt(square)
                    count += 1
    circle_end = count
    for b in range(n):
        for a in range(b):
            length = norm(z[b] - z[a])
            if length < CLEARANCE or count == _MOST_CURVES:
                continue
            row, size, unit = curves[count], 0, (z[b] - z[a]) * (1 / length)
            for p in range(n):
                if abs(cross(unit, z[p] - z[a])) < EQUAL and _enlist(z, row, size, p):
                    size += 1
            if size > 1 and row[MEMBERS] == a and row[MEMBERS + 1] == b:
                row[CURVE_KIND], row[CENTRE], row[SIZE] = LINE, NONE, size
                origins[count], spans[count] = z[a], unit
                count += 1
    return circle_end, count


@inlined
def _add(
    places: Places, table: Integers, count: int, place: complex, kind: int, a: int, b: int, c: int
) -> int:
    if count == len(table) or not dot(place, place) < _FARTHEST**2:
        return count
    places[count] = place
    table[count, KIND], table[count, NEXT] = kind, NONE
    table[count, INPUT_A], table[count, INPUT_B], table[count, INPUT_C] = a, b, c
    return count + 1


@compiled
def _list_constructions(z: Places, places: Places, table: Integers, count: int) -> int:
    for c in range(len(z)):
        for b in range(c):
            if norm(z[b] - z[c]) < CLEARANCE:
                continue
            count = _add(places, table, count, (z[b] + z[c]) * 0.5, MIDPOINT, b, c, 0)
            count = _add(places, table, count, 2 * z[c] - z[b], EXTENSION, b, c, 0)
            count = _add(places, table, count, 2 * z[b] - z[c], EXTENSION, c, b, 0)
            for a in range(b):
                if not is_triangle(z[a], z[b], z[c]):
                    continue
                centre, total = circumcentre(z[a], z[b], z[c]), z[a] + z[b] + z[c]
                count = _add(places, table, count, centre, CIRCUMCENTRE, a, b, c)
                count = _add(places, table, count, total - 2 * centre, ORTHOCENTRE, a, b, c)
                sides = (norm(z[b] - z[c]), norm(z[a] - z[c]), norm(z[a] - z[b]))
                moment = sides[0] * z[a] + sides[1] * z[b] + sides[2] * z[c]
                perimeter = sides[0] + sides[1] + sides[2]
                count = _add(places, table, count, moment * (1 / perimeter), INCENTRE, a, b, c)
                for i, (p, q, r) in enumerate(((a, b, c), (b, c, a), (c, a, b))):
                    excentre = (moment - 2 * sides[i] * z[p]) * (1 / (perimeter - 2 * sides[i]))
                    count = _add(places, table, count, excentre, EXCENTRE, p, q, r)
                    count = _add(places, table, count, total - 2 * z[p], PARALLELOGRAM, q, p, r)
    return count


@compiled
def _list_meetings(z: Places, drawn: _Curves, places: Places, table: Integers, count: int) -> int:
    curves, origins, spans, circle_end = drawn
    for one in range(len(curves)):
        origin, span = origins[one], spans[one]
        for other in range(one):
            offset, radius = origins[other] - origin, spans[other].real
            if other >= circle_end:
                sine = cross(span, spans[other])
                if abs(sine) > _CROSSING:
                    place = origin + span * (cross(offset, spans[other]) / sine)
                    count = _add(places, table, count, place, TWO_LINES, one, other, 0)
                continue
            if one >= circle_end:
                kind, along, lean = LINE_AND_CIRCLE, span, 1.0
                middle = origin + span * dot(offset, span)
            else:
                gap = norm(offset)
                if gap < CLEARANCE:
                    continue
                kind, along, lean = TWO_CIRCLES, offset * (1j / gap), gap / span.real
                middle = origin + offset * (0.5 + (span.real**2 - radius**2) / (2 * gap * gap))
            square = radius**2 - dot(middle - origins[other], middle - origins[other])
            if square * lean**2 > (_CROSSING * radius) ** 2:
                half = along * math.sqrt(square)
                count = _add(places, table, count, middle + half, kind, one, other, 0)
                count = _add(places, table, count, middle - half, kind, one, other, 0)
        if one >= circle_end:
            for i in range(curves[one, SIZE] if curves[one, SIZE] > 2 else 0):
                start = curves[one, MEMBERS + i]
                for p in range(len(z)):
                    if abs(cross(span, z[p] - origin)) > CLEARANCE:
                        step = span * norm(z[p] - z[start])
                        count = _add(places, table, count, z[start] + step, LAY_OFF, one, start, p)
                        count = _add(places, table, count, z[start] - step, LAY_OFF, one, start, p)
            for p in range(len(z)):
                height = cross(span, z[p] - origin)
                if abs(height) > CLEARANCE:
                    drop = -1j * span * height
                    count = _add(places, table, count, z[p] + drop, FOOT, p, one, 0)
                    count = _add(places, table, count, z[p] + 2 * drop, REFLECTION, p, one, 0)
            continue
        for j in range(curves[one, SIZE]):
            for i in range(j):
                a, b = curves[one, MEMBERS + i], curves[one, MEMBERS + j]
                normal = (z[b] - z[a]) * (1j * span.real / norm(z[b] - z[a]))
                count = _add(places, table, count, origin + normal, ARC_MIDPOINT, one, a, b)
                count = _add(places, table, count, origin - normal, ARC_MIDPOINT, one, a, b)
                if curves[one, CENTRE] != NONE and is_triangle(origin, z[a], z[b]):
                    inward = (z[a] + z[b]) * 0.5 - origin
                    pole = origin + inward * (span.real**2 / dot(inward, inward))
                    count = _add(places, table, count, pole, POLE, one, a, b)
    return count


@compiled
def _list_transversals(
    z: Places, drawn: _Curves, places: Places, table: Integers, count: int
) -> int:
    """Where parallels to busy lines, and perpendiculars from a line's points, meet busy lines."""
    curves, origins, spans, _ = drawn
    for target in range(len(curves)):
        if curves[target, CURVE_KIND] != LINE or curves[target, SIZE] < 3 or count == len(table):
            continue
        origin, span = origins[target], spans[target]
        for guide in range(len(curves)):
            if curves[guide, CURVE_KIND] != LINE:
                continue
            for p in range(len(z)):
                height = cross(span, origin - z[p])
                is_on = abs(cross(spans[guide], z[p] - origins[guide])) < CLEARANCE
                kind = PERPENDICULAR if is_on else PARALLEL
                along = spans[guide] * 1j if is_on else spans[guide]
                sine = cross(span, along)
                if (is_on or curves[guide, SIZE] > 2) and min(abs(sine), abs(height)) > _CROSSING:
                    count = _add(
                        places, table, count, z[p] + along * (height / sine), kind, target, guide, p
                    )
    return count


@compiled
def list_definitions(z: Places) -> tuple[Integers, Places, Integers]:
    """The figure's curves, and the definitions' places and table, which begin with its points."""
    n = len(z)
    curves = np.empty((_MOST_CURVES + 1, MEMBERS + _MOST_MEMBERS), np.int32)
    origins, spans = np.empty(_MOST_CURVES, np.complex128), np.empty(_MOST_CURVES, np.complex128)
    circle_end, curve_count = _find_curves(z, curves, origins, spans)
    curves = curves[:curve_count]
    room = min(_MOST_DEFINITIONS, 8 * n**3 + curve_count**2 + 1000 * circle_end)
    places, table = np.empty(room, np.complex128), np.empty((room, 5), np.int32)
    for p in range(n):
        places[p], table[p, KIND], table[p, NEXT] = z[p], NONE, NONE
    drawn = (curves, origins, spans, circle_end)
    count = _list_meetings(z, drawn, places, table, n)
    count = _list_constructions(z, places, table, count)
    count = _list_transversals(z, drawn, places, table, count)
    return curves, places[:count], table[:count]
