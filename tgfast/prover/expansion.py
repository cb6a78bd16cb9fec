"""The checked steps that a cited lemma stands for.

The engine proves the lemma again on the points of each instance, so nothing about it is trusted.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tgfast.figure import Figure, place
from tgfast.language import InputError
from tgfast.language.facts import Points
from tgfast.language.problem import Action, Problem
from tgfast.proof.backward_trace import trace
from tgfast.proof.lemmas.library import Lemma, cited_lemmas
from tgfast.proof.rule_sets import FULL, SYNTHETIC, RuleSet
from tgfast.proof.steps import Step
from tgfast.prover.auxiliary.fresh_names import fresh_names, renamed_action, renamed_step
from tgfast.prover.deduction import deduce


class Expanded(NamedTuple):
    steps: tuple[Step, ...]
    auxiliaries: tuple[Action, ...]
    points: Points


def holds_on(lemma: Lemma, places: Sequence[tuple[float, float]], rules: RuleSet) -> bool:
    """Whether its proof goes through. It may not where the instance is degenerate."""
    figure = _figure(lemma, places)
    return figure is not None and deduce(lemma.entry.problem, figure, rules).reached


def expanded(cited: Expanded, taken: Collection[str]) -> Expanded | None:
    """None if a lemma's proof does not go through. No new point gets a name that is taken."""
    expander = _Expander(cited, taken)
    moved: list[int] = []
    for step in cited.steps:
        step = replace(step, premises=tuple(moved[index] for index in step.premises))
        index = expander.expand(step) if step.citation else expander.add(step)
        if index is None:
            return None
        moved.append(index)
    return Expanded(tuple(expander.steps), tuple(expander.auxiliaries), expander.points)


class _Expander:
    def __init__(self, cited: Expanded, taken: Collection[str]) -> None:
        self.auxiliaries, self.points = list(cited.auxiliaries), dict(cited.points)
        self.steps: list[Step] = []
        self._names = fresh_names(cited.points, taken)

    def add(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1

    def expand(self, step: Step) -> int | None:
        assert step.citation is not None
        on, problem = step.instance["on"], _lemmas_by_name()[step.citation.name][0].entry.problem
        lemmas = _lemmas_by_name()[problem.name]
        lemma = next(each for each in lemmas if each.conclusion_on(on) == step.fact)
        if (figure := _figure(lemma, [self.points[name] for name in on])) is None:
            return None
        closures = (deduce(problem, figure, rules) for rules in (SYNTHETIC, FULL))
        if (reasoner := next((each.reasoner for each in closures if each.reached), None)) is None:
            return None
        names = self._with_helpers(problem, figure, step.citation.roles)
        stated = {self.steps[index].fact: index for index in step.premises}
        moved: list[int] = []
        for inner in trace(reasoner, figure.goals, problem.auxiliaries):
            inner = renamed_step(inner, names)
            if inner.rule == "given" and inner.fact in stated:
                moved.append(stated[inner.fact])
            elif inner.rule == "given":
                moved.append(self.add(Step(inner.fact, "definition", step.premises)))
            else:
                premises = tuple(sorted({moved[index] for index in inner.premises}))
                moved.append(self.add(replace(inner, premises=premises)))
        return next(index for index in moved if self.steps[index].fact == step.fact)

    def _with_helpers(
        self, problem: Problem, figure: Figure, roles: Mapping[str, str]
    ) -> dict[str, str]:
        """The proof's names for the lemma's points, among them its auxiliaries."""
        names = dict(roles)
        for action in problem.auxiliaries:
            names.update(zip(action.outputs, self._names, strict=False))
            self.auxiliaries.append(renamed_action(action, names))
            self.points.update((names[each], figure.points[each]) for each in action.outputs)
        return names


def _figure(lemma: Lemma, places: Sequence[tuple[float, float]]) -> Figure | None:
    points = dict(zip(lemma.slots, places, strict=True))
    try:
        for action in lemma.entry.problem.auxiliaries:
            points |= place(action, points)
    except InputError:
        return None
    return Figure(points, lemma.hypotheses, (lemma.goal,))


@cache
def _lemmas_by_name() -> dict[str, list[Lemma]]:
    lemmas = cited_lemmas()
    return {each.name: [other for other in lemmas if other.name == each.name] for each in lemmas}
