from libc.stdint cimport uint64_t

from tgfast.kernels.engine.arithmetic cimport plus, times
from tgfast.kernels.engine.bounds_checks cimport expect
from tgfast.kernels.engine.state cimport MAX_SEGMENTS, State, Table, Term


cdef void add_variables(Table* table, int start, int end) noexcept nogil
cdef bint add_row(State* state, Table* table, Term* terms, int count, int entry) noexcept nogil
cdef void refresh_segments(Table* table) noexcept nogil
cdef void refresh_diameters(Table* table) noexcept nogil
cdef void drop_rows(Table* table, int end) noexcept nogil
cdef bint express(Table* table, Term* terms, int count, uint64_t* weights) noexcept nogil


cdef inline bint has_variable(Table* table, int variable) noexcept nogil:
    return 0 <= variable < table.variable_count or MAX_SEGMENTS <= variable < table.diameter_end


cdef inline uint64_t evaluate(Table* table, const Term* terms, int count) noexcept nogil:
    """Zero exactly when the table shows the sum to be constant."""
    cdef uint64_t total = 0
    cdef int i
    for i in range(count):
        expect(has_variable(table, terms[i].index))
        total = plus(total, times(terms[i].coefficient, table.fingerprints[terms[i].index]))
    return total
