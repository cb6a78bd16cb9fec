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

    def operation(self, left: Node, sign: Token, right: Node) -> Node | None:
        """`1/2 BC` is half of BC. `AB/2R` and `sin A/2` could be read in two ways."""
        if sign.word == "/" and right.tag == "beside":
            divisor, factor = right.parts
            is_fraction = is_number(left) and is_number(divisor)
            return Node("·", (Node("/", (left, divisor)), factor)) if is_fraction else None
        last = left.parts[-1] if left.tag in ("beside", "·") else left
        is_of_angle = last.tag == "function" and last.parts[0] in ("sin", "cos", "tan", "cot")
        return (
            None
            if sign.word == "/" and is_of_angle and is_number(right)
            else Node(sign.word, (left, right))
        )

    def bracketed_formula(self, formula: Node) -> Node:
        return formula if formula.tag in ("number", "variable") else Node("length", (formula,))

    def signed(self, sign: Token, right: Node) -> Node:
        return Node(sign.word, (Node("number", ("0",)), right))

    def side_by_side(self, left: Node, right: Node) -> Node | None:
        """`a/2 b` could be read in two ways, so a product is one factor."""
        are_factors = all(
            self.kinds_of(each.parts[0]) & terms.QUANTITY
            for each in (left, right)
            if each.tag == "variable"
        )
        is_mixed_number = (
            is_number(right) and right.tag != "function" and right.tag != "straight_angle"
        )
        return Node("beside", (left, right)) if are_factors and not is_mixed_number else None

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
        if not first.head and any(
            isinstance(each, Node) for each in first.names
        ):  # a formula needs no words
            return None
        return None if others or not first.kinds & terms.QUANTITY else Node("measure", (things,))

    def area(self, token: Token) -> Node:
        return Node("function", ("area", Node("variable", (token.name,))))

    def function(self, token: Token, argument: Node) -> Node:
        return Node("function", (token.word, argument))

    def function_of_names(self, token: Token, names: tuple[Name, ...]) -> Node | None:
        arguments = (Node("variable", (each,)) for each in names)
        return Node("function", (token.word, *arguments)) if names[1:] else None


def is_number(formula: Node) -> bool:
    """Whether it has no name in it."""
    return formula.tag not in ("variable", "measure", "turn") and all(
        is_number(each) for each in formula.parts if isinstance(each, Node)
    )
