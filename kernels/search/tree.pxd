from libc.stdint cimport uint8_t, uint64_t

from tgfast.kernels.search.layered_database cimport LayeredDatabase
from tgfast.kernels.search.moves cimport MOST, Move, Set
from tgfast.kernels.search.placement cimport Place


cdef struct Step:
    # An action and its partners under the symmetry, drawn but not yet taken. The least is first.
    int count
    Move moves[3]
    int point_count
    Place places[6]
    uint8_t images[6]  # among these points

cdef struct Node:
    int count  # of moves
    int point_count
    uint64_t rank  # which the next step must exceed
    uint64_t key


cdef class Path(LayeredDatabase):
    cdef readonly int order  # of the symmetry: 1, 2 for the mirror or 3 for the rotation
    cdef readonly int max_actions
    cdef double margin
    cdef readonly uint64_t seed
    cdef readonly int step_count  # the base triangle is step 0
    cdef Node nodes[MOST]  # after each step
    cdef uint8_t images[MOST]  # the symmetry map
    cdef uint8_t partners[MOST]  # by move: the next of its step
    cdef uint8_t steps[MOST]  # by move
    cdef Set circles  # the moves that draw one
    cdef bint is_rooted  # False if some steps were forced

    cdef int reset(self, uint64_t seed, bint is_rooted) except -1
    cdef void record(self, Move move) noexcept
    cdef int centre_of(self, int circle) noexcept
    cdef Set points_on(self, int circle) noexcept
    cdef bint is_drawn(self, int centre, int point) noexcept
    cdef bint rename(self, Move* move) noexcept
    cdef bint has_circles(self, Move move) noexcept
    cdef Move image(self, Move move) noexcept
    cdef bint find_orbit(self, Move move, Step* step) noexcept
    cdef bint draw_orbit(self, Step* step) noexcept
    cdef int oldest_input(self) noexcept
    cdef bint follows(self, const Step* step) noexcept
    cdef bint is_open(self, Step* step) noexcept
    cdef bint is_child(self, Move move, Step* step) noexcept
    cdef void write(self, const Step* step) noexcept
    cdef void erase(self) noexcept
    cdef int enter(self, const Step* step, uint64_t rank) except -1
    cdef int advance(self, const Step* step, uint64_t rank) except -1
    cpdef int undo(self) except -1
    cdef int read(self, bytes action, Move* move) except -1
