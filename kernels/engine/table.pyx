"""Chasing: a table of linear relations, as append-only echelon rows modulo 2^61 - 1.

The newest variable of a row is its pivot, so a new point rarely disturbs old fingerprints. Rows
are reduced only until their first variable is free, which keeps them sparse. Constants stay out.
Only independent relations are kept, so whatever follows from them does so in exactly one way,
and `express` finds the same reason at any later time.
"""

from tgfast.kernels.engine.arithmetic cimport PRIME, minus, scramble
from tgfast.kernels.engine.state cimport Row

cdef enum:
    SMALL = 64
    FRESH = 0x7FFFFFFF

cdef uint64_t small_inverses[SMALL]


cdef uint64_t inverse_by_power(uint64_t value) noexcept nogil:
    cdef uint64_t result = 1, exponent = PRIME - 2
    while exponent:
        if exponent & 1:
            result = times(result, value)
        value = times(value, value)
        exponent >>= 1
    return result


for small in range(1, SMALL):
    small_inverses[small] = inverse_by_power(small)


cdef inline uint64_t inverse(uint64_t value) noexcept nogil:
    # Nearly every leading coefficient is a small integer over a small power of two.
    cdef uint64_t factor = 1
    while factor <= 16:
        if value < SMALL:
            return times(small_inverses[value], factor)
        if PRIME - value < SMALL:
            return PRIME - times(small_inverses[PRIME - value], factor)
        value = plus(value, value)
        factor *= 2
    return times(inverse_by_power(value), factor)


cdef inline uint64_t free_fingerprint(int variable) noexcept nogil:
    # `scramble` maps some doubled counts to doubled values, which would read as a ratio of 2.
    # No number this far from zero is a small multiple of its neighbours.
    return scramble(variable + 0x243F6A8885A308D3ULL) >> 4


cdef void add_variables(Table* table, int start, int end) noexcept nogil:
    cdef int variable
    for variable in range(start, end):
        table.fingerprints[variable] = free_fingerprint(variable)
    if start < MAX_SEGMENTS:
        table.variable_count = end
    else:
        table.diameter_end = end


cdef inline void mark_stale(Table* table, int pivot) noexcept nogil:
    if pivot < MAX_SEGMENTS:
        table.stale_segment = min(table.stale_segment, pivot + 1)
        table.stale_diameter = MAX_SEGMENTS
    elif pivot + 1 < table.diameter_end:
        table.stale_diameter = min(table.stale_diameter, pivot + 1)


cdef inline void refresh_range(Table* table, int start, int end) noexcept nogil:
    cdef int variable
    cdef Row* row
    for variable in range(start, end):
        if table.row_of[variable]:
            row = &table.rows[table.row_of[variable] - 1]
            table.fingerprints[variable] = evaluate(
                table, table.terms + row.first_term, row.term_count
            )


cdef void refresh_segments(Table* table) noexcept nogil:
    refresh_range(table, table.stale_segment, table.variable_count)
    table.stale_segment = FRESH
    table.wasted = 0


cdef void refresh_diameters(Table* table) noexcept nogil:
    refresh_segments(table)
    refresh_range(table, table.stale_diameter, table.diameter_end)
    table.stale_diameter = FRESH


cdef void refresh_if_due(Table* table, bint with_diameters) noexcept nogil:
    """Refreshes once reducing known relations has cost as much as a refresh does."""
    cdef int cost = max(0, table.variable_count - table.stale_segment)
    if with_diameters:
        if table.wasted > cost + max(0, table.diameter_end - table.stale_diameter):
            refresh_diameters(table)
    elif table.wasted > cost:
        refresh_segments(table)


cdef inline int sort_terms(const Term* terms, int count, Term* out) noexcept nogil:
    """Falling order, like terms added, zeros dropped."""
    cdef int i, j, size = 0
    for i in range(count):
        j = i
        while j > 0 and out[j - 1].index < terms[i].index:
            out[j] = out[j - 1]
            j -= 1
        out[j] = terms[i]
    for i in range(count):
        if size and out[size - 1].index == out[i].index:
            out[size - 1].coefficient = plus(out[size - 1].coefficient, out[i].coefficient)
        else:
            out[size] = out[i]
            size += 1
        if out[size - 1].coefficient == 0:
            size -= 1
    return size


cdef inline int substitute(
    Table* table, const Row* row, const Term* terms, int count, Term* out
) noexcept nogil:
    """Replaces the first term's variable by its row."""
    cdef uint64_t factor = terms[0].coefficient, coefficient
    cdef const Term* tail = table.terms + row.first_term
    cdef int i = 1, j, size = 0
    for j in range(row.term_count):
        while i < count and terms[i].index > tail[j].index:
            out[size] = terms[i]
            size += 1
            i += 1
        coefficient = times(factor, tail[j].coefficient)
        if i < count and terms[i].index == tail[j].index:
            coefficient = plus(coefficient, terms[i].coefficient)
            i += 1
        out[size].coefficient = coefficient
        out[size].index = tail[j].index
        size += coefficient != 0
    while i < count:
        out[size] = terms[i]
        size += 1
        i += 1
    return size


cdef bint add_row(State* state, Table* table, Term* terms, int count, int entry) noexcept nogil:
    """Adds the relation unless it is known. Returns whether it was new."""
    if evaluate(table, terms, count) == 0:
        return False
    cdef int longest = table.variable_count + table.diameter_end - MAX_SEGMENTS
    if max(table.term_count, table.history_count) + longest > table.capacity:
        state.overflowed = True
        return False

    cdef Term* current = table.work[0]
    cdef Term* spare = table.work[1]
    cdef Term* history = table.history + table.history_count
    cdef int size = sort_terms(terms, count, current), steps = 0, work = 0, i
    cdef bint has_diameters = current[0].index >= MAX_SEGMENTS
    while size and table.row_of[current[0].index]:
        history[steps].coefficient = current[0].coefficient
        history[steps].index = table.row_of[current[0].index] - 1
        size = substitute(table, &table.rows[history[steps].index], current, size, spare)
        current, spare = spare, current
        steps += 1
        work += size + 4
    state.work += work
    if size == 0:
        table.wasted += work
        refresh_if_due(table, has_diameters)
        return False

    cdef Row* row = &table.rows[table.row_count]
    cdef Term* tail = table.terms + table.term_count
    row.pivot = current[0].index
    row.scale = inverse(current[0].coefficient)
    row.entry = entry
    row.first_term = table.term_count
    row.term_count = size - 1
    row.first_history = table.history_count
    row.history_count = steps
    for i in range(1, size):
        tail[i - 1].index = current[i].index
        tail[i - 1].coefficient = times(PRIME - row.scale, current[i].coefficient)
    table.term_count += size - 1
    table.history_count += steps
    table.row_count += 1
    table.row_of[row.pivot] = table.row_count
    table.fingerprints[row.pivot] = evaluate(table, tail, size - 1)
    mark_stale(table, row.pivot)
    return True


cdef void drop_rows(Table* table, int end) noexcept nogil:
    """Forgets the rows from row_count to `end`, once the counts have been restored."""
    cdef int i, pivot
    for i in range(table.row_count, end):
        pivot = table.rows[i].pivot
        table.row_of[pivot] = 0
        table.fingerprints[pivot] = free_fingerprint(pivot)
        if has_variable(table, pivot):
            mark_stale(table, pivot)
    refresh_diameters(table)


cdef bint express(Table* table, Term* terms, int count, uint64_t* weights) noexcept nogil:
    """Writes a known relation as a sum of the relations as they were added, one weight a row.

    `weights` starts as zeros. Returns False if the relation does not follow.
    """
    cdef Term* current = table.work[0]
    cdef Term* spare = table.work[1]
    cdef Term* history
    cdef int size = sort_terms(terms, count, current), i, j
    while size:
        i = table.row_of[current[0].index] - 1
        if i < 0:
            return False
        weights[i] = current[0].coefficient
        size = substitute(table, &table.rows[i], current, size, spare)
        current, spare = spare, current
    for i in range(table.row_count - 1, -1, -1):
        if weights[i]:
            weights[i] = times(weights[i], table.rows[i].scale)
            history = table.history + table.rows[i].first_history
            for j in range(table.rows[i].history_count):
                weights[history[j].index] = minus(
                    weights[history[j].index], times(weights[i], history[j].coefficient)
                )
    return True
