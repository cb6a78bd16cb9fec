"""Builds formulas."""

from typing import Any

from tgfast.language.formats.english import terms, words
from tgfast.language.formats.english.phrases.builder import Builder
from tgfast.language.formats.english.phrases.fitting import UNLIKELY, Costly
from tgfast.language.formats.english.syntax import (
    Node,
    Things,
)
from tgfast.language.formats.english.words import Name, Token

_MEASURED = ("side", "side_length", "segment", "length", "angle", "ratio", "distance")


class Formulas(Builder):
    def formula(self, left: Node, sign: Token, right: Node) -> Node:
        return Node("formula", (left, sign.word, right))

    def said_of_noun(self, *parts: Any) -> Costly | None:
        """As in "with sides AB > AC" and "the angle ∠A = 60°"."""
        *_, noun, formula = parts
        return Costly(UNLIKELY / 2, formula) if noun.word in _MEASURED else None

    def chain(self, formula: Node, sign: Token, right: Node) -> Node:
        return Node("formula", (*formula.parts, sign.word, right))

    def operation(self, left: Node, sign: Token, right: Node) -> Node:
        return Node(sign.word, (left, right))

    def signed(self, sign: Token, right: Node) -> Node:
        return Node(sign.word, (Node("number", ("0",)), right))

    def side_by_side(self, left: Node, right: Node) -> Node | None:
        """`a/2 b` could be read in two ways, so a product is one factor."""
        are_factors = all(
            self.kinds_of(each.parts[0]) & terms.QUANTITY
            for each in (left, right)
            if each.tag == "variable"
        )
        return Node("·", (left, right)) if are_factors and right.tag != "number" else None

    def number(self, token: Token) -> Node:
        known = words.paired("numbers") | words.paired("multiples")
        return Node("number", (known.get(token.word, token.word),))

    def raised(self, base: Node, exponent: Token) -> Node:
        return Node("^", (base, self.number(exponent)))

    def degrees(self, value: Node) -> Node:
        return value

    def variable(self, token: Token) -> Costly:
        cost, name = self.name(token)
        return Costly(cost, Node("variable", (name,)))

    def length(self, token: Token) -> Node:
        return Node("length", (self.variable(token).phrase,))

    def measure(self, things: Things) -> Node | None:
        (first, *others) = things.members
        return None if others or not first.kinds & terms.QUANTITY else Node("measure", (things,))

    def area(self, token: Token) -> Node:
        return Node("function", ("area", Node("variable", (token.name,))))

    def function(self, token: Token, argument: Node) -> Node:
        return Node("function", (token.word, argument))

    def function_of_names(self, token: Token, names: tuple[Name, ...]) -> Node | None:
        arguments = (Node("variable", (each,)) for each in names)
        return Node("function", (token.word, *arguments)) if names[1:] else None
