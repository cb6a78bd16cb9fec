"""Random descents of the tree: rollouts, branches that look for auxiliaries, and size samples.

A node's O(n⁴) actions are never listed: a rollout draws a category, then inputs for it, and gives
the category up after a few failures. Actions drawn blindly seldom make a theorem, so of several it
takes the one whose point lies on most curves, and at middle depths it draws again unless that opens
a conjecture. Every child keeps a chance.
"""

from tgfast.kernels.engine.interface cimport *
from tgfast.kernels.search.claims cimport Claim, read_claim
from tgfast.kernels.search.coincidences cimport is_too_symmetric, richness
from tgfast.kernels.search.moves cimport *
from tgfast.kernels.search.placement cimport pick, pick_weighted
from tgfast.kernels.search.tree cimport Path, Step

cdef enum:
    TRIES = 24  # after which a category is taken to be empty
    CATEGORIES = 3  # that compete for a step
    RIVALS = 8  # from each of them
    # Between these lengths a step is redrawn. A theorem in a shorter path is found often enough,
    # and one in a longer path is costly to close and makes a long statement.
    FERTILE_FROM = 10
    FERTILE_TO = 18
    REDRAWS = 10
    WATCHED_FROM = 17  # after which a path may be too symmetric
    BRANCH_ROUNDS = 3
    ACTIONS_PER_ROUND = 4
    BRANCH_RIVALS = 32
    SIZE_PROPOSALS = 128

cdef double DEFINING_LINE = 0.7  # the discount on it, lest intersections always win
cdef int[4] CONJECTURES = [OPEN_LINES, OPEN_CIRCLES, CONG, PERP]  # the agendas of plain ones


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


cdef bint draw_in_category(
    Path path, int maker, int kind, bint is_symmetric, uint64_t* random, Step* step
) noexcept:
    cdef Move move
    cdef int outputs = kind_of(path.sequence.moves[maker].kind).output_count, newest, _
    for _ in range(TRIES):
        newest = path.sequence.first_output[maker] + pick(random, outputs)
        if (
            propose(path, kind, newest, is_symmetric, random, &move)
            and path.find_orbit(move, step) and path.follows(step)
            and path.steps[path.sequence.maker[newest_input(step.moves[0])]] == path.steps[maker]
            and path.is_open(step) and (path.order == 1 or (step.count == 1) == is_symmetric)
        ):
            return True
    return False


cdef int weigh(Path path, const double[:, :, :, ::1] prior, int oldest, double* weights) noexcept:
    """By maker from the oldest on, kind and self-symmetry. Returns the number of weights."""
    cdef int depth = path.sequence.count, count = 0, maker, kind
    cdef double paired, single
    for maker in range(oldest, depth):
        for kind in range(KIND_COUNT):
            paired, single = prior[depth, maker, kind, 0], prior[depth, maker, kind, 1]
            if kind == BASE or path.sequence.moves[maker].kind == CENTER_CIRCLE:
                paired = single = 0
            elif path.order == 1:
                paired, single = paired + single, 0
            elif depth + path.order > path.max_actions:
                paired = 0
            weights[count], weights[count + 1] = paired, single
            count += 2
    return count


cdef double excess(Path path, const Step* step) noexcept:
    """The curves through the step's first point, with a discount on the lines that define it."""
    cdef const Kind* kind = kind_of(step.moves[0].kind)
    cdef double curves = richness(path.places, path.sequence.point_count, step.places[0])
    cdef int i
    for i in range(kind.tie_count // kind.output_count):
        curves -= DEFINING_LINE * kind.ties[i].is_line
    return curves


cdef bint draw_step(
    Path path, const double[:, :, :, ::1] prior, uint64_t* random, Step* best
) noexcept:
    cdef double weights[MOST * MOST_KINDS * 2]
    cdef int oldest = path.sequence.maker[path.oldest_input()]
    cdef int count = weigh(path, prior, oldest, weights), found = 0, chosen, maker, kind, rival
    cdef bint is_late = path.sequence.count >= FERTILE_TO
    cdef double most = 0, worth
    cdef Step step
    while found < (1 if is_late else CATEGORIES):
        chosen = pick_weighted(random, weights, count)
        if chosen < 0:
            break
        maker, kind = oldest + chosen // (2 * KIND_COUNT), chosen // 2 % KIND_COUNT
        for rival in range(RIVALS // 2 if is_late else RIVALS):
            if not draw_in_category(path, maker, kind, chosen % 2, random, &step):
                break
            if kind == CENTER_CIRCLE:  # has no point to compete with, so it wins by coming first
                if found:
                    break
                best[0] = step
                return True
            worth = excess(path, &step)
            if not found or worth > most:
                best[0], most = step, worth
            found += rival == 0
        else:
            continue
        weights[chosen] = 0
    return found > 0


cdef int open_conjectures(const State* state) noexcept nogil:
    cdef int total = 0, which
    for which in CONJECTURES:
        total += state.agendas[which].end - state.agendas[which].start
    return total


def descend(Path path not None, const double[:, :, :, ::1] prior, uint64_t seed):
    cdef uint64_t random = scramble(seed)
    cdef int redraws = 0, before, length
    cdef Step step
    if min(prior.shape[0], prior.shape[1]) < path.max_actions or (
        prior.shape[2] != KIND_COUNT or prior.shape[3] != 2
    ):
        raise ValueError("the prior does not fit the path")
    while path.sequence.count < path.max_actions and draw_step(path, prior, &random, &step):
        before = open_conjectures(path.state)
        path.advance(&step, rank_of(step.moves[0]))
        length = path.sequence.count
        if (
            FERTILE_FROM <= length <= FERTILE_TO and redraws < REDRAWS
            and open_conjectures(path.state) <= before
        ):
            redraws += 1
            path.undo()
            continue
        redraws = 0
        if length >= WATCHED_FROM and is_too_symmetric(path.places, path.sequence.point_count):
            break


cdef int add_richest(Path branch, int kind, int own_count, uint64_t* random) except -1:
    cdef Step step, best
    cdef Move move
    cdef double most = -1, worth
    cdef int newest, _
    for _ in range(BRANCH_RIVALS):
        newest = pick(random, own_count if pick(random, 2) else branch.sequence.point_count)
        if (
            propose(branch, kind, newest, False, random, &move)
            and branch.find_orbit(move, &step) and branch.is_open(&step)
        ):
            worth = richness(branch.places, own_count, step.places[0])
            if worth > most:
                best, most = step, worth
    return branch.enter(&best, 0) if most >= 0 else 0


def extend_until_known(Path branch not None, conjecture, odds, uint64_t seed):
    """A path proves a theorem only if it happens on the right actions, and the canonical order has
    often passed them. A branch from the conjecture's context knows no order: it adds points that
    lie on many of the context's curves, a few at a time, until the conjecture is known.
    """
    cdef uint64_t random = scramble(seed)
    cdef double weights[MOST_KINDS]
    cdef int own_count = branch.sequence.point_count, kind, _round, _action
    cdef Claim goal
    read_claim(conjecture, own_count, &goal)
    for kind in range(KIND_COUNT):
        is_useful = kind != BASE and kind_of(kind).output_count and not kind_of(kind).is_free
        weights[kind] = odds[kind] if is_useful else 0
    for _round in range(BRANCH_ROUNDS):
        for _action in range(ACTIONS_PER_ROUND):
            kind = pick_weighted(&random, weights, KIND_COUNT)
            if kind >= 0:
                add_richest(branch, kind, own_count, &random)
        branch.deduce(&goal, 1)
        if branch.has(&goal):
            return True
    return False


def sample_sizes(Path path not None, uint64_t seed):
    """A uniform descent, which weighs each node by how many it stands for. Of all tuples of inputs
    that the canonical order has not passed, a fixed number is drawn, and the share that are
    children estimates their number without bias.
    """
    cdef uint64_t random = scramble(seed)
    cdef double counts[MOST_KINDS]
    cdef double weight = 1, total
    cdef int points, oldest, children, kind, size, slot, _
    cdef Move move
    cdef Step step, chosen
    sizes = [0.0] * (path.max_actions + 1)
    while True:
        sizes[path.sequence.count] = weight
        points, oldest = path.sequence.point_count, path.oldest_input()
        counts[<int>BASE], total, children = 0, 0, 0
        for kind in range(BASE + 1, KIND_COUNT):
            size = kind_of(kind).input_count
            counts[kind] = (<double>points) ** size - (<double>oldest) ** size
            total += counts[kind]
        for _ in range(SIZE_PROPOSALS):
            move.kind = pick_weighted(&random, counts, KIND_COUNT)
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
        weight *= total * children / SIZE_PROPOSALS
        path.advance(&chosen, rank_of(chosen.moves[0]))
