"""The points of a triangle that every contestant knows, and how directly each can be made."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tgfast.store.layout import Array

_EQUAL = 1e-9


class Classical(NamedTuple):
    name: str
    cost: int  # the points that its usual construction takes, itself included


def classical_points(places: Array) -> dict[int, Classical]:
    """Those points of a figure that are classical for its first three."""
    known, table = _table(*places[:3].tolist())
    found, rows = np.nonzero(np.abs(places[:, None] - table) < _EQUAL)
    return {point: known[row] for point, row in zip(found.tolist(), rows.tolist(), strict=True)}


@lru_cache(maxsize=256)
def _table(a: complex, b: complex, c: complex) -> tuple[list[Classical], Array]:
    turns = ((a, b, c), (b, c, a), (c, a, b))
    rows = [row for corners in turns for row in _seen_from_first(*corners)]
    return [Classical(name, cost) for name, cost, _ in rows], np.array([row[2] for row in rows])


def _seen_from_first(p: complex, q: complex, r: complex) -> Iterator[tuple[str, int, complex]]:
    a, b, c = abs(q - r), abs(r - p), abs(p - q)
    # Conway's symbols.
    sa, sb, sc = (b * b + c * c - a * a) / 2, (c * c + a * a - b * b) / 2, (a * a + b * b - c * c) / 2

    def at(x: float, y: float, z: float) -> complex:
        return (x * p + y * q + z * r) / (x + y + z)

    centre, orthocentre = at(a * a * sa, b * b * sb, c * c * sc), at(1 / sa, 1 / sb, 1 / sc)
    incentre, excentre, foot = at(a, b, c), at(-a, b, c), at(0, sc, sb)
    middle, arc_middle = (q + r) / 2, (incentre + excentre) / 2
    yield "midpoint of a side", 1, middle
    yield "foot of an altitude", 1, foot
    yield "circumcentre", 1, centre
    yield "incentre", 1, incentre
    yield "orthocentre", 3, orthocentre
    yield "centroid", 3, at(1, 1, 1)
    yield "nine-point centre", 5, (centre + orthocentre) / 2
    yield "symmedian point", 4, at(a * a, b * b, c * c)
    yield "excentre", 4, excentre
    yield "antipode", 2, 2 * centre - p
    yield "arc midpoint", 3, arc_middle
    yield "arc midpoint", 3, 2 * centre - arc_middle
    yield "touch point of the incircle", 2, at(0, a + b - c, a - b + c)
    yield "touch point of an excircle", 4, at(0, a - b + c, a + b - c)
    yield "foot of a bisector", 2, at(0, b, c)
    yield "foot of an external bisector", 3, at(0, b, -c)
    yield "pole of a side", 3, at(-a * a, b * b, c * c)
    yield "Euler point", 4, (p + orthocentre) / 2
    yield "midpoint of an altitude", 2, (p + foot) / 2
    yield "reflection of the orthocentre", 5, 2 * foot - orthocentre
    yield "reflection of the circumcentre", 3, 2 * middle - centre
    yield "reflection of a corner", 2, 2 * foot - p
    yield "corner of a parallelogram", 2, q + r - p
    yield "Humpty point", 5, at(a * a, 2 * sa, 2 * sa)
    yield "Dumpty point", 4, at(2 * sa, b * b, c * c)
