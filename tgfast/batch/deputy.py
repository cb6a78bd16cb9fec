"""A forked process that does a batch's work, so that a crash or a hang costs only one task.

One deputy does task after task, and another takes over if it dies. The command's own process loads
neither kernels nor models: it stays small, has no threads, and holds nothing that a fork spoils.
"""

import multiprocessing
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar, TypeVarTuple

from tgfast.batch.bugs import describe_bug, describe_death, describe_overrun, is_lack_of_memory
from tgfast.language import InputError
from tgfast.prover.processes import describe_end, end_processes, shared_counts, start_process

_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")

GRACE_SECONDS = 5.0  # tasks keep their own limits; one that is this late has hung
_TICK_SECONDS = 0.1
_LEAVING_SECONDS = 1.0


class TaskError(Exception):
    """A task came to nothing. The message is for the user."""


class Watch:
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


class Deputy:
    """The process starts with the first task."""

    def __init__(self) -> None:
        self.watch = Watch()
        self._processes: list[BaseProcess] = []
        self._pipe: Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._dismiss()

    def call(
        self,
        seconds: float,
        task: Callable[[Watch, *_Arguments], _Answer],
        *arguments: *_Arguments,
        progress: Callable[[int], None] | None = None,
    ) -> _Answer:
        """The task is a function of a module, and should end within so many seconds.

        Its InputError, OSError or ImportError is raised here. Any other failure is a TaskError.
        """
        pipe = self._started()
        self.watch.show_tries(0)
        try:
            pipe.send((task, arguments))
            self._wait(pipe, seconds + GRACE_SECONDS, progress)
            answer: _Answer
            answer, error = pipe.recv()
        except (EOFError, ConnectionError):
            (process,) = self._processes
            process.join(_LEAVING_SECONDS)
            status = self._dismiss()
            raise TaskError(describe_death(describe_end(status), status)) from None
        if error:
            raise error
        return answer

    def _started(self) -> Connection:
        if self._pipe is None or not self._processes[0].is_alive():
            self._dismiss()
            self.watch = Watch()
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                start_process(_serve, (theirs, ours, self.watch), self._processes)
            self._pipe = ours
        return self._pipe

    def _wait(
        self, pipe: Connection, seconds: float, progress: Callable[[int], None] | None
    ) -> None:
        """Counts its own naps, so that time spent suspended, as by Ctrl-Z, is no overrun."""
        while not pipe.poll(_TICK_SECONDS):
            if progress:
                progress(self.watch.tries)
            seconds -= 0 if self.watch.is_loading else _TICK_SECONDS
            if seconds < 0:
                self._dismiss()
                raise TaskError(describe_overrun(GRACE_SECONDS))

    def _dismiss(self) -> int | None:
        """Returns the exit code. The deputy first gets the chance to end its own workers."""
        processes, self._processes = self._processes, []
        pipe, self._pipe = self._pipe, None
        try:
            for process in processes:
                process.terminate()
                process.join(_LEAVING_SECONDS)
        finally:
            end_processes(processes)
            if pipe:
                pipe.close()
        return processes[0].exitcode if processes else None


def _serve(pipe: Connection, commands_end: Connection, watch: Watch) -> None:
    commands_end.close()
    signal.signal(signal.SIGTERM, _leave)
    with suppress(EOFError, ConnectionError):  # the command has gone
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes(), watch))


def _answer(request: bytes, watch: Watch) -> bytes:
    try:
        task, arguments = pickle.loads(request)
        return pickle.dumps((task(watch, *arguments), None))
    except Exception as error:
        is_plain = isinstance(error, InputError | OSError | ImportError)
        if is_plain and not is_lack_of_memory(error):
            return pickle.dumps((None, error))
        return pickle.dumps((None, TaskError(describe_bug(error))))


def _leave(number: int, frame: Any) -> None:
    """Its workers would die with it anyway, but then nobody might collect them."""
    end_processes(multiprocessing.active_children())
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
