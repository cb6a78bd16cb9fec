"""The same problem with other names for its points."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from tgfast.language.facts import Condition, Goal, Position, Predicate, Question
from tgfast.language.problem import Action, Problem

_Statement = TypeVar("_Statement", bound=Goal | Condition)


def renamed(problem: Problem, names: Mapping[str, str]) -> Problem:
    def each(points: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names[point] for point in points)

    def action(old: Action) -> Action:
        calls = tuple(replace(call, inputs=each(call.inputs)) for call in old.calls)
        return replace(old, outputs=each(old.outputs), calls=calls)

    def statement(old: _Statement) -> _Statement:
        if isinstance(old, Predicate | Question | Position):
            return replace(old, points=each(old.points))
        return replace(old, terms=tuple((count, each(ends)) for count, ends in old.terms))

    return replace(
        problem,
        actions=tuple(map(action, problem.actions)),
        auxiliaries=tuple(map(action, problem.auxiliaries)),
        goals=tuple(map(statement, problem.goals)),
        assumptions=tuple(map(statement, problem.assumptions)),
        conditions=tuple(map(statement, problem.conditions)),
        coordinates={names[point]: place for point, place in problem.coordinates.items()},
        origins=(),
    )
