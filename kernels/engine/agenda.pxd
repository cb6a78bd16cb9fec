"""Agendas: the instances that the figure proposes wait here until the database settles them."""

from libc.stdint cimport uint8_t

from tgfast.kernels.engine.limits cimport must_stop
from tgfast.kernels.engine.state cimport Agenda, Instance, State

# Applies a rule if it can. True means that the instance needs no further attention.
ctypedef bint (*Settle)(State* state, Instance* instance) noexcept nogil


cdef inline Instance instance_of(int a, int b, int c, int d) noexcept nogil:
    cdef Instance instance
    instance.points[0] = <uint8_t>a
    instance.points[1] = <uint8_t>b
    instance.points[2] = <uint8_t>c
    instance.points[3] = <uint8_t>d
    instance.points[4] = instance.points[5] = instance.points[6] = instance.points[7] = 0
    instance.first = instance.second = 0
    return instance


cdef inline void postpone(State* state, int which, Instance instance) noexcept nogil:
    cdef Agenda* agenda = &state.agendas[which]
    if agenda.end == agenda.capacity:
        state.overflowed = True
    else:
        agenda.instances[agenda.end] = instance
        agenda.end += 1


cdef inline void offer(State* state, int which, Settle settle, Instance instance) noexcept nogil:
    if must_stop(state, 1) or not settle(state, &instance):
        postpone(state, which, instance)


cdef inline void sweep(State* state, int which, Settle settle) noexcept nogil:
    """Tries every open instance once, oldest first. `settle` may not add to this agenda."""
    cdef Agenda* agenda = &state.agendas[which]
    cdef int i, kept = agenda.start
    for i in range(agenda.start, agenda.end):
        if must_stop(state, 4) or not settle(state, &agenda.instances[i]):
            agenda.instances[kept] = agenda.instances[i]
            kept += 1
    agenda.end = kept
