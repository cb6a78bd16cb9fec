"""Fresh figures: push every point at random, then return to the hypotheses by a shortest way.

Whatever the hypotheses do not force is lost on the way, and no construction needs to be known.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from soundness.systems import PRECISE, Array, System

PUSHES = (1e-3, 1e-2)  # as shares of the figure's size


class Accuracy(NamedTuple):
    solved: float  # the error that the hypotheses may keep
    tolerance: float  # and that beyond which a fact fails
    rounds: int


# Hypotheses that make curves touch have a double root. There a step only halves the distance, and
# points keep the square root of the error, so each second accuracy is the one to fall back on.
ROUGH, _ROUGH_TOUCHING = Accuracy(1e-13, 1e-9, 12), Accuracy(1e-13, 3e-5, 25)
# These pushes are too small to cross an inequality that the engine may read, whose margin is 10⁻⁵.
# After the first, a fact that is false only to the fourth order still fails.
_PRECISE_PUSHES = {1e-9: Accuracy(1e-52, 1e-40, 10), 1e-6: Accuracy(1e-27, 3e-8, 50)}
# One tangency on top of another is a fourfold root, near which floats cannot tell the slopes.
_STACKED_PUSH, _STACKED = 1e-6, Accuracy(1e-42, 3e-8, 120)
_NUDGE = PRECISE.mpf(10) ** -35


class Fresh(NamedTuple):
    figures: Array
    tolerance: float

    def failing(self, errors: Array) -> Array:
        """Along the first axis. An error that has no meaning fails too."""
        holds = np.abs(errors.astype(float)) < self.tolerance
        return np.flatnonzero(~holds.all(axis=tuple(range(1, errors.ndim))))

    def refutes(self, claim: System) -> bool:
        return len(self.failing(claim.errors(self.figures))) > 0


def pushes(random: np.random.Generator, points: int, figures: int) -> Array:
    return random.standard_normal((points, 2 * figures)).view(np.complex128)


def rough_figures(system: System, starts: Array) -> Fresh | None:
    for accuracy in (ROUGH, _ROUGH_TOUCHING):
        starts, are_solved = solved(system, starts, accuracy, is_careful=accuracy != ROUGH)
        if are_solved.all():
            return Fresh(starts, accuracy.tolerance)
    return None


def precise_figures(system: System, figure: Array, random: np.random.Generator) -> Fresh | None:
    """Two figures very near this one, in 70 digits."""
    for push, accuracy in 2 * [*_PRECISE_PUSHES.items()]:
        starts = _precise_starts(figure, push, random)
        figures, are_solved = solved(system, starts, accuracy, is_careful=True)
        if are_solved.all():
            return Fresh(figures, accuracy.tolerance)
    return None


def deciding_figures(
    system: System, figure: Array, random: np.random.Generator, fails: Callable[[Fresh], bool]
) -> Fresh | None:
    """Precise figures for a claim. At a multiple root, it fails only on the slowest to find."""
    precise = precise_figures(system, figure, random)
    if precise and (precise.tolerance < _STACKED.tolerance or not fails(precise)):
        return precise
    return _stacked_figures(system, figure, random) or precise


def _stacked_figures(system: System, figure: Array, random: np.random.Generator) -> Fresh | None:
    figures = _precise_starts(figure, _STACKED_PUSH, random)
    for column in range(figures.shape[1]):
        for _ in range(_STACKED.rounds):
            errors = system.errors(figures[:, [column]])
            if np.abs(errors).max() < _STACKED.solved:
                break
            figures[:, column] -= _precise_step(system, figures[:, [column]], errors)
        else:
            return None
    return Fresh(figures, _STACKED.tolerance)


def _precise_starts(figure: Array, push: float, random: np.random.Generator) -> Array:
    pushed = figure[:, None] + push * pushes(random, len(figure), 2)
    starts: Array = np.frompyfunc(PRECISE.mpc, 1, 1)(pushed)
    return starts


def solved(
    system: System, figures: Array, accuracy: Accuracy, is_careful: bool = False
) -> tuple[Array, Array]:
    """The figures after damped Newton steps, and which of them now meet the equations."""
    for rounds_left in range(accuracy.rounds, -1, -1):
        errors = system.errors(figures).astype(float).T[..., None]
        worst = np.abs(errors).max(axis=(1, 2), initial=0)
        is_moving = worst >= accuracy.solved
        if not rounds_left or not is_moving.any():
            break
        slopes = system.gradients(figures.astype(np.complex128)).view(float)
        if is_careful:
            steps = _careful_steps(slopes, errors, 1e-30 if figures.dtype == object else 1e-20)
        else:
            steps = _quick_steps(slopes, errors)
        figures = figures - np.where(is_moving, steps[..., 0].view(np.complex128).T, 0)
    return figures, worst < accuracy.solved


def _quick_steps(slopes: Array, errors: Array) -> Array:
    """The normal equations lose half of the digits, and redundant hypotheses make them singular."""
    gram = slopes @ slopes.swapaxes(1, 2)
    damping = (errors**2).sum(axis=1) + 1e-14 * (1 + gram.max(axis=2))
    gram += np.eye(gram.shape[1]) * damping[..., None]
    steps: Array = slopes.swapaxes(1, 2) @ np.linalg.solve(gram, errors)
    return steps


def _careful_steps(slopes: Array, errors: Array, least_damping: float) -> Array:
    left, sizes, right = np.linalg.svd(np.nan_to_num(slopes, posinf=0, neginf=0), False)
    shares = sizes / (sizes**2 + (errors**2).sum(axis=1) + least_damping)
    steps: Array = right.swapaxes(1, 2) @ (shares[..., None] * (left.swapaxes(1, 2) @ errors))
    return steps


def _precise_step(system: System, figure: Array, errors: Array) -> Array:
    """All in 70 digits, with slopes from nudging each point along each axis."""
    axes = np.kron(np.eye(len(figure)), [1, 1j]).astype(object)
    slopes = (system.errors(figure + axes * _NUDGE) - errors) / _NUDGE
    gram = slopes @ slopes.T
    damping = (errors**2).sum() + 1e-67 * (1 + gram.max())
    gram += np.eye(len(gram), dtype=object) * damping
    shares = PRECISE.lu_solve(gram.tolist(), errors.tolist()).tolist()
    step: Array = (axes @ (slopes.T @ shares))[:, 0]
    return step
