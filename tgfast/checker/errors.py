"""The errors that the checker raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class ProofError(Exception):
    """A proof is rejected. The message says where and why."""


class InexactFigureError(ProofError):
    """The figure meets its equations within the tolerance, but is too far from an exact one."""


@contextmanager
def checking(place: str) -> Iterator[None]:
    """Say where a rejection happened."""
    try:
        yield
    except ProofError as error:
        raise ProofError(f"{place}: {error}") from None


@contextmanager
def guarded() -> Iterator[None]:
    """What cannot be checked, as after an overflow, is rejected."""
    try:
        yield
    except ProofError:
        raise
    except Exception as error:
        raise ProofError(f"the record cannot be checked: {error!r}") from error
