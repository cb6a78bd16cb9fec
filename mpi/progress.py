"""One progress line for the whole job, from sums that travel while the ranks go on searching.

The same sums tell every rank that one has had a signal, and when all have finished.
"""

import sys
import time
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from tgfast.mpi.world import NAP_SECONDS
from tgfast.system.ranks import PendingSum, World

_SUM_SECONDS = 0.5
_LOG_SECONDS = 60.0  # between lines, where they cannot be redrawn


class _Counts(NamedTuple):
    paths: int = 0
    configurations: int = 0
    searching: int = 0
    stopping: int = 0


class JobProgress:
    def __init__(self, world: World, earlier_paths: int, wanted_paths: int | None) -> None:
        self.paths = self.configurations = 0  # this rank's, in this job
        self.total = _Counts(searching=world.size)
        self._world, self._earlier, self._wanted = world, earlier_paths, wanted_paths
        self._pending: PendingSum | None = None
        self._is_redrawn = sys.stderr.isatty()
        self._start = self._summed = time.monotonic()
        self._next_line = self._start + (0 if self._is_redrawn else _LOG_SECONDS / 6)

    def exchange(self, is_stopping: bool) -> bool:
        """Never waits. Says whether any rank is known to be stopping."""
        if self._pending or time.monotonic() >= self._summed + _SUM_SECONDS:
            self._advance(is_searching=True, is_stopping=is_stopping)
        return is_stopping or self.total.stopping > 0

    def finish(self, is_stopping: bool) -> None:
        """Sleeps until every rank has called this."""
        while self.total.searching:
            if not self._advance(is_searching=False, is_stopping=is_stopping):
                time.sleep(NAP_SECONDS)
        if self._is_redrawn:
            self._print("\r\x1b[K")

    def _advance(self, is_searching: bool, is_stopping: bool) -> bool:
        mine = _Counts(self.paths, self.configurations, is_searching, is_stopping)
        self._pending = self._pending or self._world.start_sum(mine)
        if (sums := self._pending()) is None:
            return False
        self.total, self._pending, self._summed = _Counts(*sums), None, time.monotonic()
        if self._summed >= self._next_line:
            self._next_line = self._summed + (0 if self._is_redrawn else _LOG_SECONDS)
            self._print(f"\r{self._line()}\x1b[K" if self._is_redrawn else f"{self._line()}\n")
        return True

    def _line(self) -> str:
        seconds, total = self._summed - self._start, self.total
        wanted = f"/{self._wanted:,}" if self._wanted else ""
        return (
            f"{timedelta(seconds=int(seconds))} {total.searching:,}/{self._world.size:,} ranks, "
            f"{self._earlier + total.paths:,}{wanted} paths; a second: "
            f"{total.paths / seconds:,.0f} paths, {total.configurations / seconds:,.0f} finds"
        )

    def _print(self, text: str) -> None:
        if self._world.rank == 0:
            with suppress(OSError):  # a log that cannot be written is no reason to stop
                print(text, end="", file=sys.stderr, flush=True)
