"""Fits the ranker's network to lessons.

Both heads learn shares: a candidate's of what its pool was needed for, and a branch's of what its
search proved. So a problem's difficulty drops out. Each share is foretold from a score and from the
chances that the search gave, which makes the scores independent of whichever ranker searched.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor

from tgfast.models.training.lessons import Lesson
from tgfast.models.training.ranker_network import RankerNetwork

_LESSONS_A_STEP = 4
_LEARNING_RATE, _WEIGHT_DECAY = 3e-3, 0.05
_LEMMA_WEIGHT = 0.25  # of a candidate that a lemma needed, against one that a proof did
_UNTRIED = 1.0  # the tries that a candidate counts for if the search passed it over


def losses_of(network: RankerNetwork, lesson: Lesson) -> tuple[Tensor, Tensor]:
    """Of the policy and of the value."""
    of = torch.from_numpy
    is_point = np.arange(lesson.points.shape[1]) < lesson.sizes[:, None]
    own = np.where(is_point, is_point.cumsum().reshape(is_point.shape) - 1, 0)
    scores, weights = network.of_figures(
        of(lesson.unpacked()),
        of(lesson.points),
        of(lesson.places).long(),
        of(lesson.definitions).long(),
        of(lesson.candidates),
        of(lesson.figures).long(),
        of(own),
        of(is_point).float(),
    )
    needed = of(lesson.needed[:, 0] + _LEMMA_WEIGHT * lesson.needed[:, 1])
    sizes = np.bincount(lesson.pools).tolist()
    logits = scores + of(np.where(lesson.tried > 0, lesson.tried, _UNTRIED)).log()
    pools = zip(torch.split(logits, sizes), torch.split(needed, sizes), strict=True)
    policy = torch.stack([_surprise(*pool) for pool in pools]).sum()
    values = weights[:, 0] + (weights[:, 1:] * of(lesson.progress)).sum(1)
    # The search counts a later visit for less, and so does this.
    return policy, _surprise(values + of(lesson.visits).log1p().log(), of(lesson.credits))


def _surprise(logits: Tensor, counts: Tensor) -> Tensor:
    """The counts of one search are far from independent, so they weigh as their root."""
    return -(counts * logits.log_softmax(0)).sum() / counts.sum().clamp(min=1).sqrt()


def fit(
    network: RankerNetwork, lessons: Sequence[Lesson], epochs: int, seed: int
) -> Iterator[float]:
    """Yields after each step: its loss for one lesson."""
    order, random = list(lessons), Random(seed)
    starts = range(0, len(order), _LESSONS_A_STEP)
    optimiser = torch.optim.AdamW(
        network.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY, fused=True
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs * len(starts))
    for _ in range(epochs):
        random.shuffle(order)
        for first in starts:
            optimiser.zero_grad()
            total = 0.0
            for lesson in (batch := order[first : first + _LESSONS_A_STEP]):
                policy, value = losses_of(network, lesson)
                loss = (policy + value) / len(batch)
                torch.autograd.backward(loss)
                total += loss.item()
            optimiser.step()
            schedule.step()
            yield total
