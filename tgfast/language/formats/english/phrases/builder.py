"""What the builders of all phrases share."""

from collections.abc import Collection
from typing import Any

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.phrases.fitting import (
    MARKED,
    UNLIKELY,
    Costly,
    Predicates,
    doubt,
)
from tgfast.language.formats.english.syntax import (
    Node,
    Things,
)
from tgfast.language.formats.english.terms import Kinds
from tgfast.language.formats.english.words import Name, Token


class Builder:
    def __init__(self, points: Collection[str]) -> None:
        """`points` are the names that stand side by side somewhere, and so can only be points."""
        self._points = points
        self._has_comma = False

    def build(self, rule: Any, children: tuple[Any, ...]) -> tuple[float, Any] | None:
        """A rule that has no method here makes a node with its name."""
        self._has_comma = any(symbol.name == "_comma" for symbol in rule.expansion)
        method = getattr(self, rule.alias, None)
        made = method(*children) if method else Node(str(rule.alias), children)
        if made is None:
            return None
        cost, phrase = made if isinstance(made, Costly) else (0.0, made)
        if rule.origin.name not in ("things", "shared"):
            cost += sum(doubt(each) for each in children if isinstance(each, Things))
        return cost, phrase

    def kinds_of(self, name: Name) -> Kinds:
        if name.mark:
            return frozenset({MARKED[name.mark]})
        if name.points[1:]:
            return terms.POLYGON if name.points[2:] else terms.SEGMENT
        if name.points[0] in self._points:
            return terms.POINT
        is_capital = name.points[0][0].isupper() and name.points[0][0].isascii()
        return terms.NAMEABLE if is_capital else terms.NAMEABLE - terms.POINT

    def one(self, item: Any) -> tuple[Any, ...]:
        return (item,)

    def more(self, items: tuple[Any, ...], item: Any) -> tuple[Any, ...]:
        return (*items, item)

    def first(self, item: Any, *_: Any) -> Any:
        return item

    def also(self, first: Predicates, second: Predicates) -> Predicates:
        return first + second

    def and_predicate(self, first: Predicates, second: Predicates) -> Costly:
        """One "is" serves both in "is tangent to l and parallel to m"."""
        shares_verb = not any(each.is_finite or each.parts for each in (first[-1], second[0]))
        return Costly(-0.9 * UNLIKELY * shares_verb, first + second)

    def name(self, token: Token) -> Costly:
        assert token.name
        is_article = token.word == "a" and token.name.points[0].islower()
        return Costly(UNLIKELY * is_article, token.name)
