"""Moving parameters until constraints hold and narrow conditions are met.

A condition is a goal of the optimisation: its residual is what its margin lacks of a small
target, and vanishes beyond that. The results are rough, and `Sampler.polish` finishes them.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tgfast.figure.batch import spacing
from tgfast.figure.program import Draws, Stage, all_positive, worst
from tgfast.figure.sampler import COLLAPSED, Sampler
from tgfast.figure.solver import descend
from tgfast.kernels.numeric.interpreter import DRAWN, Flags, Integers, Reals
from tgfast.tolerances import DISTINCT, VANISHING

# Draws, and for each the start that it belongs to → further margins that should be positive.
Margins: TypeAlias = Callable[[Draws, Integers], Reals]

ITERATIONS = 24
_ROUGHLY = 1e-9
_NEARLY_SOLVED = 1e-6
# Targets range widely: a thin region admits only a small one, and a large one gives more room.
_TARGET_EXPONENTS = (-4, -1)
_LEAST_CONDITION, _LEAST_TARGET = 1.5 * DISTINCT, 5 * VANISHING
_ATTEMPTS = 3


def steered(sampler: Sampler, starts: Reals, margins: Margins | None = None) -> Reals:
    """Moves all the points at once."""
    stages = sampler.program.stages
    until = stages[-1] if stages and not margins else None
    return _steer(sampler, starts, sampler.program.continuous, until, margins)


def point_by_point(sampler: Sampler, starts: Reals) -> Reals:
    """Meets each constraint as a locus of its last point, and only failing that by moving others.

    A start that fails at some point draws that point again, and in the end copies another's
    beginning. So the chances of many branches do not multiply.
    """
    parameters, continuous, done = starts.copy(), sampler.program.continuous, 0
    for stage in sampler.program.stages:
        end = stage.parameters.stop
        own = continuous[(stage.parameters.start <= continuous) & (continuous < end)]
        earlier = continuous[continuous < end]
        is_met = _meets(sampler, parameters, stage)
        for attempt in range(_ATTEMPTS):
            if is_met.all():
                break
            rows = np.flatnonzero(~is_met)
            trial = parameters[rows]
            if attempt:
                trial[:, done:end] = sampler.usual_parameters(len(rows))[:, done:end]
            is_locus = len(own) and (attempt == 0 or is_met.any())
            trial = _steer(sampler, trial, own if is_locus else earlier, stage)
            is_met[rows] = _meets(sampler, trial, stage)
            parameters[rows[is_met[rows]]] = trial[is_met[rows]]
        if not is_met.any():
            return parameters[:0]
        models = sampler.random.choice(np.flatnonzero(is_met), int((~is_met).sum()))
        parameters[~is_met, :end] = parameters[models, :end]
        done = end
    return parameters


def _columns(sampler: Sampler, until: Stage | None) -> tuple[Integers, Integers]:
    """Of the constraints and of the conditions."""
    program = sampler.program
    width = until.width if until else program.width
    constraints, conditions = program.constraint_columns, program.condition_columns
    return constraints[constraints < width], conditions[conditions < width]


def _meets(sampler: Sampler, parameters: Reals, stage: Stage) -> Flags:
    constraints, conditions = _columns(sampler, stage)
    draws = sampler.run(parameters, until=stage)
    is_met: Flags = (draws.stops[:, 1] == DRAWN) & all_positive(draws.readings[:, conditions])
    is_met &= worst(draws.readings[:, constraints]) < _NEARLY_SOLVED
    points = draws.points[is_met, : stage.points]
    separation, *_ = spacing(points, sampler.program.may_coincide)
    is_met[is_met] = separation > COLLAPSED
    return is_met


def _steer(
    sampler: Sampler,
    starts: Reals,
    movable: Integers,
    until: Stage | None,
    margins: Margins | None = None,
) -> Reals:
    constraints, conditions = _columns(sampler, until)
    targets = 10 ** sampler.random.uniform(*_TARGET_EXPONENTS, (len(starts), 1))
    numbers = np.arange(len(starts))  # of the starts that are moving

    def residuals(trial: Reals, rows: Integers) -> Reals:
        draws = sampler.run(trial, until=until)
        wanted = [draws.readings[:, conditions] - np.maximum(targets[rows], _LEAST_CONDITION)]
        wanted += [margins(draws, numbers[rows]) - targets[rows]] if margins else []
        lacking = np.minimum(np.hstack(wanted), 0)
        lacking[draws.stops[:, 1] != DRAWN] = np.nan
        return np.hstack([draws.readings[:, constraints], lacking])

    def descended(parameters: Reals) -> tuple[Reals, Reals]:
        return descend(residuals, parameters, movable, sampler.budget.is_late, ITERATIONS, _ROUGHLY)

    if not len(starts):
        return starts
    parameters, left = descended(starts)
    # A sliver has no room for the targets, and the start then rests beside it.
    is_beside = (worst(left) > _ROUGHLY) & (worst(left) < 2 * targets[:, 0])
    if len(conditions) or margins:
        numbers, targets = numbers[is_beside], np.full((is_beside.sum(), 1), _LEAST_TARGET)
        if len(numbers):
            parameters[numbers], _ = descended(parameters[numbers])
    return parameters
