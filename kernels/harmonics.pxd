from tgfast.kernels.state cimport Stage, State


cdef void close_harmonics(State* state, Stage* stage) noexcept nogil
