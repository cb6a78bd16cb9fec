"""Many valid figures of one program: in which the goals hold or fail, and which are the best."""

import math
from dataclasses import dataclass, fields
from functools import cache
from itertools import combinations, islice

import numpy as np

from tgfast.figure.program import worst
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places, Reals
from tgfast.kernels.numeric.spacing import measure_spacing
from tgfast.language.plane import signed_area
from tgfast.tolerances import DISTINCT, EQUAL, ROUNDING, VANISHING

# Beyond these, more room makes a figure no better, only more nearly symmetric.
_AMPLE_SEPARATION = 0.15
_AMPLE_HEIGHT = 0.02
_AMPLE_DIFFERENCE = 0.06
_FINALISTS = 24
_SUSPECTS = 24
_MOST_SUBSETS = 20_000  # all the triples of 50 points
# Another configuration is worth showing unless it is this many times more cramped than the best.
_TOLERATED_CRAMPING = 30
# A false goal can nearly hold in a cramped figure, so below this separation it must hold better.
_ROOMY = 1e-2
# Rounding errors grow at worst about as the inverse cube of the separation.
_LAST_DIGIT = 1e-15


@dataclass(frozen=True)
class Batch:
    """One row a figure."""

    parameters: Reals
    points: Places
    goals: Reals  # the readings of the goals
    separation: Reals  # the least distance between distinct points, over the figure's size
    coinciding: Reals  # how many pairs of points do

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, rows: Flags | Integers | slice) -> "Batch":
        return Batch(*(getattr(self, column.name)[rows] for column in fields(self)))

    def __add__(self, other: "Batch") -> "Batch":
        names = [column.name for column in fields(self)]
        return Batch(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))

    @property
    def room(self) -> Reals:
        return np.minimum(self.separation, _AMPLE_SEPARATION)

    def roomiest_first(self) -> "Batch":
        return self[np.argsort(-self.room, kind="stable")]

    def with_fewest_coinciding(self) -> "Batch":
        """Points may coincide only if they do so in every figure."""
        return self[self.coinciding == self.coinciding.min(initial=np.inf)]


def holding(batch: Batch) -> Flags:
    return worst(batch.goals) < EQUAL * np.minimum(1, batch.separation / _ROOMY)


def failing(batch: Batch) -> Flags:
    """A goal that has lost its meaning in a special solution neither holds nor fails."""
    residuals = worst(np.nan_to_num(batch.goals))
    return residuals > np.maximum(DISTINCT / 10, _LAST_DIGIT / batch.separation**3)


def nearly_holding(batch: Batch) -> bool:
    """Whether even the best figure misses by more than rounding, as with 1.41421356 for √2."""
    return bool(len(batch) and worst(np.nan_to_num(batch.goals)).min() > ROUNDING)


def suspects(batch: Batch, earlier: Batch | None = None) -> Batch:
    """The few figures whose goals miss by most, for the rounding that their cramping allows."""
    batch = batch if earlier is None else earlier + batch
    misses = np.abs(np.nan_to_num(batch.goals)).max(axis=1, initial=0)
    rows = np.flatnonzero((misses > EQUAL) & (batch.separation > 2 * VANISHING))
    return batch[rows[np.argsort(-misses[rows] * batch.separation[rows] ** 2)[:_SUSPECTS]]]


def spacing(
    points: Places, may_coincide: Flags | None = None, first: int = 0, with_triples: bool = False
) -> Reals:
    """The four measures of `measure_spacing`, one row each."""
    if may_coincide is None:
        may_coincide = np.ones(points.shape[1], np.bool_)
    result = np.empty((len(points), 4))
    measure_spacing(np.ascontiguousarray(points), may_coincide, first, EQUAL, with_triples, result)
    return result.T


def best_first(batch: Batch, is_solved: bool = False) -> Batch:
    """The finalists by conditioning. Of solved figures the least special ones come first.

    Random draws are special only by necessity, but the solver may land on an isosceles solution
    when there are scalene ones.
    """
    special = _coincidences(batch.points) if is_solved else batch.coinciding
    rows = np.lexsort((-batch.room, special))[:_FINALISTS]
    finalists = batch[rows]
    _, _, height, _ = spacing(finalists.points, with_triples=True)
    differences = _length_differences(finalists.points[:, :3])
    difference = differences.min(axis=1, initial=_AMPLE_DIFFERENCE, where=differences > EQUAL)
    quality = finalists.room * difference * np.sqrt(np.minimum(height, _AMPLE_HEIGHT))
    return finalists[np.lexsort((-quality, height < DISTINCT, special[rows]))]


def varied(ranked: Batch, most: int) -> Batch:
    """The first figure, then each time the one whose configuration is least like those taken."""
    signs = orientations(ranked.points)
    is_roomy = ranked.separation * _TOLERATED_CRAMPING > ranked.separation[0]
    novelty = np.where(is_roomy, np.inf, 0)
    rows = [0]
    while len(rows) < most:
        taken = signs[rows[-1]]
        unlike = np.minimum((signs != taken).sum(axis=1), (signs != -taken).sum(axis=1))
        novelty = np.minimum(novelty, unlike)
        if not novelty.any():
            break
        rows.append(int(novelty.argmax()))
    return ranked[np.array(rows)]


def orientations(points: Places) -> Reals:
    """For each figure and triple of points: 1, -1, or 0 if it is too flat to tell."""
    areas = signed_area(*(points[:, corner] for corner in _subsets(points.shape[1], 3)))
    signs: Reals = np.sign(areas) * (np.abs(areas) > EQUAL)
    return signs


@cache
def _subsets(count: int, size: int) -> Integers:
    """Index arrays of all the subsets, or of an even sample if there are too many."""
    stride = 1 + math.comb(count, size) // _MOST_SUBSETS
    subsets = islice(combinations(range(count), size), 0, None, stride)
    return np.array(list(subsets), np.int64).reshape(-1, size).T


def _length_differences(points: Places) -> Reals:
    """The gaps between the sorted distances of each figure, over the longest."""
    a, b = (points[:, end] for end in _subsets(points.shape[1], 2))
    lengths = np.sort(np.abs(b - a), axis=1)
    gaps: Reals = np.diff(lengths, axis=1) / (lengths[:, -1:] + EQUAL)
    return gaps


def _coincidences(points: Places) -> Reals:
    _, _, _, flat_triples = spacing(points, with_triples=True)
    count: Reals = flat_triples + (_length_differences(points) < EQUAL / 10).sum(axis=1)
    return count
