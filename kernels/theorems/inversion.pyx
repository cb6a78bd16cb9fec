"""Inversion, without drawing it.

Inverting about D turns ABC into a triangle whose sides are as BC·AD : CA·BD : AB·CD, and whose
directions are the sums of those segments' directions. Two such triangles are similar by the usual
four tests, and so is one of them and a plain triangle, whose centre is at infinity. Inverting
about another of the four points gives the same shape. If the four are on a circle or a line, the
triangle is flat, and one ratio of its sides gives the others.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.handlers.triangles cimport *

from tgfast.kernels.engine.rule import Rule, declare
from tgfast.kernels.theorems.premises import all_of

# The rules compare ABC about D with WXY about Z, or with the plain WXY, for which Z repeats W.
SLOTS = "ABCDWXYZ"
FIRST_SIDES = (("BC", "AD"), ("CA", "BD"), ("AB", "CD"))
SECOND_SIDES = (("XY", "WZ"), ("YW", "XZ"), ("WX", "YZ"))
ANGLE_A, ANGLE_B, RATIO_A, RATIO_B = ("direction", 0), ("direction", 1), ("log", 0), ("log", 1)
TESTS = {
    "AA": (ANGLE_A, ANGLE_B),
    "SAS": (ANGLE_A, RATIO_A),
    "SSS": (RATIO_A, RATIO_B),
    "SSA": (ANGLE_B, RATIO_A),
}


def agree(part, is_plain, mirrored=False):
    """The two sides at a corner are turned, or scaled, alike in both triangles."""
    table, corner = part
    words = [table]
    for side, sign, opposite in (((corner + 1) % 3, "+", "-"), ((corner + 2) % 3, "-", "+")):
        other_sign = sign if mirrored and table == "direction" else opposite
        words += [sign + ends for ends in FIRST_SIDES[side]]
        words += [other_sign + ends for ends in SECOND_SIDES[side][: 1 if is_plain else 2]]
    return " ".join(words)


def flatness(is_plain):
    """Of the first triangle, and of the second."""
    return "direction CA +BD -AB -CD", "para YW WX" if is_plain else "direction YW +XZ -WX -YZ"


cdef int SIMILAR = declare(*[
    Rule(
        f"inversion and {test}",
        SLOTS,
        all_of(*[agree(part, is_plain, mirrored) for part in premises]),
        agree(conclusion, is_plain, mirrored),
    )
    for test, premises in TESTS.items()
    for mirrored in (False, True)
    for is_plain in (False, True)
    for conclusion in (ANGLE_A, ANGLE_B, RATIO_A, RATIO_B)
    if conclusion not in premises
])
cdef int FLAT_RATIO = declare(*[
    Rule(
        "inversion onto a line",
        SLOTS,
        all_of(*flatness(is_plain), agree(RATIO_A, is_plain)),
        agree(RATIO_B, is_plain),
    )
    for is_plain in (False, True)
])
cdef int FLAT_CONVERSE = declare(*[
    Rule(
        "inversion onto a line converse",
        SLOTS,
        all_of(flatness(is_plain)[known], agree(RATIO_A, is_plain), agree(RATIO_B, is_plain)),
        flatness(is_plain)[1 - known],
    )
    for known in (0, 1)
    for is_plain in (False, True)
])

cdef enum:
    INFINITY = 255


cdef inline double side_direction(State* state, int a, int b, int c, int centre) noexcept nogil:
    """Of the side opposite a."""
    cdef double direction = state.direction[segment(b, c)]
    return direction if centre == INFINITY else direction + state.direction[segment(a, centre)]


cdef inline double side_size(State* state, int a, int b, int c, int centre) noexcept nogil:
    cdef double size = log_distance(state, b, c)
    return size if centre == INFINITY else size + log_distance(state, a, centre)


cdef inline double corner_turn(State* state, int a, int b, int c, int centre) noexcept nogil:
    """The directed angle at a, between -1/2 and 1/2."""
    cdef double angle = (
        side_direction(state, b, a, c, centre) - side_direction(state, c, a, b, centre)
    )
    return angle - <int>(angle + 2.5) + 2


cdef inline void read_sides(
    State* state, int table, const Item* item, uint64_t* out
) noexcept nogil:
    cdef const uint64_t* fingerprints = state.tables[table].fingerprints
    cdef const uint8_t* points = &item.points[0]
    cdef int i
    for i in range(3):
        out[i] = fingerprints[segment(points[(i + 1) % 3], points[(i + 2) % 3])]
        if points[3] != INFINITY:
            out[i] = plus(out[i], fingerprints[segment(points[i], points[3])])


cdef bint fire_on(
    State* state, int rule, int variants, const Item* one, const Item* two, int i, int j
) noexcept nogil:
    """Fires so many variants. Those for a plain second triangle follow them."""
    cdef int k = 3 - i - j, variant
    cdef bint is_plain = two.points[3] == INFINITY
    cdef int[8] points = [
        one.points[i], one.points[j], one.points[k], one.points[3],
        two.points[i], two.points[j], two.points[k], two.points[i if is_plain else 3],
    ]
    for variant in range(variants):
        if not fire(state, rule + is_plain * variants + variant, points):
            return False
    return True


cdef bint equate_flat(
    State* state, const Item* one, const Item* two, const uint64_t* scaled,
    bint one_is_flat, bint two_is_flat,
) noexcept nogil:
    cdef int i
    if scaled[0] == scaled[1] == scaled[2]:
        if one_is_flat == two_is_flat:
            return one_is_flat
        return fire_on(state, FLAT_CONVERSE + 2 * two_is_flat, 1, one, two, 0, 1)
    for i in range(3):
        if one_is_flat and two_is_flat and scaled[(i + 1) % 3] == scaled[(i + 2) % 3]:
            return fire_on(state, FLAT_RATIO, 1, one, two, i, (i + 1) % 3)
    return False


cdef inline double turn_at(State* state, const Item* item, int corner) noexcept nogil:
    cdef const uint8_t* points = &item.points[0]
    return corner_turn(
        state, points[corner], points[(corner + 1) % 3], points[(corner + 2) % 3], points[3]
    )


cdef bint equate_inverses(State* state, const Item* one, const Item* two) noexcept nogil:
    cdef uint64_t first[3]
    cdef uint64_t second[3]
    cdef uint64_t turned[3]
    cdef uint64_t scaled[3]
    cdef int i
    if one.points[3] == INFINITY:
        one, two = two, one
    read_sides(state, LOG, one, first)
    read_sides(state, LOG, two, second)
    for i in range(3):
        scaled[i] = minus(first[i], second[i])
    read_sides(state, DIRECTION, one, first)
    read_sides(state, DIRECTION, two, second)
    cdef bint are_plain = one.points[3] == INFINITY  # the simtri handler proves those
    if one.key < 4 * EQUAL:
        if are_plain:
            return scaled[0] == scaled[1] == scaled[2] and (
                (first[0] == first[1]) == (second[0] == second[1])
            )
        return equate_flat(
            state, one, two, scaled,
            first[0] == first[1] == first[2], second[0] == second[1] == second[2],
        )

    cdef bint mirrored = turn_at(state, one, 0) * turn_at(state, two, 0) < 0
    for i in range(3):
        turned[i] = plus(first[i], second[i]) if mirrored else minus(first[i], second[i])
    cdef bint is_right = fabs(turn_at(state, one, 2)) > 0.5 - GAP
    cdef Similarity likeness = compare_sides(turned, scaled, 2 if is_right else -1)
    if likeness.test >= NOT_YET or are_plain:
        return likeness.test == ALREADY
    return fire_on(
        state, SIMILAR + 8 * likeness.test + 4 * mirrored, 2, one, two,
        likeness.first, likeness.second,
    )


cdef inline void add_shape(State* state, int a, int b, int c, int centre) noexcept nogil:
    cdef double angle = fabs(corner_turn(state, a, b, c, centre))
    cdef double ratio = side_size(state, c, a, b, centre) - side_size(state, b, a, c, centre)
    if angle < 10 * GAP and (
        angle > EQUAL or ratio < GAP or fabs(corner_turn(state, b, c, a, centre)) > EQUAL
    ):
        return  # neither clearly flat nor clearly a triangle
    cdef int group = find_group(&state.classes[<int>INVERSION], angle, ratio)
    join_group(state, INVERSION, equate_inverses, group, angle, ratio, a, b, c, centre)


cdef inline void add_inverse(State* state, int a, int b, int c, int centre) noexcept nogil:
    add_in_order(
        state, add_shape, a, b, c, centre, side_size(state, a, b, c, centre),
        side_size(state, b, a, c, centre), side_size(state, c, a, b, centre),
    )


cdef void scan_point(State* state, int d) noexcept nogil:
    cdef int a, b, c
    for c in range(d):
        if not apart(state, c, d):
            continue
        for b in range(c):
            if apart(state, b, c) and apart(state, b, d):
                add_inverse(state, b, c, d, INFINITY)
                for a in range(b):
                    if apart(state, a, b) and apart(state, a, c) and apart(state, a, d):
                        add_inverse(state, a, b, c, d)
    must_stop(state, d * d * d)


cdef void close_inversions(State* state, Stage* stage) noexcept nogil:
    merge_classes(state, INVERSION, equate_inverses)
    while stage.points < state.inverted_points and next_point(state, stage):
        scan_point(state, stage.points - 1)


add_stage("inversions", close_inversions, READS_ANGLES | READS_RATIOS)
