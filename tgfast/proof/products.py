"""Sums of products of lengths, which no table holds.

Such a sum is 0 if it is a known one, its model, with every term multiplied by one factor. The log
table shows that. Models are sums of lengths, sums of squares and collinear products, the
identities of Ptolemy and Stewart, and the sums of products that are given.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import isclose, lcm, prod
from typing import NamedTuple, TypeAlias

from tgfast.kernels.engine.database import MODULUS, Database
from tgfast.kernels.engine.rows import TABLES

Monomial: TypeAlias = tuple[int, ...]  # points, two a factor
Sum: TypeAlias = Sequence[tuple[Fraction, Monomial]]

_LOG, _LENGTH, _SQUARE = (TABLES.index(name) for name in ("log", "length", "square"))
_SIMPLEST = 1000  # the largest denominator of a constant ratio that is recognised
_ONE = Fraction(1)


class Model(NamedTuple):
    """Its terms are in the order of the sum that it shows."""

    source: str  # "length", "square", "given", or the name of an identity
    terms: Sum
    points: Sequence[int] = ()  # of the identity's instance
    entry: int = -1  # of the given sum


def find_model(
    database: Database, wanted: Sum, given: Iterable[Model], full: bool, deadline: float
) -> Model | None:
    """`wanted` must be true in the figure."""
    return next(_Matcher(database, wanted).models(given, full, deadline), None)


def dot_sign(database: Database, monomial: Monomial) -> int:
    """For PA·PB along a line: +1 if A and B are on one side of P."""
    p, a, _, b = monomial
    near, far = sorted((database.distance(p, a), database.distance(p, b)))
    return 1 if a == b or database.distance(a, b) < far + near / 2 else -1


def in_squares(database: Database, terms: Sum) -> Sum:
    """Twice a sum of collinear products, as a sum of squares."""
    squares: dict[Monomial, Fraction] = defaultdict(Fraction)
    for count, monomial in terms:
        p, a, _, b = monomial
        for sign, ends in ((1, (p, a)), (1, (p, b)), (-1, (a, b))):
            squares[tuple(sorted(ends))] += sign * count * dot_sign(database, monomial)
    return [(count, ends) for ends, count in squares.items() if count and ends[0] != ends[1]]


class _Matcher:
    def __init__(self, database: Database, wanted: Sum) -> None:
        self._database, self._wanted = database, wanted
        self._logs: dict[Monomial, int] = {
            ends: database.fingerprint(_LOG, *ends)
            for ends in permutations(range(database.point_count), 2)
            if database.apart(*ends)
        }
        first = self._log(wanted[0][1])
        self._offsets = [self._log(monomial) - first for _, monomial in wanted]

    def models(self, given: Iterable[Model], full: bool, deadline: float) -> Iterator[Model]:
        for model in given:
            yield from self._reordered(model)
        segments = [ends for ends in self._logs if ends[0] < ends[1]]
        triples = [
            triple
            for line in self._database.lines()
            for triple in permutations(line, 3)
            if triple[1] < triple[2] and self._are_apart(triple)
        ]
        for terms in self._scaled(segments):
            if self._knows(_LENGTH, terms):
                yield Model("length", terms)
        if full:
            products = [ends * 2 for ends in segments] + [(p, a, p, b) for p, a, b in triples]
            for terms in self._scaled(products):
                if self._knows(_SQUARE, in_squares(self._database, terms)):
                    yield Model("square", terms)
        for model in self._identities(triples):
            if time.monotonic() > deadline:
                return
            yield from self._reordered(model)

    def _identities(self, triples: Sequence[Monomial]) -> Iterator[Model]:
        """In any order of the points: only the right one is true in the figure."""
        terms: list[tuple[Fraction, Monomial]]
        if len(self._wanted) == 3:
            for circle in self._database.circles():
                for a, *others in filter(self._are_apart, combinations(circle, 4)):
                    for i in range(3):
                        b, c, d = others[i:] + others[:i]
                        terms = [(_ONE, (a, b, c, d)), (_ONE, (a, d, b, c)), (-_ONE, (a, c, b, d))]
                        yield Model("Ptolemy", terms, (a, b, c, d))
        if len(self._wanted) == 4:
            for d, b, c in triples:
                for a in range(self._database.point_count):
                    if dot_sign(self._database, (d, b, d, c)) < 0 and self._are_apart((a, b, d, c)):
                        terms = [(_ONE, (a, b, a, b, d, c)), (_ONE, (a, c, a, c, b, d))]
                        terms += [(-_ONE, (a, d, a, d, b, c)), (-_ONE, (b, c, b, d, d, c))]
                        yield Model("Stewart's theorem", terms, (a, b, d, c))

    def _are_apart(self, points: Sequence[int]) -> bool:
        return all(ends in self._logs for ends in combinations(points, 2))

    def _log(self, monomial: Monomial) -> int:
        return sum(self._logs[monomial[i : i + 2]] for i in range(0, len(monomial), 2)) % MODULUS

    def _size(self, monomial: Monomial) -> float:
        pairs = (monomial[i : i + 2] for i in range(0, len(monomial), 2))
        return prod(self._database.distance(*ends) for ends in pairs)

    def _knows(self, table: int, terms: Sum) -> bool:
        scale = lcm(*(count.denominator for count, _ in terms))
        return self._database.knows(table, [(int(count * scale), ends) for count, ends in terms])

    def _coefficients(self, monomials: Sequence[Monomial]) -> Sum | None:
        """The sum of these that is a multiple of the wanted one, if their ratios are simple."""
        scales = [
            self._size(wanted) / self._size(monomial)
            for (_, wanted), monomial in zip(self._wanted, monomials, strict=True)
        ]
        terms = []
        for (count, _), monomial, scale in zip(self._wanted, monomials, scales, strict=True):
            ratio = Fraction(scale / scales[0]).limit_denominator(_SIMPLEST)
            if not isclose(ratio, scale / scales[0], rel_tol=1e-10):
                return None
            terms.append((count * ratio, monomial))
        return terms

    def _scaled(self, monomials: Sequence[Monomial]) -> Iterator[Sum]:
        by_log = {self._log(monomial): monomial for monomial in reversed(monomials)}
        for first in by_log:
            chosen = [by_log.get((first + offset) % MODULUS, ()) for offset in self._offsets]
            if all(chosen) and (terms := self._coefficients(chosen)):
                yield terms

    def _reordered(self, model: Model) -> Iterator[Model]:
        if len(model.terms) != len(self._wanted):
            return
        logs = [self._log(monomial) for _, monomial in model.terms]
        for first in logs:
            left = list(zip(logs, model.terms, strict=True))
            order = []
            for offset in self._offsets:
                match = next(
                    (each for each in left if (each[0] - first - offset) % MODULUS == 0), None
                )
                if match is None:
                    break
                left.remove(match)
                order.append(match[1])
            else:
                terms = self._coefficients([monomial for _, monomial in order])
                if terms and len({a / b for (a, _), (b, _) in zip(terms, order, strict=True)}) == 1:
                    yield model._replace(terms=order)
