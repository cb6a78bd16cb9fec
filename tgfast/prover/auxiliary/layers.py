"""A closed database of the problem, on which layers of candidates are laid and taken back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tgfast.figure import Figure
from tgfast.kernels.engine.rows import TABLES
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.auxiliary.candidates import Candidate
from tgfast.prover.auxiliary.features import ClosedFigure
from tgfast.prover.auxiliary.fresh_names import fresh_names
from tgfast.prover.deduction import deduce

_INVERTED_POINTS = 20
_ROOM = 31  # points, at least
_ANGLES_AND_RATIOS = (TABLES.index("direction"), TABLES.index("log"))


class Find(NamedTuple):
    """The problem with auxiliaries that suffice, and a figure that has them."""

    problem: Problem
    figure: Figure


class Layers:
    def __init__(self, problem: Problem, figure: Figure, rules: RuleSet, deadline: float) -> None:
        self._problem, self._figure, self._deadline = problem, figure, deadline
        self._reasoner = reasoner = deduce(problem, figure, rules, deadline, _ROOM).reasoner
        self.database = reasoner.database
        self.database.limit_inversions(_INVERTED_POINTS)
        places = [complex(*figure.points[name]) / reasoner.size for name in reasoner.names]
        self._centre = sum(places) / len(places)
        self.places = [place - self._centre for place in places]
        self.own_count = len(places)
        self.laid: list[Candidate] = []
        self._starts: list[int] = []  # of each layer, in `laid`

    @property
    def room(self) -> int:
        return self.database.capacity - len(self.places)

    @property
    def closed(self) -> ClosedFigure:
        return ClosedFigure(self._problem, self._figure.goals, self._reasoner, self.places)

    def lay(self, candidates: Sequence[Candidate]) -> bool:
        """Adds as many as there is room for, and closes. Returns whether the goals are known."""
        database = self.database
        database.push()
        self._starts.append(len(self.laid))
        for candidate in candidates[: self.room]:
            place = candidate.place + self._centre
            database.add_point(place.real, place.imag)
            for rule, points in candidate.seeds(len(self.places)):
                database.seed(rule, points)
            self.places.append(candidate.place)
            self.laid.append(candidate)
        return self._reasoner.close(self._deadline)

    def take_back(self, layers: int = 1) -> None:
        for _ in range(layers):
            self.database.pop()
            del self.laid[self._starts.pop() :]
        del self.places[self.own_count + len(self.laid) :]

    def knowledge(self, count: int) -> int:
        """A hash of what is known of the angles and ratios among the first so many points.

        A row gives its newest segment in terms of older ones. So the fingerprints of these points'
        segments depend on the relations among them, and not on how those were found.
        """
        apart, fingerprint = self.database.apart, self.database.fingerprint
        pairs = [(a, b) for a in range(count) for b in range(a) if apart(a, b)]
        return hash(tuple([fingerprint(t, a, b) for t in _ANGLES_AND_RATIOS for a, b in pairs]))

    def relation_count(self) -> int:
        """Of the independent relations of angles and of ratios among the problem's own points."""
        segments = self.own_count * (self.own_count - 1) // 2
        tables = map(self.database.rows, _ANGLES_AND_RATIOS)
        return sum(terms[start] < segments for terms, _, starts in tables for start in starts)

    def find(self) -> Find:
        names, points = list(self._reasoner.names), dict(self._figure.points)
        actions = list(self._problem.auxiliaries)
        for candidate, name in zip(self.laid, fresh_names(points), strict=False):
            place = (candidate.place + self._centre) * self._reasoner.size
            actions.append(candidate.action(name, names))
            points[name] = (place.real, place.imag)
            names.append(name)
        return Find(
            replace(self._problem, auxiliaries=tuple(actions)), replace(self._figure, points=points)
        )
