from tgfast.kernels.engine.state cimport Stage, State


cdef void close_twins(State* state, Stage* stage) noexcept nogil
