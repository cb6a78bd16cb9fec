from tgfast.kernels.state cimport Stage, State


cdef void close_squares(State* state, Stage* stage) noexcept nogil
