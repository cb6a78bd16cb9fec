"""Shares a run's paths among its seed streams."""

from bisect import bisect_right
from collections.abc import Sequence


def share_paths(total: int, done: Sequence[int]) -> list[int]:
    """How far each stream is to go: as evenly as what they have already walked allows.

    A run that is interrupted and resumed therefore ends where it would have ended anyway.
    """

    def reached(level: int) -> int:
        return sum(max(level, walked) for walked in done)

    if sum(done) >= total:
        return list(done)
    level = bisect_right(range(total + 1), total, key=reached) - 1
    lowest = [stream for stream, walked in enumerate(done) if walked <= level]
    with_one_more = set(lowest[: total - reached(level)])
    return [max(level, walked) + (stream in with_one_more) for stream, walked in enumerate(done)]
