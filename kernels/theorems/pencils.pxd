from tgfast.kernels.engine.state cimport Stage, State


cdef void close_pencils(State* state, Stage* stage) noexcept nogil
