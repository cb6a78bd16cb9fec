"""The bisectors and medians of a real triangle ABC.

For D on line BC, AD bisects the angle at A, inside or outside, exactly when DB : DC = AB : AC.
The third median passes through the point where two meet.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.theorems.configurations cimport *

from tgfast.kernels.engine.rule import Rule, declare, with_converse

cdef int BISECTOR_RATIO = declare(*with_converse(
    "bisector ratio", "ABCD", "coll DBC", "eqangle AB AD AD AC", "eqratio DB DC AB AC", "ABC"
))
cdef int BISECTOR_RATIO_CONVERSE = BISECTOR_RATIO + 1
cdef int MEDIANS = declare(Rule(
    "medians", "ABCDEFP", "midp DBC; midp ECA; midp FAB; coll PBE; coll PCF", "coll APD", "ABC",
))

cdef int BISECTORS = new_agenda()


cdef bint settle_bisector(State* state, Instance* instance) noexcept nogil:
    cdef int[4] points = [
        instance.points[0], instance.points[1], instance.points[2], instance.points[3]
    ]
    return fire(state, BISECTOR_RATIO, points) or fire(state, BISECTOR_RATIO_CONVERSE, points)


cdef inline void visit_apex(State* state, int d, int b, int c, int a) noexcept nogil:
    cdef uint32_t* turns = turns_from(state, a)
    if vanishes(2 * turns[d] - turns[b] - turns[c]) and is_triangle(state, a, b, c):
        offer(state, BISECTORS, settle_bisector, instance_of(a, b, c, d))


cdef bint align_median(State* state, const Mask* joined, int a, int p, int d) noexcept nogil:
    cdef Cevians* t
    cdef int i
    for i in range(find_quadrangles(state, joined, a, p, d)):
        t = found(state, i)
        if t.e == t.c or t.e == a or t.f == a or t.f == t.b:
            continue
        if (
            equidistant(state, d, t.b, t.c) and equidistant(state, t.e, t.c, a)
            and equidistant(state, t.f, a, t.b) and fire_if_proper(state, MEDIANS, &t.a)
        ):
            return True
    return False


cdef bint align_centroid(State* state, const Mask* joined, int x, int p, int z) noexcept nogil:
    """An open line lists its points in order, so only the middle one can be the centroid."""
    return align_median(state, joined, x, p, z) or align_median(state, joined, z, p, x)


cdef void close_cevians(State* state, Stage* stage) noexcept nogil:
    sweep(state, BISECTORS, settle_bisector)
    visit_new_pairs(state, stage, visit_apex)
    align_open_lines(state, align_centroid)


add_stage("cevians", close_cevians, READS_ANGLES | READS_RATIOS)
