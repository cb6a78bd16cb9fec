"""Lines and circles for random constructions, each with the fact that puts a point X on it."""

import cmath
from collections.abc import Callable
from random import Random
from typing import NamedTuple

_TOUCHING = 1e-12


class Line(NamedTuple):
    point: complex
    way: complex


class Circle(NamedTuple):
    centre: complex
    radius: float


Curve = Line | Circle


class Locus(NamedTuple):
    fact: str  # on X and the inputs A, B, C…
    curve: Callable[..., Curve]


def _circumcircle(a: complex, b: complex, c: complex) -> Circle:
    (centre,) = meetings(Line((a + b) / 2, 1j * (a - b)), Line((a + c) / 2, 1j * (a - c)))
    return Circle(centre, abs(centre - a))


def _bisector(sign: int) -> Locus:
    return Locus(
        "eqangle AB AX AX AC",
        lambda a, b, c: Line(a, (b - a) / abs(b - a) + sign * (c - a) / abs(c - a)),
    )


def _apollonius(a: complex, b: complex, c: complex) -> Circle:
    k = abs(c - a) / abs(c - b)
    return _circumcircle(c, (a + k * b) / (1 + k), (a - k * b) / (1 - k))


def _turned(p: int, q: int) -> Locus:
    turn = cmath.rect(1, cmath.pi * p / q)
    return Locus(f"aconst AB AX {p}/{q}", lambda a, b: Line(a, (b - a) * turn))


def _scaled(p: int, q: int) -> Locus:
    return Locus(f"rconst AX AB {p}/{q}", lambda a, b: Circle(a, abs(b - a) * p / q))


LOCI = {
    "line": Locus("coll XAB", lambda a, b: Line(a, b - a)),
    "parallel": Locus("para XA BC", lambda a, b, c: Line(a, c - b)),
    "perpendicular": Locus("perp XA BC", lambda a, b, c: Line(a, 1j * (c - b))),
    "mediator": Locus("cong XA XB", lambda a, b: Line((a + b) / 2, 1j * (b - a))),
    "inner": _bisector(1),
    "outer": _bisector(-1),
    "isogonal": Locus(
        "eqangle AB AD AX AC", lambda a, b, c, d: Line(a, (b - a) * (c - a) / (d - a))
    ),
    "copy": Locus(
        "eqangle AB AX DC DE", lambda a, b, c, d, e: Line(a, (b - a) * (e - d) / (c - d))
    ),
    "tangent": Locus("eqangle AX AB CA CB", lambda a, b, c: Line(a, (b - a) * (a - c) / (b - c))),
    "circle": Locus("cong AX BC", lambda a, b, c: Circle(a, abs(c - b))),
    "circumcircle": Locus("cyclic ABCX", _circumcircle),
    "diameter": Locus("perp XA XB", lambda a, b: Circle((a + b) / 2, abs(b - a) / 2)),
    "apollonius": Locus("eqratio XA XB CA CB", _apollonius),
    **{f"{180 * p // q}°": _turned(p, q) for p, q in ((1, 6), (1, 4), (1, 3), (1, 5), (5, 12))},
    **{f"{p}/{q}": _scaled(p, q) for p, q in ((1, 3), (1, 2), (2, 3), (2, 1))},
}


def point_on(curve: Curve, random: Random) -> complex:
    if isinstance(curve, Line):
        return curve.point + random.uniform(-1, 1) * curve.way / abs(curve.way)
    return curve.centre + cmath.rect(curve.radius, random.uniform(0, cmath.tau))


def meetings(one: Curve, other: Curve) -> list[complex]:
    """Curves that touch have their point of contact. Degenerate ones may divide by zero."""
    if isinstance(other, Line):
        if isinstance(one, Circle):
            return meetings(other, one)
        sine = (one.way / other.way).imag
        if abs(sine) < _TOUCHING:
            raise ZeroDivisionError
        return [one.point + one.way * ((other.point - one.point) / other.way).imag / sine]
    if isinstance(one, Circle):
        gap = other.centre - one.centre
        share = (1 + (one.radius**2 - other.radius**2) / abs(gap) ** 2) / 2
        one = Line(one.centre + share * gap, 1j * gap)
    unit = one.way / abs(one.way)
    foot = one.point + unit * ((other.centre - one.point) / unit).real
    square = other.radius**2 - abs(foot - other.centre) ** 2
    if square < _TOUCHING:
        return [foot] if square > -_TOUCHING else []
    return [foot + sign * unit * square**0.5 for sign in (1, -1)]
