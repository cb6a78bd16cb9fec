"""Runs one search on several cores, each with its own stream of random numbers."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Generator, Iterator, MutableSequence, Sequence
from itertools import islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

Found = TypeVar("Found")
# Given a worker's number: one item a try, which is None unless the try found something.
Search = Callable[[int], Iterator[Found | None]]

_TRIES_ALONE = 40  # most searches end before workers would have started
_POLL_SECONDS = 0.1


def run_search(
    search: Search[Found], workers: int, deadline: float, count_tries: Callable[[int], None]
) -> Generator[Found, None, None]:
    """Yields what any worker finds. Close the iterator to end the workers."""
    for found in islice(search(0), None if workers == 1 else _TRIES_ALONE):
        count_tries(1)
        if found is not None:
            yield found
    if workers > 1 and time.monotonic() < deadline:
        yield from _run_workers(search, workers, deadline, count_tries)


def _run_workers(
    search: Search[Found], workers: int, deadline: float, count_tries: Callable[[int], None]
) -> Iterator[Found]:
    tries: Any = multiprocessing.RawArray("q", workers)
    processes: list[BaseProcess] = []
    receivers, counted = [], 0
    try:
        for number in range(workers):
            receiver, sender = multiprocessing.Pipe(duplex=False)
            start_worker(_work, (search, number, tries, sender, os.getpid()), processes)
            sender.close()
            receivers.append(receiver)
        while receivers and (left := deadline - time.monotonic()) > 0:
            ready = wait(receivers, min(left, _POLL_SECONDS))
            total = sum(tries)
            count_tries(total - counted)
            counted = total
            for receiver in [each for each in receivers if each in ready]:
                try:
                    message = receiver.recv()
                except EOFError:  # it has finished, or was killed: the others go on
                    receivers.remove(receiver)
                    continue
                if isinstance(message, Exception):
                    raise message
                yield message
    finally:
        end_workers(processes)


def start_worker(
    work: Callable[..., None], arguments: tuple[Any, ...], processes: list[BaseProcess]
) -> None:
    """Adds it to the processes that the caller must end."""
    # Forked workers inherit the loaded kernels, which take a second to import.
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments, daemon=True)
    # Ctrl-C waits until the worker is listed for ending, and never reaches the worker.
    signals = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        process.start()
        processes.append(process)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, signals)


def end_workers(processes: Sequence[BaseProcess]) -> None:
    for process in processes:
        process.kill()
    for process in processes:
        process.join()


def _work(
    search: Search[Any], number: int, tries: MutableSequence[int], sender: Connection, parent: int
) -> None:
    try:
        for found in search(number + 1):
            tries[number] += 1
            if os.getppid() != parent:
                return
            if found is not None:
                sender.send(found)
    except Exception as error:
        sender.send(error)
