from tgfast.kernels.state cimport Stage, State


cdef void close_transversals(State* state, Stage* stage) noexcept nogil
