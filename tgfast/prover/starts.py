"""Where the search for a short proof starts: a figure and auxiliaries that no seed has chosen."""

import time
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from tgfast.figure import Figure, survey
from tgfast.kernels.engine.stages import stages_of
from tgfast.language.problem import Problem
from tgfast.proof.rule_sets import RuleSet
from tgfast.proof.shorten.reading_cost import price_of_proof, price_of_rule
from tgfast.prover.auxiliary.reduction import proof_of, reduced, renamed
from tgfast.prover.auxiliary.search import Find, search_figures
from tgfast.prover.result import Result

_MOST_TRIES = 1500
_SHARE = 0.4  # of the time
_TRIFLE = 1.0  # what a proof may cost besides its one theorem, and still be only that theorem
_REGROUPING = ("same direction", "equal radii")
_GENERAL = ("Stewart",)  # rules with a ratio in them, of which a problem is only one case
_THEOREM_STAGES = (*stages_of("theorems", "transversals"), "squares")


class Start(NamedTuple):
    find: Find
    rules: RuleSet
    theorem: str = ""  # the rule that the problem itself is, and that these rules lack


def start_for(result: Result, rules: RuleSet, deadline: float) -> Start:
    """That of the result's own proof only if no other is to be had."""
    assert result.problem is not None
    deadline -= (1 - _SHARE) * max(0, deadline - time.monotonic())
    problem = replace(result.problem, auxiliaries=result.auxiliaries)
    own = Find(problem, replace(Figure.of(problem, dict(result.points)), goals=result.goals))
    problem = replace(problem, auxiliaries=result.given_auxiliaries)
    figures = _standard_figures(result, problem, deadline)
    find = _found(problem, figures, rules, _MOST_TRIES, deadline) or own
    return _without_itself(find, rules, deadline) or Start(find, rules)


def _standard_figures(result: Result, problem: Problem, deadline: float) -> tuple[Figure, ...]:
    """None where the proof is for one family of solutions, or for one of several answers."""
    if result.cases or result.answers[1:] or time.monotonic() > deadline:
        return ()
    drawn = survey(problem, 0, deadline - time.monotonic())
    if drawn.status != "holds" or drawn.problem != problem:
        return ()
    return tuple(each for each in drawn.figures if not drawn.answers or each.goals == result.goals)


def _found(
    problem: Problem, figures: tuple[Figure, ...], rules: RuleSet, tries: int, deadline: float
) -> Find | None:
    """A synthetic proof with the problem's auxiliaries comes before another without them."""
    for figure, allowed in product(figures, dict.fromkeys((rules.synthetic_part, rules))):
        if steps := proof_of(Find(problem, figure), allowed, deadline):
            return reduced(Find(problem, figure), steps, allowed, deadline)
    finds = islice(search_figures(problem, figures, rules, "start", deadline), tries)
    find = next(filter(None, finds), None)
    if find is None or (steps := proof_of(find, rules, deadline)) is None:
        return None
    return renamed(reduced(find, steps, rules, deadline), figures[0].points)


def _without_itself(find: Find, rules: RuleSet, deadline: float) -> Start | None:
    """If the proof is one theorem and no more, a start without the stage that has the theorem."""
    steps = proof_of(find, rules, deadline) or ()
    theorems = [step for step in steps if step.instance and step.rule not in _REGROUPING]
    if len(theorems) != 1 or find.problem.auxiliaries:
        return None
    name = theorems[0].rule
    if name in _GENERAL or price_of_proof(steps) > price_of_rule(name) + _TRIFLE:
        return None
    for fewer in (rules.without(stage) for stage in _THEOREM_STAGES):
        if all(step.rule != name for step in proof_of(find, fewer, deadline) or ()):
            sets = (fewer.without("sines", "inversions"), fewer)
            finds = (_found(find.problem, (find.figure,), s, _MOST_TRIES, deadline) for s in sets)
            other = next(filter(None, finds), None)
            return other and Start(other, fewer, name)
    return None
