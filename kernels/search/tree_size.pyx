"""A uniform descent of the tree, which weighs each node by how many it stands for.

A node's children are not listed. Of all tuples of inputs that the canonical order has not passed,
a fixed number is drawn, and the share that are children estimates their number without bias.
"""

from libc.stdint cimport uint64_t

from tgfast.kernels.engine.arithmetic cimport scramble
from tgfast.kernels.search.moves cimport (
    BASE, KIND_COUNT, MOST_KINDS, NOBODY, Move, kind_of, newest_input, rank_of,
)
from tgfast.kernels.search.placement cimport pick, pick_weighted
from tgfast.kernels.search.tree cimport Path, Step

cdef enum:
    PROPOSALS = 128


def sample_sizes(Path path not None, uint64_t seed):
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
        for _ in range(PROPOSALS):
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
        weight *= total * children / PROPOSALS
        path.advance(&chosen, rank_of(chosen.moves[0]))
