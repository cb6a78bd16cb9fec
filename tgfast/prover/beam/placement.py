"""Draws one of the seventeen actions on any figure, if it is well-conditioned there.

The curves that define a point must cross clearly. Then the point exists in every figure nearby,
and its facts say nothing of the older points.
"""

import cmath
import math
from collections.abc import Callable, Collection, Sequence

_SINE = 0.02  # the least at which curves cross
# In units of the figure's size:
_CLEARANCE = 2e-3
_REACH = 6.0
EQUAL = 1e-9


class _DegenerateError(Exception):
    pass


def draw(
    construction: str, inputs: Sequence[complex], size: float, share: float = 0.5
) -> tuple[complex, ...]:
    """The outputs, or none if the action is degenerate. A free point goes `share` of its way."""
    try:
        points = [(point - inputs[0]) / size for point in inputs]
        is_free = construction in _FREE
        drawn = _FREE[construction](*points, share) if is_free else _FIXED[construction](*points)
    except (_DegenerateError, ZeroDivisionError):
        return ()
    outputs = drawn if isinstance(drawn, tuple) else (drawn,)
    if not all(abs(point) < _REACH for point in outputs):
        return ()
    return tuple(inputs[0] + point * size for point in outputs)


def are_clear(outputs: Sequence[complex], others: Collection[complex], size: float) -> bool:
    least = _CLEARANCE * size
    return all(abs(point - other) > least for point in outputs for other in others)


def _require(condition: bool) -> None:
    if not condition:
        raise _DegenerateError


def _span(a: complex, b: complex) -> complex:
    _require(abs(b - a) > _CLEARANCE)
    return b - a


def _require_crossing(u: complex, v: complex) -> None:
    _require(abs((v / u).imag) > _SINE * abs(v / u))


def _require_triangle(a: complex, b: complex, c: complex) -> None:
    for corner, p, q in ((a, b, c), (b, c, a), (c, a, b)):
        _require_crossing(_span(corner, p), _span(corner, q))


def _meet(p: complex, u: complex, q: complex, v: complex) -> complex:
    _require_crossing(u, v)
    return p + u * ((q - p) / v).imag / (u / v).imag


def _foot(p: complex, a: complex, b: complex) -> complex:
    return a + (b - a) * ((p - a) / _span(a, b)).real


def _on_segment(a: complex, b: complex, share: float = 0.5) -> complex:
    return a + _span(a, b) * share


def _on_arc(a: complex, b: complex, o: complex, share: float = 0.5) -> complex:
    _require(abs(abs(_span(o, a)) - abs(b - o)) < EQUAL and abs(b - a) > _CLEARANCE)
    return o + (a - o) * cmath.rect(1, cmath.phase((b - o) / (a - o)) % math.tau * share)


def _incentre(a: complex, b: complex, c: complex) -> complex:
    _require_triangle(a, b, c)
    x, y, z = abs(b - c), abs(c - a), abs(a - b)
    return (a * x + b * y + c * z) / (x + y + z)


def _circumcentre(a: complex, b: complex, c: complex) -> complex:
    _require_triangle(a, b, c)
    return _meet((a + b) / 2, (b - a) * 1j, (a + c) / 2, (c - a) * 1j)


def _again_on_circle(a: complex, b: complex, o: complex) -> complex:
    _require_crossing(_span(a, b), _span(o, b) * 1j)
    return 2 * _foot(o, a, b) - b


def _chord(middle: complex, along: complex, o: complex, rim: complex) -> tuple[complex, complex]:
    radius = abs(_span(o, rim))
    square = radius**2 - abs(middle - o) ** 2
    _require(square > max(_SINE * radius, _CLEARANCE) ** 2)
    half = along / abs(along) * math.sqrt(square)
    return middle - half, middle + half


def _circles(o: complex, a: complex, q: complex, b: complex) -> tuple[complex, complex]:
    share = 0.5 + (abs(a - o) ** 2 - abs(_span(q, b)) ** 2) / (2 * abs(_span(o, q)) ** 2)
    ends = _chord(o + (q - o) * share, (q - o) * -1j, o, a)
    _require_crossing(ends[0] - o, ends[0] - q)
    return ends


def _conjugate(a: complex, b: complex, c: complex, q: complex) -> complex:
    _require_triangle(a, b, c)
    return _meet(a, (b - a) * (c - a) / _span(a, q), b, (c - b) * (a - b) / _span(b, q))


_FREE: dict[str, Callable[..., complex]] = {"AnyPoint": _on_segment, "AnyArc": _on_arc}
_FIXED: dict[str, Callable[..., complex | tuple[complex, complex]]] = {
    "MidPoint": _on_segment,
    "ExtendEqual": lambda a, b: b + _span(a, b),
    "Foot": lambda a, b, c: _foot(b, a, c),
    "InCenter": _incentre,
    "CircumscribedCircle": _circumcentre,
    "MidArc": _on_arc,
    "Perpendicular": lambda a, b, c: _meet(b, _span(b, c), a, _span(a, b) * 1j),
    "Para": lambda a, b, c, d: _meet(c, _span(c, d), a, _span(b, c)),
    "IntersectLineLine": lambda a, b, c, d: _meet(a, _span(a, b), c, _span(c, d)),
    "IntersectLineCircleOn": _again_on_circle,
    "IntersectLineCircleOff": lambda a, b, o, d: _chord(_foot(o, a, b), b - a, o, d),
    "IntersectCircleCircle": _circles,
    "IsogonalConjugate": _conjugate,
}
DRAWABLE = frozenset(_FREE | _FIXED)  # all but the base triangle, and the circle without a point
