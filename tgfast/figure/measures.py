"""What is read off a figure: residuals for claims, margins for conditions, values for questions.

Residuals are signed, so that the solver can follow them, and relative to the lengths involved, so
that it gains nothing by shrinking a part of the figure. Where a claim has no meaning they are NaN.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import add, mul
from typing import TypeVar

from tgfast.figure.tape import Tape, Value
from tgfast.figure.vocabulary import (
    argument,
    bulge,
    cross,
    direction,
    distance,
    dot,
    rotation,
    turn,
    unit,
)
from tgfast.kernels.numeric import interpreter as op
from tgfast.language.facts import (
    AngleEquation,
    Condition,
    Goal,
    Inequality,
    Position,
    Predicate,
    Question,
    Relation,
)

_Point = TypeVar("_Point")
_ANCHORS = 6
_SLACK = 1e-4


def measure(tape: Tape, subject: Goal | Condition, points: Mapping[str, Value]) -> list[Value]:
    """Readings that all vanish if a claim holds, or are all positive if a condition does."""
    if isinstance(subject, Predicate | Position | Question):
        at = [points[name] for name in subject.points]
        if isinstance(subject, Predicate):
            return _predicate(subject.name, at, tape.value(float(subject.value or 0)))
        return _position(subject.name, at) if isinstance(subject, Position) else _ask(subject, at)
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
    return [excess if kind == "angle" or not terms else excess / _sum(map(abs, terms))]


def lenient_perpendicular(names: Sequence[str], points: Mapping[str, Value]) -> Value:
    """Also 0 if a segment has no length, so long as its ends are apart from the other's."""
    a, b, c, d = (points[name] for name in names)
    gaps = (abs(points[p] - points[q]) for p in names[:2] for q in names[2:] if p != q)
    slack = reduce(_least, gaps) * _SLACK
    return (
        dot(b - a, d - c)
        / (abs(b - a) + slack).apply(op.LENGTH)
        / (abs(d - c) + slack).apply(op.LENGTH)
    )


def spanning(points: Sequence[_Point], size: int) -> list[tuple[_Point, ...]]:
    """Subsets that tie each point to the first few, which are enough even with twins among them."""
    return [
        (*base, points[last])
        for last in range(len(points))
        for base in combinations(points[: min(last, _ANCHORS)], size - 1)
    ]


def _sum(values: Iterable[Value]) -> Value:
    return reduce(add, values)


def _least(a: Value, b: Value) -> Value:
    return (a + b - abs(a - b)) / 2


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


def _turn_between(a: Value, b: Value, c: Value, d: Value) -> Value:
    return direction(c, d) / direction(a, b)


def _mismatch(one: Value, other: Value) -> Value:
    return (one - other) / (one + other)


def _unless_flat(*at: Value) -> Value:
    """0, or NaN if all the points lie on one line."""
    return unit(_sum(abs(bulge(*triple)) for triple in spanning(at, 3))) * 0


def _off_circle(a: Value, b: Value, c: Value, d: Value) -> Value:
    """The determinant that vanishes on a circle, over a size that twins do not bring to 0."""
    determinant = cross((a - c) * (b - d), (a - d) * (b - c))
    triples = combinations((a, b, c, d), 3)
    products = _sum(abs((q - p) * (r - p) * (r - q)) for p, q, r in triples)
    reach = abs(b - a) + abs(c - a) + abs(d - a) + 1e-9
    return determinant / (reach * (products / 8 + reach * reach * 1e-6))


def _sides(a: Value, b: Value, c: Value) -> list[Value]:
    return _lengths((a, b, a, c, b, c))


def _predicate(name: str, at: Sequence[Value], number: Value) -> list[Value]:
    match name:
        case "coll":
            return [bulge(*triple) for triple in spanning(at, 3)]
        case "cyclic":
            guard = _unless_flat(*at)
            return [_off_circle(*four) + guard for four in spanning(at, 4)]
        case "para":
            return [cross(direction(*at[:2]), direction(*at[2:]))]
        case "perp":
            return [dot(direction(*at[:2]), direction(*at[2:]))]
        case "aconst":
            return [cross(_turn_between(*at), turn(number))]
        case "eqangle":
            return [cross(_turn_between(*at[:4]), _turn_between(*at[4:]))]
        case "cong":
            return [_mismatch(*_lengths(at))]
        case "rconst":
            ab, cd = _lengths(at)
            return [_mismatch(ab, cd * number)]
        case "eqratio":
            ab, cd, ef, gh = _lengths(at)
            return [_mismatch(ab * gh, cd * ef)]
        case "midp" | "same":
            m, a, b = at if name == "midp" else (*at, at[1])
            offset = (2 * m - a - b) / (distance(a, b) if name == "midp" else 2)
            return [offset, dot(offset, 1j)]
        case "circle":
            radius, *others = (distance(at[0], point) for point in at[1:])
            return [_mismatch(radius, other) + _unless_flat(*at[1:]) for other in others]
        case "simtri" | "contri":
            ours, theirs = _sides(*at[:3]), _sides(*at[3:])
            scale = ours[0] / theirs[0] if name == "simtri" else 1
            guard = _unless_flat(*at[:3]) + _unless_flat(*at[3:])
            return [_mismatch(a, b * scale) + guard for a, b in zip(ours, theirs, strict=True)]
    raise ValueError(f"unknown predicate {name}")


def _position(name: str, at: Sequence[Value]) -> list[Value]:
    match name:
        case "between":
            a, m, b = at
            share = (m - a) / (b - a)
            return [share, 1 - share]
        case "acute" | "obtuse":
            return [rotation(*at) * (1 if name == "acute" else -1)]
        case "same_side" | "opposite_side":
            p, q, a, b = at
            return [bulge(a, b, p) * unit(bulge(a, b, q)) * (1 if name == "same_side" else -1)]
        case "counter_clockwise":
            return [bulge(*at)]
        case "same_way":
            return [_turn_between(*at)]
        case "noncollinear":
            return [_sum(abs(bulge(*triple)) for triple in spanning(at, 3))]
        case "nonparallel" | "nonperpendicular":
            return [abs(dot(_turn_between(*at), 1j if name == "nonparallel" else 1))]
        case "same_turn":
            one, other = bulge(*at[:3]), bulge(*at[3:])
            return [one * unit(other), other * unit(one)]
        case "alike_angles" | "unlike_angles":
            one = dot(rotation(*at[:3]), 1)
            other = dot(rotation(*at[3:]), 1 if name == "alike_angles" else -1)
            return [one * unit(other), other * unit(one)]
        case "convex":
            return [side for index in range(len(at)) for side in _inward(at[index], at, index)]
        case "inside":
            return _inward(at[0], at[1:])
        case "outside":
            return [-reduce(_least, _inward(at[0], at[1:]))]
    raise ValueError(f"unknown condition {name}")


def _inward(point: Value, corners: Sequence[Value], corner: int | None = None) -> list[Value]:
    """How far the point is on the inner side of each edge, but for the edges at that corner."""
    orientation = unit(bulge(*corners[:3]))
    return [
        bulge(corners[end - 1], corners[end], point) * orientation
        for end in range(len(corners))
        if corner not in (end, (end - 1) % len(corners))
    ]


def _ask(question: Question, at: Sequence[Value]) -> list[Value]:
    if question.asks == "angle":
        return [_quantity(at[0].tape, "angle", at)]
    if question.asks == "turn":
        return [argument(_turn_between(*at))]
    ab, cd = _lengths(at)
    return [ab / cd]
