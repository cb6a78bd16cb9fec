from libc.stdint cimport uint8_t

from tgfast.kernels.engine.state cimport State, Term


cdef enum:
    MAX_TERMS = 8
    MAX_ROWS = 16
    MAX_TRIANGLES = 16

cdef struct TemplateTerm:
    short factor
    uint8_t p_power
    uint8_t q_power
    uint8_t first  # slots
    uint8_t last
    short vertex  # of a sine, else -1

cdef struct TemplateRow:
    int table
    int size
    TemplateTerm terms[MAX_TERMS]

cdef struct Template:
    int slot_count
    int premise_count
    int row_count
    TemplateRow rows[MAX_ROWS]  # the premises, then the conclusion
    int triangle_count
    uint8_t triangles[MAX_TRIANGLES][3]

cdef Template* new_templates(rules) except NULL
cdef load_templates(rules)
cdef int log_entry(State* state, int rule, const int* points, int p, int q) noexcept nogil
cdef bint fire_with(State* state, int rule, const int* points, int p, int q) noexcept nogil
cdef bint fire_if_proper(State* state, int rule, const int* points) noexcept nogil
cdef bint adds_nothing(State* state, int rule, const int* points) noexcept nogil
cdef int conclusion_size(int rule) noexcept nogil
cdef int conclusion_row(
    State* state, int rule, int row, const int* points, Term* out, int* table
) noexcept nogil
cdef int seed(State* state, int rule, const int* points) noexcept nogil


cdef inline bint fire(State* state, int rule, const int* points) noexcept nogil:
    return fire_with(state, rule, points, 1, 1)
