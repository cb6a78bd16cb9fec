from tgfast.kernels.contest.shapes cimport Shape


# tgfast/search/contest/vocabulary.py says what each takes and means. Points come first, then
# lines, then circles.
cpdef enum Op:
    GIVEN_POINT
    MIDPOINT
    REFLECT_IN_POINT
    FOOT
    REFLECT_IN_LINE
    MEET
    MEET_AGAIN
    CIRCLES_MEET_AGAIN
    FIRST_CUT
    SECOND_CUT
    FIRST_TOUCH
    SECOND_TOUCH
    CIRCUMCENTRE
    ORTHOCENTRE
    INCENTRE
    EXCENTRE
    CENTROID
    ISOGONAL_CONJUGATE  # in the triangle of the first three objects
    ANTIPODE
    ARC_MIDPOINT
    ARC_TOP
    PARALLELOGRAM
    CONTACT
    ON_SEGMENT
    ON_LINE
    ON_ARC
    ON_CIRCLE
    INSIDE

    GIVEN_LINE
    LINE
    PARALLEL
    PERPENDICULAR
    ALTITUDE
    PERP_BISECTOR
    BISECTOR
    EXTERNAL_BISECTOR
    SYMMEDIAN
    ISOGONAL
    TANGENT_AT
    OTHER_TANGENT
    REFLECTED_LINE
    LINE_THROUGH

    GIVEN_CIRCLE
    CIRCLE
    DIAMETER_CIRCLE
    CENTRE_CIRCLE
    INCIRCLE
    EXCIRCLE
    MIXTILINEAR
    NINE_POINT_CIRCLE
    CIRCLE_THROUGH


cdef enum:
    OPS = 51
    NONE = -1
    POSITIONS = 4  # of what moves


cdef struct Step:
    int op
    int[3] inputs  # numbers of earlier steps, then NONE


cdef inline bint is_point(int op) noexcept nogil:
    return op < GIVEN_LINE


cdef inline bint is_circle(int op) noexcept nogil:
    return op >= GIVEN_CIRCLE


cdef inline bint is_free(int op) noexcept nogil:
    return ON_SEGMENT <= op <= INSIDE or op == LINE_THROUGH or op == CIRCLE_THROUGH


cdef inline int twin_of(int op) noexcept nogil:
    """The other of two points that only come as a pair. Any other op is its own twin."""
    if op == FIRST_CUT or op == FIRST_TOUCH:
        return op + 1
    return op - 1 if op == SECOND_CUT or op == SECOND_TOUCH else op


cdef inline Step step_of(int op, int a, int b, int c) noexcept nogil:
    cdef Step step
    step.op, step.inputs[0], step.inputs[1], step.inputs[2] = op, a, b, c
    return step


cdef bint draw(Step step, const Shape* shapes, int position, Shape* out) noexcept nogil
