from tgfast.kernels.engine.state cimport State, Term


cdef int log_entry(State* state, int rule, const int* points, int p, int q) noexcept nogil
cdef bint fire_with(State* state, int rule, const int* points, int p, int q) noexcept nogil
cdef bint fire_if_proper(State* state, int rule, const int* points) noexcept nogil
cdef bint adds_nothing(State* state, int rule, const int* points) noexcept nogil
cdef int conclusion_size(int rule) noexcept nogil
cdef int conclusion_row(
    State* state, int rule, int row, const int* points, Term* out, int* table
) noexcept nogil
cdef int seed(State* state, int rule, const int* points) noexcept nogil


cdef inline bint fire(State* state, int rule, const int* points) noexcept nogil:
    return fire_with(state, rule, points, 1, 1)
