"""Which lemmas and contest problems are among stored problems, by their fingerprints."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple, TypeAlias

from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.propose.known.fingerprint import NOTHING, Fingerprint, every_view, fingerprint, hashed
from tgfast.propose.known.index import Index, Match, weight
from tgfast.propose.known.instances import Known
from tgfast.propose.known.likeness import SAME_AT_LEAST
from tgfast.propose.known.parts import parts_of
from tgfast.prover.pipeline import prove
from tgfast.store.records import Finding
from tgfast.store.sampling import Stored
from tgfast.system.pool import Pool, WorkerEndedError

_AT_ONCE = 20_000
_LEAST_FOR_A_WORKER = 20
_PROOF_SECONDS = 30.0


class Example(NamedTuple):
    """The least is the best."""

    unlikeness: float
    size: int
    name: str

    @property
    def likeness(self) -> float:
        return round(1 - self.unlikeness, 2)


# As what a known problem is there: `problem` or `configuration` with a lemma's number, or
# `contest` with a name.
Role: TypeAlias = tuple[str, int | str]
_Sighting: TypeAlias = tuple[Role | None, Example]  # without a role if it cannot be read


class Sightings:
    """The lemmas are looked for only in findings: `Rediscovery` has a faster way for the rest."""

    def __init__(self, lemmas: Sequence[Known], with_contests: bool, workers: int = 1) -> None:
        self._lemmas, self._workers = lemmas, workers
        self._shipped = Index.shipped() if with_contests else None
        self.unreadable = 0
        self._seen: set[str] = set()
        self._best: dict[Role, Example] = {}

    @property
    def count(self) -> int:
        return len(self._seen) - self.unreadable

    @property
    def contests(self) -> dict[str, Example]:
        return {str(n): each for (kind, n), each in sorted(self._best.items()) if kind == "contest"}

    def example(self, kind: str, lemma: int) -> str | None:
        return self._best[kind, lemma].name if (kind, lemma) in self._best else None

    def take(self, problems: Iterable[Stored]) -> None:
        """An open finding counts if it can be proved. The paper's have outlasted a long search."""
        provable = (each for each in problems if isinstance(each, Finding) or not each.is_open)
        new = (each for each in provable if each.name not in self._seen)
        while batch := list(islice(new, _AT_ONCE)):
            self._seen.update(each.name for each in batch)
            for role, example in self._sighted_in_parallel(batch):
                if role is None:
                    self.unreadable += 1
                else:
                    self._best[role] = min(example, self._best.get(role, example))

    def _sighted_in_parallel(self, batch: list[Stored]) -> list[_Sighting]:
        sighted = self._sighted(batch[-1:])  # which loads what the workers then share
        workers = min(self._workers, len(batch) // _LEAST_FOR_A_WORKER)
        if workers < 2:
            return sighted + self._sighted(batch[:-1])

        def work(first: int, _: object) -> Iterator[object]:
            yield self._sighted(batch[first:-1:workers])

        with Pool() as pool:
            started = [pool.start(partial(work, first)) for first in range(workers)]
            try:
                return sighted + [each for worker in started for each in pool.receive(worker)]
            except WorkerEndedError:
                raise InputError("a worker was killed; try fewer --workers") from None

    def _sighted(self, batch: list[Stored]) -> list[_Sighting]:
        return [each for stored in batch for each in self._sightings_of(stored)]

    def _sightings_of(self, stored: Stored) -> Iterator[_Sighting]:
        try:
            problem = stored.problem()
        except InputError:
            yield None, Example(1, 0, stored.name)
            return
        found = fingerprint(problem)
        roles = list(self._roles(found, isinstance(stored, Finding))) if found else []
        is_matched = any(kind != "configuration" for (kind, _), _ in roles)
        if not stored.is_open or (is_matched and _is_proved(problem)):
            for role, likeness in roles:
                yield role, Example(round(1 - likeness, 2), len(problem.points), stored.name)

    def _roles(self, found: Fingerprint, with_lemmas: bool) -> Iterator[tuple[Role, float]]:
        same = _plainly_same(self._shipped, found) if self._shipped else []
        if same and same[0].kind == "contest":  # a lemma that was once set is still a lemma
            yield ("contest", same[0].name), same[0].likeness
        if not with_lemmas:
            return
        contained = {
            at
            for row in map(set, found.hashes.tolist())
            for rarest in row & self._figures.keys()
            for at, points in self._figures[rarest]
            if points <= row
        }
        yield from ((("configuration", at), 1) for at in contained)
        # The shipped index has the lemmas too, but also on their other triangles.
        is_worth_a_look = contained or same or not self._shipped
        for match in _plainly_same(self._index, found) if is_worth_a_look else ():
            yield ("problem", int(match.name)), match.likeness
            yield ("configuration", int(match.name)), match.likeness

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


def _is_proved(problem: Problem) -> bool:
    return prove(problem, time_limit=_PROOF_SECONDS, method="auto").verdict == "proved"


def _plainly_same(index: Index, found: Fingerprint) -> list[Match]:
    """Refusing a problem may err on the side of caution, but claiming a rediscovery may not."""
    return [each for each in index.matches(found) if each.is_same and each.likeness > SAME_AT_LEAST]
