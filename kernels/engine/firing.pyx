"""Applies an instance of a rule: tests its premises, adds its conclusion and logs the reason.

Every derived fact passes through here, so no handler can add one whose premises are unknown.
The caller has seen that the instance is true in the figure, which fixes its constants.
"""

from cpython.mem cimport PyMem_Malloc
from libc.stdint cimport int64_t

from tgfast.kernels.engine.arithmetic cimport residue
from tgfast.kernels.engine.geometry cimport GAP, is_triangle
from tgfast.kernels.engine.memory cimport granted
from tgfast.kernels.engine.state cimport LOG, MAX_SLOTS, SQUARE, Entry, diameter, segment
from tgfast.kernels.engine.table cimport add_row, evaluate

from tgfast.kernels.engine.templates import compile_rule

cdef Template* templates  # by rule


cdef load_template(Template* template, rule):
    premises, conclusions = compile_rule(rule)
    rows = premises + conclusions
    triangles = rule.triangles.split()
    if (
        len(rows) > MAX_ROWS or len(triangles) > MAX_TRIANGLES
        or any([len(row.terms) > MAX_TERMS for row in rows])
    ):
        raise ValueError(f"the rule {rule.name} is too large for a template")
    template.slot_count = len(rule.slots)
    template.premise_count = len(premises)
    template.row_count = len(rows)
    for i, row in enumerate(rows):
        template.rows[i].table = row.table
        template.rows[i].size = len(row.terms)
        for j, (factor, p_power, q_power, slots) in enumerate(row.terms):
            template.rows[i].terms[j] = TemplateTerm(
                factor, p_power, q_power, slots[0], slots[len(slots) - 1],
                slots[1] if len(slots) == 3 else -1,
            )
    template.triangle_count = len(triangles)
    for i, triangle in enumerate(triangles):
        for j, slot in enumerate(triangle):
            template.triangles[i][j] = rule.slots.index(slot)


cdef Template* new_templates(rules) except NULL:
    cdef Template* loaded = <Template*>granted(PyMem_Malloc(len(rules) * sizeof(Template)))
    for number, rule in enumerate(rules):
        load_template(&loaded[<int>number], rule)
    return loaded


cdef load_templates(rules):
    global templates
    templates = new_templates(rules)


cdef inline int instantiate(
    State* state, const TemplateRow* row, const int* points, int p, int q, Term* out
) noexcept nogil:
    """Returns the number of terms, or -1 if the ends of a segment coincide."""
    cdef const TemplateTerm* term
    cdef int i, _, a, b, size = 0
    cdef int64_t coefficient
    for i in range(row.size):
        term = &row.terms[i]
        a, b = points[term.first], points[term.last]
        if a == b:
            if row.table == SQUARE:
                continue
            return -1
        coefficient = term.factor
        for _ in range(term.p_power):
            coefficient *= p
        for _ in range(term.q_power):
            coefficient *= q
        out[size].index = segment(a, b)
        out[size].coefficient = residue(coefficient)
        if state.length[out[size].index] <= GAP:
            return -1
        size += 1
        if term.vertex >= 0:  # a sine is the opposite side over the circumdiameter
            out[size].index = diameter(a, points[term.vertex], b)
            out[size].coefficient = residue(-coefficient)
            size += 1
    return size


cdef inline bint rows_known(
    State* state, const Template* template, int start, int end, const int* points, int p, int q
) noexcept nogil:
    cdef Term terms[2 * MAX_TERMS]
    cdef int i, size
    for i in range(start, end):
        size = instantiate(state, &template.rows[i], points, p, q, terms)
        if size < 0 or evaluate(&state.tables[template.rows[i].table], terms, size):
            return False
    return True


cdef inline bint add_conclusion(
    State* state, const Template* template, const int* points, int p, int q, int entry
) noexcept nogil:
    cdef Term terms[2 * MAX_TERMS]
    cdef const TemplateRow* row
    cdef int i, size
    cdef bint added = False
    for i in range(template.premise_count, template.row_count):
        row = &template.rows[i]
        if row.table != SQUARE or state.full:
            size = instantiate(state, row, points, p, q, terms)
            if size > 0 and add_row(state, &state.tables[row.table], terms, size, entry):
                added = True
    return added


cdef int log_entry(State* state, int rule, const int* points, int p, int q) noexcept nogil:
    """Returns the new entry, or -1 if the log is full."""
    cdef int i
    if state.entry_count == state.entry_capacity:
        state.overflowed = True
        return -1
    cdef Entry* entry = &state.entries[state.entry_count]
    entry.rule, entry.p, entry.q = rule, p, q
    if rule >= 0:
        for i in range(min(templates[rule].slot_count, <int>MAX_SLOTS)):
            entry.points[i] = <uint8_t>points[i]
    state.entry_count += 1
    return state.entry_count - 1


cdef bint fire_with(State* state, int rule, const int* points, int p, int q) noexcept nogil:
    """Returns whether the premises were known. A conclusion that adds nothing leaves no entry."""
    cdef const Template* template = &templates[rule]
    if not rows_known(state, template, 0, template.premise_count, points, p, q):
        return False
    if state.entry_count == state.entry_capacity:
        state.overflowed = True
    elif add_conclusion(state, template, points, p, q, state.entry_count):
        log_entry(state, rule, points, p, q)
    return True


cdef bint fire_if_proper(State* state, int rule, const int* points) noexcept nogil:
    """Fires a rule after testing that the triangles which its statement lists are real."""
    cdef const uint8_t* slots
    cdef int i
    for i in range(templates[rule].triangle_count):
        slots = templates[rule].triangles[i]
        if not is_triangle(state, points[slots[0]], points[slots[1]], points[slots[2]]):
            return False
    return fire_with(state, rule, points, 1, 1)


cdef bint adds_nothing(State* state, int rule, const int* points) noexcept nogil:
    """Whether the angles and ratios of the conclusion are known already."""
    cdef const Template* template = &templates[rule]
    cdef int i
    for i in range(template.premise_count, template.row_count):
        if template.rows[i].table <= LOG:
            if not rows_known(state, template, i, i + 1, points, 1, 1):
                return False
    return True


cdef int conclusion_size(int rule) noexcept nogil:
    return templates[rule].row_count - templates[rule].premise_count


cdef int conclusion_row(
    State* state, int rule, int row, const int* points, Term* out, int* table
) noexcept nogil:
    cdef const TemplateRow* chosen = &templates[rule].rows[templates[rule].premise_count + row]
    table[0] = chosen.table
    return instantiate(state, chosen, points, 1, 1, out)


cdef int seed(State* state, int rule, const int* points) noexcept nogil:
    """Adds a fact that is given. It always gets an entry, which is returned."""
    cdef int entry = log_entry(state, rule, points, 1, 1)
    if entry >= 0:
        add_conclusion(state, &templates[rule], points, 1, 1, entry)
    return entry
