"""The points of a triangle that have names, and how people construct them."""

from collections.abc import Collection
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


class Classical(NamedTuple):
    name: str
    cost: int  # the points that its usual construction takes, itself included
    kinds: frozenset[str]  # the actions with which a usual construction ends
    is_everyday: bool  # a statement can use it without a word of explanation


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
        Classical(name, cost, frozenset(map(_WAYS.__getitem__, ways.split())), is_everyday)
        for name, cost, ways, _, is_everyday in rows
    ]
    return known, np.array([place for _, _, _, place, _ in rows])


def _seen_from_first(
    p: complex, q: complex, r: complex
) -> list[tuple[str, int, str, complex, bool]]:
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

    everyday = [
        ("corner", 0, "", p),
        ("midpoint of a side", 1, "middle", middle),
        ("foot of an altitude", 1, "foot meet", foot),
        ("circumcentre", 1, "circumcentre", centre),
        ("incentre", 1, "incentre", incentre),
        ("orthocentre", 3, "meet", orthocentre),
        ("centroid", 3, "meet", at(1, 1, 1)),
        ("excentre", 4, "meet perpendicular reflection chord", excentre),
        ("antipode", 2, "reflection chord", antipode),
        ("arc midpoint", 3, "arc chord", low_arc),
        ("arc midpoint", 3, "arc", high_arc),
        ("touch point of the incircle", 2, "foot", at(0, s - c, s - b)),
        ("foot of a bisector", 2, "meet", at(0, b, c)),
    ]
    others = [
        ("nine-point centre", 5, "circumcentre middle", (centre + orthocentre) / 2),
        ("symmedian point", 4, "meet", at(a * a, b * b, c * c)),
        ("Gergonne point", 4, "meet", at(1 / (s - a), 1 / (s - b), 1 / (s - c))),
        ("Nagel point", 6, "meet", at(s - a, s - b, s - c)),
        ("touch point of an excircle", 4, "foot reflection", at(0, s - b, s - c)),
        ("antipode on the incircle", 3, "reflection", 2 * incentre - at(0, s - c, s - b)),
        ("foot of an external bisector", 3, "meet perpendicular", at(0, b, -c)),
        ("pole of a side", 3, "meet perpendicular", at(-a * a, b * b, c * c)),
        ("Euler point", 4, "middle", (p + orthocentre) / 2),
        ("midpoint of an altitude", 2, "middle", (p + foot) / 2),
        ("reflection of the orthocentre", 5, "reflection chord", 2 * foot - orthocentre),
        ("reflection of the circumcentre", 3, "reflection", 2 * middle - centre),
        ("reflection of a corner", 2, "reflection", 2 * foot - p),
        ("corner of a parallelogram", 2, "reflection meet", q + r - p),
        ("point of the orthic axis", 3, "meet", at(0, sc, -sb)),
        ("Humpty point", 5, "foot chord", at(a * a, 2 * sa, 2 * sa)),
        ("Dumpty point", 4, "foot chord", at(2 * sa, b * b, c * c)),
        ("Queue point", 6, "foot chord", again(antipode, orthocentre)),
        ("Sharky-Devil point", 5, "foot chord", again(antipode, incentre)),
        ("touch point of a mixtilinear incircle", 4, "foot chord", again(high_arc, incentre)),
    ]
    return [(*row, True) for row in everyday] + [(*row, False) for row in others]
