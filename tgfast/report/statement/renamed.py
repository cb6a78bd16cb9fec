"""The same problem, or proof, with other names for its points."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from tgfast.language.facts import Condition, Fact, Goal, Position, Predicate, Question
from tgfast.language.problem import Action, Problem
from tgfast.proof.steps import Step
from tgfast.prover.result import Result

_Claim = TypeVar("_Claim", bound=Goal | Condition | Fact)
Names = Mapping[str, str]


def renamed(problem: Problem, names: Names) -> Problem:
    return replace(
        problem,
        actions=tuple(_action(each, names) for each in problem.actions),
        auxiliaries=tuple(_action(each, names) for each in problem.auxiliaries),
        goals=tuple(_claim(each, names) for each in problem.goals),
        assumptions=tuple(_claim(each, names) for each in problem.assumptions),
        conditions=tuple(_claim(each, names) for each in problem.conditions),
        observations=tuple(_claim(each, names) for each in problem.observations),
        coordinates={names[point]: place for point, place in problem.coordinates.items()},
        origins=(),
    )


def renamed_proof(proof: Result, names: Names) -> Result:
    """Without its conditions, which are text that only the checker writes."""
    return replace(
        proof,
        problem=renamed(proof.problem, names) if proof.problem else None,
        conditions=(),
        points={names[point]: place for point, place in proof.points.items() if point in names},
        auxiliaries=tuple(_action(each, names) for each in proof.auxiliaries),
        goals=tuple(_claim(each, names) for each in proof.goals),
        steps=tuple(_step(each, names) for each in proof.steps),
    )


def _points(old: tuple[str, ...], names: Names) -> tuple[str, ...]:
    return tuple(names[point] for point in old)


def _action(old: Action, names: Names) -> Action:
    calls = tuple(replace(call, inputs=_points(call.inputs, names)) for call in old.calls)
    return replace(old, outputs=_points(old.outputs, names), calls=calls)


def _claim(old: _Claim, names: Names) -> _Claim:
    if isinstance(old, Predicate | Question | Position):
        return replace(old, points=_points(old.points, names))
    return replace(old, terms=tuple((count, _points(ends, names)) for count, ends in old.terms))


def _step(old: Step, names: Names) -> Step:
    instance = dict(old.instance)
    if "on" in instance:
        instance["on"] = list(_points(instance["on"], names))
    action = _action(old.action, names) if old.action else None
    return replace(old, fact=_claim(old.fact, names), instance=instance, action=action)
