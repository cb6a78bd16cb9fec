"""Facts as they stand in a saved proof: a string in the flat format, or a relation's fields."""

from fractions import Fraction
from typing import Any

from tgfast.language.facts import Fact, Predicate


def fact_to_json(fact: Fact) -> str | dict[str, Any]:
    if isinstance(fact, Predicate):
        return str(fact)
    terms = [[str(Fraction(coefficient)), *points] for coefficient, points in fact.terms]
    return {"of": fact.of, "terms": terms, "equals": str(fact.equals)}
