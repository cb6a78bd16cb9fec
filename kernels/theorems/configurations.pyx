"""Searches among the known lines that several named theorems share.

Each starts from three collinear points, known or conjectured, and intersects sets of points.
It tests only incidences; the rules' side conditions weed out what is degenerate.
"""

from tgfast.kernels.engine.interface cimport *


cdef void find_joined(State* state, Mask* joined) noexcept nogil:
    """For each point, the others that share a known line of three points with it."""
    cdef int i, a, m, b
    memset(joined, 0, state.point_count * sizeof(Mask))
    for i in range(state.triple_count):
        a, m, b = state.triples[i].first, state.triples[i].middle, state.triples[i].last
        joined[a] |= bit(m) | bit(b)
        joined[m] |= bit(a) | bit(b)
        joined[b] |= bit(a) | bit(m)
    state.work += state.triple_count


cdef void align_open_lines(State* state, Align align) noexcept nogil:
    """Stops at the first success, for the plainer rules may then settle the rest."""
    cdef Agenda* agenda = &state.agendas[<int>OPEN_LINES]
    cdef Mask joined[MAX_POINTS]
    cdef Instance* line
    cdef int i, entry_count = state.entry_count
    if agenda.start < agenda.end:
        find_joined(state, joined)
    for i in range(agenda.start, agenda.end):
        line = &agenda.instances[i]
        if must_stop(state, 4 * state.point_count):
            return
        if align(state, joined, line.points[0], line.points[1], line.points[2]):
            if state.entry_count > entry_count:
                return


cdef inline int keep(State* state, int count, Cevians cevians) noexcept nogil:
    if (count + 1) * sizeof(Cevians) > state.scratch_size:
        state.overflowed = True
        return count
    found(state, count)[0] = cevians
    return count + 1


cdef int find_triangles(State* state, const Mask* joined, int d, int e, int f) noexcept nogil:
    """The triangles whose sides pass through d, e and f. Returns their number."""
    cdef Mask off = ~(line_through(state, d, e) | line_through(state, e, f))
    cdef Mask choices_a = joined[e] & joined[f] & off, choices_b, third
    cdef int a, b, count = 0
    while choices_a:
        a = take(&choices_a)
        choices_b = line_through(state, f, a) & joined[d] & off & ~bit(a)
        while choices_b:
            b = take(&choices_b)
            state.work += 4
            third = line_through(state, d, b) & line_through(state, e, a) & off
            if third:
                count = keep(state, count, Cevians(a, b, lowest(third), d, e, f, 0))
    return count


cdef int find_quadrangles(State* state, const Mask* joined, int a, int p, int d) noexcept nogil:
    """The triangles abc, with b < c, in which ad and two more cevians meet at p."""
    cdef Mask off = ~(line_through(state, a, p) | line_through(state, a, d))
    cdef Mask choices_b = joined[a] & joined[p] & joined[d] & off, choices_c, e, f
    cdef int b, c, count = 0
    while choices_b:
        b = take(&choices_b)
        choices_c = line_through(state, d, b) & choices_b
        while choices_c:
            c = take(&choices_c)
            state.work += 4
            e = line_through(state, p, b) & line_through(state, c, a)
            f = line_through(state, p, c) & line_through(state, a, b)
            if e and f:
                count = keep(state, count, Cevians(a, b, c, d, lowest(e), lowest(f), p))
    return count
