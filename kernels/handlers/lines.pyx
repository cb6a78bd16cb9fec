"""The eqline handler: a union-find of segments, one class a line.

Two segments from one point with one direction make three points collinear, and so does
AB + BC = AC. Collinear lengths add up, in the order that the figure shows.
"""

from tgfast.kernels.engine.interface cimport *

from tgfast.kernels.engine.rule import Rule, declare

cdef int SAME_DIRECTION = declare(Rule("same direction", "ABC", "para AB AC", "coll ABC"))
cdef int SEGMENT_SUM = declare(Rule("segment sum", "ABC", "coll ABC", "length AB +BC -AC"))
cdef int TRIANGLE_EQUALITY = declare(
    Rule("triangle equality", "ABC", "length AB +BC -AC", "coll ABC")
)


cdef bint settle_triple(State* state, Instance* triple) noexcept nogil:
    cdef int a = triple.points[0], m = triple.points[1], b = triple.points[2]
    cdef uint64_t whole = direction_of(state, a, b)
    cdef uint64_t near = direction_of(state, a, m), far = direction_of(state, m, b)
    if near != whole or far != whole:
        if near == whole:
            fire(state, SAME_DIRECTION, [a, m, b])
        elif far == whole:
            fire(state, SAME_DIRECTION, [b, m, a])
        elif near == far:
            fire(state, SAME_DIRECTION, [m, a, b])
        elif plus(length_of(state, a, m), length_of(state, m, b)) == length_of(state, a, b):
            fire(state, TRIANGLE_EQUALITY, [a, m, b])
        else:
            return False
    if not fire(state, SEGMENT_SUM, [a, m, b]):
        return False  # until the fingerprints have caught up
    unite_loci(state, state.lines, segment(a, b), segment(a, m))
    unite_loci(state, state.lines, segment(a, b), segment(m, b))
    state.triples[state.triple_count] = Triple(<uint8_t>a, <uint8_t>m, <uint8_t>b)
    state.triple_count += 1
    return True


cdef void scan_point(State* state, int point) noexcept nogil:
    cdef uint32_t* turns = turns_from(state, point)
    cdef int a, b
    for b in range(point):
        for a in range(b):
            if not (vanishes(turns[a] - turns[b]) and is_straight(state, point, a, b)):
                continue
            if dot(state, point, a, point, b) < 0:
                offer(state, OPEN_LINES, settle_triple, instance_of(a, point, b, 0))
            elif dot(state, a, point, a, b) < 0:
                offer(state, OPEN_LINES, settle_triple, instance_of(b, a, point, 0))
            else:
                offer(state, OPEN_LINES, settle_triple, instance_of(a, b, point, 0))


cdef void close_lines(State* state, Stage* stage) noexcept nogil:
    sweep(state, OPEN_LINES, settle_triple)
    while next_point(state, stage):
        scan_point(state, stage.points - 1)


add_stage("lines", close_lines, READS_ANGLES | READS_SUMS)
