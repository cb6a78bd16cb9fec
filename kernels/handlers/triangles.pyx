"""The simtri and contri handlers: real triangles, grouped by shape.

An item lists its corners from the smallest angle to the largest, so that corners correspond. The
tests are AA, SAS, SSS, and SSA where the third angle is not right.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare

ANGLE_AT_A = ("eqangle AB AC XY XZ", "eqangle AB AC XZ XY")
ANGLE_AT_B = ("eqangle BC BA YZ YX", "eqangle BC BA YX YZ")
cdef int SIMILAR = declare(*[
    Rule(
        f"similar by {test}",
        "ABCXYZ",
        premises.format(A=ANGLE_AT_A[mirrored], B=ANGLE_AT_B[mirrored]),
        "simtri ABC XYZ",
        mirrored=mirrored,
    )
    for test, premises in [
        ("AA", "{A}; {B}"),
        ("SAS", "{A}; eqratio AB AC XY XZ"),
        ("SSS", "eqratio AB AC XY XZ; eqratio AB BC XY YZ"),
        ("SSA", "{B}; eqratio AB AC XY XZ"),
    ]
    for mirrored in (False, True)
])


cdef inline bint is_clockwise(State* state, const Item* item) noexcept nogil:
    return cross(state, item.points[0], item.points[1], item.points[2]) < 0


cdef bint equate_shapes(State* state, const Item* item, const Item* other) noexcept nogil:
    cdef bint mirrored = is_clockwise(state, item) != is_clockwise(state, other)
    cdef uint64_t turned[3]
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
    cdef bint is_oblique = oblique(state, item.points[2], x, item.points[2], y)
    cdef Similarity likeness = compare_sides(turned, scaled, -1 if is_oblique else 2)
    if likeness.test >= NOT_YET:
        return likeness.test == ALREADY
    i, j, k = likeness.first, likeness.second, 3 - likeness.first - likeness.second
    return fire(
        state, SIMILAR + 2 * likeness.test + mirrored,
        [
            other.points[i], other.points[j], other.points[k],
            item.points[i], item.points[j], item.points[k],
        ],
    )


cdef bint equate_sizes(State* state, const Item* item, const Item* other) noexcept nogil:
    cdef int i
    for i in range(3):
        if (
            log_of(state, item.points[i], item.points[(i + 1) % 3])
            != log_of(state, other.points[i], other.points[(i + 1) % 3])
        ):
            return False
    return True


cdef inline void add_shape(State* state, int a, int b, int c, int handler) noexcept nogil:
    cdef double angle = fabs(turn(state, a, b, a, c))
    cdef double ratio = log_distance(state, a, b) - log_distance(state, a, c)
    if handler == SIMTRI:
        add_item(state, SIMTRI, equate_shapes, angle, ratio, a, b, c)
    else:
        ratio += 0.41421356 * log_distance(state, a, b)  # so that the size counts too
        add_item(state, CONTRI, equate_sizes, angle, ratio, a, b, c)


cdef inline void scan_triangles(State* state, Stage* stage, int handler) noexcept nogil:
    cdef int a, b, c
    while next_point(state, stage):
        c = stage.points - 1
        for b in range(c):
            for a in range(b):
                if is_triangle(state, a, b, c):
                    add_in_order(
                        state, add_shape, a, b, c, handler, log_distance(state, b, c),
                        log_distance(state, a, c), log_distance(state, a, b),
                    )


cdef void close_similar(State* state, Stage* stage) noexcept nogil:
    merge_classes(state, SIMTRI, equate_shapes)
    scan_triangles(state, stage, SIMTRI)


cdef void close_congruent(State* state, Stage* stage) noexcept nogil:
    merge_classes(state, CONTRI, equate_sizes)
    scan_triangles(state, stage, CONTRI)


add_stage("similar", close_similar, READS_ANGLES | READS_RATIOS)
add_stage("congruent", close_congruent, READS_RATIOS)
