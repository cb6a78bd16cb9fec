from tgfast.kernels.engine.state cimport State


cdef int new_agenda() except -1
cdef State* allocate(int point_capacity) except NULL
cdef void release(State* state) noexcept
cdef bint save(State* state, State* mark) noexcept nogil
cdef void restore(State* state, const State* mark) noexcept nogil


cdef inline void* granted(void* allocated) except NULL:
    if allocated == NULL:
        raise MemoryError
    return allocated
