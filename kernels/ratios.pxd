from tgfast.kernels.state cimport Stage, State


cdef void close_ratios(State* state, Stage* stage) noexcept nogil
