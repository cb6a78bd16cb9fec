"""The eqangle handler: the angles of real triangles, each turned so that it is at most 90°.

With the full rules it also carries the law of sines. A sine is the opposite side over the
circumdiameter, so that law costs nothing, and each merge of two classes links two triangles.
Equal sines give equal angles, except at 90°, where the two branches meet.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare

cdef int EQUAL_SINES = declare(Rule("equal sines", "ABCXYZ", "eqangle BA BC YX YZ", "log ABC -XYZ"))
cdef int EQUAL_SINES_CONVERSE = declare(
    Rule("equal sines converse", "ABCXYZ", "log ABC -XYZ", "eqangle BA BC YX YZ")
)


cdef bint equate_angles(State* state, const Item* item, const Item* other) noexcept nogil:
    cdef uint64_t angle = angle_of(state, item), other_angle = angle_of(state, other)
    cdef int first = 0, rule = EQUAL_SINES
    if angle != other_angle:
        if item.key > 0.5 - EQUAL and plus(angle, other_angle) == 0:
            first = 2
        elif state.full and item.key < 0.5 - GAP and sine_of(state, item) == sine_of(state, other):
            rule = EQUAL_SINES_CONVERSE
        else:
            return False
    if not state.full or rule == EQUAL_SINES and sine_of(state, item) == sine_of(state, other):
        return True
    return fire(
        state, rule,
        [
            other.points[0], other.points[1], other.points[2],
            item.points[first], item.points[1], item.points[2 - first],
        ],
    )


cdef inline void add_angle(State* state, int a, int vertex, int b) noexcept nogil:
    cdef double angle = turn(state, vertex, a, vertex, b)
    if angle < 0:
        a, b, angle = b, a, -angle
    add_item(state, EQANGLE, equate_angles, angle, 0, a, vertex, b)


cdef void scan_point(State* state, int c) noexcept nogil:
    cdef int a, b, variable
    for b in range(c):
        for a in range(b):
            variable = diameter(a, b, c)
            if state.full and variable == state.tables[<int>LOG].diameter_end:
                add_variables(&state.tables[<int>LOG], variable, variable + 1)
            if is_triangle(state, a, b, c):
                add_angle(state, b, a, c)
                add_angle(state, a, b, c)
                add_angle(state, a, c, b)


cdef void close_angles(State* state, Stage* stage) noexcept nogil:
    refresh_diameters(&state.tables[<int>LOG])
    merge_classes(state, EQANGLE, equate_angles)
    while next_point(state, stage):
        scan_point(state, stage.points - 1)


add_stage("angles", close_angles, READS_ANGLES | READS_RATIOS)
