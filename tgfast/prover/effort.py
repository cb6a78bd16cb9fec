"""What a search may spend, and what it has spent."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Effort:
    deadline: float = math.inf  # a reading of time.monotonic
    most_tries: float = math.inf  # exact with one worker; several may pass it
    progress: Callable[[int], None] | None = None  # is told the tries so far
    tries: int = 0
    lost_workers: list[int] = field(default_factory=list)  # their exit codes

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self.deadline

    @property
    def is_spent(self) -> bool:
        return self.tries >= self.most_tries or self.is_late

    @property
    def seconds_left(self) -> float:
        return max(self.deadline - time.monotonic(), 0)

    @contextmanager
    def share(
        self, of_time: float, tries: float = math.inf, seconds: float = math.inf
    ) -> Iterator[None]:
        """For a while, only that share of the time left, and only so many tries and seconds."""
        deadline, most_tries = self.deadline, self.most_tries
        sooner = min(deadline, time.monotonic() + min(self.seconds_left * of_time, seconds))
        self.deadline, self.most_tries = sooner, min(most_tries, self.tries + tries)
        try:
            yield
        finally:
            granted = self.deadline - sooner if sooner < math.inf else 0  # for loading
            self.deadline, self.most_tries = deadline + granted, most_tries

    def count(self, tries: int) -> None:
        self.tries += tries
        if self.progress:
            self.progress(self.tries)
