"""Tells arcs and intersections apart by what is the same in all figures of the problem.

The actions choose by orientation, which a contest never does. "The arc not containing A" says the
same only if it is so wherever the problem is drawn, so one figure is not enough to ask.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from tgfast.figure.budget import Budget
from tgfast.figure.judging import holding
from tgfast.figure.program import Program
from tgfast.figure.sampling import Sampler, generator
from tgfast.kernels.drawing import Places, Reals
from tgfast.language.facts import Points, Question
from tgfast.language.problem import Problem
from tgfast.report.english.phrases import Name, Phrase, say

_DRAWS = 2048
_ENOUGH = 16
_ROUNDING = 1e-9


class Figures:
    """The given figure, and many others in which the goals hold."""

    def __init__(self, problem: Problem, points: Points) -> None:
        rows = np.array([[complex(*points[name]) for name in problem.points]])
        rows /= np.abs(rows - rows.mean()).max() or 1
        if not problem.pinned:
            claims = [goal for goal in problem.goals if not isinstance(goal, Question)]
            program = Program((), problem.actions, problem.assumptions, problem.conditions, claims)
            batch = Sampler(program, generator(0), Budget()).fresh(_DRAWS)
            rows = np.concatenate([rows, batch.points[holding(batch)]])
            if len(rows) < _ENOUGH:  # then nothing counts as constant
                rows = np.zeros_like(rows)
        self._places: dict[str, Places] = dict(zip(problem.points, rows.T, strict=True))

    def turn(self, a: str, b: str, c: str) -> int:
        """1 if ABC always runs counter-clockwise, -1 if always clockwise, and else 0."""
        return _constant_sign(self._area(a, b, c))

    def tell_apart(self, first: str, second: str, landmarks: Sequence[str]) -> Phrase | None:
        """What holds of the first point and not of the second."""
        at = self._places
        for mark in landmarks:
            if sign := _constant_sign(abs(at[second] - at[mark]) - abs(at[first] - at[mark])):
                return say("with {} nearer to {}", first if sign > 0 else second, mark)
        for a, b in combinations(landmarks, 2):
            area = self._area(a, b, first)
            if _constant_sign(area * self._area(a, b, second)) < 0:
                for mark in landmarks:
                    if sign := _constant_sign(area * self._area(a, b, mark)):
                        near, line = first if sign > 0 else second, Name((a, b), "line")
                        return say("with {} on the same side of {} as {}", near, line, mark)
        return None

    def _area(self, a: str, b: str, c: str) -> Reals:
        at = self._places
        return ((at[b] - at[a]).conjugate() * (at[c] - at[a])).imag


def _constant_sign(values: Reals) -> int:
    return int((values > _ROUNDING).all()) - int((values < -_ROUNDING).all())
