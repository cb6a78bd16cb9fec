"""What a claim that fails measures instead, in words."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

from tgfast.figure.frame import Frame
from tgfast.figure.measures import spanning
from tgfast.kernels.numeric.interpreter import VANISHING
from tgfast.language.facts import (
    AngleEquation,
    Claim,
    Condition,
    Goal,
    Points,
    Predicate,
    Relation,
)

_ON_SEGMENTS = frozenset({"para", "perp", "cong", "eqangle", "eqratio", "aconst", "rconst"})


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
    for corners in _shapes(subject):
        places = [complex(*points[name]) for name in corners]
        areas = [((b - a).conjugate() * (c - a)).imag for a, b, c in spanning(places, 3)]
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
    if not isinstance(claim, Predicate) or claim.name not in ("eqangle", "aconst"):
        return None
    *rest, a, b, c, d = claim.points
    return Predicate(claim.name, (*rest, c, d, a, b), claim.value)


def _pairs(names: Sequence[str]) -> list[tuple[str, str]]:
    return list(zip(names[::2], names[1::2], strict=True))


def _segments(subject: Goal | Condition) -> list[tuple[str, str]]:
    if isinstance(subject, Relation | AngleEquation):
        return [
            ends
            for _, names in subject.terms
            for ends in _pairs((*names[:2], *names[1:]) if len(names) == 3 else names)
        ]
    if isinstance(subject, Predicate) and subject.name in _ON_SEGMENTS:
        return _pairs(subject.points)
    if isinstance(subject, Predicate) and subject.name == "midp":
        return _pairs(subject.points[1:])
    return []


def _shapes(subject: Goal | Condition) -> list[tuple[str, ...]]:
    """The sets of points that must not lie on one line."""
    match subject:
        case Predicate("cyclic", names):
            return [names]
        case Predicate("circle", names):
            return [names[1:]]
        case Predicate("simtri" | "contri", names):
            return [names[:3], names[3:]]
    return []


def _vector(points: Points, a: str, b: str) -> complex:
    return complex(*points[b]) - complex(*points[a])


def _length(points: Points, a: str, b: str) -> str:
    return f"{a}{b} = {abs(_vector(points, a, b)):.6g}"


def _ratio(points: Points, a: str, b: str, c: str, d: str) -> str:
    return f"{a}{b} : {c}{d} = {abs(_vector(points, a, b) / _vector(points, c, d)):.6g}"


def _degrees(points: Points, a: str, b: str, c: str, d: str) -> float:
    return math.degrees(cmath.phase(_vector(points, c, d) * _vector(points, a, b).conjugate()))


def _turn(points: Points, a: str, b: str, c: str, d: str) -> str:
    return f"the turn from {a}{b} to {c}{d} is {_degrees(points, a, b, c, d) % 180:.6g}°"


def _angle(points: Points, a: str, b: str, c: str) -> str:
    return f"∠{a}{b}{c} = {abs(_degrees(points, b, a, b, c)):.6g}°"


def _compare(fact: Predicate, points: Points) -> str:
    names = fact.points
    match fact.name:
        case "cong":
            return f"{_length(points, *names[:2])} but {_length(points, *names[2:])}"
        case "eqratio":
            return f"{_ratio(points, *names[:4])} but {_ratio(points, *names[4:])}"
        case "eqangle":
            return f"{_turn(points, *names[:4])} but {_turn(points, *names[4:])}"
        case "rconst":
            return f"{_ratio(points, *names)}, not {fact.value}"
        case "para" | "perp" | "aconst":
            wanted = 90 if fact.name == "perp" else float((fact.value or 0) % 1 * 180)
            return f"{_turn(points, *names)}, not {wanted:.6g}°"
        case "coll":
            triples = spanning(names, 3)
            a, b, c = max(triples, key=lambda t: _sine(_degrees(points, t[1], t[0], *t[1:])))
            return _angle(points, a, b, c)
        case "cyclic":
            a, b, c, d = max(spanning(names, 4), key=lambda four: _off_circle(points, *four))
            return f"{_turn(points, c, a, c, b)} but {_turn(points, d, a, d, b)}"
        case "simtri" | "contri":
            sides = zip(combinations(names[:3], 2), combinations(names[3:], 2), strict=True)
            return ", ".join(_ratio(points, *ours, *theirs) for ours, theirs in sides)
        case "midp":
            m, a, b = names
            return ", ".join(_length(points, *ends) for ends in ((a, m), (m, b), (a, b)))
    return ", ".join(_length(points, names[0], other) for other in names[1:])


def _sine(degrees: float) -> float:
    return abs(math.sin(math.radians(degrees)))


def _off_circle(points: Points, a: str, b: str, c: str, d: str) -> float:
    return _sine(_degrees(points, c, a, c, b) - _degrees(points, d, a, d, b))
