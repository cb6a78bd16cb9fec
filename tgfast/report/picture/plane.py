"""Geometry on complex numbers, for one figure or for an array of them."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

from tgfast.kernels.numeric.interpreter import Places
from tgfast.language.facts import Points

Z = TypeVar("Z", complex, Places)

EXACT = 1e-6  # as a share of the figure's size
_TINY = 1e-30  # keeps a degenerate case finite, and far out of view


def normalised(points: Points) -> dict[str, complex]:
    """The figure moved and scaled to about the unit disc, so that tolerances are absolute."""
    places = {name: complex(*place) for name, place in points.items()}
    first = next(iter(places.values()), 0j)
    size = max((abs(z - first) for z in places.values()), default=0) or 1
    return {name: (z - first) / size for name, z in places.items()}


def circumcentre(a: Z, b: Z, c: Z) -> Z:
    u, v = b - a, c - a
    above = u * v * (u - v).conjugate()
    return a + above / (u.conjugate() * v - u * v.conjugate() + _TINY)


def crossing(a: Z, b: Z, c: Z, d: Z) -> Z:
    """Where the lines AB and CD meet."""
    across = (d - c).conjugate()
    return a + (b - a) * (across * (c - a)).imag / ((across * (b - a)).imag + _TINY)


def unit(z: complex) -> complex:
    return z / abs(z) if z else 1


def ends(places: Sequence[complex]) -> tuple[complex, complex]:
    """The two that lie furthest apart."""
    return max(combinations(places, 2), key=lambda pair: abs(pair[0] - pair[1]))


def off_line(z: complex, a: complex, b: complex) -> float:
    return abs(((z - a) / unit(b - a)).imag)


def off_segment(z: complex, a: complex, b: complex) -> float:
    local = (z - a) / unit(b - a)
    return abs(local - min(max(local.real, 0), abs(b - a)))
