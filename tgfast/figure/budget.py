"""How much drawing a survey may do."""

import math
import time

# Work is counted in instructions, so that results are repeatable. This is about 0.3 s of them.
WORK = 3e7
_WORK_PER_CALL = 3e4
_WORK_PER_ROW = 300


class LateError(Exception):
    """The deadline came before anything could be said of the problem."""


class Budget:
    def __init__(self, seconds: float = math.inf) -> None:
        self._deadline = time.monotonic() + seconds
        self._work = 0.0

    def renewed(self) -> "Budget":
        """The same deadline, with all of the work still to spend."""
        return Budget(self._deadline - time.monotonic())

    def charge(self, rows: int, instructions: int) -> None:
        self._work += _WORK_PER_CALL + rows * (_WORK_PER_ROW + instructions)

    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def is_spent(self, allowances: float = 1) -> bool:
        return self._work > WORK * allowances or self.is_late()
