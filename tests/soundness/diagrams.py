"""Random diagrams. A sketch's facts are all true, and those that are withheld are accidents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from soundness.equations import NAMES, size_of
from soundness.openings import coincidence, openings, random_rule, solutions
from soundness.sketches import Sketch, grow, shape
from soundness.systems import Array
from tgfast.language import write_problem
from tgfast.language.facts import Fact, Points
from tgfast.language.problem import Action, Call, Problem

_SIZES = (7, 12)
_SHAPES_PER_RULE = 3  # diagrams grown from a shape, between two rules
_COINCIDENCE_SHARE = 0.15
_WITHHELD_SHARES = (0, 0, 0.1, 0.3)
_NEARLY_SHARE = 0.4
_MISSES = (-12, -3)  # powers of ten, on both sides of each of the engine's tolerances


@dataclass(frozen=True)
class Diagram:
    kind: str
    figure: Array  # of unit size
    hypotheses: Sequence[Fact]
    accidents: Sequence[Fact]
    miss: float = 0.0  # how far from this figure the engine's is to be

    @property
    def points(self) -> Points:
        return {
            name: (z.real, z.imag) for name, z in zip(NAMES, self.figure.tolist(), strict=False)
        }

    def problem(self, name: str, goals: Sequence[Fact]) -> Problem:
        """Pinned to this figure."""
        return Problem(
            name,
            tuple(Action((point,), (Call("Free"),)) for point in self.points),
            tuple(goals),
            assumptions=tuple(self.hypotheses),
            coordinates=self.points,
            pinned=True,
        )

    def text(self, goals: Sequence[Fact]) -> str:
        return write_problem(self.problem("found by the campaign", goals), "tg")


def diagrams(random: Random) -> Iterator[Diagram]:
    while True:
        for _ in range(_SHAPES_PER_RULE):
            yield _from_shape(random)
        for opening, extras in openings(random_rule(random), random):
            sketch = replace(opening, facts=list(opening.facts))
            grow(sketch, len(sketch.places) + random.randrange(4), random)
            yield _diagram(sketch, extras, random)


def _from_shape(random: Random) -> Diagram:
    sketch = shape(random)
    extras, sketch.facts = sketch.facts, []
    grow(sketch, max(random.randint(*_SIZES), len(sketch.places) + 2), random)
    if random.random() < _COINCIDENCE_SHARE:
        extra = coincidence(len(sketch.places), random)
        start = np.array(sketch.places, np.complex128)[:, None]
        for places in solutions([*sketch.facts, *extras, extra], start, 12):
            sketch.places, extras = places, [*extras, extra]
    return _diagram(sketch, extras, random)


def _diagram(sketch: Sketch, extras: Sequence[Fact], random: Random) -> Diagram:
    """The extras are what makes the figure special, and are withheld more often."""
    share = random.choice(_WITHHELD_SHARES)
    extra_share = random.choice((0, 0.5, 1))
    accidents = [fact for fact in sketch.facts if random.random() < share]
    accidents += [fact for fact in extras if random.random() < extra_share]
    hypotheses = [fact for fact in dict.fromkeys((*extras, *sketch.facts)) if fact not in accidents]
    is_nearly = accidents and random.random() < _NEARLY_SHARE
    figure = np.array(sketch.places, np.complex128) / size_of(sketch.places)
    miss = 10 ** random.uniform(*_MISSES) if is_nearly else 0.0
    return Diagram(sketch.kind, figure, hypotheses, accidents, miss)
