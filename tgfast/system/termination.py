"""SIGTERM still kills a command, but only once its drafts and temporary stores are removed."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_TIDYING_SECONDS = 10


class _Terminated(BaseException):
    pass


@contextmanager
def tidy_termination() -> Iterator[None]:
    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, _unwind)
        os.register_at_fork(after_in_child=_restore)  # a child must not tidy its parent's files
    try:
        yield
    except _Terminated:
        signal.raise_signal(signal.SIGTERM)
    finally:
        _restore()


def _unwind(number: int, frame: object) -> NoReturn:
    _restore()
    signal.alarm(_TIDYING_SECONDS)  # a library's callback may swallow the exception
    raise _Terminated


def _restore() -> None:
    if signal.getsignal(signal.SIGTERM) is _unwind:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
