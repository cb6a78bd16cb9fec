"""Angles, directions and lengths that are equal near the drawing, and whether they stay so."""

import math
from cmath import phase
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from tgfast.language.formats.geogebra.samples import Samples, sampled
from tgfast.language.formats.geogebra.sheet import Node

_MOST_PAIRS = 150  # of any more, an even selection
_EQUAL = 1e-8


class Measure(NamedTuple):
    function: Callable[..., float]
    points: tuple[Node, ...]


def _between_lines(a: complex, b: complex, c: complex) -> float:
    """Modulo 180°, and without its sign."""
    return abs(phase(((c - b) / (a - b)) ** 2))


def _angle(a: complex, b: complex, c: complex) -> float:
    return abs(phase((c - b) / (a - b)))


def _direction(a: complex, b: complex) -> float:
    """Modulo 90°."""
    return phase((a - b) ** 4)


def _length(a: complex, b: complex) -> float:
    return math.log(abs(a - b))


def equal_measures(points: Sequence[Node], moved: Collection[Node]) -> list[tuple[Measure, ...]]:
    """Pairs that are equal in a sample near the drawing, and have a point that is moved."""
    sides = [*combinations(points, 2)]
    angles = [(*t[by:], *t[:by]) for t in combinations(points, 3) for by in range(3)]
    kinds: dict[Callable[..., float], Sequence[tuple[Node, ...]]]
    kinds = {_between_lines: angles, _angle: angles, _direction: sides, _length: sides}
    pairs: list[tuple[Measure, ...]] = []
    for function, groups in kinds.items():
        columns = [Samples([p.value[1] for p in column]) for column in zip(*groups, strict=True)]
        sizes = sampled(function, *columns) if groups else ()
        ordered = sorted((size, at) for at, size in enumerate(sizes) if math.isfinite(size))
        pairs += (
            (Measure(function, groups[one]), Measure(function, groups[other]))
            for (less, one), (more, other) in pairwise(ordered)
            if more - less < _EQUAL and any(p in moved for p in groups[one] + groups[other])
        )
    return pairs[:: len(pairs) // _MOST_PAIRS + 1]


def gaps_of(pairs: Sequence[tuple[Measure, ...]]) -> list[Samples]:
    @cache
    def size(measure: Measure) -> Samples:
        return sampled(measure.function, *(point.value for point in measure.points))

    return [abs(size(one) - size(other)) for one, other in pairs]
