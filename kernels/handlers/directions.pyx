"""The para and perp handlers: segments grouped by direction, and by direction modulo 90°.

Chasing does all the deriving. These classes list its results, and the groups show which
segments are parallel or perpendicular in the figure.
"""

from tgfast.kernels.engine.interface cimport *


cdef bint equate_directions(State* state, const Item* item, const Item* other) noexcept nogil:
    return (
        direction_of(state, item.points[0], item.points[1])
        == direction_of(state, other.points[0], other.points[1])
    )


cdef void close_handler(State* state, Stage* stage, int handler, int fold) noexcept nogil:
    cdef int other, point
    cdef double key
    merge_classes(state, handler, equate_directions)
    while next_point(state, stage):
        point = stage.points - 1
        for other in range(point):
            if apart(state, other, point):
                # Shifted so that horizontal lines are not where the keys wrap round.
                key = fold * state.direction[segment(other, point)] + 0.27182818
                add_item(state, handler, equate_directions, key - floor(key), 0, other, point, 0)


cdef void close_parallels(State* state, Stage* stage) noexcept nogil:
    close_handler(state, stage, PARA, 1)


cdef void close_perpendiculars(State* state, Stage* stage) noexcept nogil:
    close_handler(state, stage, PERP, 2)


add_stage("perpendiculars", close_perpendiculars, READS_ANGLES)
add_stage("parallels", close_parallels, READS_ANGLES)
