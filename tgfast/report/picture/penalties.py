"""How bad each of many figures looks: a sum of penalties for what a reader could mistake.

Lengths are shares of the picture's longer side. What is exact is part of the problem and costs
the same in every figure; only a near miss is a matter of choice.
"""

from collections.abc import Collection
from functools import cache
from itertools import chain, combinations

import numpy as np

from tgfast.kernels.numeric.interpreter import Integers, Places, Reals
from tgfast.language.plane import signed_area
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.report.picture.shapes import Model
from tgfast.report.picture.sketch import sketch_of
from tgfast.report.picture.strokes import by_line
from tgfast.report.picture.viewport import Columns, base_polygon, longer_side, window
from tgfast.tolerances import VISIBLE

_WORST_SHORTFALL = 3.0  # as a logarithm
_COINCIDENCE = 1.0
_MOST_POINTS_FOR_TRIPLES = 16


class Penalties:
    def __init__(self, problem: Problem, model: Model, hidden: Collection[str]) -> None:
        self._sketch = sketch = sketch_of(problem, model, hidden)
        self._base = base_polygon(problem)
        segments = ((each.points, [model[name] for name in each.points]) for each in sketch.lines)
        self._lines = [list(dict.fromkeys(chain(*line))) for line in by_line(segments, VISIBLE)]
        pairs = subsets(len(self._lines), 2).T
        self._meeting = pairs[[bool({*self._lines[i]} & {*self._lines[j]}) for i, j in pairs]]

    def __call__(self, at: Columns) -> Reals:
        low, high = window(self._sketch, at)
        size = longer_side(low, high) + VISIBLE
        at = {name: (z - low) / size for name, z in at.items()}
        shape = (high - low) / size
        points = np.array([at[name] for name in self._sketch.points]).reshape(-1, len(size))
        with np.errstate(all="ignore"):
            cost = 3 * _short(np.array([shape.real, shape.imag]), 0.7) + self._of_base(at)
            cost += self._of_points(points) + self._of_lines(at, points)
            cost += self._of_circles(at, points, shape) + self._of_goals(at)
        return np.nan_to_num(cost, nan=1e9)

    def _of_base(self, at: Columns) -> Reals | float:
        if len(self._base) < 3:
            return 0.0
        corners = np.array([at[name] for name in self._base])
        sides = np.roll(corners, -1, axis=0) - corners
        turns = np.angle(-np.roll(sides, 1, axis=0) / sides, deg=True)
        angles, lengths = np.abs(turns), np.abs(sides)
        first, second = subsets(len(angles), 2)
        cost = 6 * _short(angles, 42) + 4 * _short(180 - angles, 180 / len(angles) + 35)
        cost += 2 * _short(np.abs(angles - 90), 9) + 3 * _short(lengths.max(axis=0)[None], 0.6)
        if len(angles) == 3:
            return cost + 8 * _short(np.abs(angles[first] - angles[second]), 11)
        is_convex = np.abs(np.sign(turns).sum(axis=0)) == len(angles)
        cost += 4 * _short(lengths / lengths.max(axis=0), 0.45) + 10 * ~is_convex
        return cost + _short(np.abs(np.log(lengths[first] / lengths[second])), 0.1)

    def _of_points(self, points: Places) -> Reals:
        a, b = points[subsets(len(points), 2)]
        distances = np.abs(a - b)
        cost = 1.5 * _short(distances, 0.13) + 6 * _short(distances, 0.06)
        a, b, c = points[subsets(min(len(points), _MOST_POINTS_FOR_TRIPLES), 3)]
        longest = np.maximum(np.maximum(np.abs(a - b), np.abs(b - c)), np.abs(c - a))
        heights = np.abs(signed_area(a, b, c)) / (longest + VISIBLE)
        return cost + 0.1 * _short(heights, 0.012)

    def _of_lines(self, at: Columns, points: Places) -> Reals | float:
        """Points that seem to lie on a line, and lines that meet in a sliver."""
        cost: Reals | float = 0.0
        directions = []
        for names in self._lines:
            offsets = np.array([at[name] for name in names]) - at[names[0]]
            longest = np.take_along_axis(offsets, np.abs(offsets).argmax(axis=0)[None], 0)[0]
            directions.append(longest / np.abs(longest))
            along = (offsets * directions[-1].conj()).real
            local = (points - at[names[0]]) * directions[-1].conj()
            nearest = np.clip(local.real, along.min(axis=0), along.max(axis=0))
            cost += _short(np.abs(local - nearest) * (np.abs(local.imag) > VISIBLE), 0.04)
        if len(self._meeting):
            one, other = np.array(directions)[self._meeting.T]
            turns = one * other.conj()
            cost += 1.5 * _short(np.abs(turns.imag), 0.22) + 0.2 * _short(np.abs(turns.real), 0.06)
        return cost

    def _of_goals(self, at: Columns) -> Reals | float:
        """What is to be proved should be large, and equal angles should look equal."""
        cost: Reals | float = 0.0
        for mark in self._sketch.marks:
            if mark.role == "goal":
                pairs = groups_of(2, mark.points)
                sides = np.array([at[b] - at[a] for a, b in pairs])
                cost += _short(np.abs(sides), 0.18)
                if mark.kind == "arcs":
                    turns = np.angle(sides[1::2] / sides[::2])
                    cost += 2 * _short(np.abs(np.sin(turns)), 0.4)
                    cost += np.ptp(np.abs(turns), axis=0) > VISIBLE
        return cost

    def _of_circles(self, at: Columns, points: Places, corner: Places) -> Reals | float:
        if not self._sketch.circles:
            return 0.0
        centres, vectors = np.array([c.measured(at) for c in self._sketch.circles]).swapaxes(0, 1)
        radii = np.abs(vectors)
        cost = 3 * _short(radii, 0.12) + 1.5 * _short(1 / radii, 1 / 0.55)
        for circle, centre, radius in zip(self._sketch.circles, centres, radii, strict=True):
            cost += _short(np.abs(np.abs(points - centre) - radius), 0.035)
            margins = (centre.real, centre.imag, (corner - centre).real, (corner - centre).imag)
            is_cropped = np.min(margins, axis=0) < radius - VISIBLE
            cost += is_cropped * (0.5 if circle.role == "guide" else 1.5)
        first, second = subsets(len(radii), 2)
        apart, unlike = (np.abs(each[first] - each[second]) for each in (centres, radii))
        cost += 2 * _short(apart + unlike, 0.12) + 0.7 * _short(np.abs(apart - unlike), 0.02)
        return cost + 0.7 * _short(np.abs(apart - radii[first] - radii[second]), 0.02)


def _short(values: Reals, enough: float) -> Reals:
    """For each column, the sum of penalties for values that fall short."""
    shortfall = np.clip(np.log(enough / values), 0, _WORST_SHORTFALL)
    penalties: Reals = np.where(values < VISIBLE * enough, _COINCIDENCE, shortfall**2).sum(axis=0)
    return penalties


@cache
def subsets(count: int, size: int) -> Integers:
    return np.array(list(combinations(range(count), size)), np.int64).reshape(-1, size).T
