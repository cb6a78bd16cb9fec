"""Auxiliary points that the figure suggests.

The ways to define a point are gathered by the place that they lead to. A place that arises in
several ways stands for a coincidence, and is drawn more often. A way that leads to an existing
point redraws it.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cache import kernel
from tgfast.kernels.numeric.point_definitions import (
    ARC_MIDPOINT,
    CENTRE,
    CIRCLE,
    CIRCUMCIRCLE,
    CLEAR,
    CURVE_KIND,
    EQUAL,
    FOOT,
    INPUT_A,
    INPUT_B,
    INPUT_C,
    KIND_COUNT,
    LAY_OFF,
    LINE,
    MEDIATOR,
    MEMBERS,
    NEXT,
    NONE,
    PARALLEL,
    PERPENDICULAR,
    POLE,
    REFLECTION,
    SIZE,
    TANGENT,
    TWO_CIRCLES,
    WAY_KIND,
    Integers,
    Places,
    Reals,
    compiled,
    dot,
    is_triangle,
    list_ways,
    norm,
)

NEW = -2
# The columns of the tuning, which has a row for each kind: its share of the draws at a plain place
# and at a coincidence, and how many equations it counts for.
PLAIN, COINCIDING, EQUATIONS = range(3)

_EAGERNESS = 2.5  # a coincidence weighs as this power of its excess of equations
_MOST_EXCESS = 6.0
_SCARCE = 6.0  # a kind with less weight than this does not get its whole share
_BY_CENTRE = 0.7  # how often a circle is named by its centre, if it has three points too

# Numba's own np.random and np.searchsorted make loading the kernel import SciPy, for half a second.
_Luck: TypeAlias = NDArray[np.uint64]


@compiled
def _uniform(luck: _Luck) -> float:
    """Knuth's MMIX generator."""
    luck[0] = luck[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(luck[0] >> np.uint64(11)) / 2.0**53


@compiled
def _first_above(rising: Reals, value: float) -> int:
    low, high = 0, len(rising) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if rising[middle] > value else (middle + 1, high)
    return low


@compiled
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
            if dot(gap, gap) < EQUAL**2:
                break
            slot = (slot + 1) & (len(slots) - 1)
        first = slots[slot]
        if first == NONE:
            slots[slot] = heads[way] = way
        else:
            heads[way] = first
            ways[way, NEXT] = ways[first, NEXT]
            ways[first, NEXT] = way
    return heads


@compiled
def _pick(
    z: Places, luck: _Luck, row: Integers, place: complex, wanted: int, out: Integers
) -> bool:
    """Draws points of a curve, well away from the place."""
    found, size = 0, row[SIZE]
    for i in range(size):
        j = i + int(_uniform(luck) * (size - i))
        row[MEMBERS + i], row[MEMBERS + j] = row[MEMBERS + j], row[MEMBERS + i]
        if norm(z[row[MEMBERS + i]] - place) > CLEAR:
            out[found] = row[MEMBERS + i]
            found += 1
            if found == wanted:
                return wanted < 3 or is_triangle(z[out[0]], z[out[1]], z[out[2]])
    return False


@compiled
def _call_curve(z: Places, luck: _Luck, row: Integers, place: complex, call: Integers) -> bool:
    if row[CURVE_KIND] == LINE:
        call[0] = LINE
        return _pick(z, luck, row, place, 2, call[1:])
    if row[CENTRE] != NONE and (row[SIZE] < 3 or _uniform(luck) < _BY_CENTRE):
        call[0], call[1] = CIRCLE, row[CENTRE]
        return _pick(z, luck, row, place, 1, call[2:])
    call[0] = CIRCUMCIRCLE
    return _pick(z, luck, row, place, 3, call[1:])


@compiled
def _define(
    z: Places, luck: _Luck, curves: Integers, way: Integers, place: complex, out: Integers
) -> bool:
    """Writes a way as calls. False if it would need a point that is at the place itself."""
    kind, a, b, c = way[WAY_KIND], way[INPUT_A], way[INPUT_B], way[INPUT_C]
    out[:] = NONE
    if kind <= TWO_CIRCLES:
        return _call_curve(z, luck, curves[a], place, out) and _call_curve(
            z, luck, curves[b], place, out[4:]
        )
    if kind == POLE:
        centre = curves[a, CENTRE]
        out[0], out[1], out[2], out[4], out[5], out[6] = TANGENT, b, centre, TANGENT, c, centre
    elif kind in (ARC_MIDPOINT, LAY_OFF):
        out[0], out[1], out[2] = MEDIATOR if kind == ARC_MIDPOINT else CIRCLE, b, c
        if not _call_curve(z, luck, curves[a], place, out[4:]):
            return False
    elif kind in (PARALLEL, PERPENDICULAR):
        out[0], out[1] = kind, c
        if not (
            _pick(z, luck, curves[b], place, 2, out[2:])
            and _call_curve(z, luck, curves[a], place, out[4:])
        ):
            return False
    elif kind in (FOOT, REFLECTION):
        out[0], out[1] = kind, a
        if not _pick(z, luck, curves[b], place, 2, out[2:]):
            return False
        if kind == FOOT:
            out[1], out[2] = out[2], out[1]
    else:
        out[0], out[1], out[2], out[3] = kind, a, b, NONE if kind < FOOT else c
    is_clear = True
    for i in (1, 2, 3, 5, 6, 7):
        is_clear &= out[i] == NONE or norm(z[out[i]] - place) > CLEAR
    return is_clear


@compiled
def _is_clear(z: Places, place: complex) -> bool:
    least = np.inf
    for point in z:
        least = min(least, dot(point - place, point - place))
    return least > CLEAR**2


@compiled
def _excess(ways: Integers, first: int, seen: Integers, tuning: Reals) -> float:
    """How many equations the ways to a place impose, beyond the two that fix a point."""
    total, way = -2.0, first
    once = twice = 0  # sets of kinds: a third way of one kind is usually the same news again
    while way != NONE:
        kind = ways[way, WAY_KIND]
        if kind <= TWO_CIRCLES:
            for curve in (ways[way, INPUT_A], ways[way, INPUT_B]):
                total += seen[curve] != first
                seen[curve] = first
        elif not twice >> kind & 1:
            total += tuning[kind, EQUATIONS]
            twice |= once & 1 << kind
            once |= 1 << kind
        way = ways[way, NEXT]
    return total


@compiled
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
        totals[ways[way, WAY_KIND], columns[way]] += weights[way]
    running = 0.0
    for way in range(n, count):
        kind, column = ways[way, WAY_KIND], columns[way]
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
    luck = np.empty(1, np.uint64)
    luck[0] = seed
    n, half = len(z), len(chosen) // 2
    curves, places, ways = list_ways(z)
    count = len(ways)
    heads = _gather(places, ways)
    weights = _weigh(ways, heads, n, len(curves), tuning)

    twins[:] = NONE
    row = 0
    for _ in range(4 * half if weights[-1] else 0):
        way = _first_above(weights, _uniform(luck) * weights[-1])
        place = places[heads[way]]
        if _is_clear(z, place) and _define(z, luck, curves, ways[way], place, definitions[row]):
            chosen[row], twins[row] = place, NEW
            row += 1
            if row == half:
                break
    redrawing, left, row = np.empty(count, np.int32), 0, half
    for way in range(n, count):
        redrawing[left] = way
        left += heads[way] < n
    while left and row < len(chosen):
        i = int(_uniform(luck) * left)
        way, left = redrawing[i], left - 1
        redrawing[i] = redrawing[left]
        if _define(z, luck, curves, ways[way], z[heads[way]], definitions[row]):
            chosen[row], twins[row] = z[heads[way]], heads[way]
            row += 1
