"""A progress bar on standard error, shown only on a terminal and only once work proves slow."""

import sys
import time
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

# Seconds before the bar is first drawn, and between drawings.
_PATIENCE = 0.5
_PAUSE = 0.1


class Progress(AbstractContextManager["Progress"]):
    def __init__(self, total: int) -> None:
        self._total = total
        self._begun = 0
        self._name = ""
        self._is_wanted = sys.stderr.isatty()
        self._next_drawing = time.monotonic() + _PATIENCE
        self._bar: tqdm[NoReturn] | None = None

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def begin(self, name: str) -> None:
        self._begun += 1
        self._name = name
        self.show_tries(0)

    def show_tries(self, tries: int) -> None:
        if not self._is_wanted or time.monotonic() < self._next_drawing:
            return
        self._next_drawing = time.monotonic() + _PAUSE
        if self._bar is None:
            self._bar = self._open()
        self._bar.n = self._begun - 1
        self._bar.set_description_str(f"{self._name}: {tries:,} tries" if tries else self._name)

    def clear(self) -> None:
        """Frees the line for other output. The next news draws the bar again."""
        if self._bar is not None:
            self._bar.clear()

    def _open(self) -> "tqdm[NoReturn]":
        from tqdm import tqdm

        tqdm.monitor_interval = 0  # no thread, since the search forks
        count = "{n}/{total} |{bar:20}| " if self._total > 1 else ""
        return tqdm(total=self._total, leave=False, bar_format=count + "{elapsed} {desc}")
