"""Arithmetic on lengths, sines, angles and other quantities, multiplied out as it is read."""

import re
from contextlib import nullcontext
from typing import Protocol

from tgfast.language.action_checks import name_key
from tgfast.language.constants import parse_rational
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Negation
from tgfast.language.formats.native.signatures import Term
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.formats.paper_facts import arms
from tgfast.language.limits import MAX_DEGREE
from tgfast.language.lowering import lengths, quantities
from tgfast.language.lowering.draft import Draft
from tgfast.language.lowering.vocabulary import WORDS
from tgfast.language.lowering.wording import formula
from tgfast.language.names import shortened
from tgfast.language.polynomials import Atoms, Quotient, atoms_of, constant, sign_of
from tgfast.language.validation import check_distinct

TURN_WORDS = ("∡", "turn", "directed")
FUNCTIONS = ("angle", "sin", "sqrt", *TURN_WORDS)


def is_quantity(name: str) -> bool:
    words = WORDS.get(name_key(name), ())
    return name.lower() in FUNCTIONS or any(word.role == "quantity" for word in words)


class Terms(Protocol):
    cursor: Cursor
    draft: Draft

    def points(self) -> tuple[str, ...]: ...

    def quantity(self) -> Term: ...


class ExpressionReader:
    """Reads the sides of one equation, which share their atoms."""

    def __init__(self, terms: Terms) -> None:
        self._terms, self._cursor, self._draft = terms, terms.cursor, terms.draft
        self.atoms = Atoms()
        self._phrases: dict[str, str] = {}  # the words for each call, by its text

    def expression(self) -> Quotient:
        value = self._sum()
        return self._over(value, self._sum()) if self._cursor.accept(":") else value

    def worded(self) -> tuple[Quotient, str]:
        """An expression, and its words: English for a lone call, and else the formula."""
        start = self._cursor.peek().start
        value = self.expression()
        text = self._cursor.text_since(start)
        return value, self._phrases.get(text) or self.formula(text)

    def formula(self, text: str, is_of_angles: bool = False) -> str:
        """As it was typed; but if it has calls within calls, they are all put in words."""
        is_nested = any(call.count("(") > 1 for call in self._phrases)
        calls = sorted(self._phrases, key=len, reverse=True) if is_nested else []
        parts = re.split(f"({'|'.join(map(re.escape, calls))})", text) if calls else [text]
        return " ".join(
            f"({self._phrases[part]})" if at % 2 else formula(part, is_of_angles)
            for at, part in enumerate(parts)
            if part.strip()
        )

    def _sum(self) -> Quotient:
        total = constant(0)
        sign = self._cursor.accept("+", "-") or "+"
        while sign:
            total = total.plus(self._product()) if sign == "+" else total.minus(self._product())
            sign = self._cursor.accept("+", "-")
        return total

    def _product(self) -> Quotient:
        cursor = self._cursor
        value = self._power()
        has_divided = False
        while True:
            token = cursor.peek()
            if cursor.accept("/"):
                value, has_divided = self._over(value, self._power()), True
            elif cursor.accept("*"):
                value, has_divided = value.times(self._power()), False
            elif token.is_name or token.text in ("(", *"|∠∡√["):
                if has_divided and not value.is_number:  # but 1/2 AB is half of AB
                    raise InputError(
                        f"`{shortened(token.text)}` may stand above or below the fraction bar; "
                        "use brackets, as in `AB/(2 CD)`"
                    )
                value, has_divided = value.times(self._power()), False
            else:
                return value

    def _over(self, value: Quotient, divisor: Quotient) -> Quotient:
        """A statement is about the figures in which its divisors are not 0."""
        kinds = {atom.kind for atom in atoms_of(divisor.above)}
        if kinds - {"direction"} and not sign_of(divisor.above):
            self._draft.is_lowered = True
            zero = quantities.equal(
                self._draft, self.atoms, Quotient(divisor.above), constant(0), False
            )
            self._draft.suppose(Negation(tuple(each for each in zero if isinstance(each, Claim))))
        return value.over(divisor)

    def _power(self) -> Quotient:
        base = self._factor()
        exponent = {"²": "2", "³": "3", "": "1", "^": ""}[self._cursor.accept("²", "³", "^")]
        exponent = exponent or self._cursor.take().text
        if exponent not in map(str, range(1, MAX_DEGREE + 1)):
            raise InputError(f"an exponent is a whole number from 1 to {MAX_DEGREE}")
        if self._cursor.peek().keyword == "^":
            raise InputError("a power of a power needs brackets, as in `(AB^2)^3`")
        self._cursor.accept("°")  # numbers among angles are degrees with or without it
        return base.power(int(exponent))

    def _factor(self) -> Quotient:
        cursor = self._cursor
        token = cursor.peek()
        if token.kind == "number":
            return constant(parse_rational(cursor.number()))
        if token.keyword == "(":
            with cursor.brackets():
                return self.expression()
        if token.keyword == "|":
            with cursor.brackets("|", "|"):
                return self._atom("length", self._points(2))
        if token.text in cursor.known and not cursor.at_call():
            return self._atom("length", self._points(2))
        if (value := self._lowered()) is not None:
            self._draft.is_lowered = True
            return value
        if token.keyword in ("pi", "π") and not {*token.text} <= {*cursor.known}:  # not P to I
            cursor.take()
            return constant(180).times(self._atom("degree", ()))
        if cursor.accept("∠", "angle"):
            return self._atom("angle", self._angle())
        if cursor.accept("sin"):
            return self._atom("sine", self._function_argument())
        if cursor.accept(*TURN_WORDS):
            lines = self.turn_lines()
            first = self._atom("direction", lines[:2])
            return self._atom("direction", lines[2:]).minus(first)
        if not token.is_name:
            raise cursor.unexpected("a length, an angle or a number")
        return self._atom("length", self._points(2))

    def _lowered(self) -> Quotient | None:
        """A factor that is not one length or angle between the author's points."""
        cursor, draft, atoms = self._cursor, self._draft, self.atoms
        token = cursor.peek()
        if token.is_name and token.text in draft.things:
            if not isinstance(value := draft.things[cursor.take().text], Quotient):
                raise InputError(f"`{token.text}` is a line or a circle, and not a number")
            draft.used.add(token.text)
            return atoms.adopted(value)
        if token.keyword == "[":
            with cursor.brackets("[", "]"):
                corners = self._terms.points()
            if len(corners) < 3:
                raise InputError("an area is written `[ABC]` or `area(ABC)`")
            check_distinct(corners)
            return atoms.adopted(quantities.area(draft, corners))
        if cursor.accept("√") or cursor.accept_word("sqrt"):
            with cursor.nested():
                square = self._factor()
            if any(atom.kind != "length" for atom in atoms_of(*square)):
                raise InputError("only numbers and lengths may stand under a root")
            for side in square:
                quantities.provide_unit(draft, atoms, side, False)
            return atoms.root(lengths.homogeneous(draft.builder, atoms, square))
        if cursor.accept_word("cos"):
            check_distinct(angle := self._function_argument())
            return atoms.adopted(quantities.cosine(draft, *angle))
        if cursor.at_call() and is_quantity(token.text) and token.keyword not in FUNCTIONS:
            term = self._terms.quantity()
            self._phrases[cursor.text_since(token.start)] = term.words
            assert isinstance(term.thing, Quotient)
            return atoms.adopted(term.thing)
        return None

    def turn_lines(self) -> tuple[str, ...]:
        """The two lines of a directed angle, written `ABC`, `(ABC)` or `(AB, CD)`."""
        points = self._bracketed_points() if self._cursor.peek().keyword == "(" else self._points(3)
        if len(points) not in (3, 4):
            raise InputError("a directed angle is written `turn(ABC)` or `turn(AB, CD)`")
        return arms(points) if len(points) == 3 else points

    def _angle(self) -> tuple[str, ...]:
        cursor, corners = self._cursor, self._draft.corners
        is_bracketed = cursor.peek().keyword == "("
        vertex, after = cursor.peek(is_bracketed), cursor.peek(is_bracketed + 1)
        if vertex.text in corners and not after.is_name and after.keyword != ",":
            polygon = [self._draft.known[name] for name in corners]
            if (point := cursor.known[vertex.text]) not in polygon:
                raise InputError(
                    "`similarly` takes this angle off the first polygon; give three points"
                )
            with cursor.brackets() if is_bracketed else nullcontext():
                cursor.take()
            self._draft.is_lowered = True
            return polygon[polygon.index(point) - 1], point, (polygon * 2)[polygon.index(point) + 1]
        points = self._bracketed_points() if is_bracketed else self._points(3)
        if len(points) != 3:
            raise InputError("an angle has three points; between lines, write `turn(AB, CD)`")
        return points

    def _function_argument(self) -> tuple[str, ...]:
        cursor = self._cursor
        if cursor.peek().keyword == "(" and cursor.peek(1).keyword in ("∠", "angle"):
            with cursor.brackets():
                return self._function_argument()
        cursor.accept("∠", "angle")
        return self._angle()

    def _bracketed_points(self) -> tuple[str, ...]:
        cursor = self._cursor
        points: list[str] = []
        with cursor.brackets():
            while cursor.peek().keyword != ")":
                points += self._terms.points()
                cursor.accept(",")
        return tuple(points)

    def _points(self, count: int) -> tuple[str, ...]:
        points = self._cursor.points()
        while len(points) < count and self._cursor.peek().is_name:
            points += self._cursor.points()
        if len(points) != count:
            what = "a length" if count == 2 else "an angle"
            raise InputError(f"{what} has {count} points, not {len(points)} ({' '.join(points)})")
        return points

    def _atom(self, kind: str, points: tuple[str, ...]) -> Quotient:
        check_distinct(points)
        return self.atoms.of(kind, points)
