from tgfast.kernels.engine.state cimport State, Term


cdef struct Goal:
    # A row that must become known, unless it or a later row with `or_next` before it does.
    int table
    int size
    Term* terms
    bint or_next

cdef void add_point(State* state, double x, double y) noexcept nogil
cdef bint reached(State* state, const Goal* goals, int goal_count) noexcept nogil
cdef bint close(State* state, int stages, const Goal* goals, int goal_count) noexcept nogil
