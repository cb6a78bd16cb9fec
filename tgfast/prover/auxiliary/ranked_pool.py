"""A pool of candidates that are drawn by a ranker's scores, and not by the figure's weights."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.prover.auxiliary.candidates import Candidate, Pool
from tgfast.prover.auxiliary.features import ClosedFigure, Features, features_of

# For each candidate, the logarithm of how likely a proof is to need it once it is tried.
Ranker: TypeAlias = Callable[[Features], NDArray[np.float32]]

MOST_RANKED_POINTS = 48  # the features of a larger figure cost more than they save
_MOST_REDRAWINGS = 200
# The first tries take the best scores. Then chance grows, and places that have failed make way.
_FIRST_TEMPERATURE, _MOST_TEMPERATURE = 0.1, 0.9
_FAILURE_PENALTY = 1.0


class RankedPool:
    def __init__(self, pool: Pool, closed: ClosedFigure, ranker: Ranker, random: Random) -> None:
        distinct = pool.distinct(_MOST_REDRAWINGS)
        unknown = np.zeros(len(distinct.originals), np.int64)
        for row in np.flatnonzero(distinct.originals >= 0).tolist():
            unknown[row] = distinct.candidate(row).unknown_seeds(closed.reasoner.database)
        is_useful = (distinct.originals < 0) | (unknown > 0)
        self._distinct = distinct.only(is_useful)
        self.features = features_of(closed, self._distinct, unknown[is_useful])
        self.tried = np.zeros(len(self._distinct.originals))
        self.rows: dict[Candidate, int] = {}
        self._scores, self._tries = ranker(self.features), 0
        self._noise = np.random.default_rng(random.getrandbits(63))

    def choose(self, wanted: int, redrawings: int) -> list[Candidate]:
        """New points at different places, then redrawn ones. Gumbel noise makes a sort a draw."""
        places = self.features.places
        failures = np.bincount(places, self.tried)[places]
        scores = self._scores - _FAILURE_PENALTY * np.log1p(failures)
        self._tries += 1
        temperature = min(_FIRST_TEMPERATURE * math.sqrt(self._tries), _MOST_TEMPERATURE)
        order = np.argsort(-scores - temperature * self._noise.gumbel(size=len(scores)))
        is_new = self._distinct.originals[order] < 0
        return [*self._take(order[is_new], wanted), *self._take(order[~is_new], redrawings)]

    def _take(self, order: NDArray[np.intp], wanted: int) -> Iterator[Candidate]:
        taken: set[int] = set()
        for row in order:
            if len(taken) == wanted:
                return
            if (place := self.features.places[row]) not in taken:
                taken.add(place)
                candidate = self._distinct.candidate(row)
                self.tried[row] += 1
                self.rows[candidate] = row
                yield candidate
