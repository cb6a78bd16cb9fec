"""The table of the seventeen actions in compiled form, and sequences of them."""

from tgfast.kernels.engine.rules import SEED_RULES
from tgfast.kernels.search.actions import KINDS

MOST_POINTS = MOST

cdef Kind kinds[MOST_KINDS]
KIND_COUNT = len(KINDS)
if KIND_COUNT > MOST_KINDS:
    raise ValueError(f"the search may have at most {MOST_KINDS} kinds of action")


cdef Spelling load_spelling(spelling):
    cdef Spelling loaded
    for i in range(4):
        loaded.order[i] = spelling.order[i] if i < len(spelling.order) else i
    loaded.swaps_outputs = spelling.swaps_outputs
    return loaded


cdef list ties_in(str name, list slots):
    if name == "coll":
        return [(True, slots)]
    if name == "midp":
        return [(True, slots), (False, slots)]
    if name == "circle":
        return [(False, [slots[0], slots[1], other]) for other in slots[2:]]
    if name == "cong" and slots[0] == slots[2]:
        return [(False, [slots[0], slots[1], slots[3]])]
    return []


cdef load_kind(Kind* kind, entry):
    if (
        entry.input_count > 4 or entry.output_count > (3 if kind == kinds else 2)
        or len(entry.spellings) > 8 or len(entry.seeds) > 4
        or sum([len(ties_in(name, list(numbers))) for name, numbers in entry.seeds]) > 4
    ):
        raise ValueError(f"{entry.name} is too large for the search")
    kind.input_count, kind.output_count = entry.input_count, entry.output_count
    kind.is_free = entry.is_free
    for i, (role, anchor) in enumerate(entry.roles):
        kind.roles[i], kind.anchors[i] = role, anchor
    kind.spelling_count = len(entry.spellings)
    for i, spelling in enumerate(entry.spellings):
        kind.spellings[i] = load_spelling(spelling)
    kind.reflected = load_spelling(entry.reflected)
    kind.seed_count = len(entry.seeds)
    for i, (name, numbers) in enumerate(entry.seeds):
        slots = [n if n < entry.input_count else n - entry.input_count + 4 for n in numbers]
        kind.seeds[i].rule, kind.seeds[i].size = SEED_RULES[name, len(slots)], len(slots)
        for j, slot in enumerate(slots):
            kind.seeds[i].slots[j] = slot
        for is_line, tied in ties_in(name, slots):
            kind.ties[kind.tie_count].is_line = is_line
            kind.ties[kind.tie_count].slots = tied
            kind.tie_count += 1


for number, declared in enumerate(KINDS):
    load_kind(&kinds[number], declared)


cdef const Kind* kind_of(int kind) noexcept nogil:
    return &kinds[kind]


cdef void append(Sequence* sequence, Move move) noexcept nogil:
    """The caller has seen that there is room."""
    cdef Set needs = only(sequence.count)
    cdef int i
    for i in range(kinds[move.kind].input_count):
        needs |= sequence.needs[move.inputs[i]]
    sequence.moves[sequence.count] = move
    sequence.first_output[sequence.count] = sequence.point_count
    for i in range(sequence.point_count, sequence.point_count + kinds[move.kind].output_count):
        sequence.maker[i], sequence.needs[i] = sequence.count, needs
    sequence.point_count += kinds[move.kind].output_count
    sequence.count += 1


cdef bint spell_least(Move* move) noexcept nogil:
    """Puts the inputs in their least order. Returns whether that swaps the outputs."""
    cdef const Kind* kind = &kinds[move.kind]
    cdef Move given = move[0], other
    cdef bint swaps = False
    cdef int i
    for i in range(1, kind.spelling_count):
        other = respelled(given, &kind.spellings[i])
        if rank_of(other) < rank_of(move[0]):
            move[0], swaps = other, kind.spellings[i].swaps_outputs
    return swaps


cdef int read_move(const uint8_t* row, int point_count, Move* move) except -1:
    cdef int i
    if row[0] >= KIND_COUNT or (row[0] == BASE) != (point_count == 0):
        raise ValueError("a sequence is the base triangle, and then other actions")
    move.kind = row[0]
    for i in range(4):
        move.inputs[i] = row[1 + i] if i < kinds[row[0]].input_count else NOBODY
        if i < kinds[row[0]].input_count and row[1 + i] >= point_count:
            raise ValueError("an action uses a point before it is made")
    return 0


cdef int read_sequence(bytes actions, Sequence* sequence) except -1:
    cdef const uint8_t* rows = actions
    cdef Move move
    cdef size_t i
    if not actions or len(actions) % sizeof(Move):
        raise ValueError("these bytes are not a sequence of actions")
    sequence.count = sequence.point_count = 0
    for i in range(len(actions) // sizeof(Move)):
        read_move(rows + i * sizeof(Move), sequence.point_count, &move)
        if i == MOST or sequence.point_count + kinds[move.kind].output_count > MOST:
            raise ValueError(f"a sequence may have at most {MOST} actions and {MOST} points")
        append(sequence, move)
    return 0
