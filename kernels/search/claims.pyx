"""The facts that the search asks about, and the rows behind them and behind a rule's premises."""

from cpython.mem cimport PyMem_Malloc
from libc.math cimport fabs
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from tgfast.kernels.engine.arithmetic cimport residue
from tgfast.kernels.engine.firing cimport *
from tgfast.kernels.engine.geometry cimport cross as area
from tgfast.kernels.engine.memory cimport granted
from tgfast.kernels.engine.state cimport SQUARE, segment
from tgfast.kernels.engine.table cimport add_row, evaluate
from tgfast.kernels.search.moves cimport MOST
from tgfast.kernels.search.placement cimport Place, cross, dot, norm, read_figure

from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import RULES
from tgfast.kernels.search.actions import PREDICATES
from tgfast.language.predicates import PREDICATES as SIZES

cdef double TOLERANCE = 1e-7

if len(PREDICATES) != PREDICATE_COUNT:
    raise NotImplementedError("claims.pxd must number each of actions.PREDICATES")
cdef int sizes[PREDICATE_COUNT]
sizes = [SIZES[each].arity for each in PREDICATES]


cdef tautology(str name, bint mirrored):
    slots = "ABCDEFGH"[: SIZES[name].arity]
    return Rule(name, slots, f"{name} {slots}", f"{name} {slots}", mirrored=mirrored)


cdef Claim* new_conclusions(rules) except NULL:
    """By rule, on its slots. The predicate is PREDICATE_COUNT if the conclusion is no claim."""
    cdef Claim* loaded = <Claim*>granted(PyMem_Malloc(len(rules) * sizeof(Claim)))
    cdef int number
    for number, rule in enumerate(rules):
        name, *words = rule.conclusion.split()
        slots = "".join(words)
        loaded[number].predicate = PREDICATE_COUNT
        if name in PREDICATES and len(slots) == SIZES[name].arity:
            loaded[number].predicate = PREDICATES.index(name)
            for i, slot in enumerate(slots):
                loaded[number].points[i] = rule.slots.index(slot)
    return loaded


# After the engine's rules comes one for each claim, and one for mirrored similar triangles.
cdef int FIRST_CLAIM = len(RULES)
STATEMENTS = [*RULES, *[tautology(each, False) for each in PREDICATES], tautology("simtri", True)]
cdef Template* statements = new_templates(STATEMENTS)
cdef Claim* conclusions = new_conclusions(STATEMENTS)


cdef int size_of_claim(int predicate) noexcept nogil:
    return sizes[predicate]


cdef int read_claim(fact, int point_count, Claim* claim) except -1:
    cdef int predicate = fact[0]
    cdef bytes points = fact[1]
    if not 0 <= predicate < PREDICATE_COUNT or len(points) != sizes[predicate]:
        raise ValueError("the points do not fit the predicate")
    claim.predicate = predicate
    if max(points) >= point_count:
        raise ValueError(f"there is no point {max(points)}")
    memcpy(claim.points, <const char*>points, sizes[predicate])
    return 0


cdef tuple write_claim(const Claim* claim):
    return claim.predicate, (<char*>claim.points)[: sizes[claim.predicate]]


cdef inline bint parallel(Place u, Place v) noexcept nogil:
    return fabs(cross(u, v)) < TOLERANCE * norm(u) * norm(v)


cdef inline bint equally_long(Place u, Place v) noexcept nogil:
    return fabs(dot(u, u) - dot(v, v)) < TOLERANCE * dot(u, u)


cdef bint holds_in(const Place* places, const Claim* claim) except -1:
    cdef Place[8] p = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef int i
    for i in range(sizes[claim.predicate]):
        p[i] = places[claim.points[i]]
    cdef Place u = p[1] - p[0], v = p[3] - p[2], w = p[5] - p[4], z = p[7] - p[6]
    if claim.predicate == COLLINEAR:
        return parallel(u, p[2] - p[0])
    if claim.predicate == CYCLIC:
        return parallel(u * v, (p[2] - p[0]) * (p[3] - p[1]))
    if claim.predicate == RIGHT_ANGLE:
        return parallel(u, v * 1j)
    if claim.predicate == MIDPOINT:
        return norm(u + p[2] - p[0]) < TOLERANCE * norm(u)
    if claim.predicate == EQUAL_LENGTHS:
        return equally_long(u, v)
    if claim.predicate == EQUAL_ANGLES:
        return parallel(u * z, v * w)
    if claim.predicate == SAME_DIRECTION:
        return parallel(u, v)
    if claim.predicate == EQUAL_RATIOS:
        return equally_long(u * z, v * w)
    if claim.predicate == SIMILAR:
        return equally_long(u * w, (p[2] - p[1]) * (p[4] - p[3])) and equally_long(
            u * (p[5] - p[3]), (p[2] - p[0]) * (p[4] - p[3])
        )
    raise NotImplementedError(f"the search cannot test {PREDICATES[claim.predicate]} in a figure")


def holds(bytes figure, fact):
    cdef Place places[MOST]
    cdef Claim claim
    read_claim(fact, read_figure(figure, places), &claim)
    return holds_in(places, &claim)


cdef Entry as_entry(State* state, int predicate, const uint8_t* points) noexcept nogil:
    cdef Entry entry
    cdef int i
    entry.rule, entry.p, entry.q = FIRST_CLAIM + predicate, 1, 1
    for i in range(sizes[predicate]):
        entry.points[i] = points[i]
    if predicate == SIMILAR and (
        area(state, points[0], points[1], points[2]) * area(state, points[3], points[4], points[5])
    ) < 0:
        entry.rule = FIRST_CLAIM + PREDICATE_COUNT
    return entry


cdef bint concluded_by(const Entry* entry, Claim* claim) noexcept nogil:
    if entry.rule < 0 or conclusions[entry.rule].predicate == PREDICATE_COUNT:
        return False
    cdef int i
    claim[0] = conclusions[entry.rule]
    for i in range(sizes[claim.predicate]):
        claim.points[i] = entry.points[claim.points[i]]
    return True


cdef int slot_count(const Entry* entry) noexcept nogil:
    return statements[entry.rule].slot_count if entry.rule >= 0 else 0


cdef int premise_count(const Entry* entry) noexcept nogil:
    return statements[entry.rule].premise_count if entry.rule >= 0 else 0


cdef void premise(const Entry* entry, int index, Relation* relation) noexcept nogil:
    """The synthetic rules have no sines, so each term is a segment."""
    cdef const TemplateRow* pattern = &statements[entry.rule].rows[index]
    cdef const TemplateTerm* term
    cdef int64_t coefficient
    cdef int i, _, a, b
    relation.table, relation.size = pattern.table, 0
    for i in range(pattern.size):
        term = &pattern.terms[i]
        a, b, coefficient = entry.points[term.first], entry.points[term.last], term.factor
        for _ in range(term.p_power):
            coefficient *= entry.p
        for _ in range(term.q_power):
            coefficient *= entry.q
        if a != b:
            relation.terms[relation.size] = Term(residue(coefficient), segment(a, b))
            relation.size += 1


cdef bint is_known(State* state, const Entry* entry) noexcept nogil:
    cdef Relation relation
    cdef int i
    for i in range(statements[entry.rule].premise_count):
        premise(entry, i, &relation)
        if evaluate(&state.tables[relation.table], relation.terms, relation.size):
            return False
    return True


cdef void assume(State* state, const Entry* entry) noexcept nogil:
    cdef Relation relation
    cdef int i, given = log_entry(state, -1, NULL, 1, 1)
    if given < 0:
        return
    for i in range(statements[entry.rule].premise_count, statements[entry.rule].row_count):
        premise(entry, i, &relation)
        if relation.table != SQUARE:
            add_row(state, &state.tables[relation.table], relation.terms, relation.size, given)
