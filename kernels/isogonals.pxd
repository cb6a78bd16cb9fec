from tgfast.kernels.state cimport Stage, State


cdef void close_isogonals(State* state, Stage* stage) noexcept nogil
