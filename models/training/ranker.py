"""Trains the ranker in rounds: the prover searches with it, and it learns from what was needed."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from tgfast.language import InputError
from tgfast.models.folder import model_path
from tgfast.models.ranking import ROLE
from tgfast.models.training.ranker_export import export_ranker
from tgfast.models.training.ranker_lessons import Lesson, drawn, lessons_from
from tgfast.models.training.ranker_network import RankerNetwork, ranker_of, scores_of
from tgfast.proof.rule_sets import FULL, SYNTHETIC
from tgfast.prover.deduction import deduce
from tgfast.prover.features import Features
from tgfast.prover.ranking import Ranker
from tgfast.store.reading import Store
from tgfast.store.sampling import StoredProblem, select

_EXPLORATION = 0.7
_LESSONS_A_STEP = 16
_LEARNING_RATE, _WEIGHT_DECAY = 4e-3, 0.05


@dataclass(frozen=True)
class RankerPreset:
    rounds: int
    problems: int  # at most, in a round; few of them need auxiliaries under the full rules
    synthetic_problems: int  # of the others, so many are searched under the synthetic rules
    tries: int
    epochs: int
    width: int


_PRESETS = {
    "tiny": RankerPreset(2, 40, 15, 12, 3, 8),
    "small": RankerPreset(3, 20_000, 800, 50, 3, 32),
}
_LARGEST = RankerPreset(8, 100_000, 2_000, 100, 3, 48)


def train_ranker(
    store: Path,
    out: Path,
    *,
    preset: str,
    seed: int,
    admits: Callable[[StoredProblem], bool],
    provenance: Mapping[str, Any] | None = None,
) -> None:
    """The export repeats `provenance`, which says what `admits` keeps out."""
    settings, start = _PRESETS.get(preset, _LARGEST), time.process_time()
    lessons: list[Lesson] = []
    ranker: Ranker = _by_the_figures_weights
    torch.manual_seed(seed)
    network = RankerNetwork(settings.width)
    with Store(store) as opened:
        share = min(settings.problems, math.ceil(opened.problem_count / settings.rounds))
        stream = select(opened, opened.problem_count, seed, with_open=True)
        for number in range(1, settings.rounds + 1):
            label = f"ranker, round {number} of {settings.rounds}"
            problems = tqdm(islice(stream, share), label, share, leave=False, disable=None)
            lessons += gather(filter(admits, problems), _exploring(ranker, seed), settings, seed)
            if lessons:
                loss = fit(network, lessons, settings.epochs, seed)
                ranker = ranker_of(network)
                print(f"{label}: {len(lessons):,} lessons, loss {loss:.3f}", file=sys.stderr)
    if not lessons:
        raise InputError(f"{store} has too few problems to train a ranker on; search for longer")
    cost = {"lessons": len(lessons), "cpu_seconds": round(time.process_time() - start)}
    training = {**asdict(settings), "seed": seed, **(provenance or {}), **cost}
    export_ranker(network, model_path(out, ROLE), training)


def _by_the_figures_weights(features: Features) -> NDArray[np.float32]:
    return features.candidates[:, 0]


def _exploring(ranker: Ranker, seed: int) -> Ranker:
    """A search that took only the best scores would never learn that it is wrong of the others."""
    random = np.random.default_rng(seed)

    def score(features: Features) -> NDArray[np.float32]:
        scores = ranker(features)
        return scores + random.gumbel(scale=_EXPLORATION, size=len(scores)).astype(np.float32)

    return score


def gather(
    problems: Iterable[StoredProblem], ranker: Ranker, settings: RankerPreset, seed: int
) -> list[Lesson]:
    lessons, synthetic = [], 0
    for stored in problems:
        if (pair := drawn(stored)) is None:
            continue
        rules = SYNTHETIC if deduce(*pair, FULL).reached else FULL
        if rules is SYNTHETIC:
            if synthetic == settings.synthetic_problems or deduce(*pair, rules).reached:
                continue
            synthetic += 1
        lessons += lessons_from(*pair, rules, ranker, settings.tries, f"{seed} {stored.name}")
    return lessons


def loss_of(network: RankerNetwork, lesson: Lesson) -> torch.Tensor:
    """A candidate's share of the needs, as its score and the number of its tries foretell.

    Counting the tries makes the scores independent of whichever ranker chose them.
    """
    scores = scores_of(network, lesson.features) + torch.from_numpy(lesson.tried).log()
    needed = torch.from_numpy(lesson.needed)
    return -(needed * scores.log_softmax(0)).sum() / needed.sum().sqrt()


def fit(network: RankerNetwork, lessons: Sequence[Lesson], epochs: int, seed: int) -> float:
    """Returns the mean loss in the last epoch."""
    order, random = list(lessons), Random(seed)
    starts = range(0, len(order), _LESSONS_A_STEP)
    steps = epochs * len(starts)
    optimizer = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
    for _ in range(epochs):
        random.shuffle(order)
        total = 0.0
        for first in starts:
            batch = order[first : first + _LESSONS_A_STEP]
            loss = torch.stack([loss_of(network, lesson) for lesson in batch]).sum()
            optimizer.zero_grad()
            torch.autograd.backward(loss / len(batch))
            optimizer.step()
            schedule.step()
            total += loss.item()
    return total / len(order)
