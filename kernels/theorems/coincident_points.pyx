"""Points that coincide in the figure. They are distinct until known on two curves that cross.

Until then their segment is used for nothing. Afterwards, each is seen alike from every point.
"""

from tgfast.kernels.engine.interface cimport *

from itertools import product

from tgfast.kernels.engine.rule import Rule, declare
from tgfast.kernels.theorems.premises import all_of

# That P and Q lie on one curve, which the points {0} and {1} fix.
CURVES = {
    "line": "para P{0} Q{0}",
    "circle": "cong P{0} Q{0}",
    "arc": "eqangle P{0} P{1} Q{0} Q{1}",
    "apollonius": "eqratio P{0} P{1} Q{0} Q{1}",
    "perpendicular": "square P{0} -P{1} -Q{0} +Q{1}",
}
cdef int SAME_POINT = declare(*[
    Rule(
        "same point",
        "PQABCD",
        all_of(CURVES[first].format("A", "B"), CURVES[second].format("C", "D")),
        "same PQ",
        remarks={"curves": [first, second]},
    )
    for first, second in product(CURVES, repeat=2)
])

cdef int COINCIDENT_POINTS = new_agenda()

cdef enum:  # in the order of the rule's variants
    LINE
    CIRCLE
    ARC
    APOLLONIUS
    PERPENDICULAR
    CURVE_COUNT

cdef double CLEARLY = 1e-3  # the least gradient, and the least sine at which curves cross

cdef struct Curve:
    int kind
    int a
    int b
    double normal_x
    double normal_y


cdef bint find_normal(State* state, int point, Curve* curve) noexcept nogil:
    """False if the curve is degenerate at the point."""
    cdef double ax = state.x[point] - state.x[curve.a], ay = state.y[point] - state.y[curve.a]
    cdef double bx = state.x[point] - state.x[curve.b], by = state.y[point] - state.y[curve.b]
    cdef double x = ax - bx, y = ay - by
    if curve.kind != PERPENDICULAR:
        x, y = ax / (ax * ax + ay * ay), ay / (ax * ax + ay * ay)
    if curve.kind == ARC or curve.kind == APOLLONIUS:
        x, y = x - bx / (bx * bx + by * by), y - by / (bx * bx + by * by)
    if curve.kind == LINE or curve.kind == ARC:
        x, y = -y, x
    cdef double size = hypot(x, y)
    curve.normal_x, curve.normal_y = x / size, y / size
    return size > CLEARLY


cdef bint settle_merged(State* state, Instance* pair) noexcept nogil:
    """`first` is the entry that merged them, and `second` the next point to be told."""
    cdef int p = pair.points[0], q = pair.points[1], other, table
    cdef Term terms[2]
    for other in range(pair.second, state.point_count):
        if apart(state, p, other) and apart(state, q, other):
            terms[0] = Term(1, segment(p, other))
            terms[1] = Term(PRIME - 1, segment(q, other))
            for table in range(TABLE_COUNT if state.full else SQUARE):
                add_row(state, &state.tables[table], terms, 2, pair.first)
    pair.second = state.point_count
    return False


cdef bint merge_on(State* state, int p, int q, Curve* known, Curve curve) noexcept nogil:
    """Merges if the curve crosses the known one. If none is known yet, this one becomes it."""
    if not find_normal(state, p, &curve):
        return False
    if known.kind < 0:
        known[0] = curve
        return False
    if fabs(known.normal_x * curve.normal_y - known.normal_y * curve.normal_x) < CLEARLY:
        return False
    cdef int rule = SAME_POINT + known.kind * CURVE_COUNT + curve.kind
    cdef int[6] points = [p, q, known.a, known.b, curve.a, curve.b]
    cdef Instance merged = instance_of(p, q, 0, 0)
    if not fire(state, rule, points):
        return False
    merged.first = log_entry(state, rule, points, 1, 1)
    if merged.first >= 0:
        offer(state, MERGED_POINTS, settle_merged, merged)
    return True


cdef bint settle_pair(State* state, Instance* pair) noexcept nogil:
    cdef int p = pair.points[0], q = pair.points[1], count = 0, kind, table, i, j
    cdef int others[MAX_POINTS]
    cdef uint64_t gaps[<int>TABLE_COUNT][MAX_POINTS]  # how differently each other point sees them
    cdef uint64_t* fingerprints
    cdef Curve known = Curve(-1, 0, 0, 0, 0)
    for i in range(state.point_count):
        if i != p and i != q and distance(state, p, i) > CLEARLY:
            others[count] = i
            for table in range(TABLE_COUNT):
                fingerprints = state.tables[table].fingerprints
                gaps[table][count] = minus(fingerprints[segment(p, i)], fingerprints[segment(q, i)])
            count += 1
    state.work += count * count
    for kind in range(CURVE_COUNT if state.full else PERPENDICULAR):
        table = SQUARE if kind == PERPENDICULAR else LOG if kind % 2 else DIRECTION
        for i in range(count):
            if kind <= CIRCLE:
                if gaps[table][i] == 0:
                    if merge_on(state, p, q, &known, Curve(kind, others[i], others[i], 0, 0)):
                        return True
                continue
            for j in range(i):
                if gaps[table][i] == gaps[table][j] and apart(state, others[i], others[j]):
                    if merge_on(state, p, q, &known, Curve(kind, others[j], others[i], 0, 0)):
                        return True
    return False


cdef void close_coincident_points(State* state, Stage* stage) noexcept nogil:
    cdef int other
    sweep(state, MERGED_POINTS, settle_merged)
    sweep(state, COINCIDENT_POINTS, settle_pair)
    while next_point(state, stage):
        for other in range(stage.points - 1):
            if distance(state, other, stage.points - 1) < EQUAL:
                pair = instance_of(other, stage.points - 1, 0, 0)
                offer(state, COINCIDENT_POINTS, settle_pair, pair)


add_stage("coincident points", close_coincident_points, READS_ALL)
