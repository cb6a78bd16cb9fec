"""All the data of the deductive database.

Undo is truncation. `push` copies the State struct, which holds every count, so arrays only need
to be append-only. The few writes to older cells go through `remember`. Arrays never move.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from tgfast.kernels.engine.arithmetic cimport Mask
from tgfast.kernels.engine.bounds_checks cimport expect


cdef enum:
    MAX_POINTS = 128
    MAX_SEGMENTS = 8128  # in the log table, circumdiameters are numbered from here
    MAX_INVERTED_POINTS = 40  # the search for inversions takes n⁴ steps
    MAX_SLOTS = 12  # points in one instance of a rule
    MAX_ROW = 1024  # terms of a relation, before like ones are added
    TRAIL_HEADROOM = 1 << 19  # more than is written between two calls of check_limits

cdef enum:  # the linear tables, in the order of rows.TABLES
    DIRECTION
    LOG
    LENGTH
    SQUARE
    TABLE_COUNT

cdef enum:  # handlers that keep Classes; each has the agenda of the same number
    CONG
    MIDP
    PARA
    PERP
    EQANGLE
    EQRATIO
    SIMTRI
    CONTRI
    MAGNITUDE
    INVERSION
    CLASSES_COUNT

cdef enum:  # the other agendas that several modules use; `memory.new_agenda` gives more
    OPEN_LINES = CLASSES_COUNT
    OPEN_CIRCLES
    MERGED_POINTS
    PARALLEL_VECTORS
    CHORDS
    SHARED_AGENDA_COUNT

cdef enum:
    MAX_AGENDAS = 40
    MAX_STAGES = 30  # a set of them is an int


cdef struct Term:
    uint64_t coefficient
    int index  # a variable; in a row's history, an earlier row

cdef struct Row:
    # The pivot equals the sum of the terms, whose variables are older and in falling order.
    int pivot
    int first_term
    int term_count
    # How it was made: scale * (a relation of `entry` - the sum of the history's rows).
    int entry
    int first_history
    int history_count
    uint64_t scale

cdef struct Table:
    uint64_t* fingerprints  # by variable: random if it is free, else its row evaluated
    int* row_of  # by variable: 1 + the row that it is the pivot of, or 0
    Row* rows
    Term* terms
    Term* history
    Term* work[2]  # scratch for a reduction
    int row_count
    int term_count
    int history_count
    int capacity  # of `terms` and of `history`
    int variable_count  # segments
    int diameter_end  # one past the last circumdiameter variable
    # Fingerprints from these on may miss recent rows. That hides facts but never invents one.
    int stale_segment
    int stale_diameter
    int wasted  # work spent on rows that fresh fingerprints would have shown to be known

cdef struct Instance:
    # Something that the figure proposes and the database has not settled. The fields are the
    # business of the agenda's owner.
    uint8_t points[8]
    int first
    int second

cdef struct Agenda:
    # The open instances are [start, end). `push` copies them upwards, so a sweep may overwrite.
    Instance* instances
    int start
    int end
    int capacity

cdef struct Item:
    double key  # measured in the figure; items with equal keys form a group
    double second_key
    int next_in_bucket  # 1 + the next group with this hash, or 0
    int group  # the group's first item
    int parent  # union-find: the classes that the database knows, within the group
    int earlier_member  # -1 ends these two chains
    int earlier_root  # only items that were still a class of their own when they came
    int last_member  # the chains' heads, kept in the group's first item
    int last_root
    uint8_t points[4]

cdef struct Classes:
    Item* items
    int* buckets  # 1 + a group's first item, or 0
    int count
    int capacity
    int bucket_bits

cdef struct Locus:
    # A node in the union-find of known lines or of known circles. A root has all the points.
    Mask points
    int parent

cdef struct Entry:
    # The first reason for a fact: an instance of a rule, with the rule's numbers p and q.
    int rule  # -1 for a relation that was given
    int p
    int q
    uint8_t points[MAX_SLOTS]

cdef struct Triple:
    uint8_t first
    uint8_t middle
    uint8_t last

cdef struct Write:
    int* cell
    int old

cdef struct Stage:
    int seen  # the sum of its inputs' sizes when it last ran
    int points  # points that it has scanned
    int triples  # collinear triples that it has scanned
    int items  # items of a handler that it has scanned

cdef struct State:
    # The figure, scaled to unit size. Segments are numbered by `segment`.
    int point_count
    int point_capacity
    double* x
    double* y
    double* length
    double* log_length  # base 2
    double* direction  # in [0, 1), in units of π
    uint32_t* turns  # [a * MAX_POINTS + b]: the direction with π = 2^32, so that sums wrap

    int inverted_points  # how many of the first points inversions are looked for among
    bint full  # whether squares and sines are kept
    Table tables[TABLE_COUNT]
    Classes classes[CLASSES_COUNT]
    Agenda agendas[MAX_AGENDAS]
    int agenda_count
    Stage stages[MAX_STAGES]

    Locus* lines  # by segment
    Locus* circles
    int circle_count
    int circle_capacity
    Triple* triples  # known to be collinear, in their order on the line
    int triple_count

    Entry* entries
    int entry_count
    int entry_capacity

    Write* trail
    int trail_count
    int trail_capacity

    void* scratch  # for use within one stage
    size_t scratch_size

    long work  # since the clock was last read
    double deadline
    bint stopped  # by the deadline, a signal or a full trail
    bint overflowed  # something was dropped for want of room: still sound, maybe not closed


cdef inline int segment(int a, int b) noexcept nogil:
    expect(a != b and a >= 0 and b >= 0)
    return ((a * (a - 1)) >> 1) + b if a > b else ((b * (b - 1)) >> 1) + a


cdef inline int segment_in(State* state, int a, int b) noexcept nogil:
    """The arrays go on past the figure's segments, with what undone points have left."""
    expect(a < state.point_count and b < state.point_count)
    return segment(a, b)


cdef inline int diameter(int a, int b, int c) noexcept nogil:
    """The log table's variable for the circumdiameter of a triangle."""
    cdef int high = max(a, b, c), low = min(a, b, c)
    return MAX_SEGMENTS + high * (high - 1) * (high - 2) // 6 + segment(a + b + c - high - low, low)


cdef inline void remember(State* state, int* cell, int value) noexcept nogil:
    """Writes to a cell that may be older than the last push."""
    state.trail[state.trail_count].cell = cell
    state.trail[state.trail_count].old = cell[0]
    state.trail_count += 1
    cell[0] = value


cdef inline uint64_t direction_of(State* state, int a, int b) noexcept nogil:
    return state.tables[<int>DIRECTION].fingerprints[segment_in(state, a, b)]


cdef inline uint64_t log_of(State* state, int a, int b) noexcept nogil:
    return state.tables[<int>LOG].fingerprints[segment_in(state, a, b)]


cdef inline uint64_t length_of(State* state, int a, int b) noexcept nogil:
    return state.tables[<int>LENGTH].fingerprints[segment_in(state, a, b)]


cdef inline uint64_t square_of(State* state, int a, int b) noexcept nogil:
    if a == b:
        return 0
    return state.tables[<int>SQUARE].fingerprints[segment_in(state, a, b)]
