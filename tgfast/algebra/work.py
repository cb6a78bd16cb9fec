"""What a computation may spend, and the ways in which one ends early.

Work is counted from the sizes of the operands, before an operation starts. So a limit gives the
same result on every machine. A unit is about ten nanoseconds.
"""

import math
import time
from dataclasses import dataclass

SECOND = 10**8
MOST_DEGREE = 250  # of a point's coordinates
MOST_DIGITS = 300  # of a coefficient in them
MOST_TERMS = 200_000  # of one polynomial


class UndecidedError(Exception):
    """This way of computing leads nowhere. The message says why."""


class NoFigureError(UndecidedError):
    """On this branch a construction or a claim has no meaning, in any figure."""


class LimitError(UndecidedError):
    """The time, work or memory is spent."""


class RejectedError(UndecidedError):
    """The checker found the computation to be wrong, which is a bug."""


class OutOfWorkError(Exception):
    """The next operation would bring the work to `wanted`. It can be taken up again."""

    def __init__(self, wanted: float) -> None:
        super().__init__(wanted)
        self.wanted = wanted


@dataclass
class Work:
    limit: float
    deadline: float = math.inf  # a reading of time.monotonic
    spent: float = 0
    pause: float = math.inf  # where to stop for now

    def charge(self, units: int) -> None:
        if self.spent + units > min(self.limit, self.pause):
            raise OutOfWorkError(self.spent + units)
        if time.monotonic() > self.deadline:
            raise OutOfWorkError(math.inf)
        self.spent += units
