from tgfast.kernels.engine.state cimport Stage, State


cdef void close_centres(State* state, Stage* stage) noexcept nogil
cdef void close_triangle_centres(State* state, Stage* stage) noexcept nogil
