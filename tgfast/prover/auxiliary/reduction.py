"""Drops auxiliaries until each is needed."""

import time
from collections.abc import Collection
from dataclasses import replace

from tgfast.language.problem import Action, Problem
from tgfast.proof.backward_trace import trace
from tgfast.proof.rule_sets import RuleSet
from tgfast.proof.steps import Step, proof_sequence
from tgfast.prover.auxiliary.fresh_names import fresh_names, renamed_action
from tgfast.prover.auxiliary.search import Find
from tgfast.prover.deduction import deduce


def proof_of(find: Find, rules: RuleSet, deadline: float) -> tuple[Step, ...] | None:
    reasoner, reached, _ = deduce(*find, rules, deadline)
    return trace(reasoner, find.figure.goals, find.problem.auxiliaries) if reached else None


def reduced(find: Find, steps: tuple[Step, ...], rules: RuleSet, deadline: float) -> Find:
    """Keeps only auxiliaries that the goal cannot do without, or as few as time allows.

    The steps are a proof that uses them all, or fewer.
    """
    problem, figure = find
    used = proof_sequence(problem.auxiliaries, steps)
    for dropped in (set(problem.auxiliaries) - set(used), *({action} for action in used[::-1])):
        if time.monotonic() > deadline:
            break
        fewer = _without(problem, dropped)
        if fewer != problem and deduce(fewer, figure, rules, deadline).reached:
            problem = fewer
    names = (*problem.points, *(name for each in problem.auxiliaries for name in each.outputs))
    return Find(problem, replace(figure, points={name: figure.points[name] for name in names}))


def _without(problem: Problem, dropped: Collection[Action]) -> Problem:
    """Whatever is built on a dropped point goes too."""
    gone: set[str] = set()
    kept = []
    for action in problem.auxiliaries:
        if action in dropped or gone.intersection(action.inputs):
            gone.update(action.outputs)
        else:
            kept.append(action)
    return replace(problem, auxiliaries=tuple(kept))


def renamed(find: Find, written: Collection[str]) -> Find:
    """The search's points get the first free names, now that most of them are gone."""
    problem, figure = find
    found = [name for name in figure.points if name not in written]
    names = {name: name for name in written} | dict(zip(found, fresh_names(written), strict=False))
    auxiliaries = tuple(renamed_action(action, names) for action in problem.auxiliaries)
    points = {names[name]: place for name, place in figure.points.items()}
    return Find(replace(problem, auxiliaries=auxiliaries), replace(figure, points=points))
