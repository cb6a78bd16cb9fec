"""Deciding the goals on every branch: each must make them identities, or have no figure.

A figure that is special, as when a triangle is isosceles, is a limit of its branch's general
figures, so the identities hold of it too. Nothing here rests on what the drawn figures showed.
"""

import cmath
import math
from collections.abc import Sequence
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
from tgfast.algebra.work import NoFigureError, OutOfWorkError, UndecidedError, Work
from tgfast.language.facts import AngleEquation, Claim, Goal, Points, Position, Question, Relation
from tgfast.language.problem import Problem

_MOST_TRIPLES = 20  # at each choice
_MOST_SIGNS = 60


class Scope(NamedTuple):
    is_all: bool
    doubts: tuple[Position, ...] = ()  # signs whose change may lead to a branch that fails


def decide(
    problem: Problem,
    figure: Points,
    facts: Sequence[Claim],
    work: Work,
    known: Derivation | None = None,
) -> Scope:
    """The facts are the problem's goals as they are in the figure, with its questions answered.

    A `known` derivation of them saves looking for a chart.
    """
    goals = [_claim(*pair, figure) for pair in zip(problem.goals, facts, strict=True)]
    if problem.pinned or problem.observations or any(map(hides_whole_turns, goals)):
        return Scope(False)
    try:
        first = _first(problem, figure, goals, work, known)
        scripts = list(first.branching.departures())
        while scripts and first.branching.is_complete:
            other = Derivation(first.plan, first.chart, work, Branching(scripts.pop()))
            if not _is_settled(other):
                taken = zip(other.branching.choices, first.branching.choices, strict=False)
                return Scope(False, signs_at([ours for ours, theirs in taken if ours != theirs]))
            first.branching.is_complete &= other.branching.is_complete
            scripts += other.branching.departures()
        return Scope(first.branching.is_complete)
    except (UndecidedError, OutOfWorkError):
        return Scope(False)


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
        known = race(plan, work, [each for each in CHARTS if _misses_no_family(each, plan)])
    if known.was_paused and known.branching.choices:
        known = Derivation(known.plan, known.chart, work, Branching())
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


def _is_settled(derivation: Derivation) -> bool:
    try:
        return derivation.goals_hold() or derivation.after_drawing(
            partial(is_impossible, derivation)
        )
    except NoFigureError:
        return True
