"""The cong and midp handlers, and isosceles triangles.

Equal lengths found in one table are passed on to the others. Two equal segments from one point
have a midpoint between them if they are in line, and equal base angles if they are not.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare
from tgfast.kernels.handlers import ratio_transfer

cdef int FROM_LOG = ratio_transfer.FROM_LOG
cdef int FROM_LENGTH = ratio_transfer.FROM_LENGTH
cdef int FROM_SQUARE = ratio_transfer.FROM_SQUARE
cdef int MIDPOINT = declare(Rule("midpoint", "MAB", "coll MAB; cong MA MB", "midp MAB"))
cdef int BASE_ANGLES = declare(Rule("base angles", "OAB", "cong OA OB", "eqangle AO AB BA BO"))
cdef int EQUAL_LEGS = declare(Rule("isosceles", "OAB", "eqangle AO AB BA BO", "cong OA OB"))

cdef int ISOSCELES = new_agenda()


cdef bint equate_segments(State* state, const Item* item, const Item* other) noexcept nogil:
    cdef int a = other.points[0], b = other.points[1], c = item.points[0], d = item.points[1]
    if log_of(state, a, b) == log_of(state, c, d):
        return fire(state, FROM_LOG, [a, b, c, d])
    if length_of(state, a, b) == length_of(state, c, d):
        return fire(state, FROM_LENGTH, [a, b, c, d])
    if state.full and square_of(state, a, b) == square_of(state, c, d):
        return fire(state, FROM_SQUARE, [a, b, c, d])
    return False


cdef bint equate_midpoints(State* state, const Item* item, const Item* other) noexcept nogil:
    """A group starts with the point itself, as the item (m, m, m); segments join its class."""
    return other.points[0] == other.points[1] and fire(
        state, MIDPOINT, [item.points[0], item.points[1], item.points[2]]
    )


cdef bint settle_isosceles(State* state, Instance* triangle) noexcept nogil:
    cdef int apex = triangle.points[0], a = triangle.points[1], b = triangle.points[2]
    if log_of(state, apex, a) == log_of(state, apex, b):
        return fire(state, BASE_ANGLES, [apex, a, b])
    return (
        plus(direction_of(state, apex, a), direction_of(state, apex, b))
        == plus(direction_of(state, a, b), direction_of(state, a, b))
        and fire(state, EQUAL_LEGS, [apex, a, b])
    )


cdef void add_equal_legs(State* state, int apex, int a, int b) noexcept nogil:
    if is_triangle(state, apex, a, b):
        offer(state, ISOSCELES, settle_isosceles, instance_of(apex, a, b, 0))
    elif is_straight(state, apex, a, b):
        if find_group(&state.classes[<int>MIDP], apex, 0) < 0:
            add_item(state, MIDP, equate_midpoints, apex, 0, apex, apex, apex)
        add_item(state, MIDP, equate_midpoints, apex, 0, apex, a, b)


cdef void scan_point(State* state, int point) noexcept nogil:
    cdef int a, b
    for b in range(point):
        if apart(state, b, point):
            add_item(state, CONG, equate_segments, log_distance(state, b, point), 0, b, point, 0)
        for a in range(b):
            if equidistant(state, point, a, b):
                add_equal_legs(state, point, a, b)
            if equidistant(state, a, b, point):
                add_equal_legs(state, a, b, point)
            if equidistant(state, b, a, point):
                add_equal_legs(state, b, a, point)


cdef void close_segments(State* state, Stage* stage) noexcept nogil:
    merge_classes(state, MIDP, equate_midpoints)
    sweep(state, ISOSCELES, settle_isosceles)
    merge_classes(state, CONG, equate_segments)
    while next_point(state, stage):
        scan_point(state, stage.points - 1)


add_stage("segments", close_segments, READS_ALL)
