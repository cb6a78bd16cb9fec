from tgfast.kernels.state cimport Stage, State


cdef void close_pencils(State* state, Stage* stage) noexcept nogil
