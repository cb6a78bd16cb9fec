"""A number in many figures at once, with the arithmetic of one. Where it fails it is NaN."""

import cmath
import math
import operator
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any, TypeAlias

# Samples, or a plain number. A line has two of its points, and a circle its centre and a point.
Value: TypeAlias = Any

COUNT = 96


def _sign(function: Callable[..., Any], is_reflected: bool = False) -> Callable[..., "Samples"]:
    if is_reflected:
        return lambda self, other: sampled(function, other, self)
    return lambda *operands: sampled(function, *operands)


class Samples:
    __slots__ = ("numbers",)

    def __init__(self, numbers: list[Any]) -> None:
        self.numbers = numbers

    def __getitem__(self, at: int | slice) -> Any:
        return self.numbers[at]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.numbers)

    __add__ = __radd__ = _sign(operator.add)
    __mul__ = __rmul__ = _sign(operator.mul)
    __sub__, __rsub__ = _sign(operator.sub), _sign(operator.sub, True)
    __truediv__, __rtruediv__ = _sign(operator.truediv), _sign(operator.truediv, True)
    __pow__, __abs__ = _sign(operator.pow), _sign(abs)
    conjugate = _sign(operator.methodcaller("conjugate"))
    real = property(_sign(operator.attrgetter("real")))
    imag = property(_sign(operator.attrgetter("imag")))


def sampled(function: Callable[..., Any], *operands: Value) -> Samples:
    """Its value in each sample."""
    columns = [each.numbers if type(each) is Samples else repeat(each, COUNT) for each in operands]
    results, numbers = map(function, *columns), list[Any]()
    while True:
        try:
            numbers.extend(results)
            return Samples(numbers)
        except (ArithmeticError, ValueError):  # `results` goes on with the next sample
            numbers.append(math.nan)


def root(square: Samples) -> Samples:
    return sampled(math.sqrt, square)


def phase(vector: Samples) -> Samples:
    return sampled(cmath.phase, vector)


def unit(vector: Value) -> Value:
    return vector / abs(vector)


def signed(number: Samples, sign: Samples) -> Samples:
    """The number, negated where `sign` is negative."""
    return number * sampled(math.copysign, 1, sign)
