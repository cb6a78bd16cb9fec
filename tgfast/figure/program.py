"""A problem compiled for the interpreter: draw the points, then take readings of the figure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import UnionType
from typing import TypeVar

import numpy as np

from tgfast.figure.budget import Budget, LateError
from tgfast.figure.instructions import Tape, Value
from tgfast.figure.measures import lenient_perpendicular, measure
from tgfast.figure.recipes import curve_of, is_curve, place_action
from tgfast.kernels.numeric import interpreter as op
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places, Reals
from tgfast.language.branches import branch_of
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Goal, Predicate
from tgfast.language.problem import Action, Call
from tgfast.tolerances import DISTINCT

# A fact of a few points takes up to about a hundred, and a circle of many 500 for each.
_MOST_INSTRUCTIONS = 1_000_000

_Statement = TypeVar("_Statement", bound=Claim | Condition)


@dataclass(frozen=True)
class Check:
    """The readings of a claim, condition or question."""

    subject: Goal | Condition
    action: Action | None
    columns: slice


@dataclass(frozen=True)
class Stage:
    """A beginning of the program, which ends in constraints or conditions on its points."""

    points: int
    length: int
    width: int
    parameters: range  # of its last action


@dataclass(frozen=True)
class Draws:
    """One row a draw. The points and readings of a draw that stopped are NaN from there on."""

    points: Places
    readings: Reals
    stops: Integers


class Program:
    """`given` points are taken from the guides; the actions draw the rest.

    If it `trusts_recipes`, it takes no readings of the seed facts and branches of its actions.
    Raises InputError if the statements are too many, and LateError at the budget's deadline.
    """

    def __init__(
        self,
        given: Sequence[str] = (),
        actions: Sequence[Action] = (),
        assumptions: Sequence[Claim] = (),
        conditions: Sequence[Condition] = (),
        goals: Sequence[Goal | Condition] = (),
        budget: Budget | None = None,
        trusts_recipes: bool = False,
    ) -> None:
        self._budget = budget or Budget()
        self.tape = Tape()
        self.given = len(given)
        self.names = (*given, *(name for action in actions for name in action.outputs))
        self.unnamed = {name for action in actions for name in action.unnamed}
        self.ranks = self._ranks_of(actions, conditions)
        self.may_coincide = np.ones(len(self.names), np.bool_)
        self.loose: list[str] = []  # the points that are free, in the plane or on a curve
        self.says_same = any(
            isinstance(claim, Predicate)
            and claim.name == "same"
            and self.unnamed.isdisjoint(claim.points)
            for claim in (*assumptions, *goals)
        )
        self.width = 0
        self._points: dict[str, Value] = {}
        self._ends: list[tuple[int, Action]] = []
        self.constraints: list[Check] = []
        self.conditions: list[Check] = []
        self.stages: list[Stage] = []
        # A statement is read as soon as its points are drawn, so a solver can run that far only.
        assumed, required = self._by_last_point(assumptions), self._by_last_point(conditions)
        for index, name in enumerate(given):
            self._store(name, Value(self.tape, self.tape.write(op.GIVEN, point=index)))
        self._end_stage(assumed[self.given], required[self.given], 0)
        for action in actions:
            first, count = len(self.tape.parameters), len(self._points)
            self.constraints += self._checks(
                replace(action, calls=self._draw(action)).facts, action
            )
            self.conditions += [] if trusts_recipes else self._branch_of(action, Condition)
            ends = range(count + 1, len(self._points) + 1)
            self._end_stage(
                [claim for end in ends for claim in assumed[end]],
                [condition for end in ends for condition in required[end]],
                first,
            )
        self.drawing = Stage(len(self.names), len(self.tape.code), self.width, range(0))
        doubted = () if trusts_recipes else actions
        self.seeds = [self._seed(fact, action) for action in doubted for fact in action.facts]
        self.seeds += [check for action in doubted for check in self._branch_of(action, Predicate)]
        self.goals = self._checks(goals)

        self.code = np.array(self.tape.code, np.int64).reshape(-1, 5)
        self._constants = np.array(self.tape.constants, np.complex128)

    @cached_property
    def continuous(self) -> Integers:
        """The parameters that move points, rather than choose between branches."""
        return np.flatnonzero([not each.is_branch for each in self.tape.parameters])

    @cached_property
    def constraint_columns(self) -> Integers:
        return columns_of(self.constraints)

    @cached_property
    def condition_columns(self) -> Integers:
        return columns_of(self.conditions)

    @cached_property
    def solving(self) -> Stage:
        """The shortest beginning that has all the constraints."""
        return next(stage for stage in self.stages if stage.width > self.constraint_columns[-1])

    @cached_property
    def chosen(self) -> list[str]:
        """The points that are one of two."""
        steps = (self.tape.code[point.register] for point in self._points.values())
        return [name for name, step in zip(self.names, steps, strict=True) if self._is_choice(step)]

    @cached_property
    def choices(self) -> Integers:
        """The parameters that choose between two points."""
        return np.array([step[3] for step in self.tape.code if self._is_choice(step)], np.int64)

    def run(
        self, parameters: Reals, guides: Places, follow: bool = False, until: Stage | None = None
    ) -> Draws:
        """With `follow`, the parameters of guided points are overwritten to match the guides."""
        rows = len(parameters)
        length, width = (until.length, until.width) if until else (len(self.code), self.width)
        draws = Draws(
            np.full((rows, len(self.names)), np.nan, np.complex128),
            np.full((rows, width), np.nan),
            np.zeros((rows, 2), np.int64),
        )
        op.interpret(
            self.code[:length],
            self._constants,
            self.ranks,
            np.ascontiguousarray(parameters),
            np.ascontiguousarray(guides),
            follow,
            draws.points,
            draws.readings,
            draws.stops,
            np.zeros((length, 2), np.complex128),
            np.zeros((length, 2)),
        )
        return draws

    def goal_columns(self, index: int) -> slice:
        """Where one goal stands among the readings of the goals."""
        first, columns = self.goals[0].columns.start, self.goals[index].columns
        return slice(columns.start - first, columns.stop - first)

    def action_at(self, step: int) -> Action:
        return next(action for end, action in self._ends if step < end)

    def action_of(self, point: str) -> Action:
        return next(action for _, action in self._ends if point in action.outputs)

    def _ranks_of(self, actions: Sequence[Action], conditions: Sequence[Condition]) -> Integers:
        """How readily a point takes an older one's place: 3 if it does not mind, 1 for an input."""
        number = {name: index for index, name in enumerate(self.names)}
        ranks = np.full((len(number), len(number)), 2, np.int64)
        for action in (each for each in actions if each.outputs):
            rows = [number[name] for name in action.outputs]
            ranks[rows[0], [number[name] for name in action.inputs]] = 1
            if action.shuns is not None:
                spared = [index for name, index in number.items() if name not in action.shuns]
                ranks[np.ix_(rows, spared)] = 3
        for ends in (each.points for each in conditions if len(each.points) == 2):
            earlier, later = sorted(number[name] for name in ends)
            ranks[later, earlier] = 1
        return ranks

    def _is_choice(self, step: tuple[int, ...]) -> bool:
        operation, a, b, *_ = step
        if operation in (op.SHARE, op.MEET):
            return max(self.tape.code[a][0], self.tape.code[b][0]) >= op.CIRCLE
        return operation == op.EITHER

    def _store(self, name: str, point: Value) -> None:
        self.tape.write(op.STORE, point.register, point=len(self._points))
        self.tape.names.setdefault(point.register, name)
        self._points[name] = point

    def _draw(self, action: Action) -> tuple[Call, ...]:
        """Draws the action's points, and returns the calls that the drawing leaves unsatisfied."""
        # A statement may name the point where two curves touch. A point added to a given figure
        # may not, for that would assume that they have a point in common.
        placement = place_action(self.tape, action, self._points, may_touch=not self.given)
        for name, point in zip(action.outputs, placement.points, strict=True):
            is_loose = self.tape.code[point.register][0] in (op.FREE, op.ON)
            self.loose += [name] * is_loose
            self.may_coincide[len(self._points)] = (
                self.says_same or not is_loose or action.shuns is not None
            )
            self._store(name, point)
        for call in filter(is_curve, placement.surplus):
            curve_of(self.tape, call, self._points)  # a curve that does not exist stops here
        self._ends.append((len(self.tape.code), action))
        return tuple(placement.surplus)

    def _read(
        self, subject: Goal | Condition, action: Action | None, readings: Sequence[Value]
    ) -> Check:
        if len(self.tape.code) > _MOST_INSTRUCTIONS:
            raise InputError(
                f"the statements take more than {_MOST_INSTRUCTIONS:,} operations to test in one "
                "figure; state fewer, or name fewer points in each"
            )
        if self._budget.is_late():
            raise LateError
        start = self.width
        for reading in readings:
            self.tape.write(op.READ, reading.register, self.width)
            self.width += 1
        return Check(subject, action, slice(start, self.width))

    def _checks(
        self, subjects: Iterable[Goal | Condition], action: Action | None = None
    ) -> list[Check]:
        return [
            self._read(subject, action, measure(self.tape, subject, self._points))
            for subject in subjects
        ]

    def _by_last_point(
        self, statements: Iterable[_Statement]
    ) -> defaultdict[int, list[_Statement]]:
        """By the number of points that must be drawn first."""
        counts = {name: max(index + 1, self.given) for index, name in enumerate(self.names)}
        grouped = defaultdict(list)
        for statement in statements:
            grouped[max(counts[name] for name in statement.points)].append(statement)
        return grouped

    def _end_stage(
        self, assumptions: Iterable[Claim], conditions: Iterable[Condition], first: int
    ) -> None:
        self.constraints += self._checks(assumptions)
        self.conditions += self._checks(conditions)
        if self.width > (self.stages[-1].width if self.stages else 0):
            parameters = range(first, len(self.tape.parameters))
            self.stages.append(
                Stage(len(self._points), len(self.tape.code), self.width, parameters)
            )

    def _seed(self, fact: Predicate, action: Action) -> Check:
        """A statement's point may fall on the one from which its perpendicular is drawn."""
        if fact.name == "perp" and not self.given:
            return self._read(fact, action, [lenient_perpendicular(fact.points, self._points)])
        return self._checks([fact], action)[0]

    def _branch_of(self, action: Action, kind: type | UnionType) -> list[Check]:
        """A recipe keeps to its own branch, but not to that of a call left to the solver."""
        return self._checks((each for each in branch_of(action) if isinstance(each, kind)), action)


def columns_of(checks: Iterable[Check]) -> Integers:
    spans = (range(check.columns.start, check.columns.stop) for check in checks)
    return np.array([column for span in spans for column in span], np.int64)


def readings_of(checks: Sequence[Check], readings: Reals) -> Reals:
    return readings[:, columns_of(checks)]


def worst(residuals: Reals) -> Reals:
    """The largest residual of each row, or NaN if one is undefined."""
    largest: Reals = np.abs(residuals).max(axis=1, initial=0.0)
    return largest


def all_positive(margins: Reals) -> Flags:
    least: Reals = margins.min(axis=1, initial=1.0)
    return least > DISTINCT
