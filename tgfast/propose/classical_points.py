"""The points of a triangle that have names, and how people construct them."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tgfast.store.layout import Array
from tgfast.tolerances import EQUAL

_NUDGE = 1e-6
_WAYS = {
    "middle": "MidPoint",
    "foot": "Foot",
    "meet": "IntersectLineLine",
    "circumcentre": "CircumscribedCircle",
    "incentre": "InCenter",
    "perpendicular": "Perpendicular",
    "reflection": "ExtendEqual",
    "chord": "IntersectLineCircleOn",
    "arc": "MidArc",
}
_EVERYDAY = {
    "corner",
    "midpoint of a side",
    "foot of an altitude",
    "circumcentre",
    "incentre",
    "orthocentre",
    "centroid",
    "excentre",
    "antipode",
    "arc midpoint",
    "touch point of the incircle",
    "foot of a bisector",
}


class Classical(NamedTuple):
    name: str
    cost: int  # the points that its usual construction takes, itself included
    kinds: frozenset[str]  # the actions with which a usual construction ends

    @property
    def is_everyday(self) -> bool:
        """Whether a statement can use it without a word of explanation."""
        return self.name in _EVERYDAY


def classical_points(places: Array) -> dict[int, Classical]:
    """Those points of a figure that are classical for its first three, which are too."""
    known, _ = _table(*places[:3].tolist())
    return {point: known[row] for point, row in _rows_of(places).items()}


def is_classical_midpoint(places: Array, point: int) -> bool:
    """Whether it is midway between two classical points, which the figure need not have."""
    _, table = _table(*places[:3].tolist())
    return bool((np.abs(table[:, None] + table - 2 * places[point]) < EQUAL).any())


def fix_the_shape(places: Array, points: Collection[int]) -> bool:
    """Whether the shape of these classical points changes whenever the triangle's does."""
    if len(points) < 3:
        return False
    (a, b, c), rows = places[:3].tolist(), _rows_of(places)
    shapes = []
    for nudge in (0, _NUDGE, _NUDGE * 1j):
        first, second, *others = _table(a + nudge, b, c)[1][[rows[point] for point in points]]
        shapes.append(((np.array(others) - first) / (second - first)).view(np.float64))
    slopes = (np.array(shapes[1:]) - shapes[0]) / _NUDGE
    largest, least = np.linalg.svd(slopes, compute_uv=False)
    return bool(least > 1e-3 * max(largest, 1))


def _rows_of(places: Array) -> dict[int, int]:
    _, table = _table(*places[:3].tolist())
    points, rows = np.nonzero(np.abs(places[:, None] - table) < EQUAL)
    return dict(zip(points.tolist(), rows.tolist(), strict=True))


@lru_cache(maxsize=256)
def _table(a: complex, b: complex, c: complex) -> tuple[list[Classical], Array]:
    turns = ((a, b, c), (b, c, a), (c, a, b))
    rows = [row for corners in turns for row in _seen_from_first(*corners)]
    known = [
        Classical(name, cost, frozenset(_WAYS[way] for way in ways.split()))
        for name, cost, ways, _ in rows
    ]
    return known, np.array([place for *_, place in rows])


def _seen_from_first(p: complex, q: complex, r: complex) -> Iterator[tuple[str, int, str, complex]]:
    a, b, c = abs(q - r), abs(r - p), abs(p - q)
    s = (a + b + c) / 2
    sa, sb, sc = ((a * a + b * b + c * c) / 2 - side * side for side in (a, b, c))  # Conway's

    def at(x: float, y: float, z: float) -> complex:
        return (x * p + y * q + z * r) / (x + y + z)

    centre, orthocentre = at(a * a * sa, b * b * sb, c * c * sc), at(1 / sa, 1 / sb, 1 / sc)
    incentre, excentre, foot = at(a, b, c), at(-a, b, c), at(0, sc, sb)
    middle, antipode, low_arc = (q + r) / 2, 2 * centre - p, (incentre + excentre) / 2
    high_arc = 2 * centre - low_arc

    def again(start: complex, through: complex) -> complex:
        """Where the line from a point of the circumcircle meets it again."""
        along = through - start
        return start + 2 * along * ((centre - start) / along).real

    yield "corner", 0, "", p
    yield "midpoint of a side", 1, "middle", middle
    yield "foot of an altitude", 1, "foot meet", foot
    yield "circumcentre", 1, "circumcentre", centre
    yield "incentre", 1, "incentre", incentre
    yield "orthocentre", 3, "meet", orthocentre
    yield "centroid", 3, "meet", at(1, 1, 1)
    yield "excentre", 4, "meet perpendicular reflection chord", excentre
    yield "antipode", 2, "reflection chord", antipode
    yield "arc midpoint", 3, "arc chord", low_arc
    yield "arc midpoint", 3, "arc", high_arc
    yield "touch point of the incircle", 2, "foot", at(0, s - c, s - b)
    yield "foot of a bisector", 2, "meet", at(0, b, c)

    yield "nine-point centre", 5, "circumcentre middle", (centre + orthocentre) / 2
    yield "symmedian point", 4, "meet", at(a * a, b * b, c * c)
    yield "Gergonne point", 4, "meet", at(1 / (s - a), 1 / (s - b), 1 / (s - c))
    yield "Nagel point", 6, "meet", at(s - a, s - b, s - c)
    yield "touch point of an excircle", 4, "foot reflection", at(0, s - b, s - c)
    yield "antipode on the incircle", 3, "reflection", 2 * incentre - at(0, s - c, s - b)
    yield "foot of an external bisector", 3, "meet perpendicular", at(0, b, -c)
    yield "pole of a side", 3, "meet perpendicular", at(-a * a, b * b, c * c)
    yield "Euler point", 4, "middle", (p + orthocentre) / 2
    yield "midpoint of an altitude", 2, "middle", (p + foot) / 2
    yield "reflection of the orthocentre", 5, "reflection chord", 2 * foot - orthocentre
    yield "reflection of the circumcentre", 3, "reflection", 2 * middle - centre
    yield "reflection of a corner", 2, "reflection", 2 * foot - p
    yield "corner of a parallelogram", 2, "reflection meet", q + r - p
    yield "point of the orthic axis", 3, "meet", at(0, sc, -sb)
    yield "Humpty point", 5, "foot chord", at(a * a, 2 * sa, 2 * sa)
    yield "Dumpty point", 4, "foot chord", at(2 * sa, b * b, c * c)
    yield "Queue point", 6, "foot chord", again(antipode, orthocentre)
    yield "Sharky-Devil point", 5, "foot chord", again(antipode, incentre)
    yield "touch point of a mixtilinear incircle", 4, "foot chord", again(high_arc, incentre)
