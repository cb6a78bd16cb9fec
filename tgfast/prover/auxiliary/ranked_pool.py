"""A pool of candidates that are drawn by a ranker's scores, and not by the figure's weights."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from tgfast.prover.auxiliary.candidates import Candidate, Pool
from tgfast.prover.auxiliary.features import ClosedFigure, Features, Progress, features_of

MOST_RANKED_POINTS = 48  # the features of a larger figure cost more than they save
_MOST_REDRAWINGS = 200
# The first tries take the best scores. Then chance grows, and places that have failed make way.
_FIRST_TEMPERATURE, _MOST_TEMPERATURE = 0.1, 0.9
_FAILURE_PENALTY = 1.0
# What stands in for a learned value: the worth of a relation, a side lemma and an auxiliary.
_RELATION, _SIDE_LEMMA, _AUXILIARY = 1.0, 0.3, -0.2


def counted_value(features: Features, progress: Progress) -> float:
    auxiliaries = float(features.points[:, 3].sum())
    lemmas = _RELATION * progress.relations + _SIDE_LEMMA * progress.side_lemmas
    return lemmas + _AUXILIARY * auxiliaries


@dataclass(frozen=True)
class Ranker:
    """Both give logarithms of chances, up to a constant."""

    policy: Callable[[Features], NDArray[np.float32]]  # that a candidate is needed, once tried
    value: Callable[[Features, Progress], float] = counted_value  # that a visit leads to a proof

    def __call__(self, features: Features) -> NDArray[np.float32]:
        return self.policy(features)


class RankedPool:
    def __init__(self, pool: Pool, closed: ClosedFigure, ranker: Ranker, random: Random) -> None:
        distinct = pool.distinct(_MOST_REDRAWINGS)
        unknown = np.zeros(len(distinct.originals), np.int64)
        for row in np.flatnonzero(distinct.originals >= 0).tolist():
            unknown[row] = distinct.candidate(row).unknown_seeds(closed.reasoner.database)
        is_useful = (distinct.originals < 0) | (unknown > 0)
        self._distinct = distinct.only(is_useful)
        self.features = features_of(closed, self._distinct, unknown[is_useful])
        self._places = self.features.places
        self.tried = np.zeros(len(self._distinct.originals))
        self.rows: dict[Candidate, int] = {}
        self._scores = ranker(self.features) if len(self.tried) else np.zeros(0, np.float32)
        self._tries = 0
        self._noise = np.random.default_rng(random.getrandbits(63))

    def choose(self, wanted: int, redrawings: int) -> list[Candidate]:
        """New points at different places, then redrawn ones. Gumbel noise makes a sort a draw."""
        places = self._places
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
            if (place := self._places[row]) not in taken:
                taken.add(place)
                candidate = self._distinct.candidate(row)
                self.tried[row] += 1
                self.rows[candidate] = row
                yield candidate
