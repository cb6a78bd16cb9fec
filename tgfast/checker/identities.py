"""What the checker's equations say of exact coordinates.

A point is a pair (z, z̄) of independent numbers. Twice a segment's direction is the argument
of z / z̄, and its squared length is z z̄. The record supplies the two things that are not rational
in these: products of lengths, and roots of unity. Each is confirmed by its power, and told from the
other roots by the figure.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, reduce
from operator import add, mul
from typing import Any

from flint import acb

from tgfast.checker import fields
from tgfast.checker.equations import Equation, Variable, segment, turns
from tgfast.checker.errors import ProofError, checking
from tgfast.checker.figure import Figure
from tgfast.checker.quotients import Quotient, Ring
from tgfast.language.facts import Question

_MOST_ORDER = 20_000  # of a root of unity
_MOST_VALUE_DEGREE = 200


class Coordinates:
    def __init__(self, figure: Figure, computation: Mapping[str, Any]) -> None:
        self.ring = Ring(computation)
        self.exact: dict[str, tuple[Quotient, Quotient]] = {}
        self.places: dict[str, tuple[acb, acb]] = {}
        entries = fields.field(computation, "points", dict)
        if entries.keys() != figure.points.keys():
            raise ProofError("it must give the coordinates of the problem's points, and no others")
        for name in figure.points:
            with checking(f"the point {name}"):
                if not isinstance(entries[name], list) or len(entries[name]) != 2:
                    raise ProofError("it needs a coordinate and its conjugate")
                (z, here), (w, mirrored) = map(self.ring.read, entries[name])
                self.exact[name], self.places[name] = (z, w), (here, mirrored)
        self.vector = cache(self._vector)
        self._slope, self._square = cache(self._slope_of), cache(self._square_of)
        self._lengths: dict[frozenset[Variable], Quotient] = {frozenset(): self.ring.constant(1)}
        self._turns = {1: self.ring.constant(1), 2: self.ring.constant(-1)}
        for entry in fields.list_field(computation, "lengths", dict):
            self._add_lengths(figure, fields.list_field(entry, "of", str), entry.get("is"))
        for order, entry in fields.field(computation, "turns", dict).items():
            self._add_turn(int(order), entry)

    def is_identity(self, stated: Equation) -> bool:
        """Raises unless the equation survives a similarity, which the coordinates leave out."""
        terms = stated.unknowns
        if stated.table in ("direction", "log"):
            if sum(count for ends, count in terms.items() if len(ends) == 2):
                raise ProofError("it changes as the figure is turned or scaled")
        elif len(set(map(len, terms))) > 1:
            raise ProofError("it changes as the figure is scaled")
        if stated.table == "direction":
            angle = turns(stated)
            if angle.denominator not in self._turns:
                raise ProofError(f"`turns` lacks a root of unity of order {angle.denominator}")
            powers = [(self._slope(*ends), n) for ends, n in terms.items()]
            return self._is_one([*powers, (self._turns[angle.denominator], angle.numerator)])
        if stated.table == "log":
            powers = [(self._square(*ends), n) for ends, n in terms.items()]
            return self._is_one(
                powers + [(self.ring.constant(x), 2 * n) for x, n in stated.constants]
            )
        power = 2 if stated.table == "square" else 1
        return self._sum([(n, _segments(ends) * power) for ends, n in terms.items()]).is_zero

    def is_constant(self, question: Question, coefficients: Sequence[int]) -> bool:
        """Whether the squared ratio or cosine is a root of this polynomial, and so cannot vary."""
        if not any(coefficients) or len(coefficients) > _MOST_VALUE_DEGREE:
            raise ProofError(f"a value needs a polynomial of 1 to {_MOST_VALUE_DEGREE} terms")
        at, constant = question.points, self.ring.constant
        a, b, c, d = at if len(at) == 4 else (at[1], at[0], at[1], at[2])
        if question.asks == "ratio":
            value = self._square(a, b) * self._square(c, d) ** -1
        else:
            value = constant(1) - self._squared_sine(a, b, c, d)
        terms = map(constant, reversed(coefficients))
        return reduce(lambda total, term: total * value + term, terms).is_zero

    def _is_one(self, powers: Sequence[tuple[Quotient, int]]) -> bool:
        """Whether their product is."""
        sides = ([base ** (n * sign) for base, n in powers if n * sign > 0] for sign in (1, -1))
        above, below = (reduce(mul, side) if side else self.ring.constant(1) for side in sides)
        return above.equals(below)

    def _vector(self, a: str, b: str) -> tuple[Quotient, Quotient]:
        (z, w), (other_z, other_w) = self.exact[a], self.exact[b]
        return other_z - z, other_w - w

    def _slope_of(self, a: str, b: str) -> Quotient:
        z, w = self.vector(a, b)
        return z * w**-1

    def _square_of(self, *ends: str) -> Quotient:
        """Of a length, or of the sine of an angle."""
        if len(ends) == 3:
            return self._squared_sine(ends[1], ends[0], ends[1], ends[2])
        return mul(*self.vector(*ends))  # type: ignore[no-any-return]

    def _squared_sine(self, a: str, b: str, c: str, d: str) -> Quotient:
        turn, constant = self._slope(c, d) * self._slope(a, b) ** -1, self.ring.constant
        return (turn - constant(1)) ** 2 * (turn * constant(-4)) ** -1

    def _sum(self, terms: list[tuple[int, list[Variable]]]) -> Quotient:
        """Times some term's lengths, so that the odd powers are products that the record gives."""
        odd = [frozenset(k for k, n in Counter(each).items() if n % 2) for _, each in terms]
        for extra in dict.fromkeys(odd):
            if all(each ^ extra in self._lengths for each in odd):
                break
        else:
            if terms:
                raise ProofError("`lengths` lacks a product that it needs")
        values = [self.ring.constant(0)]
        for (count, segments), own in zip(terms, odd, strict=True):
            powers = Counter([*segments, *extra]).items()
            squares = (self._square(*ends) ** (n // 2) for ends, n in powers if n > 1)
            values.append(
                reduce(mul, squares, self._lengths[own ^ extra] * self.ring.constant(count))
            )
        return reduce(add, values)

    def _add_lengths(self, figure: Figure, ends: Sequence[str], entry: object) -> None:
        if not ends or len(ends) % 4 or not set(ends) <= self.exact.keys():
            raise ProofError("`lengths` holds products of an even number of the problem's segments")
        segments = frozenset(_segments(ends))
        name = "·".join(figure.spell(each) for each in sorted(segments))
        with checking(name):
            if segments in self._lengths:
                raise ProofError("`lengths` gives it twice")
            value, near = self.ring.read(entry)
            if not (value**2 - reduce(mul, (self._square(*each) for each in segments))).is_zero:
                raise ProofError("its expression does not have the right square")
            if not near.real > abs(near.imag):
                raise ProofError("its expression is not positive in the figure")
        self._lengths[segments] = value
        figure.note(
            f"the expression for {name} is positive",
            *(a + b for a in segments for b in segments if a < b and {*a} & {*b}),
        )

    def _add_turn(self, order: int, entry: object) -> None:
        if not 2 < order <= _MOST_ORDER:
            raise ProofError(f"a root of unity has an order from 3 to {_MOST_ORDER:,}")
        value, near = self.ring.read(entry)
        is_near = abs(near - acb(0, math.tau / order).exp()) < 1 / order
        if not is_near or not (value**order - self.ring.constant(1)).is_zero:
            raise ProofError(f"`turns` does not give the first root of unity of order {order}")
        self._turns[order] = value


def _segments(ends: Sequence[str]) -> list[Variable]:
    return list(map(segment, ends[::2], ends[1::2]))
