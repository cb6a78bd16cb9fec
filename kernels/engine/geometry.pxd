"""Questions to the figure. It settles order and orientation, and proposes; it never justifies.

Things are equal below EQUAL and distinct above GAP. What lies between is used for nothing.
"""

from libc.math cimport fabs, floor
from libc.stdint cimport uint32_t

from tgfast.kernels.engine.state cimport MAX_POINTS, State, segment_in


cdef extern from *:
    """
    #define TG_EQUAL 1e-9
    #define TG_GAP 1e-5
    """
    const double EQUAL "TG_EQUAL"
    const double GAP "TG_GAP"


cdef inline double distance(State* state, int a, int b) noexcept nogil:
    return state.length[segment_in(state, a, b)]


cdef inline double log_distance(State* state, int a, int b) noexcept nogil:
    return state.log_length[segment_in(state, a, b)]


cdef inline bint apart(State* state, int a, int b) noexcept nogil:
    return a != b and distance(state, a, b) > GAP


cdef inline bint equidistant(State* state, int centre, int a, int b) noexcept nogil:
    return fabs(log_distance(state, centre, a) - log_distance(state, centre, b)) < EQUAL


cdef inline double cross(State* state, int a, int b, int c) noexcept nogil:
    """Positive if a, b, c run counter-clockwise."""
    return (
        (state.x[b] - state.x[a]) * (state.y[c] - state.y[a])
        - (state.y[b] - state.y[a]) * (state.x[c] - state.x[a])
    )


cdef inline double dot(State* state, int a, int b, int c, int d) noexcept nogil:
    """Of the vectors ab and cd."""
    return (
        (state.x[b] - state.x[a]) * (state.x[d] - state.x[c])
        + (state.y[b] - state.y[a]) * (state.y[d] - state.y[c])
    )


cdef inline bint is_triangle(State* state, int a, int b, int c) noexcept nogil:
    """Whether every height exceeds the gap."""
    if a == b or b == c or a == c:
        return False
    cdef double longest = max(distance(state, a, b), distance(state, b, c), distance(state, a, c))
    return fabs(cross(state, a, b, c)) > GAP * max(longest, GAP)


cdef inline double turn(State* state, int a, int b, int c, int d) noexcept nogil:
    """From line ab to line cd, in units of π, between -1/2 and 1/2."""
    cdef double angle = (
        state.direction[segment_in(state, c, d)] - state.direction[segment_in(state, a, b)]
    )
    if angle > 0.5:
        return angle - 1
    return angle + 1 if angle < -0.5 else angle


cdef inline double off_integer(double value) noexcept nogil:
    return fabs(value - floor(value + 0.5))


cdef inline bint crossing(State* state, int a, int b, int c, int d) noexcept nogil:
    return fabs(turn(state, a, b, c, d)) > GAP


cdef inline bint oblique(State* state, int a, int b, int c, int d) noexcept nogil:
    return fabs(turn(state, a, b, c, d)) < 0.5 - GAP


cdef inline bint is_straight(State* state, int a, int b, int c) noexcept nogil:
    """Whether three distinct points are collinear."""
    return (
        fabs(turn(state, a, b, a, c)) < EQUAL
        and fabs(turn(state, a, b, b, c)) < EQUAL
        and apart(state, a, b) and apart(state, a, c) and apart(state, b, c)
    )


cdef inline uint32_t* turns_from(State* state, int point) noexcept nogil:
    return state.turns + point * MAX_POINTS


cdef inline bint vanishes(uint32_t turns) noexcept nogil:
    """Whether a sum of up to four entries of `turns` is 0, but for their rounding."""
    return <uint32_t>(turns + 6) <= 12
