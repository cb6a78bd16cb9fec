"""Candidates for auxiliary points, in the database's numbers, and the actions that they become."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rules import SEED_RULES
from tgfast.kernels.numeric import candidates as kernel
from tgfast.kernels.numeric import point_definitions
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.problem import Action, Call

# For each kind of definition: its share of the draws at a plain place and at a coincidence, and
# how many equations it counts for. The shares follow how often each was needed in found proofs.
_KINDS = {
    point_definitions.TWO_LINES: (0.6, 22, 0),  # a meeting counts one equation for each curve
    point_definitions.LINE_AND_CIRCLE: (1.5, 12, 0),
    point_definitions.TWO_CIRCLES: (0.2, 7, 0),
    point_definitions.POLE: (0.8, 4, 1.7),
    point_definitions.ARC_MIDPOINT: (0.3, 2.5, 1),
    point_definitions.MIDPOINT: (1.2, 10, 1.1),
    point_definitions.EXTENSION: (1, 5, 0.9),
    point_definitions.FOOT: (1.2, 6, 0.7),
    point_definitions.REFLECTION: (0.4, 4, 1.1),
    point_definitions.CIRCUMCENTRE: (1.5, 10, 1.4),
    point_definitions.ORTHOCENTRE: (0.2, 1.5, 1),
    point_definitions.INCENTRE: (0.1, 2.5, 1),
    point_definitions.EXCENTRE: (0.1, 0.8, 1),
    point_definitions.PARALLELOGRAM: (0.5, 1.2, 0.6),
    point_definitions.PARALLEL: (0.6, 4, 0.6),
    point_definitions.PERPENDICULAR: (0.4, 3, 0.6),
    point_definitions.LAY_OFF: (0.4, 4, 0.8),
}
_TUNING = np.array([_KINDS[kind] for kind in range(point_definitions.KIND_COUNT)], np.float64)


def _seed_slots(name: str) -> list[tuple[int, list[int]]]:
    """A construction's seed facts as rules and slots. Slot 0 is the new point."""
    construction = CONSTRUCTIONS[name]
    inputs = tuple("123"[: len(construction.inputs.split())])
    return [
        (SEED_RULES[fact.name, len(fact.points)], [int(slot) for slot in fact.points])
        for fact in construction.seed_facts(("0",), inputs, None)
    ]


_SEED_SLOTS = [_seed_slots(name) for name in point_definitions.CONSTRUCTIONS]


class Candidate(NamedTuple):
    place: complex
    definition: tuple[int, ...]  # two calls of four numbers, as the kernel writes them
    original: int  # the point that it redraws; negative for a new one

    @property
    def calls(self) -> list[tuple[int, ...]]:
        return [call for call in (self.definition[:4], self.definition[4:]) if call[0] >= 0]

    @property
    def newest_input(self) -> int:
        return max(self.definition[1:4] + self.definition[5:])

    def seeds(self, point: int) -> Iterator[tuple[int, list[int]]]:
        for construction, *inputs in self.calls:
            points = (point, *inputs)
            for rule, slots in _SEED_SLOTS[construction]:
                yield rule, [points[slot] for slot in slots]

    def unknown_seeds(self, database: Database) -> int:
        """Redrawing a point by a definition that it is known to meet would add nothing."""
        return sum(not database.has_seed(*seed) for seed in self.seeds(self.original))

    def action(self, name: str, names: Sequence[str]) -> Action:
        calls = [
            Call(point_definitions.CONSTRUCTIONS[number], tuple(names[i] for i in inputs if i >= 0))
            for number, *inputs in self.calls
        ]
        if [call.construction for call in calls] == ["OnLine", "OnLine"]:
            calls = [Call("IntersectLineLine", calls[0].inputs + calls[1].inputs)]
        return Action((name,), tuple(calls))


class DistinctCandidates(NamedTuple):
    """Candidates as columns, with how often each was drawn."""

    places: NDArray[np.complex128]
    definitions: NDArray[np.int32]
    originals: NDArray[np.int32]
    draws: NDArray[np.intp]

    def candidate(self, row: int) -> Candidate:
        definition = tuple(self.definitions[row].tolist())
        return Candidate(self.places.item(row), definition, self.originals.item(row))

    def only(self, kept: NDArray[np.bool_ | np.intp]) -> "DistinctCandidates":
        return DistinctCandidates._make(column[kept] for column in self)


class Pool:
    """So many random new points, and as many ways to redraw old ones.

    The figure is centred and of unit size. Most rows are never used, so they stay in arrays.
    """

    def __init__(self, places: Sequence[complex], size: int, random: Random) -> None:
        self._random, self._size = random, size
        found, originals = np.empty(2 * size, np.complex128), np.empty(2 * size, np.int32)
        definitions = np.empty((2 * size, 8), np.int32)
        figure, seed = np.array(places, np.complex128), random.getrandbits(31)
        kernel.draw_candidates(figure, seed, _TUNING, found, definitions, originals)
        self._rows = DistinctCandidates(found, definitions, originals, np.ones(2 * size, np.intp))
        self._new_count = int(np.count_nonzero(originals == kernel.NEW))
        self._redrawn_count = int(np.count_nonzero(originals >= 0))

    @property
    def is_empty(self) -> bool:
        return self._new_count == 0

    def new_points(self, count: int) -> Iterator[Candidate]:
        return self._sample(0, self._new_count, count)

    def redrawn_points(self, count: int) -> Iterator[Candidate]:
        return self._sample(self._size, self._redrawn_count, count)

    def _sample(self, start: int, rows: int, count: int) -> Iterator[Candidate]:
        for _ in range(count if rows else 0):
            yield self._rows.candidate(start + int(self._random.random() * rows))

    def distinct(self, most_redrawings: int) -> DistinctCandidates:
        redrawn = self._size + np.arange(min(self._redrawn_count, most_redrawings))
        rows = self._rows.only(np.concatenate((np.arange(self._new_count), redrawn)))
        # A definition's eight numbers fit a byte each, and it may lead to two places.
        packed = rows.definitions.astype(np.int8).view(np.int64)[:, 0]
        keys = packed ^ rows.places.real.view(np.int64)
        _, firsts, draws = np.unique(keys, return_index=True, return_counts=True)
        return rows.only(firsts)._replace(draws=draws)


def warm_up() -> None:
    """Compiles the kernel, or loads it from Numba's cache."""
    Pool([0, 1, 1j], 1, Random(0))
