from libc.stdint cimport uint64_t

from tgfast.kernels.contest.shapes cimport Shape
from tgfast.kernels.contest.steps cimport Step


cpdef enum Claim:
    ON  # a point, and a curve
    TANGENT  # a curve, and a circle
    PERP  # two lines
    PARA
    EQUAL  # the ends of two segments
    COAXAL  # three lines, or three circles
    FIXED_POINT  # a curve that moves
    FIXED_LINE  # a point that moves
    FIXED_CIRCLE


cdef enum:
    CLAIMS = 9
    MOST_GIVEN = 24
    MOST_STEPS = 96  # with what is given
    MODELS = 16


cdef struct Goal:
    int claim
    int[4] subjects  # numbers of steps, then NONE


cdef class Opening:
    cdef readonly int size  # points and named curves
    cdef readonly int corners  # the first so many are its polygon's
    cdef readonly int order  # of the symmetry
    cdef readonly list labellings  # orders of its objects that give a figure of it again
    cdef int[MOST_GIVEN] ops
    cdef int[MOST_GIVEN] images
    cdef Shape[MODELS][MOST_GIVEN] models  # the search looks at the first


cdef class Statement:
    cdef readonly Opening opening
    cdef int size
    cdef Step[MOST_STEPS] _steps  # the given objects first
    cdef Goal _goal

    cdef bint _draw(self, Shape* shapes, int start, int position) noexcept
    cdef int _verdict(self, const Shape* given, int position, int moved, const Shape* to) noexcept
    cdef bint _turns(self, Shape* shapes, const Shape* others, int line) noexcept
    cdef bint _is_asked(self, int point, Step curve) noexcept
    cdef bint _is_in_goal(self, int number) noexcept
    cdef bint _slides_along(self, Shape* shapes, int point, Step curve) noexcept
    cdef bint _is_claimed(self, Shape* shapes, int point, Step curve) noexcept
    cdef bint _needs(self, int number, int other) noexcept
    cdef bint _slides(self, Shape* shapes, int point, const Shape* curve) noexcept


cdef bint holds(Goal goal, const Shape* shapes) noexcept nogil
cdef bint fixed_object(int claim, const Shape* positions, int skip, Shape* out) noexcept nogil
