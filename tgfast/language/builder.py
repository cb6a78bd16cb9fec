"""Collects a problem from any reader, so that all the languages are held to the same rules."""

from collections.abc import Iterable
from copy import copy

from tgfast.language.action_checks import check_action
from tgfast.language.authored import Authored
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    Claim,
    Condition,
    Goal,
    Predicate,
    Question,
    Statement,
)
from tgfast.language.limits import MAX_STATEMENTS
from tgfast.language.polynomials import Quotient
from tgfast.language.problem import Action, Origin, Problem
from tgfast.language.validation import check_known, checked

TOO_MANY_STATEMENTS = f"a problem may have at most {MAX_STATEMENTS:,} statements"


class ProblemBuilder:
    def __init__(self, name: str, origin: Origin) -> None:
        self.name = name
        self.origin = origin
        self.pinned = False
        self.chooses_branches = False
        self.actions: list[Action] = []
        self.points: dict[str, bool] = {}  # every point so far, and whether it is auxiliary
        self.seed_facts: list[Predicate] = []  # of `actions`
        self.auxiliaries: list[Action] = []
        self._goals: list[Goal] = []
        self._observations: list[Condition] = []
        self._assumptions: list[Claim] = []
        self._conditions: list[Condition] = []
        self._origins: list[tuple[Claim | Condition, Origin]] = []
        self._coordinates: dict[str, tuple[float, float]] = {}
        self._statements = 0
        self.unit: Quotient | None = None  # the length 1, once a length has been given as a number
        self.authored: Authored | None = None

    def fork(self) -> "ProblemBuilder":
        """A copy on which a clause can be tried."""
        other = copy(self)
        vars(other).update({k: copy(v) for k, v in vars(self).items() if type(v) in (list, dict)})
        return other

    def become(self, other: "ProblemBuilder") -> None:
        vars(self).update(vars(other))

    def construct(self, action: Action, auxiliary: bool = False) -> None:
        self._count(len(action.calls))
        check_action(action, self.points)
        (self.auxiliaries if auxiliary else self.actions).append(action)
        self.points.update(dict.fromkeys(action.outputs, auxiliary))
        if not auxiliary:
            self.seed_facts += action.facts

    def prove(self, statement: Goal | Condition) -> None:
        """A condition that is claimed is an observation. It never selects figures."""
        if isinstance(statement, Condition):
            self._observations.append(self._checked(statement))
        else:
            self._goals.append(self._checked(statement))

    def assume(self, statement: Goal | Condition, origin: Origin) -> None:
        """A condition that is assumed only selects figures."""
        if isinstance(statement, Question):
            raise InputError("a question cannot be assumed")
        if isinstance(statement, Condition):
            self._conditions.append(self._checked(statement))
            self._origins.append((self._conditions[-1], origin))
        else:
            self._assumptions.append(self._checked(statement))
            self._origins.append((self._assumptions[-1], origin))

    @property
    def hypotheses(self) -> list[Claim]:
        return [*self.seed_facts, *self._assumptions]

    @property
    def goals(self) -> list[Goal]:
        return [*self._goals]

    def place(self, point: str, x: float, y: float) -> None:
        check_known([point], self.points)
        if point in self._coordinates:
            raise InputError(f"point `{point}` has coordinates already")
        self._coordinates[point] = (x, y)

    def check_stated(self, points: Iterable[str]) -> None:
        """A statement that needed an auxiliary would lose its meaning when those are ignored."""
        for point in points:
            if self.points.get(point):
                raise InputError(
                    f"point `{point}` is auxiliary, so the statement cannot use it; "
                    "define it before the auxiliaries"
                )

    def build(self) -> Problem:
        problem = Problem(
            name=self.name,
            actions=tuple(self.actions),
            goals=tuple(self._goals),
            auxiliaries=tuple(self.auxiliaries),
            assumptions=tuple(self._assumptions),
            conditions=tuple(self._conditions),
            coordinates=self._coordinates,
            pinned=self.pinned,
            observations=tuple(self._observations),
            chooses_branches=self.chooses_branches,
            origin=self.origin,
            origins=tuple(self._origins),
        )
        if not problem.points:
            raise InputError("the problem defines no points", self.origin)
        unplaced = [point for point in problem.points if point not in self._coordinates]
        if self.pinned and unplaced:
            raise InputError(f"a pinned figure needs coordinates for `{unplaced[0]}`", self.origin)
        return problem.written_as(self.authored) if self.authored else problem

    def _checked(self, statement: Statement) -> Statement:
        self._count(1)
        self.check_stated(statement.points)
        return checked(statement, self.points)

    def _count(self, statements: int) -> None:
        self._statements += statements
        if self._statements > MAX_STATEMENTS:
            raise InputError(TOO_MANY_STATEMENTS)
