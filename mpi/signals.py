"""Signals that ask for an orderly end. They are noted, and the work stops where it safely can."""

import signal
from typing import Self

STOP_SIGNALS = (signal.SIGUSR1, signal.SIGTERM, signal.SIGINT)


class StopRequests:
    received: signal.Signals | None = None

    def __enter__(self) -> Self:
        self._before = {number: signal.getsignal(number) for number in STOP_SIGNALS}
        self.listen()
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._before.items():
            # A repeated signal must not kill a process that is already on its way out.
            signal.signal(number, signal.SIG_IGN if self.received else handler or signal.SIG_DFL)

    def listen(self) -> None:
        """Needed again once MPI has started, as some libraries take SIGUSR1 for themselves."""
        for number in STOP_SIGNALS:
            signal.signal(number, self._note)

    def _note(self, number: int, frame: object) -> None:
        self.received = self.received or signal.Signals(number)
