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
from typing import Any, TypeVar, TypeVarTuple

from tgfast.errors import TaskError, is_lack_of_memory
from tgfast.language import InputError
from tgfast.system.pool import Pool, Worker, WorkerEndedError, kill_all, shared_counts

_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")

GRACE_SECONDS = 5.0  # tasks keep their own limits; one that is this late has hung
TICK_SECONDS = 0.1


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
        self._seconds_left = 0.0

    def __exit__(self, *exception: object) -> None:
        self.stop()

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
        self.begin(seconds, task, *arguments)
        while not self._pool.ready(TICK_SECONDS):
            if progress:
                progress(self.monitor.tries)
            self.tick()
        answer: _Answer = self.answer()
        return answer

    def started(self) -> "Supervisor":
        self._living_worker()
        return self

    def begin(
        self,
        seconds: float,
        task: Callable[[Monitor, *_Arguments], object],
        *arguments: *_Arguments,
    ) -> int:
        """For a caller that does its own waiting, on the file descriptor that this returns."""
        worker = self._living_worker()
        self.monitor.show_tries(0)
        self._seconds_left = seconds + GRACE_SECONDS
        worker.send(pickle.dumps((task, arguments)))
        return worker.pipe.fileno()

    def tick(self) -> None:
        """Naps are counted, so that time spent suspended, as by Ctrl-Z, is no overrun."""
        self._seconds_left -= 0 if self.monitor.is_loading else TICK_SECONDS
        if self._seconds_left < 0:
            self.stop()
            raise TaskError.from_overrun(GRACE_SECONDS)

    def answer(self) -> Any:
        (worker,) = self._pool.running
        try:
            answer, error = pickle.loads(self._pool.receive(worker))
        except WorkerEndedError:
            self.stop()
            raise TaskError.from_exit(worker.process.exitcode) from None
        if error:
            raise error
        return answer

    def stop(self) -> None:
        self._pool.close(gently=True)  # so that the worker can end its own workers

    def _living_worker(self) -> Worker:
        if self._pool.running and self._pool.running[0].process.is_alive():
            return self._pool.running[0]
        self._pool.close()
        self.monitor = Monitor()
        return self._pool.start(partial(_serve, self.monitor))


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
