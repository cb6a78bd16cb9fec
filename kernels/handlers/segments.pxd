from tgfast.kernels.engine.state cimport Stage, State


cdef void close_segments(State* state, Stage* stage) noexcept nogil
