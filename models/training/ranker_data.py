"""The ranker's data: which of the candidates that the prover tried did its proofs need?"""

import math
import struct
from collections import Counter
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.figure import Figure, holds
from tgfast.kernels.search.placement import draw_figure
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.auxiliary.candidates import Candidate
from tgfast.prover.auxiliary.features import Features
from tgfast.prover.auxiliary.ranked_pool import RankedPool, Ranker
from tgfast.prover.auxiliary.reduction import proof_of, reduced
from tgfast.prover.auxiliary.search import AuxiliarySearch, Find
from tgfast.store.records import ACTION_WIDTH
from tgfast.store.sampling import StoredProblem

_MOST_SUCCESSES = 6
_DRAWS, _MARGIN = 16, 0.02


class Lesson(NamedTuple):
    """One pool's candidates that were tried. The incidences are kept as bytes, to save memory."""

    features: Features
    tried: NDArray[np.float32]
    needed: NDArray[np.float32]


def drawn(stored: StoredProblem) -> tuple[Problem, Figure] | None:
    """The problem without its auxiliaries, in a fresh figure: the stored one is not exact."""
    problem, configuration = stored.problem().without_auxiliaries(), stored.configuration
    context = configuration.actions[: configuration.context_length * ACTION_WIDTH]
    for seed in range(_DRAWS):
        if packed := draw_figure(context, seed, _MARGIN):
            points = dict(zip(problem.points, struct.iter_unpack("2d", packed), strict=True))
            figure = Figure.of(problem, points)
            if all(holds(goal, points) for goal in figure.goals):
                return problem, figure
    return None


def lessons_from(
    problem: Problem, figure: Figure, rules: RuleSet, ranker: Ranker, tries: int, seed: str
) -> list[Lesson]:
    search = AuxiliarySearch(problem, figure, rules, Random(seed), math.inf, ranker)
    if not search.has_candidates:
        return []
    needs: dict[RankedPool, Counter[int]] = {}
    for find in islice(filter(None, islice(search.tries(), tries)), _MOST_SUCCESSES):
        for candidate in _needed(find, search.laid, rules):
            for pool in search.ranked_pools:
                if candidate in pool.rows:
                    needs.setdefault(pool, Counter())[pool.rows[candidate]] += 1
                    break
    return [_lesson(pool, counts) for pool, counts in needs.items()]


def _needed(find: Find, laid: list[Candidate], rules: RuleSet) -> list[Candidate]:
    steps = proof_of(find, rules, math.inf)
    kept = reduced(find, steps, rules, math.inf).problem.auxiliaries if steps else ()
    pairs = zip(laid, find.problem.auxiliaries, strict=True)
    return [candidate for candidate, action in pairs if action in kept]


def _lesson(pool: RankedPool, needs: Counter[int]) -> Lesson:
    whole, rows = pool.features, np.flatnonzero(pool.tried)
    own = np.arange(len(whole.points))
    kept, places = np.unique(np.concatenate((own, whole.places[rows])), return_inverse=True)
    features = Features(
        whole.incidences[kept].clip(max=255).astype(np.uint8),
        whole.points,
        places[len(own) :],
        whole.definitions[rows],
        whole.candidates[rows],
    )
    needed = np.array([needs[row] for row in rows.tolist()], np.float32)
    return Lesson(features, pool.tried[rows].astype(np.float32), needed)
