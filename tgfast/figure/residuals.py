"""Further words for the `test` recipes in the tables of predicates, positions and questions.

Residuals are signed, so that the solver can follow them, and relative to the lengths involved, so
that it gains nothing by shrinking a part of the figure. Where a claim has no meaning they are NaN.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import add
from typing import TypeVar

from tgfast.figure.instructions import Operand, Value
from tgfast.figure.vocabulary import bulge, cross, direction, distance, dot, unit

_Point = TypeVar("_Point")
_ANCHORS = 6


def spanning(points: Sequence[_Point], size: int) -> list[tuple[_Point, ...]]:
    """Subsets that tie each point to the first few, which are enough even if some coincide."""
    return [
        (*base, points[last])
        for last in range(len(points))
        for base in combinations(points[: min(last, _ANCHORS)], size - 1)
    ]


def least(*values: Value) -> Value:
    return reduce(lambda a, b: (a + b - abs(a - b)) / 2, values)


def coordinates(vector: Value) -> list[Value]:
    return [vector, dot(vector, 1j)]  # only the real part of a reading counts


def mismatch(one: Value, other: Value) -> Value:
    return (one - other) / (one + other)


def same_sign(one: Value, other: Value) -> list[Value]:
    return [one * unit(other), other * unit(one)]


def turn_between(a: Value, b: Value, c: Value, d: Value) -> Value:
    return direction(c, d) / direction(a, b)


def off_line(*at: Value) -> list[Value]:
    return [bulge(*triple) for triple in spanning(at, 3)]


def breadth(*at: Value) -> Value:
    total: Value = reduce(add, map(abs, off_line(*at)))
    return total


def unless_flat(*at: Value) -> Value:
    """0, or NaN if all the points lie on one line."""
    return unit(breadth(*at)) * 0


def off_circle(*at: Value) -> list[Value]:
    guard = unless_flat(*at)
    return [_circle_determinant(*four) + guard for four in spanning(at, 4)]


def _circle_determinant(a: Value, b: Value, c: Value, d: Value) -> Value:
    """It vanishes on a circle. It is divided by a size that coinciding points do not bring to 0."""
    determinant = cross((a - c) * (b - d), (a - d) * (b - c))
    triples = combinations((a, b, c, d), 3)
    products: Value = reduce(add, (abs((q - p) * (r - p) * (r - q)) for p, q, r in triples))
    reach = abs(b - a) + abs(c - a) + abs(d - a) + 1e-9
    return determinant / (reach * (products / 8 + reach * reach * 1e-6))


def off_scale(scale: Operand, *at: Value) -> list[Value]:
    """How far the sides of one triangle are from those of another, times the scale."""
    guard = unless_flat(*at[:3]) + unless_flat(*at[3:])
    sides = zip(combinations(at[:3], 2), combinations(at[3:], 2), strict=True)
    return [mismatch(distance(*ours), distance(*theirs) * scale) + guard for ours, theirs in sides]


def inward(point: Value, corners: Sequence[Value], corner: int | None = None) -> list[Value]:
    """How far the point is on the inner side of each edge, but for the edges at that corner."""
    orientation = unit(bulge(*corners[:3]))
    return [
        bulge(corners[end - 1], corners[end], point) * orientation
        for end in range(len(corners))
        if corner not in (end, (end - 1) % len(corners))
    ]


def convexity(*at: Value) -> list[Value]:
    return [side for index, point in enumerate(at) for side in inward(point, at, index)]
