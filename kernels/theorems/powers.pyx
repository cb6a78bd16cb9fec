"""The power of a point. Let two different lines through P hold A ≠ B, and C and D.

The four are concyclic exactly when PA·PB = PC·PD, with signs. If C is D, that means that PC is
tangent to the circle ABC. Similar triangles give the same, but in more steps.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.theorems.configurations cimport *

from tgfast.kernels.engine.rule import declare, with_converse
from tgfast.kernels.theorems.premises import same_power, tangency

cdef int BY_SECANTS = declare(*with_converse(
    "power of a point",
    "PABCD",
    "coll PAB; coll PCD",
    "cyclic ABCD",
    same_power(*"PABCD"),
    "ABC ACD",
))
cdef int BY_TANGENT = declare(*with_converse(
    "power by tangent", "PABC", "coll PAB", tangency(*"PCAB"), same_power(*"PABCC"), "ABC"
))


cdef bint settle_chords(State* state, Instance* chords) noexcept nogil:
    cdef int[5] points = [
        chords.points[0], chords.points[1], chords.points[2], chords.points[3], chords.points[4]
    ]
    cdef int rule = BY_TANGENT if points[3] == points[4] else BY_SECANTS
    return fire(state, rule, points) or fire(state, rule + 1, points)


cdef inline void visit_secant(State* state, int p, int a, int b, int c) noexcept nogil:
    cdef Mask line = line_through(state, p, c)
    cdef Mask ends = line & ((bit(c) << 1) - 1) & ~bit(p)  # each chord from its newer end
    cdef Instance chords
    cdef int d
    if has(line, a):
        return
    while ends:
        d = take(&ends)
        if (
            equal_powers(state, p, a, b, c, d) and is_triangle(state, a, b, c)
            and (c == d or is_triangle(state, a, c, d))
        ):
            chords = instance_of(p, a, b, c)
            chords.points[4] = <uint8_t>d
            offer(state, CHORDS, settle_chords, chords)


cdef void close_powers(State* state, Stage* stage) noexcept nogil:
    sweep(state, CHORDS, settle_chords)
    visit_new_pairs(state, stage, visit_secant)


add_stage("powers", close_powers, READS_ANGLES | READS_RATIOS)
