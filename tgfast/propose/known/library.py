"""Known problems, and whether a new one is one of them in disguise or with decoration."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from tgfast.language import InputError, parse_problems
from tgfast.language.formats.folders import read_entries
from tgfast.language.names import printable
from tgfast.language.problem import Problem
from tgfast.propose.known.instances import Known, exact_figure, known_parts
from tgfast.propose.known.matches import Matcher


@cache
def classical_lemmas() -> tuple[Problem, ...]:
    text = files("tgfast.propose.known").joinpath("lemmas.tg").read_text("utf-8")
    return tuple(_readable(parse_problems(text, "lemmas.tg")))


def read_known(paths: Sequence[Path]) -> list[Problem]:
    """A problem that cannot be read is an error, for it would silently go unrecognised."""
    return list(_readable(read_entries(paths))) if paths else []


def _readable(entries: Sequence[Problem | InputError]) -> Iterator[Problem]:
    for entry in entries:
        if isinstance(entry, InputError):
            raise entry
        yield entry


class Library:
    def __init__(self) -> None:
        self.known: list[Known] = []
        self.left_out: list[str] = []  # problems that have no goal, or no figure in which it holds

    @classmethod
    def load(cls, extra: Sequence[Path] = (), *, classical: bool = True) -> "Library":
        """`extra` are files of problems in any language."""
        library = cls()
        for problem in (*(classical_lemmas() if classical else ()), *read_known(extra)):
            library.add(problem)
        return library

    @property
    def notes(self) -> list[str]:
        cause = "it has no goal, or no figure in which its goals hold"
        return [f"{printable(name)} is left out: {cause}" for name in self.left_out]

    def add(self, problem: Problem) -> None:
        parts = list(known_parts(problem))
        self.known += parts
        self.left_out += [] if parts else [problem.name]

    def match(self, problem: Problem) -> str | None:
        """The name of a known problem of which this one is a disguise or a decoration."""
        figure = exact_figure(problem) if self.known and problem.goals else None
        return Matcher(problem, figure).match(self.known) if figure else None
