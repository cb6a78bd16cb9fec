from libc.math cimport fabs

from tgfast.kernels.engine.geometry cimport EQUAL, dot, log_distance
from tgfast.kernels.engine.state cimport State


cdef inline bint equal_powers(State* state, int p, int a, int b, int c, int d) noexcept nogil:
    """Whether pa·pb = pc·pd in the figure, with signs, along two lines through p."""
    return fabs(
        log_distance(state, p, a) + log_distance(state, p, b)
        - log_distance(state, p, c) - log_distance(state, p, d)
    ) < 2 * EQUAL and (dot(state, p, a, p, b) < 0) == (dot(state, p, c, p, d) < 0)
