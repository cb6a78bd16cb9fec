"""Runs one search on several cores, each with its own stream of random numbers."""

import multiprocessing
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from tgfast.prover.effort import Effort
from tgfast.prover.processes import end_processes, shared_counts, start_process

Found = TypeVar("Found")
# Given a worker's number: one item a try, which is None unless the try found something.
Search = Callable[[int], Iterator[Found | None]]

_TRIES_ALONE = 40  # most searches end before workers would have started
_POLL_SECONDS = 0.1


def run_search(search: Search[Found], workers: int, effort: Effort) -> Generator[Found, None, None]:
    """Yields what any worker finds. Close the iterator to end the workers."""
    if workers > 1:
        yield from _run_alone(islice(search(0), _TRIES_ALONE), effort)
        if effort.is_spent or (yield from _run_workers(search, workers, effort)):
            return
    yield from _run_alone(search(0), effort)


def _run_alone(tries: Iterator[Found | None], effort: Effort) -> Iterator[Found]:
    for found in () if effort.is_spent else tries:
        effort.count(1)
        if found is not None:
            yield found
        if effort.is_spent:
            return


def _run_workers(
    search: Search[Found], workers: int, effort: Effort
) -> Generator[Found, None, bool]:
    """Returns whether the system let any worker start."""
    tries, counted = shared_counts(workers), 0
    processes: list[BaseProcess] = []
    running: dict[Connection, BaseProcess] = {}
    try:
        with suppress(OSError):  # no more processes or open files: those that started must do
            for number in range(workers):
                receiver, sender = multiprocessing.Pipe(duplex=False)
                with sender:
                    start_process(_work, (search, number, tries, sender), processes)
                running[receiver] = processes[-1]
                if effort.is_late:
                    break
        while running and not effort.is_spent:
            ready = wait(list(running), min(effort.deadline - time.monotonic(), _POLL_SECONDS))
            total = sum(tries)
            effort.count(total - counted)
            counted = total
            for receiver in [each for each in running if each in ready]:
                try:
                    message = receiver.recv()
                except (EOFError, OSError):  # it has finished, or was killed: the others go on
                    (process := running.pop(receiver)).join()
                    effort.lost_workers += [process.exitcode] if process.exitcode else []
                    continue
                if isinstance(message, Exception):
                    raise message
                yield message
    finally:
        end_processes(processes)
    return bool(processes)


def _work(search: Search[Any], number: int, tries: memoryview, sender: Connection) -> None:
    try:
        for found in search(number + 1):
            tries[number] += 1
            if found is not None:
                sender.send(found)
    except Exception as error:
        sender.send(error)
