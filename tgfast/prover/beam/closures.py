"""Closes the beam's states, in this process or on workers that run beside the models."""

import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from tgfast.figure import Figure
from tgfast.language.problem import Action, Problem
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.auxiliary.search import Find
from tgfast.prover.deduction import deduce
from tgfast.prover.effort import Effort
from tgfast.system.pool import Pool, Worker, WorkerEndedError

_INVERTED_POINTS = 20
_ROOM = 32  # points; the database is made anew for a state that has more
_BACKLOG = 64  # closures that may wait while the models take the next step
_AHEAD = 32  # sent to one worker before it answers; few enough that sending never blocks


class Attempt(NamedTuple):
    figure: int
    actions: tuple[Action, ...]
    points: dict[str, tuple[float, float]]  # the actions' outputs


@dataclass
class Closer:
    """A closed database of the problem, on which attempts are laid and taken back."""

    problem: Problem
    figures: Sequence[Figure]
    rules: RuleSet
    deadline: float
    _reasoner: Reasoner | None = None
    _figure: int = -1
    _room: int = _ROOM

    def proves(self, attempt: Attempt) -> bool:
        reasoner = self._closed_for(attempt)
        reasoner.push()
        for action in attempt.actions:
            reasoner.apply(action, attempt.points)
        reached = reasoner.close(self.deadline)
        reasoner.pop()
        return reached

    def find(self, attempt: Attempt) -> Find:
        problem, figure = self.problem, self.figures[attempt.figure]
        return Find(
            replace(problem, auxiliaries=(*problem.auxiliaries, *attempt.actions)),
            replace(figure, points=figure.points | attempt.points),
        )

    def _closed_for(self, attempt: Attempt) -> Reasoner:
        if attempt.figure != self._figure or len(attempt.points) > self._room:
            self._reasoner = None  # so that its memory serves the next
            self._figure, self._room = attempt.figure, max(self._room, len(attempt.points))
        if self._reasoner is None:
            figure = self.figures[self._figure]
            closed = deduce(self.problem, figure, self.rules, self.deadline, self._room)
            self._reasoner = closed.reasoner
            self._reasoner.database.limit_inversions(_INVERTED_POINTS)
        return self._reasoner


def close_all(
    closer: Closer, steps: Iterator[list[Attempt]], workers: int, effort: Effort
) -> Generator[Find | None, None, None]:
    """Yields once a closure: what it found, or None."""
    waiting: deque[Attempt] = deque()
    if workers > 1:
        # The models keep one core busy, and no step has work for more than so many others.
        yield from _on_workers(closer, steps, waiting, min(workers - 1, _BACKLOG), effort)
    while not effort.is_spent:
        if not waiting:
            waiting += next(steps, ())
        if not waiting:
            return
        attempt = waiting.popleft()
        yield closer.find(attempt) if closer.proves(attempt) else None


def _on_workers(
    closer: Closer,
    steps: Iterator[list[Attempt]],
    waiting: deque[Attempt],
    count: int,
    effort: Effort,
) -> Iterator[Find | None]:
    """Returns early, with what is still `waiting`, if every worker is killed or none can start."""
    with Pool(effort.lost_workers) as pool:
        sent: dict[Worker, deque[Attempt]] = {}
        with suppress(OSError):  # those that started must do
            for _ in range(count):
                sent[pool.start(partial(map, closer.proves))] = deque()
        while sent and (left := effort.deadline - time.monotonic()) > 0:
            _hand_out(waiting, sent)
            if ready := pool.ready(0):
                for worker in ready:
                    try:
                        is_proved = pool.receive(worker)
                    except WorkerEndedError:  # the first closure may have killed it: drop that
                        waiting += islice(sent.pop(worker), 1, None)
                    else:
                        attempt = sent[worker].popleft()
                        yield closer.find(attempt) if is_proved else None
            elif waiting:  # the workers have all they can hold, so this core closes too
                attempt = waiting.popleft()
                yield closer.find(attempt) if closer.proves(attempt) else None
            elif sum(map(len, sent.values())) <= _BACKLOG and (step := next(steps, None)):
                waiting += step
            elif any(sent.values()):
                pool.ready(min(left, 1))  # the time left may be infinite
            else:
                return


def _hand_out(waiting: deque[Attempt], sent: dict[Worker, deque[Attempt]]) -> None:
    while waiting:
        worker = min(sent, key=lambda each: len(sent[each]))
        if len(sent[worker]) == _AHEAD:
            return
        sent[worker].append(waiting.popleft())
        worker.send(sent[worker][-1])
