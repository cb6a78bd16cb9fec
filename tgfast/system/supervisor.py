"""Runs tasks in a worker, so that a crash or a hang costs only one task.

One worker does task after task, and another takes over if it dies. The command's own process loads
neither kernels nor models: it stays small, has no threads, and holds nothing that a fork spoils.
"""

import multiprocessing
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TypeVar, TypeVarTuple

from tgfast.errors import TaskError, is_lack_of_memory
from tgfast.language import InputError
from tgfast.system.pool import Pool, Worker, WorkerEndedError, kill_all, shared_counts

_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")

GRACE_SECONDS = 5.0  # tasks keep their own limits; one that is this late has hung
_TICK_SECONDS = 0.1


class Monitor:
    """What a task tells of itself while it runs, through shared memory."""

    def __init__(self) -> None:
        self._counts = shared_counts(2)

    @property
    def tries(self) -> int:
        return self._counts[0]

    @property
    def is_loading(self) -> bool:
        return bool(self._counts[1])

    def show_tries(self, tries: int) -> None:
        self._counts[0] = tries

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Stops the clock: compiling kernels or reading models may take any time."""
        self._counts[1] += 1
        try:
            yield
        finally:
            self._counts[1] -= 1


class Supervisor(AbstractContextManager["Supervisor"]):
    """The worker starts with the first task."""

    def __init__(self) -> None:
        self.monitor = Monitor()
        self._pool = Pool()

    def __exit__(self, *exception: object) -> None:
        self._pool.close(gently=True)  # so that the worker can end its own workers

    def call(
        self,
        seconds: float,
        task: Callable[[Monitor, *_Arguments], _Answer],
        *arguments: *_Arguments,
        progress: Callable[[int], None] | None = None,
    ) -> _Answer:
        """The task is a function of a module, and should end within so many seconds.

        Its InputError, OSError or ImportError is raised here. Any other failure is a TaskError.
        """
        worker = self._living_worker()
        self.monitor.show_tries(0)
        worker.send(pickle.dumps((task, arguments)))
        self._wait(seconds + GRACE_SECONDS, progress)
        answer: _Answer
        try:
            answer, error = pickle.loads(self._pool.receive(worker))
        except WorkerEndedError:
            self._pool.close(gently=True)
            raise TaskError.from_exit(worker.process.exitcode) from None
        if error:
            raise error
        return answer

    def _living_worker(self) -> Worker:
        if self._pool.running and self._pool.running[0].process.is_alive():
            return self._pool.running[0]
        self._pool.close()
        self.monitor = Monitor()
        return self._pool.start(partial(_serve, self.monitor))

    def _wait(self, seconds: float, progress: Callable[[int], None] | None) -> None:
        """Counts its own naps, so that time spent suspended, as by Ctrl-Z, is no overrun."""
        while not self._pool.ready(_TICK_SECONDS):
            if progress:
                progress(self.monitor.tries)
            seconds -= 0 if self.monitor.is_loading else _TICK_SECONDS
            if seconds < 0:
                self._pool.close(gently=True)
                raise TaskError.from_overrun(GRACE_SECONDS)


def _serve(monitor: Monitor, requests: Iterator[bytes]) -> Iterator[bytes]:
    signal.signal(signal.SIGTERM, _leave)
    return (_answer(request, monitor) for request in requests)


def _answer(request: bytes, monitor: Monitor) -> bytes:
    """Pickles for itself, since that too can fail, as when it imports the task's module."""
    try:
        task, arguments = pickle.loads(request)
        return pickle.dumps((task(monitor, *arguments), None))
    except Exception as error:
        is_plain = isinstance(error, InputError | OSError | ImportError)
        if is_plain and not is_lack_of_memory(error):
            return pickle.dumps((None, error))
        return pickle.dumps((None, TaskError.from_exception(error)))


def _leave(number: int, frame: object) -> None:
    """Its workers would die with it anyway, but then nobody might collect them."""
    kill_all(multiprocessing.active_children())
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
