"""A counterexample is an exact figure of the problem, in which a goal is false.

A figure that only nearly meets the hypotheses can miss a true goal by much more than it misses
them. So it is settled first, and the goal must fail by far more than the play that is left.
"""

import math
from collections.abc import Sequence
from itertools import combinations

from tgfast.checker.errors import ProofError, guarded
from tgfast.checker.figure import MARGIN, Figure
from tgfast.checker.measurements import angles_error, asked_value, fact_error, is_met
from tgfast.checker.newton import settled
from tgfast.checker.statement import check_figure, check_pinned
from tgfast.language.facts import AngleEquation, Condition, Goal, Points, Question, Relation
from tgfast.language.problem import Problem

_LEAST_MISS = 1e-12
_PLAY_FACTOR = 1000
_LEAST_ORDER = 4  # of a root: one tangency that rests on another


def exact_figure(problem: Problem, points: Points) -> Figure:
    """The figure of the problem that lies at these points. Raises `ProofError` if none does."""
    with guarded():
        saved = Figure(points, problem.points)
        check_pinned(saved, problem)
        figure = settled(saved, problem.points, list(check_figure(saved, problem)))
        if figure is not saved:
            check_figure(figure, problem)
        return figure


def check_counterexample(
    problem: Problem, points: Points, other: Points | None = None
) -> Goal | Condition:
    """The first goal or observation that fails. A question fails if its value is not that of the
    `other` figure, which must be exact.
    """
    figure = exact_figure(problem, points)
    least = max(_LEAST_MISS, _PLAY_FACTOR * figure.play, _hidden_error(figure, problem))
    with guarded():
        answered = Figure(other, problem.points) if other else None
        for goal in problem.goals:
            try:
                if _miss(figure, goal, answered) > least:
                    return goal
            except ProofError:
                # Assumptions may have degenerate solutions. A construction has only branches.
                if not problem.assumptions and _is_clear(figure, goal.points):
                    return goal
        for observation in problem.observations:
            if not is_met(figure, observation) and _is_clear(figure, observation.points):
                return observation
    raise ProofError("no goal is plainly false in it")


def _is_clear(figure: Figure, names: Sequence[str]) -> bool:
    """Whether these points coincide or lie in line exactly, wherever they nearly do."""
    places = [complex(*figure.points[name]) / figure.size for name in dict.fromkeys(names)]
    gaps = [abs(a - b) for a, b in combinations(places, 2)]
    for a, b, c in combinations(places, 3):
        if (longest := max(abs(b - a), abs(c - a))) > _LEAST_MISS:
            gaps.append(abs(((b - a).conjugate() * (c - a)).imag) / longest)
    return not any(_LEAST_MISS < gap < 10 * MARGIN for gap in gaps)


def _hidden_error(figure: Figure, problem: Problem) -> float:
    """At a root of order m, equations that err by ε leave the points off by its m-th root."""
    sums = (each for each in problem.assumptions if isinstance(each, Relation))
    degrees = (len(ends) // 2 for each in sums for _, ends in each.terms)
    return 2 * math.pow(figure.leftover, 1 / max([_LEAST_ORDER, *degrees]))


def _miss(figure: Figure, goal: Goal, other: Figure | None) -> float:
    if isinstance(goal, AngleEquation):
        return angles_error(figure, goal)
    if not isinstance(goal, Question):
        return fact_error(figure, goal)
    if other is None:
        return 0.0
    difference = asked_value(figure, goal) - asked_value(other, goal)
    return abs(math.remainder(difference, 1) if goal.asks == "turn" else difference)
