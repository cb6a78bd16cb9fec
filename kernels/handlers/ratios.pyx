"""The eqratio handler: collinear triples that divide their segments alike.

One equal ratio gives the other two. Where the ratio is a simple fraction, the log and length
tables tell each other. All other equal ratios are just cancelling fingerprints in the log table.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare
from tgfast.kernels.handlers import ratio_transfer

cdef int FROM_LOG = ratio_transfer.FROM_LOG
cdef int FROM_LENGTH = ratio_transfer.FROM_LENGTH
cdef int PROPORTIONAL_SEGMENTS = declare(Rule(
    "proportional segments",
    "ABCXYZ",
    "coll ABC; coll XYZ; eqratio AB AC XY XZ",
    "eqratio AB BC XY YZ",
))

cdef int RATIONAL_RATIOS = new_agenda()

cdef enum:
    LARGEST_DENOMINATOR = 24


cdef bint equate_divisions(State* state, const Item* item, const Item* other) noexcept nogil:
    cdef int a = other.points[0], m = other.points[1], b = other.points[2]
    cdef int x = item.points[0], n = item.points[1], y = item.points[2]
    cdef uint64_t near = minus(log_of(state, a, m), log_of(state, x, n))
    cdef uint64_t far = minus(log_of(state, m, b), log_of(state, n, y))
    cdef uint64_t whole = minus(log_of(state, a, b), log_of(state, x, y))
    if near == whole:
        return far == whole or fire(state, PROPORTIONAL_SEGMENTS, [a, m, b, x, n, y])
    if far == whole:
        return fire(state, PROPORTIONAL_SEGMENTS, [b, m, a, y, n, x])
    return near == far and fire(state, PROPORTIONAL_SEGMENTS, [m, a, b, n, x, y])


cdef bint settle_fraction(State* state, Instance* instance) noexcept nogil:
    """In the figure, am : ab = p : q."""
    cdef int a = instance.points[0], m = instance.points[1], b = instance.points[2]
    cdef int p = instance.first, q = instance.second
    cdef uint64_t near = log_of(state, a, m), far = log_of(state, m, b), whole = log_of(state, a, b)
    cdef Instance vectors
    if times(q, length_of(state, a, m)) != times(p, length_of(state, a, b)):
        if near == whole:
            fire_with(state, FROM_LOG, [a, m, a, b], p, q)
        elif far == whole:
            fire_with(state, FROM_LOG, [m, b, a, b], q - p, q)
        elif near == far:
            fire_with(state, FROM_LOG, [a, m, m, b], p, q - p)
        return False
    if not (
        fire_with(state, FROM_LENGTH, [a, m, a, b], p, q)
        and fire_with(state, FROM_LENGTH, [m, b, a, b], q - p, q)
    ):
        return False
    if state.full:
        vectors = instance_of(a, m, a, b)
        vectors.first, vectors.second = p, q
        postpone(state, PARALLEL_VECTORS, vectors)
    return True


cdef void scan_triple(State* state, int a, int m, int b) noexcept nogil:
    if distance(state, a, m) > distance(state, m, b):
        a, b = b, a
    cdef double ratio = distance(state, a, m) / distance(state, a, b)
    cdef Instance fraction = instance_of(a, m, b, 0)
    cdef int q
    add_item(state, EQRATIO, equate_divisions, ratio, 0, a, m, b)
    if ratio > 0.5 - EQUAL and log_of(state, a, m) != log_of(state, m, b):
        add_item(state, EQRATIO, equate_divisions, ratio, 0, b, m, a)
    for q in range(2, LARGEST_DENOMINATOR + 1):
        fraction.first, fraction.second = <int>(ratio * q + 0.5), q
        if fraction.first and fabs(ratio * q - fraction.first) < EQUAL:
            offer(state, RATIONAL_RATIOS, settle_fraction, fraction)
            return


cdef void close_ratios(State* state, Stage* stage) noexcept nogil:
    sweep(state, RATIONAL_RATIOS, settle_fraction)
    merge_classes(state, EQRATIO, equate_divisions)
    while next_triple(state, stage):
        triple = &state.triples[stage.triples - 1]
        scan_triple(state, triple.first, triple.middle, triple.last)


add_stage("ratios", close_ratios, READS_ANGLES | READS_RATIOS | READS_SUMS)
