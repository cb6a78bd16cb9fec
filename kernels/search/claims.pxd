from libc.stdint cimport uint8_t

from tgfast.kernels.engine.firing cimport MAX_TERMS
from tgfast.kernels.engine.state cimport Entry, State, Term


cdef enum:  # in the order of actions.PREDICATES
    COLLINEAR
    CYCLIC
    RIGHT_ANGLE
    MIDPOINT
    EQUAL_LENGTHS
    EQUAL_ANGLES
    SAME_DIRECTION
    SIMILAR
    EQUAL_RATIOS
    PREDICATE_COUNT

cdef struct Claim:
    uint8_t predicate
    uint8_t points[8]

cdef struct Relation:
    int table
    int size
    Term terms[MAX_TERMS]

cdef int size_of_claim(int predicate) noexcept nogil
cdef int read_claim(fact, int point_count, Claim* claim) except -1
cdef tuple write_claim(const Claim* claim)

# A claim about the database's points is handled as an entry whose premises are its own rows.
cdef Entry as_entry(State* state, int predicate, const uint8_t* points) noexcept nogil
cdef bint concluded_by(const Entry* entry, Claim* claim) noexcept nogil
cdef int slot_count(const Entry* entry) noexcept nogil
cdef int premise_count(const Entry* entry) noexcept nogil
cdef void premise(const Entry* entry, int index, Relation* relation) noexcept nogil
cdef bint is_known(State* state, const Entry* entry) noexcept nogil
cdef void assume(State* state, const Entry* entry) noexcept nogil
