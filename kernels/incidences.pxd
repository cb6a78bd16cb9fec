from tgfast.kernels.state cimport Stage, State


cdef void close_incidences(State* state, Stage* stage) noexcept nogil
