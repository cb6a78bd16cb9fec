from tgfast.kernels.engine.state cimport TRAIL_HEADROOM, Stage, State


cdef void check_limits(State* state) noexcept nogil


cdef inline bint trail_is_full(State* state) noexcept nogil:
    return state.trail_count + TRAIL_HEADROOM > state.trail_capacity


cdef inline bint must_stop(State* state, long work) noexcept nogil:
    """Counts work done. Every loop that can run long asks this."""
    state.work += work
    if state.work > 20000:
        check_limits(state)
    return state.stopped


cdef inline bint next_point(State* state, Stage* stage) noexcept nogil:
    """Whether the stage has a point to scan; it is then `stage.points - 1`."""
    if stage.points == state.point_count or must_stop(state, 4 * stage.points * stage.points):
        return False
    stage.points += 1
    return True


cdef inline bint next_triple(State* state, Stage* stage) noexcept nogil:
    """The same for the triples known to be collinear."""
    if stage.triples == state.triple_count or must_stop(state, state.point_count):
        return False
    stage.triples += 1
    return True
