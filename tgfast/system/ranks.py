"""What shared work needs of its ranks. Here a process is alone; `tgfast.mpi` has several."""

from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

Value = TypeVar("Value")
# A sum over all ranks that is under way. Calling it gives the result, or None if it is not in yet.
PendingSum = Callable[[], list[int] | None]


class World:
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

    def start_sum(self, values: Sequence[int]) -> PendingSum:
        return lambda: list(values)

    def abort(self, status: int) -> NoReturn:
        raise SystemExit(status)
