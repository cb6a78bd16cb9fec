from tgfast.kernels.state cimport Stage, State


cdef void close_sines(State* state, Stage* stage) noexcept nogil
