from tgfast.kernels.engine.state cimport Stage, State


cdef void close_radical_axes(State* state, Stage* stage) noexcept nogil
