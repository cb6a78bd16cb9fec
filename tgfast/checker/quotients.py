"""The exact numbers of a computation: quotients of polynomials in its parameters and roots.

Each variable also has a value in the figure, as a ball that is sure to hold it. Every root is
simple there, so all the numbers are analytic functions of the parameters nearby. A polynomial that
the roots' equations reduce to 0 is the zero function, whether or not those are irreducible.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from flint import acb, acb_poly, arb, fmpz_mpoly, fmpz_mpoly_ctx

from tgfast.checker import fields
from tgfast.checker.errors import ProofError, checking

MOST_PARAMETERS, MOST_ROOTS = 16, 8
MOST_ROOT_DEGREE = 24
MOST_DEGREE = 1000  # of any polynomial, in all its variables together
MOST_TERMS = 500_000  # of the record, and of any polynomial
MOST_DIGITS = 300  # of a coefficient in the record
MOST_WORK = 4 * 10**9  # products of two terms, each by its coefficients' words
_MOST_DENSE_TERMS = 10**8  # that a quotient could have; past this, no common factor is sought
# A short polynomial of high degree, such as (a^60 - 1)(b^60 - 1), may have a far longer quotient.
_SAFE_TERMS, _MOST_GROWTH = 10**6, 10**4
_MOST_PRODUCT_TERMS = 2 * 10**7  # that a product could have
_GCD_WORK = 200  # for each term

_NAME = re.compile(r"[a-z][0-9]{0,3}")
_POWER = re.compile(rf"({_NAME.pattern})(?:\^([0-9]{{1,3}}))?")
_COEFFICIENT = re.compile(rf"[0-9]{{1,{MOST_DIGITS}}}")


class TooLargeError(ProofError):
    """The computation may be right, but passes a limit."""


def place_of(entry: object) -> acb:
    match entry:
        case [int() | float() as x, int() | float() as y] if abs(x) + abs(y) < 1e100:
            return acb(float(x), float(y))
    raise ProofError("a value in the figure is two finite numbers")


class Ring:
    def __init__(self, computation: Mapping[str, Any]) -> None:
        parameters = fields.field(computation, "parameters", dict)
        roots = fields.list_field(computation, "roots", dict)
        if len(parameters) > MOST_PARAMETERS or len(roots) > MOST_ROOTS:
            raise TooLargeError(f"it may have {MOST_PARAMETERS} parameters and {MOST_ROOTS} roots")
        # Later roots come first, so that each leads its own equation.
        self.names = (*(fields.field(root, "name", str) for root in reversed(roots)), *parameters)
        if not all(map(_NAME.fullmatch, self.names)) or len(set(self.names)) < len(self.names):
            raise ProofError("variables need different names, each a small letter and digits")
        self.parameters = range(len(roots), len(self.names))
        self._context = fmpz_mpoly_ctx.get((*self.names, "_"), "lex")  # it needs some variable
        self._work = self._terms = 0
        self._tables: dict[int, list[acb]] = {}
        self._power = cache(self._power_in)
        self._safe_degree = int(_SAFE_TERMS ** (1 / max(len(self.names), 1))) - 1
        self.values = dict(zip(self.parameters, map(place_of, parameters.values()), strict=True))
        self.equations: dict[int, fmpz_mpoly] = {}
        for index, root in zip(reversed(range(len(roots))), roots, strict=True):
            with checking(f"the root {self.names[index]}"):
                self._adjoin(index, self._polynomial(root.get("of")), place_of(root.get("near")))

    def constant(self, value: int) -> "Quotient":
        return Quotient(self, self._context.constant(value), self._context.constant(1))

    def read(self, entry: object) -> tuple["Quotient", acb]:
        """With its value in the figure."""
        if not isinstance(entry, list) or len(entry) != 2:
            raise ProofError("an exact number is a numerator and a denominator")
        above, below = (self.reduced(self._polynomial(text)) for text in entry)
        if (divisor := self.evaluate(below)).contains(0):
            raise ProofError("a denominator vanishes in the figure")
        return Quotient(self, above, below), self.evaluate(above) / divisor

    def evaluate(self, polynomial: fmpz_mpoly) -> acb:
        self._charge(100 * len(polynomial))
        powers = [
            (index, self._powers(index, degree))
            for index, degree in enumerate(polynomial.degrees())
            if degree > 0
        ]
        total = acb(0)
        for exponents, coefficient in polynomial.terms():
            term = acb(coefficient)
            for index, table in powers:
                term *= table[exponents[index]]
            total += term
        return total

    def product(self, a: fmpz_mpoly, b: fmpz_mpoly) -> fmpz_mpoly:
        if a.is_one() or b.is_one():
            return b if a.is_one() else a
        pairs = len(a) * len(b)
        self._charge(pairs * _words(a) * _words(b))
        if pairs > _MOST_PRODUCT_TERMS and _room(a, b) > _MOST_PRODUCT_TERMS:
            raise TooLargeError("a product could have too many terms")
        return _bounded(a * b)

    def reduced(self, polynomial: fmpz_mpoly) -> fmpz_mpoly:
        """One power of a root at a time, so that the work is known beforehand."""
        for index in sorted(self.equations):
            equation, root = self.equations[index], self._context.gen(index)
            degree = equation.degrees()[index]
            while (top := polynomial.degrees()[index]) >= degree:
                multiple = polynomial // root**top * root ** (top - degree)
                polynomial = _bounded(polynomial - self.product(multiple, equation))
        return polynomial

    def coprime(self, a: fmpz_mpoly, b: fmpz_mpoly) -> tuple[fmpz_mpoly, fmpz_mpoly]:
        """It only saves work, and so is left out where it might cost more."""
        if a.is_one() or b.is_one():
            return a, b
        if a == b:
            return (self._context.constant(1),) * 2
        if min(len(a), len(b)) > 1 and not (self._is_dense(a) and self._is_dense(b)):
            return a, b
        self._charge(_GCD_WORK * (len(a) * _words(a) + len(b) * _words(b)))
        if (common := a.gcd(b)).is_one():
            return a, b
        ours, theirs = _bounded(a / common), _bounded(b / common)
        self._charge(_GCD_WORK * max(len(ours) + len(theirs) - len(a) - len(b), 0))
        return ours, theirs

    def _is_dense(self, polynomial: fmpz_mpoly) -> bool:
        """Enough so that its quotients are of a size to be found."""
        most = min(max(_MOST_GROWTH * len(polynomial), _SAFE_TERMS), _MOST_DENSE_TERMS)
        return polynomial.total_degree() <= self._safe_degree or _room(polynomial) <= most

    def _powers(self, index: int, degree: int) -> list[acb]:
        """Those of a variable's value, up to this degree at least."""
        table = self._tables.setdefault(index, [])
        table += (self.values[index] ** n for n in range(len(table), degree + 1))
        return table

    def _charge(self, work: int) -> None:
        self._work += work + 100
        if self._work > MOST_WORK:
            raise TooLargeError("it takes too much work to check")

    def _polynomial(self, text: object) -> fmpz_mpoly:
        """A sum of terms such as `3*b^2*c`. Nothing in it is multiplied out."""
        if not isinstance(text, str):
            raise ProofError("a polynomial is a string")
        self._terms += text.count(" + ") + text.count(" - ") + 1
        if self._terms > MOST_TERMS:
            raise TooLargeError(f"it may have {MOST_TERMS:,} terms")
        terms: dict[tuple[int, ...], int] = {}
        for term in text.replace(" - ", " + -").split(" + "):
            coefficient, exponents = -1 if term.startswith("-") else 1, [0] * (len(self.names) + 1)
            factors = term.removeprefix("-").split("*")
            if _COEFFICIENT.fullmatch(factors[0]):
                coefficient *= int(factors.pop(0))
            for index, power in map(self._power, factors):
                exponents[index] += power
            terms[tuple(exponents)] = terms.get(tuple(exponents), 0) + coefficient
        return _bounded(self._context.from_dict({k: n for k, n in terms.items() if n}))

    def _power_in(self, factor: str) -> tuple[int, int]:
        if factor.isdecimal() and len(factor) > MOST_DIGITS:
            raise TooLargeError(f"a coefficient may have {MOST_DIGITS} digits")
        match = _POWER.fullmatch(factor)
        if not match or match[1] not in self.names:
            raise ProofError("a polynomial is a sum of terms such as `3*b^2*c`")
        return self.names.index(match[1]), int(match[2] or 1)

    def _adjoin(self, index: int, equation: fmpz_mpoly, near: acb) -> None:
        root, degrees = self._context.gen(index), equation.degrees()
        degree = int(degrees[index])
        if (
            not 1 <= degree <= MOST_ROOT_DEGREE
            or any(degrees[:index])
            or not (equation // root**degree).is_one()
        ):
            raise ProofError(
                f"its equation must be monic, of degree at most {MOST_ROOT_DEGREE}, "
                "and in earlier variables"
            )
        values = acb_poly([self.evaluate(equation // root**n % root) for n in range(degree + 1)])
        slopes, value = values.derivative(), near
        for _ in range(6):
            value = (value - values(value) / slopes(value)).mid()
        # Some root lies within the degree times Newton's step.
        radius = arb(0, (degree * abs(values(value) / slopes(value))).upper())
        value += acb(radius, radius)
        if not abs(slopes(value)) > 0 or not abs(value - near) < 1e-6 * abs(value):
            raise ProofError("it must be a simple root, not 0, at the value that is given")
        self.equations[index], self.values[index] = equation, value


def _words(polynomial: fmpz_mpoly) -> int:
    """Of its coefficients. In a short polynomial the first stands for all."""
    some = polynomial.coeffs() if len(polynomial) > 50 else [polynomial.leading_coefficient()]
    return 1 + max(each.bit_length() for each in some) // 128


def _room(*factors: fmpz_mpoly) -> int:
    """How many terms a product of these degrees could have."""
    degrees = [
        n for n in map(sum, zip(*(each.degrees() for each in factors), strict=True)) if n > 0
    ]
    total = max(sum(int(each.total_degree()) for each in factors), 0)
    return min(math.prod(int(n) + 1 for n in degrees), math.comb(total + len(degrees), total))


def _bounded(polynomial: fmpz_mpoly) -> fmpz_mpoly:
    if len(polynomial) > MOST_TERMS or polynomial.total_degree() > MOST_DEGREE:
        raise TooLargeError(f"a polynomial passes {MOST_TERMS:,} terms or degree {MOST_DEGREE:,}")
    return polynomial


@dataclass(frozen=True, eq=False)
class Quotient:
    """Its denominator is not 0 in the figure, so only what is not 0 there may be inverted."""

    ring: Ring
    above: fmpz_mpoly
    below: fmpz_mpoly

    @property
    def is_zero(self) -> bool:
        return self.above.is_zero()

    def equals(self, other: "Quotient") -> bool:
        if self.above == other.above and self.below == other.below:
            return True
        ring = self.ring
        ours, theirs = ring.coprime(self.below, other.below)
        difference = ring.product(self.above, theirs) - ring.product(other.above, ours)
        return ring.reduced(difference).is_zero()

    def __add__(self, other: "Quotient") -> "Quotient":
        ring = self.ring
        ours, theirs = ring.coprime(self.below, other.below)
        above = ring.reduced(ring.product(self.above, theirs) + ring.product(other.above, ours))
        if above.is_zero():
            return ring.constant(0)
        return Quotient(ring, *ring.coprime(above, ring.reduced(ring.product(self.below, theirs))))

    def __sub__(self, other: "Quotient") -> "Quotient":
        return self + Quotient(self.ring, -other.above, other.below)

    def __mul__(self, other: "Quotient") -> "Quotient":
        ring = self.ring
        (a, d), (c, b) = (
            ring.coprime(self.above, other.below),
            ring.coprime(other.above, self.below),
        )
        return Quotient(ring, ring.reduced(ring.product(a, c)), ring.reduced(ring.product(b, d)))

    def __pow__(self, exponent: int) -> "Quotient":
        if exponent < 0:
            return Quotient(self.ring, self.below, self.above) ** -exponent
        if exponent < 2:
            return self if exponent else self.ring.constant(1)
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def slope(self, parameter: int) -> acb:
        """Its derivative in the figure. The roots move as their equations make them."""
        ring, rates = self.ring, {parameter: acb(1)}

        def rate(polynomial: fmpz_mpoly) -> acb:
            parts = (ring.evaluate(polynomial.derivative(k)) * x for k, x in rates.items())
            return sum(parts, acb(0))

        for index, equation in ring.equations.items():
            rates[index] = -rate(equation) / ring.evaluate(equation.derivative(index))
        below = ring.evaluate(self.below)
        return (rate(self.above) - rate(self.below) * ring.evaluate(self.above) / below) / below
