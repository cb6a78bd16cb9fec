"""Damped Gauss-Newton over the free parameters, for many starts at once.

There are usually fewer constraints than parameters, so each step is the shortest one that cancels
the residuals. A solution is then near its random start, and as generic as the constraints allow.

At a double root, such as a tangency, rounding hides an error of 10⁻⁸ in the parameters. But the
Jacobian loses rank there, and that is an equation with a simple root, so it is solved too.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tgfast.kernels.numeric.interpreter import Integers, Reals

# Parameters, and for each row the start that it belongs to → residuals, NaN if it cannot be drawn.
Residuals: TypeAlias = Callable[[Reals, Integers], Reals]

SOLVED = 1e-12
_ROUNDING = 2e-15
_PROBE = 1e-7
_LONGEST_STEP = 0.5
_ITERATIONS = 40
_HOPELESS_DAMPING = 1e5
# A start is given up if it keeps this share of its error over so many iterations.
_STALLED, _PATIENCE = 0.97, 6

# A central difference of fourth order: slopes to about 10⁻¹².
_OFFSETS = np.array([-2, -1, 1, 2]) * 1e-4
_WEIGHTS = np.array([1, -8, 8, -1]) / 12e-4
# A singular value between these means a double root nearby. A redundant constraint gives less.
_VANISHED, _SMALL = 1e-10, 1e-4
# Double roots take differences of differences, so only a few rows with small Jacobians get them.
_MOST_DOUBLED = 16
_LARGEST_JACOBIAN = 200
_MANY_RESIDUALS = 64


def solve(
    residuals_at: Residuals, starts: Reals, movable: Integers, is_late: Callable[[], bool]
) -> Reals:
    """The parameters reached from each start. The caller checks which of them are solutions."""
    parameters, residuals = descend(residuals_at, starts, movable, is_late)
    solved = np.flatnonzero(np.linalg.norm(residuals, axis=1) < SOLVED)
    if len(solved) and 0 < residuals.shape[1] * len(movable) <= _LARGEST_JACOBIAN:
        doubled, deflated = _double_roots(residuals_at, parameters, solved, movable)
        if len(doubled):
            parameters[doubled], _ = descend(deflated, parameters[doubled], movable, is_late)
    return parameters


def descend(
    residuals_at: Residuals,
    starts: Reals,
    movable: Integers,
    is_late: Callable[[], bool],
    iterations: int = _ITERATIONS,
    tolerance: float = _ROUNDING,
) -> tuple[Reals, Reals]:
    """The parameters reached, and their residuals."""
    parameters = starts.copy()
    residuals = residuals_at(parameters, np.arange(len(starts)))
    errors = np.linalg.norm(residuals, axis=1)
    damping = np.full(len(starts), 1e-2)
    slopes = np.empty((len(starts), len(movable), residuals.shape[1]))
    has_moved, earlier = np.ones(len(starts), np.bool_), errors.copy()
    for done in range(iterations if len(movable) else 0):
        if done and done % _PATIENCE == 0:
            damping[errors > _STALLED * earlier] = np.inf
            earlier = errors.copy()
        rows = np.flatnonzero((errors > tolerance) & (damping < _HOPELESS_DAMPING))
        if not len(rows) or is_late():
            break
        if len(new := rows[has_moved[rows]]):
            slopes[new] = _slopes(residuals_at, parameters[new], residuals[new], new, movable)
        trial = parameters[rows]
        trial[:, movable] -= _steps(slopes[rows], residuals[rows], damping[rows] * errors[rows])
        trial_residuals = residuals_at(trial, rows)
        trial_errors = np.linalg.norm(trial_residuals, axis=1)
        better = trial_errors < errors[rows]
        gained, has_moved[rows] = rows[better], better
        parameters[gained], residuals[gained] = trial[better], trial_residuals[better]
        errors[gained] = trial_errors[better]
        damping[rows] *= np.where(better, 0.3, np.where(errors[rows] < SOLVED, np.inf, 20))
    return parameters, residuals


def _double_roots(
    residuals_at: Residuals, parameters: Reals, rows: Integers, movable: Integers
) -> tuple[Integers, Residuals]:
    """Those of these solved rows that lie near a double root, and residuals that pin it down."""
    slopes = _fine_slopes(residuals_at, parameters[rows], rows, movable)
    sizes = np.linalg.svd(slopes, compute_uv=False)
    is_small = sizes < _SMALL
    chosen = np.flatnonzero((is_small & (sizes > _VANISHED)).any(axis=1))[:_MOST_DOUBLED]
    doubled, is_lost = rows[chosen], is_small[chosen]

    def deflated(trial: Reals, starts: Integers) -> Reals:
        slopes = _fine_slopes(residuals_at, trial, doubled[starts], movable)
        left, values, right = np.linalg.svd(slopes, full_matrices=False)
        lost = (left * (values * is_lost[starts])[:, None, :]) @ right
        # The weight brings the noise of the slopes below what counts as solved.
        return np.hstack([residuals_at(trial, doubled[starts]), lost.reshape(len(trial), -1) / 100])

    return doubled, deflated


def _probed(
    residuals_at: Residuals, parameters: Reals, rows: Integers, movable: Integers, offset: float
) -> Reals:
    """The residuals with each parameter moved in turn, shaped (start, parameter, residual)."""
    count = len(movable)
    probes = np.repeat(parameters[:, None, :], count, axis=1)
    probes[:, np.arange(count), movable] += offset
    moved = residuals_at(probes.reshape(-1, parameters.shape[1]), np.repeat(rows, count))
    return moved.reshape(len(rows), count, -1)


def _fine_slopes(
    residuals_at: Residuals, parameters: Reals, rows: Integers, movable: Integers
) -> Reals:
    probed = [_probed(residuals_at, parameters, rows, movable, offset) for offset in _OFFSETS]
    slopes: Reals = np.tensordot(_WEIGHTS, probed, 1)
    return np.nan_to_num(slopes, posinf=0, neginf=0)


def _slopes(
    residuals_at: Residuals, parameters: Reals, residuals: Reals, rows: Integers, movable: Integers
) -> Reals:
    """Forward differences."""
    moved = _probed(residuals_at, parameters, rows, movable, _PROBE)
    return np.nan_to_num((moved - residuals[:, None, :]) / _PROBE, posinf=0, neginf=0)


def _steps(slopes: Reals, residuals: Reals, damping: Reals) -> Reals:
    """Both forms give the same step. The first has the smaller matrix if residuals abound."""
    _, parameter_count, residual_count = slopes.shape
    across, right = slopes.transpose(0, 2, 1), residuals[:, :, None]
    if residual_count > max(parameter_count, _MANY_RESIDUALS):
        steps = np.linalg.solve(_damped(slopes @ across, damping), slopes @ right)[:, :, 0]
    else:
        steps = (slopes @ np.linalg.solve(_damped(across @ slopes, damping), right))[:, :, 0]
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    shortened: Reals = steps / np.maximum(1, lengths / _LONGEST_STEP)
    return shortened


def _damped(normal: Reals, damping: Reals) -> Reals:
    # Redundant constraints make the matrix singular, up to the error of the differences.
    floor = 1e-13 * (1 + np.trace(normal, axis1=1, axis2=2))
    damped: Reals = normal + (damping + floor)[:, None, None] * np.eye(normal.shape[1])
    return damped
