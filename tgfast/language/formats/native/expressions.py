"""Arithmetic on lengths, sines and angles, multiplied out as it is read."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from tgfast.language.constants import WORKING_DIGITS, bounded, parse_rational
from tgfast.language.errors import InputError
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.formats.paper_facts import arms
from tgfast.language.limits import MAX_DEGREE, MAX_TERMS
from tgfast.language.names import shortened
from tgfast.language.validation import check_distinct

TURN_WORDS = ("∡", "turn", "directed")
FUNCTIONS = ("angle", "sin", *TURN_WORDS)


class Atom(NamedTuple):
    """Atoms sort in the order in which they were written, and keep their first spelling."""

    rank: int
    kind: str  # length, sine, angle, direction, or the unit: degree
    points: tuple[str, ...]


Monomial: TypeAlias = tuple[Atom, ...]
Polynomial: TypeAlias = dict[Monomial, Fraction]
ONE: Polynomial = {(): Fraction(1)}
TOO_MANY_TERMS = f"an equation may have at most {MAX_TERMS} terms, multiplied out"


def _collect(terms: Iterable[tuple[Monomial, Fraction]], start: Polynomial) -> Polynomial:
    total = dict(start)
    for monomial, coefficient in terms:
        total[monomial] = bounded(total.get(monomial, 0) + coefficient, WORKING_DIGITS)
        if len(total) > MAX_TERMS:
            raise InputError(TOO_MANY_TERMS)
        if len(monomial) > MAX_DEGREE:
            raise InputError(f"a term may have at most {MAX_DEGREE} factors")
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if right == ONE:
        return left
    products = (
        (tuple(sorted(first + second)), a * b)
        for first, a in left.items()
        for second, b in right.items()
    )
    return _collect(products, {})


class Quotient(NamedTuple):
    """The denominator is positive in every figure, so clearing it changes no (in)equality."""

    above: Polynomial
    below: Polynomial = ONE

    @property
    def is_number(self) -> bool:
        return not any((*self.above, *self.below))

    def times(self, other: "Quotient") -> "Quotient":
        return Quotient(_times(self.above, other.above), _times(self.below, other.below))

    def plus(self, other: "Quotient") -> "Quotient":
        if self.below == other.below:
            return Quotient(_collect(other.above.items(), self.above), self.below)
        left, right = _times(self.above, other.below), _times(other.above, self.below)
        return Quotient(_collect(right.items(), left), _times(self.below, other.below))

    def minus(self, other: "Quotient") -> "Quotient":
        return self.plus(other.times(_constant(Fraction(-1))))

    def over(self, other: "Quotient") -> "Quotient":
        if not other.above:
            raise InputError("this divides by zero")
        if set(other.above) == {()}:
            return self.times(_constant(1 / other.above[()])).times(Quotient(other.below))
        if min(other.above.values()) < 0:
            raise InputError("a divisor with a minus sign may be zero; multiply the equation out")
        return self.times(Quotient(other.below, other.above))


def _constant(value: Fraction) -> Quotient:
    return Quotient({(): value} if value else {})


class ExpressionReader:
    """Reads the sides of one equation, which share their atoms."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._atoms: dict[tuple[str, tuple[str, ...]], Atom] = {}

    def expression(self) -> Quotient:
        value = self._sum()
        return value.over(self._sum()) if self._cursor.accept(":") else value

    def _sum(self) -> Quotient:
        total = _constant(Fraction(0))
        sign = self._cursor.accept("+", "-") or "+"
        while sign:
            total = total.plus(self._product()) if sign == "+" else total.minus(self._product())
            sign = self._cursor.accept("+", "-")
        return total

    def _product(self) -> Quotient:
        cursor = self._cursor
        value = self._power()
        has_divided = False
        while True:
            token = cursor.peek()
            if cursor.accept("/"):
                value, has_divided = value.over(self._power()), True
            elif cursor.accept("*"):
                value, has_divided = value.times(self._power()), False
            elif token.is_name or token.text in ("(", *"|∠∡"):
                if has_divided and not value.is_number:  # but 1/2 AB is half of AB
                    raise InputError(
                        f"`{shortened(token.text)}` may stand above or below the fraction bar; "
                        "use brackets, as in `AB/(2 CD)`"
                    )
                value, has_divided = value.times(self._power()), False
            else:
                return value

    def _power(self) -> Quotient:
        base = self._factor()
        exponent = {"²": "2", "³": "3", "": "1", "^": ""}[self._cursor.accept("²", "³", "^")]
        exponent = exponent or self._cursor.take().text
        if exponent not in map(str, range(1, MAX_DEGREE + 1)):
            raise InputError(f"an exponent is a whole number from 1 to {MAX_DEGREE}")
        value = base
        for _ in range(int(exponent) - 1):
            value = value.times(base)
        if self._cursor.peek().keyword == "^":
            raise InputError("a power of a power needs brackets, as in `(AB^2)^3`")
        self._cursor.accept("°")  # numbers among angles are degrees with or without it
        return value

    def _factor(self) -> Quotient:
        cursor = self._cursor
        token = cursor.peek()
        if token.kind == "number":
            return _constant(parse_rational(cursor.number()))
        if token.keyword == "(":
            with cursor.brackets():
                return self.expression()
        if token.keyword == "|":
            with cursor.brackets("|", "|"):
                return self._atom("length", self._points(2))
        if token.text in cursor.known and not cursor.at_call():
            return self._atom("length", self._points(2))
        if token.keyword in ("pi", "π") and not {*token.text} <= {*cursor.known}:  # not P to I
            cursor.take()
            return _constant(Fraction(180)).times(self._atom("degree", ()))
        if cursor.accept("∠", "angle"):
            return self._atom("angle", self._angle())
        if cursor.accept("sin"):
            return self._atom("sine", self._sine_argument())
        if cursor.accept(*TURN_WORDS):
            lines = self.turn_lines()
            first = self._atom("direction", lines[:2])
            return self._atom("direction", lines[2:]).minus(first)
        if not token.is_name:
            raise cursor.unexpected("a length, an angle or a number")
        return self._atom("length", self._points(2))

    def turn_lines(self) -> tuple[str, ...]:
        """The two lines of a directed angle, written `ABC`, `(ABC)` or `(AB, CD)`."""
        points = self._bracketed_points() if self._cursor.peek().keyword == "(" else self._points(3)
        if len(points) not in (3, 4):
            raise InputError("a directed angle is written `turn(ABC)` or `turn(AB, CD)`")
        return arms(points) if len(points) == 3 else points

    def _angle(self) -> tuple[str, ...]:
        points = self._bracketed_points() if self._cursor.peek().keyword == "(" else self._points(3)
        if len(points) != 3:
            raise InputError("an angle has three points; between lines, write `turn(AB, CD)`")
        return points

    def _sine_argument(self) -> tuple[str, ...]:
        cursor = self._cursor
        if cursor.peek().keyword == "(" and cursor.peek(1).keyword in ("∠", "angle"):
            with cursor.brackets():
                return self._sine_argument()
        cursor.accept("∠", "angle")
        return self._angle()

    def _bracketed_points(self) -> tuple[str, ...]:
        cursor = self._cursor
        points: list[str] = []
        with cursor.brackets():
            while cursor.peek().keyword != ")":
                points += self._bracketed_points() if cursor.peek().text == "(" else cursor.points()
                cursor.accept(",")
        return tuple(points)

    def _points(self, count: int) -> tuple[str, ...]:
        points = self._cursor.points()
        while len(points) < count and self._cursor.peek().is_name:
            points += self._cursor.points()
        if len(points) != count:
            what = "a length" if count == 2 else "an angle"
            raise InputError(f"{what} has {count} points, not {len(points)} ({' '.join(points)})")
        return points

    def _atom(self, kind: str, points: tuple[str, ...]) -> Quotient:
        check_distinct(points)
        key = (kind, min(points, points[::-1]))
        atom = self._atoms.setdefault(key, Atom(len(self._atoms), kind, points))
        return Quotient({(atom,): Fraction(1)})
