from tgfast.kernels.engine.state cimport Stage, State


cdef void close_cevians(State* state, Stage* stage) noexcept nogil
