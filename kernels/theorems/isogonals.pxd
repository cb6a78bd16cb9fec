from tgfast.kernels.engine.state cimport Stage, State


cdef void close_isogonals(State* state, Stage* stage) noexcept nogil
