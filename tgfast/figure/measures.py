"""What is read off a figure: residuals for claims, margins for conditions, values for questions."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add, mul

from tgfast.figure.instructions import Tape, Value
from tgfast.figure.recipes import evaluate
from tgfast.figure.residuals import least
from tgfast.figure.vocabulary import (
    argument,
    direction,
    distance,
    dot,
    rotation,
    turn,
)
from tgfast.kernels.numeric import interpreter as op
from tgfast.language.facts import (
    AngleEquation,
    Condition,
    Goal,
    Inequality,
    Negation,
    Position,
    Predicate,
    Question,
    Relation,
)
from tgfast.tolerances import DISTINCT

_SLACK = 1e-4


def measure(tape: Tape, subject: Goal | Condition, points: Mapping[str, Value]) -> list[Value]:
    """Readings that all vanish if a claim holds, or are all positive if a condition does."""
    if isinstance(subject, Predicate | Position | Question):
        return _tested(tape, subject, [points[name] for name in subject.points])
    if isinstance(subject, Negation):
        misses = (  # a margin that is too slight to count as met counts as missed
            least(dot(each, 1) - 2 * DISTINCT, tape.value(0))
            if isinstance(claim, Condition)
            else each
            for claim in subject.claims
            for each in measure(tape, claim, points)
        )
        return [reduce(add, (abs(dot(miss, 1)) for miss in misses))]
    kind = "angle" if isinstance(subject, AngleEquation) else subject.of
    terms = [
        _quantity(tape, kind, [points[name] for name in names]) * float(coefficient)
        for coefficient, names in subject.terms
    ]
    total = reduce(add, terms, tape.value(0))
    number = subject.exceeds if isinstance(subject, Inequality) else subject.equals
    if isinstance(subject, Relation) and kind == "direction":
        return [dot(turn(total - float(number % 1)), 1j)]
    if kind == "log":
        above = math.log(number.numerator) if number > 0 else math.nan
        return [total - (above - math.log(number.denominator))]
    excess = total - float(number)
    return [excess if kind == "angle" or not terms else excess / reduce(add, map(abs, terms))]


def lenient_perpendicular(names: Sequence[str], points: Mapping[str, Value]) -> Value:
    """Also 0 if a segment has no length, so long as its ends are apart from the other's."""
    a, b, c, d = (points[name] for name in names)
    gaps = (abs(points[p] - points[q]) for p in names[:2] for q in names[2:] if p != q)
    slack = least(*gaps) * _SLACK
    return (
        dot(b - a, d - c)
        / (abs(b - a) + slack).apply(op.LENGTH)
        / (abs(d - c) + slack).apply(op.LENGTH)
    )


def _quantity(tape: Tape, kind: str, at: Sequence[Value]) -> Value:
    if kind == "angle":
        return abs(argument(rotation(*at)))
    if kind == "direction":
        return argument(direction(*at))
    if kind == "log":
        size = distance(*at) if len(at) == 2 else dot(rotation(*at), 1j).apply(op.LENGTH)
        return size.apply(op.LOG)
    factors = _lengths(at) * (2 if kind == "square" else 1)
    return reduce(mul, factors) if factors else tape.value(1)


def _lengths(ends: Sequence[Value]) -> list[Value]:
    return [distance(a, b) for a, b in zip(ends[::2], ends[1::2], strict=True)]


def _tested(tape: Tape, subject: Predicate | Position | Question, at: list[Value]) -> list[Value]:
    scope: dict[str, object] = dict(zip(subject.kind.slots, at, strict=False), points=at)
    if isinstance(subject, Predicate):
        scope["value"] = tape.value(float(subject.value or 0))
    *_, (_, readings) = evaluate(subject.kind.test, scope)
    return [readings] if isinstance(readings, Value) else list(readings)
