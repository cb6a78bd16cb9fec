from tgfast.kernels.engine.state cimport Stage, State


cdef void close_incidences(State* state, Stage* stage) noexcept nogil
