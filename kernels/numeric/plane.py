"""Plane geometry for the Numba kernels. A point is a complex number."""

import math

from tgfast.kernels.numeric.cache import compiled, inlined


@inlined
def dot(u: complex, v: complex) -> float:
    return u.real * v.real + u.imag * v.imag


@inlined
def cross(u: complex, v: complex) -> float:
    return u.real * v.imag - u.imag * v.real


@inlined
def norm(u: complex) -> float:
    return math.sqrt(dot(u, u))


@compiled
def circumcentre(a: complex, b: complex, c: complex) -> complex:
    u, v = b - a, c - a
    return a + 1j * (dot(v, v) * u - dot(u, u) * v) * (0.5 / cross(u, v))
