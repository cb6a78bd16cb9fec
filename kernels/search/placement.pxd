from libc.math cimport sqrt
from libc.stdint cimport uint64_t

from tgfast.kernels.engine.arithmetic cimport scramble
from tgfast.kernels.search.moves cimport Move

ctypedef double complex Place

cdef void draw_triangle(uint64_t seed, double margin, Place* corners) noexcept nogil
cdef bint draw(
    const Place* places, Move move, uint64_t seed, int first, double margin, Place* outputs
) noexcept nogil
cdef bint is_clear(const Place* places, int count, Place place, double margin) noexcept nogil
cdef int read_figure(bytes figure, Place* places) except -1


cdef inline double dot(Place u, Place v) noexcept nogil:
    return u.real * v.real + u.imag * v.imag


cdef inline double cross(Place u, Place v) noexcept nogil:
    return u.real * v.imag - u.imag * v.real


cdef inline double norm(Place u) noexcept nogil:
    return sqrt(dot(u, u))


cdef inline bint coincide(Place p, Place q) noexcept nogil:
    return dot(p - q, p - q) < 1e-18


cdef inline double uniform(uint64_t* random) noexcept nogil:
    """The next number of a stream, in [0, 1)."""
    random[0] += 1
    return (scramble(random[0]) >> 11) * 1.1102230246251565e-16


cdef inline int pick(uint64_t* random, int count) noexcept nogil:
    return <int>(uniform(random) * count)


cdef inline int pick_weighted(uint64_t* random, const double* weights, int count) noexcept nogil:
    """-1 if no weight is positive."""
    cdef double mark = 0
    cdef int chosen = -1, i
    for i in range(count):
        mark += weights[i]
    mark *= uniform(random)
    for i in range(count):
        if weights[i] > 0 and mark >= 0:
            chosen, mark = i, mark - weights[i]
    return chosen
