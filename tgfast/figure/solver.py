"""Damped Gauss-Newton over the free parameters, for many starts at once.

There are usually fewer constraints than parameters, so each step is the shortest one that cancels
the residuals. A solution is then near its random start, and as generic as the constraints allow.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tgfast.kernels.drawing import Integers, Reals

# Parameters, and for each row the start that it belongs to → residuals, NaN if it cannot be drawn.
Residuals: TypeAlias = Callable[[Reals, Integers], Reals]

SOLVED = 1e-12
_ROUNDING = 2e-15
_PROBE = 1e-7
_LONGEST_STEP = 0.5
_ITERATIONS = 40
_HOPELESS_DAMPING = 1e5


def solve(
    residuals_at: Residuals, starts: Reals, movable: Integers, is_late: Callable[[], bool]
) -> Reals:
    """The parameters reached from each start. The caller checks which of them are solutions."""
    parameters = starts.copy()
    residuals = residuals_at(parameters, np.arange(len(starts)))
    errors = np.linalg.norm(residuals, axis=1)
    damping = np.full(len(starts), 1e-2)
    for _ in range(_ITERATIONS if len(movable) else 0):
        rows = np.flatnonzero((errors > _ROUNDING) & (damping < _HOPELESS_DAMPING))
        if not len(rows) or is_late():
            break
        slopes = _slopes(residuals_at, parameters[rows], residuals[rows], rows, movable)
        trial = parameters[rows]
        trial[:, movable] -= _steps(slopes, residuals[rows], damping[rows] * errors[rows])
        trial_residuals = residuals_at(trial, rows)
        trial_errors = np.linalg.norm(trial_residuals, axis=1)
        better = trial_errors < errors[rows]
        gained = rows[better]
        parameters[gained], residuals[gained] = trial[better], trial_residuals[better]
        errors[gained] = trial_errors[better]
        damping[rows] *= np.where(better, 0.3, np.where(errors[rows] < SOLVED, np.inf, 20))
    return parameters


def _slopes(
    residuals_at: Residuals, parameters: Reals, residuals: Reals, rows: Integers, movable: Integers
) -> Reals:
    """Forward differences, shaped (start, parameter, residual)."""
    count = len(movable)
    probes = np.repeat(parameters[:, None, :], count, axis=1)
    probes[:, np.arange(count), movable] += _PROBE
    moved = residuals_at(probes.reshape(-1, parameters.shape[1]), np.repeat(rows, count))
    slopes = (moved.reshape(len(rows), count, -1) - residuals[:, None, :]) / _PROBE
    return np.nan_to_num(slopes, posinf=0, neginf=0)


def _steps(slopes: Reals, residuals: Reals, damping: Reals) -> Reals:
    normal = slopes.transpose(0, 2, 1) @ slopes
    # Redundant constraints make the matrix singular, up to the error of the differences.
    floor = 1e-13 * (1 + np.trace(normal, axis1=1, axis2=2))
    normal += (damping + floor)[:, None, None] * np.eye(residuals.shape[1])
    steps = (slopes @ np.linalg.solve(normal, residuals[:, :, None]))[:, :, 0]
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    shortened: Reals = steps / np.maximum(1, lengths / _LONGEST_STEP)
    return shortened
