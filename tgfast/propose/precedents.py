"""What a new problem must not repeat: problems in print, the user's own, and earlier sheets."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tgfast.language.problem import Problem
from tgfast.propose.known.library import Library


class Relative(NamedTuple):
    name: str
    likeness: float  # from 0 to 1


class Precedents:
    def __init__(self, known: Sequence[Path] = (), history: Sequence[Problem] = ()) -> None:
        self._library = Library.load(known)
        self.notes = self._library.notes
        self.history = Earlier(history)

    def known_as(self, problem: Problem) -> str | None:
        return self._library.match(problem)


class Earlier:
    """Problems that were set, on this sheet or before."""

    def __init__(self, problems: Sequence[Problem] = ()) -> None:
        self._library = Library.load(classical=False)
        self._names: set[str] = set()
        for problem in problems:
            self.add(problem)

    def add(self, problem: Problem) -> None:
        self._names.add(problem.name)
        self._library.add(problem)

    def nearest(self, problem: Problem) -> Relative | None:
        name = problem.name if problem.name in self._names else self._library.match(problem)
        return Relative(name, 1.0) if name else None
