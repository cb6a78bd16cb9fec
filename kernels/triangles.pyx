"""The simtri and contri handlers: real triangles, grouped by shape.

An item lists its corners from the smallest angle to the largest, so that corners correspond; an
isosceles triangle is listed in each such order. SSA counts only if the third angle is not right.
"""

from libc.math cimport fabs
from libc.stdint cimport uint64_t

from tgfast.kernels.arithmetic cimport minus, plus
from tgfast.kernels.classes cimport Equate, add_item, merge_classes
from tgfast.kernels.firing cimport fire
from tgfast.kernels.geometry cimport EQUAL, cross, is_triangle, log_distance, oblique, turn
from tgfast.kernels.memory cimport next_point
from tgfast.kernels.state cimport CONTRI, SIMTRI, Item, Stage, State, direction_of, log_of

from tgfast.kernels.rules import rule_number

# The variant for mirror images follows each of these.
cdef int BY_AA = rule_number("similar by AA")
cdef int BY_SAS = rule_number("similar by SAS")
cdef int BY_SSS = rule_number("similar by SSS")
cdef int BY_SSA = rule_number("similar by SSA")


cdef inline bint fire_similar(
    State* state, int rule, const Item* item, const Item* other, int i, int j
) noexcept nogil:
    cdef int k = 3 - i - j
    return fire(
        state, rule,
        [
            other.points[i], other.points[j], other.points[k],
            item.points[i], item.points[j], item.points[k],
        ],
    )


cdef inline bint is_clockwise(State* state, const Item* item) noexcept nogil:
    return cross(state, item.points[0], item.points[1], item.points[2]) < 0


cdef bint equate_shapes(State* state, const Item* item, const Item* other) noexcept nogil:
    cdef bint mirrored = is_clockwise(state, item) != is_clockwise(state, other)
    cdef uint64_t turned[3]  # how the side opposite each corner is turned and scaled
    cdef uint64_t scaled[3]
    cdef int i, j, k, a, b, x, y
    for i in range(3):
        a, b = other.points[(i + 1) % 3], other.points[(i + 2) % 3]
        x, y = item.points[(i + 1) % 3], item.points[(i + 2) % 3]
        scaled[i] = minus(log_of(state, a, b), log_of(state, x, y))
        if mirrored:
            turned[i] = plus(direction_of(state, a, b), direction_of(state, x, y))
        else:
            turned[i] = minus(direction_of(state, a, b), direction_of(state, x, y))
    if turned[0] == turned[1] == turned[2]:
        return scaled[0] == scaled[1] == scaled[2] or fire_similar(
            state, BY_AA + mirrored, item, other, 0, 1
        )
    for i in range(3):
        j, k = (i + 1) % 3, (i + 2) % 3
        if scaled[j] != scaled[k]:
            continue
        if turned[j] == turned[k]:
            return fire_similar(state, BY_SAS + mirrored, item, other, i, j)
        if scaled[i] == scaled[j]:
            return fire_similar(state, BY_SSS + mirrored, item, other, i, j)
        if turned[i] == turned[j]:
            j, k = k, j
        if turned[i] == turned[k] and oblique(
            state, item.points[k], item.points[i], item.points[k], item.points[j]
        ):
            return fire_similar(state, BY_SSA + mirrored, item, other, i, j)
    return False


cdef bint equate_sizes(State* state, const Item* item, const Item* other) noexcept nogil:
    cdef int i
    for i in range(3):
        if (
            log_of(state, item.points[i], item.points[(i + 1) % 3])
            != log_of(state, other.points[i], other.points[(i + 1) % 3])
        ):
            return False
    return True


cdef inline void add_shape(
    State* state, int handler, Equate equate, int a, int b, int c
) noexcept nogil:
    cdef double ratio = log_distance(state, a, b) - log_distance(state, a, c)
    if handler == CONTRI:
        ratio += 0.41421356 * log_distance(state, a, b)
    add_item(state, handler, equate, fabs(turn(state, a, b, a, c)), ratio, a, b, c)


cdef inline void add_triangle(
    State* state, int handler, Equate equate, int a, int b, int c
) noexcept nogil:
    cdef double facing_a = log_distance(state, b, c)
    cdef double facing_b = log_distance(state, a, c)
    cdef double facing_c = log_distance(state, a, b)
    if facing_a > facing_b:
        a, b, facing_a, facing_b = b, a, facing_b, facing_a
    if facing_b > facing_c:
        b, c, facing_b, facing_c = c, b, facing_c, facing_b
    if facing_a > facing_b:
        a, b, facing_a, facing_b = b, a, facing_b, facing_a
    add_shape(state, handler, equate, a, b, c)
    if facing_b - facing_a < EQUAL:
        add_shape(state, handler, equate, b, a, c)
    if facing_c - facing_b < EQUAL:
        add_shape(state, handler, equate, a, c, b)
    if facing_c - facing_a < EQUAL:
        add_shape(state, handler, equate, b, c, a)
        add_shape(state, handler, equate, c, a, b)
        add_shape(state, handler, equate, c, b, a)


cdef inline void close_handler(
    State* state, Stage* stage, int handler, Equate equate
) noexcept nogil:
    cdef int a, b
    merge_classes(state, handler, equate)
    while next_point(state, stage):
        for b in range(stage.points - 1):
            for a in range(b):
                if is_triangle(state, a, b, stage.points - 1):
                    add_triangle(state, handler, equate, a, b, stage.points - 1)


cdef void close_similar(State* state, Stage* stage) noexcept nogil:
    close_handler(state, stage, SIMTRI, equate_shapes)


cdef void close_congruent(State* state, Stage* stage) noexcept nogil:
    close_handler(state, stage, CONTRI, equate_sizes)
