from tgfast.kernels.engine.state cimport Stage, State


cdef void close_magnitudes(State* state, Stage* stage) noexcept nogil
