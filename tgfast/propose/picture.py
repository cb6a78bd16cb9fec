"""How clear a problem's picture is, in the units of merit."""

import math
from collections.abc import Collection

import numpy as np

from tgfast.language.facts import Points
from tgfast.language.plane import normalised
from tgfast.language.problem import Problem
from tgfast.report.picture.penalties import Penalties, subsets
from tgfast.store.layout import Array

LEAST_CLEARANCE = 0.03
_AMPLE_CLEARANCE = 0.09
_USUAL_CLUTTER = 28.0  # of a clear figure with nine or ten points


def clearance_of(figures: Array) -> float:
    """The least distance over the greatest, in the best of these rows of points."""
    first, second = subsets(figures.shape[1], 2)
    distances = np.abs(figures[:, first] - figures[:, second])
    return float((distances.min(axis=1) / distances.max(axis=1)).max())


def merit_of_clearance(clearance: float) -> float:
    """0 for a clear figure, and less for one that is cramped."""
    return math.log2(min(clearance / _AMPLE_CLEARANCE, 1))


def merit_of_picture(problem: Problem, points: Points, hidden: Collection[str]) -> float | None:
    """None if it is cramped. The measure with which figures are chosen also sees their curves."""
    shown = [complex(*points[name]) for name in problem.points if name not in hidden]
    if (clearance := clearance_of(np.array([shown]))) < LEAST_CLEARANCE:
        return None
    model = normalised({name: points[name] for name in problem.points})
    at = {name: np.array([place]) for name, place in model.items()}
    (clutter,) = Penalties(problem, model, hidden)(at)
    return min(merit_of_clearance(clearance), -2 * math.log2(max(clutter / _USUAL_CLUTTER, 1)))
