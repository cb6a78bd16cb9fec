"""What shared work needs of its ranks. This is the team of one; `tgfast.mpi` has the larger."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Value = TypeVar("Value")


class Team:
    rank = 0
    size = 1

    def share(self, tasks: Sequence[Value]) -> Sequence[Value]:
        """This rank's part of them."""
        return tasks[self.rank :: self.size]

    def gather(self, value: Value) -> list[Value]:
        """Waits for all ranks, and gives each the values of all."""
        return [value]

    def from_first(self, work: Callable[[], Value]) -> Value:
        """Only rank 0 does the work, and all get its result."""
        return work()
