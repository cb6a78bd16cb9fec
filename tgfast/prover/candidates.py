"""Candidates for auxiliary points, in the database's numbers, and the actions that they become."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from tgfast.kernels import candidates as kernel
from tgfast.kernels.rules import SEED_RULES
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.problem import Action, Call

ODDS = np.array([.6,1.5,.2,.8,.3,1.2,1,1.2,.4,1.5,.2,.1,.1,.5,.4]+[22,12,7,4,2.5,10,5,6,4,10,1.5,2.5,.8,1.2,4]+[6,2.5], float)
EQUATIONS = np.array([1,1,0,1.7,1,1.1,.9,.7,1.1,1.4,1,1,1,.6,.7], float)


def _seed_slots(name: str) -> list[tuple[int, list[int]]]:
    """A construction's seed facts as rules and slots. Slot 0 is the new point."""
    construction = CONSTRUCTIONS[name]
    inputs = tuple("123"[: len(construction.inputs.split())])
    return [
        (SEED_RULES[fact.name, len(fact.points)], [int(slot) for slot in fact.points])
        for fact in construction.seed_facts(("0",), inputs, None)
    ]


_SEED_SLOTS = [_seed_slots(name) for name in kernel.CONSTRUCTIONS]


class Candidate(NamedTuple):
    place: complex
    definition: list[int]  # two calls of four numbers, as the kernel writes them
    twin: int  # the point that it redraws, or NONE
    notes: list[int]

    @property
    def calls(self) -> list[list[int]]:
        return [call for call in (self.definition[:4], self.definition[4:]) if call[0] >= 0]

    @property
    def newest_input(self) -> int:
        return max(self.definition[1:4] + self.definition[5:])

    def seeds(self, point: int) -> Iterator[tuple[int, list[int]]]:
        for construction, *inputs in self.calls:
            points = (point, *inputs)
            for rule, slots in _SEED_SLOTS[construction]:
                yield rule, [points[slot] for slot in slots]

    def renumbered(self, numbers: Sequence[int]) -> "Candidate | None":
        """None if one of its inputs has no new number, which is written as NONE."""
        definition = list(self.definition)
        for index, point in enumerate(definition):
            if index % 4 and point != kernel.NONE:
                definition[index] = numbers[point]
                if numbers[point] == kernel.NONE:
                    return None
        return self._replace(definition=definition)

    def action(self, name: str, names: Sequence[str]) -> Action:
        calls = [
            Call(kernel.CONSTRUCTIONS[construction], tuple(names[i] for i in inputs if i >= 0))
            for construction, *inputs in self.calls
        ]
        if [call.construction for call in calls] == ["OnLine", "OnLine"]:
            calls = [Call("IntersectLineLine", calls[0].inputs + calls[1].inputs)]
        return Action((name,), tuple(calls))


class Pool:
    """So many random new points, and as many ways to redraw old ones.

    The figure is centred and of unit size. Most rows are never used, so they stay in arrays.
    """

    def __init__(self, places: Sequence[complex], size: int, random: Random) -> None:
        self._random = random
        self._columns = kernel.draw_candidates(
            np.array(places, np.complex128), size, size, random.getrandbits(31), ODDS, EQUATIONS
        )
        self._new_count = int((self._columns[2] == kernel.NONE).sum())

    @property
    def is_empty(self) -> bool:
        return self._new_count == 0

    def new_points(self, count: int) -> Iterator[Candidate]:
        return self._sample(0, self._new_count, count)

    def redrawn_points(self, count: int) -> Iterator[Candidate]:
        return self._sample(self._new_count, len(self._columns[0]), count)

    def _sample(self, start: int, end: int, count: int) -> Iterator[Candidate]:
        places, definitions, twins, notes = self._columns
        for _ in range(count if end > start else 0):
            row = start + int(self._random.random() * (end - start))
            yield Candidate(places.item(row), definitions[row].tolist(), twins.item(row), notes[row])
