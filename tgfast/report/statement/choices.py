"""Tells arcs and intersections apart by what is the same in all figures of the problem.

The actions choose by orientation, which a contest never does. "The arc not containing A" says the
same only if it is so wherever the choice is made, whatever becomes of later points and the goals.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import combinations

import numpy as np

from tgfast.figure.invariants import Configurations, bearing
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language.facts import Points
from tgfast.language.problem import Action, Problem
from tgfast.report.statement.phrases import Name, Phrase, say

_Sign = Callable[[Places], Reals]
_configurations = lru_cache(maxsize=32)(Configurations)


class Choices:
    """For what one action chooses, in the figures that have come as far as that action.

    Without an action, they are the figures of the whole problem.
    """

    def __init__(self, problem: Problem, points: Points, action: Action | None = None) -> None:
        earlier = problem.actions[: problem.actions.index(action) if action else None]
        known = {name for each in earlier for name in each.outputs}
        self._problem = Problem(
            "",
            (*earlier, action) if action and action.outputs[1:] else earlier,
            assumptions=tuple(c for c in problem.assumptions if known.issuperset(c.points)),
            conditions=tuple(c for c in problem.conditions if known.issuperset(c.points)),
            pinned=problem.pinned,
        )
        self._points = {name: points[name] for name in self._problem.points}
        self._columns = {name: column for column, name in enumerate(self._points)}
        self._given = np.array([[complex(*place) for place in self._points.values()]])
        self._given /= np.abs(self._given - self._given.mean()).max() or 1

    def turn(self, a: str, b: str, c: str) -> int:
        """1 if ABC always runs counter-clockwise, -1 if always clockwise, and else 0."""
        return self._constant(self._sine(a, b, c))

    def tell_apart(self, first: str, second: str, landmarks: Sequence[str]) -> Phrase | None:
        """What holds of the first point and not of the second."""
        for mark in landmarks:
            if sign := self._constant(partial(self._lead, first, second, mark)):
                return say("with {} nearer to {}", first if sign > 0 else second, mark)
        for a, b in combinations(landmarks, 2):
            if self._sides(a, b, first, second) < 0:
                for mark in landmarks:
                    if sign := self._sides(a, b, first, mark):
                        near, line = first if sign > 0 else second, Name((a, b), "line")
                        return say("with {} on the same side of {} as {}", near, line, mark)
        return None

    def _sides(self, a: str, b: str, one: str, other: str) -> int:
        first, second = self._sine(a, b, one), self._sine(a, b, other)
        return self._constant(lambda rows: first(rows) * second(rows))

    def _sine(self, a: str, b: str, c: str) -> _Sign:
        return lambda rows: bearing(rows, *(self._columns[name] for name in (b, a, c))).imag

    def _lead(self, first: str, second: str, mark: str, rows: Places) -> Reals:
        x, y, m = (rows[:, self._columns[name]] for name in (first, second, mark))
        share: Reals = (abs(y - m) - abs(x - m)) / abs(y - x)
        return share

    def _constant(self, measure: _Sign) -> int:
        sign = int(np.sign(np.round(measure(self._given)[0], 6)))
        if self._problem.pinned or not sign:
            return sign
        figures = _configurations(self._problem)
        return sign * figures.keep_positive(lambda at: sign * measure(at)[:, None], self._points)
