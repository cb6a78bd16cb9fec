"""What a claim that fails measures instead, in words."""

import cmath
import math
from collections.abc import Callable, Sequence

from tgfast.figure.normalisation import Frame
from tgfast.figure.residuals import spanning
from tgfast.language.facts import (
    AngleEquation,
    Claim,
    Condition,
    Goal,
    Points,
    Predicate,
    Relation,
)
from tgfast.language.plane import signed_area, turn
from tgfast.language.validation import groups_of
from tgfast.tolerances import VANISHING

_ORIENTED = ("eqangle", "aconst")  # reversing an angle changes what these say


def empty_segment(subject: Goal | Condition, points: Points) -> str:
    """Which of the subject's segments has ends that coincide; empty if none has."""
    size = Frame.around(points).scale
    for a, b in _segments(subject):
        if math.dist(points[a], points[b]) < VANISHING * size:
            return f"{a} and {b} coincide" if a != b else f"{a}{a} is not a segment"
    return ""


def lacking_meaning(subject: Goal | Condition, points: Points) -> str:
    """Why the subject cannot be measured in this figure; empty if it can."""
    if flaw := empty_segment(subject, points):
        return flaw
    size = Frame.around(points).scale
    for corners in subject.kind.polygons(subject.points) if isinstance(subject, Predicate) else ():
        places = [complex(*points[name]) for name in corners]
        areas = [signed_area(*triple) for triple in spanning(places, 3)]
        if max(map(abs, areas)) < VANISHING * size**2:
            return f"{', '.join(corners)} lie on one line"
    return ""


def discrepancy(claim: Claim, points: Points) -> str:
    """The values that the claim compares, as they are in this figure."""
    if flaw := lacking_meaning(claim, points):
        return flaw
    if isinstance(claim, Predicate):
        return _compare(claim, points)
    if isinstance(claim, AngleEquation):
        return ", ".join(_angle(points, *names) for _, names in claim.terms)
    if claim.of == "direction":
        total = sum(c * math.degrees(cmath.phase(_vector(points, *n))) for c, n in claim.terms)
        return f"the sum is {total % 180:.6g}°, not {float(claim.equals % 1 * 180):.6g}°"
    angles = [_angle(points, *names) for _, names in claim.terms if len(names) == 3]
    return ", ".join(
        [*(_length(points, *ends) for ends in dict.fromkeys(_segments(claim))), *angles]
    )


def with_angle_reversed(claim: Goal) -> Predicate | None:
    """The claim that someone who thinks in ordinary angles may have meant."""
    if not isinstance(claim, Predicate) or claim.name not in _ORIENTED:
        return None
    *rest, a, b, c, d = claim.points
    return Predicate(claim.name, (*rest, c, d, a, b), claim.value)


def _segments(subject: Goal | Condition) -> list[tuple[str, ...]]:
    if isinstance(subject, Relation | AngleEquation):
        return [
            ends
            for _, names in subject.terms
            for ends in groups_of(2, (*names[:2], *names[1:]) if len(names) == 3 else names)
        ]
    return subject.kind.segments(subject.points) if isinstance(subject, Predicate) else []


def _vector(points: Points, a: str, b: str) -> complex:
    return complex(*points[b]) - complex(*points[a])


def _length(points: Points, a: str, b: str) -> str:
    return f"{a}{b} = {abs(_vector(points, a, b)):.6g}"


def _ratio(points: Points, a: str, b: str, c: str, d: str) -> str:
    return f"{a}{b} : {c}{d} = {abs(_vector(points, a, b) / _vector(points, c, d)):.6g}"


def _degrees(points: Points, a: str, b: str, c: str, d: str) -> float:
    return math.degrees(turn(*(complex(*points[name]) for name in (a, b, c, d))))


def _turn(points: Points, a: str, b: str, c: str, d: str) -> str:
    return f"the turn from {a}{b} to {c}{d} is {_degrees(points, a, b, c, d) % 180:.6g}°"


def _angle(points: Points, a: str, b: str, c: str) -> str:
    return f"∠{a}{b}{c} = {abs(_degrees(points, b, a, b, c)):.6g}°"


_MEASURES: dict[str, Callable[..., str]] = {"": _length, ":": _ratio, "∠": _angle, "∡": _turn}


def _compare(fact: Predicate, points: Points) -> str:
    def write(mark: str, names: Sequence[str]) -> str:
        if mark != "value":
            return _MEASURES[mark](points, *names)
        if fact.kind.value == "ratio":
            return str(fact.constant)
        return f"{float(fact.constant % 1 * 180):.6g}°"

    names = fact.points
    if fact.kind.fixed_by:
        subsets = spanning(names, fact.kind.arity)
        names = max(subsets, key=lambda subset: _off_curve(points, *subset))
    return fact.kind.fill(fact.kind.failure, names, write)


def _off_curve(points: Points, a: str, b: str, c: str, d: str | None = None) -> float:
    """How far three points are from a line, or four from a circle."""
    if d is None:
        return abs(math.sin(math.radians(_degrees(points, b, a, b, c))))
    return abs(math.sin(math.radians(_degrees(points, c, a, c, b) - _degrees(points, d, a, d, b))))
