"""Centres: of a circle, and where two altitudes or two bisectors of a triangle meet.

A point is the centre of a circle once it is known on two diameters that cross. It is on a
diameter if it is as far from one end of a chord as from the other, or if its line to a point of
the circle has the direction of the radius.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare

RADIAL = "direction OA +BC -AB -AC = 1/2"
cdef int EQUAL_RADII = declare(
    Rule("equal radii", "OABCD", "cong OA OB; cong OA OC; cong OA OD", "cyclic ABCD")
)
cdef int CENTRAL_ANGLE = declare(Rule("central angle", "OABC", "cong OA OB; cong OA OC", RADIAL))
cdef int CENTRE_ON_RADIUS = declare(
    Rule("centre on radius", "OABCPQ", f"{RADIAL}; cong OP OQ", "circle OABC")
)
cdef int CENTRE_OF_CHORDS = declare(
    Rule("centre of chords", "OABCD", "cyclic ABCD; cong OA OB; cong OC OD", "cong OA OC")
)
cdef int THIRD_ALTITUDE = declare(
    Rule("third altitude", "ABCH", "perp AH BC; perp BH CA", "perp CH AB")
)
cdef int THIRD_BISECTOR = declare(Rule(
    "third bisector", "ABCI", "eqangle AB AI AI AC; eqangle BC BI BI BA", "eqangle CA CI CI CB",
))

cdef int CENTRES = new_agenda()
cdef int ORTHOCENTRES = new_agenda()
cdef int INCENTRES = new_agenda()

cdef uint32_t RIGHT = 0x80000000U


cdef inline bint is_radial(State* state, int o, int a, int b, int c) noexcept nogil:
    return (
        plus(direction_of(state, o, a), direction_of(state, b, c))
        == plus(direction_of(state, a, b), direction_of(state, a, c))
    )


cdef inline bint is_fourth_point(State* state, int o, int a, int b, int c, int d) noexcept nogil:
    """Whether d is known to be as far from o as c is, and is none of the other points."""
    return (
        d != o and log_of(state, o, d) == log_of(state, o, c) and equidistant(state, o, c, d)
        and is_triangle(state, a, b, d) and is_triangle(state, a, c, d)
        and is_triangle(state, b, c, d)
    )


cdef void use_centre(State* state, int o, int a, int b, int c) noexcept nogil:
    cdef int d
    state.work += state.point_count
    for d in range(state.point_count):
        if is_fourth_point(state, o, a, b, c, d):
            if not adds_nothing(state, EQUAL_RADII, [o, a, b, c, d]):
                fire(state, EQUAL_RADII, [o, a, b, c, d])
    fire(state, CENTRAL_ANGLE, [o, a, b, c])
    fire(state, CENTRAL_ANGLE, [o, b, c, a])
    fire(state, CENTRAL_ANGLE, [o, c, a, b])


cdef void find_second_diameter(State* state, int o, int a, int b, int c) noexcept nogil:
    """Given that oa = ob."""
    cdef int d
    if is_radial(state, o, a, b, c) and oblique(state, o, a, a, b):
        fire(state, CENTRE_ON_RADIUS, [o, a, b, c, a, b])
    elif is_radial(state, o, c, a, b) and oblique(state, o, c, a, b):
        fire(state, CENTRE_ON_RADIUS, [o, c, a, b, a, b])
    else:
        state.work += c
        for d in range(c):
            if is_fourth_point(state, o, a, b, c, d) and crossing(state, a, b, c, d):
                if fire(state, CENTRE_OF_CHORDS, [o, a, b, c, d]):
                    return


cdef bint settle_centre(State* state, Instance* instance) noexcept nogil:
    cdef int o = instance.points[0], a = instance.points[1]
    cdef int b = instance.points[2], c = instance.points[3]
    cdef uint64_t to_a = log_of(state, o, a), to_b = log_of(state, o, b), to_c = log_of(state, o, c)
    if to_a == to_b == to_c:
        use_centre(state, o, a, b, c)
        return True
    if to_a == to_b:
        find_second_diameter(state, o, a, b, c)
    elif to_a == to_c:
        find_second_diameter(state, o, a, c, b)
    elif to_b == to_c:
        find_second_diameter(state, o, b, c, a)
    return False


cdef void scan_circle(State* state, int o, int c, int end) noexcept nogil:
    """Offers the triangles with the corner c, two corners before `end`, and the centre o."""
    cdef int on_circle[MAX_POINTS]
    cdef int i, b, count = 0
    for b in range(end):
        if b != o and equidistant(state, o, b, c):
            for i in range(count):
                if is_triangle(state, on_circle[i], b, c):
                    offer(state, CENTRES, settle_centre, instance_of(o, on_circle[i], b, c))
            on_circle[count] = b
            count += 1
    state.work += count * count


cdef void close_centres(State* state, Stage* stage) noexcept nogil:
    cdef int point, other
    sweep(state, CENTRES, settle_centre)
    while next_point(state, stage):
        point = stage.points - 1
        for other in range(point):
            scan_circle(state, other, point, point)
            scan_circle(state, point, other, other)


cdef inline bint settle_third_line(State* state, Instance* instance, int rule) noexcept nogil:
    cdef int a = instance.points[0], b = instance.points[1]
    cdef int c = instance.points[2], centre = instance.points[3]
    return (
        fire(state, rule, [a, b, c, centre]) or fire(state, rule, [b, c, a, centre])
        or fire(state, rule, [c, a, b, centre])
    )


cdef bint settle_orthocentre(State* state, Instance* instance) noexcept nogil:
    return settle_third_line(state, instance, THIRD_ALTITUDE)


cdef bint settle_incentre(State* state, Instance* instance) noexcept nogil:
    return settle_third_line(state, instance, THIRD_BISECTOR)


cdef inline bint bisects(State* state, int a, int centre, int b, int c) noexcept nogil:
    cdef uint32_t* turns = turns_from(state, a)
    return vanishes(2 * turns[centre] - turns[b] - turns[c])


cdef void offer_triangle_centre(State* state, int a, int b, int c, int d) noexcept nogil:
    cdef int corners[4]
    cdef int i
    if not (
        is_triangle(state, a, b, c) and is_triangle(state, a, b, d)
        and is_triangle(state, a, c, d) and is_triangle(state, b, c, d)
    ):
        return
    if (
        vanishes(turns_from(state, a)[d] - turns_from(state, b)[c] + RIGHT)
        and vanishes(turns_from(state, b)[d] - turns_from(state, a)[c] + RIGHT)
    ):
        offer(state, ORTHOCENTRES, settle_orthocentre, instance_of(a, b, c, d))
    corners[:] = [a, b, c, d]
    for i in range(4):
        a, b, c, d = corners[(i + 1) % 4], corners[(i + 2) % 4], corners[(i + 3) % 4], corners[i]
        if bisects(state, a, d, b, c) and bisects(state, b, d, c, a):
            offer(state, INCENTRES, settle_incentre, instance_of(a, b, c, d))


cdef inline int may_hold_centre(
    uint32_t ab, uint32_t ac, uint32_t ad, uint32_t bc, uint32_t bd, uint32_t cd
) noexcept nogil:
    return (
        vanishes(ad - bc + RIGHT) & vanishes(bd - ac + RIGHT)
        | vanishes(2 * ad - ab - ac) & vanishes(2 * bd - ab - bc)
        | vanishes(2 * ac - ab - ad) & vanishes(2 * bc - ab - bd)
        | vanishes(2 * ab - ac - ad) & vanishes(2 * bc - ac - cd)
        | vanishes(2 * ab - bc - bd) & vanishes(2 * ac - bc - cd)
    )


cdef void scan_triangle_centres(State* state, int d) noexcept nogil:
    cdef uint32_t* from_d = turns_from(state, d)
    cdef uint32_t* from_c
    cdef uint32_t* from_b
    cdef int hits[MAX_POINTS]
    cdef int a, b, c, any_hit
    for c in range(d):
        from_c = turns_from(state, c)
        for b in range(c):
            from_b = turns_from(state, b)
            any_hit = 0
            for a in range(b):  # without branches, so that it vectorises
                hits[a] = may_hold_centre(
                    from_b[a], from_c[a], from_d[a], from_c[b], from_d[b], from_d[c]
                )
                any_hit |= hits[a]
            if any_hit and is_triangle(state, b, c, d):
                for a in range(b):
                    if hits[a]:
                        offer_triangle_centre(state, a, b, c, d)
    must_stop(state, d * d * d // 8)


cdef void close_triangle_centres(State* state, Stage* stage) noexcept nogil:
    sweep(state, ORTHOCENTRES, settle_orthocentre)
    sweep(state, INCENTRES, settle_incentre)
    while next_point(state, stage):
        scan_triangle_centres(state, stage.points - 1)


add_stage("centres", close_centres, READS_ANGLES | READS_RATIOS)
add_stage("triangle centres", close_triangle_centres, READS_ANGLES)
