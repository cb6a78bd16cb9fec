"""Plane geometry on complex numbers. A function of `Z` also works on arrays of them."""

import cmath
from collections.abc import Sequence
from itertools import combinations
from typing import Any, TypeVar

from tgfast.language.facts import Points

Z = TypeVar("Z", bound=Any)  # complex, or an array of complex: numpy is not imported here

_TINY = 1e-30  # keeps a degenerate case finite, and far out of view


def places_of(points: Points) -> dict[str, complex]:
    return {name: complex(*place) for name, place in points.items()}


def normalised(points: Points) -> dict[str, complex]:
    """The figure moved and scaled to about the unit disc, so that tolerances are absolute."""
    places = places_of(points)
    first = next(iter(places.values()), 0j)
    size = max((abs(z - first) for z in places.values()), default=0) or 1
    return {name: (z - first) / size for name, z in places.items()}


def dot(u: Z, v: Z) -> Any:
    return (u.conjugate() * v).real


def cross(u: Z, v: Z) -> Any:
    """Positive if v lies counter-clockwise of u."""
    return (u.conjugate() * v).imag


def signed_area(a: Z, b: Z, c: Z) -> Any:
    """Twice that of the triangle, positive if it is counter-clockwise."""
    return cross(b - a, c - a)


def circumcentre(a: Z, b: Z, c: Z) -> Z:
    u, v = b - a, c - a
    above = u * v * (u - v).conjugate()
    centre: Z = a + above / (u.conjugate() * v - u * v.conjugate() + _TINY)
    return centre


def crossing(a: Z, b: Z, c: Z, d: Z) -> Z:
    """Where the lines AB and CD meet."""
    point: Z = a + (b - a) * cross(d - c, c - a) / (cross(d - c, b - a) + _TINY)
    return point


def foot(p: Z, a: Z, b: Z) -> Z:
    """Of the perpendicular from P to the line AB."""
    point: Z = a + (b - a) * ((p - a) / (b - a)).real
    return point


def unit(z: complex) -> complex:
    return z / abs(z) if z else 1


def turn(a: complex, b: complex, c: complex, d: complex) -> float:
    """From the vector AB to the vector CD, in radians from -π to π."""
    return cmath.phase((d - c) * (b - a).conjugate())


def ends(places: Sequence[complex]) -> tuple[complex, complex]:
    """The two that lie furthest apart."""
    return max(combinations(places, 2), key=lambda pair: abs(pair[0] - pair[1]))


def off_line(z: complex, a: complex, b: complex) -> float:
    return abs(((z - a) / unit(b - a)).imag)


def off_segment(z: complex, a: complex, b: complex) -> float:
    local = (z - a) / unit(b - a)
    return abs(local - min(max(local.real, 0), abs(b - a)))
