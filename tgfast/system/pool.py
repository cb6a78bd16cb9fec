"""The pool of worker processes: forks that never outlive the process that started them."""

import ctypes
import mmap
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeAlias

# What a worker runs: from the requests that it is sent to the answers that it sends back.
Work: TypeAlias = Callable[[Iterator[Any]], Iterable[Any]]

LEAVING_SECONDS = 1.0  # for a process that is on its way out
_PR_SET_PDEATHSIG = 1


class WorkerEndedError(Exception):
    """It has finished its work, or was killed."""


class Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection

    def send(self, request: object) -> None:
        with suppress(OSError):  # it was killed, which shows when its answer is read
            self.pipe.send(request)


class Pool(AbstractContextManager["Pool"]):
    def __init__(self, lost: list[int] | None = None) -> None:
        """`lost` gains the exit codes of the workers that died before the pool was closed."""
        self.running: list[Worker] = []
        self._started: list[BaseProcess] = []
        self._lost = [] if lost is None else lost

    def __exit__(self, *exception: object) -> None:
        self.close()

    def start(self, work: Work) -> Worker:
        """Raises OSError if the system allows no more processes or open files."""
        ours, theirs = multiprocessing.Pipe()
        # A fork inherits the loaded kernels, which take a second to import.
        context = multiprocessing.get_context("fork")
        process = context.Process(target=_run, args=(os.getpid(), work, theirs, ours))
        # Ctrl-C waits until the process is listed for ending, and never reaches it.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            process.start()
            self._started.append(process)
            self.running.append(Worker(process, ours))
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        return self.running[-1]

    def ready(self, seconds: float) -> list[Worker]:
        """Waits at most so long for workers that have answered or ended."""
        pipes = wait([worker.pipe for worker in self.running], seconds)
        return [worker for worker in self.running if worker.pipe in pipes]

    def receive(self, worker: Worker) -> Any:
        """Its next answer. Raises what its work raised, or WorkerEndedError."""
        try:
            answer = worker.pipe.recv()
        except (EOFError, OSError):
            self.running.remove(worker)
            worker.pipe.close()
            worker.process.join(LEAVING_SECONDS)
            raise WorkerEndedError from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self, *, gently: bool = False) -> None:
        """Kills the workers; `gently`, after a SIGTERM. The pool can then be used again."""
        started, running, self._started, self.running = self._started, self.running, [], []
        try:
            self._lost += [process.exitcode for process in started if process.exitcode]
            for process in started if gently else ():
                process.terminate()
                process.join(LEAVING_SECONDS)
        finally:
            kill_all(started)
            for worker in running:
                worker.pipe.close()


def kill_all(processes: Sequence[BaseProcess]) -> None:
    for process in processes:
        process.kill()
    for process in processes:
        process.join()


def shared_counts(size: int) -> memoryview:
    """Whole numbers, at first 0, that later forks share with this process."""
    return memoryview(mmap.mmap(-1, 8 * size)).cast("q")


def _run(parent: int, work: Work, pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()
    if sys.platform == "linux":  # the kernel kills it with its parent, whatever it is doing
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() != parent:  # it has died already
        return
    try:
        for answer in work(iter(pipe.recv, None)):
            pipe.send(answer)
    except Exception as error:
        with suppress(OSError):  # the parent has gone
            pipe.send(error)
