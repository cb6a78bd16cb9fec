"""The error for input that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager

from tgfast.language.problem import Origin


class InputError(ValueError):
    """Bad input: the cause, where it was written, and the problem's name if it is known."""

    def __init__(self, cause: str, origin: Origin | None = None, name: str = "") -> None:
        super().__init__(cause, origin, name)
        self.cause = cause
        self.origin = origin
        self.name = name
        self.others: list[InputError] = []  # further faults of the same problem

    def __str__(self) -> str:
        first = f"{self.origin}: {self.cause}" if self.origin else self.cause
        return "\n".join([first, *map(str, self.others)])


class NoProblemError(InputError):
    """A text has only comments, if anything. Among the files of a folder that is no fault."""


@contextmanager
def located(origin: Origin) -> Iterator[None]:
    """Give this origin to an error that is raised without one."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.origin or origin, error.name) from None
