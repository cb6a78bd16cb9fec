"""GeoGebra's expressions, such as `Line[A, B]`, `(A + 2 * H) / 3` or `a ≟ b`, as trees."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, LarkError, Transformer

from tgfast.language.limits import MAX_NESTING, MAX_TOKENS
from tgfast.language.names import shortened

LABEL = r"[^\W\d_²³](?:_\{[^{}]*\}|[^\W²³]|')*"

_GRAMMAR = rf"""
?claim: relation | claim AND relation -> infix
?relation: sum | sum RELATION sum -> infix
?sum: product | sum (PLUS | MINUS) product -> infix
?product: signed | product TIMES signed -> infix | product power -> product
?signed: power | MINUS signed -> negative
?power: atom | atom POWER signed -> infix | atom SQUARE -> square
?atom: NUMBER -> number | DEGREE -> label | LABEL -> label | "(" claim ")"
     | "(" claim "," claim ")" -> coordinates
     | CALL claim ("," claim)* (")" | "]") -> call
AND: "∧" | "&&"
RELATION: "≟" | "==" | "=" | "∈" | "∥" | "⊥" | "⟂"
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/"
POWER: "^"
SQUARE: "²" | "³"
DEGREE: "°"
NUMBER: /([0-9]{{1,40}}(\.[0-9]{{0,40}})?|\.[0-9]{{1,40}})(E-?[0-9]{{1,2}})?(?![0-9])/
CALL.2: /(?>{LABEL})[(\[]/
LABEL: /{LABEL}/
%ignore /\s+/
"""
_SAME_SIGNS = {"≟": "==", "=": "==", "&&": "∧", "⟂": "⊥"}
UNDEFINED = "it is not defined in the drawing"
MISFIT = "tgfast does not read"  # begins the cause for arguments of the wrong kinds


class Unreadable(Exception):
    """Why an object is left out, as a clause such as "it is not defined in the drawing"."""


class Expression(NamedTuple):
    kind: str  # label, number, or call; a sign is the name of a call too
    name: str
    arguments: "tuple[Expression, ...]" = ()
    depth: int = 0

    def labels(self) -> Iterator[str]:
        if self.kind == "label":
            yield self.name
        for each in self.arguments:
            yield from each.labels()


def call(name: str, *arguments: Expression) -> Expression:
    depth = 1 + max((each.depth for each in arguments), default=0)
    if depth > MAX_NESTING:
        raise Unreadable(f"it is nested deeper than the limit of {MAX_NESTING}")
    return Expression("call", name, arguments, depth)


class _Builder(Transformer[Any, Expression]):
    def infix(self, parts: list[Any]) -> Expression:
        return call(_SAME_SIGNS.get(parts[1], str(parts[1])), parts[0], parts[2])

    def product(self, parts: list[Any]) -> Expression:
        return call("*", *parts)

    def negative(self, parts: list[Any]) -> Expression:
        return call("-", parts[1])

    def square(self, parts: list[Any]) -> Expression:
        return call("^", parts[0], Expression("number", "2" if parts[1] == "²" else "3"))

    def number(self, parts: list[Any]) -> Expression:
        return Expression("number", str(parts[0]))

    def label(self, parts: list[Any]) -> Expression:
        return Expression("label", str(parts[0]))

    def coordinates(self, parts: list[Any]) -> Expression:
        return call(",", *parts)

    def call(self, parts: list[Any]) -> Expression:
        return call(parts[0][:-1], *parts[1:])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="claim", parser="lalr", transformer=_Builder())


@lru_cache(maxsize=4096)  # a tool's steps are read at each use
def parse(text: str) -> Expression:
    if re.fullmatch(LABEL, text):
        return Expression("label", text)
    if len(text) > MAX_TOKENS:
        raise Unreadable(f"it is longer than the limit of {MAX_TOKENS:,} characters")
    try:
        tree: Any = _parser().parse(text)
    except LarkError:
        raise Unreadable(f"tgfast does not read `{shortened(text, 40)}`") from None
    assert isinstance(tree, Expression)
    return tree
