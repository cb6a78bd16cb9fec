"""What a search may spend, and what it has spent."""

import math
import time
from collections.abc import Callable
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

    def count(self, tries: int) -> None:
        self.tries += tries
        if self.progress:
            self.progress(self.tries)
