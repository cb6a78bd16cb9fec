from tgfast.kernels.engine.state cimport Stage, State


cdef void close_squares(State* state, Stage* stage) noexcept nogil
