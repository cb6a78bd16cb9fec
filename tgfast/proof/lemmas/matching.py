"""Where a rule's premises and conclusion hold in a figure, as a join on tables of its segments.

A match is only a suggestion: a proof must still derive the premises.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.joins import extend_rows
from tgfast.proof.lemmas.patterns import HALF_TURN, LOG_UNIT, Pattern, Plan, Stage
from tgfast.tolerances import DISTINCT

Rows: TypeAlias = NDArray[np.int64]  # a match a row, and the number of a point in each column

_MOST_CELLS = 400_000  # that one stage tests; later rows are dropped


class Matcher:
    def __init__(self, places: Sequence[complex], spare_places: Sequence[complex] = ()) -> None:
        """Of a figure of unit size. The spare places are numbered after its points."""
        self._count = len(places)
        every = np.array([*places, *spare_places])
        vectors = every - every[: self._count, None]
        lengths = np.abs(vectors)
        self._apart = lengths > DISTINCT
        turns, logs = np.angle(vectors) / np.pi * HALF_TURN, np.log(lengths + 1e-30) * LOG_UNIT
        self._tables = np.array([turns, logs]).astype(np.int64)
        self._found: dict[tuple[Stage, ...], Rows] = {(): np.empty((1, 0), np.int64)}
        self.cells = self.stages = 0  # its work so far

    def matches(self, pattern: Pattern) -> Rows:
        plan = pattern.whole
        return self._rows(plan.stages)[:, plan.columns]

    def matches_but_one(self, pattern: Pattern) -> list[Rows]:
        """Those in which one point is at a spare place."""
        return [self._completed(plan) for plan in pattern.but_one]

    def _completed(self, plan: Plan) -> Rows:
        rows, end = self._rows(plan.stages[:-1]), self._apart.shape[1]
        return self._extended(rows, plan.stages[-1], self._count, end)[:, plan.columns]

    def _rows(self, stages: tuple[Stage, ...]) -> Rows:
        """Plans that begin alike share their work."""
        rows = self._found.get(stages)
        if rows is None:
            rows = self._extended(self._rows(stages[:-1]), stages[-1], 0, self._count)
            self._found[stages] = rows
        return rows

    def _extended(self, rows: Rows, stage: Stage, start: int, end: int) -> Rows:
        """Each row with each of these points that passes the stage's tests."""
        if not len(rows) or start == end:
            return np.empty((0, rows.shape[1] + 1), np.int64)
        rows = rows[: _MOST_CELLS // (end - start)]
        self.cells += (cells := len(rows) * (end - start))
        self.stages += 1
        found = np.empty((1 + cells, rows.shape[1] + 1), np.int64)
        extend_rows(rows, _as_array(stage), self._tables, self._apart, start, end, found)
        matches: Rows = found[1 : 1 + found[0, 0]].copy()
        return matches


@cache
def _as_array(stage: Stage) -> NDArray[np.int64]:
    return np.array(stage, np.int64)
