"""Which known problems the search has found by itself.

A lemma counts only on the triangle from which the search starts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations
from pathlib import Path

import numpy as np

from tgfast.figure import Figure
from tgfast.language.facts import Predicate
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.propose.known.instances import Drawings, Known, Rows, exact_figure
from tgfast.propose.known.library import Instance, Matcher, says
from tgfast.propose.known.sightings import Sightings
from tgfast.prover.deduction import deduce
from tgfast.prover.pipeline import prove
from tgfast.store.batch import Batch
from tgfast.store.layout import Array
from tgfast.store.reading import Store
from tgfast.store.records import NO_POINT, Configuration
from tgfast.store.runs import files_of
from tgfast.store.sampling import Stored, StoredProblem, select
from tgfast.store.vocabulary import PREDICATES

_STORED_PRECISION = 3e-5  # stored figures have single precision; a find is drawn again exactly
_LABELLINGS = np.array(list(permutations(range(3))))
_FIGURES_AT_ONCE = 512
_FIGURES_WITHOUT_A_TRIANGLE = 4  # every choice of points is tried there
_NOT_FOUND = 1 << 16


@dataclass(frozen=True)
class Rediscovered:
    """`problem` and `configuration` name the smallest stored examples, if there are any."""

    name: str
    by_deduction: bool  # so the paper's search, which keeps what needs auxiliaries, drops it
    problem: str | None = None  # its goal is the lemma's fact, about the lemma's points
    configuration: str | None = None  # its figure, with the auxiliaries, has those points


class Rediscovery:
    """Takes in stores one after another. What is not proved does not count."""

    def __init__(
        self, library: Sequence[Known], sample: int | None = None, workers: int = 1
    ) -> None:
        """With a `sample`, findings are looked up among the contest problems, and so are that many
        of the paper's problems."""
        self._watches = [_Watch(known) for known in library]
        self.sightings = Sightings(library, sample is not None, workers)
        self._left = sample or 0

    @property
    def findings(self) -> list[Rediscovered]:
        """A finding of the contest search is the better example."""
        example = self.sightings.example
        return [
            replace(
                watch.finding,
                problem=example("problem", at) or watch.finding.problem,
                configuration=example("configuration", at) or watch.finding.configuration,
            )
            for at, watch in enumerate(self._watches)
        ]

    def read(self, source: Path) -> None:
        """A store, or a run's folder."""
        self.sightings.take(self._watched(source))

    def _watched(self, source: Path) -> Iterator[Stored]:
        """What is left to be looked up by its fingerprint."""
        for path in files_of([source]):
            with Store(path) as store:
                for batch in store.batches():
                    self.take(batch)
                count = min(self._left, store.problem_count)
                self._left -= count
                yield from islice(select(store, with_open=True), count)
                yield from store.findings()

    def take(self, batch: Batch) -> None:
        if len(batch):
            figures, configurations = _figures(batch), list(batch)
            for watch in self._watches:
                watch.take(batch, figures, configurations)


class _Watch:
    def __init__(self, known: Known) -> None:
        self._known = known
        figure = Figure.of(known.problem, known.points)
        self.finding = Rediscovered(known.name, deduce(known.problem, figure, SYNTHETIC).reached)
        self._least_context = self._least_actions = _NOT_FOUND
        self._predicate = known.goal.name if isinstance(known.goal, Predicate) else ""

    def take(self, batch: Batch, figures: Array, configurations: Sequence[Configuration]) -> None:
        """Looks only where an example would be smaller than the one that it has."""
        number = PREDICATES.index(self._predicate) if self._predicate in PREDICATES else -1
        owners = batch.for_each_goal(np.arange(len(batch)))[batch["goals/predicate"] == number]
        asks = np.isin(np.arange(len(batch)), owners) & ~batch["configurations/is_open"]
        sizes = batch.counts["actions"]
        contexts = batch["configurations/context_length"].astype(int)
        pending = np.flatnonzero(~batch["configurations/is_open"])
        pending = pending[np.argsort(sizes[pending], kind="stable")]
        step = _FIGURES_AT_ONCE if self._known.grows_from_triangle else _FIGURES_WITHOUT_A_TRIANGLE
        while True:
            may_be_goal = asks & (contexts < self._least_context)
            pending = pending[(may_be_goal | (sizes < self._least_actions))[pending]]
            if not len(pending):
                return
            chosen, pending = pending[:step], pending[step:]
            for row, numbers in self._instances(Drawings(figures[chosen], _STORED_PRECISION)):
                self._consider(configurations[chosen[row]], int(sizes[chosen[row]]), numbers)

    def _instances(self, drawings: Drawings) -> Iterator[tuple[int, list[int]]]:
        """Those that have all of the lemma's points, each in a place of its own."""
        figures = np.repeat(np.arange(len(drawings.points)), len(_LABELLINGS))
        triangles = Rows(figures, drawings.points[:, _LABELLINGS].reshape(-1, 3))
        for row, numbers in self._known.instances(triangles, drawings, {}):
            found = {numbers[at] for at in self._known.essential} - {-1}
            if len(found) == len(self._known.essential):
                yield row, numbers

    def _consider(self, configuration: Configuration, size: int, numbers: list[int]) -> None:
        first = StoredProblem(configuration, configuration.goals[0])
        if size < self._least_actions and self._is_exact(first, numbers):
            self._least_actions = size
            self.finding = replace(self.finding, configuration=first.name)
        if configuration.context_length >= self._least_context:
            return
        for goal in configuration.goals:
            stored = StoredProblem(configuration, goal)
            if PREDICATES[goal.predicate] == self._predicate and self._is_goal(stored, numbers):
                self._least_context = configuration.context_length
                self.finding = replace(self.finding, problem=stored.name)

    def _is_goal(self, stored: StoredProblem, numbers: list[int]) -> bool:
        known = self._known
        if not {numbers[at] for at in known.goal_columns} >= set(stored.goal.points) - {NO_POINT}:
            return False
        problem = stored.problem()
        if max(numbers[at] for at in known.essential) >= len(problem.points):
            return False
        stated = [number if number < len(problem.points) else -1 for number in numbers]
        fact, (goal,) = known.among(known.goal, stated, problem.points), problem.goals
        assert isinstance(fact, Predicate)
        assert isinstance(goal, Predicate)
        if not says(fact, goal) or not self._is_exact(stored, numbers):
            return False
        figure = exact_figure(problem)
        return bool(
            figure
            and Matcher(problem, figure).applicable([Instance(known, stated, len(problem.points))])
            and prove(problem, rules="synthetic", search="none").counterexample is None
        )

    def _is_exact(self, stored: StoredProblem, numbers: list[int]) -> bool:
        """Whether another figure of the problem has the same instance."""
        problem = stored.problem()
        whole = replace(problem, actions=(*problem.actions, *problem.auxiliaries), auxiliaries=())
        if (figure := exact_figure(whole)) is None:
            return False
        return any(
            all(again[at] == numbers[at] for at in self._known.essential)
            for _, again in self._instances(Drawings.of(figure.points))
        )


def _figures(batch: Batch) -> Array:
    """One row a configuration, with the triangle at unit size."""
    counts = batch.counts["points"]
    figures = np.full((len(batch), counts.max()), np.nan, np.complex128)
    x, y = batch["points/xy"].astype(np.float64).T
    figures[np.arange(counts.max()) < counts[:, None]] = x + 1j * y
    figures -= figures[:, :3].mean(axis=1, keepdims=True)
    figures /= np.abs(figures[:, :3]).max(axis=1, keepdims=True)
    return figures
