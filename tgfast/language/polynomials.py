"""Quotients of polynomials in lengths, sines, angles and square roots, multiplied out."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from math import isqrt
from typing import NamedTuple, TypeAlias

from tgfast.language.constants import WORKING_DIGITS, bounded
from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_DEGREE, MAX_TERMS


class Atom(NamedTuple):
    """Atoms sort in the order in which they were written, and keep their first spelling."""

    rank: int
    kind: str  # length, sine, angle, direction, root, or the unit: degree
    points: tuple[str, ...]
    radicand: tuple[tuple["Monomial", Fraction], ...] = ()  # of a root; its atoms come earlier


Monomial: TypeAlias = tuple[Atom, ...]
Polynomial: TypeAlias = dict[Monomial, Fraction]
ONE: Polynomial = {(): Fraction(1)}
TOO_MANY_TERMS = f"an equation may have at most {MAX_TERMS} terms, multiplied out"
_LARGEST_EXTRACTED = 1000  # of the factors whose squares are taken out of a root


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


def sign_of(polynomial: Polynomial) -> int:
    """1 or -1 if all its terms have that sign, else 0."""
    signs = {1 if coefficient > 0 else -1 for coefficient in polynomial.values()}
    return sum(signs)


def degree_of(monomial: Monomial) -> Fraction:
    """The power of length that it is."""
    halves = sum(degree_of(atom.radicand[0][0]) for atom in monomial if atom.radicand)
    return sum(atom.kind == "length" for atom in monomial) + Fraction(halves) / 2


def atoms_of(*polynomials: Polynomial) -> list[Atom]:
    """In place of a root, those under it."""
    atoms = (atom for each in polynomials for monomial in each for atom in monomial)
    return [
        a for atom in atoms for a in (atoms_of(dict(atom.radicand)) if atom.radicand else [atom])
    ]


class Quotient(NamedTuple):
    above: Polynomial
    below: Polynomial = ONE

    @property
    def is_number(self) -> bool:
        return not atoms_of(*self)

    @property
    def rational(self) -> Fraction | None:
        if any((*self.above, *self.below)):
            return None
        return self.above.get((), Fraction(0)) / self.below[()]

    @property
    def points(self) -> tuple[str, ...]:
        return tuple(point for atom in atoms_of(*self) for point in atom.points)

    def times(self, other: "Quotient") -> "Quotient":
        return Quotient(_times(self.above, other.above), _times(self.below, other.below))

    def plus(self, other: "Quotient") -> "Quotient":
        if self.below == other.below:
            return Quotient(_collect(other.above.items(), self.above), self.below)
        left, right = _times(self.above, other.below), _times(other.above, self.below)
        return Quotient(_collect(right.items(), left), _times(self.below, other.below))

    def minus(self, other: "Quotient") -> "Quotient":
        return self.plus(other.times(constant(-1)))

    def over(self, other: "Quotient") -> "Quotient":
        """The caller sees to it that a divisor with terms of both signs does not vanish."""
        if not other.above:
            raise InputError("this divides by zero")
        if set(other.above) == {()}:
            return self.times(constant(1 / other.above[()])).times(Quotient(other.below))
        return self.times(Quotient(other.below, other.above))

    def power(self, exponent: int) -> "Quotient":
        return reduce(Quotient.times, [self] * exponent, constant(1))


def constant(value: Fraction | int) -> Quotient:
    return Quotient({(): Fraction(value)} if value else {})


def total(terms: Iterable[Quotient]) -> Quotient:
    return reduce(Quotient.plus, terms, constant(0))


class Atoms:
    """Those of one equation. Only quotients of the same `Atoms` may be added or multiplied."""

    def __init__(self) -> None:
        self._known: dict[object, Atom] = {}

    def of(self, kind: str, points: tuple[str, ...]) -> Quotient:
        key = (kind, min(points, points[::-1]))
        atom = self._known.setdefault(key, Atom(len(self._known), kind, points))
        return Quotient({(atom,): Fraction(1)})

    def length(self, a: str, b: str) -> Quotient:
        return self.of("length", (a, b)) if a != b else constant(0)

    def root(self, square: Quotient) -> Quotient:
        radicand = _times(square.above, square.below)
        if sign_of(radicand) < 0 or not sign_of(square.below):
            raise InputError("what stands under a root is negative, or has a divisor that may be")
        outside = constant(sign_of(square.below)).over(Quotient(square.below))
        if set(radicand) <= {()}:
            number = radicand.get((), Fraction(0))
            whole = number.numerator * number.denominator
            factors = (isqrt(whole), *range(_LARGEST_EXTRACTED, 0, -1))
            factor = next((n for n in factors if n and whole % (n * n) == 0), 0) * bool(whole)
            outside = outside.times(constant(Fraction(factor, number.denominator)))
            if factor * factor == whole:
                return outside
            radicand = {(): Fraction(whole // factor**2)}
        key = tuple(sorted(radicand.items()))
        atom = self._known.setdefault(key, Atom(len(self._known), "root", (), key))
        return outside.times(Quotient({(atom,): Fraction(1)}))

    def adopted(self, other: Quotient, new: Callable[[str], str] = str) -> Quotient:
        """A quotient of other `Atoms` as one of these, perhaps with other points."""

        def adopt(atom: Atom) -> Quotient:
            if atom.radicand:
                return self.root(self.adopted(Quotient(dict(atom.radicand)), new))
            return self.of(atom.kind, tuple(map(new, atom.points)))

        above, below = (
            total(reduce(Quotient.times, map(adopt, m), constant(c)) for m, c in side.items())
            for side in other
        )
        return above.over(below)


def split_by_root(polynomial: Polynomial, root: Atom) -> tuple[Polynomial, Polynomial]:
    """P and R, where the polynomial is P + R × root and neither has that root."""
    parts = [constant(0), constant(0)]
    for monomial, coefficient in polynomial.items():
        squares, odd = divmod(monomial.count(root), 2)
        rest = Quotient({tuple(atom for atom in monomial if atom != root): coefficient})
        parts[odd] = parts[odd].plus(rest.times(Quotient(dict(root.radicand)).power(squares)))
    return parts[0].above, parts[1].above
