"""A row as a combination of a few others, in exact arithmetic."""

import random
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import gcd
from typing import TypeVar

from tgfast.checker.interface import Variable

_Key = TypeVar("_Key")
Number = int | Fraction
_Vector = Mapping[Variable, Number]
Weights = dict[int, Number]  # by the index of a row

_ORDERS = 12
_MOST_TO_THIN = 32  # rows in a combination; thinning tries all their pairs, again and again


def plus(
    first: Mapping[_Key, Number], factor: Number, second: Mapping[_Key, Number]
) -> dict[_Key, Number]:
    total = dict(first)
    for key, count in second.items():
        if value := total.get(key, 0) + factor * count:
            total[key] = value
        else:
            total.pop(key, None)
    return total


def sparse_weights(
    wanted: _Vector, rows: Sequence[Mapping[Variable, int]], whole: bool
) -> list[Weights]:
    """Several combinations, the sparsest first. `whole` allows integers only, as angles do."""
    first = _weights(wanted, rows, range(len(rows)), whole)
    if first is None or len(first) > _MOST_TO_THIN:
        return [] if first is None else [first]
    chance = random.Random(0)
    shapes = {_shape(row): index for index, row in reversed(list(enumerate(rows)))}
    found = [_fused(first, rows, shapes, whole)]
    for _ in range(_ORDERS):
        if len(best := min(found, key=_price)) <= 1:
            break
        near = {*wanted, *(variable for index in best for variable in rows[index])}
        far = [len(row.keys() - near) + len(row.keys() - wanted.keys()) / 4 for row in rows]
        order = sorted(range(len(rows)), key=lambda i: far[i] + 2 * chance.random())
        other = _fused(_weights(wanted, rows, order, whole) or best, rows, shapes, whole)
        found += [other] * (other not in found)
    return sorted(found, key=_price)


def _price(weights: Weights) -> float:
    return sum(1 + 0.3 * (abs(w) != 1) + (w.denominator != 1) for w in weights.values())


def _shape(row: _Vector) -> frozenset[tuple[Variable, int]]:
    """The same for all multiples of a row."""
    if not row or any(count.denominator != 1 for count in row.values()):
        return frozenset()
    unit = gcd(*map(int, row.values())) * (1 if row[min(row)] > 0 else -1)
    return frozenset((variable, int(count) // unit) for variable, count in row.items())


def _fused(
    weights: Weights,
    rows: Sequence[Mapping[Variable, int]],
    shapes: Mapping[frozenset[tuple[Variable, int]], int],
    whole: bool,
) -> Weights:
    """With one row in the place of any two that add up to it."""
    for first, second in combinations(weights, 2):
        total = plus(plus({}, weights[first], rows[first]), weights[second], rows[second])
        if (index := shapes.get(_shape(total))) is not None:
            variable = min(total)
            factor = Fraction(total[variable], rows[index][variable])
            if factor.denominator == 1 or not whole:
                others = {i: w for i, w in weights.items() if i not in (first, second)}
                return _fused(plus(others, factor, {index: 1}), rows, shapes, whole)
    return weights


def _weights(
    wanted: _Vector, rows: Sequence[_Vector], order: Iterable[int], whole: bool
) -> Weights | None:
    """From as few of the rows, in this order, as will do."""
    basis: dict[Variable, tuple[_Vector, Weights]] = {}

    def reduced(row: _Vector, weights: Weights) -> tuple[_Vector, Weights]:
        while row and (pivot := max(row)) in basis:
            base, base_weights = basis[pivot]
            factor, remainder = divmod(row[pivot], base[pivot])
            times = Fraction(row[pivot], base[pivot]) if remainder and not whole else factor
            row, weights = plus(row, -times, base), plus(weights, -times, base_weights)
            if pivot in row:
                break
        return row, weights

    rest, taken = wanted, Weights()
    for index in order:
        if not rest:
            break
        row, weights = reduced(rows[index], {index: 1})
        while row:  # Euclid's algorithm: a remainder displaces the row that left it
            displaced = basis.get(max(row))
            basis[max(row)] = row, weights
            row, weights = reduced(*displaced) if displaced else ({}, {})
        rest, taken = reduced(rest, taken)
    return None if rest else plus({}, -1, taken)
