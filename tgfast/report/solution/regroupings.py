"""Why a sum of angles can be written another way: the polygons whose angle sums it takes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tgfast.checker.interface import Variable

Pair = tuple[Variable, Variable]  # the angle from one line to another
Polygon = tuple[tuple[str, ...], ...]  # at each corner its point, or else its two lines' points


def polygons(before: Iterable[Pair], after: Iterable[Pair]) -> list[Polygon]:
    """There are none if angles are only split or joined at their vertex."""
    found = []
    for cycle in _cycles([*before, *((end, start) for start, end in after)]):
        corners = [
            _corner(one, other) for one, other in zip(cycle, cycle[1:] + cycle[:1], strict=True)
        ]
        corners = [each for at, each in enumerate(corners) if each != corners[at - 1]]
        found += [tuple(corners)] * (len(corners) > 2)
    return list(dict.fromkeys(found))


def _corner(one: Variable, other: Variable) -> tuple[str, ...]:
    return tuple(point for point in one if point in other)[:1] or one[:2] + other[:2]


def _cycles(angles: list[Pair]) -> Iterator[list[Variable]]:
    """Angles whose sum is zero lead from line to line and back. Short ways come first."""
    left = Counter(angles) - Counter((end, start) for start, end in angles)
    while left:
        paths = [[start] for start, _ in left]
        while paths and not (cycle := next((p for p in paths if (p[-1], p[0]) in left), None)):
            paths = [
                [*p, end] for p in paths for start, end in left if start == p[-1] and end not in p
            ]
        if not paths or not cycle:
            return
        yield cycle
        left -= Counter(zip(cycle, cycle[1:] + cycle[:1], strict=True))
