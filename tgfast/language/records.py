"""Facts as they stand in a saved proof: a string in the flat format, or a relation's fields."""

import re
from fractions import Fraction
from typing import Any, get_args

from tgfast.language.constants import parse_rational
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    Fact,
    Predicate,
    Quantity,
    Relation,
    Term,
)
from tgfast.language.limits import MAX_LINE_LENGTH, MAX_SAVED_TERMS
from tgfast.language.names import shortened
from tgfast.language.predicates import PREDICATES
from tgfast.language.validation import check_form


def fact_to_json(fact: Fact) -> str | dict[str, Any]:
    if isinstance(fact, Predicate):
        return str(fact)
    terms = [[str(Fraction(coefficient)), *points] for coefficient, points in fact.terms]
    return {"of": fact.of, "terms": terms, "equals": str(fact.equals)}


def fact_from_json(value: object) -> Fact:
    """The fact exactly as it was saved. Whether its points exist and differ is not asked."""
    fact = _predicate(value) if isinstance(value, str) else _relation(value)
    check_form(fact)
    return fact


def _predicate(text: str) -> Predicate:
    if len(text) > MAX_LINE_LENGTH:
        raise InputError(f"a fact may have at most {MAX_LINE_LENGTH:,} characters")
    name, *words = text.split() or [""]
    if name not in PREDICATES:
        raise InputError(f"`{shortened(text)}` is not a fact")
    number = _number(words.pop()) if PREDICATES[name].value and words else None
    return Predicate(name, tuple(words), number)


def _relation(value: object) -> Relation:
    if not isinstance(value, dict) or value.keys() != {"of", "terms", "equals"}:
        raise InputError("a fact is a string, or an object with `of`, `terms` and `equals`")
    if value["of"] not in get_args(Quantity):
        raise InputError(f"`of` is one of {', '.join(get_args(Quantity))}")
    if not isinstance(value["terms"], list) or len(value["terms"]) > MAX_SAVED_TERMS:
        raise InputError(f"`terms` is a list of at most {MAX_SAVED_TERMS:,} terms")
    return Relation(value["of"], tuple(map(_term, value["terms"])), _number(value["equals"]))


def _term(value: object) -> Term:
    match value:
        case [number, *points] if all(isinstance(p, str) and p.split() == [p] for p in points):
            return _number(number), tuple(map(str, points))
    raise InputError('a term is a coefficient and points, such as ["-1/2", "A", "B"]')


def _number(value: object) -> Fraction:
    if not isinstance(value, str) or not re.fullmatch(r"-?[0-9]+(/[0-9]+)?", value):
        raise InputError('a number in a fact is a string such as "3" or "-1/2"')
    return parse_rational(value)
