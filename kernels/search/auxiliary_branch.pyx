"""Looks for a conjecture's auxiliaries on a branch from its context.

A path proves a theorem only if it happens on the right actions, and the canonical order has often
passed them. A branch knows no order: it adds points that lie on many of the context's curves, a
few at a time, until the conjecture is known.
"""

from libc.stdint cimport uint64_t

from tgfast.kernels.engine.arithmetic cimport scramble
from tgfast.kernels.search.claims cimport Claim, read_claim
from tgfast.kernels.search.coincidences cimport richness
from tgfast.kernels.search.moves cimport BASE, KIND_COUNT, MOST_KINDS, Move, kind_of
from tgfast.kernels.search.placement cimport pick, pick_weighted
from tgfast.kernels.search.random_inputs cimport propose
from tgfast.kernels.search.tree cimport Path, Step

cdef enum:
    ROUNDS = 3
    ACTIONS_PER_ROUND = 4
    RIVALS = 32


cdef int add_richest(Path branch, int kind, int own_count, uint64_t* random) except -1:
    cdef Step step, best
    cdef Move move
    cdef double most = -1, worth
    cdef int newest, _
    for _ in range(RIVALS):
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
    cdef uint64_t random = scramble(seed)
    cdef double weights[MOST_KINDS]
    cdef int own_count = branch.sequence.point_count, kind, _round, _action
    cdef Claim goal
    read_claim(conjecture, own_count, &goal)
    for kind in range(KIND_COUNT):
        is_useful = kind != BASE and kind_of(kind).output_count and not kind_of(kind).is_free
        weights[kind] = odds[kind] if is_useful else 0
    for _round in range(ROUNDS):
        for _action in range(ACTIONS_PER_ROUND):
            kind = pick_weighted(&random, weights, KIND_COUNT)
            if kind >= 0:
                add_richest(branch, kind, own_count, &random)
        branch.deduce(&goal, 1)
        if branch.has(&goal):
            return True
    return False
