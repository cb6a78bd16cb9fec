"""Which known problem a new one is, or is nearest to. docs/known.md describes the method."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Problem
from tgfast.propose.known.extraversion import extraversions
from tgfast.propose.known.fingerprint import TRIANGLES_TRIED, Fingerprint, entries, fingerprint
from tgfast.propose.known.library import Library, classics, left_out, readable
from tgfast.propose.known.likeness import Overlap
from tgfast.propose.known.table import Table, View, views_of

__all__ = ["VARIANT", "Fingerprint", "Index", "Match", "fingerprint"]

VARIANT = 0.6  # from this likeness on, a coach would not set the one in the week after the other
_RELATIVE = 0.25  # below this, two problems share no more than any two do


class Match(NamedTuple):
    name: str
    is_same: bool  # the same theorem, perhaps decorated
    likeness: float  # from 0 to 1
    kind: str = "added"  # in the shipped index: lemma, contest or exercise


class _Shelf(NamedTuple):
    table: Table
    names: list[str]
    kinds: list[str]


@cache
def _shipped() -> _Shelf:
    with files("tgfast.propose.known").joinpath("index.npz").open("rb") as file:
        return _Shelf(*Table.read(file))


def weight(element: int) -> float:
    """Near 0 for an element that most published problems have, and 1 for a rare point."""
    return _shipped().table.weight(element)


class Index:
    """`lookup` sifts many problems. `examine` is for the few that may go on a sheet."""

    def __init__(self) -> None:
        self._is_shipped = False
        self._added: list[Problem] = []
        self._views: list[tuple[int, View]] = []
        self._shelf: _Shelf | None = None
        self._library: Library | None = None

    @classmethod
    def shipped(cls) -> "Index":
        """Of the published problems and the classical lemmas. More can be added."""
        index = cls()
        index._is_shipped = True
        return index

    def add(self, name: str, problem: Problem, triangles: int = TRIANGLES_TRIED) -> bool:
        """False if it is left out, for it has no goal or no figure in which its goals hold."""
        views = [view for entry in entries(problem, triangles) for view in views_of(entry)]
        if views:
            self._views += [(len(self._added), view) for view in views]
            self._added.append(replace(problem, name=name))
            self._shelf = None
            if self._library:
                self._library.add(self._added[-1])
        return bool(views)

    def add_files(self, paths: Sequence[Path]) -> list[str]:
        """In any language. Returns a note on each problem that is left out."""
        problems = readable(read_entries(paths))
        return [left_out(each.name) for each in problems if not self.add(each.name, each)]

    def lookup(self, problem: Problem | Fingerprint | None) -> Match | None:
        """The same theorem, or else the nearest relative if there is one. Of several that are the
        same, an added problem comes first, then a lemma, then a contest's."""
        if isinstance(problem, Problem):
            problem = fingerprint(problem) if self._is_shipped or self._added else None
        matches = list(self.matches(problem)) if problem else []
        nearest = max(matches, key=lambda match: match.likeness, default=None)
        return next((match for match in matches if match.is_same), nearest)

    def examine(self, problem: Problem) -> Match | None:
        """As `lookup`, but many times slower. It looks at more triangles and at the other
        excircles, applies the classics and the added problems to the figure, and deduces."""
        match = self.lookup(fingerprint(problem, is_thorough=True))
        if match and match.is_same:
            return match
        for other in map(self.lookup, extraversions(problem)):
            if other and other.is_same:
                return other
        if self._library is None:
            self._library = Library.load(classical=self._is_shipped)
            for each in (*(classics() if self._is_shipped else ()), *self._added):
                self._library.add(each)
        if name := self._library.match(problem):
            is_added = any(each.name == name for each in self._added)
            return Match(name, True, 1.0, "added" if is_added else "lemma")
        return match

    def matches(self, fingerprint: Fingerprint) -> Iterator[Match]:
        """The nearest few, perhaps with repeats."""
        if self._shelf is None and self._added:
            names = [each.name for each in self._added]
            self._shelf = _Shelf(Table.of(self._views), names, ["added"] * len(names))
        for shelf in filter(None, (self._shelf, _shipped() if self._is_shipped else None)):
            for owner, known, new in sorted(
                shelf.table.candidates(fingerprint), key=lambda c: c[0]
            ):
                overlap = Overlap.of(known, new, weight)
                if overlap.is_same or overlap.likeness >= _RELATIVE:
                    name, kind = shelf.names[owner], shelf.kinds[owner]
                    yield Match(name, overlap.is_same, overlap.likeness, kind)
