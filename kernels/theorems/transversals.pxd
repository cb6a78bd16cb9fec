from tgfast.kernels.engine.state cimport Stage, State


cdef void close_transversals(State* state, Stage* stage) noexcept nogil
