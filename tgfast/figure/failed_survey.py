"""What a survey reports when it has no figure to prove on: a refutation, or why there is none."""

from collections.abc import Sequence
from itertools import combinations, count

import numpy as np

from tgfast.figure.counterexamples import (
    Counterexample,
    counterexample,
    exact_rows,
)
from tgfast.figure.discrepancies import (
    discrepancy,
    empty_segment,
    lacking_meaning,
    with_angle_reversed,
)
from tgfast.figure.drawing_failures import explain, is_conclusive
from tgfast.figure.figure_pool import FigurePool
from tgfast.figure.given_figure import holds, place, read
from tgfast.figure.normalisation import coordinates
from tgfast.figure.program import worst
from tgfast.figure.questions import values_of, why_unanswered
from tgfast.figure.survey_result import Figure, Survey
from tgfast.kernels.numeric.interpreter import PARALLEL
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Goal, Points, Position, Predicate, Question
from tgfast.language.notation import describe
from tgfast.language.problem import Action, Problem
from tgfast.tolerances import DISTINCT

_SLIGHT = 1e-4  # a miss that the printed digits may hide


def failure(goal: Goal | Condition, points: Points) -> str:
    if isinstance(goal, Claim):
        return discrepancy(goal, points)
    return f"`{describe(goal)}` is false"


def refutation(goal: Goal | Condition, points: Points) -> str:
    if not isinstance(goal, Claim):
        return failure(goal, points)
    message = f"`{describe(goal)}` is false: {discrepancy(goal, points)}"
    if (miss := worst(read(goal, points))[0]) < _SLIGHT:
        message += f"; the two sides differ by about {miss:.0e} of their size"
    if (meant := with_angle_reversed(goal)) and holds(meant, points):
        message += (
            f". Angles are directed, and the goal holds with one reversed: `{describe(meant)}`"
        )
    return message


def check_has_segments(goal: Goal | Condition, points: Points) -> None:
    """Such a goal may well be true, as AM + MN = AN is, but no fact can say it."""
    if flaw := empty_segment(goal, points):
        raise InputError(f"`{describe(goal)}` uses a segment of no length: {flaw}; leave it out")


def without_figure(pool: FigurePool) -> Survey:
    if missed := _without_meeting(pool):
        return missed
    message = str(explain(pool.sampler, pool.problem))
    if is_conclusive(pool.sampler):
        return Survey("unconstructible", message=message)
    return Survey("open", message=f"{message}; one may exist all the same")


def _without_meeting(pool: FigurePool) -> Survey | None:
    """If the point where a goal's lines should concur cannot be drawn, the goal is at fault."""
    obstacle = pool.sampler.obstacle
    if obstacle is None or obstacle.stop is None or obstacle.stop[1] != PARALLEL:
        return None
    action = pool.program.action_at(obstacle.stop[0])
    if not action.is_implied or pool.program.constraints:
        return None
    actions = pool.problem.actions[: pool.problem.actions.index(action)]
    drawn = [point for each in actions for point in each.outputs]
    points, ends = coordinates(drawn, obstacle.points[: len(drawn)]), action.inputs
    if action.calls[1:]:  # two points on each locus say which lines they are
        fresh = (name for number in count(1) if (name := f"X{number}") not in pool.problem.points)
        for call in (call for call in action.calls for _ in range(2)):
            actions += (Action((next(fresh),), (call,)),)
            points |= place(actions[-1], points, len(actions))
        ends = tuple(points)[-4:]
    if len(ends) != 4 or not holds(parallel := Predicate("para", ends), points):
        return None
    if holds(Predicate("coll", ends), points):
        return _undecided(pool, "two of the lines are one; leave it out")
    crossing = (Position("nonparallel", ends),)  # the part of the goal that fails
    problem = Problem(pool.problem.name, actions, observations=crossing)
    cause = f"the lines are not concurrent: {describe(parallel)}"
    return Survey("refuted", (Figure(points, (), ()),), (0, 1), cause, problem)


def without_holder(pool: FigurePool) -> Survey:
    problem, figures = pool.problem, pool.figures
    if not len(figures):
        return without_figure(pool)
    if pool.is_degenerate():
        return _undecided(pool, "only degenerate figures were found")
    failures = pool.failures
    found = counterexample(pool, failures if len(failures) else figures)
    shown = found.points if found else coordinates(problem.points, pool.ranked(figures).points[0])
    for goal in [found.claim] if found else problem.goals:
        check_has_segments(goal, shown)
        if lacking_meaning(goal, shown):
            found = Counterexample(shown, goal)
    if found is None:
        return _undecided(pool, "no figure was exact enough to judge the goal")
    figure = Figure.of(problem, found.points)
    message = refutation(found.claim, found.points)
    return Survey("refuted", (figure,), (0, len(figures)), message, counterexample=figure)


def without_answer(pool: FigurePool, questions: Sequence[Question]) -> Survey:
    problem, figures = pool.problem, pool.figures.roomiest_first()
    values = values_of(questions, problem.points, figures.points)
    for question, column in zip(questions, values.T, strict=True):
        if np.isnan(column).all():
            raise InputError(f"`{describe(question)}` uses a segment whose ends coincide")
    rows = [] if pool.is_degenerate() else list(exact_rows(problem, figures))
    for one, other in combinations(rows, 2):
        for question, here, there in zip(questions, values[one], values[other], strict=True):
            if abs(here - there) > 100 * DISTINCT:
                figure = Figure.of_row(problem, figures.points[one])
                message = why_unanswered(question, here, there)
                return Survey("refuted", (figure,), (0, len(figures)), message)
    return _undecided(pool, "no figure was exact enough to read the answer")


def _undecided(pool: FigurePool, cause: str) -> Survey:
    return Survey("open", message=str(InputError(cause, pool.problem.origin)))
