"""Auxiliary points that the figure suggests.

The definitions of a point are gathered by the place that they lead to. A place that has several
stands for a coincidence, and is drawn more often. A definition that leads to an existing point,
its original, redraws it. An entry is a row of the table of definitions.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric import point_definitions as defs
from tgfast.kernels.numeric.cache import compiled, kernel
from tgfast.kernels.numeric.plane import dot, norm
from tgfast.kernels.numeric.point_definitions import KIND, NEXT, NONE, Integers, Places, Reals
from tgfast.tolerances import CLEARANCE, EQUAL

NEW = -2
# The columns of the tuning, which has a row for each kind: its share of the draws at a plain place
# and at a coincidence, and how many equations it counts for.
PLAIN, COINCIDING, EQUATIONS = range(3)

_EXCESS_POWER = 2.5  # a coincidence weighs as this power of its excess of equations
_MOST_EXCESS = 6.0
_SCARCE = 6.0  # a kind with less weight than this does not get its whole share
_BY_CENTRE = 0.7  # how often a circle is named by its centre, if it has three points too

# Numba's own np.random and np.searchsorted make loading the kernel import SciPy, for half a second.
_Random: TypeAlias = NDArray[np.uint64]


@compiled
def _uniform(random: _Random) -> float:
    """Knuth's MMIX generator."""
    random[0] = random[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(random[0] >> np.uint64(11)) / 2.0**53


@compiled
def _first_above(rising: Reals, value: float) -> int:
    low, high = 0, len(rising) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if rising[middle] > value else (middle + 1, high)
    return low


@compiled
def _gather(places: Places, table: Integers) -> Integers:
    """Chains the entries by place. Returns, for each, the first entry to its place."""
    bits = int(math.log2(len(places) + 1)) + 2
    slots = np.full(1 << bits, NONE, np.int32)
    heads = np.empty(len(places), np.int32)
    for entry, place in enumerate(places):
        cell = np.uint64((place.real + 0.75487766 * place.imag + 31.4159265) * 2e6)
        slot = np.int64((cell * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits))
        while slots[slot] != NONE:
            gap = places[slots[slot]] - place
            if dot(gap, gap) < EQUAL**2:
                break
            slot = (slot + 1) & (len(slots) - 1)
        first = slots[slot]
        if first == NONE:
            slots[slot] = heads[entry] = entry
        else:
            heads[entry] = first
            table[entry, NEXT] = table[first, NEXT]
            table[first, NEXT] = entry
    return heads


@compiled
def _pick(
    z: Places, random: _Random, row: Integers, place: complex, wanted: int, out: Integers
) -> bool:
    """Draws points of a curve, well away from the place."""
    found, size = 0, row[defs.SIZE]
    for i in range(size):
        j = i + int(_uniform(random) * (size - i))
        row[defs.MEMBERS + i], row[defs.MEMBERS + j] = row[defs.MEMBERS + j], row[defs.MEMBERS + i]
        if norm(z[row[defs.MEMBERS + i]] - place) > CLEARANCE:
            out[found] = row[defs.MEMBERS + i]
            found += 1
            if found == wanted:
                return wanted < 3 or defs.is_triangle(z[out[0]], z[out[1]], z[out[2]])
    return False


@compiled
def _call_curve(z: Places, random: _Random, row: Integers, place: complex, call: Integers) -> bool:
    if row[defs.CURVE_KIND] == defs.LINE:
        call[0] = defs.LINE
        return _pick(z, random, row, place, 2, call[1:])
    if row[defs.CENTRE] != NONE and (row[defs.SIZE] < 3 or _uniform(random) < _BY_CENTRE):
        call[0], call[1] = defs.CIRCLE, row[defs.CENTRE]
        return _pick(z, random, row, place, 1, call[2:])
    call[0] = defs.CIRCUMCIRCLE
    return _pick(z, random, row, place, 3, call[1:])


@compiled
def _define(
    z: Places, random: _Random, curves: Integers, entry: Integers, place: complex, out: Integers
) -> bool:
    """Writes an entry as calls. False if it would need a point that is at the place itself."""
    kind, a, b, c = entry[KIND], entry[defs.INPUT_A], entry[defs.INPUT_B], entry[defs.INPUT_C]
    out[:] = NONE
    if kind <= defs.TWO_CIRCLES:
        return _call_curve(z, random, curves[a], place, out) and _call_curve(
            z, random, curves[b], place, out[4:]
        )
    if kind == defs.POLE:
        centre = curves[a, defs.CENTRE]
        out[0], out[1], out[2] = defs.TANGENT, b, centre
        out[4], out[5], out[6] = defs.TANGENT, c, centre
    elif kind in (defs.ARC_MIDPOINT, defs.LAY_OFF):
        out[0], out[1], out[2] = defs.MEDIATOR if kind == defs.ARC_MIDPOINT else defs.CIRCLE, b, c
        if not _call_curve(z, random, curves[a], place, out[4:]):
            return False
    elif kind in (defs.PARALLEL, defs.PERPENDICULAR):
        out[0], out[1] = kind, c
        if not (
            _pick(z, random, curves[b], place, 2, out[2:])
            and _call_curve(z, random, curves[a], place, out[4:])
        ):
            return False
    elif kind in (defs.FOOT, defs.REFLECTION):
        out[0], out[1] = kind, a
        if not _pick(z, random, curves[b], place, 2, out[2:]):
            return False
        if kind == defs.FOOT:
            out[1], out[2] = out[2], out[1]
    else:
        out[0], out[1], out[2], out[3] = kind, a, b, NONE if kind < defs.FOOT else c
    is_clear = True
    for i in (1, 2, 3, 5, 6, 7):
        is_clear &= out[i] == NONE or norm(z[out[i]] - place) > CLEARANCE
    return is_clear


@compiled
def _is_clear(z: Places, place: complex) -> bool:
    least = np.inf
    for point in z:
        least = min(least, dot(point - place, point - place))
    return least > CLEARANCE**2


@compiled
def _excess(table: Integers, first: int, seen: Integers, tuning: Reals) -> float:
    """How many equations the definitions of a place impose, beyond the two that fix a point."""
    total, entry = -2.0, first
    once = twice = 0  # sets of kinds: a third entry of one kind is usually the same news again
    while entry != NONE:
        kind = table[entry, KIND]
        if kind <= defs.TWO_CIRCLES:
            for curve in (table[entry, defs.INPUT_A], table[entry, defs.INPUT_B]):
                total += seen[curve] != first
                seen[curve] = first
        elif not twice >> kind & 1:
            total += tuning[kind, EQUATIONS]
            twice |= once & 1 << kind
            once |= 1 << kind
        entry = table[entry, NEXT]
    return total


@compiled
def _weigh(table: Integers, heads: Integers, n: int, curve_count: int, tuning: Reals) -> Reals:
    """Running sums of the entries' weights. Each kind has one share if plain and one if not."""
    count = len(heads)
    seen = np.full(curve_count, NONE, np.int32)
    weights, sizes = np.zeros(count), np.zeros(count)
    columns = np.full(count, PLAIN, np.int32)
    for entry in range(n, count):
        sizes[heads[entry]] += 1
    totals = np.full((defs.KIND_COUNT, 2), _SCARCE)
    for entry in range(n, count):
        head = heads[entry]
        if head == entry:
            excess = _excess(table, entry, seen, tuning) if sizes[entry] > 1 else 0.0
            weights[entry] = 1.0
            if excess > 0.5:
                weights[entry] = min(excess, _MOST_EXCESS) ** _EXCESS_POWER / sizes[entry]
                columns[entry] = COINCIDING
        weights[entry], columns[entry] = weights[head], columns[head]
        totals[table[entry, KIND], columns[entry]] += weights[entry]
    running = 0.0
    for entry in range(n, count):
        kind, column = table[entry, KIND], columns[entry]
        running += weights[entry] * tuning[kind, column] / totals[kind, column]
        weights[entry] = running
    return weights


@kernel
def draw_candidates(
    z: Places, seed: int, tuning: Reals, chosen: Places, definitions: Integers, originals: Integers
) -> None:
    """Fills the first half of the rows with random new points, and the second with redrawn ones.

    `originals` gets the point that a row redraws, NEW for a new one, and NONE for an unused row.
    """
    random = np.empty(1, np.uint64)
    random[0] = seed
    n, half = len(z), len(chosen) // 2
    curves, places, table = defs.list_definitions(z)
    count = len(table)
    heads = _gather(places, table)
    weights = _weigh(table, heads, n, len(curves), tuning)

    originals[:] = NONE
    row = 0
    for _ in range(4 * half if weights[-1] else 0):
        entry = _first_above(weights, _uniform(random) * weights[-1])
        place = places[heads[entry]]
        if _is_clear(z, place) and _define(
            z, random, curves, table[entry], place, definitions[row]
        ):
            chosen[row], originals[row] = place, NEW
            row += 1
            if row == half:
                break
    redrawing, left, row = np.empty(count, np.int32), 0, half
    for entry in range(n, count):
        redrawing[left] = entry
        left += heads[entry] < n
    while left and row < len(chosen):
        i = int(_uniform(random) * left)
        entry, left = redrawing[i], left - 1
        redrawing[i] = redrawing[left]
        if _define(z, random, curves, table[entry], z[heads[entry]], definitions[row]):
            chosen[row], originals[row] = z[heads[entry]], heads[entry]
            row += 1
