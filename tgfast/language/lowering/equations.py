"""Turns an equation or an inequality into the simplest statement that says the same."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from math import isqrt
from operator import and_

from tgfast.language.errors import InputError
from tgfast.language.facts import (
    AngleEquation,
    Claim,
    Fact,
    Inequality,
    Predicate,
    Relation,
    Term,
)
from tgfast.language.formats.paper_facts import arms
from tgfast.language.polynomials import ONE, Monomial, Polynomial, Quotient

_ZERO = Fraction(0)
_RIGHT_ANGLE = Fraction(1, 2)


def equation(difference: Quotient) -> Claim:
    """The claim that `difference` is zero."""
    kind = _kind(difference)
    if kind == "length":
        return _length_equation(_reduced(difference.above))
    terms, constant = _linear(difference.above)
    if kind == "direction":
        return simplest(Relation("direction", terms, constant % 1))
    if len(terms) == 1 and constant == terms[0][0] * _RIGHT_ANGLE:
        return Predicate("perp", arms(terms[0][1]))
    return AngleEquation(terms, constant)


def inequality(difference: Quotient) -> Inequality:
    """The condition that `difference` is positive."""
    kind = _kind(difference)
    if kind == "direction":
        raise InputError("directed angles have no order; compare ordinary ones: `angle(ABC)`")
    if kind == "angle":
        return Inequality("angle", *_linear(difference.above))
    return Inequality("product", _products(_reduced(difference.above)), _ZERO)


def simplest(fact: Fact) -> Fact:
    """A predicate in place of a relation, where there is one that says the same."""
    if isinstance(fact, Predicate) or fact.of not in ("direction", "log"):
        return fact
    is_small = sum(abs(coefficient) for coefficient, _ in fact.terms) <= 4
    if not is_small or any(c.denominator != 1 or len(points) != 2 for c, points in fact.terms):
        return fact
    plus = [points for c, points in fact.terms for _ in range(int(c))]
    minus = [points for c, points in fact.terms for _ in range(int(-c))]
    match fact.of, plus, minus, fact.equals % 1 if fact.of == "direction" else fact.equals:
        case "direction", [end], [start], turn:
            name = {_ZERO: "para", _RIGHT_ANGLE: "perp"}.get(turn, "aconst")
            return Predicate(name, start + end, turn if name == "aconst" else None)
        case "direction", [b, c], [a, d], 0:
            return Predicate("eqangle", a + b + c + d)
        case "log", [a], [b], ratio:
            return Predicate("cong", a + b) if ratio == 1 else Predicate("rconst", a + b, ratio)
        case "log", [a, d], [b, c], 1 if (a, b) != (d, c):
            return Predicate("eqratio", a + b + c + d)
        case "log", [a, d], [b, c], square if (a, b) == (d, c):
            root = Fraction(isqrt(square.numerator), isqrt(square.denominator))
            if root**2 == square:
                return simplest(Relation("log", ((Fraction(1), a), (Fraction(-1), b)), root))
    return fact


def _kind(difference: Quotient) -> str:
    """Which of length, angle and direction the equation is about."""
    kinds = {atom.kind for monomial in difference.above for atom in monomial}
    if not kinds - {"degree"}:
        raise InputError("no length or angle is left once the terms are collected")
    if kinds <= {"length", "sine"}:
        return "length"
    if kinds & {"length", "sine"}:
        raise InputError("lengths and angles cannot be mixed in one equation")
    if {"angle", "direction"} <= kinds:
        raise InputError("ordinary and directed angles cannot be mixed in one equation")
    kind = "angle" if "angle" in kinds else "direction"
    if difference.below != ONE and kind == "direction":
        raise InputError("directed angles count modulo 180°, so they have no ratios")
    return kind


def _linear(polynomial: Polynomial) -> tuple[tuple[Term, ...], Fraction]:
    """The terms in angles, and the multiple of π on the other side. Bare numbers are degrees."""
    if any(len(monomial) > 1 for monomial in polynomial):
        raise InputError("an equation in angles must be linear")
    terms = tuple((c, m[0].points) for m, c in sorted(polynomial.items()) if m and m[0].points)
    degrees = sum((c for m, c in polynomial.items() if not m or not m[0].points), _ZERO)
    return terms, -degrees / 180


def _reduced(polynomial: Polynomial) -> Polynomial:
    """A homogeneous polynomial in lengths, without the lengths that divide every term."""
    if len({coefficient > 0 for coefficient in polynomial.values()}) == 1:
        raise InputError("lengths are positive, so the terms cannot all stand on one side")
    common = reduce(and_, map(Counter, polynomial))
    return {tuple((Counter(m) - common).elements()): c for m, c in polynomial.items()}


def _points(monomial: Monomial) -> tuple[str, ...]:
    return tuple(point for atom in monomial for point in atom.points)


def _products(polynomial: Polynomial) -> tuple[Term, ...]:
    if any(atom.kind == "sine" for monomial in polynomial for atom in monomial):
        raise InputError("sines may stand only in an equation between two products")
    return tuple((coefficient, _points(monomial)) for monomial, coefficient in polynomial.items())


def _length_equation(polynomial: Polynomial) -> Fact:
    if len(polynomial) == 2:
        (left, a), (right, b) = polynomial.items()
        powers = Counter(left)
        powers.subtract(right)
        terms = tuple((Fraction(power), atom.points) for atom, power in sorted(powers.items()))
        return simplest(Relation("log", terms, -b / a))
    terms = _products(polynomial)
    if all(len(monomial) == 1 for monomial in polynomial):
        return Relation("length", terms, _ZERO)
    if all(len(monomial) == 2 and monomial[0] == monomial[1] for monomial in polynomial):
        return Relation("square", tuple((c, points[:2]) for c, points in terms), _ZERO)
    return Relation("product", terms, _ZERO)
