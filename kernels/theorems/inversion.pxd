from tgfast.kernels.engine.state cimport Stage, State


cdef void close_inversions(State* state, Stage* stage) noexcept nogil
