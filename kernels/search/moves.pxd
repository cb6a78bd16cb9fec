"""Sequences of the seventeen actions, on numbered points. A Move is an action as it is stored."""

from libc.stdint cimport uint8_t, uint64_t


cdef extern from *:
    int first_of "__builtin_ctzll" (uint64_t members) noexcept nogil  # of a set that is not empty
    int zeros_above "__builtin_clzll" (uint64_t members) noexcept nogil
    int size_of "__builtin_popcountll" (uint64_t members) noexcept nogil

ctypedef uint64_t Set  # of points or of moves

cdef enum:
    MOST = 64  # points, and moves, in a sequence
    NOBODY = 255
    MOST_KINDS = 32

cdef enum:  # the paper's, with which actions.ACTIONS begins
    BASE
    ANY_POINT
    MID_POINT
    EXTEND_EQUAL
    CENTER_CIRCLE
    FOOT
    IN_CENTER
    CIRCUMCIRCLE
    ANY_ARC
    MID_ARC
    PERPENDICULAR
    PARALLEL
    LINE_LINE
    LINE_CIRCLE_ON
    LINE_CIRCLE_OFF
    CIRCLE_CIRCLE
    ISOGONAL_CONJUGATE

cdef enum:  # as actions.Role
    EXACT
    LINE
    ALONG
    RIM
    ON_CIRCLE

cdef struct Move:
    uint8_t kind
    uint8_t inputs[4]  # padded with NOBODY

cdef struct Spelling:
    uint8_t order[4]
    bint swaps_outputs

cdef struct Seed:
    int rule
    int size
    uint8_t slots[8]

cdef struct Tie:
    # What a seed fact says outright: three slots in line, or a centre and two at one distance.
    bint is_line
    uint8_t slots[3]

cdef struct Kind:  # as actions.Kind
    int input_count
    int output_count
    bint is_free
    uint8_t roles[4]
    uint8_t anchors[4]
    int spelling_count
    Spelling spellings[8]
    Spelling reflected
    int seed_count
    Seed seeds[4]
    int tie_count
    Tie ties[4]

cdef struct Sequence:
    int count
    int point_count
    Move moves[MOST]
    uint8_t first_output[MOST]  # by move
    uint8_t maker[MOST]  # by point: its move
    Set needs[MOST]  # by point: its construction sequence

cdef int KIND_COUNT

cdef const Kind* kind_of(int kind) noexcept nogil
cdef void append(Sequence* sequence, Move move) noexcept nogil
cdef bint spell_least(Move* move) noexcept nogil
cdef int read_move(const uint8_t* row, int point_count, Move* move) except -1
cdef int read_sequence(bytes actions, Sequence* sequence) except -1


cdef inline Set only(int member) noexcept nogil:
    return <Set>1 << member


cdef inline Set below(int end) noexcept nogil:
    return only(end) - 1 if end < MOST else ~<Set>0


cdef inline int last_of(Set members) noexcept nogil:
    return MOST - 1 - zeros_above(members)


cdef inline int pop_first(Set* members) noexcept nogil:
    cdef int member = first_of(members[0])
    members[0] &= members[0] - 1
    return member


cdef inline int newest_input(Move move) noexcept nogil:
    cdef int newest = 0, i
    for i in range(4):
        if move.inputs[i] != NOBODY:
            newest = max(newest, move.inputs[i])
    return newest


cdef inline uint64_t rank_of(Move move) noexcept nogil:
    """The canonical order: by the newest input, then by kind, then by the inputs."""
    cdef uint64_t rank = newest_input(move) << 8 | move.kind
    cdef int i
    for i in range(4):
        rank = rank << 8 | move.inputs[i]
    return rank


cdef inline int newest_in_rank(uint64_t rank) noexcept nogil:
    return rank >> 40


cdef inline Move respelled(Move move, const Spelling* spelling) noexcept nogil:
    cdef Move other = move
    cdef int i
    for i in range(4):
        other.inputs[i] = move.inputs[spelling.order[i]]
    return other


cdef inline int point_in_slot(const Sequence* sequence, int index, int slot) noexcept nogil:
    """Slots are a move's inputs, from 0, and its outputs, from 4."""
    if slot < 4:
        return sequence.moves[index].inputs[slot]
    return sequence.first_output[index] + slot - 4
