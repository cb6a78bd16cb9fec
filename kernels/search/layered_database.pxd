from libc.stdint cimport uint8_t, uint64_t

from tgfast.kernels.engine.database cimport Database
from tgfast.kernels.engine.state cimport Entry, State
from tgfast.kernels.search.claims cimport Claim
from tgfast.kernels.search.moves cimport MOST, Sequence, Set
from tgfast.kernels.search.placement cimport Place


cdef enum:
    MOST_LAYERS = MOST + 8
    MOST_ROWS = MOST * MOST // 2
    MOST_AIMS = 16

cdef struct Support:
    Set needs  # the proof sequence
    Set leans  # the same, but taking every earlier claim for granted once its points are there

cdef struct Reason:
    Support support  # empty until it is asked for
    bint is_counted  # by the trace in progress


cdef class LayeredDatabase:
    cdef Database database
    cdef State* state
    cdef int stages
    cdef Sequence sequence
    cdef Place places[MOST]

    cdef Set laid  # the moves whose points and seed facts the database has
    cdef Set layers[MOST_LAYERS]  # what was laid at each push
    cdef uint8_t numbers[MOST]  # by point of the sequence: its number in the database
    cdef Set needs[MOST]  # by point of the database: its construction sequence

    cdef Reason* reasons  # by entry
    cdef int reason_count  # those that are in use
    cdef uint64_t weights[MOST_ROWS]

    cdef int open_layer(self) except -1
    cpdef int lift(self) except -1
    cpdef int clear(self) except -1
    cdef void put(self, Set moves) noexcept
    cdef int deduce(self, const Claim* aims, int aim_count) except -1
    cdef Entry entry_of(self, const Claim* claim) noexcept
    cdef bint has(self, const Claim* claim) noexcept
    cdef void grant(self, const Claim* claim) noexcept
    cdef Set construction(self, const Claim* claim) noexcept
    cdef Support support(self, const Entry* entry) noexcept
    cdef Support proof(self, const Claim* claim) noexcept

    cdef int read_laid(self, fact, Claim* claim) except -1
    cdef int cite(self, const Entry* entry, int index, int* cited) noexcept
    cdef void ready_reasons(self) noexcept
    cdef int edges_of(self, const Entry* entry) noexcept
