"""The database's memory: one lazily committed block, and marks to return to."""

from posix.mman cimport *
from posix.unistd cimport _SC_PAGESIZE, sysconf

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from tgfast.kernels.engine.bounds_checks cimport CHECKED, expect, poison, unpoison
from tgfast.kernels.engine.state cimport *
from tgfast.kernels.engine.table cimport drop_rows, refresh_diameters

cdef struct Block:
    char* start  # NULL while only measuring
    size_t used

cdef int agenda_count = SHARED_AGENDA_COUNT


cdef int new_agenda() except -1:
    """The number of an agenda that every database will have. Call it on import."""
    global agenda_count
    if agenda_count == MAX_AGENDAS:
        raise ValueError(f"a database may have at most {MAX_AGENDAS} agendas")
    agenda_count += 1
    return agenda_count - 1


cdef inline size_t round_up(size_t size, size_t unit) noexcept:
    return (size + unit - 1) // unit * unit


cdef void* carve_fenced(Block* block, size_t size) noexcept:
    """The piece ends at a forbidden page. Otherwise an overrun would only reach the next piece."""
    cdef size_t page = sysconf(_SC_PAGESIZE), offset = round_up(block.used, page)
    cdef size_t room = round_up(size + 256, page)
    block.used = offset + room + page
    if block.start == NULL:
        return NULL
    cdef int status = mprotect(block.start + offset + room, page, PROT_NONE)
    expect(status == 0)
    poison(block.start + offset, room - size)
    return block.start + offset + room - size


cdef void* carve(Block* block, size_t size) noexcept:
    if CHECKED:
        return carve_fenced(block, size)
    cdef size_t offset = block.used
    block.used += round_up(size, 64)
    return block.start + offset if block.start else NULL


cdef void lay_out_table(Block* block, Table* table, int variables) noexcept:
    table.capacity = 32 * variables + (1 << 17)
    table.diameter_end = table.stale_diameter = MAX_SEGMENTS
    table.fingerprints = <uint64_t*>carve(block, variables * sizeof(uint64_t))
    table.row_of = <int*>carve(block, variables * sizeof(int))
    table.rows = <Row*>carve(block, variables * sizeof(Row))
    table.terms = <Term*>carve(block, table.capacity * sizeof(Term))
    table.history = <Term*>carve(block, table.capacity * sizeof(Term))
    table.work[0] = <Term*>carve(block, (variables + MAX_ROW) * sizeof(Term))
    table.work[1] = <Term*>carve(block, (variables + MAX_ROW) * sizeof(Term))


cdef void lay_out_classes(Block* block, Classes* classes, int capacity) noexcept:
    classes.capacity = capacity
    classes.bucket_bits = 1
    # Few figures come near the capacity, and a small table stays in the processor's cache.
    while 1 << classes.bucket_bits < min(capacity, max(capacity // 4, 1 << 14)):
        classes.bucket_bits += 1
    classes.items = <Item*>carve(block, capacity * sizeof(Item))
    classes.buckets = <int*>carve(block, sizeof(int) << classes.bucket_bits)


cdef void lay_out(Block* block, State* state, int points) noexcept:
    cdef int segments = points * (points - 1) // 2, triangles = segments * (points - 2) // 3, i
    cdef int inverted = min(points, <int>MAX_INVERTED_POINTS)
    memset(state, 0, sizeof(State))
    block.used = round_up(sizeof(State), 64)
    state.point_capacity = points
    state.inverted_points = inverted
    state.x = <double*>carve(block, points * sizeof(double))
    state.y = <double*>carve(block, points * sizeof(double))
    state.length = <double*>carve(block, segments * sizeof(double))
    state.log_length = <double*>carve(block, segments * sizeof(double))
    state.direction = <double*>carve(block, segments * sizeof(double))
    state.turns = <uint32_t*>carve(block, points * MAX_POINTS * sizeof(uint32_t))
    for i in range(TABLE_COUNT):
        lay_out_table(block, &state.tables[i], MAX_SEGMENTS + triangles if i == LOG else segments)

    state.trail_capacity = 2 * TRAIL_HEADROOM
    for i in range(CLASSES_COUNT):
        if i == INVERSION:
            lay_out_classes(block, &state.classes[i], (inverted * inverted) ** 2 // 16)
        elif i == EQANGLE:
            lay_out_classes(block, &state.classes[i], 3 * triangles)
        elif i in (SIMTRI, CONTRI, EQRATIO, MAGNITUDE):
            lay_out_classes(block, &state.classes[i], 3 * triangles // 2)
        else:
            lay_out_classes(block, &state.classes[i], 2 * segments)
        state.trail_capacity += 2 * state.classes[i].capacity
    state.trail = <Write*>carve(block, state.trail_capacity * sizeof(Write))
    state.agenda_count = agenda_count
    for i in range(agenda_count):
        state.agendas[i].capacity = triangles + (1 << 16)
        state.agendas[i].instances = <Instance*>carve(
            block, state.agendas[i].capacity * sizeof(Instance)
        )

    state.lines = <Locus*>carve(block, segments * sizeof(Locus))
    state.circle_capacity = triangles
    state.circles = <Locus*>carve(block, triangles * sizeof(Locus))
    state.triples = <Triple*>carve(block, triangles * sizeof(Triple))
    state.entry_capacity = triangles + 4 * segments + (1 << 16)
    state.entries = <Entry*>carve(block, state.entry_capacity * sizeof(Entry))
    state.scratch_size = 1 << 22
    state.scratch = carve(block, state.scratch_size)


cdef size_t block_size(int point_capacity) noexcept:
    cdef State sample
    cdef Block block = Block(NULL, 0)
    lay_out(&block, &sample, point_capacity)
    return block.used


cdef State* allocate(int point_capacity) except NULL:
    cdef void* start = mmap(
        NULL, block_size(point_capacity), PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0,
    )
    if start == MAP_FAILED:
        raise MemoryError(f"no room for a database of {point_capacity} points")
    cdef Block block = Block(<char*>start, 0)
    lay_out(&block, <State*>start, point_capacity)
    return <State*>start


cdef void release(State* state) noexcept:
    cdef size_t size = block_size(state.point_capacity)
    unpoison(state, size)
    munmap(state, size)


cdef bint save(State* state, State* mark) noexcept nogil:
    """Fills the mark that `restore` returns to. False if some open instances found no room."""
    cdef Agenda* agenda
    cdef int i, size
    cdef bint has_room = True
    for i in range(TABLE_COUNT):
        refresh_diameters(&state.tables[i])
    mark[0] = state[0]
    for i in range(state.agenda_count):
        agenda = &state.agendas[i]
        size = min(agenda.end - agenda.start, agenda.capacity - agenda.end)
        has_room &= size == agenda.end - agenda.start
        memcpy(
            agenda.instances + agenda.end, agenda.instances + agenda.start, size * sizeof(Instance)
        )
        agenda.start = agenda.end
        agenda.end += size
    return has_room


cdef void restore(State* state, const State* mark) noexcept nogil:
    cdef int row_counts[<int>TABLE_COUNT]
    cdef int i
    for i in range(state.trail_count - 1, mark.trail_count - 1, -1):
        state.trail[i].cell[0] = state.trail[i].old
    for i in range(TABLE_COUNT):
        row_counts[i] = state.tables[i].row_count
    state[0] = mark[0]
    for i in range(TABLE_COUNT):
        drop_rows(&state.tables[i], row_counts[i])
