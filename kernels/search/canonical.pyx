"""The canonical form of a sequence: the least of its spellings under all renamings of points.

Once the triangle's corners have numbers, the canonical order fixes the rest: always take the least
action whose inputs are numbered. So there are only six candidates. The three that turn the
triangle over stand for the mirror image of the figure, in which arcs and left and right are
reversed. A curve that several points define alike, as a circumcircle's three do, is named by
whichever comes first.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from tgfast.kernels.search.moves cimport *

cdef enum:
    MOST_TIE_BREAKS = 120  # five free points on one segment

cdef uint8_t[6][3] CORNERS = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]]

cdef struct Curve:
    int centre  # -1 for a line
    Set members
    Set defining  # the members that were not put on it

cdef struct Curves:
    int count
    Curve curves[4 * MOST]

cdef struct Source:
    const Sequence* sequence
    Set choices[MOST][4]  # by move and slot: the points that serve alike
    Set inputs[MOST]  # all of those
    # Under a rotation, moves without partners: each stands for its images too, which meet it.
    Set central
    const uint8_t* images

cdef struct Form:
    int count
    int point_count
    Move moves[MOST]
    uint8_t numbers[MOST]  # by old point
    Set numbered
    bint is_reflected
    int tie_break  # picks among equal actions, which only free points have
    int tie_breaks  # how many picks there are


cdef int find_curve(const Curves* found, int centre, Set points) noexcept nogil:
    cdef int i
    for i in range(found.count):
        if found.curves[i].centre == centre and found.curves[i].members & points == points:
            return i
    return -1


cdef void add_tie(
    Curves* found, const Sequence* sequence, int index, const Tie* tie
) noexcept nogil:
    cdef int centre = -1 if tie.is_line else point_in_slot(sequence, index, tie.slots[0]), i
    cdef Set points = 0
    for i in range(0 if tie.is_line else 1, 3):
        points |= only(point_in_slot(sequence, index, tie.slots[i]))
    cdef Set old = points & below(sequence.first_output[index])
    i = find_curve(found, centre, old if tie.is_line else only(first_of(old)))
    if i < 0 and not tie.is_line:
        i = find_curve(found, centre, only(last_of(old)))
    if i < 0:
        i = found.count
        found.curves[i] = Curve(centre, 0, 0)
        found.count += 1
    found.curves[i].defining |= old & ~found.curves[i].members
    found.curves[i].members |= points


cdef void find_curves(const Sequence* sequence, Curves* found) noexcept nogil:
    """The lines and circles that the actions put points on."""
    cdef int index, i
    cdef Move move
    found.count = 0
    for index in range(sequence.count):
        move = sequence.moves[index]
        if move.kind == ANY_ARC or move.kind == MID_ARC:
            # Its facts name one end only, and a reflection would make that the other.
            if find_curve(found, move.inputs[2], only(move.inputs[0]) | only(move.inputs[1])) < 0:
                continue
        for i in range(kind_of(move.kind).tie_count):
            add_tie(found, sequence, index, &kind_of(move.kind).ties[i])


cdef void prepare(const Sequence* sequence, Source* source) noexcept nogil:
    cdef Curves found
    cdef const Kind* kind
    cdef int index, slot, anchor, curve
    cdef Set choices
    find_curves(sequence, &found)
    source.sequence, source.central = sequence, 0
    for index in range(sequence.count):
        kind = kind_of(sequence.moves[index].kind)
        source.inputs[index] = 0
        for slot in range(kind.input_count):
            choices = only(sequence.moves[index].inputs[slot])
            anchor, curve = sequence.moves[index].inputs[kind.anchors[slot]], -1
            if kind.roles[slot] == ALONG:
                curve = find_curve(&found, -1, choices | only(anchor))
            elif kind.roles[slot] == RIM:
                curve = find_curve(&found, anchor, choices)
            if curve >= 0 and found.curves[curve].defining & choices:
                choices |= found.curves[curve].defining & ~only(anchor)
            source.choices[index][slot] = choices
            source.inputs[index] |= choices


cdef bint rename_turned(
    const Source* source, const Form* form, int index, int turns, Move* move
) noexcept nogil:
    move[0] = source.sequence.moves[index]
    cdef const Kind* kind = kind_of(move.kind)
    cdef Set choices
    cdef int slot, point, _
    for slot in range(kind.input_count):
        choices, move.inputs[slot] = source.choices[index][slot], NOBODY
        while choices:
            point = pop_first(&choices)
            for _ in range(turns):
                point = source.images[point]
            move.inputs[slot] = min(move.inputs[slot], form.numbers[point])
    if form.is_reflected:
        move[0] = respelled(move[0], &kind.reflected)
    return spell_least(move) != (form.is_reflected and kind.reflected.swaps_outputs)


cdef bint rename(const Source* source, const Form* form, int index, Move* move) noexcept nogil:
    """The move under the form's numbers. Returns whether its outputs change places."""
    cdef bint swaps = rename_turned(source, form, index, 0, move), other_swaps
    cdef Move other
    cdef int turns
    for turns in range(1, 3 if source.central & only(index) else 1):
        other_swaps = rename_turned(source, form, index, turns, &other)
        if rank_of(other) < rank_of(move[0]):
            move[0], swaps = other, other_swaps
    return swaps


cdef void place(const Source* source, Form* form, int index) noexcept nogil:
    cdef bint swaps = rename(source, form, index, &form.moves[form.count])
    cdef int i, point
    for i in range(kind_of(form.moves[form.count].kind).output_count):
        point = source.sequence.first_output[index] + (i ^ swaps)
        form.numbers[point] = form.point_count
        form.numbered |= only(point)
        form.point_count += 1
    form.count += 1


cdef void begin(const Source* source, Form* form, int renaming, int tie_break) noexcept nogil:
    cdef int i
    memset(form.numbers, NOBODY, MOST)
    for i in range(3):
        form.numbers[i] = CORNERS[renaming][i]
    form.moves[0] = source.sequence.moves[0]
    form.count, form.point_count, form.numbered = 1, 3, below(3)
    form.is_reflected = renaming >= 3
    form.tie_break, form.tie_breaks = tie_break, 1


cdef bint extend(
    const Source* source, Form* form, Set left, const uint8_t* partners
) noexcept nogil:
    """Places these moves, each with its partners if given. False if they lack an input."""
    cdef uint64_t ranks[MOST]
    cdef uint64_t least
    cdef Set ranked = 0, waiting, tied
    cdef Move move
    cdef int index, _
    while left:
        waiting, tied, least = left, 0, ~<uint64_t>0
        while waiting:
            index = pop_first(&waiting)
            if source.inputs[index] & ~form.numbered:
                continue
            if not ranked & only(index):
                rename(source, form, index, &move)
                ranks[index] = rank_of(move)
                ranked |= only(index)
            if ranks[index] < least:
                tied, least = 0, ranks[index]
            if ranks[index] == least:
                tied |= only(index)
        if not tied:
            return False
        index = size_of(tied)
        for _ in range(form.tie_break % index):
            pop_first(&tied)
        form.tie_break //= index
        form.tie_breaks = min(form.tie_breaks * index, <int>MOST_TIE_BREAKS)
        index = first_of(tied)
        while left & only(index):
            place(source, form, index)
            left &= ~only(index)
            index = partners[index] if partners else index
    return True


cdef int compare(const Move* moves, const Move* others, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        if rank_of(moves[i]) != rank_of(others[i]):
            return -1 if rank_of(moves[i]) < rank_of(others[i]) else 1
    return 0


cdef bint is_least(
    const Sequence* sequence, int order, const uint8_t* images, const uint8_t* partners
) noexcept nogil:
    """Whether no renaming of the triangle gives a lesser path with a symmetry of this order.

    Every prefix of a least path is least, so a tree that refuses the others loses no diagram.
    """
    cdef Source source
    cdef Form form
    cdef uint8_t backwards[MOST]
    cdef int renaming, i
    if order == 2:
        return True  # the only renaming that keeps the mirror is the mirror itself
    prepare(sequence, &source)
    source.images = images
    for i in range(sequence.count):
        backwards[partners[i]] = i
        if order == 3 and partners[i] == i:
            source.central |= only(i)
    for renaming in range(1 if order == 1 else 5, 6):
        begin(&source, &form, renaming, 0)
        extend(&source, &form, below(sequence.count) - 1, backwards)
        if compare(form.moves, sequence.moves, form.count) < 0:
            return False
    return True


def least_form(bytes actions, Set context, Set auxiliaries=0):
    cdef Sequence sequence
    cdef Source source
    cdef Form form, least
    cdef int renaming, tie_break, order
    read_sequence(actions, &sequence)
    if (context | auxiliaries) & ~below(sequence.count):
        raise ValueError("the sequence has no such action")
    prepare(&sequence, &source)
    renamings = []
    for renaming in range(6):
        tie_break, form.tie_breaks = 0, 1
        while tie_break < form.tie_breaks:
            begin(&source, &form, renaming, tie_break)
            if not (
                extend(&source, &form, context & ~only(0), NULL)
                and extend(&source, &form, auxiliaries & ~(context | only(0)), NULL)
            ):
                raise ValueError("an action is chosen without those that make its inputs")
            order = compare(form.moves, least.moves, form.count) if renamings else -1
            if order < 0:
                least, renamings = form, []
            if order <= 0:
                renamings.append((form.numbers[: sequence.point_count], form.is_reflected))
            tie_break += 1
    return (<char*>least.moves)[: least.count * sizeof(Move)], renamings


def construction_of(bytes actions, points):
    cdef Sequence sequence
    cdef Set needs = 0
    cdef int point
    read_sequence(actions, &sequence)
    for point in points:
        if not 0 <= point < sequence.point_count:
            raise ValueError(f"the sequence has no point {point}")
        needs |= sequence.needs[point]
    return needs


def defining_points(bytes actions, int centre, Set points):
    cdef Sequence sequence
    cdef Curves found
    read_sequence(actions, &sequence)
    find_curves(&sequence, &found)
    cdef int curve = find_curve(&found, centre, points)
    cdef Set defining = found.curves[curve].defining if curve >= 0 else 0
    return [point for point in range(MOST) if defining & only(point)]
