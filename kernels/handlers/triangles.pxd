from libc.stdint cimport uint64_t

from tgfast.kernels.engine.geometry cimport EQUAL
from tgfast.kernels.engine.state cimport State


cdef enum:  # the tests of similarity, in the order of their rules
    BY_AA
    BY_SAS
    BY_SSS
    BY_SSA
    NOT_YET
    ALREADY

cdef struct Similarity:
    int test
    int first  # the corners that play A and B in the test's rule
    int second

ctypedef void (*AddShape)(State* state, int a, int b, int c, int extra) noexcept nogil


cdef inline Similarity compare_sides(
    const uint64_t* turned, const uint64_t* scaled, int right_corner
) noexcept nogil:
    """Given how the side opposite each corner is turned and scaled, from one triangle to another.

    SSA counts only if the third corner is not the right one (-1 if none is).
    """
    cdef int i, j, k
    if turned[0] == turned[1] == turned[2]:
        return Similarity(ALREADY if scaled[0] == scaled[1] == scaled[2] else BY_AA, 0, 1)
    for i in range(3):
        j, k = (i + 1) % 3, (i + 2) % 3
        if scaled[j] != scaled[k]:
            continue
        if turned[j] == turned[k]:
            return Similarity(BY_SAS, i, j)
        if scaled[i] == scaled[j]:
            return Similarity(BY_SSS, i, j)
        if turned[i] == turned[j]:
            j, k = k, j
        if turned[i] == turned[k] and k != right_corner:
            return Similarity(BY_SSA, i, j)
    return Similarity(NOT_YET, 0, 0)


cdef inline void add_in_order(
    State* state, AddShape add, int a, int b, int c, int extra,
    double facing_a, double facing_b, double facing_c,
) noexcept nogil:
    """Adds the corners from the smallest angle to the largest; with ties, in each such order."""
    if facing_a > facing_b:
        a, b, facing_a, facing_b = b, a, facing_b, facing_a
    if facing_b > facing_c:
        b, c, facing_b, facing_c = c, b, facing_c, facing_b
    if facing_a > facing_b:
        a, b, facing_a, facing_b = b, a, facing_b, facing_a
    add(state, a, b, c, extra)
    if facing_b - facing_a < EQUAL:
        add(state, b, a, c, extra)
    if facing_c - facing_b < EQUAL:
        add(state, a, c, b, extra)
    if facing_c - facing_a < EQUAL:
        add(state, b, c, a, extra)
        add(state, c, a, b, extra)
        add(state, c, b, a, extra)
