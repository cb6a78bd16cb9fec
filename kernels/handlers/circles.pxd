from tgfast.kernels.engine.state cimport Stage, State


cdef void close_circles(State* state, Stage* stage) noexcept nogil
