"""The radical axis of two different circles: the points whose powers to them are equal.

It is their common chord or common tangent, and is perpendicular to the line of their centres.
The common chords of three circles meet in the radical centre. A power is known as the product
PA·PB along a secant, or along a tangent, where A is B.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.theorems.configurations cimport *

from itertools import product

from tgfast.kernels.engine.rule import Rule, declare
from tgfast.kernels.theorems.premises import all_of, same_power, tangency


def cuts(p, a, b, u, v):
    """A line through p meets the circle auv at a and b."""
    return tangency(p, a, u, v) if a == b else f"coll {p}{a}{b}; cyclic {u}{v}{a}{b}"


def line_of_centres(p_secants, q_secants):
    """Each point has two slots on the circle about O and two on that about K."""
    premises = [f"cong OA O{q_secants[0]}; cong KC K{q_secants[2]}"]
    for p, (a, b, c, d) in (("P", list(p_secants)), ("Q", list(q_secants))):
        if a != p:
            premises += [
                f"perp {o}{x} {p}{x}" if x == y else f"coll {p}{x}{y}; cong {o}{x} {o}{y}"
                for o, x, y in (("O", a, b), ("K", c, d))
            ]
            premises.append(same_power(p, a, b, c, d))
    return Rule("line of centres", "OKPABCDQEFGH", all_of(*premises), "perp PQ OK")


cdef int RADICAL_CENTRE = declare(Rule(
    "radical centre",
    "PUVABCD",
    all_of(cuts(*"PABUV"), cuts(*"PCDUV"), "cyclic ABCD"),
    "coll PUV",
    "UVA UVC PAC",
))
cdef int RADICAL_AXIS = declare(*[
    Rule(
        "radical axis",
        "PUVABCD",
        all_of(cuts(*f"PA{b}UV"), cuts(*f"PC{d}UV"), same_power(*f"PA{b}C{d}")),
        "coll PUV",
        "UVA UVC",
    )
    for b, d in product("BA", "DC")
])
cdef int COMMON_TANGENT = declare(*[
    Rule(
        "common tangent",
        "PUABCD",
        all_of(
            "coll PAB",
            "coll PCD" if d == "D" else "",
            f"direction UA +UB -PA -UC -U{d} +PC",
            same_power(*f"PABC{d}"),
        ),
        tangency(*"PUAB"),
        "UAB UPC PAC",
    )
    for d in ("D", "C")
])
cdef int LINE_OF_CENTRES = declare(*[
    line_of_centres(f"A{b}C{d}", q_secants)
    for q_secants in ("EFGH", "EFGG", "EEGH", "EEGG", "QQQQ")
    for b, d in product("BA", "DC")
])

cdef enum:
    COMMON_POINT = 4  # the variant after those that `variant_of` numbers

cdef struct Secant:
    int a
    int b

cdef struct Circle:
    Mask points
    int centre
    double squared_radius


cdef inline int variant_of(Secant one, Secant other) noexcept nogil:
    return 2 * (one.a == one.b) + (other.a == other.b)


cdef inline bint clearly_off_circle(State* state, int u, int v, int a, int c) noexcept nogil:
    """Whether c is off the circle uva."""
    return off_integer(turn(state, a, u, a, v) - turn(state, c, u, c, v)) > GAP


cdef int find_secants(State* state, int p, int u, int v, Secant* secants) noexcept nogil:
    """The known secants and tangents from p whose product the figure shows to be pu·pv."""
    cdef Mask off = ~(line_through(state, p, u) | line_through(state, p, v)), ends
    cdef int a, b, count = 0
    for a in range(state.point_count):
        if not has(off, a):
            continue
        ends = line_through(state, p, a) & off & ((bit(a) << 1) - 1)
        while ends:
            b = take(&ends)
            if equal_powers(state, p, a, b, u, v) and (a == b or apart(state, a, b)):
                secants[count] = Secant(a, b)
                count += 1
                break
    return count


cdef bint join_common_chord(State* state, int p, int u, int v) noexcept nogil:
    cdef Secant secants[MAX_POINTS]
    cdef Secant one, other
    cdef int points[7]
    cdef int i, j, variant
    for i in range(find_secants(state, p, u, v, secants)):
        for j in range(i):
            one, other = secants[j], secants[i]
            if not clearly_off_circle(state, u, v, one.a, other.a):
                continue
            points[:] = [p, u, v, one.a, one.b, other.a, other.b]
            variant = variant_of(one, other)
            state.work += 16
            if variant == 0 and fire_if_proper(state, RADICAL_CENTRE, points):
                return True
            if fire_if_proper(state, RADICAL_AXIS + variant, points):
                return True
    return False


cdef bint align_on_axis(State* state, const Mask* joined, int x, int y, int z) noexcept nogil:
    return (
        join_common_chord(state, x, y, z) or join_common_chord(state, y, z, x)
        or join_common_chord(state, z, x, y)
    )


cdef void join_common_tangent(State* state, int p, int a, int b, int u) noexcept nogil:
    cdef Secant secants[MAX_POINTS]
    cdef int i, c, d
    for i in range(find_secants(state, p, u, u, secants)):
        c, d = secants[i].a, secants[i].b
        if c != a and clearly_off_circle(state, u, a, b, c):
            if fire_if_proper(state, COMMON_TANGENT + (c == d), [p, u, a, b, c, d]):
                return


cdef void join_common_tangents(State* state) noexcept nogil:
    """Starts from the tangents that the power of a point has left open."""
    cdef Agenda* agenda = &state.agendas[<int>CHORDS]
    cdef Instance* chords
    cdef int i
    for i in range(agenda.start, agenda.end):
        chords = &agenda.instances[i]
        if chords.points[3] == chords.points[4] and not must_stop(state, 4 * state.point_count):
            join_common_tangent(
                state, chords.points[0], chords.points[1], chords.points[2], chords.points[3]
            )


cdef int find_circles(State* state, Circle* circles) noexcept nogil:
    """Those with a known centre and three points or more."""
    cdef Mask seen, points
    cdef uint64_t radius
    cdef int centre, a, b, count = 0
    for centre in range(state.point_count):
        seen = bit(centre)
        for a in range(state.point_count):
            if has(seen, a):
                continue
            radius, points = log_of(state, centre, a), 0
            for b in range(a + 1, state.point_count):
                if b != centre and log_of(state, centre, b) == radius:
                    if equidistant(state, centre, a, b):
                        points |= bit(b)
            seen |= points
            if several(points):
                circles[count] = Circle(points | bit(a), centre, distance(state, centre, a) ** 2)
                count += 1
    state.work += state.point_count ** 3 // 2
    return count


cdef inline double power(State* state, const Circle* circle, int p) noexcept nogil:
    cdef double dx = state.x[p] - state.x[circle.centre], dy = state.y[p] - state.y[circle.centre]
    return dx * dx + dy * dy - circle.squared_radius


cdef bint find_secant(State* state, const Circle* circle, int p, Secant* secant) noexcept nogil:
    """Any known secant or tangent from a point that is not on the circle."""
    cdef Mask starts = circle.points, ends
    cdef int a, o = circle.centre
    while starts:
        a = take(&starts)
        ends = line_through(state, p, a) & starts
        if ends and apart(state, a, lowest(ends)):
            secant[0] = Secant(a, lowest(ends))
            return True
        if (
            vanishes(turns_from(state, a)[p] - turns_from(state, a)[o] + 0x80000000U)
            and direction_of(state, a, p) == direction_of(state, a, o)
        ):
            secant[0] = Secant(a, a)
            return True
    return False


cdef int explain_powers(
    State* state, const Circle* one, const Circle* other, int p, int* slots
) noexcept nogil:
    """If p is known to have equal powers: fills its five slots and returns its variant. Else -1."""
    cdef Secant s, t
    cdef int variant = COMMON_POINT
    if has(one.points & other.points, p):
        s = t = Secant(p, p)
    elif (
        not has(one.points | other.points, p)
        and find_secant(state, one, p, &s) and find_secant(state, other, p, &t)
        and plus(log_of(state, p, s.a), log_of(state, p, s.b))
        == plus(log_of(state, p, t.a), log_of(state, p, t.b))
        and equal_powers(state, p, s.a, s.b, t.a, t.b)
    ):
        variant = variant_of(s, t)
    else:
        return -1
    slots[0], slots[1], slots[2], slots[3], slots[4] = p, s.a, s.b, t.a, t.b
    return variant


cdef void raise_axis(State* state, const Circle* one, const Circle* other) noexcept nogil:
    cdef int points[12]
    cdef Mask axis = 0, starts, ends
    cdef int p, q, p_variant, q_variant
    for p in range(state.point_count):
        if fabs(power(state, one, p) - power(state, other, p)) < EQUAL:
            axis |= bit(p)
    points[0], points[1] = one.centre, other.centre
    starts = axis & ~(one.points | other.points)  # for two common points, isosceles triangles do
    while starts and several(axis) and not must_stop(state, state.point_count):
        p = take(&starts)
        axis &= ~bit(p)
        p_variant = explain_powers(state, one, other, p, points + 2)
        ends = axis
        while ends and p_variant >= 0:
            q = take(&ends)
            if direction_of(state, p, q) != direction_of(state, one.centre, other.centre):
                q_variant = explain_powers(state, one, other, q, points + 7)
                if q_variant >= 0:
                    fire(state, LINE_OF_CENTRES + 4 * q_variant + p_variant, points)


cdef void raise_axes(State* state) noexcept nogil:
    cdef Circle* circles = <Circle*>state.scratch
    cdef int i, j
    for i in range(find_circles(state, circles)):
        if must_stop(state, i * state.point_count):
            return
        for j in range(i):
            if apart(state, circles[j].centre, circles[i].centre):
                raise_axis(state, &circles[j], &circles[i])


cdef void close_radical_axes(State* state, Stage* stage) noexcept nogil:
    align_open_lines(state, align_on_axis)
    join_common_tangents(state)
    raise_axes(state)


add_stage("radical axes", close_radical_axes, READS_ANGLES | READS_RATIOS)
