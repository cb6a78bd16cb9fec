"""Isogonal conjugates: P and Q that are isogonal at two corners of a real triangle are at all.

AP and AQ are isogonal in the angle BAC when their directions add up to those of AB and AC. So
the pairs of points are hashed by that sum at the triangle's oldest corner.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare

cdef int ISOGONAL_CONJUGATES = declare(Rule(
    "isogonal conjugates",
    "ABCPQ",
    "eqangle AB AP AQ AC; eqangle BC BP BQ BA",
    "eqangle CA CP CQ CB",
    "ABC",
))

cdef int ISOGONALS = new_agenda()

cdef enum:
    BUCKET_BITS = 11

cdef struct Pair:
    uint8_t b
    uint8_t c
    uint16_t next_in_bucket  # 0 ends the chain

cdef struct Sums:
    uint16_t buckets[1 << BUCKET_BITS]
    Pair pairs[MAX_SEGMENTS + 1]


cdef bint settle_conjugates(State* state, Instance* instance) noexcept nogil:
    cdef int a = instance.points[0], b = instance.points[1], c = instance.points[2]
    cdef int p = instance.points[3], q = instance.points[4]
    return (
        fire(state, ISOGONAL_CONJUGATES, [a, b, c, p, q])
        or fire(state, ISOGONAL_CONJUGATES, [b, c, a, p, q])
        or fire(state, ISOGONAL_CONJUGATES, [c, a, b, p, q])
    )


cdef inline bint isogonal(State* state, int a, int b, int c, int p, int q) noexcept nogil:
    cdef uint32_t* turns = turns_from(state, a)
    return vanishes(turns[b] + turns[c] - turns[p] - turns[q])


cdef inline uint16_t* bucket_of_sum(Sums* sums, uint32_t total) noexcept nogil:
    # Shifted so that no round angle is on the edge of a bucket.
    return &sums.buckets[<uint32_t>(total + 0x9E3779B9U) >> (32 - BUCKET_BITS)]


cdef void offer_conjugates(State* state, int a, int b, int c, int p, int q) noexcept nogil:
    cdef Instance instance = instance_of(a, b, c, p)
    # If p is on no side then neither is q.
    if (
        is_triangle(state, a, b, c) and is_triangle(state, a, b, p)
        and is_triangle(state, b, c, p) and is_triangle(state, c, a, p)
    ):
        instance.points[4] = <uint8_t>q
        offer(state, ISOGONALS, settle_conjugates, instance)


cdef void scan_corner(State* state, int a, int first_new) noexcept nogil:
    cdef Sums* sums = <Sums*>state.scratch
    cdef uint32_t* turns = turns_from(state, a)
    cdef uint16_t* bucket
    cdef int b, c, p, q, index, count = 0
    memset(sums.buckets, 0, sizeof(sums.buckets))
    for c in range(a + 2, state.point_count):
        for b in range(a + 1, c):
            count += 1
            bucket = bucket_of_sum(sums, turns[b] + turns[c])
            sums.pairs[count] = Pair(<uint8_t>b, <uint8_t>c, bucket[0])
            bucket[0] = <uint16_t>count
    for q in range(state.point_count):
        if must_stop(state, 2 * q):
            return
        for p in range(q):
            index = bucket_of_sum(sums, turns[p] + turns[q])[0]
            while index:
                state.work += 1
                b, c = sums.pairs[index].b, sums.pairs[index].c
                index = sums.pairs[index].next_in_bucket
                if (
                    c != q and isogonal(state, b, c, a, p, q) and isogonal(state, a, b, c, p, q)
                    and max(c, q) >= first_new
                ):
                    offer_conjugates(state, a, b, c, p, q)


cdef void close_isogonals(State* state, Stage* stage) noexcept nogil:
    cdef int corner
    sweep(state, ISOGONALS, settle_conjugates)
    if stage.points == state.point_count:
        return
    for corner in range(state.point_count - 2):
        scan_corner(state, corner, stage.points)
        if state.stopped:
            return  # to start again: an instance that is offered twice does no harm
    stage.points = state.point_count


add_stage("isogonals", close_isogonals, READS_ANGLES)
