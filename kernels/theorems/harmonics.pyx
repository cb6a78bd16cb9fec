"""Harmonic ranges: four different points of a line with CA : CB = DA : DB.

Two diagonals of a complete quadrilateral divide the third harmonically, and conversely. If P
sees CD at a right angle, PC and PD bisect the angle APB. (The converse needs no rule: the
bisector ratio gives it.) If M is the midpoint of AB, then MA² = MC·MD.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.theorems.configurations cimport *

from tgfast.kernels.engine.rule import Rule, declare, with_converse
from tgfast.kernels.theorems.premises import CEVIANS, QUADRANGLE

HARMONIC = "coll ABCD; eqratio CA CB DA DB"
cdef int QUADRILATERAL = declare(*with_converse(
    "complete quadrilateral",
    "ABCDEFPT",
    f"{CEVIANS}; coll TBC; coll TEF",
    "coll APD",
    "eqratio DB DC TB TC",
    f"{QUADRANGLE} ADT",
))
cdef int QUADRILATERAL_CONVERSE = QUADRILATERAL + 1
cdef int HARMONIC_BISECTOR = declare(
    Rule("harmonic bisector", "ABCDP", f"{HARMONIC}; perp PC PD", "eqangle PA PC PC PB", "PAB PCD")
)
cdef int HARMONIC_MIDPOINT = declare(
    Rule("harmonic midpoint", "ABCDM", f"{HARMONIC}; midp MAB", "eqratio MC MA MA MD")
)

cdef int HARMONICS = new_agenda()


cdef inline void visit_conjugate(State* state, int c, int a, int b, int d) noexcept nogil:
    """Keeps each range once: from the triple whose middle c is older than the other middle."""
    if (
        vanishes(turns_from(state, d)[a] - turns_from(state, d)[b])
        and fabs(
            log_distance(state, c, a) - log_distance(state, c, b)
            - log_distance(state, d, a) + log_distance(state, d, b)
        ) < 2 * EQUAL
        and max(distance(state, c, a), distance(state, c, b)) < distance(state, a, b)
        and c < (a if distance(state, d, a) < distance(state, d, b) else b)
        and is_straight(state, a, b, d) and apart(state, c, d)
    ):
        postpone(state, HARMONICS, instance_of(a, b, c, d))


cdef void use_range(State* state, int a, int b, int c, int d) noexcept nogil:
    cdef Mask line = line_through(state, a, b)
    cdef int p
    for p in range(state.point_count):
        if has(line, p):
            if p != a and p != b and equidistant(state, p, a, b):
                fire(state, HARMONIC_MIDPOINT, [a, b, c, d, p])
        elif vanishes(turns_from(state, p)[c] - turns_from(state, p)[d] + 0x80000000U):
            if not adds_nothing(state, HARMONIC_BISECTOR, [a, b, c, d, p]):
                fire_if_proper(state, HARMONIC_BISECTOR, [a, b, c, d, p])


cdef bint prove_range(State* state, const Mask* joined, int b, int c, int d, int t) noexcept nogil:
    """Looks for a quadrangle with the side bc, the diagonal point d, and a diagonal through t."""
    cdef Cevians* q
    cdef int i
    for i in range(find_quadrangles(state, joined, b, c, d)):
        q = found(state, i)
        if q.e != q.f and has(line_through(state, q.e, q.f), t) and fire_if_proper(
            state, QUADRILATERAL, [q.b, b, c, d, q.e, q.f, q.c, t]
        ):
            return True
    return False


cdef bint align_cevian(State* state, const Mask* joined, int a, int p, int d) noexcept nogil:
    cdef Cevians* q
    cdef Mask t
    cdef int i
    for i in range(find_quadrangles(state, joined, a, p, d)):
        q = found(state, i)
        t = line_through(state, q.e, q.f) & line_through(state, q.b, q.c) if q.e != q.f else 0
        if t and fire_if_proper(
            state, QUADRILATERAL_CONVERSE, [a, q.b, q.c, d, q.e, q.f, p, lowest(t)]
        ):
            return True
    return False


cdef bint align_diagonal(State* state, const Mask* joined, int x, int y, int z) noexcept nogil:
    return (
        align_cevian(state, joined, x, y, z) or align_cevian(state, joined, y, z, x)
        or align_cevian(state, joined, z, x, y)
    )


cdef void close_harmonics(State* state, Stage* stage) noexcept nogil:
    """A range stays on the agenda when it is known, for later points may have a use for it."""
    cdef Agenda* agenda = &state.agendas[HARMONICS]
    cdef Mask joined[MAX_POINTS]
    cdef Instance* harmonic
    cdef int i, a, b, c, d
    visit_new_pairs(state, stage, visit_conjugate)
    if agenda.start == agenda.end:
        return
    find_joined(state, joined)
    for i in range(agenda.start, agenda.end):
        if must_stop(state, 4 * state.point_count):
            return
        harmonic = &agenda.instances[i]
        a, b, c, d = harmonic.points[0], harmonic.points[1], harmonic.points[2], harmonic.points[3]
        if (
            plus(log_of(state, c, a), log_of(state, d, b))
            == plus(log_of(state, c, b), log_of(state, d, a))
        ):
            use_range(state, a, b, c, d)
            use_range(state, c, d, a, b)
        elif not prove_range(state, joined, a, b, c, d):
            prove_range(state, joined, c, d, a, b)
    align_open_lines(state, align_diagonal)


add_stage("harmonics", close_harmonics, READS_ANGLES | READS_RATIOS)
