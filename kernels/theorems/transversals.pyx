"""Menelaus and Ceva. Let D, E and F lie on the sides of a real triangle ABC, at no corner.

The product of DB : DC, EC : EA and FA : FB, with signs, is 1 exactly when the three are in line.
It is -1 exactly when AD passes through the point where BE and CF meet.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.theorems.configurations cimport *

from tgfast.kernels.engine.rule import declare, with_converse
from tgfast.kernels.theorems.premises import CEVIANS, FEET, QUADRANGLE

UNIT_PRODUCT = "log DB -DC +EC -EA +FA -FB"
cdef int MENELAUS = declare(
    *with_converse("Menelaus", "ABCDEF", FEET, "coll DEF", UNIT_PRODUCT, "ABC")
)
cdef int CEVA = declare(
    *with_converse("Ceva", "ABCDEFP", CEVIANS, "coll APD", UNIT_PRODUCT, QUADRANGLE)
)
cdef int MENELAUS_CONVERSE = MENELAUS + 1, CEVA_CONVERSE = CEVA + 1


cdef inline void apply(State* state, int rule, const int* points) noexcept nogil:
    state.work += 16
    if not adds_nothing(state, rule, points):
        fire_if_proper(state, rule, points)


cdef void apply_ceva(State* state, const Mask* joined, int a, int p, int d) noexcept nogil:
    """Any of a quadrangle's four points can be the one where the cevians meet."""
    cdef Cevians* t
    cdef int i
    for i in range(find_quadrangles(state, joined, a, p, d)):
        t = found(state, i)
        apply(state, CEVA, &t.a)
        apply(state, CEVA, [p, t.b, t.c, d, t.f, t.e, a])
        apply(state, CEVA, [t.b, a, p, d, t.e, t.f, t.c])
        apply(state, CEVA, [t.c, a, p, d, t.f, t.e, t.b])


cdef void apply_menelaus(State* state, const Mask* joined, int d, int e, int f) noexcept nogil:
    """Any of the four lines can be the transversal. Three of the products give the fourth."""
    cdef Cevians* t
    cdef int i
    for i in range(find_triangles(state, joined, d, e, f)):
        t = found(state, i)
        apply(state, MENELAUS, &t.a)
        apply(state, MENELAUS, [t.a, f, e, d, t.c, t.b])
        apply(state, MENELAUS, [f, t.b, d, t.c, e, t.a])


cdef bint by_ceva(State* state, const Mask* joined, int a, int p, int d) noexcept nogil:
    cdef Cevians* t
    cdef int i
    for i in range(find_quadrangles(state, joined, a, p, d)):
        t = found(state, i)
        if (
            fire_if_proper(state, CEVA_CONVERSE, &t.a)
            or fire_if_proper(state, CEVA_CONVERSE, [p, t.b, t.c, d, t.f, t.e, a])
        ):
            return True
    return False


cdef bint align(State* state, const Mask* joined, int x, int y, int z) noexcept nogil:
    cdef int i
    for i in range(find_triangles(state, joined, x, y, z)):
        if fire_if_proper(state, MENELAUS_CONVERSE, &found(state, i).a):
            return True
    return (
        by_ceva(state, joined, x, y, z) or by_ceva(state, joined, y, z, x)
        or by_ceva(state, joined, z, x, y)
    )


cdef void close_transversals(State* state, Stage* stage) noexcept nogil:
    cdef Mask joined[MAX_POINTS]
    cdef Triple line
    cdef int entry_count = state.entry_count
    # The converses come first, so that they can do without products that they do not need.
    align_open_lines(state, align)
    if state.entry_count > entry_count or stage.triples == state.triple_count:
        return
    find_joined(state, joined)
    while next_triple(state, stage):
        line = state.triples[stage.triples - 1]
        apply_ceva(state, joined, line.first, line.middle, line.last)
        apply_ceva(state, joined, line.middle, line.last, line.first)
        apply_ceva(state, joined, line.last, line.first, line.middle)
        apply_menelaus(state, joined, line.first, line.middle, line.last)


add_stage("transversals", close_transversals, READS_RATIOS)
