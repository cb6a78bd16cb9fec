"""Samples well-formed actions from a policy, a word at a time and without repeats.

This is stochastic beam search (Kool, van Hoof and Welling, 2019): each beginning carries its
log-probability plus Gumbel noise, its continuations' noise is conditioned on that being their
greatest, and the greatest are kept. So 256 samples cost as much as ever, and all differ.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.search.actions import ACTIONS, KINDS
from tgfast.kernels.search.placement import DRAWABLE
from tgfast.models.tokens import MOST_INPUTS, UNKNOWN, Step, least_spelling

Reals = NDArray[np.floating]

# Inputs differ, but for these pairs of slots: a line may pass through a centre or a rim.
_MAY_REPEAT = {
    "IntersectLineCircleOn": {(0, 2)},
    "IntersectLineCircleOff": {(0, 2), (0, 3), (1, 2), (1, 3)},
    "IntersectCircleCircle": {(0, 3), (1, 2)},
}
_IS_DRAWABLE = np.array([name in DRAWABLE for name in ACTIONS])
_MUST_DIFFER = [
    set(combinations(range(kind.input_count), 2)) - _MAY_REPEAT.get(kind.name, set())
    for kind in KINDS
]


class Sample(NamedTuple):
    branch: int
    kind: int
    inputs: tuple[int, ...]
    log_probability: float  # with the branch's
    key: float  # that, perturbed

    @property
    def is_complete(self) -> bool:
        return self.kind != UNKNOWN and len(self.inputs) == KINDS[self.kind].input_count


# Given beginnings of one length, the logits of the next word: of each action, or of each point.
# A point that may not be used has -inf.
Ask = Callable[[Sequence[Sample]], Reals]


def sample_actions(
    ask: Ask, log_probabilities: Sequence[float], count: int, random: np.random.Generator
) -> list[Sample]:
    """Over several branches at once, which have these log-probabilities."""
    keys = log_probabilities + random.gumbel(size=len(log_probabilities))
    samples = [
        Sample(branch, UNKNOWN, (), *numbers)
        for branch, numbers in enumerate(zip(log_probabilities, keys, strict=True))
    ]
    for _ in range(1 + MOST_INPUTS):
        if begun := [sample for sample in samples if not sample.is_complete]:
            samples = [sample for sample in samples if sample.is_complete]
            samples += _continued(begun, _constrained(begun, ask(begun)), count, random)
            samples = sorted(samples, key=lambda sample: -sample.key)[:count]
    return _pooled(samples)


def _constrained(begun: Sequence[Sample], logits: Reals) -> Reals:
    if begun[0].kind == UNKNOWN:
        return np.where(_IS_DRAWABLE, logits, -np.inf)
    for row, (_, kind, inputs, *_) in zip(logits, begun, strict=True):
        for slot, point in enumerate(inputs):
            if (slot, len(inputs)) in _MUST_DIFFER[kind]:
                row[point] = -np.inf
    return logits


def _continued(
    begun: Sequence[Sample], logits: Reals, count: int, random: np.random.Generator
) -> list[Sample]:
    before, bounds = np.array([sample[-2:] for sample in begun]).T[..., None]
    # A beginning with no continuation gives NaN, and the best of each gives log 0: both are meant.
    with np.errstate(invalid="ignore", divide="ignore"):
        totals = before + logits - np.logaddexp.reduce(logits, 1, np.float64, keepdims=True)
        free = totals + random.gumbel(size=totals.shape)
        gaps = np.log(-np.expm1(free - free.max(1, keepdims=True))) - free
        keys = np.where(np.isfinite(totals), -np.logaddexp(-bounds, gaps), -np.inf)
    best = np.argsort(-keys, axis=None, kind="stable")[: min(count, np.isfinite(keys).sum())]
    samples = []
    for row, word in zip(*(part.tolist() for part in np.divmod(best, keys.shape[1])), strict=True):
        branch, kind, inputs, *_ = begun[row]
        kind, inputs = (word, ()) if kind == UNKNOWN else (kind, (*inputs, word))
        samples.append(Sample(branch, kind, inputs, totals.item(row, word), keys.item(row, word)))
    return samples


def _pooled(samples: Sequence[Sample]) -> list[Sample]:
    """The spellings of one action become the least of them."""
    pooled: dict[tuple[int, int, tuple[int, ...]], Sample] = {}
    for sample in samples:
        inputs = least_spelling(Step(sample.kind, (), sample.inputs)).inputs
        total = sample.log_probability
        if other := pooled.get((sample.branch, sample.kind, inputs)):
            total = float(np.logaddexp(total, other.log_probability))
        pooled[sample.branch, sample.kind, inputs] = sample._replace(
            inputs=inputs, log_probability=total
        )
    return list(pooled.values())
