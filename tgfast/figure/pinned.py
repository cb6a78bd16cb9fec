"""The survey of a problem that comes with its only figure."""

from dataclasses import replace

import numpy as np

from tgfast.figure.batch import best_first
from tgfast.figure.budget import Budget
from tgfast.figure.frame import LEAST_SCALE, Frame
from tgfast.figure.judging import refutation
from tgfast.figure.obstacles import explain
from tgfast.figure.placing import meets, read
from tgfast.figure.program import Program, all_positive, worst
from tgfast.figure.questions import answer, why_unanswered
from tgfast.figure.results import Figure, Survey
from tgfast.figure.sampling import Sampler
from tgfast.figure.values import discrepancy
from tgfast.kernels.drawing import DISTINCT, EQUAL
from tgfast.language.branches import branch_of
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Question
from tgfast.language.notation import describe
from tgfast.language.problem import Origin, Problem

_AUXILIARY_DRAWS = 256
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
    goals: list[Claim] = []
    for goal in problem.goals:
        if not isinstance(goal, Question):
            goals.append(goal)
        elif claim := answer(goal, values := read(goal, points)[0]):
            goals.append(claim)
        else:
            figure = Figure.of(problem, points)
            return Survey("refuted", (figure,), (0, 1), why_unanswered(goal, values))
    problem = replace(problem, goals=tuple(goals))

    program = Program(problem.points, (), problem.hypotheses, problem.conditions, goals, budget)
    readings = program.run(np.empty((1, 0)), frame.guides(program.names, points)).readings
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
                figure = Figure.of(problem, points)
                return Survey("refuted", (figure,), (0, 1), refutation(claim, points))
            cause = f"the hypothesis `{describe(claim)}` is false in the figure"
            return _invalid(origin, f"{cause}: {discrepancy(claim, points)}")
    for check in program.conditions:
        if not all_positive(readings[:, check.columns])[0]:
            cause = f"the figure fails the condition `{describe(check.subject)}`"
            return _invalid(problem.origin_of(check.subject), cause)

    if problem.auxiliaries:
        program = Program(problem.points, problem.auxiliaries)
        sampler = Sampler(program, random, budget, trusted=len(points))
        batch = sampler.guided(frame.guides(program.names, problem.coordinates, _AUXILIARY_DRAWS))
        if not len(batch):
            return Survey("unconstructible", (), (1, 1), str(explain(sampler, problem)))
        points = frame.coordinates(program.names, best_first(batch).points[0]) | points
    return Survey("holds", (Figure.of(problem, points),), (1, 1))


def _invalid(origin: Origin | None, cause: str) -> Survey:
    return Survey("invalid", message=str(InputError(cause, origin)))
