"""Random descents of the tree: guided by the prior for the search, uniform for the estimate.

Neither lists the O(n⁴) actions of a node. The search draws a category, then inputs for it, and
gives the category up after a few failures.
"""

from libc.math cimport floor
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from tgfast.kernels.arithmetic cimport scramble
from tgfast.kernels.geometry cimport EQUAL, distance
from tgfast.kernels.moves cimport (
    BASE,
    CENTER_CIRCLE,
    KIND_COUNT,
    MOST,
    NOBODY,
    ON_CIRCLE,
    RIM,
    Kind,
    Move,
    Set,
    below,
    first_of,
    kind_of,
    newest_input,
    only,
    pop_first,
    rank_of,
    size_of,
)
from tgfast.kernels.placement cimport Place, pick, uniform
from tgfast.kernels.state cimport segment
from tgfast.kernels.tree cimport Path, Step

cdef enum:
    TRIES = 24  # in one category
    PROPOSALS = 96  # at one node, for the estimate
    WATCHED_FROM = 17  # actions, after which a path may be too symmetric
    CELLS = 4096

cdef double PAIRED_SHARE = 0.45
cdef double CENTRED_SHARE = 0.6

cdef struct Tally:
    uint64_t keys[CELLS]
    uint8_t counts[CELLS]


cdef inline int pick_from(uint64_t* random, Set members) noexcept nogil:
    cdef int _
    for _ in range(pick(random, size_of(members))):
        members &= members - 1
    return first_of(members)


cdef inline Set orbit_of(Path path, int point) noexcept:
    return only(point) | only(path.images[point]) | only(path.images[path.images[point]])


cdef bint propose(
    Path path, int kind_number, int maker, bint is_symmetric, uint64_t* random, Move* move
) noexcept:
    """Inputs that include an output of `maker`, and nothing from a later step."""
    cdef const Kind* kind = kind_of(kind_number)
    cdef int end = path.nodes[path.steps[maker]].point_count, slot, anchor, circle
    cdef int outputs = kind_of(path.sequence.moves[maker].kind).output_count
    cdef int newest = path.sequence.first_output[maker] + pick(random, outputs)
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


cdef bint draw_in_category(
    Path path, int maker, int kind, bint is_symmetric, uint64_t* random, Step* step
) noexcept:
    cdef Move move
    cdef int _
    for _ in range(TRIES):
        if (
            propose(path, kind, maker, is_symmetric, random, &move)
            and path.find_orbit(move, step) and path.follows(step)
            and path.steps[path.sequence.maker[newest_input(step.moves[0])]] == path.steps[maker]
            and path.is_open(step) and (path.order == 1 or (step.count == 1) == is_symmetric)
        ):
            return True
    return False


cdef bint draw_step(
    Path path, const double[:, :, :, ::1] prior, uint64_t* random, Step* step
) noexcept:
    cdef double weights[MOST * KIND_COUNT * 2]
    cdef int depth = path.sequence.count, count = 0, maker, kind, is_symmetric, chosen
    cdef int oldest = path.sequence.maker[path.nodes[path.step_count - 1].rank >> 40]
    cdef bint has_room = depth + path.order <= path.max_actions
    cdef double total, mark
    for maker in range(oldest, depth):
        for kind in range(KIND_COUNT):
            weights[count] = prior[depth, maker, kind, 0] if has_room else 0
            weights[count + 1] = prior[depth, maker, kind, 1]
            if path.order == 1:
                weights[count], weights[count + 1] = weights[count] + weights[count + 1], 0
            if kind == BASE or path.sequence.moves[maker].kind == CENTER_CIRCLE:
                weights[count] = weights[count + 1] = 0
            count += 2
    while True:
        total = 0
        for chosen in range(count):
            total += weights[chosen]
        if not total > 0:
            return False
        mark, chosen = uniform(random) * total, 0
        while chosen < count - 1 and mark >= weights[chosen]:
            mark -= weights[chosen]
            chosen += 1
        maker, kind = oldest + chosen // (2 * KIND_COUNT), chosen // 2 % KIND_COUNT
        is_symmetric = chosen % 2
        if weights[chosen] and draw_in_category(path, maker, kind, is_symmetric, random, step):
            return True
        weights[chosen] = 0


cdef inline int count_up(Tally* tally, double first, double second) noexcept nogil:
    """How often this pair of numbers has now been seen."""
    cdef uint64_t key = scramble(
        scramble(<int64_t>floor(first * 1e6 + 0.382)) + <int64_t>floor(second * 1e6 + 0.382)
    )
    cdef int cell = key % CELLS
    while tally.counts[cell] and tally.keys[cell] != key:
        cell = (cell + 1) % CELLS
    tally.keys[cell] = key
    tally.counts[cell] += 1
    return tally.counts[cell]


cpdef bint is_too_symmetric(Path path):
    cdef Tally midpoints, axes
    cdef int count = path.sequence.point_count, a, b, pairs, on_axis, point
    cdef Place middle, across
    memset(midpoints.counts, 0, CELLS)
    memset(axes.counts, 0, CELLS)
    for b in range(count):
        for a in range(b):
            middle = path.places[a] + path.places[b]
            if 2 * count_up(&midpoints, middle.real, middle.imag) >= CENTRED_SHARE * count:
                return True
            across = (path.places[b] - path.places[a]) * (1 / distance(path.state, a, b))
            if across.imag < 0:
                across = -across
            pairs = count_up(
                &axes, path.state.direction[segment(a, b)], (middle * across.conjugate()).real
            )
            if 2 * pairs >= PAIRED_SHARE * count:
                return True
            if pairs > 1:
                on_axis = 0
                for point in range(count):
                    on_axis += point != a and point != b and abs(
                        distance(path.state, point, a) - distance(path.state, point, b)
                    ) < EQUAL
                if 2 * pairs + on_axis >= CENTRED_SHARE * count:
                    return True
    return False


def descend(Path path not None, const double[:, :, :, ::1] prior, uint64_t seed):
    cdef uint64_t random = scramble(seed)
    cdef Step step
    if min(prior.shape[0], prior.shape[1]) < path.max_actions or (
        (prior.shape[2], prior.shape[3]) != (KIND_COUNT, 2)
    ):
        raise ValueError("the prior does not fit the path")
    while path.sequence.count < path.max_actions and draw_step(path, prior, &random, &step):
        path.advance(&step, rank_of(step.moves[0]))
        if path.sequence.count + path.order > path.max_actions:
            continue
        if path.sequence.count >= WATCHED_FROM and is_too_symmetric(path):
            break


cdef double tuples(int points, int size) noexcept nogil:
    return (<double>points) ** size


def sample_sizes(Path path not None, uint64_t seed):
    cdef uint64_t random = scramble(seed)
    cdef double totals[KIND_COUNT]
    cdef double weight = 1, mark
    cdef int points, oldest, children, kind, size, slot, _
    cdef Move move
    cdef Step step, chosen
    sizes = [0.0] * (path.max_actions + 1)
    while True:
        sizes[path.sequence.count] = weight
        points, oldest = path.sequence.point_count, path.nodes[path.step_count - 1].rank >> 40
        totals[<int>BASE], children = 0, 0
        for kind in range(BASE + 1, KIND_COUNT):
            size = kind_of(kind).input_count
            totals[kind] = totals[kind - 1] + tuples(points, size) - tuples(oldest, size)
        for _ in range(PROPOSALS):
            mark, move.kind = uniform(&random) * totals[KIND_COUNT - 1], BASE + 1
            while move.kind < KIND_COUNT - 1 and mark >= totals[move.kind]:
                move.kind += 1
            move.inputs = [NOBODY, NOBODY, NOBODY, NOBODY]
            while move.inputs[0] == NOBODY or newest_input(move) < oldest:
                for slot in range(kind_of(move.kind).input_count):
                    move.inputs[slot] = pick(&random, points)
            if path.is_child(move, &step):
                children += 1
                if pick(&random, children) == 0:
                    chosen = step
        if not children:
            return sizes
        weight *= totals[KIND_COUNT - 1] * children / PROPOSALS
        path.advance(&chosen, rank_of(chosen.moves[0]))
