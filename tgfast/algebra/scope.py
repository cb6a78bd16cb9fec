"""Deciding the goals on every branch: each must make them identities, or have no figure.

A figure that is special, as when a triangle is isosceles, is a limit of its branch's general
figures, so the identities hold of it too. Nothing here rests on what the drawn figures showed.

A branch that fails is a place to look for a counterexample. Under assumptions it may be a whole
family of solutions that drawing never reaches, so figures are sought on that very branch.
"""

import cmath
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from tgfast.algebra.branching import Branching, Choice
from tgfast.algebra.charts import CHARTS, Chart, plain
from tgfast.algebra.claims import as_relation, hides_whole_turns
from tgfast.algebra.derivation import Derivation
from tgfast.algebra.plan import Plan
from tgfast.algebra.positivity import is_impossible
from tgfast.algebra.race import race
from tgfast.algebra.real_figures import real_figures
from tgfast.algebra.work import NoFigureError, OutOfWorkError, UndecidedError, Work
from tgfast.language.facts import AngleEquation, Claim, Goal, Points, Position, Question, Relation
from tgfast.language.loci import needs_solver
from tgfast.language.problem import Problem

_MOST_TRIPLES = 20  # at each choice
_MOST_SIGNS = 60
_MOST_FAMILIES = 12  # on which figures are sought


class Scope(NamedTuple):
    is_all: bool
    doubts: tuple[Position, ...] = ()  # signs whose change may lead to a branch that fails
    strays: tuple[Points, ...] = ()  # figures on the branches that fail


def decide(
    problem: Problem,
    figure: Points,
    facts: Sequence[Claim],
    work: Work,
    known: Derivation | None = None,
) -> Scope:
    """The facts are the problem's goals as they are in the figure, with its questions answered.

    If they leave the questions out, no branch is settled. A `known` derivation of them saves
    looking for a chart.
    """
    is_open = len(facts) < len(problem.goals)
    pairs = zip(problem.goals, facts, strict=True)
    goals = list(facts) if is_open else [_claim(*pair, figure) for pair in pairs]
    may_be_all = not (is_open or problem.observations or any(map(hides_whole_turns, goals)))
    if problem.pinned or not (may_be_all or has_assumptions(problem)):
        return Scope(False)
    try:
        first = _first(problem, figure, goals, work, known)
    except (UndecidedError, OutOfWorkError):
        return Scope(False)
    is_all, failures = _explore(first, work, is_open)
    if not failures:
        return Scope(is_all and may_be_all)
    taken = zip(failures[0].branching.choices, first.branching.choices, strict=False)
    doubts = signs_at([ours for ours, theirs in taken if ours != theirs])
    return Scope(False, doubts, _strays(failures, work) if first.plan.program.constraints else ())


def has_assumptions(problem: Problem) -> bool:
    return bool(problem.assumptions) or any(map(needs_solver, problem.actions))


def _explore(first: Derivation, work: Work, is_open: bool) -> tuple[bool, list[Derivation]]:
    """Whether all the other branches are settled, and those that are found to fail.

    Under assumptions it goes on after that is lost, and takes other factors before other signs.
    """
    plan, is_all = first.plan, first.branching.is_complete
    plan.must_be_complete = False
    scripts, failures = list(first.branching.departures()), list[Derivation]()
    with suppress(OutOfWorkError):
        while scripts and (is_all or plan.program.constraints):
            scripts.sort(key=lambda script: script[0])
            is_factor, script = scripts.pop()
            branching, is_settled = Branching(script), False
            with suppress(UndecidedError):
                other = Derivation(plan, first.chart, work, branching)
                if _fails(other, is_open):
                    failures.append(other)  # even if the work runs out at the next step
                    if _is_impossible(other):
                        failures.pop()
                is_settled = other not in failures and branching.has_followed_script
            is_all &= is_settled and branching.is_complete
            scripts += [(is_factor or flag, each) for flag, each in branching.departures()]
        return is_all, failures
    return False, failures


def _strays(failures: Sequence[Derivation], work: Work) -> tuple[Points, ...]:
    """Branches that differ only in the signs of lengths have the same points."""
    families = {
        str([(x.above, x.below) for p in each.points.values() for x in p[:2]])
        + str([root.equation for root in each.field.roots.values()]): each
        for each in failures
        if len(each.points) == len(each.plan.problem.points)
    }
    deadline = (time.monotonic() + work.deadline) / 2
    sought = (each for each in families.values() if time.monotonic() < deadline)
    return tuple(x for each in islice(sought, _MOST_FAMILIES) for x in real_figures(each, deadline))


def signs_at(choices: Sequence[Choice]) -> tuple[Position, ...]:
    """The turns and orders on which these choices may depend."""
    groups = dict.fromkeys(tuple(sorted(set(choice.points))) for choice in choices)
    triples = (each for group in groups for each in islice(combinations(group, 3), _MOST_TRIPLES))
    signs = (Position("counter_clockwise", triple) for triple in dict.fromkeys(triples))
    return tuple(islice(signs, _MOST_SIGNS))


def _claim(goal: Goal, fact: Claim, figure: Points) -> Claim:
    """What the goal says of every figure, whichever way its angles turn."""
    if not isinstance(goal, Question):
        return goal
    if goal.kind.answer:
        return fact
    a, b, c = (complex(*figure[name]) for name in goal.points)
    answer, size = as_relation(fact), abs(cmath.phase((c - b) / (a - b))) / math.pi
    assert isinstance(answer, Relation)
    turn = answer.equals % 1
    value = min(turn, 1 - turn, key=lambda each: abs(each - size))
    return AngleEquation(((Fraction(1), goal.points),), value)


def _first(
    problem: Problem, figure: Points, goals: Sequence[Claim], work: Work, known: Derivation | None
) -> Derivation:
    """That of the figure's own branch, with an exact list of its choices."""
    if known is None or known.plan.program.constraints or list(known.plan.goals) != list(goals):
        plan = Plan(problem, figure, goals, is_exhaustive=True)
        charts = [each for each in CHARTS if _misses_no_family(each, plan)]
        try:
            known = race(plan, work, charts)
        except UndecidedError:
            if not plan.program.constraints:
                raise
            plan.must_be_complete = False  # the families that it does find are still of use
            known = race(plan, work, charts or CHARTS)
            known.branching.is_complete = False
    if known.was_paused and known.branching.choices:
        is_complete = known.branching.is_complete
        known = Derivation(known.plan, known.chart, work, Branching())
        known.branching.is_complete = is_complete
        if not known.goals_hold():
            raise UndecidedError("a goal is not an identity near the figure")
    return known


def _misses_no_family(chart: Chart, plan: Plan) -> bool:
    """An assumption may hold just where a frame fails, as on a flat triangle."""
    program, registers = plan.program, list(plan.registers.values())
    if not program.constraints:
        return True
    anchors = sorted(map(registers.index, chart.in_order(plan.free)[:2]))
    is_one_shape = len({program.action_of(program.names[k]) for k in anchors}) == 1
    return chart.frame is plain and (is_one_shape or not program.may_coincide[anchors[-1]])


def _fails(derivation: Derivation, is_open: bool) -> bool:
    try:
        return not derivation.after_drawing(lambda: not is_open and derivation.goals_hold_now())
    except NoFigureError:
        return False


def _is_impossible(derivation: Derivation) -> bool:
    try:
        return derivation.after_drawing(partial(is_impossible, derivation))
    except NoFigureError:
        return True
