"""The ranker's loop: search with it, keep what it newly solves or shortens, and train it again.

A lesson depends only on the settings, its problem and the last round's weights. So a training that
is stopped resumes exactly, and the number of workers changes nothing.
"""

import math
import os
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from tqdm import tqdm

from tgfast.language import InputError
from tgfast.models.ranker import MEANING, ROLE
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.exercises import Exercises
from tgfast.models.training.lessons import Lesson, lesson_from
from tgfast.models.training.model_files import Export
from tgfast.models.training.presets import RankerPreset
from tgfast.models.training.ranker_fitting import fit
from tgfast.models.training.ranker_network import RankerNetwork, export_ranker, ranker_of
from tgfast.proof.rule_sets import FULL, SYNTHETIC
from tgfast.prover.attempts import warm_up
from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.prover.deduction import deduce
from tgfast.store.records import Finding
from tgfast.store.sampling import StoredProblem
from tgfast.system.guard import Guard
from tgfast.system.lookahead import Lookahead
from tgfast.system.termination import ShouldStop, Stopped

_FULL_SHARE = 0.4  # of the problems that `full` deduction cannot do, searched under those rules
_RETRIED_SHARE = 0.15  # a round adds so many earlier problems, from the dearest
_DEAREST_SHARE = 0.3
_AHEAD = 4  # problems for each worker
_BY_THE_FIGURE = Ranker(lambda features: features.candidates[:, 0])  # guides the first round
_COUNTS = ("searched", "solved", "newly_solved", "shortened")
_REPORT = (
    "solved {solved:,} of {searched:,} new problems; "
    "of earlier ones, newly solved {newly_solved:,} and shortened {shortened:,}"
)


class _Outcome(NamedTuple):
    is_searched: bool = False
    lesson: Lesson | None = None
    fault: str = ""  # why the problem was skipped, if the user should know


@dataclass
class _Progress:
    rounds: int = 0  # that are finished
    queue: list[int] | None = None  # the problems that the present round has yet to search
    tallies: list[dict[str, int]] = field(default_factory=list)
    lessons: int = 0  # on which the network has been fitted
    cpu_seconds: float = 0.0


class RankerTraining:
    def __init__(
        self, exercises: Exercises, out: Path, preset: RankerPreset, seed: int, guard: Guard
    ) -> None:
        """Refuses a folder that holds something to keep. The work begins with `train`."""
        self._exercises, self._preset, self._seed = exercises, preset, seed
        self._settings = {**preset._asdict(), "seed": seed, **exercises.identity()}
        self._checkpoints = Checkpoints(out, ROLE, MEANING, self._settings, guard)
        self._export = Export(out, ROLE, self._checkpoints, guard)
        self._export.check()
        self._export.check_training()

    def _begin(self) -> None:
        torch.manual_seed(self._seed)
        self._network, self._progress = RankerNetwork(self._preset.width), _Progress()
        self._lessons: dict[int, Lesson | None] = {}  # the best of each problem that was searched
        if state := self._checkpoints.load():
            self._progress = _Progress(**state["progress"])
            self._lessons = {number: each and Lesson(*each) for number, each in state["lessons"]}
            if self._progress.lessons:
                load_weights(self._network, state["network"], self._checkpoints.path)
        self._cpu_start = _cpu_seconds() - self._progress.cpu_seconds

    def train(
        self,
        checkpoint_seconds: float,
        should_stop: ShouldStop,
        announce: Callable[[str], None],
        workers: int = 1,
    ) -> None:
        self._begin()
        progress, saved = self._progress, time.monotonic()
        if progress.rounds == self._preset.rounds:
            announce("the ranker is trained already")
            return
        if progress.tallies:
            announce(f"resuming the ranker in round {progress.rounds + 1}")
        with _one_thread(), closing(self._steps(announce, workers)) as steps:
            for _ in steps:
                is_stopping = should_stop()
                if is_stopping or time.monotonic() - saved > checkpoint_seconds:
                    self._save()
                    saved = time.monotonic()
                if is_stopping:
                    raise Stopped
        if not progress.lessons:
            raise InputError("the store has too few problems to train a ranker; search for longer")
        self._lessons = {}
        self._save()

    def export(self, provenance: Mapping[str, Any]) -> Path:
        progress = self._progress
        cost = {"lessons": progress.lessons, "cpu_seconds": round(progress.cpu_seconds)}
        if self._export.is_wanted():
            training = {**self._settings, **provenance, **cost, "tallies": progress.tallies}
            export_ranker(self._network, self._export, training)
        return self._export.path

    def _steps(self, announce: Callable[[str], None], workers: int) -> Generator[None, None, None]:
        """Yields wherever a checkpoint may be written."""
        preset, progress = self._preset, self._progress
        share = min(preset.problems, math.ceil(len(self._exercises) / preset.rounds))
        order = self._exercises.order(share * preset.rounds, self._seed)
        while progress.rounds < preset.rounds:
            label = f"ranker, round {progress.rounds + 1} of {preset.rounds}"
            if progress.queue is None:
                progress.queue = order[progress.rounds * share :][:share] + self._retried(share)
                progress.tallies.append(dict.fromkeys(_COUNTS, 0))
            yield from self._search(progress.queue, label, announce, workers)
            if lessons := list(filter(None, self._lessons.values())):
                network = deepcopy(self._network)  # a fitting that is stopped starts again
                for _ in fit(network, lessons, preset.epochs, self._seed + progress.rounds):
                    yield
                self._network, progress.lessons = network, len(lessons)
                announce(f"{label}: {_REPORT.format_map(progress.tallies[-1])}")
            progress.rounds, progress.queue = progress.rounds + 1, None

    def _retried(self, share: int) -> list[int]:
        """Those without a proof count as the dearest."""
        dearest = sorted(self._lessons, key=lambda number: -_price(self._lessons[number]))
        dearest = dearest[: round(_DEAREST_SHARE * len(dearest))]
        count = min(round(_RETRIED_SHARE * share), len(dearest))
        return Random(f"{self._seed} {self._progress.rounds}").sample(dearest, count)

    def _search(
        self, queue: list[int], label: str, announce: Callable[[str], None], workers: int
    ) -> Iterator[None]:
        """Empties the queue. Only this process reads the store."""
        warm_up()
        ranker = ranker_of(self._network) if self._progress.lessons else _BY_THE_FIGURE
        stored = lru_cache(2 * _AHEAD * workers)(self._exercises.stored)
        with Lookahead(partial(self._study, ranker), _lost, workers) as ahead:
            for _ in tqdm(range(len(queue)), label, leave=False, disable=None):
                yield
                task = stored(queue[0])
                outcome = ahead.get(task, lambda: map(stored, queue[: _AHEAD * workers]))
                del ahead.done[task]
                if outcome.fault:
                    announce(f"skipping {task.name}: {outcome.fault}")
                if outcome.is_searched:
                    self._keep(queue[0], outcome.lesson)
                del queue[0]

    def _study(self, ranker: Ranker, stored: Finding | StoredProblem) -> _Outcome:
        try:
            pair = self._exercises.drawn(stored)
        except InputError as error:
            return _Outcome(fault=str(error))
        if pair is None or deduce(*pair, SYNTHETIC).reached:
            return _Outcome()
        seed = f"{self._seed} {stored.name}"
        is_full = Random(seed).random() < _FULL_SHARE and not deduce(*pair, FULL).reached
        rules, seed = FULL if is_full else SYNTHETIC, f"{seed} {self._progress.rounds}"
        return _Outcome(True, lesson_from(*pair, rules, ranker, self._preset.tries, seed))

    def _keep(self, number: int, lesson: Lesson | None) -> None:
        tally, price = self._progress.tallies[-1], _price(lesson)
        if number not in self._lessons:
            tally["searched"] += 1
            tally["solved"] += price < math.inf
        elif price < (before := _price(self._lessons[number])):
            tally["shortened" if before < math.inf else "newly_solved"] += 1
        else:
            return
        self._lessons[number] = lesson

    def _save(self) -> None:
        self._progress.cpu_seconds = _cpu_seconds() - self._cpu_start
        self._checkpoints.save(
            {
                "network": self._network.state_dict(),
                "progress": vars(self._progress),
                "lessons": list(self._lessons.items()),
            }
        )


def _price(lesson: Lesson | None) -> float:
    return lesson.price if lesson else math.inf


def _lost(cause: str) -> _Outcome:
    return _Outcome(fault=cause)


def _cpu_seconds() -> float:
    """With those of the workers that have ended."""
    return sum(os.times()[:4])


@contextmanager
def _one_thread() -> Iterator[None]:
    """Threads gain nothing on so small a network, and their pool would not survive a fork."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
