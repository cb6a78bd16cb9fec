"""Random inputs for an action of a given kind."""

from libc.stdint cimport uint64_t

from tgfast.kernels.search.moves cimport (
    CENTER_CIRCLE,
    NOBODY,
    ON_CIRCLE,
    RIM,
    Kind,
    Move,
    Set,
    below,
    first_of,
    kind_of,
    only,
    pop_first,
    size_of,
)
from tgfast.kernels.search.placement cimport pick
from tgfast.kernels.search.tree cimport Path


cdef inline int pick_from(uint64_t* random, Set members) noexcept nogil:
    cdef int _
    for _ in range(pick(random, size_of(members))):
        members &= members - 1
    return first_of(members)


cdef inline Set orbit_of(Path path, int point) noexcept:
    return only(point) | only(path.images[point]) | only(path.images[path.images[point]])


cdef bint propose(
    Path path, int kind_number, int newest, bint is_symmetric, uint64_t* random, Move* move
) noexcept:
    """Inputs that include this point, and none from a later step."""
    cdef const Kind* kind = kind_of(kind_number)
    cdef int end = path.nodes[path.steps[path.sequence.maker[newest]]].point_count
    cdef int slot, anchor, circle
    cdef Set pool = below(end), circles = path.circles, unfilled = below(kind.input_count)
    cdef Set used = 0, rim = 0
    move.kind = kind_number
    move.inputs = [NOBODY, NOBODY, NOBODY, NOBODY]
    for slot in range(kind.input_count if kind_number != CENTER_CIRCLE else 0):
        if kind.roles[slot] != RIM and kind.roles[slot] != ON_CIRCLE:
            continue
        anchor = kind.anchors[slot]
        if unfilled & only(anchor):
            if not circles:
                return False
            circle = pick_from(random, circles)
            circles &= ~only(circle)
            move.inputs[anchor], rim = path.centre_of(circle), path.points_on(circle) & pool
        if not rim or move.inputs[anchor] >= end:
            return False
        move.inputs[slot] = pick_from(random, rim)
        if rim & only(newest) and pick(random, 2):
            move.inputs[slot] = newest
        rim &= ~only(move.inputs[slot])
        unfilled &= ~(only(slot) | only(anchor))
        used |= only(move.inputs[slot]) | only(move.inputs[anchor])
    if is_symmetric:  # few actions are, unless their inputs are closed under the symmetry
        pool = orbit_of(path, newest)
        while size_of(pool) < min(size_of(unfilled), end):
            pool |= orbit_of(path, pick(random, end))
    if not used & only(newest):
        if not unfilled:
            return False
        slot = pick_from(random, unfilled)
        move.inputs[slot] = newest
        unfilled &= ~only(slot)
    pool &= ~only(newest)
    while unfilled:
        if not pool:
            return False
        slot = pop_first(&unfilled)
        move.inputs[slot] = pick_from(random, pool)
        pool &= ~only(move.inputs[slot])
    return True
