"""Runs one search on several cores, each with its own stream of random numbers."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from tgfast.prover.effort import Effort
from tgfast.system.pool import Pool, WorkerEndedError, shared_counts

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
    with Pool(effort.lost_workers) as pool:
        with suppress(OSError):  # those that started must do
            for number in range(workers):
                pool.start(partial(_work, search, number, tries))
                if effort.is_late:
                    break
        has_started = bool(pool.running)
        while pool.running and not effort.is_spent:
            ready = pool.ready(min(effort.deadline - time.monotonic(), _POLL_SECONDS))
            total = sum(tries)
            effort.count(total - counted)
            counted = total
            for worker in ready:
                with suppress(WorkerEndedError):  # the others go on
                    yield pool.receive(worker)
    return has_started


def _work(
    search: Search[Found], number: int, tries: memoryview, requests: Iterator[object]
) -> Iterator[Found]:
    for found in search(number + 1):
        tries[number] += 1
        if found is not None:
            yield found
