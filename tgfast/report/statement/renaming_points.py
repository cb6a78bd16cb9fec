"""The same problem, or proof, with other names for its points."""

from collections.abc import Mapping
from dataclasses import replace

from tgfast.language import facts
from tgfast.language.facts import Statement
from tgfast.language.problem import Action, Problem
from tgfast.proof.steps import Step
from tgfast.prover.result import Result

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


def _claim(old: Statement, names: Names) -> Statement:
    return facts.renamed(old, names.__getitem__)


def _action(old: Action, names: Names) -> Action:
    calls = tuple(replace(call, inputs=_points(call.inputs, names)) for call in old.calls)
    return replace(old, outputs=_points(old.outputs, names), calls=calls)


def _step(old: Step, names: Names) -> Step:
    instance = dict(old.instance)
    if "on" in instance:
        instance["on"] = list(_points(instance["on"], names))
    action = _action(old.action, names) if old.action else None
    return replace(old, fact=_claim(old.fact, names), instance=instance, action=action)
