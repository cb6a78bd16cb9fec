from tgfast.kernels.engine.interface cimport *


cdef inline uint64_t angle_of(State* state, const Item* angle) noexcept nogil:
    return minus(
        direction_of(state, angle.points[1], angle.points[2]),
        direction_of(state, angle.points[1], angle.points[0]),
    )


cdef inline uint64_t sine_of(State* state, const Item* angle) noexcept nogil:
    cdef int a = angle.points[0], b = angle.points[1], c = angle.points[2]
    return minus(log_of(state, a, c), state.tables[<int>LOG].fingerprints[diameter(a, b, c)])
