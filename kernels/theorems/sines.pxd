from tgfast.kernels.engine.state cimport Stage, State


cdef void close_sines(State* state, Stage* stage) noexcept nogil
