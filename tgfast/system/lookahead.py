"""Work whose next step depends on the last, on several cores.

One line of work asks for one result at a time, and the spare workers do what it will probably ask
next. So what it gets does not depend on their number.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import chain
from typing import Generic, TypeVar

from tgfast.errors import describe_exit
from tgfast.system.pool import Pool, Worker, WorkerEndedError

_Task = TypeVar("_Task", bound=Hashable)
_Outcome = TypeVar("_Outcome")
_POLL_SECONDS = 1.0


class Lookahead(AbstractContextManager["Lookahead[_Task, _Outcome]"], Generic[_Task, _Outcome]):
    def __init__(
        self, do: Callable[[_Task], _Outcome], lost: Callable[[str], _Outcome], workers: int
    ) -> None:
        """`do` returns its errors. `lost` gives the outcome of a task whose worker has died."""
        self.done: dict[_Task, _Outcome] = {}
        self._do, self._lost, self._workers = do, lost, workers
        self._pool = Pool()
        self._busy: dict[Worker, _Task] = {}

    def __exit__(self, *exception: object) -> None:
        self._pool.close()

    def get(self, task: _Task, likely: Callable[[], Iterable[_Task]]) -> _Outcome:
        """`likely` names the tasks that may come next, and may look at those that are `done`."""
        while task not in self.done:
            if self._workers > 1:
                self._assign(chain([task], likely()))
            if self._busy:
                self._collect()
            else:
                self.done[task] = self._do(task)
        return self.done[task]

    def _assign(self, tasks: Iterator[_Task]) -> None:
        while len(self._busy) < self._workers:
            new = (
                each for each in tasks if each not in self.done and each not in self._busy.values()
            )
            if (task := next(new, None)) is None or (worker := self._idle()) is None:
                return
            worker.send(task)
            self._busy[worker] = task

    def _idle(self) -> Worker | None:
        for worker in self._pool.running:
            if worker not in self._busy:
                return worker
        with suppress(OSError):  # those that started must do
            return self._pool.start(lambda tasks: map(self._do, tasks))
        return None

    def _collect(self) -> None:
        for worker in self._pool.ready(_POLL_SECONDS):
            try:
                outcome = self._pool.receive(worker)
            except WorkerEndedError:
                outcome = self._lost(f"its worker {describe_exit(worker.process.exitcode or 0)}")
            if worker in self._busy:
                self.done[self._busy.pop(worker)] = outcome
