"""The survey of a problem that comes with its only figure."""

from dataclasses import replace

import numpy as np

from tgfast.checker import ProofError
from tgfast.checker.counterexamples import check_counterexample
from tgfast.figure.batch import best_first
from tgfast.figure.budget import Budget
from tgfast.figure.discrepancies import discrepancy, lacking_meaning
from tgfast.figure.failed_survey import check_has_segments, refutation
from tgfast.figure.given_figure import meets
from tgfast.figure.hints import Hints
from tgfast.figure.normalisation import LEAST_SCALE, Frame
from tgfast.figure.program import Program, all_positive, worst
from tgfast.figure.questions import answer_of, values_of, why_unprovable
from tgfast.figure.survey_result import Figure, Survey
from tgfast.language.branches import branch_of
from tgfast.language.directed_angles import to_fact
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Points, Predicate, Question
from tgfast.language.notation import describe
from tgfast.language.problem import Origin, Problem
from tgfast.tolerances import DISTINCT, EQUAL

INEXACT = (
    "the hypotheses nearly hold, but no exact figure lies near this one, as may happen where "
    "curves touch; give the coordinates with more digits"
)
_MOST_REMOTENESS = 2e5  # at ten times this, the rounding of coordinates changes verdicts


def survey_pinned(problem: Problem, random: np.random.Generator, budget: Budget) -> Survey:
    if missing := [name for name in problem.points if name not in problem.coordinates]:
        return _invalid(problem.origin, f"{missing[0]} has no coordinates")
    points = {name: problem.coordinates[name] for name in problem.points}
    frame = Frame.around(points)
    if frame.scale < LEAST_SCALE:
        return _invalid(problem.origin, "the figure is too small to judge; scale it up")
    if frame.remoteness > _MOST_REMOTENESS:
        cause = "the figure is over 100,000 times its size from the origin; move it nearer"
        return _invalid(problem.origin, cause)
    for action in problem.actions:
        for needed in branch_of(action):
            if not meets(needed, points):
                cause = f"the construction needs `{describe(needed)}`, which is false in the figure"
                return _invalid(action.origin or problem.origin, cause)
    stated = problem
    texts: tuple[str, ...] = ()
    if questions := [goal for goal in problem.goals if isinstance(goal, Question)]:
        (values,) = values_of(questions, problem.points, frame.guides(problem.points, points))
        if np.isnan(values).any():
            return _invalid(problem.origin, "a question uses a segment whose ends coincide")
        found = answer_of(questions, values)
        if found.claims is None:
            figures, message = (Figure.of(problem, points),), why_unprovable([found])
            return Survey("open", figures, message=message, answers=(found.text,))
        answered, texts = iter(found.claims), (found.text,)
        problem = replace(
            problem, goals=tuple(next(answered) if g in questions else g for g in problem.goals)
        )
    goals = [goal for goal in problem.goals if not isinstance(goal, Question)]

    # As facts, so that a perpendicular may have a segment of no length.
    hypotheses = [to_fact(c, points) if isinstance(c, Predicate) else c for c in problem.hypotheses]
    program = Program(problem.points, (), hypotheses, problem.conditions, goals, budget)
    readings = program.run(np.empty((1, 0)), frame.guides(program.names, points)).readings
    false: list[Claim | Condition] = []
    for claims, checks in ((problem.hypotheses, program.constraints), (goals, program.goals)):
        for claim, check in zip(claims, checks, strict=True):
            residual = worst(readings[:, check.columns])[0]
            if residual < EQUAL:
                continue
            origin = problem.origin_of(claim)
            if residual < DISTINCT:
                cause = f"`{describe(claim)}` is off by {residual:.1g}, too little to judge"
                return _invalid(origin, f"{cause}; give the coordinates with more digits")
            if checks is program.goals:
                false.append(claim)
                continue
            cause = f"the hypothesis `{describe(claim)}` is false in the figure"
            return _invalid(origin, f"{cause}: {discrepancy(claim, points)}")
    for check in program.conditions:
        if not all_positive(readings[:, check.columns])[0]:
            cause = f"the figure fails the condition `{describe(check.subject)}`"
            return _invalid(problem.origin_of(check.subject), cause)
    false += [each for each in problem.observations if not meets(each, points)]
    if false:
        return _refuted(problem, points, false[0])

    notes = []
    if problem.auxiliaries:
        hints = Hints(problem, random, budget, trusted=len(points))
        own = frame.guides(problem.points, points)
        if not len(batch := hints.drawn_on(own, frame)):
            hints.drop_undrawable(own, frame)
            batch, notes = hints.drawn_on(own, frame), hints.notes
            stated = replace(stated, auxiliaries=hints.auxiliaries)
        points = frame.coordinates(hints.names, best_first(batch).points[0]) | points
    figures = (Figure.of(problem, points),)
    return Survey("holds", figures, (1, 1), "; ".join(notes), stated, answers=texts)


def _refuted(problem: Problem, points: Points, claim: Claim | Condition) -> Survey:
    check_has_segments(claim, points)
    try:
        if not lacking_meaning(claim, points):
            check_counterexample(problem, points)
    except ProofError:
        return _invalid(problem.origin, INEXACT)
    figure = Figure.of(problem, dict(points))
    return Survey("refuted", (figure,), (0, 1), refutation(claim, points), counterexample=figure)


def _invalid(origin: Origin | None, cause: str) -> Survey:
    return Survey("invalid", message=str(InputError(cause, origin)))
