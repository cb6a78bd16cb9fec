"""The equations that Newclid and AlphaGeometry2 write as lists of points and coefficients."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from tgfast.language.builder import ProblemBuilder
from tgfast.language.constants import parse_rational
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Fact, Relation, Term
from tgfast.language.limits import MAX_TERMS
from tgfast.language.lowering.equations import simplest
from tgfast.language.lowering.lengths import length_equation, sets_unit
from tgfast.language.polynomials import TOO_MANY_TERMS, Atoms, constant
from tgfast.language.validation import check_distinct, groups_of


class Dialect(NamedTuple):
    """How a statement is to be read, and in which problem."""

    builder: ProblemBuilder
    is_assumed: bool = False
    bare_degrees: bool = False  # `aconst … 30` is 30°
    direct_triangles: bool = False  # `simtri` and `contri` exclude mirror images


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[.0-9][./0-9]*", word))


def read_lequation(words: Sequence[str], dialect: Dialect) -> list[Claim | Condition]:
    """`k1 a b * c d k2 e f … k`"""
    words = " ".join(words).replace("*", " * ").split()
    kinds = "".join("k" if is_number(word) else "*" if word == "*" else "p" for word in words)
    if not re.fullmatch(r"(kpp(\*pp)*)+k", kinds):
        raise InputError("`lequation` is written `lequation 1/1 a b * c d -2/1 e f * e f 0`")
    spans = (words[slice(*term.span())] for term in re.finditer(r"k[p*]+", kinds))
    terms = [(parse_rational(k), tuple(p for p in points if p != "*")) for k, *points in spans]
    return sum_of_lengths([*terms, (-parse_rational(words[-1]), ())], dialect)


def read_aequation(words: Sequence[str], equals: Fraction) -> Fact:
    """`k1 a b c d k2 e f g h …`, each term the turn from one line to another."""
    if not words or len(words) % 5:
        raise InputError("`aequation` is written `aequation 1/1 a b c d 2/1 e f g h 90o`")
    terms: list[Term] = []
    for number, a, b, c, d in groups_of(5, words):
        terms += [(-parse_rational(number), (a, b)), (parse_rational(number), (c, d))]
    return sum_of_directions(terms, equals)


def squared_ratio(points: Sequence[str], value: Fraction) -> Fact:
    """AB² : CD² = value"""
    first, second = groups_of(2, points)
    return product_of_lengths([(Fraction(2), first), (Fraction(-2), second)], value)


def sum_of_lengths(terms: Sequence[Term], dialect: Dialect) -> list[Claim | Condition]:
    """That these multiples of products of lengths add up to 0. Nothing, if that sets the unit."""
    _check_size(terms)
    atoms, builder, total = Atoms(), dialect.builder, constant(0)
    for coefficient, points in terms:
        term = constant(coefficient)
        for ends in groups_of(2, points):
            check_distinct(ends)
            term = term.times(atoms.length(*ends))
        total = total.plus(term)
    if dialect.is_assumed and sets_unit(builder, atoms, total.above):
        return []
    return length_equation(builder, atoms, total)


def product_of_lengths(powers: Sequence[Term], equals: Fraction) -> Fact:
    _check_size(powers)
    if sum(power for power, _ in powers):
        raise InputError("the exponents of a product of lengths must add up to 0")
    if equals <= 0:
        raise InputError("a ratio of lengths is positive")
    return simplest(Relation("log", _collected(powers), equals))


def sum_of_directions(terms: Sequence[Term], equals: Fraction) -> Fact:
    _check_size(terms)
    if any(coefficient.denominator != 1 for coefficient, _ in terms):
        raise InputError("directed angles take whole coefficients; multiply the equation out")
    if sum(coefficient for coefficient, _ in terms):
        raise InputError("the coefficients must add up to 0, since a figure may be turned")
    return simplest(Relation("direction", _collected(terms), equals % 1))


def _collected(terms: Iterable[Term]) -> tuple[Term, ...]:
    """One term for each segment. If all cancel they stay, so that the points are still named."""
    collected: dict[frozenset[str], Term] = {}
    for coefficient, ends in (terms := tuple(terms)):
        check_distinct(ends)
        total, first_ends = collected.get(frozenset(ends), (Fraction(0), ends))
        collected[frozenset(ends)] = (total + coefficient, first_ends)
    return tuple(term for term in collected.values() if term[0]) or terms


def _check_size(terms: Sequence[Term]) -> None:
    if len(terms) > MAX_TERMS:
        raise InputError(TOO_MANY_TERMS)
