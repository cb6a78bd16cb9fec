"""The search for auxiliary points that the figure suggests.

A try adds a few candidates, closes and undoes. Some tries go in two layers, so that the second
can build on the first. After a while the search starts afresh on the next figure, with new
candidates. With a ranker, the beam of `branches.py` makes the tries.
"""

import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from tgfast.figure import Figure
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.auxiliary.branches import Beam
from tgfast.prover.auxiliary.candidates import Candidate, Pool
from tgfast.prover.auxiliary.layers import Find, Layers
from tgfast.prover.auxiliary.ranked_pool import MOST_RANKED_POINTS, Ranker

__all__ = ["Find", "search_figures"]

# A try needs all of its useful points at once, and its closure costs about n³. The best size is
# unknown, so sizes are drawn from a wide range, which starts low for the sake of easy problems.
_FEWEST_POINTS, _MOST_POINTS = 3, 24
_FIRST_LAYER_POINTS = (2, 5)
_LAYERED_SHARE, _SECOND_LAYERS = 0.2, 3
_UNRELATED_SHARE = 0.3  # of a second layer's candidates that ignore the first, so many are taken
_REDRAWING_SHARE, _REDRAWING_DRAWS = 0.6, 30
_POOL_SIZE, _SECOND_POOL_SIZE = 2048, 200
_FIRST_PATIENCE, _PATIENCE_GROWTH = 200, 1.3  # tries on one figure
_BEAM_PATIENCE = 400  # since a beam loses its branches with the figure


def search_figures(
    problem: Problem,
    figures: Sequence[Figure],
    rules: RuleSet,
    seed: str,
    deadline: float,
    ranker: Ranker | None = None,
) -> Iterator[Find | None]:
    """Yields once a try: what it found, or None. Only the deadline depends on the clock."""
    random, growth = Random(seed), 1.0
    for figure in cycle(figures):
        layers = Layers(problem, figure, rules, deadline)
        if time.monotonic() > deadline or not layers.room:
            return
        if (pool := Pool(layers.places, _POOL_SIZE, random)).is_empty:
            return
        if ranker and layers.own_count <= MOST_RANKED_POINTS:
            tries = islice(Beam(layers, ranker, random).tries(pool), int(_BEAM_PATIENCE * growth))
        else:
            tries = islice(_tries(layers, pool, random), int(_FIRST_PATIENCE * growth))
        for outcome in tries:
            yield outcome
            if time.monotonic() > deadline:
                return
        growth *= _PATIENCE_GROWTH
        del layers, tries  # so that their memory serves the next


def _tries(layers: Layers, first: Pool, random: Random) -> Iterator[Find | None]:
    def tried(pool: Pool, wanted: int, favoured: int = 0) -> Find | None:
        is_proved = layers.lay(_drawn(layers, pool, wanted, favoured, random))
        return layers.find() if is_proved else None

    most = 2.0 * _FEWEST_POINTS
    while True:
        most = min(most + 1, _MOST_POINTS)
        size = round(_FEWEST_POINTS * (most / _FEWEST_POINTS) ** random.random())
        if random.random() < _LAYERED_SHARE:
            yield tried(first, random.randint(*_FIRST_LAYER_POINTS))
            second = Pool(layers.places, _SECOND_POOL_SIZE, random)
            for _ in range(_SECOND_LAYERS):
                yield tried(second, size, layers.own_count)
                layers.take_back()
        else:
            yield tried(first, size)
        layers.take_back()


def _drawn(
    layers: Layers, pool: Pool, wanted: int, favoured: int, random: Random
) -> list[Candidate]:
    """Most of the new points will use a point numbered `favoured` or later."""
    by_place: dict[complex, Candidate] = {}
    for candidate in pool.new_points(4 * wanted):
        if candidate.newest_input >= favoured or random.random() < _UNRELATED_SHARE:
            by_place[candidate.place] = candidate
            if len(by_place) == wanted:
                break
    chosen = list(by_place.values())
    if random.random() < _REDRAWING_SHARE:
        redrawn = pool.redrawn_points(_REDRAWING_DRAWS)
        chosen += islice((each for each in redrawn if each.unknown_seeds(layers.database)), 1)
    return chosen
