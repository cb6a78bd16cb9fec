"""Exact numbers: rational functions of parameters, with a tower of roots adjoined.

A number is a quotient of integer polynomials in lowest terms, with no root below the bar. A root is
a variable with a monic equation in the parameters and the earlier roots. Earlier roots have higher
indices, so dividing by the equations in lexicographic order gives a normal form.

Every variable also has a value in the figure, and every number carries its own along.
"""

import cmath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import TypeAlias

from flint import acb, fmpz_mpoly, fmpz_mpoly_ctx

from tgfast.algebra.work import MOST_TERMS, UndecidedError, Work

Polynomial: TypeAlias = fmpz_mpoly
Operand: TypeAlias = "Number | int | Fraction"

ROOTS = range(8)
PARAMETERS = range(8, 24)
IMAGINARY = ROOTS[-1]
BITS = 200  # of the values in the figure
RING = fmpz_mpoly_ctx.get(("x", PARAMETERS.stop), "lex")
VARIABLES = RING.gens()
ONE = RING.constant(1)
UNKNOWN = complex(cmath.nan)

# The work of an operation: so much in any case, and so much for each term.
_CALL, _GCD, _EVALUATION, _FACTORING = 300, 60, 500, 3000


class ZeroDivisorError(Exception):
    """The polynomial shares a factor with the equation of this root, which is thus reducible."""

    def __init__(self, polynomial: Polynomial, root: int) -> None:
        self.polynomial, self.root = polynomial, root


def variables_of(*polynomials: Polynomial) -> set[int]:
    return {k for each in polynomials for k, degree in enumerate(each.degrees()) if degree > 0}


def coefficients(polynomial: Polynomial, variable: int) -> list[Polynomial]:
    """Those of the variable's powers, from the constant term up."""
    found = []
    while not polynomial.is_zero():
        polynomial, rest = divmod(polynomial, VARIABLES[variable])
        found.append(rest)
    return found


def _words(polynomial: Polynomial) -> int:
    """The length of its coefficients. The first and the middle one stand for all."""
    if (count := len(polynomial)) < 3:
        return 1 + polynomial.leading_coefficient().bit_length() // 128
    some = polynomial.leading_coefficient(), polynomial.coefficient(count // 2)
    return 1 + max(some[0].bit_length(), some[1].bit_length()) // 128


@dataclass(frozen=True)
class Root:
    equation: Polynomial
    lower: Sequence[Polynomial]  # its coefficients, without the leading 1
    rests_on: frozenset[int]  # the parameters and roots that it depends on
    # A definite constant, such as √2. What is shown of any other root holds of its conjugates too.
    is_fixed: bool

    @cached_property
    def is_square_root(self) -> bool:
        return len(self.lower) == 2 and self.lower[1].is_zero()

    @cached_property
    def traces(self) -> list[Polynomial]:
        """Those of its powers, by Newton's identities."""
        degree = len(self.lower)
        traces = [ONE * degree]
        for k in range(1, degree):
            earlier = (self.lower[degree - j] * traces[k - j] for j in range(1, k))
            traces.append(-sum(earlier, k * self.lower[degree - k]))
        return traces


class Field:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.roots: dict[int, Root] = {}
        self.values: dict[int, acb] = {}  # of the variables that are in use
        self.one = self.constant(1)
        self.i = self.adjoin([ONE, ONE * 0], acb(0, 1), is_fixed=True)

    def constant(self, value: int | Fraction) -> "Number":
        return Number(self, ONE * value.numerator, ONE * value.denominator, complex(value), 0)

    def parameter(self, near: complex) -> "Number":
        index = next((k for k in PARAMETERS if k not in self.values), None)
        if index is None:
            raise UndecidedError(f"it has more than {len(PARAMETERS)} parameters")
        self.values[index] = acb(near)
        return Number(self, VARIABLES[index], ONE, near, 0)

    def spare_root(self, above: Iterable[int]) -> int:
        """A variable for a root whose equation has these."""
        limit = min([ROOTS.stop, *above])
        index = next((k for k in reversed(range(limit)) if k not in self.roots), None)
        if index is None:
            raise UndecidedError(f"it needs more than {len(ROOTS)} roots")
        return index

    def adjoin(self, lower: Sequence[Polynomial], value: acb, is_fixed: bool) -> "Number":
        used = variables_of(*lower)
        index = self.spare_root(used)
        equation = reduce(lambda total, c: total * VARIABLES[index] + c, reversed(lower), ONE)
        self.roots[index] = Root(equation, lower, frozenset(self.beneath(used)), is_fixed)
        self.values[index] = value.mid()
        return self.number(VARIABLES[index])

    def beneath(self, variables: set[int]) -> set[int]:
        """These, and all that they rest on."""
        return variables.union(*(self.roots[k].rests_on for k in variables if k in self.roots))

    def is_fixed(self, *polynomials: Polynomial) -> bool:
        return all(k in self.roots and self.roots[k].is_fixed for k in variables_of(*polynomials))

    def number(
        self, above: Polynomial, below: Polynomial = ONE, near: complex | None = None
    ) -> "Number":
        """From polynomials in normal form, which may have a common factor."""
        above, below, _ = self.cancel(above, below)
        if below.leading_coefficient() < 0:
            above, below = -above, -below
        if near is None:
            near = complex(self.evaluate(above) / self.evaluate(below))
        return Number(self, above, below, near, self.roots_in(above) | self.roots_in(below))

    def evaluate(self, polynomial: Polynomial, values: dict[int, acb] | None = None) -> acb:
        self.work.charge(_CALL + _EVALUATION * len(polynomial))
        values = values or self.values
        powers = [
            (k, [values[k] ** n for n in range(degree + 1)])
            for k, degree in enumerate(polynomial.degrees())
            if degree > 0
        ]
        total = acb(0)
        for exponents, coefficient in polynomial.terms():
            term = acb(coefficient)
            for k, table in powers:
                term *= table[exponents[k]]
            total += term
        return total.mid()

    def roots_in(self, polynomial: Polynomial) -> int:
        """As a set of bits."""
        degrees = polynomial.degrees()
        return sum(1 << k for k in self.roots if degrees[k] > 0)

    def product(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """Not in normal form."""
        if a.is_one() or b.is_one():
            return b if a.is_one() else a
        self.work.charge(_CALL + len(a) * len(b) * _words(a) * _words(b))
        if len(result := a * b) > MOST_TERMS:
            raise UndecidedError(f"a polynomial has more than {MOST_TERMS:,} terms")
        return result

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        degrees = polynomial.degrees()
        for k, root in sorted(self.roots.items()):
            if degrees[k] >= len(root.lower):
                self.work.charge(_CALL + 2 * len(polynomial) * len(root.equation))
                polynomial %= root.equation
                degrees = polynomial.degrees()
        return polynomial

    def cancel(self, a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial, Polynomial]:
        """Each without their greatest common divisor, and that."""
        if a.is_one() or b.is_one():
            return a, b, ONE
        if a == b and a.leading_coefficient() > 0:
            return ONE, ONE, a
        size = len(a) * _words(a) + len(b) * _words(b)
        self.work.charge(_CALL + _GCD * size * min(len(a), len(b)).bit_length())
        common = a.gcd(b)
        return (a, b, common) if common.is_one() else (a / common, b / common, common)

    def factors(
        self, polynomial: Polynomial, *, fully: bool = True
    ) -> tuple[int, list[tuple[Polynomial, int]]]:
        """Roots count as unknowns. Unless `fully`, the factors are only square-free."""
        self.work.charge(_FACTORING * (len(polynomial) + 10) // (1 if fully else 5))
        content, factors = polynomial.factor() if fully else polynomial.factor_squarefree()
        return int(content), [(factor, int(power)) for factor, power in factors]

    def norm(self, polynomial: Polynomial, index: int) -> tuple[Polynomial, Polynomial]:
        """A multiple that is free of this root, and the factor that gives it.

        But for the coefficients' common divisor, it is the resultant with the root's equation.
        """
        root, parts = self.roots[index], coefficients(polynomial, index)
        content = reduce(lambda a, b: self.cancel(a, b)[2], filter(None, parts))
        primitive, cofactor = polynomial / content, ONE
        power = primitive
        for k in range(1, len(root.lower)):  # Faddeev and LeVerrier's recurrence
            terms = map(self.product, coefficients(power, index), root.traces)
            cofactor = power - self.reduced(sum(terms, ONE * 0)) / k
            power = self.reduced(self.product(primitive, cofactor))
        if power.is_zero():
            raise ZeroDivisorError(primitive, index)
        return self.reduced(self.product(power, content)), cofactor


class Number:
    __slots__ = ("_inverse", "_roots", "above", "below", "field", "near")

    def __init__(
        self, field: Field, above: Polynomial, below: Polynomial, near: complex, roots: int
    ) -> None:
        self.field, self.above, self.below, self.near = field, above, below, near
        self._roots = roots  # those that may occur, as a set of bits
        self._inverse: Number | None = None

    @property
    def variables(self) -> set[int]:
        return variables_of(self.above, self.below)

    @property
    def is_fixed(self) -> bool:
        return self.field.is_fixed(self.above, self.below)

    def __bool__(self) -> bool:
        return not self.above.is_zero()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Number) and self.above == other.above and self.below == other.below

    def __neg__(self) -> "Number":
        return Number(self.field, -self.above, self.below, -self.near, self._roots)

    def __add__(self, operand: Operand) -> "Number":
        field, other = self.field, self._number(operand)
        if not self or not other:
            return self or other
        ours, theirs, common = field.cancel(self.below, other.below)
        above = field.product(self.above, theirs) + field.product(other.above, ours)
        if above.is_zero():
            return field.constant(0)
        above, common, _ = field.cancel(above, common)
        below = field.product(field.product(ours, theirs), common)
        near, roots = self.near + other.near, self._roots | other._roots
        if roots and field.roots_in(below):  # one of them is flipped
            return field.number(field.reduced(above), field.reduced(below), near)
        return Number(field, above, below, near, roots)

    def __sub__(self, other: Operand) -> "Number":
        return self + -other

    def __mul__(self, operand: Operand) -> "Number":
        field, other = self.field, self._number(operand)
        a, d, _ = field.cancel(self.above, other.below)
        c, b, _ = field.cancel(other.above, self.below)
        above, below, near = field.product(a, c), field.product(b, d), self.near * other.near
        if self._roots & other._roots:
            return field.number(field.reduced(above), field.reduced(below), near)
        return Number(field, above, below, near, self._roots | other._roots)

    def __truediv__(self, other: Operand) -> "Number":
        return self * self._number(other).inverse()

    def __pow__(self, exponent: int) -> "Number":
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent < 2:
            return self if exponent else self.field.one
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def flipped(self) -> "Number":
        """The inverse with its roots left below the bar: cheaper, and enough for a test of 0."""
        if not self:
            raise UndecidedError("it divides by 0")
        sign = 1 if self.above.leading_coefficient() > 0 else -1
        near = 1 / self.near if self.near else UNKNOWN
        return Number(self.field, self.below * sign, self.above * sign, near, self._roots)

    def inverse(self) -> "Number":
        if self._inverse is None:
            field, flipped = self.field, self.flipped()
            above, below = flipped.above, flipped.below
            while self._roots and (roots := variables_of(below).intersection(ROOTS)):
                below, cofactor = field.norm(below, min(roots))
                above = field.reduced(field.product(above, cofactor))
            self._inverse = field.number(above, below, flipped.near) if self._roots else flipped
        return self._inverse

    def _number(self, operand: Operand) -> "Number":
        return operand if isinstance(operand, Number) else self.field.constant(operand)
