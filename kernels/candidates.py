"""Auxiliary points that the figure suggests.

Every simple way to define a new point is tried, and the ways are gathered by the place that they
lead to. A place that arises in several ways stands for a coincidence, and is drawn more often.
A way that leads to an existing point redraws it. The figure is of unit size. This file imports no
other kernel, because Numba's cache would not notice that one changing.
"""

import math
from typing import TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tgfast.kernels.caching import kernel

Reals: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.complex128]
Integers: TypeAlias = NDArray[np.int32]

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
NONE, NEW = -1, -2
# A way's kind is its construction, or one of these in the place of a locus.
TWO_LINES, LINE_AND_CIRCLE, TWO_CIRCLES, POLE, ARC_MIDPOINT = range(5)
LAY_OFF = 16  # a length, along a line through one of its ends
KIND_COUNT = 17
# The columns of the tuning, which has a row for each kind: its share of the draws at a plain place
# and at a coincidence, and how many equations it counts for.
PLAIN, COINCIDING, EQUATIONS = range(3)

_EQUAL = 1e-9
_CLEAR = 2e-3  # the least distance between points that are not the same
_CROSSING = 0.02  # the least sine at which curves cross
_FARTHEST = 6.0
_EAGERNESS = 2.5  # a coincidence weighs as this power of its excess of equations
_MOST_EXCESS = 6.0
_SCARCE = 6.0  # a kind with less weight than this does not get its whole share
_MOST_CURVES = 700
_MOST_WAYS = 1 << 18
_MOST_MEMBERS = 16

# The columns of a curve: then come the points on it.
_KIND, _CENTRE, _SIZE, _MEMBERS = range(4)
# The columns of a way. The inputs of a meeting are curves, and of a foot or reflection a point and
# a curve. The ways to one place form a chain from the first.
_WAY, _A, _B, _C, _NEXT = range(5)

_compiled = njit(error_model="numpy")
_inlined = njit(error_model="numpy", inline="always")


@_inlined
def _cross(u: complex, v: complex) -> float:
    return u.real * v.imag - u.imag * v.real


@_inlined
def _dot(u: complex, v: complex) -> float:
    return u.real * v.real + u.imag * v.imag


@_inlined
def _size(u: complex) -> float:
    return math.sqrt(_dot(u, u))


@_compiled
def _is_triangle(a: complex, b: complex, c: complex) -> bool:
    sides = (_dot(b - c, b - c), _dot(a - c, a - c), _dot(a - b, a - b))
    longest, shortest = max(sides), min(sides)
    area = _cross(b - a, c - a)
    middle = sides[0] + sides[1] + sides[2] - longest - shortest
    return shortest > _CLEAR**2 and area * area > _CROSSING**2 * longest * middle


@_compiled
def _circumcentre(a: complex, b: complex, c: complex) -> complex:
    u, v = b - a, c - a
    return a + 1j * (_dot(v, v) * u - _dot(u, u) * v) * (0.5 / _cross(u, v))


@_compiled
def _enlist(z: Places, row: Integers, size: int, point: int) -> bool:
    """Adds a point to a curve that has so many, unless one of them is as good as the same."""
    for i in range(size):
        if _size(z[row[_MEMBERS + i]] - z[point]) < _CLEAR:
            return False
    if size < _MOST_MEMBERS:
        row[_MEMBERS + size] = point
    return size < _MOST_MEMBERS


@_compiled
def _find_curves(z: Places, curves: Integers, origins: Places, spans: Places) -> tuple[int, int]:
    """Circles with a centre or four points, then all lines. Returns where each of them ends.

    A line has a unit vector for its span, and a circle its radius.
    """
    n, count = len(z), 0
    for c in range(n):
        for b in range(c):
            if _size(z[b] - z[c]) < _CLEAR:
                continue
            for a in range(-n, b):
                # A negative `a` stands for a centre, with a circle through b and c.
                if a < 0:
                    centre = z[a + n]
                elif _is_triangle(z[a], z[b], z[c]):
                    centre = _circumcentre(z[a], z[b], z[c])
                else:
                    continue
                square = _dot(z[b] - centre, z[b] - centre)
                slack = 2 * _EQUAL * math.sqrt(square)
                if abs(_dot(z[c] - centre, z[c] - centre) - square) > slack:
                    continue
                size, distinct, middle = 0, 0, NONE
                row = curves[count]
                for p in range(n):
                    offset = _dot(z[p] - centre, z[p] - centre)
                    if offset < _EQUAL**2:
                        middle = p if middle == NONE else middle
                    elif abs(offset - square) < slack and _enlist(z, row, size, p):
                        size += 1
                        distinct += p <= c
                if a < 0:
                    is_first = distinct == 2 and middle == a + n and row[_MEMBERS] == b
                else:
                    is_first = distinct == 3 and middle == NONE and size > 3
                    is_first &= row[_MEMBERS] == a and row[_MEMBERS + 1] == b
                is_first &= row[_MEMBERS + distinct - 1] == c
                if is_first and count < _MOST_CURVES // 3:
                    row[_KIND], row[_CENTRE], row[_SIZE] = CIRCLE, middle, size
                    origins[count], spans[count] = centre, math.sqrt(square)
                    count += 1
    circle_end = count
    for b in range(n):
        for a in range(b):
            length = _size(z[b] - z[a])
            if length < _CLEAR or count == _MOST_CURVES:
                continue
            row, size, unit = curves[count], 0, (z[b] - z[a]) * (1 / length)
            for p in range(n):
                if abs(_cross(unit, z[p] - z[a])) < _EQUAL and _enlist(z, row, size, p):
                    size += 1
            if size > 1 and row[_MEMBERS] == a and row[_MEMBERS + 1] == b:
                row[_KIND], row[_CENTRE], row[_SIZE] = LINE, NONE, size
                origins[count], spans[count] = z[a], unit
                count += 1
    return circle_end, count


@_inlined
def _add(
    places: Places, ways: Integers, count: int, place: complex, way: int, a: int, b: int, c: int
) -> int:
    if count == len(ways) or not _dot(place, place) < _FARTHEST**2:
        return count
    places[count] = place
    ways[count, _WAY], ways[count, _A], ways[count, _B], ways[count, _C] = way, a, b, c
    ways[count, _NEXT] = NONE
    return count + 1


@_compiled
def _list_constructions(z: Places, places: Places, ways: Integers, count: int) -> int:
    for c in range(len(z)):
        for b in range(c):
            if _size(z[b] - z[c]) < _CLEAR:
                continue
            count = _add(places, ways, count, (z[b] + z[c]) * 0.5, MIDPOINT, b, c, 0)
            count = _add(places, ways, count, 2 * z[c] - z[b], EXTENSION, b, c, 0)
            count = _add(places, ways, count, 2 * z[b] - z[c], EXTENSION, c, b, 0)
            for a in range(b):
                if not _is_triangle(z[a], z[b], z[c]):
                    continue
                centre, total = _circumcentre(z[a], z[b], z[c]), z[a] + z[b] + z[c]
                count = _add(places, ways, count, centre, CIRCUMCENTRE, a, b, c)
                count = _add(places, ways, count, total - 2 * centre, ORTHOCENTRE, a, b, c)
                sides = (_size(z[b] - z[c]), _size(z[a] - z[c]), _size(z[a] - z[b]))
                moment = sides[0] * z[a] + sides[1] * z[b] + sides[2] * z[c]
                perimeter = sides[0] + sides[1] + sides[2]
                count = _add(places, ways, count, moment * (1 / perimeter), INCENTRE, a, b, c)
                for i, (p, q, r) in enumerate(((a, b, c), (b, c, a), (c, a, b))):
                    excentre = (moment - 2 * sides[i] * z[p]) * (1 / (perimeter - 2 * sides[i]))
                    count = _add(places, ways, count, excentre, EXCENTRE, p, q, r)
                    count = _add(places, ways, count, total - 2 * z[p], PARALLELOGRAM, q, p, r)
    return count


@_compiled
def _list_meetings(
    z: Places,
    curves: Integers,
    origins: Places,
    spans: Places,
    circle_end: int,
    places: Places,
    ways: Integers,
    count: int,
) -> int:
    for one in range(len(curves)):
        origin, span = origins[one], spans[one]
        for other in range(one):
            offset, radius = origins[other] - origin, spans[other].real
            if other >= circle_end:
                sine = _cross(span, spans[other])
                if abs(sine) > _CROSSING:
                    place = origin + span * (_cross(offset, spans[other]) / sine)
                    count = _add(places, ways, count, place, TWO_LINES, one, other, 0)
                continue
            if one >= circle_end:
                way, along, lean = LINE_AND_CIRCLE, span, 1.0
                middle = origin + span * _dot(offset, span)
            else:
                gap = _size(offset)
                if gap < _CLEAR:
                    continue
                way, along, lean = TWO_CIRCLES, offset * (1j / gap), gap / span.real
                middle = origin + offset * (0.5 + (span.real**2 - radius**2) / (2 * gap * gap))
            square = radius**2 - _dot(middle - origins[other], middle - origins[other])
            if square * lean**2 > (_CROSSING * radius) ** 2:
                half = along * math.sqrt(square)
                count = _add(places, ways, count, middle + half, way, one, other, 0)
                count = _add(places, ways, count, middle - half, way, one, other, 0)
        if one >= circle_end:
            for i in range(curves[one, _SIZE] if curves[one, _SIZE] > 2 else 0):
                start = curves[one, _MEMBERS + i]
                for p in range(len(z)):
                    if abs(_cross(span, z[p] - origin)) > _CLEAR:
                        step = span * _size(z[p] - z[start])
                        count = _add(places, ways, count, z[start] + step, LAY_OFF, one, start, p)
                        count = _add(places, ways, count, z[start] - step, LAY_OFF, one, start, p)
            for p in range(len(z)):
                height = _cross(span, z[p] - origin)
                if abs(height) > _CLEAR:
                    drop = -1j * span * height
                    count = _add(places, ways, count, z[p] + drop, FOOT, p, one, 0)
                    count = _add(places, ways, count, z[p] + 2 * drop, REFLECTION, p, one, 0)
            continue
        for j in range(curves[one, _SIZE]):
            for i in range(j):
                a, b = curves[one, _MEMBERS + i], curves[one, _MEMBERS + j]
                normal = (z[b] - z[a]) * (1j * span.real / _size(z[b] - z[a]))
                count = _add(places, ways, count, origin + normal, ARC_MIDPOINT, one, a, b)
                count = _add(places, ways, count, origin - normal, ARC_MIDPOINT, one, a, b)
                if curves[one, _CENTRE] != NONE and _is_triangle(origin, z[a], z[b]):
                    inward = (z[a] + z[b]) * 0.5 - origin
                    pole = origin + inward * (span.real**2 / _dot(inward, inward))
                    count = _add(places, ways, count, pole, POLE, one, a, b)
    return count


@_compiled
def _list_transversals(
    z: Places,
    curves: Integers,
    origins: Places,
    spans: Places,
    places: Places,
    ways: Integers,
    count: int,
) -> int:
    """Where parallels to busy lines, and perpendiculars from a line's points, meet busy lines."""
    for target in range(len(curves)):
        if curves[target, _KIND] != LINE or curves[target, _SIZE] < 3:
            continue
        origin, span = origins[target], spans[target]
        for guide in range(len(curves)):
            if curves[guide, _KIND] != LINE:
                continue
            for p in range(len(z)):
                height = _cross(span, origin - z[p])
                is_on = abs(_cross(spans[guide], z[p] - origins[guide])) < _CLEAR
                way = PERPENDICULAR if is_on else PARALLEL
                along = spans[guide] * 1j if is_on else spans[guide]
                sine = _cross(span, along)
                if (is_on or curves[guide, _SIZE] > 2) and min(abs(sine), abs(height)) > _CROSSING:
                    count = _add(
                        places, ways, count, z[p] + along * (height / sine), way, target, guide, p
                    )
    return count


@_compiled
def _gather(places: Places, ways: Integers) -> Integers:
    """Chains the ways by place. Returns, for each, the first way to its place."""
    bits = int(math.log2(len(places) + 1)) + 2
    slots = np.full(1 << bits, NONE, np.int32)
    heads = np.empty(len(places), np.int32)
    for way, place in enumerate(places):
        cell = np.uint64((place.real + 0.75487766 * place.imag + 31.4159265) * 2e6)
        slot = np.int64((cell * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits))
        while slots[slot] != NONE:
            gap = places[slots[slot]] - place
            if _dot(gap, gap) < _EQUAL**2:
                break
            slot = (slot + 1) & (len(slots) - 1)
        first = slots[slot]
        if first == NONE:
            slots[slot] = heads[way] = way
        else:
            heads[way] = first
            ways[way, _NEXT] = ways[first, _NEXT]
            ways[first, _NEXT] = way
    return heads


@_compiled
def _pick(z: Places, row: Integers, place: complex, wanted: int, out: Integers) -> bool:
    """Draws points of a curve, well away from the place."""
    found, size = 0, row[_SIZE]
    for i in range(size):
        j = np.random.randint(i, size)
        row[_MEMBERS + i], row[_MEMBERS + j] = row[_MEMBERS + j], row[_MEMBERS + i]
        if _size(z[row[_MEMBERS + i]] - place) > _CLEAR:
            out[found] = row[_MEMBERS + i]
            found += 1
            if found == wanted:
                return wanted < 3 or _is_triangle(z[out[0]], z[out[1]], z[out[2]])
    return False


@_compiled
def _call_curve(z: Places, row: Integers, place: complex, call: Integers) -> bool:
    if row[_KIND] == LINE:
        call[0] = LINE
        return _pick(z, row, place, 2, call[1:])
    if row[_CENTRE] != NONE and (row[_SIZE] < 3 or np.random.random() < 0.7):
        call[0], call[1] = CIRCLE, row[_CENTRE]
        return _pick(z, row, place, 1, call[2:])
    call[0] = CIRCUMCIRCLE
    return _pick(z, row, place, 3, call[1:])


@_compiled
def _define(z: Places, curves: Integers, way: Integers, place: complex, out: Integers) -> bool:
    """Writes a way as calls. False if it would need a point that is at the place itself."""
    kind, a, b, c = way[_WAY], way[_A], way[_B], way[_C]
    out[:] = NONE
    if kind <= TWO_CIRCLES:
        return _call_curve(z, curves[a], place, out) and _call_curve(z, curves[b], place, out[4:])
    if kind == POLE:
        centre = curves[a, _CENTRE]
        out[0], out[1], out[2], out[4], out[5], out[6] = TANGENT, b, centre, TANGENT, c, centre
    elif kind in (ARC_MIDPOINT, LAY_OFF):
        out[0], out[1], out[2] = MEDIATOR if kind == ARC_MIDPOINT else CIRCLE, b, c
        if not _call_curve(z, curves[a], place, out[4:]):
            return False
    elif kind in (PARALLEL, PERPENDICULAR):
        out[0], out[1] = kind, c
        if not (
            _pick(z, curves[b], place, 2, out[2:]) and _call_curve(z, curves[a], place, out[4:])
        ):
            return False
    elif kind in (FOOT, REFLECTION):
        out[0], out[1] = kind, a
        if not _pick(z, curves[b], place, 2, out[2:]):
            return False
        if kind == FOOT:
            out[1], out[2] = out[2], out[1]
    else:
        out[0], out[1], out[2], out[3] = kind, a, b, NONE if kind < FOOT else c
    for i in (1, 2, 3, 5, 6, 7):
        if out[i] != NONE and _size(z[out[i]] - place) < _CLEAR:
            return False
    return True


@_compiled
def _is_clear(z: Places, place: complex) -> bool:
    least = np.inf
    for point in z:
        least = min(least, _dot(point - place, point - place))
    return least > _CLEAR**2


@_compiled
def _excess(ways: Integers, first: int, seen: Integers, tuning: Reals) -> float:
    """How many equations the ways to a place impose, beyond the two that fix a point."""
    total, way = -2.0, first
    once = twice = 0  # sets of kinds: a third way of one kind is usually the same news again
    while way != NONE:
        kind = ways[way, _WAY]
        if kind <= TWO_CIRCLES:
            for curve in (ways[way, _A], ways[way, _B]):
                total += seen[curve] != first
                seen[curve] = first
        elif not twice >> kind & 1:
            total += tuning[kind, EQUATIONS]
            twice |= once & 1 << kind
            once |= 1 << kind
        way = ways[way, _NEXT]
    return total


@_compiled
def _weigh(ways: Integers, heads: Integers, n: int, curve_count: int, tuning: Reals) -> Reals:
    """Running sums of the ways' weights. Each kind has one share if plain and one if not."""
    count = len(heads)
    seen = np.full(curve_count, NONE, np.int32)
    weights, sizes = np.zeros(count), np.zeros(count)
    columns = np.full(count, PLAIN, np.int32)
    for way in range(n, count):
        sizes[heads[way]] += 1
    totals = np.full((KIND_COUNT, 2), _SCARCE)
    for way in range(n, count):
        head = heads[way]
        if head == way:
            excess = _excess(ways, way, seen, tuning) if sizes[way] > 1 else 0.0
            weights[way] = 1.0
            if excess > 0.5:
                weights[way] = min(excess, _MOST_EXCESS) ** _EAGERNESS / sizes[way]
                columns[way] = COINCIDING
        weights[way], columns[way] = weights[head], columns[head]
        totals[ways[way, _WAY], columns[way]] += weights[way]
    running = 0.0
    for way in range(n, count):
        kind, column = ways[way, _WAY], columns[way]
        running += weights[way] * tuning[kind, column] / totals[kind, column]
        weights[way] = running
    return weights


@kernel
def draw_candidates(
    z: Places, seed: int, tuning: Reals, chosen: Places, definitions: Integers, twins: Integers
) -> None:
    """Fills the first half of the rows with random new points, and the second with redrawn ones.

    `twins` gets the point that a row redraws, NEW for a new one, and NONE for an unused row.
    """
    np.random.seed(seed)
    n, half = len(z), len(chosen) // 2
    curves = np.empty((_MOST_CURVES + 1, _MEMBERS + _MOST_MEMBERS), np.int32)
    origins, spans = np.empty(_MOST_CURVES, np.complex128), np.empty(_MOST_CURVES, np.complex128)
    circle_end, curve_count = _find_curves(z, curves, origins, spans)
    curves = curves[:curve_count]
    room = min(_MOST_WAYS, 8 * n**3 + curve_count**2 + 1000 * circle_end)
    places, ways = np.empty(room, np.complex128), np.empty((room, 5), np.int32)
    for p in range(n):  # so that the existing points come first, each at the head of its chain
        places[p], ways[p, _WAY], ways[p, _NEXT] = z[p], NONE, NONE
    count = _list_meetings(z, curves, origins, spans, circle_end, places, ways, n)
    count = _list_constructions(z, places, ways, count)
    count = _list_transversals(z, curves, origins, spans, places, ways, count)
    heads = _gather(places[:count], ways)
    weights = _weigh(ways, heads, n, curve_count, tuning)

    twins[:] = NONE
    row = 0
    for _ in range(4 * half if weights[-1] else 0):
        way = min(np.searchsorted(weights, np.random.random() * weights[-1], "right"), count - 1)
        place = places[heads[way]]
        if _is_clear(z, place) and _define(z, curves, ways[way], place, definitions[row]):
            chosen[row], twins[row] = place, NEW
            row += 1
            if row == half:
                break
    redrawing, left, row = np.empty(count, np.int32), 0, half
    for way in range(n, count):
        redrawing[left] = way
        left += heads[way] < n
    while left and row < len(chosen):
        i = np.random.randint(0, left)
        way, left = redrawing[i], left - 1
        redrawing[i] = redrawing[left]
        if _define(z, curves, ways[way], z[heads[way]], definitions[row]):
            chosen[row], twins[row] = z[heads[way]], heads[way]
            row += 1
