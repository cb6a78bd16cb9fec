from tgfast.kernels.state cimport Stage, State


cdef void close_inversions(State* state, Stage* stage) noexcept nogil
