"""Points, lines and circles in inversive coordinates, so that one product tests them all.

A curve is a|z|² − 2b·z + c = 0, scaled so that |b|² − ac = 1. A line has a = 0. A point is the
circle of radius 0, with a = 1. The product of two curves is the cosine of their angle, and that of
a point and a curve is about their distance. An opening has about unit radius.
"""

from libc.math cimport fabs, llrint, sqrt
from libc.stdint cimport uint64_t

from tgfast.kernels.engine.arithmetic cimport scramble
from tgfast.kernels.search.placement cimport Place, cross, dot


cdef struct Shape:
    double x, y  # b
    double a, c


cdef inline Place place(const Shape* point) noexcept nogil:
    return point.x + 1j * point.y


cdef inline double length(Place u) noexcept nogil:
    return sqrt(dot(u, u))


cdef inline Place unit(Place u) noexcept nogil:
    return u * (1 / length(u))


cdef inline Place centre(const Shape* circle) noexcept nogil:
    return place(circle) * (1 / circle.a)


cdef inline Place direction(const Shape* line) noexcept nogil:
    return 1j * place(line)


cdef inline double product(const Shape* u, const Shape* v) noexcept nogil:
    return u.x * v.x + u.y * v.y - (u.a * v.c + u.c * v.a) / 2


cdef inline bint vanishes(double value) noexcept nogil:
    return fabs(value) < 1e-9


cdef inline bint is_on(const Shape* point, const Shape* curve) noexcept nogil:
    return vanishes(product(point, curve))


cdef inline bint touch(const Shape* u, const Shape* v) noexcept nogil:
    """Parallel lines touch, and so does a curve itself."""
    return vanishes(fabs(product(u, v)) - 1)


cdef inline uint64_t key_of(const Shape* s) noexcept nogil:
    """Equal for equal shapes, but for about one in a million that falls on a rounding's edge."""
    cdef double first = 0.7548776 * s.x + 0.5698402 * s.y + 0.3247179 * s.a + 0.2207440 * s.c
    cdef double second = 0.4142135 * s.x - 0.8191725 * s.y - 0.1673039 * s.a + 0.6710436 * s.c
    if first < 0:  # a line has two equations
        first, second = -first, -second
    return scramble(scramble(llrint(first * 1e6)) + <uint64_t>llrint(second * 1e6)) | 1


# Each of the following says whether the shape exists, and is of a size that could be printed.

cdef inline bint point_at(Place z, Shape* out) noexcept nogil:
    out[0] = Shape(z.real, z.imag, 1, dot(z, z))
    return out.c < 100


cdef inline bint line_along(Place z, Place u, Shape* out) noexcept nogil:
    cdef Place normal = 1j * unit(u)
    out[0] = Shape(normal.real, normal.imag, 0, 2 * dot(normal, z))
    return dot(u, u) > 1e-5


cdef inline bint circle_about(Place z, double radius, Shape* out) noexcept nogil:
    cdef double a = 1 / radius
    out[0] = Shape(z.real * a, z.imag * a, a, dot(z, z) * a - radius)
    return 0.01 < radius < 20


cdef inline Place circumcentre(Place p, Place q, Place r) noexcept nogil:
    cdef Place u = q - p, v = r - p
    return p + 1j * (v * -dot(u, u) + u * dot(v, v)) * (0.5 / cross(u, v))


cdef inline bint is_triangle(Place p, Place q, Place r) noexcept nogil:
    return fabs(cross(q - p, r - p)) > 1e-4


cdef inline bint circle_through(Place p, Place q, Place r, Shape* out) noexcept nogil:
    cdef Place middle = circumcentre(p, q, r)
    return is_triangle(p, q, r) and circle_about(middle, length(middle - p), out)


cdef inline bint meet(const Shape* u, const Shape* v, Shape* out) noexcept nogil:
    """Of two lines."""
    cdef double sine = cross(place(u), place(v))
    return fabs(sine) > 0.01 and point_at(
        1j * (place(u) * v.c - place(v) * u.c) * (0.5 / sine), out
    )


cdef inline bint radical_axis(const Shape* u, const Shape* v, Shape* out) noexcept nogil:
    """Of a line and a circle, it is the line."""
    cdef Place normal = place(u) * v.a - place(v) * u.a
    cdef double size = length(normal)
    out[0] = Shape(normal.real / size, normal.imag / size, 0, (u.c * v.a - v.c * u.a) / size)
    return size > 1e-4


cdef inline Place foot(Place z, const Shape* line) noexcept nogil:
    return z + place(line) * (line.c / 2 - dot(place(line), z))


cdef inline bint cut(const Shape* u, const Shape* circle, int side, Shape* out) noexcept nogil:
    """One of the two common points."""
    cdef Shape chord
    if not radical_axis(u, circle, &chord):
        return False
    cdef Place middle = foot(centre(circle), &chord), offset = middle - centre(circle)
    cdef double square = 1 / (circle.a * circle.a) - dot(offset, offset)
    return square > 1e-4 and point_at(middle + direction(&chord) * (side * sqrt(square)), out)


cdef inline bint contact(const Shape* u, const Shape* v, Shape* out) noexcept nogil:
    cdef double sign = 1 if product(u, v) > 0 else -1
    return point_at((place(u) - place(v) * sign) * (1 / (u.a - v.a * sign)), out)
