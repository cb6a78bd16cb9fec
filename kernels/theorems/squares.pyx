"""Squared lengths. Dot products are linear in them, which gives three theorems.

Pythagoras: AB ⟂ CD exactly when AC² + BD² = AD² + BC². Stewart: if the vector AB is a rational
multiple of CD, so is its dot product with any vector. The power of P is OP² - OA².
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare

DIAGONALS = "square AC +BD -AD -BC"
cdef int PYTHAGORAS = declare(Rule("Pythagoras", "ABCD", "perp AB CD", DIAGONALS))
cdef int PYTHAGORAS_CONVERSE = declare(Rule("Pythagoras converse", "ABCD", DIAGONALS, "perp AB CD"))
cdef int STEWART = declare(Rule(
    "Stewart",
    "ABCDPQ",
    "para AB CD; rconst AB CD p/q",
    "square qAQ +qBP -qAP -qBQ -pCQ -pDP +pCP +pDQ",
))
cdef int POWER_BY_CENTRE = declare(
    Rule("power by centre", "PABO", "coll PAB; cong OA OB", "square PA +PB -AB -2OP +2OA")
)

cdef int RIGHT_ANGLES = new_agenda()
cdef int SECANTS = new_agenda()
cdef int POWERS = new_agenda()


cdef bint settle_right_angle(State* state, Instance* instance) noexcept nogil:
    cdef int a = instance.points[0], b = instance.points[1]
    cdef int c = instance.points[2], d = instance.points[3]
    cdef bint by_squares = (
        plus(square_of(state, a, c), square_of(state, b, d))
        == plus(square_of(state, a, d), square_of(state, b, c))
    )
    if direction_of(state, a, b) == direction_of(state, c, d):
        return by_squares or fire(state, PYTHAGORAS, [a, b, c, d])
    return by_squares and fire(state, PYTHAGORAS_CONVERSE, [a, b, c, d])


cdef bint settle_vectors(State* state, Instance* instance) noexcept nogil:
    """The vector ab is `first` / `second` times cd. Its fifth point is the next to be used."""
    cdef int a = instance.points[0], b = instance.points[1]
    cdef int c = instance.points[2], d = instance.points[3], other
    if (
        direction_of(state, a, b) == direction_of(state, c, d)
        and log_of(state, a, b) == log_of(state, c, d)
    ):
        for other in range(instance.points[4], state.point_count):
            if other != a:
                fire_with(state, STEWART, [a, b, c, d, other, a], instance.first, instance.second)
            state.work += 8
        instance.points[4] = <uint8_t>state.point_count
    return False


cdef bint settle_power(State* state, Instance* instance) noexcept nogil:
    cdef int p = instance.points[0], a = instance.points[1]
    cdef int b = instance.points[2], centre = instance.points[3]
    return (
        log_of(state, centre, a) == log_of(state, centre, b)
        and fire(state, POWER_BY_CENTRE, [p, a, b, centre])
    )


cdef bint settle_secant(State* state, Instance* triple) noexcept nogil:
    """Looks for centres of circles through two points of a collinear triple, from `first` on."""
    cdef int centre, i, p, a, b
    for centre in range(triple.first, state.point_count):
        for i in range(3):
            p, a, b = triple.points[i], triple.points[(i + 1) % 3], triple.points[(i + 2) % 3]
            if centre != a and centre != b and equidistant(state, centre, a, b):
                if apart(state, centre, p):
                    offer(state, POWERS, settle_power, instance_of(p, a, b, centre))
    triple.first = state.point_count
    return False


cdef void scan_segment(State* state, int index) noexcept nogil:
    cdef Classes* classes = &state.classes[<int>PERP]
    cdef int a = classes.items[index].points[0], b = classes.items[index].points[1], c, d
    cdef Instance vectors
    while classes.items[index].earlier_member >= 0:
        index = classes.items[index].earlier_member
        c, d = classes.items[index].points[0], classes.items[index].points[1]
        state.work += 8
        if fabs(turn(state, a, b, c, d)) > 0.25:
            offer(state, RIGHT_ANGLES, settle_right_angle, instance_of(c, d, a, b))
        elif fabs(log_distance(state, a, b) - log_distance(state, c, d)) < EQUAL:
            if dot(state, a, b, c, d) < 0:
                c, d = d, c
            if a < d and is_triangle(state, a, b, c):  # one pair of sides a parallelogram
                vectors = instance_of(a, b, c, d)
                vectors.first = vectors.second = 1
                postpone(state, PARALLEL_VECTORS, vectors)


cdef void close_squares(State* state, Stage* stage) noexcept nogil:
    sweep(state, RIGHT_ANGLES, settle_right_angle)
    while stage.items < state.classes[<int>PERP].count and not must_stop(state, 1):
        scan_segment(state, stage.items)
        stage.items += 1
    sweep(state, PARALLEL_VECTORS, settle_vectors)
    sweep(state, POWERS, settle_power)
    while next_triple(state, stage):
        triple = &state.triples[stage.triples - 1]
        postpone(state, SECANTS, instance_of(triple.first, triple.middle, triple.last, 0))
    sweep(state, SECANTS, settle_secant)


add_stage("squares", close_squares, READS_ANGLES | READS_RATIOS | READS_SQUARES)
