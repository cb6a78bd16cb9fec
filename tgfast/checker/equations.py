"""Linear equations with integer coefficients: what every fact means, and all that is chased.

A variable is a segment ("A", "B"), a sine ("A", "B", "C") or a product of segments. Constants are
written as variables too, so elimination is integer arithmetic alone: ("", "6") is π/6 among
directions and log 6 among logarithms.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Figure
from tgfast.language.facts import Quantity

Variable: TypeAlias = tuple[str, ...]
Row: TypeAlias = dict[Variable, int]
Number: TypeAlias = int | Fraction

_MAX_EXPONENT = 64
_POWER_OF_LENGTH: dict[Quantity, int] = {"length": 1, "square": 2}


class Equation(NamedTuple):
    """The terms add up to 0; among directions, modulo π. No coefficient is 0."""

    table: Quantity
    terms: Row

    @property
    def unknowns(self) -> Row:
        return {variable: count for variable, count in self.terms.items() if variable[0]}

    @property
    def constants(self) -> list[tuple[int, int]]:
        """Pairs (n, coefficient), for π/n or log n."""
        return [(int(key[1]), count) for key, count in self.terms.items() if not key[0]]


def equation(
    figure: Figure,
    table: Quantity,
    terms: Sequence[tuple[Number, Sequence[str]]],
    equals: Number,
) -> Equation:
    """The equation that a relation states. Raises if one of its terms has no meaning."""
    scale = math.lcm(*[coefficient.denominator for coefficient, _ in terms])
    row: Row = {}
    for coefficient, points in terms:
        if variable := _variable(figure, table, points):
            _add(row, variable, coefficient.numerator * scale // coefficient.denominator)
    if table == "direction":
        if scale != 1:
            raise ProofError("directions take integer coefficients")
        if equals.denominator != 1:
            row["", str(equals.denominator)] = -equals.numerator
    elif table == "log":
        if equals <= 0:
            raise ProofError("a ratio must be positive")
        for number, count in ((equals.numerator, -scale), (equals.denominator, scale)):
            if number != 1:
                row["", str(number)] = count
    elif equals:
        raise ProofError(f"a {table} relation must equal 0")
    return Equation(table, row)


def segment(a: str, b: str) -> Variable:
    return (a, b) if a < b else (b, a)


def combine(a: int, first: Row, b: int, second: Row) -> Row:
    """a × first + b × second."""
    row = dict(first) if a == 1 else {variable: a * count for variable, count in first.items()}
    for variable, count in second.items():
        _add(row, variable, b * count)
    return row


def is_trivial(stated: Equation) -> bool:
    """Whether the equation has no unknowns, and its constants cancel exactly."""
    if not stated.terms:
        return True
    if stated.unknowns:
        return False
    if stated.table == "direction":
        return turns(stated) == 0
    return _product_is_one(stated.constants)


def turns(stated: Equation) -> Fraction:
    """The constant term of a direction equation, as a multiple of π modulo 1."""
    return sum((Fraction(count, n) for n, count in stated.constants), Fraction(0)) % 1


def translate(stated: Equation, table: Quantity) -> Equation | None:
    """A constant ratio of two lengths, said in another table, if it is rational there."""
    if stated.table == table:
        return stated
    if not {stated.table, table} <= {"log", "length", "square"}:
        return None
    unknowns = stated.unknowns
    if len(unknowns) != 2 or any(len(variable) != 2 for variable in unknowns):
        return None
    (first, a), (second, b) = unknowns.items()
    # Find `degree` and `value` with (first / second) ** degree = value.
    if stated.table != "log":
        if a * b > 0:
            return None
        degree, value = _POWER_OF_LENGTH[stated.table], _ratio(-b, a)
    else:
        constants = stated.constants
        if a != -b or any(abs(n) > _MAX_EXPONENT for n in (a, *(n for _, n in constants))):
            return None
        exponents = [(number, -count if a > 0 else count) for number, count in constants]
        degree, value = abs(a), math.prod(Fraction(n) ** count for n, count in exponents)
    above, below = value.numerator, value.denominator
    if table == "log":
        logs: Row = {("", str(n)): count for n, count in ((above, -1), (below, 1)) if n != 1}
        return Equation(table, {first: degree, second: -degree, **logs})
    top, bottom = (_root(n ** _POWER_OF_LENGTH[table], degree) for n in (above, below))
    return Equation(table, {first: bottom, second: -top}) if top and bottom else None


def _ratio(a: int, b: int) -> Number:
    return 1 if a == b else Fraction(a, b)


def _variable(figure: Figure, table: Quantity, points: Sequence[str]) -> Variable | None:
    """None stands for a length from a point to itself, which is 0."""
    if len(points) == 2:
        a, b = points
        if a == b and table not in ("direction", "log"):
            return None
        figure.require_apart(a, b)
        return segment(a, b)
    if len(points) == 3 and table == "log":
        a, b, c = points
        figure.require_triangle(a, b, c)
        return (a, b, c) if a < c else (c, b, a)
    if points and len(points) % 2 == 0 and table == "product":
        factors = [_variable(figure, table, points[i : i + 2]) for i in range(0, len(points), 2)]
        if None in factors:
            return None
        return tuple(point for factor in sorted(filter(None, factors)) for point in factor)
    raise ProofError(f"a {table} relation has no term of {len(points)} points")


def _add(row: Row, variable: Variable, count: int) -> None:
    if total := row.get(variable, 0) + count:
        row[variable] = total
    else:
        row.pop(variable, None)


def _root(number: int, degree: int) -> int | None:
    """The exact root of a positive integer, by Newton's method from above."""
    root = 1 << -(-number.bit_length() // degree)
    while root**degree > number:
        root = ((degree - 1) * root + number // root ** (degree - 1)) // degree
    return root if root**degree == number else None


def _product_is_one(powers: Iterable[tuple[int, int]]) -> bool:
    """Split the bases by their common divisors until coprime, so nothing is factored or raised."""
    pending = list(powers)
    coprime: dict[int, int] = {}
    while pending:
        base, exponent = pending.pop()
        if base == 1 or exponent == 0:
            continue
        other = next((other for other in coprime if math.gcd(base, other) > 1), None)
        if other is None:
            coprime[base] = exponent
            continue
        common, power = math.gcd(base, other), coprime.pop(other)
        pending += [
            (common, exponent + power),
            (base // common, exponent),
            (other // common, power),
        ]
    return not coprime
