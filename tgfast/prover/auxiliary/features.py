"""What the ranker is told of a figure and its candidates."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.engine.database import MODULUS
from tgfast.kernels.engine.rows import requirements
from tgfast.kernels.numeric import features as feature_kernel
from tgfast.language.facts import Fact, Predicate
from tgfast.language.problem import Problem
from tgfast.proof.reasoner import Reasoner
from tgfast.prover.auxiliary.candidates import DistinctCandidates

VERSION = 1  # a ranker is of use only with the features that it was trained on
_GOAL_KINDS = ("coll", "cyclic", "cong", "perp", "para", "midp")
POINT_FEATURES = 4 + len(_GOAL_KINDS)
CANDIDATE_FEATURES = 7
_MEASURES = (feature_kernel.DIRECTION, feature_kernel.LOG)
_GOAL_MULTIPLES = (1, -1, 2, -2, pow(2, -1, MODULUS), -pow(2, -1, MODULUS))


class Features(NamedTuple):
    """The ranker's inputs, under their names."""

    incidences: NDArray[np.float32]  # [places, points, channels]; the points are the first places
    points: NDArray[np.float32]  # [points, POINT_FEATURES]
    places: NDArray[np.int64]  # [candidates]: the row of `incidences`
    definitions: NDArray[np.int64]  # [candidates, 8]: two calls, each a construction and 3 points
    candidates: NDArray[np.float32]  # [candidates, CANDIDATE_FEATURES]; the first is log draws


class Progress(NamedTuple):
    """What a branch has proved."""

    relations: int  # independent ones among the problem's own points
    side_lemmas: int  # about its auxiliaries


class ClosedFigure(NamedTuple):
    """A closed database, which may have further points after the problem's own."""

    problem: Problem
    goals: Sequence[Fact]
    reasoner: Reasoner
    places: Sequence[complex]


def features_of(
    closed: ClosedFigure, distinct: DistinctCandidates, unknown_seeds: NDArray[np.int64]
) -> Features:
    """`unknown_seeds` counts, for a redrawn point, its defining facts that are not known yet."""
    z = np.array(closed.places, np.complex128)
    goals = [goal for goal in closed.goals if not closed.reasoner.known_rows(goal)]
    points = _point_features(closed, goals)
    is_new = distinct.originals < 0
    new_places, rows = np.unique(distinct.places[is_new], return_inverse=True)
    places = distinct.originals.astype(np.int64)
    places[is_new] = len(z) + rows

    prints = _fingerprints(closed.reasoner, len(z))
    goal_prints = np.array([*_goal_fingerprints(closed.reasoner, goals, prints)], np.int64)
    incidences = np.zeros((len(z) + len(new_places), len(z), feature_kernel.CHANNELS), np.float32)
    in_goal = points[:, 0].astype(np.int64)
    feature_kernel.count_coincidences(
        z, prints, goal_prints, in_goal, np.concatenate((z, new_places)), incidences
    )

    columns = (
        np.log(distinct.draws),
        np.log(np.bincount(places, distinct.draws)[places]),
        np.log(np.bincount(places)[places]),
        ~is_new,
        unknown_seeds,
        np.full(len(places), len(z) > len(closed.reasoner.names)),
        np.full(len(places), closed.reasoner.rules.name == "full"),
    )
    candidates = np.stack(columns, axis=1, dtype=np.float32)
    return Features(incidences, points, places, distinct.definitions.astype(np.int64), candidates)


def own_features(closed: ClosedFigure) -> Features:
    """Without any candidate, which is enough for a value."""
    none = np.zeros(0, np.int64)
    columns = (np.zeros(0, np.complex128), np.zeros((0, 8), np.int32), np.zeros(0, np.int32), none)
    return features_of(closed, DistinctCandidates(*columns), none)


def _point_features(closed: ClosedFigure, goals: Sequence[Fact]) -> NDArray[np.float32]:
    numbers, own_count = closed.reasoner.numbers, len(closed.reasoner.names)
    features = np.zeros((len(closed.places), POINT_FEATURES), np.float32)
    for goal in goals:
        rows = [numbers[name] for name in goal.points]
        features[rows, 0] = 1
        if isinstance(goal, Predicate) and goal.name in _GOAL_KINDS:
            features[rows, 4 + _GOAL_KINDS.index(goal.name)] = 1
    for action in closed.problem.actions:
        if any(features[numbers[name], 0] for name in action.outputs):
            features[[numbers[name] for name in action.inputs], 1] = 1
    features[:own_count, 2] = np.linspace(0, 1, own_count)
    features[own_count:, 3] = 1
    return features


def _fingerprints(reasoner: Reasoner, count: int) -> NDArray[np.int64]:
    database, prints = reasoner.database, np.zeros((len(_MEASURES), count, count), np.int64)
    pairs = [(a, b) for a in range(count) for b in range(a) if database.apart(a, b)]
    rows, columns = zip(*pairs, strict=True)
    for measure in _MEASURES:
        prints[measure, rows, columns] = [database.fingerprint(measure, *pair) for pair in pairs]
    return prints + prints.transpose(0, 2, 1)


def _goal_fingerprints(
    reasoner: Reasoner, goals: Sequence[Fact], prints: NDArray[np.int64]
) -> Iterator[int]:
    rows = (row for goal in goals for each in requirements(goal, reasoner.shape) for row in each)
    for measure, terms in map(reasoner.numbered, rows):
        if measure in _MEASURES and all(len(points) == 2 for _, points in terms):
            total = sum(count * prints.item(measure, *points) for count, points in terms)
            if total % MODULUS:
                yield from (total * factor % MODULUS for factor in _GOAL_MULTIPLES)


def warm_up() -> None:
    """Compiles the kernel, or loads it from Numba's cache."""
    z, whole = np.array([0, 1], np.complex128), np.zeros(2, np.int64)
    out = np.zeros((2, 2, feature_kernel.CHANNELS), np.float32)
    feature_kernel.count_coincidences(z, np.zeros((2, 2, 2), np.int64), whole, whole, z, out)
