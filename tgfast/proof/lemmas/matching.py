"""Where a rule's premises and conclusion hold in a figure, as a join on tables of its segments.

A match is only a suggestion: a proof must still derive the premises.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tgfast.proof.lemmas.patterns import HALF_TURN, LOG_UNIT, Pattern, Plan, Test
from tgfast.tolerances import DISTINCT

Rows: TypeAlias = NDArray[np.intp]  # a match a row, and the number of a point in each column

_TOLERANCE = 400  # about 10⁻⁷ of a half turn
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
        self._tables = [each.astype(np.int64).astype(np.int32) for each in (turns, logs)]
        self._found: dict[tuple[tuple[Test, ...], ...], Rows] = {(): np.empty((1, 0), np.intp)}
        self.cells = self.stages = 0  # its work so far

    def matches(self, pattern: Pattern) -> Rows:
        plan = pattern.whole
        return self._rows(plan.stages)[:, plan.columns]

    def matches_but_one(self, pattern: Pattern) -> list[Rows]:
        """Those in which one point is at a spare place."""
        return [self._completed(plan) for plan in pattern.but_one]

    def _completed(self, plan: Plan) -> Rows:
        rows = self._extended(self._rows(plan.stages[:-1]), plan.stages[-1], self._count, None)
        return rows[:, plan.columns]

    def _rows(self, stages: tuple[tuple[Test, ...], ...]) -> Rows:
        """Plans that begin alike share their work."""
        rows = self._found.get(stages)
        if rows is None:
            rows = self._extended(self._rows(stages[:-1]), stages[-1], 0, self._count)
            self._found[stages] = rows
        return rows

    def _extended(self, rows: Rows, tests: Sequence[Test], start: int, end: int | None) -> Rows:
        """Each row with each of these points that passes the tests."""
        last, apart = rows.shape[1], self._apart[:, start:end]
        if not len(rows) or not apart.size:
            return np.empty((0, last + 1), np.intp)
        rows = rows[: _MOST_CELLS // apart.shape[1]]
        self.cells += len(rows) * apart.shape[1]
        self.stages += 1
        if tests:
            table, total = self._tables[tests[0].is_log], np.zeros((len(rows), 1), np.int32)
            for count, a, b in tests[0].terms:
                part = (
                    table[rows[:, a], start:end] if b == last else table[rows[:, [a]], rows[:, [b]]]
                )
                total = total + np.int32(count) * part
            row, point = np.nonzero(_passes(total, tests[0]))
        else:
            row, point = np.indices((len(rows), apart.shape[1])).reshape(2, -1)
        rows = np.column_stack((rows[row], point + start))
        for test in tests[1:]:
            if len(rows):
                table = self._tables[test.is_log]
                parts = (np.int32(n) * table[rows[:, a], rows[:, b]] for n, a, b in test.terms)
                rows = rows[_passes(sum(parts, np.zeros(len(rows), np.int32)), test)]
        found: Rows = rows[self._apart[rows[:, :-1], rows[:, -1:]].all(axis=1)]
        return found


def _passes(totals: NDArray[np.int32], test: Test) -> NDArray[np.bool_]:
    shifted = (totals - np.int32(test.value) + np.int32(_TOLERANCE)).view(np.uint32)
    return shifted > 2 * _TOLERANCE if test.must_fail else shifted <= 2 * _TOLERANCE
