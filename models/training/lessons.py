"""What one search teaches the ranker: which candidates were needed, and which branches closed."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.figure import Figure
from tgfast.kernels.numeric.features import CHANNELS
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RuleSet
from tgfast.proof.shorten.reading_cost import corners_of, price_of_proof
from tgfast.prover.auxiliary.branches import Beam, Branch
from tgfast.prover.auxiliary.candidates import Candidate, Pool
from tgfast.prover.auxiliary.features import POINT_FEATURES, Features, Progress
from tgfast.prover.auxiliary.layers import Find, Layers
from tgfast.prover.auxiliary.ranked_pool import MOST_RANKED_POINTS, RankedPool, Ranker
from tgfast.prover.auxiliary.reduction import proof_of, reduced

_Floats = NDArray[np.float32]
_Numbers = NDArray[np.int32]

_POOL_SIZE = 2048
_EXPLORATION = 0.7
_MOST_PROOFS, _MOST_POOLS, _MOST_BRANCHES = 4, 5, 12
_PRICE_POWER = 2  # a proof of twice the least price counts for a quarter
_UNTRIED = 32  # candidates of a pool, which stand for all that the search passed over


class Lesson(NamedTuple):
    """Several figures, one a branch, padded to one number of points. A place is a row of
    incidences, and each figure's points are its first places."""

    price: float  # of the cheapest proof; infinite if it has only lemmas
    incidences: NDArray[np.uint8]  # compressed, as most are 0
    # By figure:
    points: _Floats
    sizes: _Numbers
    progress: _Floats
    visits: _Floats
    credits: _Floats  # for the proofs that were found at its visits
    # By place:
    figures: _Numbers
    # By candidate:
    places: _Numbers
    definitions: NDArray[np.int8]
    candidates: _Floats
    pools: _Numbers
    tried: _Floats
    needed: _Floats  # two columns: by proofs, and by lemmas

    def unpacked(self) -> _Floats:
        counts = np.frombuffer(zlib.decompress(self.incidences.tobytes()), np.uint8)
        return counts.reshape(len(self.figures), -1, CHANNELS).astype(np.float32)


class _Need(NamedTuple):
    branch: Branch
    pool: RankedPool  # one of that branch's
    row: int


class _Proof(NamedTuple):
    price: float
    branch: Branch
    needs: list[_Need]


def lesson_from(
    problem: Problem, figure: Figure, rules: RuleSet, ranker: Ranker, tries: int, seed: str
) -> Lesson | None:
    """The search goes on after a proof, since every set that works is a right answer."""
    layers, random = Layers(problem, figure, rules, math.inf), Random(seed)
    if layers.own_count > MOST_RANKED_POINTS:
        return None
    beam = Beam(layers, _exploring(ranker, seed), random, keeps_features=True)
    finds = filter(None, islice(beam.tries(Pool(layers.places, _POOL_SIZE, random)), tries))
    found = (_proof(find, layers.laid, beam.visited, rules) for find in finds)
    proofs = list(filter(None, islice(found, _MOST_PROOFS)))
    price = min((proof.price for proof in proofs), default=math.inf)

    credits: dict[Branch, float] = defaultdict(float)
    needs: dict[tuple[Branch, RankedPool], _Floats] = {}

    def note(need: _Need, column: int, weight: float) -> None:
        blank = np.zeros((len(need.pool.tried), 2), np.float32)
        needs.setdefault((need.branch, need.pool), blank)[need.row, column] += weight

    for proof in proofs:
        weight = (price / proof.price) ** _PRICE_POWER
        for need in proof.needs:
            note(need, 0, weight)
        credits[proof.branch] += weight
    for branch in beam.branches:
        if (parent := branch.parent) and branch.progress.relations > parent.progress.relations:
            for candidate in branch.laid[len(parent.laid) :]:
                note(_origin(candidate, branch), 1, 1)
    if not needs:
        return None
    needs = dict(islice(needs.items(), _MOST_POOLS))
    visited = [branch for branch in beam.branches if branch.visits]
    random.shuffle(visited)
    branches = dict.fromkeys((*(branch for branch, _ in needs), *credits))
    others = [branch for branch in visited if branch not in branches]
    shown = [*branches, *others[: max(_MOST_BRANCHES - len(branches), 0)]]
    return _packed(price, {branch: credits[branch] for branch in shown}, needs, random)


def _exploring(ranker: Ranker, seed: str) -> Ranker:
    """A search that took only the best scores would never learn that it is wrong of the others."""
    random = np.random.default_rng(Random(f"{seed} noise").getrandbits(64))

    def policy(features: Features) -> _Floats:
        scores = ranker(features)
        return scores + random.gumbel(scale=_EXPLORATION, size=len(scores)).astype(np.float32)

    def value(features: Features, progress: Progress) -> float:
        return ranker.value(features, progress) + random.gumbel(scale=_EXPLORATION / 2)

    return Ranker(policy, value)


def _proof(find: Find, laid: Sequence[Candidate], branch: Branch, rules: RuleSet) -> _Proof | None:
    if (steps := proof_of(find, rules, math.inf)) is None:
        return None
    fewer = reduced(find, steps, rules, math.inf)
    kept, steps = fewer.problem.auxiliaries, proof_of(fewer, rules, math.inf) or steps
    assert branch.pool is not None
    last = Branch(tuple(laid), branch.progress, branch, branch.pool)
    pairs = zip(laid, find.problem.auxiliaries, strict=True)
    needs = [_origin(candidate, last) for candidate, action in pairs if action in kept]
    return _Proof(max(price_of_proof(steps, kept, corners_of(find.problem)), 1), branch, needs)


def _lineage(branch: Branch | None) -> Iterator[Branch]:
    while branch:
        yield branch
        branch = branch.parent


def _origin(candidate: Candidate, branch: Branch) -> _Need:
    """Where the branch, or one before it, drew this candidate."""
    return next(
        _Need(each.parent, each.source, each.source.rows[candidate])
        for each in _lineage(branch)
        if each.parent and each.source and candidate in each.laid[len(each.parent.laid) :]
    )


def _packed(
    price: float,
    credits: dict[Branch, float],
    needs: dict[tuple[Branch, RankedPool], _Floats],
    random: Random,
) -> Lesson:
    own = [branch.pool.features for branch in credits if branch.pool]
    sizes = [len(each.points) for each in own]
    points = np.zeros((len(own), max(sizes), POINT_FEATURES), np.float32)
    for number, each in enumerate(own):
        points[number, : sizes[number]] = each.points
    blocks = [(number, each.incidences[: sizes[number]]) for number, each in enumerate(own)]
    columns = []
    for number, ((branch, pool), needed) in enumerate(needs.items()):
        whole, is_shown = pool.features, pool.tried > 0
        is_shown[random.choices(range(len(is_shown)), k=_UNTRIED)] = True
        rows = np.flatnonzero(is_shown)
        kept, places = np.unique(whole.places[rows], return_inverse=True)
        places += sum(len(block) for _, block in blocks)
        blocks.append((list(credits).index(branch), whole.incidences[kept]))
        columns.append(
            (
                places.astype(np.int32),
                whole.definitions[rows].astype(np.int8),
                whole.candidates[rows],
                np.full(len(rows), number, np.int32),
                pool.tried[rows].astype(np.float32),
                needed[rows],
            )
        )
    padded = (np.pad(b, ((0, 0), (0, max(sizes) - b.shape[1]), (0, 0))) for _, b in blocks)
    counts = np.concatenate(list(padded)).clip(max=255).astype(np.uint8)
    return Lesson(
        price,
        np.frombuffer(zlib.compress(counts.tobytes(), 1), np.uint8),
        points,
        np.array(sizes, np.int32),
        np.array([branch.progress for branch in credits], np.float32),
        np.array([branch.visits for branch in credits], np.float32),
        np.array(list(credits.values()), np.float32),
        np.concatenate([np.full(len(block), number, np.int32) for number, block in blocks]),
        *map(np.concatenate, zip(*columns, strict=True)),
    )
