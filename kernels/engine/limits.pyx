"""What stops a closure early: the deadline, a signal, or a full trail.

Loops count their work, and the limits are looked at after every so much. Once stopped, a stage
finishes the point that it is scanning, but only lists what it finds there on its agendas. So the
next closure goes on where this one ended, and loses nothing.
"""

from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec


cdef extern from "Python.h":
    int PyErr_CheckSignals()  # declared without `except`: the error waits for Database.close


cdef void check_limits(State* state) noexcept nogil:
    cdef timespec now
    state.work = 0
    if state.stopped:
        return
    if trail_is_full(state):
        state.overflowed = state.stopped = True
    clock_gettime(CLOCK_MONOTONIC, &now)
    if now.tv_sec + 1e-9 * now.tv_nsec > state.deadline:
        state.stopped = True
    with gil:
        if PyErr_CheckSignals() < 0:
            state.stopped = True
