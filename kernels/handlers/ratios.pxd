from tgfast.kernels.engine.state cimport Stage, State


cdef void close_ratios(State* state, Stage* stage) noexcept nogil
