from tgfast.kernels.state cimport Stage, State


cdef void close_similar(State* state, Stage* stage) noexcept nogil
cdef void close_congruent(State* state, Stage* stage) noexcept nogil
