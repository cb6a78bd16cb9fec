"""A random descent of the tree, guided by the prior and by the figure.

A node's O(n⁴) actions are never listed: draw a category, then inputs for it, and give the category
up after a few failures. Actions drawn blindly seldom make a theorem, so of several it takes the
one whose point lies on most curves, and at middle depths it draws again unless that opens a
conjecture. Every child keeps a chance.
"""

from libc.stdint cimport uint64_t

from tgfast.kernels.engine.arithmetic cimport scramble
from tgfast.kernels.engine.state cimport CONG, OPEN_CIRCLES, OPEN_LINES, PERP, State
from tgfast.kernels.search.coincidences cimport is_too_symmetric, richness
from tgfast.kernels.search.moves cimport (
    BASE,
    CENTER_CIRCLE,
    KIND_COUNT,
    MOST,
    MOST_KINDS,
    Kind,
    Move,
    kind_of,
    newest_input,
    rank_of,
)
from tgfast.kernels.search.placement cimport pick, pick_weighted
from tgfast.kernels.search.random_inputs cimport propose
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

cdef double DEFINING_LINE = 0.7  # the discount on it, lest intersections always win
cdef int[4] CONJECTURES = [OPEN_LINES, OPEN_CIRCLES, CONG, PERP]  # the agendas of plain ones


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
