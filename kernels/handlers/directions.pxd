from tgfast.kernels.engine.state cimport Stage, State


cdef void close_parallels(State* state, Stage* stage) noexcept nogil
cdef void close_perpendiculars(State* state, Stage* stage) noexcept nogil
