"""What a new point would coincide with, counted at each point of the figure, for the ranker.

A coincidence ties the directions or lengths of the new point's segments to old ones. Where these
ties disagree by the database's fingerprints, the point witnesses a relation that the figure shows
and the database lacks. If they disagree by the goal's own fingerprint, that relation is the goal.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cache import compiled, kernel
from tgfast.kernels.numeric.plane import norm
from tgfast.kernels.numeric.point_definitions import NONE, Places
from tgfast.tolerances import CLEARANCE

Wide: TypeAlias = NDArray[np.int64]
Counts: TypeAlias = NDArray[np.float32]
# Of the old figure: its measures, their index, its fingerprints, its goals, and the goals' points.
_Known: TypeAlias = tuple[Wide, Wide, Wide, Wide, Wide]

# With X the new point and P the old one: the first seven are about X, P and a second old point Q.
EVENTS = (
    "collinear",
    "concyclic",
    "tangent",  # XP touches a circle through P and Q
    "right angle at X",
    "equally far from X",
    "similar to an old triangle",
    "similar to another triangle at X",
    "parallel or perpendicular to an old segment",
    "as long as an old segment",
    "on a circle about P",
)
COLLINEAR, CONCYCLIC, TANGENT, RIGHT, EQUIDISTANT, SIMILAR, SPIRAL, ALIGNED, AS_LONG, ABOUT = range(
    len(EVENTS)
)
# Each event is counted always, again if it involves a goal's point, and again if the ties that it
# brings disagree, or disagree by the goal. Two last channels say if XP's measures are tied at all.
ALWAYS, WITH_GOAL, OPEN, IS_GOAL = (block * len(EVENTS) for block in range(4))
TIED = 4 * len(EVENTS)
CHANNELS = TIED + 2

DIRECTION, LOG = range(2)
_MODULUS = 2**61 - 1
_HALF_TURN = 1 << 52  # angles and logarithms are in fixed point
_CELL, _OFF_EDGE = 27, 0x2F5C28F
_KEY, _A, _B, _C = range(4)  # the columns of a hash table
_SEGMENT_DIRECTION, _SEGMENT_LENGTH, _CHORD, _SHAPE = range(4)  # the kinds of key


@compiled
def _key(kind: int, first: int, second: int) -> int:
    cells = ((first + _OFF_EDGE) >> _CELL) * 0x9E3779B1 + ((second + _OFF_EDGE) >> _CELL)
    return (cells * 8 + 2 * kind + 1) * 0x2545F4914F6CDD1D


@compiled
def _angle_key(kind: int, angle: int, period: int, label: int) -> int:
    return _key(kind, ((angle + _OFF_EDGE) & (period - 1)) - _OFF_EDGE, label << _CELL)


@compiled
def _slot(table: Wide, key: int) -> int:
    slot = (key >> 40) & (len(table) - 1)
    while table[slot, _KEY] != 0 and table[slot, _KEY] != key:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@compiled
def _enter(table: Wide, key: int, a: int, b: int, c: int) -> None:
    """The first entry under a key stays."""
    slot = _slot(table, key)
    if table[slot, _KEY] == 0:
        table[slot, _KEY], table[slot, _A], table[slot, _B], table[slot, _C] = key, a, b, c


@compiled
def _measure(z: Places, place: complex, out: Wide) -> None:
    """The direction and log length of the segment to each point. NONE marks one of no length."""
    for p in range(len(z)):
        step = z[p] - place
        out[p, DIRECTION] = NONE
        if norm(step) > CLEARANCE / 2:
            out[p, DIRECTION] = int((math.atan2(step.imag, step.real) / math.pi + 1) * _HALF_TURN)
            out[p, LOG] = int(math.log(norm(step)) * _HALF_TURN)


@compiled
def _index(old: Wide) -> Wide:
    """The figure's segments by direction and length, inscribed angles by chord, and shapes."""
    n = len(old)
    table = np.zeros((4 << int(math.log2(n**3 + 8)), 4), np.int64)
    for q in range(n):
        for p in range(q):
            if old[p, q, DIRECTION] == NONE:
                continue
            direction, length = old[p, q, DIRECTION], old[p, q, LOG]
            _enter(table, _angle_key(_SEGMENT_DIRECTION, direction, _HALF_TURN // 2, 0), p, q, 0)
            _enter(table, _key(_SEGMENT_LENGTH, length, 0), p, q, 0)
            for r in range(n):
                if old[r, p, DIRECTION] != NONE and old[r, q, DIRECTION] != NONE:
                    angle = old[r, p, DIRECTION] - old[r, q, DIRECTION]
                    _enter(table, _angle_key(_CHORD, angle, _HALF_TURN, q * n + p), p, q, r)
                    u, v = (p, q) if old[r, p, LOG] < old[r, q, LOG] else (q, p)
                    shape = _key(_SHAPE, old[r, u, LOG] - length, old[r, v, LOG] - length)
                    _enter(table, shape, u, v, r)
    return table


@compiled
def _tie(ties: Wide, goals: Wide, measure: int, p: int, q: int, gap: int) -> int:
    """Notes that XP's measure exceeds XQ's by `gap`. A `q` past the points stands for zero.

    Returns 0 if that agrees with the earlier ties, 2 if it differs by a goal, and else 1.
    """
    group, value = ties[measure, 0], ties[measure, 1]
    excess = (value[p] - value[q] - gap) % _MODULUS
    if group[p] != group[q]:
        moved = group[q]
        for r in range(len(group)):
            if group[r] == moved:
                group[r], value[r] = group[p], (value[r] + excess) % _MODULUS
        return 0
    for goal in goals:
        if goal == excess:
            return 2
    return int(excess != 0)


@compiled
def _count(out: Counts, in_goal: Wide, event: int, p: int, q: int, disagreement: int) -> None:
    out[p, ALWAYS + event] += 1
    out[p, WITH_GOAL + event] += in_goal[q]
    out[p, OPEN + event] += disagreement > 0
    out[p, IS_GOAL + event] += disagreement > 1


@compiled
def _count_both(out: Counts, in_goal: Wide, event: int, p: int, q: int, disagreement: int) -> None:
    _count(out, in_goal, event, p, q, disagreement)
    _count(out, in_goal, event, q, p, disagreement)


@compiled
def _is_flat(angle: int, period: int) -> bool:
    return (angle + _OFF_EDGE) & (period - 1) < 1 << _CELL


@compiled
def _turns_left(first: int, second: int) -> bool:
    return (second - first) & (2 * _HALF_TURN - 1) < _HALF_TURN


@compiled
def _count_segments(new: Wide, ties: Wide, known: _Known, out: Counts) -> None:
    _, table, prints, goals, in_goal = known
    n = len(new)
    for p in range(n):
        if new[p, DIRECTION] == NONE:
            continue
        aligned = _angle_key(_SEGMENT_DIRECTION, new[p, DIRECTION], _HALF_TURN // 2, 0)
        as_long = _key(_SEGMENT_LENGTH, new[p, LOG], 0)
        for event, measure, key in ((ALIGNED, DIRECTION, aligned), (AS_LONG, LOG, as_long)):
            slot = _slot(table, key)
            if table[slot, _KEY]:
                a, b = table[slot, _A], table[slot, _B]
                disagreement = _tie(ties, goals, measure, p, n, prints[measure, a, b])
                _count(out, in_goal, event, p, a if in_goal[a] else b, disagreement)


@compiled
def _count_pairs(new: Wide, ties: Wide, known: _Known, out: Counts) -> None:
    old, table, prints, goals, in_goal = known
    n = len(new)
    turn, log = prints[DIRECTION], prints[LOG]
    for q in range(n):
        for p in range(q):
            if min(new[p, DIRECTION], new[q, DIRECTION], old[p, q, DIRECTION]) == NONE:
                continue
            angle, chord = new[p, DIRECTION] - new[q, DIRECTION], q * n + p
            if _is_flat(new[p, LOG] - new[q, LOG], 1 << 62):
                _count_both(out, in_goal, EQUIDISTANT, p, q, _tie(ties, goals, LOG, p, q, 0))
            for a, b in ((p, q), (q, p)):
                if _is_flat(new[a, LOG] - old[p, q, LOG], 1 << 62):
                    _count(out, in_goal, ABOUT, a, b, _tie(ties, goals, LOG, a, n, log[p, q]))
            if _is_flat(angle, _HALF_TURN):
                at_p = _tie(ties, goals, DIRECTION, p, n, turn[p, q])
                at_q = _tie(ties, goals, DIRECTION, q, n, turn[p, q])
                _count_both(out, in_goal, COLLINEAR, p, q, max(at_p, at_q))
                continue
            if _is_flat(angle, _HALF_TURN // 2):
                _count_both(out, in_goal, RIGHT, p, q, _tie(ties, goals, DIRECTION, p, q, 0))
            slot = _slot(table, _angle_key(_CHORD, angle, _HALF_TURN, chord))
            if table[slot, _KEY]:
                gap = turn[table[slot, _C], p] - turn[table[slot, _C], q]
                _count_both(out, in_goal, CONCYCLIC, p, q, _tie(ties, goals, DIRECTION, p, q, gap))
            for a, b, sign in ((p, q, 1), (q, p, -1)):
                angle = sign * (new[a, DIRECTION] - old[p, q, DIRECTION])
                slot = _slot(table, _angle_key(_CHORD, angle, _HALF_TURN, chord))
                if table[slot, _KEY]:
                    gap = turn[p, q] + turn[table[slot, _C], a] - turn[table[slot, _C], b]
                    _count(out, in_goal, TANGENT, a, b, _tie(ties, goals, DIRECTION, a, n, gap))


@compiled
def _count_shapes(new: Wide, ties: Wide, known: _Known, own: Wide, out: Counts) -> None:
    """Triangles XPQ with XP the shorter side. `own` collects their shapes."""
    old, table, prints, goals, in_goal = known
    n = len(new)
    turn, log = prints[DIRECTION], prints[LOG]
    own[:, _KEY] = 0
    for later in range(n):
        for earlier in range(later):
            p, q = (earlier, later) if new[earlier, LOG] < new[later, LOG] else (later, earlier)
            if min(new[p, DIRECTION], new[q, DIRECTION], old[p, q, DIRECTION]) == NONE:
                continue
            key = _key(_SHAPE, new[p, LOG] - old[p, q, LOG], new[q, LOG] - old[p, q, LOG])
            left = _turns_left(new[p, DIRECTION], new[q, DIRECTION])
            slot = _slot(table, key)
            if table[slot, _KEY]:
                u, v, r = table[slot, _A], table[slot, _B], table[slot, _C]
                sign = 1 if left == _turns_left(old[r, u, DIRECTION], old[r, v, DIRECTION]) else -1
                worst = 0
                for a, b in ((p, u), (q, v)):
                    gap = turn[p, q] + sign * (turn[r, b] - turn[u, v])
                    worst = max(worst, _tie(ties, goals, DIRECTION, a, n, gap))
                    gap = log[p, q] + log[r, b] - log[u, v]
                    worst = max(worst, _tie(ties, goals, LOG, a, n, gap))
                _count_both(out, in_goal, SIMILAR, p, q, worst)
            slot = _slot(own, key)
            if own[slot, _KEY]:
                u, v, worst = own[slot, _A], own[slot, _B], 0
                for a, b in ((p, u), (q, v)):
                    worst = max(worst, _tie(ties, goals, LOG, a, b, log[p, q] - log[u, v]))
                    if own[slot, _C] == left:
                        gap = turn[p, q] - turn[u, v]
                        worst = max(worst, _tie(ties, goals, DIRECTION, a, b, gap))
                _count_both(out, in_goal, SPIRAL, p, q, worst)
                _count_both(out, in_goal, SPIRAL, u, v, worst)
            else:
                _enter(own, key, p, q, int(left))


@kernel
def count_coincidences(
    z: Places, prints: Wide, goals: Wide, in_goal: Wide, places: Places, out: Counts
) -> None:
    """Adds to `out[place, point, channel]`. The first places are the figure's own points `z`.

    `prints[measure, a, b]` are the database's fingerprints, and `goals` those of the open goals.
    """
    n = len(z)
    old, new = np.zeros((n, n, 2), np.int64), np.zeros((n, 2), np.int64)
    for p in range(n):
        _measure(z, z[p], old[p])
    table, own = _index(old), np.zeros((2 << int(math.log2(n * n)), 4), np.int64)
    ties = np.zeros((2, 2, n + 1), np.int64)
    known = (old, table, prints, goals, in_goal)
    for place in range(len(places)):
        _measure(z, places[place], new)
        for measure in (DIRECTION, LOG):
            for p in range(n + 1):
                is_known = place < n and p < n  # an old point's segments have fingerprints
                ties[measure, 0, p] = n if is_known else p
                ties[measure, 1, p] = prints[measure, place, p] if is_known else 0
        _count_pairs(new, ties, known, out[place])
        _count_segments(new, ties, known, out[place])
        _count_shapes(new, ties, known, own, out[place])
        for measure in (DIRECTION, LOG):
            for p in range(n):
                out[place, p, TIED + measure] = ties[measure, 0, p] == ties[measure, 0, n]
