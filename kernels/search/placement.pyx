"""Draws the search's actions in closed form, for it draws millions. Tests compare the recipes.

A seed fixes the triangle and every free point. At margin 1 a figure is roomy enough to print and
far from the engine's tolerances; a smaller margin lets more cramped figures through.
"""

from libc.math cimport M_PI, atan2, cos, fabs, sin
from libc.string cimport memcpy

from tgfast.kernels.search.moves cimport *

from tgfast.kernels.search.actions import ACTIONS

# The triangle's circumradius is 1/2.
cdef double SEPARATION = 0.012
cdef double REACH = 4
cdef double SINE = 0.05  # at which curves cross, and of a triangle's smallest angle
cdef double VANISHING = 1e-9
# On a problem's own figure, which may be more cramped. Lengths are in units of its size.
cdef double GIVEN_SEPARATION = 2e-3
cdef double GIVEN_REACH = 6
cdef double GIVEN_SINE = 0.02

DRAWABLE = frozenset(ACTIONS) - {"BaseAcuteTriangle", "CenterCircle"}


cdef inline Place turned(double radians) noexcept nogil:
    return cos(radians) + 1j * sin(radians)


cdef void draw_triangle(uint64_t seed, double margin, Place* corners) noexcept nogil:
    """Acute, scalene and clockwise."""
    cdef uint64_t random = scramble(seed)
    cdef double a, b, c, start = 2 * M_PI * uniform(&random)
    while True:
        a, b = 90 * uniform(&random), 90 * uniform(&random)
        c = 180 - a - b
        if (
            max(a, b, c) < 90 - 5 * margin and min(a, b, c) > 10 + 25 * margin
            and min(fabs(a - b), fabs(b - c), fabs(c - a)) > 1 + 4 * margin
        ):
            break
    corners[0] = 0.5 * turned(start)
    corners[1] = 0.5 * turned(start - c * M_PI / 90)
    corners[2] = 0.5 * turned(start + b * M_PI / 90)


cdef inline bint crosses(Place u, Place v, double sine) noexcept nogil:
    return cross(u, v) * cross(u, v) > sine * sine * dot(u, u) * dot(v, v)


cdef inline bint is_triangle(Place a, Place b, Place c, double sine) noexcept nogil:
    return (
        crosses(b - a, c - a, sine) and crosses(a - b, c - b, sine) and crosses(a - c, b - c, sine)
    )


cdef inline bint meet(Place p, Place u, Place q, Place v, double sine, Place* out) noexcept nogil:
    if not crosses(u, v, sine):
        return False
    out[0] = p + u * (cross(q - p, v) / cross(u, v))
    return True


cdef inline Place foot(Place p, Place a, Place b) noexcept nogil:
    return a + (b - a) * (dot(p - a, b - a) / dot(b - a, b - a))


cdef inline Place isogonal(Place corner, Place b, Place c, Place q) noexcept nogil:
    return (b - corner) * (c - corner) * (q - corner).conjugate()


cdef inline bint cut_chord(
    Place middle, Place along, Place centre, Place rim, double sine, Place* out
) noexcept nogil:
    cdef double radius = norm(rim - centre)
    cdef double square = radius * radius - dot(middle - centre, middle - centre)
    if not square > sine * sine * radius * radius + VANISHING:
        return False
    along *= sqrt(square) / norm(along)
    out[0], out[1] = middle - along, middle + along
    return True


cdef inline bint meet_circles(
    Place o, Place a, Place q, Place b, double sine, Place* out
) noexcept nogil:
    cdef double square = dot(q - o, q - o)
    if square < VANISHING:
        return False
    cdef double share = 0.5 + (dot(a - o, a - o) - dot(b - q, b - q)) / (2 * square)
    return (
        cut_chord(o + (q - o) * share, (q - o) * -1j, o, a, sine, out)
        and crosses(out[0] - o, out[0] - q, sine)
    )


cdef inline bint on_arc(Place a, Place b, Place o, double share, Place* out) noexcept nogil:
    cdef double sweep = M_PI + atan2(-cross(a - o, b - o), -dot(a - o, b - o))
    out[0] = o + (a - o) * turned(sweep * share)
    return fabs(norm(a - o) - norm(b - o)) < VANISHING


cdef inline bint closed_form(
    int kind, const Place* given, double share, double sine, Place* outputs
) noexcept nogil:
    """A free point goes `share` of its way, and curves must cross at more than the sine."""
    cdef Place a = given[0], b = given[1], c = given[2], d = given[3]
    if kind == ANY_POINT or kind == MID_POINT:
        outputs[0] = a + (b - a) * share
    elif kind == EXTEND_EQUAL:
        outputs[0] = 2 * b - a
    elif kind == FOOT:
        return meet(a, c - a, b, (c - a) * 1j, sine, outputs)
    elif kind == IN_CENTER:
        outputs[0] = (a * norm(c - b) + b * norm(a - c) + c * norm(b - a)) * (
            1 / (norm(c - b) + norm(a - c) + norm(b - a))
        )
        return is_triangle(a, b, c, sine)
    elif kind == CIRCUMCIRCLE:
        return is_triangle(a, b, c, sine) and meet(
            (a + b) * 0.5, (b - a) * 1j, (a + c) * 0.5, (c - a) * 1j, sine, outputs
        )
    elif kind == ANY_ARC or kind == MID_ARC:
        return on_arc(a, b, c, share, outputs)
    elif kind == PERPENDICULAR:
        return meet(b, c - b, a, (b - a) * 1j, sine, outputs)
    elif kind == PARALLEL:
        return meet(c, d - c, a, c - b, sine, outputs)
    elif kind == LINE_LINE:
        return meet(a, b - a, c, d - c, sine, outputs)
    elif kind == LINE_CIRCLE_ON:
        outputs[0] = 2 * foot(c, a, b) - b
        return crosses(b - a, (b - c) * 1j, sine)
    elif kind == LINE_CIRCLE_OFF:
        return cut_chord(foot(c, a, b), b - a, c, d, sine, outputs)
    elif kind == CIRCLE_CIRCLE:
        return meet_circles(a, b, c, d, sine, outputs)
    elif kind == ISOGONAL_CONJUGATE:
        return is_triangle(a, b, c, sine) and meet(
            a, isogonal(a, b, c, d), b, isogonal(b, c, a, d), sine, outputs
        )
    else:
        return kind_of(kind).output_count == 0
    return True


cdef bint draw(
    const Place* places, Move move, uint64_t seed, int first, double margin, Place* outputs
) noexcept nogil:
    """False if the action is degenerate. `first` is the number of its first output."""
    cdef Place[4] given = [0, 0, 0, 0]
    cdef uint64_t random = scramble(seed) + (<uint64_t>first << 32)
    cdef double sine = SINE * margin + VANISHING, share = 0.5
    cdef int i
    for i in range(kind_of(move.kind).input_count):
        given[i] = places[move.inputs[i]]
    if kind_of(move.kind).is_free:
        share += (uniform(&random) - 0.5) * (1 - 0.3 * margin)
    if move.kind == ISOGONAL_CONJUGATE:
        # The seed facts name two corners, and a renaming may make those any two.
        a, b, c, d = given[0], given[1], given[2], given[3]
        if not (
            crosses(isogonal(a, b, c, d), isogonal(c, a, b, d), sine)
            and crosses(isogonal(b, c, a, d), isogonal(c, a, b, d), sine)
        ):
            return False
    return closed_form(move.kind, given, share, sine, outputs)


cdef bint is_clear(const Place* places, int count, Place place, double margin) noexcept nogil:
    """Whether a new point is within reach, and apart from all of these."""
    cdef double least = (SEPARATION * margin) * (SEPARATION * margin)
    cdef int i
    for i in range(count):
        if dot(places[i] - place, places[i] - place) < least:
            return False
    return norm(place) * margin < REACH


cdef int read_figure(bytes figure, Place* places) except -1:
    if len(figure) % sizeof(Place) or <size_t>len(figure) > MOST * sizeof(Place):
        raise ValueError("these bytes are not a figure")
    memcpy(places, <const char*>figure, len(figure))
    return len(figure) // sizeof(Place)


def draw_figure(bytes actions, uint64_t seed, double margin):
    cdef Sequence sequence
    cdef Place places[MOST]
    cdef int index, first, point
    read_sequence(actions, &sequence)
    draw_triangle(seed, margin, places)
    for index in range(1, sequence.count):
        first = sequence.first_output[index]
        if not draw(places, sequence.moves[index], seed, first, margin, places + first):
            return None
        for point in range(first, first + kind_of(sequence.moves[index].kind).output_count):
            if not is_clear(places, point, places[point], margin):
                return None
    return (<char*>places)[: sequence.point_count * sizeof(Place)]


def locate(bytes figure, bytes action):
    cdef Place places[MOST]
    cdef Place outputs[2]
    cdef Move move
    cdef int count = read_figure(figure, places), i, point
    if len(action) != sizeof(Move):
        raise ValueError("these bytes are not an action")
    read_move(action, count, &move)
    if kind_of(move.kind).is_free or not draw(places, move, 0, count, 0, outputs):
        return None
    found = []
    for i in range(kind_of(move.kind).output_count):
        for point in range(count):
            if coincide(places[point], outputs[i]):
                found.append(point)
                break
        else:
            return None
    return found


def draw_action(str construction, inputs, double size, double share=0.5):
    cdef Place[4] given = [0, 0, 0, 0]
    cdef Place outputs[3]
    cdef Place origin = inputs[0]
    cdef int kind = ACTIONS.index(construction), count = kind_of(kind).output_count, i, j
    if len(inputs) != kind_of(kind).input_count:
        raise ValueError("the points do not fit the action")
    for i in range(1, len(inputs)):
        given[i] = (inputs[i] - origin) / size
        for j in range(i):
            if i > 1 and coincide(given[i], given[j]):  # one point may serve on two curves
                given[i] = given[j]
            elif norm(given[i] - given[j]) <= GIVEN_SEPARATION:
                return ()
    if not closed_form(kind, given, share if kind_of(kind).is_free else 0.5, GIVEN_SINE, outputs):
        return ()
    if count == 2 and norm(outputs[1] - outputs[0]) <= 2 * GIVEN_SEPARATION:
        return ()
    if not all([norm(outputs[i]) < GIVEN_REACH for i in range(count)]):
        return ()
    return tuple([origin + outputs[i] * size for i in range(count)])


def are_clear(outputs, others, double size):
    return all([abs(new - old) > GIVEN_SEPARATION * size for new in outputs for old in others])
