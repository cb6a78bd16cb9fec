"""The search for auxiliary points that the figure suggests.

A try adds a few candidates, closes and undoes. Some tries go in two layers, so that the second
can build on the first. After a while the search starts afresh on the next figure, with new
candidates. A ranker changes which candidates are drawn, and nothing else.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tgfast.figure import Figure
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.auxiliary.candidates import Candidate, Pool
from tgfast.prover.auxiliary.features import ClosedFigure
from tgfast.prover.auxiliary.fresh_names import fresh_names
from tgfast.prover.auxiliary.ranked_pool import MOST_RANKED_POINTS, RankedPool, Ranker
from tgfast.prover.deduction import deduce

# A try needs all of its useful points at once, and its closure costs about n³. The best size is
# unknown, so sizes are drawn from a wide range, which starts low for the sake of easy problems.
_FEWEST_POINTS, _MOST_POINTS = 3, 24
_FIRST_LAYER_POINTS = (2, 5)
_LAYERED_SHARE, _SECOND_LAYERS = 0.2, 3
_UNRELATED_SHARE = 0.3  # of a second layer's candidates that ignore the first, so many are taken
_REDRAWING_SHARE, _REDRAWING_DRAWS = 0.6, 30
_POOL_SIZE, _SECOND_POOL_SIZE = 2048, 200
_FIRST_PATIENCE, _PATIENCE_GROWTH = 200, 1.3  # tries on one figure
_INVERTED_POINTS = 20
_ROOM = _MOST_POINTS + _FIRST_LAYER_POINTS[1] + 2


class Find(NamedTuple):
    """The problem with auxiliaries that suffice, and a figure that has them."""

    problem: Problem
    figure: Figure


def search_figures(
    problem: Problem,
    figures: Sequence[Figure],
    rules: RuleSet,
    seed: str,
    deadline: float,
    ranker: Ranker | None = None,
) -> Iterator[Find | None]:
    """Yields once a try: what it found, or None. Only the deadline depends on the clock."""
    random, patience = Random(seed), float(_FIRST_PATIENCE)
    for figure in cycle(figures):
        search = AuxiliarySearch(problem, figure, rules, random, deadline, ranker)
        if time.monotonic() > deadline or not search.has_candidates:
            return
        for _, outcome in zip(range(int(patience)), search.tries(), strict=False):
            yield outcome
            if time.monotonic() > deadline:
                return
        patience *= _PATIENCE_GROWTH
        del search  # so that its memory serves the next


class AuxiliarySearch:
    """A closed database of the problem, on which candidates are laid and taken back."""

    def __init__(
        self,
        problem: Problem,
        figure: Figure,
        rules: RuleSet,
        random: Random,
        deadline: float,
        ranker: Ranker | None = None,
    ) -> None:
        self._problem, self._figure = problem, figure
        self._random, self._deadline, self._ranker = random, deadline, ranker
        self._reasoner = reasoner = deduce(problem, figure, rules, deadline, _ROOM).reasoner
        self._database = reasoner.database
        self._database.limit_inversions(_INVERTED_POINTS)
        places = [complex(*figure.points[name]) / reasoner.size for name in reasoner.names]
        self._centre = sum(places) / len(places)
        self._places = [place - self._centre for place in places]
        self.laid: list[Candidate] = []
        self._own_count = len(places)
        self.ranked_pools: list[RankedPool] = []  # of the first layer, and of the latest second

    @cached_property
    def _pool(self) -> Pool:
        return Pool(self._places, _POOL_SIZE, self._random)

    @property
    def has_candidates(self) -> bool:
        return self._own_count < self._database.capacity and not self._pool.is_empty

    def tries(self) -> Iterator[Find | None]:
        random, most = self._random, 2.0 * _FEWEST_POINTS
        first = self._ranked(self._pool)
        while True:
            most = min(most + 1, _MOST_POINTS)
            size = round(_FEWEST_POINTS * (most / _FEWEST_POINTS) ** random.random())
            if random.random() < _LAYERED_SHARE:
                yield self._lay(self._choose(first, random.randint(*_FIRST_LAYER_POINTS)))
                second = self._ranked(Pool(self._places, _SECOND_POOL_SIZE, random))
                count = len(self.laid)
                for _ in range(_SECOND_LAYERS):
                    yield self._lay(self._choose(second, size, self._own_count))
                    self._take_back(count)
            else:
                yield self._lay(self._choose(first, size))
            self._take_back(0)

    def _ranked(self, pool: Pool) -> Pool | RankedPool:
        if self._ranker is None or pool.is_empty or len(self._places) > MOST_RANKED_POINTS:
            return pool
        closed = ClosedFigure(self._problem, self._figure.goals, self._reasoner, self._places)
        ranked = RankedPool(pool, closed, self._ranker, self._random)
        self.ranked_pools[1:] = [ranked]
        return ranked

    def _choose(self, pool: Pool | RankedPool, wanted: int, favoured: int = 0) -> list[Candidate]:
        if isinstance(pool, RankedPool):
            chosen = pool.choose(wanted, int(self._random.random() < _REDRAWING_SHARE))
        else:
            chosen = self._draw(pool, wanted, favoured)
        return chosen[: self._database.capacity - len(self._places)]

    def _draw(self, pool: Pool, wanted: int, favoured: int) -> list[Candidate]:
        """Most of the new points will use a point numbered `favoured` or later."""
        random = self._random
        by_place: dict[complex, Candidate] = {}
        for candidate in pool.new_points(4 * wanted):
            if candidate.newest_input >= favoured or random.random() < _UNRELATED_SHARE:
                by_place[candidate.place] = candidate
                if len(by_place) == wanted:
                    break
        chosen = list(by_place.values())
        if random.random() < _REDRAWING_SHARE:
            redrawn = pool.redrawn_points(_REDRAWING_DRAWS)
            chosen += islice((each for each in redrawn if each.unknown_seeds(self._database)), 1)
        return chosen

    def _lay(self, candidates: Sequence[Candidate]) -> Find | None:
        database = self._database
        database.push()
        for candidate in candidates:
            place = candidate.place + self._centre
            database.add_point(place.real, place.imag)
            for rule, points in candidate.seeds(len(self._places)):
                database.seed(rule, points)
            self._places.append(candidate.place)
            self.laid.append(candidate)
        return self._find() if self._reasoner.close(self._deadline) else None

    def _take_back(self, count: int) -> None:
        """Undoes the last `_lay`, before which so many candidates had been laid."""
        self._database.pop()
        del self.laid[count:]
        del self._places[self._own_count + count :]

    def _find(self) -> Find:
        names, points = list(self._reasoner.names), dict(self._figure.points)
        actions = list(self._problem.auxiliaries)
        for candidate, name in zip(self.laid, fresh_names(points), strict=False):
            place = (candidate.place + self._centre) * self._reasoner.size
            actions.append(candidate.action(name, names))
            points[name] = (place.real, place.imag)
            names.append(name)
        return Find(
            replace(self._problem, auxiliaries=tuple(actions)), replace(self._figure, points=points)
        )
