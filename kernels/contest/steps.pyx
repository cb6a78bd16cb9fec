"""Draws the steps of contest figures in closed form. Tests compare them with the language's."""

from libc.math cimport M_PI, atan2, cos, sin

from tgfast.kernels.contest.shapes cimport *

# Where a free point lies on its curve. No simple relation holds between these.
cdef double[4] SHARES = [0.3719203, 0.6931471, 0.1892071, 0.8414709]


cdef inline Place turned(double radians) noexcept nogil:
    return cos(radians) + 1j * sin(radians)


cdef inline Place incentre(Place p, Place q, Place r, double sign) noexcept nogil:
    """With the sign -1, the excentre opposite p."""
    cdef double a = sign * length(q - r), b = length(r - p), c = length(p - q)
    return (p * a + q * b + r * c) * (1 / (a + b + c))


cdef inline Place on_arc(Place p, Place q, Place r, double share) noexcept nogil:
    """The arc from q to r without p."""
    cdef Place middle = circumcentre(p, q, r)
    cdef double half = atan2(cross(q - p, r - p), dot(q - p, r - p))
    return middle + (q - middle) * turned(2 * half * share)


cdef inline Place mirrored(Place u, Place axis) noexcept nogil:
    """A direction, reflected in another."""
    return axis * (2 * dot(u, axis) / dot(axis, axis)) - u


cdef inline bint isogonal_at(Place p, Place q, Place r, Place z, Shape* out) noexcept nogil:
    """The line that is isogonal to pz in the angle qpr."""
    return line_along(p, mirrored(z - p, unit(q - p) + unit(r - p)), out)


cdef bint draw(Step step, const Shape* shapes, int position, Shape* out) noexcept nogil:
    """The position places what is free, and its parity says which cut is the first."""
    cdef int op = step.op
    cdef const Shape* u = &shapes[step.inputs[0]]
    cdef const Shape* v = &shapes[max(step.inputs[1], 0)]
    cdef const Shape* w = &shapes[max(step.inputs[2], 0)]
    cdef Place p = place(u), q = place(v), r = place(w), z
    cdef double share = SHARES[position]
    cdef Shape chord, other
    if op == MIDPOINT:
        return point_at((p + q) * 0.5, out)
    if op == REFLECT_IN_POINT:
        return point_at(q + q - p, out)
    if op == FOOT:
        return point_at(foot(p, v), out)
    if op == REFLECT_IN_LINE:
        return point_at(foot(p, v) * 2 - p, out)
    if op == MEET:
        return meet(u, v, out)
    if op == MEET_AGAIN or op == CIRCLES_MEET_AGAIN:
        return (
            is_on(w, u) and is_on(w, v) and radical_axis(u, v, &chord)
            and point_at(foot(centre(v), &chord) * 2 - r, out)
        )
    if op == FIRST_CUT or op == SECOND_CUT:
        return cut(u, v, 1 if (op == FIRST_CUT) == (position % 2) else -1, out)
    if op == FIRST_TOUCH or op == SECOND_TOUCH:
        return circle_about((p + centre(v)) * 0.5, length(p - centre(v)) / 2, &other) and cut(
            &other, v, 1 if (op == FIRST_TOUCH) == (position % 2) else -1, out
        )
    if op == ISOGONAL_CONJUGATE:
        z, p, q, r = p, place(&shapes[0]), place(&shapes[1]), place(&shapes[2])
        return (
            is_triangle(z, p, q) and is_triangle(z, q, r) and is_triangle(z, r, p)
            and isogonal_at(q, r, p, z, &chord) and isogonal_at(r, p, q, z, &other)
            and meet(&chord, &other, out)
        )
    if op == CIRCUMCENTRE:
        return point_at(centre(u), out)
    if op == ANTIPODE:
        return is_on(u, v) and point_at(centre(v) * 2 - p, out)
    if op == CONTACT:
        return touch(u, v) and contact(u, v, out)
    if op == ON_SEGMENT:
        return point_at(p + (q - p) * share, out)
    if op == ON_LINE:
        return point_at(foot(0, u) + direction(u) * (share - 0.5), out)
    if op == ON_CIRCLE:
        return point_at(centre(u) + turned(2 * M_PI * share) * (1 / u.a), out)
    if op == LINE:
        return line_along(p, q - p, out)
    if op == PARALLEL:
        return line_along(p, direction(v), out)
    if op == PERPENDICULAR:
        return line_along(p, q, out)
    if op == PERP_BISECTOR:
        return line_along((p + q) * 0.5, 1j * (q - p), out)
    if op == TANGENT_AT:
        return is_on(u, v) and line_along(p, 1j * (p - centre(v)), out)
    if op == OTHER_TANGENT:
        z = p - centre(v)
        return (
            is_on(u, w) and touch(v, w) and not is_on(u, v)
            and line_along(p, mirrored(direction(w), z), out)
        )
    if op == REFLECTED_LINE or op == ISOGONAL:
        z = foot(0, u)
        return line_along(foot(z, v) * 2 - z, mirrored(direction(u), direction(v)), out)
    if op == LINE_THROUGH:
        return line_along(p, turned(M_PI * share), out)
    if op == DIAMETER_CIRCLE:
        return circle_about((p + q) * 0.5, length(q - p) / 2, out)
    if op == CENTRE_CIRCLE:
        return circle_about(p, length(q - p), out)
    if op == CIRCLE_THROUGH:
        z = (p + q) * 0.5 + 1j * (q - p) * (0.4 * (share - 0.5))
        return circle_about(z, length(z - p), out)
    return is_triangle(p, q, r) and _draw_on_triangle(op, p, q, r, share, out)


cdef bint _draw_on_triangle(
    int op, Place p, Place q, Place r, double share, Shape* out
) noexcept nogil:
    cdef Place z
    cdef double radius, stretch
    if op == CIRCLE:
        return circle_through(p, q, r, out)
    if op == ORTHOCENTRE:
        return point_at(p + q + r - circumcentre(p, q, r) * 2, out)
    if op == INCENTRE or op == EXCENTRE:
        return point_at(incentre(p, q, r, 1 if op == INCENTRE else -1), out)
    if op == CENTROID:
        return point_at((p + q + r) * (1.0 / 3), out)
    if op == ARC_MIDPOINT or op == ON_ARC:
        return point_at(on_arc(p, q, r, share if op == ON_ARC else 0.5), out)
    if op == ARC_TOP:
        return point_at(circumcentre(p, q, r) * 2 - on_arc(p, q, r, 0.5), out)
    if op == PARALLELOGRAM:
        return point_at(p + r - q, out)
    if op == INSIDE:
        z = q + (r - q) * share
        return point_at(z + (p - z) * (0.35 + 0.15 * sin(17 * share)), out)
    if op == ALTITUDE:
        return line_along(p, 1j * (r - q), out)
    if op == BISECTOR:
        return line_along(q, unit(p - q) + unit(r - q), out)
    if op == EXTERNAL_BISECTOR:
        return line_along(q, unit(p - q) - unit(r - q), out)
    if op == SYMMEDIAN:
        return isogonal_at(p, q, r, (q + r) * 0.5, out)
    if op == NINE_POINT_CIRCLE:
        return circle_through((p + q) * 0.5, (q + r) * 0.5, (r + p) * 0.5, out)
    z = incentre(p, q, r, -1 if op == EXCIRCLE else 1) - p
    radius = fabs(cross(z, unit(q - p)))
    stretch = dot(z, z) / (dot(z, z) - radius * radius) if op == MIXTILINEAR else 1
    return circle_about(p + z * stretch, radius * stretch, out)
