from tgfast.kernels.engine.arithmetic cimport Mask
from tgfast.kernels.engine.state cimport Locus, State, remember, segment_in


cdef inline int locus_root(const Locus* loci, int index) noexcept nogil:
    while loci[index].parent != index:
        index = loci[index].parent
    return index


cdef inline void add_to_locus(State* state, Locus* root, Mask points) noexcept nogil:
    cdef int* words = <int*>&root.points
    cdef int i
    points |= root.points
    for i in range(4):
        if words[i] != (<int*>&points)[i]:
            remember(state, &words[i], (<int*>&points)[i])


cdef inline void unite_loci(State* state, Locus* loci, int first, int second) noexcept nogil:
    first, second = locus_root(loci, first), locus_root(loci, second)
    if first != second:
        first, second = min(first, second), max(first, second)
        add_to_locus(state, &loci[first], loci[second].points)
        remember(state, &loci[second].parent, first)


cdef inline Mask line_through(State* state, int a, int b) noexcept nogil:
    """The points known to lie on line ab, with a and b."""
    return state.lines[locus_root(state.lines, segment_in(state, a, b))].points
