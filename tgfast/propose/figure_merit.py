"""The merit of a figure: 0 for a clear one, and less for one that is cramped or cluttered."""

import math
from collections.abc import Collection
from itertools import combinations

import numpy as np

from tgfast.language.facts import Points
from tgfast.language.plane import normalised
from tgfast.language.problem import Problem
from tgfast.report.picture.penalties import Critic
from tgfast.report.picture.sketch_builder import sketch_of
from tgfast.report.picture.viewport import base_polygon
from tgfast.store.layout import Array

LEAST_CLEARANCE = 0.03
_AMPLE_CLEARANCE = 0.09
_USUAL_CLUTTER = 28.0  # of a clear figure with nine or ten points


def clearance_of(figures: Array) -> float:
    """The least distance over the greatest, in the best of these rows of points."""
    first, second = np.array(list(combinations(range(figures.shape[1]), 2))).T
    distances = np.abs(figures[:, first] - figures[:, second])
    return float((distances.min(axis=1) / distances.max(axis=1)).max())


def merit_of_clearance(clearance: float) -> float:
    return math.log2(min(clearance / _AMPLE_CLEARANCE, 1))


def merit_of_picture(problem: Problem, points: Points, hidden: Collection[str]) -> float:
    """By the measure with which figures are chosen, which also sees their lines and circles."""
    model = normalised({name: points[name] for name in problem.points})
    critic = Critic(sketch_of(problem, model, hidden), model, base_polygon(problem))
    (clutter,) = critic({name: np.array([place]) for name, place in model.items()})
    return -2 * math.log2(max(clutter / _USUAL_CLUTTER, 1))
