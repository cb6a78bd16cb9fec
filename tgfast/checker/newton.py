"""Moving a saved figure onto an exact one, by Newton's method.

Small errors in the hypotheses do not make a figure nearly exact: curves that cross at a small
angle, or a chain of constructions, magnify them. A point saved beyond the margin from one that it
equals would then be read as distinct, and anything would follow. Errors are measured to 50 digits,
so that rounding cannot hide one either.

A short step shows that an exact figure is near only if the equations are independent. Otherwise no
precision would do: (AB − AC)⁸ is tiny where AB and AC plainly differ. A proof then lists that as a
condition.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from operator import mul
from typing import NamedTuple, TypeAlias

from tgfast.checker import definitions
from tgfast.checker.equations import Equation, turns
from tgfast.checker.errors import InexactFigureError
from tgfast.checker.figure import MARGIN, Figure
from tgfast.language.facts import Fact, Points, Predicate

DEPENDENCE = "the hypotheses, which are not independent in this figure, hold exactly near it"

_SETTLED = MARGIN / 20  # how far a point may have left to go, as a share of its shortest segment
_NEAR = 1e-5  # how far the problem's points may go in all, as a share of the figure's size
_DEPENDENT = 1e-10  # the sine below which an equation repeats the earlier ones
_MOST_STEPS = 30  # where curves touch, a step only halves the distance
_PI = Decimal("3.1415926535897932384626433832795028841971693993751")

_Complex: TypeAlias = tuple[Decimal, Decimal]
_Slope: TypeAlias = tuple[str, str, complex]  # the gradient in a segment's second end


class _Linear(NamedTuple):
    """An equation to first order: its error, and how moving its segments changes that."""

    error: float
    slopes: list[_Slope]


def settled(figure: Figure, own_points: Sequence[str], facts: Sequence[Fact]) -> Figure:
    """A figure in which the facts are exact to well within the margin: this one, if they are."""
    equations = [stated for fact in facts for stated in definitions.definition(figure, fact)]
    pairs = [fact.points for fact in facts if isinstance(fact, Predicate) and fact.name == "same"]
    travel = dict.fromkeys(own_points, 0j)
    for _ in range(_MOST_STEPS):
        with localcontext(Context(prec=50)):
            rows = [_linear(figure.points, stated) for stated in equations if stated.unknowns]
        rows += [row for a, b in pairs for row in _coincidence(figure.points, a, b)]
        moves, doubts = _newton_step(list(figure.points), rows)
        doubt = sum(doubts)
        figure.play = max((abs(move) + doubt) / _room(figure, name) for name, move in moves.items())
        if figure.play <= _SETTLED:
            figure.is_regular = not doubts
            figure.leftover = max(doubts, default=0) * _DEPENDENT / figure.size
            return figure
        travel = {name: gone + moves[name] for name, gone in travel.items()}
        if not all(abs(gone) <= _NEAR * figure.size for gone in travel.values()):
            break
        # Floats are finest near the origin.
        places = {n: _offset(figure.points, own_points[0], n) + move for n, move in moves.items()}
        figure = Figure({name: (z.real, z.imag) for name, z in places.items()}, own_points)
    raise InexactFigureError("no exact figure lies near the saved one")


def _room(figure: Figure, name: str) -> float:
    distances = (math.dist(figure.points[name], place) for place in figure.points.values())
    return min([figure.size, *(length for length in distances if length > MARGIN * figure.size)])


def _newton_step(
    names: Sequence[str], rows: Sequence[_Linear]
) -> tuple[dict[str, complex], list[float]]:
    """The least move that cancels the errors, and the least that each dependent row asks for."""
    column = {name: 2 * index for index, name in enumerate(names)}
    basis: list[tuple[list[float], float]] = []  # orthonormal gradients, each with its error
    width, doubts = 0, []
    for error, slopes in rows:
        width = max(width, *(column[end] + 2 for a, b, _ in slopes for end in (a, b)))
        gradient = [0.0] * width
        for a, b, slope in slopes:
            for end, sign in ((a, -1), (b, 1)):
                gradient[column[end]] += sign * slope.real
                gradient[column[end] + 1] += sign * slope.imag
        left = error
        for unit, known in basis:
            if share := sum(map(mul, unit, gradient)):
                gradient[: len(unit)] = [
                    x - share * u for x, u in zip(gradient, unit, strict=False)
                ]
                left -= share * known
        steepest = max(abs(slope) for _, _, slope in slopes) or 1.0  # a sine is level at 90°
        size, least = math.hypot(*gradient), _DEPENDENT * steepest
        if size > least:
            basis.append(([x / size for x in gradient], left / size))
        else:
            doubts.append(abs(left) / least)
    move = [0.0] * (2 * len(names))
    for unit, known in basis:
        move[: len(unit)] = [x - known * u for x, u in zip(move, unit, strict=False)]
    return {name: complex(*move[i : i + 2]) for name, i in column.items()}, doubts


def _coincidence(points: Points, a: str, b: str) -> list[_Linear]:
    gap = _offset(points, a, b)
    return [_Linear(gap.real, [(a, b, 1)]), _Linear(gap.imag, [(a, b, 1j)])]


def _linear(points: Points, stated: Equation) -> _Linear:
    terms = stated.unknowns.items()
    if stated.table == "direction":
        total = _unit(turns(stated))
        for (a, b), count in terms:
            total = _times(total, _power(_vector(points, a, b), count))
        slopes = [(a, b, count * 1j * _log_slope(points, a, b)) for (a, b), count in terms]
        return _Linear(float(total[1] / total[0]), slopes)
    largest = max(abs(count) for _, count in terms)
    sizes = {ends: _magnitude(points, ends) for ends, _ in terms}
    if stated.table == "log":
        weights = {ends: Decimal(count) / largest for ends, count in terms}
        powers = [sizes[ends] ** count for ends, count in terms]
        powers += [Decimal(number) ** count for number, count in stated.constants]
        error = math.prod(powers, start=Decimal(1)).ln() / largest
    else:
        power = 2 if stated.table == "square" else 1
        values = {ends: count * sizes[ends] ** power for ends, count in terms}
        scale = max(map(abs, values.values()))
        weights = {ends: power * value / scale for ends, value in values.items()}
        error = sum(values.values()) / scale
    slopes = [
        (a, b, float(weight) * slope)
        for ends, weight in weights.items()
        for a, b, slope in _log_slopes(points, ends)
    ]
    return _Linear(float(error), slopes)


def _magnitude(points: Points, ends: Sequence[str]) -> Decimal:
    """The sine of an angle, or a product of lengths."""
    if len(ends) == 3:
        a, b, c = ends
        x, y = _times(_vector(points, b, c), _power(_vector(points, b, a), -1))
        return abs(y) / (x * x + y * y).sqrt()
    vectors = (_vector(points, *ends[i : i + 2]) for i in range(0, len(ends), 2))
    return Decimal(math.prod(x * x + y * y for x, y in vectors)).sqrt()


def _log_slopes(points: Points, ends: Sequence[str]) -> Iterator[_Slope]:
    """The gradient of that magnitude's logarithm."""
    if len(ends) == 3:
        a, b, c = ends
        turn = _offset(points, b, c) / _offset(points, b, a)
        for end, sign in ((a, -1), (c, 1)):
            yield b, end, sign * turn.real / turn.imag * 1j * _log_slope(points, b, end)
    else:
        for a, b in zip(ends[::2], ends[1::2], strict=True):
            yield a, b, _log_slope(points, a, b)


def _log_slope(points: Points, a: str, b: str) -> complex:
    """The gradient of log AB in B. A quarter turn makes it that of AB's direction."""
    return 1 / _offset(points, a, b).conjugate()


def _offset(points: Points, a: str, b: str) -> complex:
    return complex(*points[b]) - complex(*points[a])


def _vector(points: Points, a: str, b: str) -> _Complex:
    (ax, ay), (bx, by) = points[a], points[b]
    return Decimal(bx) - Decimal(ax), Decimal(by) - Decimal(ay)


def _times(u: _Complex, v: _Complex) -> _Complex:
    return u[0] * v[0] - u[1] * v[1], u[0] * v[1] + u[1] * v[0]


def _power(z: _Complex, exponent: int) -> _Complex:
    """Up to a positive factor."""
    if exponent < 0:
        return _power((z[0], -z[1]), -exponent)
    if exponent == 1:
        return z
    x, y = _times(z, z)
    even = _power((x / (abs(x) + abs(y)), y / (abs(x) + abs(y))), exponent // 2)
    return _times(even, z) if exponent % 2 else even


def _unit(half_turns: Fraction) -> _Complex:
    """A vector in this direction, by the exponential series."""
    if half_turns.denominator <= 2:
        return Decimal(not half_turns), Decimal(bool(half_turns))
    angle = _PI * half_turns.numerator / half_turns.denominator
    x, y = Decimal(1), Decimal(0)
    for n in range(64, 0, -1):
        x, y = 1 - y * angle / n, x * angle / n
    return x, y
