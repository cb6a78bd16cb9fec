"""The eqcircle handler: a union-find of known circles.

Four distinct points, no three in line, are concyclic when two of them see the other two at equal
directed angles. In directions: two of AB + CD, AC + BD and AD + BC are equal, and then all are.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare

cdef int INSCRIBED_ANGLES = declare(
    Rule("inscribed angles", "ABCD", "eqangle CA CB DA DB", "cyclic ABCD")
)


cdef bint fixes_circle(State* state, Mask points) noexcept nogil:
    """Whether three of the points are distinct in the figure."""
    cdef int first = take(&points), second = -1, other
    while points:
        other = take(&points)
        if apart(state, first, other):
            if second < 0:
                second = other
            elif apart(state, second, other):
                return True
    return False


cdef void record_circle(State* state, Mask points) noexcept nogil:
    cdef int i, home = -1
    cdef Mask shared
    state.work += state.circle_count
    for i in range(state.circle_count - 1, -1, -1):
        shared = state.circles[i].points & points
        if state.circles[i].parent != i or not several(shared & (shared - 1)):
            continue
        if shared == points and home < 0:
            return
        if not fixes_circle(state, shared):
            continue
        if home < 0:
            add_to_locus(state, &state.circles[i], points)
        else:
            unite_loci(state, state.circles, home, i)
        home = locus_root(state.circles, i)
    if home >= 0:
        return
    if state.circle_count == state.circle_capacity:
        state.overflowed = True
        return
    state.circles[state.circle_count].points = points
    state.circles[state.circle_count].parent = state.circle_count
    state.circle_count += 1


cdef bint settle_quadruple(State* state, Instance* quadruple) noexcept nogil:
    cdef int a = quadruple.points[0], b = quadruple.points[1]
    cdef int c = quadruple.points[2], d = quadruple.points[3]
    cdef uint64_t with_b = plus(direction_of(state, a, b), direction_of(state, c, d))
    cdef uint64_t with_c = plus(direction_of(state, a, c), direction_of(state, b, d))
    cdef uint64_t with_d = plus(direction_of(state, a, d), direction_of(state, b, c))
    if with_b != with_c or with_b != with_d:
        if with_c == with_d:
            fire(state, INSCRIBED_ANGLES, [a, b, c, d])
        elif with_b == with_d:
            fire(state, INSCRIBED_ANGLES, [a, c, b, d])
        elif with_b == with_c:
            fire(state, INSCRIBED_ANGLES, [b, c, a, d])
        else:
            return False
    record_circle(state, bit(a) | bit(b) | bit(c) | bit(d))
    return True


cdef void scan_point(State* state, int point) noexcept nogil:
    cdef uint32_t views[MAX_POINTS]  # the angle at which each point sees the chord from c
    cdef int a, b, c, matches
    for c in range(point):
        state.work += c * c // 8
        for b in range(c):
            views[b] = turns_from(state, point)[b] - turns_from(state, c)[b]
            matches = 0
            for a in range(b):  # without branches, so that it vectorises
                matches += vanishes(views[a] - views[b])
            if not matches or not is_triangle(state, b, c, point):
                continue
            for a in range(b):
                if (
                    vanishes(views[a] - views[b]) and is_triangle(state, a, b, c)
                    and is_triangle(state, a, b, point) and is_triangle(state, a, c, point)
                ):
                    offer(state, OPEN_CIRCLES, settle_quadruple, instance_of(a, b, c, point))


cdef void close_circles(State* state, Stage* stage) noexcept nogil:
    sweep(state, OPEN_CIRCLES, settle_quadruple)
    while next_point(state, stage):
        scan_point(state, stage.points - 1)


add_stage("circles", close_circles, READS_ANGLES)
