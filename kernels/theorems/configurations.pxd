from tgfast.kernels.engine.interface cimport *


cdef struct Cevians:
    # Triangle abc, with d on bc, e on ca and f on ab. If there is a p, it is on be and cf.
    # The fields are in the order of the rules' slots.
    int a
    int b
    int c
    int d
    int e
    int f
    int p

# Tries to show that three points are in line; `joined` is as `find_joined` leaves it.
ctypedef bint (*Align)(State* state, const Mask* joined, int x, int y, int z) noexcept nogil
# Looks at a point together with known collinear points, of which p is singled out.
ctypedef void (*Visit)(State* state, int p, int a, int b, int point) noexcept nogil

cdef void find_joined(State* state, Mask* joined) noexcept nogil
cdef void align_open_lines(State* state, Align align) noexcept nogil
cdef int find_triangles(State* state, const Mask* joined, int d, int e, int f) noexcept nogil
cdef int find_quadrangles(State* state, const Mask* joined, int a, int p, int d) noexcept nogil


cdef inline Cevians* found(State* state, int index) noexcept nogil:
    """A result of the last `find_triangles` or `find_quadrangles`."""
    return <Cevians*>state.scratch + index


cdef inline void visit_triple(
    State* state, Visit visit, Triple triple, int start, int end
) noexcept nogil:
    cdef int a = triple.first, m = triple.middle, b = triple.last, point
    for point in range(start, end):
        if point != a and point != m and point != b:
            visit(state, m, a, b, point)
            visit(state, a, m, b, point)
            visit(state, b, m, a, point)


cdef inline void visit_new_pairs(State* state, Stage* stage, Visit visit) noexcept nogil:
    """Visits each known collinear triple with each other point, once in the stage's life."""
    cdef int i
    while next_point(state, stage):
        state.work += 4 * stage.triples
        for i in range(stage.triples):
            visit_triple(state, visit, state.triples[i], stage.points - 1, stage.points)
    while next_triple(state, stage):
        visit_triple(state, visit, state.triples[stage.triples - 1], 0, stage.points)


cdef inline bint equal_powers(State* state, int p, int a, int b, int c, int d) noexcept nogil:
    """Whether pa·pb = pc·pd in the figure, with signs, along two lines through p."""
    return fabs(
        log_distance(state, p, a) + log_distance(state, p, b)
        - log_distance(state, p, c) - log_distance(state, p, d)
    ) < 2 * EQUAL and (dot(state, p, a, p, b) < 0) == (dot(state, p, c, p, d) < 0)
