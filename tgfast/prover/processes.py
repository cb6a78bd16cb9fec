"""Forked processes that never outlive the one that started them."""

import ctypes
import mmap
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Any

_PR_SET_PDEATHSIG = 1


def start_process(
    work: Callable[..., None], arguments: tuple[Any, ...], processes: list[BaseProcess]
) -> None:
    """Adds it to the processes that the caller must end. Raises OSError if the system refuses."""
    # A fork inherits the loaded kernels, which take a second to import.
    context = multiprocessing.get_context("fork")
    process = context.Process(target=_run, args=(os.getpid(), work, arguments))
    # Ctrl-C waits until the process is listed for ending, and never reaches it.
    with _blocking_interrupts():
        process.start()
        processes.append(process)


def end_processes(processes: Iterable[BaseProcess]) -> None:
    ending = list(processes)
    for process in ending:
        process.kill()
    for process in ending:
        process.join()


def shared_counts(size: int) -> memoryview:
    """Whole numbers, at first 0, that later forks share with this process."""
    return memoryview(mmap.mmap(-1, 8 * size)).cast("q")


def describe_end(status: int | None) -> str:
    """What became of a process with this exit code, as in `was killed by SIGSEGV`."""
    if status is None or status >= 0:
        return f"ended with status {status}"
    name = next((each.name for each in signal.Signals if each == -status), f"signal {-status}")
    return f"was killed by {name}" + ", perhaps for lack of memory" * (name == "SIGKILL")


@contextmanager
def _blocking_interrupts() -> Iterator[None]:
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _run(parent: int, work: Callable[..., None], arguments: tuple[Any, ...]) -> None:
    if sys.platform == "linux":  # the kernel kills it with its parent, whatever it is doing
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    if os.getppid() == parent:  # or it has died already
        work(*arguments)
