from tgfast.kernels.engine.state cimport DIRECTION, LENGTH, LOG, SQUARE, Stage, State, Term

ctypedef void (*Run)(State* state, Stage* stage) noexcept nogil

cdef enum:
    READS_ANGLES = 1 << DIRECTION
    READS_RATIOS = 1 << LOG
    READS_SUMS = 1 << LENGTH
    READS_SQUARES = 1 << SQUARE
    READS_ALL = READS_ANGLES | READS_RATIOS | READS_SUMS | READS_SQUARES

cdef struct Goal:
    # A row that must become known, unless it or a later row with `or_next` before it does.
    int table
    int size
    Term* terms
    bint or_next

cdef add_stage(str name, Run run, int reads)
cdef require_stages()
cdef void add_point(State* state, double x, double y) noexcept nogil
cdef bint reached(State* state, const Goal* goals, int goal_count) noexcept nogil
cdef bint close(State* state, int stages, const Goal* goals, int goal_count) noexcept nogil
