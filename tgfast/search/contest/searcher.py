"""One stream of the search on contest figures."""

import json
import math
from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import blake2b
from typing import NamedTuple

from tgfast.kernels.contest.statement import Statement
from tgfast.kernels.contest.steps import Op
from tgfast.language import InputError
from tgfast.search.contest.canonical import canonical
from tgfast.search.contest.converse import converse_of
from tgfast.search.contest.hardness import Hardness, hardness_of
from tgfast.search.contest.lowering import lowered
from tgfast.search.contest.merit import Appraisal
from tgfast.search.contest.openings import USUAL, Start, start_of
from tgfast.search.contest.text import wording_of
from tgfast.search.contest.themes import OPENINGS, STEPS
from tgfast.search.contest.vocabulary import FREE, frequencies
from tgfast.search.contest.walks import Theorem, Tree
from tgfast.search.randomness import Generator, hashed
from tgfast.search.settings import SearchSettings
from tgfast.store.records import Finding, Harvest

# By the setting, the shares of the walks whose symmetry has the order 1, 2 or 3.
_ORDERS = {"mirror": (0.28, 0.66, 0.06), "rotation": (1e-9, 1e-18, 1), "none": (1, 0, 0)}
_EVERYDAY_STEPS = (0, 2, 4, 2)  # the shares of the walks that begin with so many
_FURTHER_STEPS = (1, 6, 3)
_MOVING_SHARE = 0.25
_SMALL_EVERY = 12  # walks; that one takes the next of the smallest figures
_LEAST_MERIT, _LEAST_SMALL_MERIT = -3.3, -4.0
_FORGIVEN = 0.6  # of a lack of novelty, since not every store is for sheets
_PROVED_A_WALK = 10
_CONVERSE_MERIT, _CONVERSE_EFFORT = -1.5, 12
_REMEMBERED = 2**16


class _Candidate(NamedTuple):
    promise: float  # decides whether it is stored
    key: int
    theorem: Theorem


class ContestSearcher:
    """Its results depend only on the settings, the seed and the stream."""

    def __init__(
        self, settings: SearchSettings, seed: int, stream: int, state: str | None = None
    ) -> None:
        self._settings = settings
        self._trees, self._shares = zip(*_trees_for(settings), strict=True)
        self._generator = Generator(seed, stream)
        self._walks = 0
        # Streams begin at different places, so together they cover the small figures sooner.
        self._visits = [stream and self._generator.seed()] * len(self._trees)
        self._weights = frequencies() if settings.use_prior else [1.0] * len(Op)
        if state is not None:
            try:
                record = json.loads(state)
                self._generator.count, self._walks = int(record["draws"]), int(record["walks"])
                if len(visits := record.get("visits", ())) == len(self._trees):
                    self._visits = list(map(int, visits))
            except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
                raise InputError("the saved state of the search cannot be read") from None

    def state(self) -> str:
        """JSON from which a searcher with the same arguments goes on exactly as this one would."""
        record = {"draws": self._generator.count, "walks": self._walks, "visits": self._visits}
        return json.dumps(record)

    def walk(self) -> Harvest:
        self._walks += 1
        is_small = not self._walks % _SMALL_EVERY and STEPS.keys().isdisjoint(self._settings.themes)
        tree = self._trees[at := self._generator.weighted(self._shares)]
        if is_small:
            figure = tree.visit(self._visits[at])
            self._visits[at] += 1
        else:
            figure = tree.descend(*self._plan(), self._generator)
        least = _LEAST_SMALL_MERIT if is_small else _LEAST_MERIT
        best = [each for each in _ranked(tree, is_small) if each.promise >= least]
        best = best[: None if is_small else _PROVED_A_WALK]
        key = hashed(repr((tree.start.lines, figure)).encode())
        return Harvest(
            key, True, [key], [], [each for one in best for each in _findings(tree.start, one)]
        )

    def _plan(self) -> tuple[list[list[float]], int]:
        """The weights of the ops at each step, and how many steps need only the opening."""
        chance = self._generator
        fixed = [0.0 if op in FREE else weight for op, weight in enumerate(self._weights)]
        free = [weight - other for weight, other in zip(self._weights, fixed, strict=True)]
        wished = [STEPS[theme] for theme in self._settings.themes if theme in STEPS]
        plan = [[float(op in ops) for op in Op] for ops in wished[:2]]
        plan += [fixed] * max(0, chance.weighted(_EVERYDAY_STEPS) - len(plan))
        if chance.uniform() < _MOVING_SHARE:
            plan[max(len(plan) - 1, len(wished)) :] = [free]
        return plan + [fixed] * chance.weighted(_FURTHER_STEPS), len(plan)


def _trees_for(settings: SearchSettings) -> Iterator[tuple[Tree, float]]:
    """With their shares of the walks."""
    words = [OPENINGS[theme] for theme in settings.themes if theme in OPENINGS]
    fitting = [each for each in USUAL if any(word in each.text for word in words)]
    wished = [each._replace(cost=0) for each in fitting]
    own = [(settings.start, 1.0, 0.0, None)] * bool(settings.start)
    for text, share, cost, swaps in own or wished or USUAL:
        trees = _trees_of(text, cost, swaps)
        orders = [tree.opening.order for tree in trees]
        weights = [_ORDERS[settings.symmetry][order - 1] / orders.count(order) for order in orders]
        for tree, weight in zip(trees, weights, strict=True):
            if weight > 1e-6 * sum(weights):
                yield tree, share * weight / sum(weights)


@cache
def _trees_of(text: str, cost: float, swaps: str | None) -> list[Tree]:
    start = start_of(text, cost, swaps)
    return [Tree(start, opening) for opening in start.openings]


def _ranked(tree: Tree, is_small: bool) -> list[_Candidate]:
    """The best statement of each theorem, best first."""
    best: dict[int, _Candidate] = {}
    for theorem in tree.theorems(is_small):
        appraisal, key = Appraisal(tree.start, theorem.statement), theorem.statement.key()
        promise = round(appraisal.merit() - (1 if is_small else _FORGIVEN) * appraisal.novelty(), 3)
        if key not in best or promise > best[key].promise:
            best[key] = _Candidate(promise, key, theorem)
    return sorted(best.values(), key=lambda each: (-each.promise, each.key))


def _findings(start: Start, candidate: _Candidate) -> Iterator[Finding]:
    """The statement, unless it is routine; and the converse of a good one, if that is true."""
    key, statement, plain = candidate.key, *map(canonical, candidate.theorem)
    appraisal = Appraisal(start, statement)
    if not statement.is_true() or (merit := round(appraisal.merit(), 3)) == -math.inf:
        return  # the figures of its first labelling were kinder
    steps = tuple(plain.steps[plain.opening.size :])
    if (hardness := _hardness_of(start, steps, plain.goal)) is None:
        return
    text, kind, count = wording_of(start, statement, appraisal.orbits)
    finding = Finding(
        blake2b(repr((start.lines, key)).encode(), digest_size=16).digest(),
        text,
        kind,
        appraisal.symmetry,
        count,
        appraisal.is_moving,
        hardness.needs_auxiliaries,
        hardness.is_open,
        hardness.effort,
        merit,
    )
    yield finding
    is_good = merit >= _CONVERSE_MERIT and hardness.effort >= _CONVERSE_EFFORT
    if is_good and (converse := converse_of(start, statement, appraisal)):
        key_of_converse = blake2b(finding.key, digest_size=16).digest()
        yield finding._replace(
            key=key_of_converse, text=converse.text, goal_kind=converse.goal_kind, is_open=False
        )


@lru_cache(_REMEMBERED)  # the simplest facts come again and again
def _hardness_of(
    start: Start, steps: tuple[tuple[int, ...], ...], goal: tuple[int, ...]
) -> Hardness | None:
    return hardness_of(lowered(start, Statement(start.openings[0], steps, goal)))
