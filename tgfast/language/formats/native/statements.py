"""The claims and conditions of the native language, each with its words."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple, cast, get_args

from tgfast.language.action_checks import name_key
from tgfast.language.authored import listed
from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    AngleEquation,
    Claim,
    Condition,
    Goal,
    Inequality,
    Negation,
    Position,
    Predicate,
    Quantity,
    Relation,
    Term,
    acute_triangle,
    different,
)
from tgfast.language.formats.flat.equations import Dialect
from tgfast.language.formats.flat.statements import STATEMENT_NAMES, parse_statements
from tgfast.language.formats.native import signatures
from tgfast.language.formats.native.argument_groups import check_arguments
from tgfast.language.formats.native.expressions import ExpressionReader, is_quantity
from tgfast.language.formats.native.terms import TermReader, is_making
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.formats.paper_facts import PAPER_FACTS, Shape, paper_fact, points_of
from tgfast.language.goals import POSITIONS
from tgfast.language.limits import MAX_TERMS
from tgfast.language.lowering import lengths, quantities
from tgfast.language.lowering.draft import Curve, Draft
from tgfast.language.lowering.incidences import centre
from tgfast.language.lowering.vocabulary import WORDS
from tgfast.language.lowering.wording import clause, mention
from tgfast.language.names import shortened, suggestion
from tgfast.language.polynomials import TOO_MANY_TERMS, atoms_of, sign_of
from tgfast.language.predicates import PREDICATES
from tgfast.language.problem import Origin
from tgfast.language.signatures import Kind
from tgfast.language.validation import check_count, checked

_KINDS: dict[str, Kind] = {
    **PREDICATES,
    **POSITIONS,
    "eqline": PREDICATES["coll"],
    "foot_between": POSITIONS["between"],
    "acute_angle": POSITIONS["acute"],
    "obtuse_angle": POSITIONS["obtuse"],
}
_SYNONYMS = {word: kind.name for kind in _KINDS.values() for word in kind.synonyms}
_CALLS = (*_KINDS, "eqcircle", *_SYNONYMS)
_COMPARISONS = ("=", "<", ">", "!=")
_INFIX = {kind.sign: name for name, kind in PREDICATES.items() if kind.sign}
# For arguments that are more than points. {all} lists them.
_ENGLISH = {
    **{"para": "{} is parallel to {}", "perp": "{} is perpendicular to {}"},
    **{"coll": "{all} lie on one line", "cyclic": "{all} lie on one circle"},
    **dict.fromkeys(("eqline", "eqcircle", "same"), "{all} coincide"),
    "nonparallel": "{} is not parallel to {}",
    "midp": "{} is the midpoint of {}",
    "same_side": "{} and {} lie on the same side of {}",
    "opposite_side": "{} and {} lie on opposite sides of {}",
}


class Said(NamedTuple):
    """One claim or condition as it was written. A claim's facts come before its conditions."""

    statements: Sequence[Goal | Condition]
    words: str
    ending: str = ""  # see `Asked`


def lone_draft(cursor: Cursor) -> Draft:
    """For a clause outside a problem, which can add no points and no conditions."""
    builder = ProblemBuilder("", Origin("<text>", 1, ""))
    builder.points = dict.fromkeys(cursor.known, False)
    return Draft(builder, part="lone")


def read_statements(cursor: Cursor) -> list[Goal | Condition]:
    return [each for said in read_all(cursor, lone_draft(cursor)) for each in said.statements]


def read_all(cursor: Cursor, draft: Draft) -> list[Said]:
    """Those that commas or `and` join."""
    found = []
    for part in cursor.split("and") if "and" in map(str.lower, cursor.names()) else [cursor]:
        reader = _StatementReader(part, draft)
        found.append(reader.one())
        while part.accept(",") and (part is cursor or part.peek().kind != "end"):  # as in `, and`
            found.append(reader.one())
        part.finish()
    return found


def negation(said: Said) -> Condition:
    claims = [each for each in said.statements if isinstance(each, Claim | Condition)]
    if not claims or len(claims) < len(said.statements):
        raise InputError("a question cannot be denied")
    match claims:
        case [Predicate("same", (a, b))]:
            return different(a, b)
    return Negation((*claims,))


class _StatementReader(TermReader):
    def one(self) -> Said:
        cursor, first = self.cursor, self.cursor.peek()
        if cursor.at_word("not") and cursor.peek(1).keyword == "isosceles":
            cursor.take()
            cursor.take()
            return self._called("scalene", *self.arguments())
        if cursor.accept_word("not"):
            return self._denied()
        if cursor.at_call() and first.keyword in ("relation", "exceeds"):
            return self._said([_read_sum(self)])
        sign = self._first_sign()
        is_claim = any(word.role == "claim" for word in WORDS.get(name_key(first.text), ()))
        if cursor.at_call() and (first.keyword in _CALLS or is_claim) and not sign:
            cursor.take()
            return self._called(_SYNONYMS.get(first.keyword, first.keyword), *self.arguments())
        if sign in _INFIX or sign in ("on", "∦") or (sign in ("=", "!=") and self._is_at_thing()):
            return self._infix(sign)
        if sign in _COMPARISONS:
            return self._comparisons()
        if sign:
            raise InputError(f"`{sign}` cannot be used: a condition is strict, with `<` or `>`")
        if first.keyword in STATEMENT_NAMES and not cursor.at_call():
            return self._flat()
        if first.kind == "word" and not is_quantity(first.text):
            claims = (word.name for each in WORDS.values() for word in each if word.role == "claim")
            hint = suggestion(first.text, (*_CALLS, *claims), 0.7)
            if "fixed" in first.keyword:
                hint = "; `fixed_point`, `fixed_line` and `fixed_circle` stand alone after `prove`"
            if hint or cursor.at_call():
                raise InputError(f"there is no fact `{shortened(first.text)}`{hint}")
        raise InputError(
            "expected a fact such as `perp(AB, CD)`, or an equation such as `AB = 2 CD`"
        )

    def _said(self, statements: Sequence[Goal | Condition], words: str = "") -> Said:
        """The words are made only for a problem: they may need sentences of their own."""
        if words or self.draft.part == "lone":
            return Said(statements, words)
        statements = [checked(each, self.draft.builder.points) for each in statements]
        mention(self.draft, (point for each in statements for point in each.points))
        return Said(statements, " and ".join(map(clause, statements)))

    def _denied(self) -> Said:
        cursor, part = self.cursor, self.draft.part
        self.draft.is_lowered, self.draft.part = True, part.replace("assumed", "denied")
        if cursor.peek().keyword == "(" and not self._first_sign():
            with cursor.brackets():
                parts = [self.one()]
                while cursor.accept(","):
                    parts.append(self.one())
        else:
            with cursor.nested():
                parts = [self.one()]
        self.draft.part = part
        both = "both " * bool(parts[1:])
        words = f"it is not the case {both}that " + " and that ".join(each.words for each in parts)
        return Said([negation(Said([s for each in parts for s in each.statements], ""))], words)

    def _flat(self) -> Said:
        cursor, draft = self.cursor, self.draft
        words = [cursor.take().text]
        while cursor.peek().is_name:
            words += cursor.points()
        words += cursor.take_text(until=",").split()
        dialect = Dialect(draft.builder, draft.part == "assumed" and not draft.varies)
        return self._said(parse_statements(words, dialect))

    def _first_sign(self) -> str:
        """The sign of the statement that begins here, which a comma outside brackets ends."""
        signs, depth = (*_COMPARISONS, *_INFIX, "∦", "<=", ">=", "≤", "≥"), 0
        for ahead in count():
            token = self.cursor.peek(ahead)
            depth += {"(": 1, ")": -1}.get(token.keyword, 0)
            if not depth and (
                token.keyword in signs or self.cursor.at_word("on", ahead=ahead or 1)
            ):
                return token.keyword if token.keyword in signs else "on"
            if token.kind == "end" or depth < 0 or (token.keyword == "," and not depth):
                break
        return ""

    def _is_at_thing(self) -> bool:
        """A point, a line or a circle, and not a quantity."""
        cursor, first = self.cursor, self.cursor.peek()
        if cursor.at_call():
            return is_making(first.text)
        is_point = first.text in cursor.known and cursor.peek(1).keyword in _COMPARISONS
        return is_point or isinstance(self.draft.things.get(first.text), Curve)

    def _infix(self, sign: str) -> Said:
        """`l ∥ m ∥ n` relates each to the next."""
        terms, parts = [self.term()], list[Said]()
        self.cursor.expect(sign)
        while not parts or (sign in ("∥", "=", "∼", "≅") and self.cursor.accept(sign)):
            terms.append(self.term())
            parts.append(self._related(sign, terms[-2:]))
        return Said([s for part in parts for s in part.statements], listed(p.words for p in parts))

    def _related(self, sign: str, terms: list[signatures.Term]) -> Said:
        left = terms[0]
        if sign == "∦":
            return self._called("nonparallel", terms, None)
        if sign == "on":
            return self._called("on", terms, None)
        if sign not in _INFIX:
            kinds = {
                ("eqcircle", "eqline")[curve.is_line] if curve else "same" * term.is_point
                for term, curve in zip(terms, map(signatures.curve_of, terms), strict=True)
            }
            if len(kinds) != 1 or "" in kinds:
                raise InputError(
                    f"`{sign}` stands between two points, lines, circles or quantities"
                )
            said = self._called(kinds.pop(), terms, None)
            if sign == "=":
                return Said(said.statements, f"{left.words} is {terms[1].words}")
            words = "" if self._is_nested(terms) else clause(negation(said))
            return Said([negation(said)], words or f"{left.words} is not {terms[1].words}")
        left_shape, right_shape = (signatures.shape_of(self.draft, term) for term in terms)
        if len(left_shape.points) != len(right_shape.points):
            raise InputError(f"the two sides of `{sign}` need equally many points")
        if sign == "≅" and (left.kind == "angle" or len(left.points) == 2):
            raise InputError("`≅` is for triangles; between segments or angles, write `=`")
        check_arguments(name := _INFIX[sign], _KINDS[name], [left_shape, right_shape])
        return self._said(
            [Predicate(name, left_shape.points + right_shape.points)], self._english(name, terms)
        )

    def _comparisons(self) -> Said:
        """`a = b = c` and `a < b < c` compare each side with the next."""
        cursor, draft, start = self.cursor, self.draft, self.cursor.peek().start
        reader = ExpressionReader(self)
        statements: list[Claim | Condition] = []
        written: list[Claim | Condition] = []  # inequalities, which come first in a mixed chain
        cancelled: list[Condition] = []
        left, words = reader.worded()
        sides, atoms = [words], atoms_of(*left)
        while sign := cursor.accept(*_COMPARISONS):
            right, words = reader.worded()
            if sign in "<>":
                difference = right.minus(left) if sign == "<" else left.minus(right)
                quantities.provide_unit(draft, reader.atoms, difference.above, False)
                is_evident = sign_of(difference.above) * sign_of(difference.below) > 0
                if not (is_evident and draft.is_lowered and (left.is_number or right.is_number)):
                    written.append(
                        lengths.length_inequality(draft.builder, reader.atoms, difference)
                    )
            else:
                is_assumed = sign == "=" and draft.part == "assumed"
                equal = quantities.equal(draft, reader.atoms, left, right, is_assumed)
                statements += equal * (sign == "=")
                cancelled += quantities.cancelled(draft, left.minus(right)) if is_assumed else []
                written += [negation(Said(equal, ""))] if sign == "!=" else []
            left, sides, atoms = right, [*sides, sign, words], atoms + atoms_of(*right)
        if not sides[1:]:
            raise cursor.unexpected("`=`, `<` or `>`")
        text, statements = cursor.text_since(start), written + statements
        if not statements and draft.part == "claimed":
            raise InputError("this inequality holds by itself, and inequalities are not proved")
        if sides[1::2] == ["="] and all(side.startswith("the ") for side in sides[::2]):
            return Said(statements, "{} equals {}".format(*sides[::2]))
        is_of_angles = all(atom.kind not in ("length", "sine") for atom in atoms)
        words = listed([reader.formula(text, is_of_angles), *map(clause, cancelled)])
        return self._said([*statements, *cancelled], words)

    def _called(self, name: str, terms: list[signatures.Term], number: Fraction | None) -> Said:
        draft = self.draft
        is_of_polygon = name in _KINDS and not any(t.thing or t.kind == "circle" for t in terms)
        if name not in _CALLS or (
            not is_of_polygon or len(points_of([t.shape for t in terms])) == 2
        ):
            if number is None and (found := signatures.fitting(name, terms, ("claim",), draft)):
                statements, words = signatures.claimed(draft, *found)
                return Said(
                    [
                        each
                        for each in statements
                        if isinstance(each, Claim) or not draft.is_supposed(each)
                    ],
                    words,
                )
            if name not in _CALLS:
                raise signatures.misfit(name, ("claim",))
        if name in ("eqline", "eqcircle") and any(
            isinstance(t.thing, Curve) and t.thing.bounds for t in terms
        ):
            raise InputError("only whole lines and circles can be said to be the same")
        if name in ("same_side", "opposite_side"):
            terms = [self._centre_of(term) for term in terms]
        if name == "between" and len(row := points_of([term.shape for term in terms])) > 3:
            lines = [Predicate("coll", row)]
            order = [Position("between", row[at : at + 3]) for at in range(len(row) - 2)]
            draft.is_lowered = True
            return Said(
                [*order, *lines], f"{listed(map(draft.words_for, row))} lie on a line in this order"
            )
        shapes = [
            signatures.shape_of(draft, t, bool(t.thing) and name == "eqcircle") for t in terms
        ]
        facts = _by_shapes(name, shapes, number)
        words = self._english(name, terms)
        if facts == acute_triangle(corners := points_of(shapes)) and not self._is_nested(terms):
            words = f"triangle {draft.words_for(*corners)} is acute"
        elif name == "between":
            words = "{1} lies between {0} and {2}".format(*map(draft.words_for, corners))
        return self._said(facts, words)

    def _centre_of(self, term: signatures.Term) -> signatures.Term:
        if not isinstance(term.thing, Curve) or term.thing.is_line:
            return term
        return signatures.Term((centre(self.draft, term.thing),), "", f"the centre of {term.words}")

    def _is_nested(self, terms: Sequence[signatures.Term]) -> bool:
        return any(t.thing or any(map(self.draft.is_unnamed, t.points)) for t in terms)

    def _english(self, name: str, terms: Sequence[signatures.Term]) -> str:
        template, words = _ENGLISH.get(name, ""), [term.words for term in terms]
        is_whole = template.count("{}") in (0, len(terms))
        return (
            template.format(*words, all=listed(words))
            if is_whole and self._is_nested(terms)
            else ""
        )


def _by_shapes(name: str, shapes: list[Shape], number: Fraction | None) -> list[Goal | Condition]:
    points = points_of(shapes)
    if name in _KINDS:  # the others go by their shapes, not by position
        check_arguments(name, _KINDS[name], shapes)
    if name in PREDICATES and (unit := PREDICATES[name].value):
        return [Predicate(name, points, number / 180 if number and unit == "angle" else number)]
    if number is not None:
        raise InputError(f"`{name}` takes no number")
    if name in PAPER_FACTS or name in PREDICATES:
        return [*paper_fact(name, shapes)]
    if name in ("acute", "obtuse") and [shape.kind for shape in shapes] != ["angle"]:
        if name == "obtuse":
            raise InputError("say which angle is obtuse: `obtuse(angle(ABC))`")
        check_count(name, points, 3, 3)
        return [*acute_triangle(points)]
    if name in ("between", "foot_between"):
        check_count(name, points, 3, 3)
        return [Position("between", points), *[Predicate("coll", points)] * (name == "between")]
    return [Position(_KINDS[name].name, points)]


def _read_sum(reader: TermReader) -> Relation | AngleEquation | Inequality:
    """A relation term by term, exactly as it is stored: `relation(log, 2 A B, -2 C D, 3)`."""
    cursor = reader.cursor
    is_inequality = cursor.take().keyword == "exceeds"
    quantities = ("product", "angle") if is_inequality else (*get_args(Quantity), "angle")
    terms: list[Term] = []
    with cursor.brackets():
        quantity = cursor.accept(*quantities)
        if not quantity:
            raise cursor.unexpected("one of " + ", ".join(quantities))
        while True:
            cursor.expect(",")
            number = cursor.rational()
            if not cursor.peek().is_name:
                break
            terms.append((number, reader.term().points))
    if len(terms) > MAX_TERMS:
        raise InputError(TOO_MANY_TERMS)
    if is_inequality:
        return Inequality("angle" if quantity == "angle" else "product", tuple(terms), number)
    if quantity == "angle":
        return AngleEquation(tuple(terms), number)
    return Relation(cast(Quantity, quantity), tuple(terms), number)
