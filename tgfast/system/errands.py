"""Many errands on a few supervised workers, with their answers in order.

An errand is a generator. It yields each task that it needs, and is sent the answer or the error.
"""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from typing import Any, NamedTuple, TypeAlias, TypeVar

from tgfast.errors import TaskError
from tgfast.system.supervisor import TICK_SECONDS, Supervisor

_Answer = TypeVar("_Answer")

_ALONE_SECONDS = 0.5  # a worker takes as long to load, so a short list is left to the first
_MOST_AHEAD = 1000  # answers that wait for an earlier one


class Task(NamedTuple):
    seconds: float
    run: Callable[..., object]
    arguments: tuple[object, ...]


Errand: TypeAlias = Generator[Task, Any, _Answer]


def side_by_side(
    errands: Iterable[Errand[_Answer]],
    first: Supervisor,
    workers: int,
    progress: Callable[[int], None] | None,
) -> Generator[_Answer, None, None]:
    """`progress` is told the tries of the errand whose answer is next."""
    crew, start, turn = _Crew(first), time.monotonic(), 0
    with ExitStack() as stack:
        waiting = enumerate(errands)
        upcoming = next(waiting, None)
        while upcoming or crew.busy or crew.done:
            if turn in crew.done:
                yield crew.done.pop(turn)
                turn += 1
            elif upcoming and crew.idle and len(crew.done) < _MOST_AHEAD:
                crew.begin(*upcoming)
                upcoming = next(waiting, None)
            elif upcoming and workers > 1 and time.monotonic() - start > _ALONE_SECONDS:
                workers -= 1
                with suppress(OSError):  # those that started must do
                    crew.idle.append(stack.enter_context(Supervisor()).started())
            else:
                if progress:
                    progress(min(crew.busy.values()).supervisor.monitor.tries)
                crew.wait()


class _Busy(NamedTuple):
    number: int
    errand: Errand[Any]
    supervisor: Supervisor


class _Crew:
    def __init__(self, first: Supervisor) -> None:
        self.idle = [first]
        self.busy: dict[int, _Busy] = {}  # by the descriptor on which its answer comes
        self.done: dict[int, Any] = {}
        self._napped = 0.0

    def begin(self, number: int, errand: Errand[Any]) -> None:
        self._advance(_Busy(number, errand, self.idle.pop()), None)

    def wait(self) -> None:
        before = time.monotonic()
        ready = wait([*self.busy], TICK_SECONDS)
        self._napped += min(time.monotonic() - before, TICK_SECONDS)
        ticks, self._napped = divmod(self._napped, TICK_SECONDS)
        for descriptor, own in [*self.busy.items()]:
            try:
                if descriptor not in ready:
                    if ticks:
                        own.supervisor.tick()
                    continue
                outcome = own.supervisor.answer()
            except TaskError as error:
                outcome, error.tries = error, own.supervisor.monitor.tries
            del self.busy[descriptor]
            self._advance(own, outcome)

    def _advance(self, own: _Busy, outcome: object) -> None:
        try:
            task = (
                own.errand.throw(outcome)
                if isinstance(outcome, TaskError)
                else own.errand.send(outcome)
            )
        except StopIteration as end:
            self.done[own.number] = end.value
            self.idle.append(own.supervisor)
        else:
            self.busy[own.supervisor.begin(task.seconds, task.run, *task.arguments)] = own
