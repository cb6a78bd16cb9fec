"""The best-looking of many figures of a problem, or of those in which a proof is valid."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from tgfast.checker import ProofError, check_proof
from tgfast.figure import survey
from tgfast.figure.normalisation import Frame, centred
from tgfast.figure.ranked_figures import vary
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language import InputError
from tgfast.language.facts import Points
from tgfast.language.plane import normalised
from tgfast.language.problem import Problem
from tgfast.prover.result import Result
from tgfast.report.picture.penalties import Penalties, subsets
from tgfast.report.picture.viewport import upright
from tgfast.tolerances import VISIBLE

# A survey counts its own effort. This limit is far above it, so that load changes no figure.
_SURVEY_SECONDS = 60.0
_MOST_DRAWS = 1536
_WORK = 500_000  # draws times pairs of points
_MOST_POINTS_TO_COMPARE = 40  # configurations are compared triple by triple
_CHECKS = 3
_PREFERENCE = 2.0  # about what one pair of crowded points costs


def best_points(
    problem: Problem, seed: int = 0, near: Points | None = None, hidden: Collection[str] = ()
) -> Points:
    """The best-looking figure, upright and with its auxiliaries. A false goal is false in it.

    With `near`, each triangle keeps its orientation, each angle stays acute or obtuse, and points
    keep their order on lines. A problem's own coordinates are only a preference.
    """
    if near is not None:
        return next(_candidates(within(problem, near), [near], seed, hidden, penalty=math.inf))
    surveyed = survey(problem, seed, _SURVEY_SECONDS)
    if not surveyed.figures:
        raise InputError(surveyed.message, name=problem.name)
    models = [figure.points for figure in surveyed.figures]
    problem = within(problem, models[0])
    if surveyed.status == "holds" and problem.coordinates:  # their figure is the survey's last
        return next(_candidates(problem, models[::-1], seed, hidden, penalty=_PREFERENCE))
    return next(_candidates(problem, models, seed, hidden))


def with_best_points(result: Result, seed: int = 0, hidden: Collection[str] = ()) -> Result:
    """The same result in a better figure. A proof has been checked there, and has its conditions.

    A counterexample is only turned, since the message quotes its measures.
    """
    if result.problem is None or not result.points:
        return result
    problem = within(replace(result.problem, auxiliaries=result.auxiliaries), result.points)
    # A computation is checked in its own figure only, but may have decided them all.
    if result.verdict == "unproved" or (result.computation and result.is_decided):
        return replace(result, points=next(_candidates(problem, [result.points], seed, hidden)))
    used = {name for step in result.as_cited().steps for name in step.fact.points}
    for penalty in (_PREFERENCE / 2, math.inf) if result.steps else ():
        candidates = _candidates(problem, [result.points], seed, hidden, penalty, used)
        for points in islice(candidates, _CHECKS):
            moved = replace(result, points=points)
            try:
                return replace(moved, conditions=tuple(check_proof(moved.to_json())))
            except ProofError:
                continue
    return replace(result, points=posed(problem, result.points))


def within(problem: Problem, points: Points) -> Problem:
    """Without the auxiliaries, unless the figure has them all."""
    if missing := [name for name in problem.points if name not in points]:
        raise InputError(f"the figure has no point {missing[0]}", name=problem.name)
    has_all = all(name in points for action in problem.auxiliaries for name in action.outputs)
    return problem if has_all else problem.without_auxiliaries()


def _candidates(
    problem: Problem,
    models: Sequence[Points],
    seed: int,
    hidden: Collection[str],
    penalty: float = 0,
    revealed: Collection[str] = (),
) -> Iterator[Points]:
    """Best first, and last of all the first model. Leaving its configuration costs a `penalty`."""
    names = [name for action in problem.actions + problem.auxiliaries for name in action.outputs]
    if not problem.pinned and 1 < len(names) <= (_MOST_POINTS_TO_COMPARE if penalty else math.inf):
        model = normalised(models[0])
        # The statement's picture, and the solution's.
        views = {
            (problem.without_auxiliaries(), frozenset(hidden)): None,
            (problem, frozenset(hidden).difference(revealed)): None,
        }
        measures = [Penalties(shown, model, left_out) for shown, left_out in views]
        row, with_cosines = np.array([[model[name] for name in names]]), math.isinf(penalty)

        def cost(rows: Places) -> Reals:
            costs = np.zeros(len(rows))
            if penalty:
                signs = _signs(row, with_cosines)
                costs[((_signs(rows, with_cosines) != signs) & (signs != 0)).any(axis=1)] = penalty
            if (allowed := np.isfinite(costs)).any():
                at = upright(problem, dict(zip(names, rows[allowed].T, strict=True)))
                costs[allowed] += sum(penalties(at) for penalties in measures) / len(measures)
            return costs

        draws = min(_MOST_DRAWS, _WORK // len(names) ** 2)
        for found in vary(problem, models, cost, seed, draws):
            yield posed(problem, Frame().coordinates(names, centred(found)))
    yield posed(problem, models[0])


def _signs(rows: Places, with_cosines: bool) -> Reals:
    """For each figure, the signs of the sines of its angles, and maybe of the cosines."""
    a, b, c = (rows[:, corner] for corner in subsets(rows.shape[1], 3))
    turns = [(b - a).conj() * (c - a)]
    measures = [turns[0].imag]
    if with_cosines:
        turns += [(c - b).conj() * (a - b), (a - c).conj() * (b - c)]
        measures += [turn.real for turn in turns]
    values = np.concatenate(measures, axis=1)
    signs: Reals = np.sign(values) * (np.abs(values) > VISIBLE**2)
    return signs


def posed(problem: Problem, points: Points) -> Points:
    if problem.pinned:
        return points
    at = upright(problem, {name: np.array([complex(*place)]) for name, place in points.items()})
    return {name: (float(z[0].real), float(z[0].imag)) for name, z in at.items()}
