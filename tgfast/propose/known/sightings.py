"""Which lemmas and contest problems are among stored problems, by their fingerprints."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tgfast.propose.known.fingerprint import NOTHING, Fingerprint, every_view, fingerprint, hashed
from tgfast.propose.known.index import Index, weight
from tgfast.propose.known.instances import Known
from tgfast.propose.known.parts import parts_of
from tgfast.store.records import Finding
from tgfast.store.sampling import Stored


class Example(NamedTuple):
    """The least is the best."""

    unlikeness: float
    size: int
    name: str


class Sightings:
    """The lemmas are looked for only in findings: `Rediscovery` has a faster way for the rest."""

    def __init__(self, lemmas: Sequence[Known], with_published: bool) -> None:
        self._lemmas = lemmas
        self._shipped = Index.shipped() if with_published else Index()
        self._seen: set[str] = set()
        self.problems: list[Example | None] = [None] * len(lemmas)
        self.configurations: list[Example | None] = [None] * len(lemmas)
        self.published: dict[str, Example] = {}

    @property
    def count(self) -> int:
        return len(self._seen)

    def take(self, stored: Stored) -> None:
        if stored.is_open or stored.name in self._seen:
            return
        self._seen.add(stored.name)
        if (found := fingerprint(problem := stored.problem())) is None:
            return
        example = Example(0, len(problem.points), stored.name)
        matches = (each for each in self._shipped.matches(found) if each.is_same)
        if match := next((each for each in matches if each.kind == "contest"), None):
            own = example._replace(unlikeness=round(1 - match.likeness, 2))
            self.published[match.name] = _better(own, self.published.get(match.name))
        if isinstance(stored, Finding):
            self._take_finding(found, example)

    def _take_finding(self, found: Fingerprint, example: Example) -> None:
        contained = set()
        for row in map(set, found.hashes.tolist()):
            for rarest in row & self._figures.keys():
                contained |= {at for at, points in self._figures[rarest] if points <= row}
        for match in self._index.matches(found):
            if match.is_same:
                own = example._replace(unlikeness=round(1 - match.likeness, 2))
                at = int(match.name)
                self.problems[at] = _better(own, self.problems[at])
                contained.add(at)
        for at in contained:
            self.configurations[at] = _better(example, self.configurations[at])

    @cached_property
    def _index(self) -> Index:
        index = Index()
        for at, lemma in enumerate(self._lemmas):
            index.add(str(at), lemma.problem, triangles=1)
        return index

    @cached_property
    def _figures(self) -> dict[int, list[tuple[int, set[int]]]]:
        """The points that each lemma's statement mentions, under the rarest of them."""
        figures = defaultdict(list)
        for at, lemma in enumerate(self._lemmas):
            part = next(parts_of(lemma.problem))
            mentioned = [(lemma.names[number],) for number in lemma.essential]
            columns = [each.points in mentioned for each in part.elements]
            views = every_view(part)
            for row in hashed(part, views).hashes[:, columns].tolist() if len(views) else ():
                if points := set(row) - {NOTHING}:
                    figures[max(points, key=weight)].append((at, points))
        return dict(figures)


def _better(example: Example, other: Example | None) -> Example:
    return min(example, other or example)
