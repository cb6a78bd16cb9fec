"""Ties the log table to the additive ones, where two magnitudes are in a simple ratio.

A magnitude is a product PA·PB of collinear lengths, or a square PA·PA. It is linear in logs, and
also in squares, for ±2 PA·PB = PA² + PB² - AB². The ratios looked for are 2^i 3^j.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare
from tgfast.kernels.handlers import ratio_transfer

cdef int FROM_LOG = ratio_transfer.FROM_LOG
cdef int FROM_LENGTH = ratio_transfer.FROM_LENGTH
cdef int FROM_SQUARE = ratio_transfer.FROM_SQUARE
cdef int ROOT_FROM_LOG = ratio_transfer.ROOT_FROM_LOG
cdef int ROOT_FROM_SQUARE = ratio_transfer.ROOT_FROM_SQUARE

IN_LOGS = "log PA +PB -QC -QD = p/q"
IN_SQUARES = "square qPA +qPB -qAB -pQC -pQD +pCD"  # the signs of p and q are the orders
# In the second variant of each, the second magnitude is a square.
cdef int EQUAL_PRODUCTS = declare(
    Rule("equal products", "PABQCD", f"coll PAB; coll QCD; {IN_LOGS}", IN_SQUARES),
    Rule("equal products", "PABQCD", f"coll PAB; {IN_LOGS}", IN_SQUARES),
)
cdef int EQUAL_PRODUCTS_CONVERSE = declare(
    Rule("equal products converse", "PABQCD", f"coll PAB; coll QCD; {IN_SQUARES}", IN_LOGS),
    Rule("equal products converse", "PABQCD", f"coll PAB; {IN_SQUARES}", IN_LOGS),
)

cdef double LOG_THREE = 1.584962500721156
cdef int[5] THREES = [0, 1, -1, 2, -2]

cdef struct Ratio:
    int p
    int q


cdef inline double log_size(State* state, int p, int a, int b) noexcept nogil:
    return log_distance(state, p, a) + log_distance(state, p, b)


cdef inline Ratio ratio_of(int twos, int threes) noexcept nogil:
    cdef Ratio ratio = Ratio(1 << max(twos, 0), 1 << max(-twos, 0))
    cdef int _
    for _ in range(threes):
        ratio.p *= 3
    for _ in range(-threes):
        ratio.q *= 3
    return ratio


cdef bint equate_squares(
    State* state, int a, int b, int c, int d, int twos, int threes
) noexcept nogil:
    cdef bint by_log = log_of(state, a, b) == log_of(state, c, d)
    cdef Ratio ratio
    if twos % 2 or threes % 2:
        ratio = ratio_of(twos, threes)
        return state.full and fire_with(
            state, ROOT_FROM_LOG if by_log else ROOT_FROM_SQUARE, [a, b, c, d], ratio.p, ratio.q
        )
    ratio = ratio_of(twos // 2, threes // 2)
    if by_log:
        return fire_with(state, FROM_LOG, [a, b, c, d], ratio.p, ratio.q)
    if times(ratio.q, length_of(state, a, b)) == times(ratio.p, length_of(state, c, d)):
        return fire_with(state, FROM_LENGTH, [a, b, c, d], ratio.p, ratio.q)
    return state.full and fire_with(state, FROM_SQUARE, [a, b, c, d], ratio.p, ratio.q)


cdef inline uint64_t doubled_dot(State* state, int p, int a, int b) noexcept nogil:
    return minus(plus(square_of(state, p, a), square_of(state, p, b)), square_of(state, a, b))


cdef bint equate_magnitudes(State* state, const Item* item, const Item* other) noexcept nogil:
    if item.points[1] == item.points[2]:
        item, other = other, item
    cdef int p = item.points[0], a = item.points[1], b = item.points[2]
    cdef int q = other.points[0], c = other.points[1], d = other.points[2]
    cdef double gap = log_size(state, p, a, b) - log_size(state, q, c, d), twos = 0
    cdef int threes = 0, rule
    for threes in THREES:
        twos = gap - threes * LOG_THREE
        if off_integer(twos) < 4 * EQUAL:
            break
    if off_integer(twos) >= 4 * EQUAL or fabs(twos) > 8.5:
        return False
    if a == b:
        return equate_squares(state, p, a, q, c, <int>floor(twos + 0.5), threes)

    cdef Ratio ratio = ratio_of(<int>floor(twos + 0.5), threes)
    if dot(state, p, a, p, b) < 0:
        ratio.q = -ratio.q
    if dot(state, q, c, q, d) < 0:
        ratio.p = -ratio.p
    if (
        plus(log_of(state, p, a), log_of(state, p, b))
        == plus(log_of(state, q, c), log_of(state, q, d))
    ):
        rule = EQUAL_PRODUCTS
    elif (
        times(residue(ratio.q), doubled_dot(state, p, a, b))
        == times(residue(ratio.p), doubled_dot(state, q, c, d))
    ):
        rule = EQUAL_PRODUCTS_CONVERSE
    else:
        return False
    return fire_with(state, rule + (c == d), [p, a, b, q, c, d], ratio.p, ratio.q)


cdef inline double key_of(double size) noexcept nogil:
    size += 0.31830988  # so that the unit length is not where the keys wrap round
    return size - floor(size)


cdef void add_magnitude(State* state, int p, int a, int b) noexcept nogil:
    cdef double size = log_size(state, p, a, b)
    cdef int threes, group = -1
    for threes in THREES:
        group = find_group(&state.classes[<int>MAGNITUDE], key_of(size + threes * LOG_THREE), 0)
        if group >= 0:
            break
    join_group(state, MAGNITUDE, equate_magnitudes, group, key_of(size), 0, p, a, b, 0)


cdef void close_magnitudes(State* state, Stage* stage) noexcept nogil:
    cdef int other
    merge_classes(state, MAGNITUDE, equate_magnitudes)
    while next_point(state, stage):
        for other in range(stage.points - 1):
            if apart(state, other, stage.points - 1):
                add_magnitude(state, other, stage.points - 1, stage.points - 1)
    while state.full and next_triple(state, stage):
        triple = &state.triples[stage.triples - 1]
        add_magnitude(state, triple.first, triple.middle, triple.last)
        add_magnitude(state, triple.middle, triple.first, triple.last)
        add_magnitude(state, triple.last, triple.middle, triple.first)


add_stage("magnitudes", close_magnitudes, READS_ALL)
