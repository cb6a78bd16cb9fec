"""Reading a claim in a figure: ordinary angles become directed ones by their orientation there."""

import math
from collections import Counter
from fractions import Fraction

from tgfast.language.facts import AngleEquation, Claim, Fact, Points, Predicate, Relation

# A flat angle is 0 modulo π with either sign, so rounding must not be what chooses one.
_FLAT_SINE = 1e-9
_VANISHING = 1e-7  # the checker relies on these two, so they do not follow tolerances.py

_Angle = tuple[str, str, str]


def turning(points: Points, a: str, b: str, c: str) -> int:
    """The sign that makes the ordinary angle ABC of ∡ABC, the turn from line BA to line BC."""
    (ax, ay), (bx, by), (cx, cy) = points[a], points[b], points[c]
    cross = (ax - bx) * (cy - by) - (ay - by) * (cx - bx)
    arms = math.hypot(ax - bx, ay - by) * math.hypot(cx - bx, cy - by)
    return -1 if cross < -_FLAT_SINE * arms else 1


def is_flat(points: Points, a: str, b: str, c: str) -> bool:
    return turning(points, a, b, c) == turning(points, c, b, a)


def to_fact(claim: Claim, points: Points) -> Fact:
    """The fact that says the same as `claim` in figures near this one."""
    if not isinstance(claim, AngleEquation):
        return _in_squares(claim) if _has_fallen_perpendicular(claim, points) else claim
    angles, equals = _directed_angles(claim, points)
    match angles:
        case [(1 | -1 as sign, (a, b, c))]:
            value = sign * equals % 1
            if value == Fraction(1, 2):
                return Predicate("perp", (b, a, b, c))
            return Predicate("aconst", (b, a, b, c), value)
        case [(1 | -1 as sign, (a, b, c)), (1 | -1 as other, (d, e, f))] if equals == 0:
            if sign == other:
                d, f = f, d
            return Predicate("eqangle", (b, a, b, c, e, d, e, f))
    return _direction_relation(angles, equals)


def _has_fallen_perpendicular(fact: Fact, points: Points) -> bool:
    """As AH ⟂ BC has, where the orthocentre H falls on A."""
    if not isinstance(fact, Predicate) or fact.name != "perp":
        return False
    a, b, c, d = (points[name] for name in fact.points)
    short, long = sorted((math.dist(a, b), math.dist(c, d)))
    return short < _VANISHING * long


def _in_squares(perpendicular: Fact) -> Relation:
    """AB ⟂ CD as AC² − AD² = BC² − BD², which keeps its meaning if A and B coincide."""
    a, b, c, d = perpendicular.points
    terms = ((1, (a, c)), (-1, (a, d)), (-1, (b, c)), (1, (b, d)))
    kept = tuple((Fraction(sign), ends) for sign, ends in terms if ends[0] != ends[1])
    return Relation("square", kept, Fraction(0))


def _directed_angles(
    equation: AngleEquation, points: Points
) -> tuple[list[tuple[int, _Angle]], Fraction]:
    """The equation in directed angles, with coprime integer coefficients.

    Scaling comes first, because it is sound for real angles but not modulo π.
    """
    merged: dict[_Angle, Fraction] = {}
    for coefficient, (a, b, c) in equation.terms:
        angle = (c, b, a) if (c, b, a) in merged else (a, b, c)
        merged[angle] = merged.get(angle, Fraction(0)) + coefficient
    scale = Fraction(
        math.lcm(*(coefficient.denominator for coefficient in merged.values())),
        math.gcd(*(coefficient.numerator for coefficient in merged.values())) or 1,
    )
    angles = [
        (int(coefficient * scale) * turning(points, *angle), angle)
        for angle, coefficient in merged.items()
        if coefficient
    ]
    return angles, equation.equals * scale % 1


def _direction_relation(angles: list[tuple[int, _Angle]], equals: Fraction) -> Relation:
    lines: Counter[tuple[str, ...]] = Counter()
    for coefficient, (a, b, c) in angles:
        lines[tuple(sorted((b, a)))] -= coefficient
        lines[tuple(sorted((b, c)))] += coefficient
    terms = tuple((Fraction(count), line) for line, count in lines.items() if count)
    return Relation("direction", terms, equals)
