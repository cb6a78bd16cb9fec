from tgfast.kernels.engine.state cimport Stage, State


cdef void close_harmonics(State* state, Stage* stage) noexcept nogil
