"""Solving for one unknown: within the field, by a change of parameter, or by adjoining a root."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial, reduce
from typing import NoReturn

from flint import acb, acb_poly, fmpz, fmpz_poly
from flint.utils.flint_exceptions import DomainError

from tgfast.algebra.branching import Branching
from tgfast.algebra.field import (
    ONE,
    ROOTS,
    UNKNOWN,
    VARIABLES,
    Field,
    Number,
    Polynomial,
    ZeroDivisorError,
    coefficients,
    variables_of,
)
from tgfast.algebra.work import NoFigureError, UndecidedError

MOST_ROOT_DEGREE = 24
_NUDGE = 1e-4  # a factor that vanishes in the figure grows manyfold over this distance


class FieldChangedError(Exception):
    """The `stale` variables have lost their meaning, and `image` carries a number over.

    If that `is_faithful`, no figure and no branch was lost.
    """

    def __init__(self, stale: set[int], image: Callable[[Number], Number], is_faithful: bool):
        self.stale, self.image, self.is_faithful = stale, image, is_faithful


def substituted(number: Number, images: dict[int, Callable[[], Number]]) -> Number:
    field = number.field

    def image(polynomial: Polynomial) -> Number:
        variable = min(variables_of(polynomial) & images.keys(), default=None)
        if variable is None:
            return field.number(polynomial)
        value = images[variable]()
        parts = map(image, reversed(coefficients(polynomial, variable)))
        return reduce(lambda total, part: total * value + part, parts)

    return image(number.above) / image(number.below)


class Solver:
    def __init__(self, field: Field, branching: Branching, most_terms: int) -> None:
        self.field, self.branching = field, branching
        # Of a radicand that a change of parameter may turn into a square.
        self.most_terms = most_terms
        # Whether the parameters miss some figures, which are limits of those that they reach.
        self.has_gaps = False
        # Solutions of equations that proved reducible, by their coefficients.
        self.solved: list[tuple[Sequence[Polynomial], Number]] = []
        self.unities: dict[int, Number] = {}
        self._new_square: Number | None = None

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        """While the field changes, nothing can be left for later, and no other change can start."""
        work = self.field.work
        saved, work.pause, self.most_terms = (work.pause, self.most_terms), math.inf, -1
        try:
            yield
        except ZeroDivisorError:
            raise UndecidedError("the equation of a root is reducible") from None
        finally:
            work.pause, self.most_terms = saved

    def square_root(self, square: Number, near: complex, is_definite: bool = False) -> Number:
        """If it `is_definite`, the root of a constant is the one that `near` shows, in any figure.

        The sign of a new root is no choice, for an identity holds of both.
        """
        if not square:
            return square
        is_fixed = is_definite and square.is_fixed
        levels = [k for k, root in sorted(self.field.roots.items()) if root.is_square_root]
        if found := self._within(square, levels):
            root, is_new = self.field.number(found.above, found.below), square == self._new_square
            self._new_square = None
        else:
            root, is_new = self._new_square_root(square, is_fixed)
        misses = [abs(root.near - near), abs(root.near + near)]
        if is_new or (is_fixed and root.is_fixed):
            return -root if misses[1] < misses[0] else root
        return -root if self.branching.choose(misses) else root

    def solve(self, parts: Sequence[Number], near: complex, is_definite: bool = False) -> Number:
        """A root of the polynomial with these coefficients, from the constant term up."""
        field = self.field
        if not parts[-1]:
            raise UndecidedError("an equation loses its leading term")
        lower = [part / parts[-1] for part in parts[:-1]]
        if len(lower) == 1:
            return -lower[0]
        if len(lower) == 2:
            middle = lower[1] / -2
            square = middle * middle - lower[0]
            return middle + self.square_root(square, near - middle.near, is_definite)
        if len(lower) > MOST_ROOT_DEGREE:
            raise UndecidedError(f"it needs a root of degree {len(lower)}")
        is_fixed = is_definite and all(part.is_fixed for part in lower)
        scale = field.number(reduce(lambda a, b: a * b / a.gcd(b), (each.below for each in lower)))
        index = field.spare_root(set().union(*(part.variables for part in lower)))
        cleared = [(part * scale).above for part in (*lower, field.one)]
        equation = sum((part * VARIABLES[index] ** k for k, part in enumerate(cleared)), ONE * 0)
        factor = self.vanishing_factor(equation, {index: acb(near)}, is_fixed)
        if factor.degrees()[index] < len(lower):
            smaller = [field.number(part) for part in coefficients(factor, index)]
            return self.solve(smaller, near, is_definite)
        if not any(lower[1:]):
            self._change_parameter(-lower[0], len(lower))
        monic = [(part * scale ** (len(lower) - k)).above for k, part in enumerate(lower)]
        return self._root_of(monic, near * scale.near, is_fixed)[0] / scale

    def unity(self, turns: Fraction) -> Number:
        """The number e^(2πi × turns)."""
        order, result = turns.denominator, self.field.one
        if order > MOST_ROOT_DEGREE**3:
            raise UndecidedError(f"it needs a root of unity of order {order}")
        for prime, exponent in fmpz(order).factor():
            power = int(prime**exponent)
            count = turns.numerator * pow(order // power, -1, power) % power
            result *= self._primitive_unity(int(prime), power) ** count
        return result

    def vanishing_factor(
        self, polynomial: Polynomial, unknown: dict[int, acb] | None = None, is_fixed: bool = False
    ) -> Polynomial:
        """The factor that is 0 on this branch. With an `unknown`, one in which that occurs."""
        field, factors, misses = self.field, [], []
        for factor, _ in field.factors(polynomial)[1]:
            if unknown and variables_of(factor).isdisjoint(unknown):
                continue
            miss = self._miss(factor, field.values | (unknown or {}))
            if miss < _NUDGE or not field.is_fixed(factor):
                factors.append(factor)
                misses.append(miss)
        if not factors or (self.branching.follows_figure and not min(misses) < _NUDGE):
            raise NoFigureError("an equation has no solution near the figure")
        if is_fixed:
            return factors[misses.index(min(misses))]
        return factors[self.branching.choose(misses, is_factor=True)]

    def vanishes(self, polynomial: Polynomial) -> bool:
        """In the figure, if this branch follows one."""
        return self.branching.follows_figure and self._miss(polynomial, self.field.values) < _NUDGE

    def _miss(self, polynomial: Polynomial, values: dict[int, acb]) -> float:
        """Its size there, as a share of its size nearby."""
        nudged = {
            k: x + cmath.rect(_NUDGE * (float(abs(x)) + _NUDGE), k * k) for k, x in values.items()
        }
        here, nearby = (abs(self.field.evaluate(polynomial, at)) for at in (values, nudged))
        return float(here / nearby)

    def _primitive_unity(self, prime: int, order: int) -> Number:
        field = self.field
        if order not in self.unities:
            if order > prime:
                lower = self._primitive_unity(prime, order // prime)
                parts = [-lower, *[field.constant(0)] * (prime - 1), field.one]
            else:
                parts = [field.constant(int(c)) for c in fmpz_poly.cyclotomic(prime).coeffs()]
            self.unities[order] = self.solve(parts, cmath.rect(1, math.tau / order), True)
        return self.unities[order]

    def _within(self, square: Number, levels: Sequence[int]) -> Number | None:
        """A square root in the field. None is missed if all the field's roots are square roots."""
        field = self.field
        if not levels:
            field.work.charge(20 * (len(square.above) + len(square.below)))
            try:
                return field.number(square.above.sqrt(), square.below.sqrt(), UNKNOWN)
            except DomainError:
                return None
        top, *lower = levels
        root = field.number(VARIABLES[top], near=UNKNOWN)
        radicand = field.number(-field.roots[top].lower[0], near=UNKNOWN)
        if top not in square.variables:
            if found := self._within(square, lower):
                return found
            found = self._within(square / radicand, lower)
            return found and found * root
        a, b = (field.number(c, square.below, UNKNOWN) for c in coefficients(square.above, top))
        if norm := self._within(a * a - b * b * radicand, lower):
            for half in ((a + norm) / 2, (a - norm) / 2):
                if half and (found := self._within(half, lower)):
                    return found + b / (found * 2) * root
        return None

    def _new_square_root(self, square: Number, is_fixed: bool) -> tuple[Number, bool]:
        field, radicand, outside = self.field, ONE, [ONE, ONE]
        for side, polynomial in enumerate((square.above, square.below)):
            content, factors = field.factors(polynomial, fully=False)
            primes = fmpz(abs(content)).factor(trial_limit=100)
            radicand *= -1 if content < 0 else 1
            for factor, power in (*factors, *((ONE * p, int(n)) for p, n in primes)):
                radicand = field.product(radicand, factor) if power % 2 else radicand
                outside[side] = field.product(outside[side], factor ** ((power + side) // 2))
        if len(radicand) <= self.most_terms:
            self._change_parameter(field.number(radicand), 2, square)
        near = complex(field.evaluate(radicand).sqrt())
        root, is_new = self._root_of([-radicand, ONE * 0], near, is_fixed)
        return root * field.number(outside[0], outside[1]), is_new

    def _root_of(
        self, lower: Sequence[Polynomial], near: complex, is_fixed: bool
    ) -> tuple[Number, bool]:
        for known, root in self.solved:
            if known == lower and (len(lower) == 2 or cmath.isclose(root.near, near, rel_tol=1e-6)):
                return root, False
        numbers = [*map(self.field.evaluate, lower), acb(1)]
        try:
            values = [(-numbers[0]).sqrt()] if len(lower) == 2 else []
            values = values or acb_poly(numbers).roots(tol=1e-40, maxprec=1000)
        except ValueError:
            raise UndecidedError("two roots of an equation coincide in the figure") from None
        value = min(values, key=lambda each: abs(complex(each) - near))
        return self.field.adjoin(lower, value, is_fixed), True

    def _change_parameter(self, power: Number, degree: int, square: Number | None = None) -> None:
        """Makes the number a perfect power, if it is linear in a parameter or a ratio of such.

        So a triangle at 1, b, c comes to lie at 1, b², c² once its incentre is needed.
        """
        field, used = self.field, power.variables
        if len(power.above) + len(power.below) > self.most_terms + 1 or used & set(ROOTS):
            return
        sides = [field.factors(each)[1] for each in (power.above, power.below)]
        for index in sorted(used - field.beneath(set(field.roots)), reverse=True):
            upper, under = (
                [each for each, n in side for _ in range(n * each.degrees()[index])]
                for side in sides
            )
            if degree == 2 and len(upper) == 2 and upper[0] != upper[1]:
                under.append(upper.pop())  # pq is a square if p/q is
                power /= field.number(under[0] ** 2)
            if len(upper) <= 1 and len(under) <= 1:
                self._substitute(index, [*upper, ONE][0], [*under, ONE][0], power, degree, square)

    def _substitute(
        self,
        index: int,
        upper: Polynomial,
        under: Polynomial,
        power: Number,
        degree: int,
        square: Number | None,
    ) -> NoReturn:
        field, ratio = self.field, self.field.number(upper, under)
        scale = (power / ratio) ** (degree - 1)
        (b, a), (d, c) = (
            map(field.number, (*coefficients(each, index), ONE * 0)[:2]) for each in (upper, under)
        )
        with self.undisturbed():
            field.values[index] = acb((ratio / scale).near ** (1 / degree))
            ratio = field.number(VARIABLES[index]) ** degree * scale
            value = (ratio * d - b) / (a - ratio * c)
            image = partial(substituted, images={index: lambda: value})
            self.has_gaps, self._new_square = True, square and image(square)
        raise FieldChangedError({index}, image, is_faithful=True)
