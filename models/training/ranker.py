"""Trains the ranker in rounds: the prover searches with it, and it learns from what was needed.

A lesson depends only on the settings, its problem and the last round's weights, so a training
that is stopped resumes exactly.
"""

import math
import struct
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from tgfast.figure import Figure, holds
from tgfast.kernels.search.placement import draw_figure
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.models.ranker import MEANING, ROLE
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.model_files import Export
from tgfast.models.training.presets import RankerPreset
from tgfast.models.training.ranker_network import RankerNetwork, export_ranker, ranker_of, scores_of
from tgfast.models.training.stream import Source
from tgfast.proof.rule_sets import FULL, SYNTHETIC, RuleSet
from tgfast.prover.auxiliary.candidates import Candidate
from tgfast.prover.auxiliary.features import Features
from tgfast.prover.auxiliary.ranked_pool import RankedPool, Ranker
from tgfast.prover.auxiliary.reduction import proof_of, reduced
from tgfast.prover.auxiliary.search import AuxiliarySearch, Find
from tgfast.prover.deduction import deduce
from tgfast.store.records import ACTION_WIDTH
from tgfast.store.sampling import StoredProblem
from tgfast.system.guard import Guard
from tgfast.system.termination import ShouldStop, Stopped

_EXPLORATION = 0.7
_LESSONS_A_STEP = 16
_LEARNING_RATE, _WEIGHT_DECAY = 4e-3, 0.05
_MOST_SUCCESSES = 6
_DRAWS, _MARGIN = 16, 0.02


class Lesson(NamedTuple):
    """One pool's candidates that were tried. The incidences are kept as bytes, to save memory."""

    features: Features
    tried: NDArray[np.float32]
    needed: NDArray[np.float32]


@dataclass
class _Progress:
    rounds: int = 0  # that are finished
    # Of the present round:
    problems: int = 0
    synthetic_problems: int = 0
    # Of all rounds:
    lessons: int = 0  # on which the network has been fitted
    cpu_seconds: float = 0.0


class RankerTraining:
    def __init__(
        self, source: Source, out: Path, preset: RankerPreset, seed: int, guard: Guard
    ) -> None:
        """Refuses a folder that holds something to keep. The work begins with `train`."""
        self._source, self._preset, self._seed = source, preset, seed
        self._settings = {**preset._asdict(), "seed": seed, **source.identity()}
        self._checkpoints = Checkpoints(out, ROLE, MEANING, self._settings, guard)
        self._export = Export(out, ROLE, self._checkpoints, guard)
        self._export.check()
        self._export.check_training()

    def _begin(self) -> None:
        torch.manual_seed(self._seed)
        self._network = RankerNetwork(self._preset.width)
        self._progress, self._lessons = _Progress(), list[Lesson]()
        if state := self._checkpoints.load():
            load_weights(self._network, state["network"], self._checkpoints.path)
            self._progress = _Progress(**state["progress"])
            self._lessons = [Lesson(Features(*given), *rest) for given, *rest in state["lessons"]]
        self._cpu_start = time.process_time() - self._progress.cpu_seconds

    def train(
        self, checkpoint_seconds: float, should_stop: ShouldStop, announce: Callable[[str], None]
    ) -> None:
        self._begin()
        progress, saved = self._progress, time.monotonic()
        if progress.rounds == self._preset.rounds:
            announce("the ranker is trained already")
            return
        if progress.rounds or progress.problems:
            announce(f"resuming the ranker in round {progress.rounds + 1}")
        for _ in self._steps(announce):
            is_stopping = should_stop()
            if is_stopping or time.monotonic() - saved > checkpoint_seconds:
                self._save()
                saved = time.monotonic()
            if is_stopping:
                raise Stopped
        if not self._lessons:
            raise InputError("the store has too few problems to train a ranker; search for longer")
        self._lessons = []
        self._save()

    def export(self, provenance: Mapping[str, Any]) -> Path:
        cost = {"lessons": self._progress.lessons, "cpu_seconds": round(self._progress.cpu_seconds)}
        if self._export.is_wanted():
            export_ranker(self._network, self._export, {**self._settings, **provenance, **cost})
        return self._export.path

    def _steps(self, announce: Callable[[str], None]) -> Iterator[None]:
        """Yields wherever a checkpoint may be written."""
        preset, progress, count = self._preset, self._progress, self._source.store.problem_count
        share = min(preset.problems, math.ceil(count / preset.rounds))
        order = Random(self._seed).sample(range(count), min(count, share * preset.rounds))
        while progress.rounds < preset.rounds:
            label = f"ranker, round {progress.rounds + 1} of {preset.rounds}"
            left = order[progress.rounds * share :][progress.problems : share]
            for index in tqdm(left, label, leave=False, disable=None):
                yield
                self._study(StoredProblem(*self._source.store.problem(index)))
                progress.problems += 1
            if self._lessons:
                network = deepcopy(self._network)  # a fitting that is stopped starts again
                losses = []
                for loss in fit(network, self._lessons, preset.epochs, self._seed):
                    losses.append(loss)
                    yield
                self._network, progress.lessons = network, len(self._lessons)
                last_epoch = sum(losses[-len(losses) // preset.epochs :]) / progress.lessons
                announce(f"{label}: {progress.lessons:,} lessons, loss {last_epoch:.3f}")
            progress.rounds += 1
            progress.problems = progress.synthetic_problems = 0

    def _study(self, stored: StoredProblem) -> None:
        if not self._source.admits(stored) or (pair := _drawn(stored)) is None:
            return
        rules = SYNTHETIC if deduce(*pair, FULL).reached else FULL
        if rules is SYNTHETIC:
            has_enough = self._progress.synthetic_problems == self._preset.synthetic_problems
            if has_enough or deduce(*pair, rules).reached:
                return
            self._progress.synthetic_problems += 1
        ranker = ranker_of(self._network) if self._progress.lessons else _by_the_figures_weights
        seed = f"{self._seed} {stored.name}"
        self._lessons += lessons_from(
            *pair, rules, _exploring(ranker, seed), self._preset.tries, seed
        )

    def _save(self) -> None:
        self._progress.cpu_seconds = time.process_time() - self._cpu_start
        self._checkpoints.save(
            {
                "network": self._network.state_dict(),
                "progress": vars(self._progress),
                "lessons": self._lessons,
            }
        )


def _drawn(stored: StoredProblem) -> tuple[Problem, Figure] | None:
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


def _by_the_figures_weights(features: Features) -> NDArray[np.float32]:
    return features.candidates[:, 0]


def _exploring(ranker: Ranker, seed: str) -> Ranker:
    """A search that took only the best scores would never learn that it is wrong of the others."""
    random = np.random.default_rng(Random(f"{seed} noise").getrandbits(64))

    def score(features: Features) -> NDArray[np.float32]:
        scores = ranker(features)
        return scores + random.gumbel(scale=_EXPLORATION, size=len(scores)).astype(np.float32)

    return score


def loss_of(network: RankerNetwork, lesson: Lesson) -> torch.Tensor:
    """A candidate's share of the needs, as its score and the number of its tries foretell.

    Counting the tries makes the scores independent of whichever ranker chose them.
    """
    scores = scores_of(network, lesson.features) + torch.from_numpy(lesson.tried).log()
    needed = torch.from_numpy(lesson.needed)
    return -(needed * scores.log_softmax(0)).sum() / needed.sum().sqrt()


def fit(
    network: RankerNetwork, lessons: Sequence[Lesson], epochs: int, seed: int
) -> Iterator[float]:
    """Yields after each step: its loss, summed over its lessons."""
    order, random = list(lessons), Random(seed)
    starts = range(0, len(order), _LESSONS_A_STEP)
    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs * len(starts))
    for _ in range(epochs):
        random.shuffle(order)
        for first in starts:
            batch = order[first : first + _LESSONS_A_STEP]
            loss = torch.stack([loss_of(network, lesson) for lesson in batch]).sum()
            optimiser.zero_grad()
            torch.autograd.backward(loss / len(batch))
            optimiser.step()
            schedule.step()
            yield loss.item()
