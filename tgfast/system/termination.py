"""How a signal ends a command: where the work can safely stop, or else once its drafts are gone."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn, Self, TypeAlias

# Asked between steps. Long work gives up, by raising Stopped, when it says yes.
ShouldStop: TypeAlias = Callable[[], bool]

_TIDYING_SECONDS = 10
STOP_SIGNALS = (signal.SIGUSR1, signal.SIGTERM, signal.SIGINT)


class Stopped(Exception):
    """On request, at a place from which the same command goes on."""


def never() -> bool:
    return False


class StopRequests:
    """Notes the signals that ask for an orderly end. It serves as a ShouldStop."""

    received: signal.Signals | None = None

    def __enter__(self) -> Self:
        self._before = {number: signal.getsignal(number) for number in STOP_SIGNALS}
        self.listen()
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._before.items():
            # A repeated signal must not kill a process that is already on its way out.
            signal.signal(number, signal.SIG_IGN if self.received else handler or signal.SIG_DFL)

    def __call__(self) -> bool:
        return self.received is not None

    def listen(self) -> None:
        """Needed again once MPI has started, as some libraries take SIGUSR1 for themselves."""
        for number in STOP_SIGNALS:
            signal.signal(number, self._note)

    def _note(self, number: int, frame: object) -> None:
        self.received = self.received or signal.Signals(number)


class _Terminated(BaseException):
    pass


@contextmanager
def tidy_termination() -> Iterator[None]:
    """SIGTERM still kills a command, but only once its drafts and temporary stores are removed."""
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
