"""Many equations, measured on many figures at once.

Figures are the columns of an array with a row a point. They are either complex floats or mpmath
numbers, and the same code serves both.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, Self, TypeAlias

import mpmath
import numpy as np
from numpy.typing import NDArray

from soundness.equations import Equation, Measure, Places, equations_of, in_parts
from tgfast.language.facts import Fact

Array: TypeAlias = NDArray[Any]

PRECISE = mpmath.mp.clone()
PRECISE.dps = 70


class _Arithmetic(NamedTuple):
    pi: Any
    angle: Callable[[Array], Array]
    log: Callable[[Array], Array]
    imag: Callable[[Array], Array]


_FLOATS = _Arithmetic(np.pi, np.angle, np.log, np.imag)
_DIGITS = _Arithmetic(
    +PRECISE.pi, *(np.frompyfunc(each, 1, 1) for each in (PRECISE.arg, PRECISE.ln, PRECISE.im))
)


class System:
    def __init__(self, terms: Array, starts: Array, constants: Sequence[Fraction | int]) -> None:
        """The equations' terms stand end to end, one a row, and each equation has its start."""
        self._starts, self._constants = starts, constants
        self._counts, self._measures = terms[:, :1], terms[:, 1]
        self._points = terms[:, 2:].T
        self._is_turn = (self._measures[starts] == Measure.DIRECTION)[:, None]
        self._weights = np.maximum.reduceat(np.abs(self._counts), starts)
        self._groups = [
            (measure, rows := np.flatnonzero(self._measures == measure), self._points[:, rows])
            for measure in set(self._measures.tolist())
        ]

    @classmethod
    def of(cls, equations: Sequence[Equation]) -> Self:
        terms = np.array([term for each in equations for term in each.terms], np.int64)
        starts = list(accumulate((len(each.terms) for each in equations), initial=0))[:-1]
        constants = [each.constant for each in equations]
        return cls(terms.reshape(-1, 5), np.array(starts, np.intp), constants)

    @classmethod
    def of_facts(cls, facts: Iterable[Fact], places: Places) -> Self:
        parts = (part for fact in facts for part in in_parts(fact, places))
        return cls.of([equation for part in parts for equation in equations_of(part)])

    def errors(self, figures: Array, instances: Array | None = None) -> Array:
        """By equation and figure. Each row of `instances` renames the points, on a first axis."""
        arithmetic = _arithmetic_of(figures)
        targets = self._float_targets if arithmetic is _FLOATS else self._precise_targets
        return self._reduced(self._sums(figures, instances) - targets, arithmetic)

    def changes(self, figures: Array) -> Array:
        """Of each sum, from the first figure to each of the others."""
        sums = self._sums(figures, None)
        return self._reduced(sums[:, 1:] - sums[:, :1], _arithmetic_of(figures))

    def gradients(self, figures: Array) -> Array:
        """Of the errors, by figure, equation and point, each as a complex number."""
        slopes = np.zeros((len(self._counts), *figures.shape), np.complex128)
        for measure, rows, (a, b, vertex) in self._groups:
            if measure == Measure.SINE:
                u, v = figures[a] - figures[vertex], figures[b] - figures[vertex]
                cotangent = (v / u).real / (v / u).imag
                at_a, at_b = -1j * cotangent / u.conj(), 1j * cotangent / v.conj()
                slopes[rows, vertex] = -at_a - at_b
            else:
                at_b = _slope(measure, figures[b] - figures[a])
                at_a = -at_b
            slopes[rows, a] += at_a
            slopes[rows, b] += at_b
        sums = np.add.reduceat(slopes * self._counts[..., None], self._starts)
        return np.ascontiguousarray((sums / self._weights[..., None]).transpose(2, 0, 1))

    def only(self, numbers: Iterable[int]) -> "System":
        return System.of([self.equation(number) for number in numbers])

    def equation(self, number: int) -> Equation:
        ends = [*self._starts[1:], len(self._counts)]
        columns = np.column_stack((self._counts, self._measures, self._points.T))
        rows = columns[self._starts[number] : ends[number]].tolist()
        terms = [(count, Measure(measure), a, b, vertex) for count, measure, a, b, vertex in rows]
        return Equation(terms, self._constants[number])

    @cached_property
    def _float_targets(self) -> Array:
        constants = np.array([float(each) for each in self._constants]).reshape(-1, 1)
        targets: Array = np.where(self._is_turn, np.pi * constants, np.log(np.abs(constants)))
        return targets

    @cached_property
    def _precise_targets(self) -> Array:
        constants = [PRECISE.mpf(each.numerator) / each.denominator for each in self._constants]
        pairs = zip(self._is_turn[:, 0], constants, strict=True)
        targets = [_DIGITS.pi * each if is_turn else PRECISE.ln(each) for is_turn, each in pairs]
        return np.array(targets, object).reshape(-1, 1)

    def _sums(self, figures: Array, instances: Array | None) -> Array:
        arithmetic = _arithmetic_of(figures)
        named = figures if instances is None else figures[instances]
        shape = (*named.shape[:-2], len(self._counts), named.shape[-1])
        values = np.empty(shape, float if arithmetic is _FLOATS else object)
        for measure, rows, (a, b, vertex) in self._groups:
            start, end = named.take(a, -2), named.take(b, -2)
            if measure < Measure.SINE:
                values[..., rows, :] = _measured(measure, end - start, arithmetic)
                continue
            u, v = start - named.take(vertex, -2), end - named.take(vertex, -2)
            sine = np.abs(arithmetic.imag(v * u.conj())) / np.abs(u * v)
            size = sine if measure == Measure.SINE else np.abs(end - start) / sine
            values[..., rows, :] = arithmetic.log(size)
        sums: Array = np.add.reduceat(values * self._counts, self._starts, -2)
        return sums

    def _reduced(self, sums: Array, arithmetic: _Arithmetic) -> Array:
        half_turn = np.array(arithmetic.pi)
        turns = (sums + half_turn / 2) % half_turn - half_turn / 2
        errors: Array = np.where(self._is_turn, turns, sums) / self._weights
        return errors


def _arithmetic_of(figures: Array) -> _Arithmetic:
    return _DIGITS if figures.dtype == object else _FLOATS


def _measured(measure: int, vectors: Array, arithmetic: _Arithmetic) -> Array:
    match measure:
        case Measure.DIRECTION:
            return arithmetic.angle(vectors)
        case Measure.LOG:
            return arithmetic.log(np.abs(vectors))
        case Measure.WIDTH | Measure.HEIGHT:
            return arithmetic.imag(vectors * (1j if measure == Measure.WIDTH else 1))
    sizes: Array = np.abs(vectors) ** (2 if measure == Measure.SQUARE else 1)
    return sizes


def _slope(measure: int, vectors: Array) -> Array:
    """The measure's gradient in the segment's second end."""
    match measure:
        case Measure.DIRECTION | Measure.LOG:
            return (1j if measure == Measure.DIRECTION else 1) / vectors.conj()
        case Measure.WIDTH | Measure.HEIGHT:
            return np.full_like(vectors, 1 if measure == Measure.WIDTH else 1j)
    return 2 * vectors if measure == Measure.SQUARE else vectors / np.abs(vectors)
