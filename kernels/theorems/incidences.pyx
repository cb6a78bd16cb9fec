"""Theorems that put three points in line, each tried on the open conjectures of that kind.

Pappus and Pascal: opposite sides of a hexagon meet in line if its corners alternate between two
lines, or lie on a circle, where a side may be a tangent. Desargues: so do the sides of triangles
in perspective. Its ten lines are alike, so this is also its converse. Monge: so do centres of
similitude of three circles, if one or all three are external. Lines that meet must be different.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.theorems.configurations cimport *

from tgfast.kernels.engine.rule import Rule, declare
from tgfast.kernels.theorems.premises import FEET, all_of, tangency


def hexagon(vertices):
    """That opposite sides meet at X, Y and Z, and the triangles that make those points unique."""
    sides, triangles = [], ["XA" + vertices[3], "Y" + vertices[1::3], "Z" + vertices[2::3]]
    for i, (p, a, b) in enumerate(zip("XYZXYZ", vertices, vertices[1:] + "A", strict=True)):
        if a == b:
            u, v = list(dict.fromkeys(vertices.replace(a, "")))[:2]
            sides.append(tangency(p, a, u, v))
            triangles.append(a + u + v)
        else:
            sides.append(f"coll {p}{a}{b}")
            triangles.append(a + b + vertices[i - 3])
    return sides, " ".join(triangles)


def pascal(vertices):
    sides, triangles = hexagon(vertices)
    corners = "".join(dict.fromkeys(vertices))
    cyclic = f"cyclic {corners}" if len(corners) > 3 else ""
    return Rule("Pascal", "ABCDEFXYZ", all_of(cyclic, *sides), "coll XYZ", triangles)


SIDES, CROSSINGS = hexagon("ABCDEF")
cdef int PAPPUS = declare(
    Rule("Pappus", "ABCDEFXYZ", all_of("coll ACE; coll BDF", *SIDES), "coll XYZ", CROSSINGS)
)

cdef int pascal_rules[64]  # by the set of sides that are tangents; 0 if there is none
for hexad in ("ABCDEF", "AACDEF", "AACCEF", "AACDDF", "AACCEE"):  # all such sets, up to rotation
    tangents = sum([1 << side for side in range(5) if hexad[side] == hexad[side + 1]])
    pascal_rules[tangents] = declare(pascal(hexad))

cdef int PASCAL_CONVERSE = declare(Rule(
    "Pascal converse",
    "ABCDEFXYZ",
    all_of("cyclic ABCDEF; coll XYZ", *SIDES[1:]),
    SIDES[0],
    f"{CROSSINGS} DYZ",
))
cdef int DESARGUES = declare(Rule(
    "Desargues",
    "ABCDEFUVWO",
    f"{FEET}; coll DVW; coll EWU; coll FUV; coll OAU; coll OBV; coll OCW",
    "coll DEF",
    "ABC UVW DBV ECW FAU",
))
cdef int MONGE = declare(Rule(
    "Monge",
    "ABCDEFPQR",
    f"{FEET}; eqratio DB DC BQ CR; eqratio EC EA CR AP; eqratio FA FB AP BQ",
    "coll DEF",
    "ABC",
))


cdef inline Mask beyond(State* state, int a, int b) noexcept nogil:
    """The other points known on line ab."""
    return line_through(state, a, b) & ~(bit(a) | bit(b))


cdef bint by_pappus(State* state, const Mask* joined, int x, int y, int z) noexcept nogil:
    cdef Mask off = ~(line_through(state, x, y) | line_through(state, y, z))
    cdef Mask choices_a = joined[x] & joined[z] & off, choices_b, choices_c, choices_d, e, f
    cdef int a, b, c, d
    while choices_a:
        a = take(&choices_a)
        choices_b = beyond(state, x, a) & joined[y] & off
        while choices_b:
            b = take(&choices_b)
            choices_c = beyond(state, y, b) & joined[z] & joined[a] & off
            while choices_c and not must_stop(state, 16):
                c = take(&choices_c)
                choices_d = beyond(state, z, c) & joined[x] & joined[b] & off
                while choices_d:
                    d = take(&choices_d)
                    e = beyond(state, x, d) & beyond(state, a, c) & off
                    if not e:
                        continue
                    f = beyond(state, y, lowest(e)) & beyond(state, z, a) & beyond(state, b, d)
                    if f and fire_if_proper(
                        state, PAPPUS, [a, b, c, d, lowest(e), lowest(f), x, y, z]
                    ):
                        return True
    return False


cdef inline int other_end(State* state, Mask circle, int p, int a) noexcept nogil:
    """Where line pa is known to meet the circle again: a for a tangent, -1 if unknown."""
    cdef Mask others = circle & ~bit(a), ends = line_through(state, p, a) & others
    if ends:
        return lowest(ends)
    cdef int u = take(&others), v = lowest(others)
    cdef uint32_t* turns = turns_from(state, a)
    if (
        vanishes(turns[p] + turns_from(state, u)[v] - turns[u] - turns[v])
        and plus(direction_of(state, a, p), direction_of(state, u, v))
        == plus(direction_of(state, a, u), direction_of(state, a, v))
    ):
        return a
    return -1


cdef inline bint walk(State* state, Mask circle, int* hexagon, int start) noexcept nogil:
    """Follows the sides from corner `start` on. Whether they lead back to the first corner."""
    cdef int side, corner = hexagon[start]
    for side in range(start, 6):
        hexagon[side] = corner
        corner = other_end(state, circle, hexagon[6 + side % 3], corner)
        if corner < 0:
            return False
    return corner == hexagon[0]


cdef bint fire_pascal(State* state, const int* hexagon) noexcept nogil:
    """Turns the hexagon until its tangents are where a variant has them."""
    cdef int points[9]
    cdef int shift, i, tangents
    for shift in range(6):
        tangents = 0
        for i in range(6):
            points[i] = hexagon[(i + shift) % 6]
            points[6 + i % 3] = hexagon[6 + (i + shift) % 3]
            tangents |= (points[i] == hexagon[(i + shift + 1) % 6]) << i
        if pascal_rules[tangents]:
            return fire_if_proper(state, pascal_rules[tangents], points)
    return False


cdef bint by_pascal(State* state, Mask circle, int x, int y, int z) noexcept nogil:
    cdef int[9] hexagon = [0, 0, 0, 0, 0, 0, x, y, z]
    cdef Mask starts = circle
    while starts:
        hexagon[0] = take(&starts)
        if walk(state, circle, hexagon, 0) and fire_pascal(state, hexagon):
            return True
    return False


cdef bint by_pascal_converse(
    State* state, const Mask* joined, Mask circle, int x, Mask chord
) noexcept nogil:
    cdef int a = take(&chord), b = lowest(chord)
    cdef int[9] hexagon = [a, b, 0, 0, 0, 0, x, 0, 0]
    cdef Mask choices_y = joined[x] & joined[b] & ~circle, choices_z
    while choices_y:
        hexagon[7] = take(&choices_y)
        choices_z = beyond(state, x, hexagon[7]) & joined[a] & ~circle
        while choices_z:
            hexagon[8] = take(&choices_z)
            if walk(state, circle, hexagon, 1) and fire_if_proper(state, PASCAL_CONVERSE, hexagon):
                return True
    return False


cdef bint by_circles(State* state, const Mask* joined, int x, int y, int z) noexcept nogil:
    cdef Mask line = bit(x) | bit(y) | bit(z), circle, off
    cdef int i
    for i in range(state.circle_count):
        if state.circles[i].parent != i or must_stop(state, 16):
            continue
        circle = state.circles[i].points
        off = line & ~circle
        if off == line:
            if by_pascal(state, circle, x, y, z):
                return True
        elif off and not several(off):
            if by_pascal_converse(state, joined, circle, lowest(off), line & circle):
                return True
    return False


cdef bint by_desargues(State* state, const Cevians* s, const Cevians* t) noexcept nogil:
    if s.a == t.a or s.b == t.b or s.c == t.c:
        return False
    cdef Mask centre = beyond(state, s.a, t.a) & beyond(state, s.b, t.b) & beyond(state, s.c, t.c)
    return centre != 0 and fire_if_proper(
        state, DESARGUES, [s.a, s.b, s.c, s.d, s.e, s.f, t.a, t.b, t.c, lowest(centre)]
    )


cdef int scaled_radius(State* state, int similitude, int a, int p, int b) noexcept nogil:
    """A point q for which bq : ap is known to be the ratio in which `similitude` divides ba."""
    cdef double size = (
        log_distance(state, a, p)
        + log_distance(state, similitude, b) - log_distance(state, similitude, a)
    )
    cdef int q
    for q in range(state.point_count):
        if q != b and fabs(log_distance(state, b, q) - size) < EQUAL and (
            minus(log_of(state, b, q), log_of(state, a, p))
            == minus(log_of(state, similitude, b), log_of(state, similitude, a))
        ):
            return q
    return -1


cdef bint by_monge(State* state, const Cevians* t) noexcept nogil:
    cdef int p, q, r
    if (
        plus(plus(log_of(state, t.d, t.b), log_of(state, t.e, t.c)), log_of(state, t.f, t.a))
        != plus(plus(log_of(state, t.d, t.c), log_of(state, t.e, t.a)), log_of(state, t.f, t.b))
    ):
        return False
    for p in range(state.point_count):
        if p == t.a or must_stop(state, state.point_count):
            continue
        q, r = scaled_radius(state, t.f, t.a, p, t.b), scaled_radius(state, t.e, t.a, p, t.c)
        if q >= 0 and r >= 0:
            return fire_if_proper(state, MONGE, [t.a, t.b, t.c, t.d, t.e, t.f, p, q, r])
    return False


cdef bint by_triangles(State* state, const Mask* joined, int x, int y, int z) noexcept nogil:
    cdef int i, j
    for i in range(find_triangles(state, joined, x, y, z)):
        if must_stop(state, 4 * i):
            return False
        if by_monge(state, found(state, i)):
            return True
        for j in range(i):
            if by_desargues(state, found(state, j), found(state, i)):
                return True
    return False


cdef bint align(State* state, const Mask* joined, int x, int y, int z) noexcept nogil:
    return (
        by_circles(state, joined, x, y, z) or by_pappus(state, joined, x, y, z)
        or by_triangles(state, joined, x, y, z)
    )


cdef void close_incidences(State* state, Stage* stage) noexcept nogil:
    align_open_lines(state, align)


add_stage("incidences", close_incidences, READS_ANGLES | READS_RATIOS)
