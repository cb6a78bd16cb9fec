"""Complex numbers as pairs (z, z̄), whose lengths stay unevaluated for as long as they can.

Recipes normalise their vectors freely. Most of those square roots cancel, or only scale the
direction of a line. So a value carries them as positive factors, until a sum or a point needs them.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

from tgfast.algebra.field import Number
from tgfast.algebra.roots import Solver
from tgfast.algebra.work import NoFigureError


@dataclass(eq=False)
class Square:
    """A number that is not negative in any figure."""

    number: Number
    base: Number | None = None  # one of its square roots, if it was made as a square


Radical = Mapping[Square, int]  # the product of their square roots, to these powers


class Complex(NamedTuple):
    z: Number
    w: Number  # the conjugate, as an unknown of its own
    radical: Radical = MappingProxyType({})

    @property
    def is_zero(self) -> bool:
        """In a real figure, either part vanishes only with the other."""
        return not self.z or not self.w

    @property
    def numbers(self) -> list[Number]:
        return [self.z, self.w, *(square.base or square.number for square in self.radical)]

    def each(self, other: "Complex", operation: Callable[[Number, Number], Number]) -> "Complex":
        z = operation(self.z, other.z)
        is_real = self.z is self.w and other.z is other.w
        return Complex(z, z if is_real else operation(self.w, other.w))

    def to(self, other: "Complex") -> "Complex":
        """The vector between two points."""
        return other.each(self, Number.__sub__)

    def times(self, other: "Complex") -> "Complex":
        z, w, _ = self.each(other, Number.__mul__)
        return Complex(z, w, _joined(self.radical, other.radical, 1))

    def over(self, other: "Complex") -> "Complex":
        z, w, _ = self.each(nonzero(other), Number.__truediv__)
        return Complex(z, w, _joined(self.radical, other.radical, -1))

    def power(self, exponent: int) -> "Complex":
        radical = _joined({}, self.radical, exponent)
        return Complex(self.z**exponent, self.w**exponent, radical)

    def negated(self) -> "Complex":
        z = -self.z
        return Complex(z, z if self.z is self.w else -self.w, self.radical)

    def dot(self, other: "Complex") -> "Complex":
        one = self.w * other.z
        total = one if self is other else (one + self.z * other.w) / 2
        return real(total, _joined(self.radical, other.radical, 1))

    def cross(self, other: "Complex") -> "Complex":
        total = (self.z * other.w - self.w * other.z) * (self.z.field.i / 2)
        return real(total, _joined(self.radical, other.radical, 1))


def real(number: Number, radical: Radical | None = None) -> Complex:
    return Complex(number, number, radical or {})


def nonzero(vector: Complex) -> Complex:
    if vector.is_zero:
        raise NoFigureError("a segment has no length")
    return vector


def _joined(one: Radical, other: Radical, factor: int) -> Radical:
    powers = {each: one.get(each, 0) + factor * other.get(each, 0) for each in (*one, *other)}
    return {square: power for square, power in powers.items() if power}


class Plane:
    """Remembers the positive roots that it has taken, so that no sign is chosen twice."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self.field = solver, solver.field
        self.squares: list[Square] = []
        # The roots of products of squares. None has the first square of an earlier one.
        self.roots: list[tuple[list[Square], Number]] = []

    def root(self, number: Number, base: Number | None = None) -> Complex:
        """The positive square root of a number that is not negative."""
        if not number:
            return real(number)
        size = Fraction(*(int(each.primitive()[0]) for each in (number.above, number.below)))
        whole = Fraction(math.isqrt(size.numerator), math.isqrt(size.denominator))
        parts = (number / size, self.field.constant(size / whole**2))
        radical = {self._square(part): 1 for part in parts if part != self.field.one}
        if base and size == whole**2 and radical:
            next(iter(radical)).base = base / whole
        return real(self.field.constant(whole), radical)

    def length(self, vector: Complex) -> Complex:
        size = self.root(vector.z * vector.w, vector.z if vector.z == vector.w else None)
        return size.times(real(self.field.one, vector.radical))

    def unit(self, vector: Complex) -> Complex:
        return vector.over(self.length(vector))

    def turn(self, angle: Fraction) -> Complex:
        """The unit number at this multiple of π. Its direction needs a root of half the order."""
        angle %= 2
        if angle.denominator % 2 or angle.denominator == 2:
            return Complex(self.solver.unity(angle / 2), self.solver.unity(-angle / 2))
        half = self.halved(Complex(self.solver.unity(angle), self.solver.unity(-angle)))
        return half.negated() if 1 < 2 * angle < 3 else half

    def halved(self, unit: Complex) -> Complex:
        """The unit number at half its angle, which is taken between −π and π."""
        middle = self.add(real(self.field.one), unit)
        return self.turn(Fraction(1, 2)) if middle.is_zero else self.unit(middle)

    def add(self, one: Complex, other: Complex) -> Complex:
        """Only the ratio of their radicals is evaluated."""
        if not (one.z or one.w) or not (other.z or other.w):
            return one if one.z or one.w else other
        if len(other.radical) < len(one.radical):
            one, other = other, one
        other = self.evaluated(other._replace(radical=_joined(other.radical, one.radical, -1)))
        return one.each(other, Number.__add__)._replace(radical=one.radical)

    def evaluated(self, value: Complex) -> Complex:
        """Without a radical."""
        radical, factor = value.radical, self.field.one
        if not radical:
            return value
        for squares, root in self.roots:
            if radical.get(squares[0], 0) % 2:
                radical, factor = _joined(radical, dict.fromkeys(squares, 1), -1), factor * root
        if odd := [square for square, power in radical.items() if power % 2]:
            base = self.product(square.base for square in odd if square.base)
            rest = self.product(square.number for square in odd if not square.base)
            if is_fixed := base.is_fixed:  # its sign is no choice, so it must be right
                base = self.field.number(base.above, base.below)
            root = base * self.solver.square_root(rest, base.near.conjugate(), is_fixed)
            self.roots.append((odd, root))
            factor *= root
        factor *= self.product(square.number ** (n // 2) for square, n in radical.items())
        return value.each(real(factor), Number.__mul__)

    def product(self, numbers: Iterable[Number]) -> Number:
        total = self.field.one
        for number in numbers:
            total *= number
        return total

    def carry_over(self, stale: set[int], image: Callable[[Number], Number] | None) -> None:
        """Without an image, what has a stale variable is forgotten."""
        touched = [each for each in self.squares if stale & (each.base or each.number).variables]
        if image:
            for square in touched:
                square.number, square.base = (
                    image(square.number),
                    square.base and image(square.base),
                )
            self.roots = [(squares, image(root)) for squares, root in self.roots]
        else:
            self.squares = [each for each in self.squares if each not in touched]
            self.roots = [
                (squares, root)
                for squares, root in self.roots
                if not stale & root.variables and set(squares).isdisjoint(touched)
            ]

    def _square(self, number: Number) -> Square:
        known = next((each for each in self.squares if each.number == number), None)
        if known is None:
            self.squares.append(known := Square(number))
        return known
