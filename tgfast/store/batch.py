"""Many configurations, or many paths, as columns in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.moves import MOST_POINTS
from tgfast.language.predicates import PREDICATES as POINT_COUNTS
from tgfast.store.keys import configuration_key, starts_of_runs
from tgfast.store.layout import COLUMNS, PARTS, Array, columns_of
from tgfast.store.records import NO_POINT, Configuration, StoredGoal
from tgfast.store.vocabulary import PREDICATES

_MEASURES = ("context_length", "auxiliary_steps", "new_facts", "is_open")
_GOAL_MEASURES = ("predicate", "symmetry", "trace_length")
_INPUT_COUNTS = np.array([kind.input_count for kind in KINDS])
OUTPUT_COUNTS = np.array([kind.output_count for kind in KINDS])
_ARITIES = np.array([POINT_COUNTS[name].arity for name in PREDICATES])


@dataclass(frozen=True)
class Batch:
    columns: dict[str, Array]  # under the names of their datasets
    counts: dict[str, Array]  # how many rows of each part each configuration owns

    @classmethod
    def of(cls, configurations: Sequence[Configuration]) -> Self:
        goals = [goal for each in configurations for goal in each.goals]
        values: dict[str, bytes | list[int]] = {
            "configurations/key": b"".join(map(configuration_key, configurations)),
            "actions/code": b"".join(each.actions for each in configurations),
            "points/xy": b"".join(each.figure for each in configurations),
            "goals/points": b"".join(goal.points for goal in goals),
        }
        for name in _MEASURES:
            values[f"configurations/{name}"] = [getattr(each, name) for each in configurations]
        for name in _GOAL_MEASURES:
            values[f"goals/{name}"] = [getattr(goal, name) for goal in goals]
        columns = {name: _column(name, value) for name, value in values.items()}
        sizes = [(len(c.actions), len(c.figure), len(c.goals)) for c in configurations]
        row_sizes = (np.dtype(COLUMNS[name]).itemsize for name in ("actions/code", "points/xy"))
        counts = np.array(sizes, np.int64).reshape(-1, len(PARTS)) // (*row_sizes, 1)
        return cls(columns, dict(zip(PARTS, counts.T, strict=True)))

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        first = batches[0]
        return cls(
            {name: np.concatenate([each[name] for each in batches]) for name in first.columns},
            {part: np.concatenate([each.counts[part] for each in batches]) for part in PARTS},
        )

    def __len__(self) -> int:
        return len(self["configurations/key"])

    def __getitem__(self, name: str) -> Array:
        return self.columns[name]

    def __iter__(self) -> Iterator[Configuration]:
        actions, points, goals = (self.offsets(part).tolist() for part in PARTS)
        measures = (self[f"configurations/{name}"].tolist() for name in _MEASURES)
        predicates, symmetries, traces = (self[f"goals/{n}"].tolist() for n in _GOAL_MEASURES)
        goal_points = map(bytes, self["goals/points"])
        all_goals = list(map(StoredGoal, predicates, goal_points, symmetries, traces))
        for row, (length, steps, new_facts, is_open) in enumerate(zip(*measures, strict=True)):
            yield Configuration(
                self["actions/code"][actions[row] : actions[row + 1]].tobytes(),
                length,
                steps,
                new_facts,
                is_open,
                self["points/xy"][points[row] : points[row + 1]].tobytes(),
                tuple(all_goals[goals[row] : goals[row + 1]]),
            )

    def offsets(self, part: str) -> Array:
        return np.concatenate(([0], np.cumsum(self.counts[part])))

    def for_each_goal(self, values: Array) -> Array:
        """Repeats each configuration's value for its goals."""
        return np.repeat(values, self.counts["goals"])

    def rows_of(self, part: str, chosen: Array) -> Array:
        """The rows of a part that the chosen configurations own, in their order."""
        counts = self.counts[part][chosen]
        shifts = self.offsets(part)[chosen] - (np.cumsum(counts) - counts)
        rows: Array = np.repeat(shifts, counts) + np.arange(counts.sum())
        return rows

    def keeping_goals(self, is_kept: Array) -> "Batch":
        """A configuration goes with its last goal."""
        owners = self.for_each_goal(np.arange(len(self)))[is_kept]
        counts = np.bincount(owners, minlength=len(self))
        chosen = np.flatnonzero(counts)
        return self._selection(chosen, np.flatnonzero(is_kept), counts[chosen])

    def united(self) -> "Batch":
        """Sorted by key, with each configuration and each of its goals once.

        Of equal ones the best is kept, never the first, so the result does not depend on the
        order or the grouping in which batches are united.
        """
        high, low = self["configurations/key"].T
        sums = np.cumsum(self["points/xy"].view("<u8").ravel())
        figure_sums = np.diff(np.insert(sums, 0, 0)[self.offsets("points")])
        steps, new_facts = self["configurations/auxiliary_steps"], self["configurations/new_facts"]
        order = np.lexsort((figure_sums, ~new_facts, steps, low, high))
        is_best = starts_of_runs(high[order], low[order])
        places = np.empty(len(self), np.int64)
        places[order] = np.cumsum(is_best) - 1

        kinds = self.for_each_goal(places) << 8 | self["goals/predicate"]
        points = self["goals/points"].view(">u8").ravel().astype(np.uint64)
        merit = self["goals/trace_length"].astype(np.int64) << 8 | ~self["goals/symmetry"]
        goals = np.lexsort((merit, points, kinds))
        goals = goals[starts_of_runs(kinds[goals], points[goals])]
        counts = np.bincount(kinds[goals] >> 8, minlength=int(is_best.sum()))
        return self._selection(order[is_best], goals, counts)

    def _selection(self, chosen: Array, goals: Array, goal_counts: Array) -> "Batch":
        rows = {"configurations": chosen, "goals": goals}
        counts = {"goals": goal_counts}
        for part in ("actions", "points"):
            rows[part], counts[part] = self.rows_of(part, chosen), self.counts[part][chosen]
        columns = {
            name: self[name].take(rows[group], axis=0)
            for group in rows
            for name in columns_of(group)
        }
        return Batch(columns, counts)


class Paths(NamedTuple):
    key: Array
    is_full_length: Array

    @classmethod
    def joined(cls, several: Sequence["Paths"]) -> "Paths":
        return cls(*map(np.concatenate, zip(*several, strict=True)))

    def united(self) -> "Paths":
        order = np.lexsort((~self.is_full_length, self.key))
        order = order[starts_of_runs(self.key[order])]
        return Paths(self.key[order], self.is_full_length[order])


def _column(name: str, values: bytes | list[int]) -> Array:
    dtype, row = COLUMNS[name]
    if isinstance(values, bytes):
        return np.frombuffer(values, dtype).reshape(-1, *row)
    return np.array(values, dtype)


def first_flaw(batch: Batch) -> str | None:
    """Checksums show damage. This shows what another program has written or edited wrongly.

    The kernels take a batch on trust. Its actions and predicates are known to be in the vocabulary.
    """
    return next((flaw for is_right, flaw in _conditions(batch) if not np.all(is_right)), None)


def _conditions(batch: Batch) -> Iterator[tuple[Array, str]]:
    """Each may rely on those before it."""
    lengths, contexts = batch.counts["actions"], batch["configurations/context_length"]
    yield (contexts > 0) & (contexts <= lengths), "a context has a wrong length"

    code, starts = batch["actions/code"], batch.offsets("actions")
    kinds, firsts = code[:, 0], starts[:-1]
    is_first = np.arange(len(code)) == np.repeat(firsts, lengths)
    yield (kinds == 0) == is_first, "a configuration does not grow from one triangle"

    made = np.insert(np.cumsum(OUTPUT_COUNTS[kinds]), 0, 0)  # before each action, in the batch
    points = np.diff(made[starts])
    yield np.maximum(points, lengths) <= MOST_POINTS, "a configuration is too large"
    yield points <= batch.counts["points"], "a figure lacks points"
    yield np.isfinite(batch["points/xy"]), "a coordinate is not a number"

    before = made[:-1] - np.repeat(made[firsts], lengths)
    yield _are_known(code[:, 1:], _INPUT_COUNTS[kinds], before), "an action has a wrong point"
    given = batch.for_each_goal(made[firsts + contexts] - made[firsts])
    arities = _ARITIES[batch["goals/predicate"]]
    yield _are_known(batch["goals/points"], arities, given), "a goal has a wrong point"


def _are_known(points: Array, counts: Array, bounds: Array) -> Array:
    """Each row has its count of points below its bound, and then padding."""
    is_used = np.arange(points.shape[1]) < counts[:, None]
    return np.where(is_used, points < bounds[:, None], points == NO_POINT)
