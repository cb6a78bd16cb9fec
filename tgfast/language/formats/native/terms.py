"""What stands in a call's brackets: points, named things, further calls, and quantities."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import count, takewhile

from tgfast.language.action_checks import (
    ALIASES,
    CONSTRUCTION_FOR_FACT,
    check_action,
    fact_is_no_construction,
    find_construction,
    is_construction,
    name_key,
    usage,
)
from tgfast.language.authored import math
from tgfast.language.constructions import CONSTRUCTIONS, Construction
from tgfast.language.errors import InputError
from tgfast.language.formats.native import choices
from tgfast.language.formats.native.argument_groups import check_inputs, fits_inputs
from tgfast.language.formats.native.expressions import TURN_WORDS, ExpressionReader, is_quantity
from tgfast.language.formats.native.signatures import Term, applied, fitting, misfit, shape_of
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.formats.paper_facts import points_of
from tgfast.language.lowering import circles, claims, points, polygons  # noqa: F401  (their words)
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.draft import Curve, Draft
from tgfast.language.lowering.vocabulary import WORDS, Role
from tgfast.language.lowering.wording import action_sentence, mention
from tgfast.language.names import shortened, suggestion
from tgfast.language.polynomials import Quotient
from tgfast.language.problem import Action, Call

_SHAPES = ("circle", "line", "segment", "angle", "triangle", "ratio", *TURN_WORDS)
_CIRCLES = ([3], [1, 1, 1], [1, 1])  # the points in each argument
_OPERATORS = {*"+-*/^:²³√[|∠"}
_ALSO_FACTS = ("midpoint", "para", "parallel", "perpendicular")
_AFTER_A_TERM = ("on", *choices.WORDS)
# Constructions that make points of whole lines and circles, whichever of their points they get.
_TAKE_CURVES = {"TangentPoints", "CommonTangent", "CommonTangents", "InnerTangents"}
_TAKE_CURVES |= {"OnParallel", "OnPerpendicular"}
MAKING: tuple[Role, ...] = ("thing", "locus")


def is_making(name: str) -> bool:
    return is_construction(name) or any(w.role in MAKING for w in WORDS.get(name_key(name), ()))


def has_nested_call(cursor: Cursor) -> bool:
    """Whether a statement makes a point or a curve, beyond naming one by its points."""
    ahead = takewhile(lambda at: cursor.peek(at).kind != "end", count())
    calls = (cursor.peek(at).keyword for at in ahead if cursor.peek(at + 1).keyword == "(")
    return any(name not in (*_SHAPES, *_ALSO_FACTS) and is_making(name) for name in calls)


class TermReader:
    def __init__(self, cursor: Cursor, draft: Draft) -> None:
        self.cursor, self.draft = cursor, draft

    def arguments(self, name: str = "") -> tuple[list[Term], Fraction | None]:
        """Of a call by this name: terms, and perhaps a number after them."""
        cursor, terms, number = self.cursor, [], None
        takes_quantities = any("Q" in each.signature for each in WORDS.get(name_key(name), ()))
        with cursor.brackets():
            while cursor.peek().keyword != ")":
                if takes_quantities and self._is_at_quantity():
                    reader = ExpressionReader(self)
                    value, words = reader.worded()
                    terms.append(Term((), "quantity", words, value))
                elif cursor.peek().kind == "number" or cursor.peek().keyword in ("+", "-"):
                    number = cursor.rational()
                    cursor.accept("°")
                    break
                else:
                    terms.append(self.term())
                if not cursor.accept(",", "/", ":"):
                    break
        return terms, number

    def term(self) -> Term:
        cursor, draft = self.cursor, self.draft
        token = cursor.peek()
        if token.is_name and token.text in draft.things and not cursor.at_call():
            draft.is_lowered = True
            thing = draft.things[cursor.take().text]
            return Term(
                (), "", thing.words if isinstance(thing, Curve) else math(token.text), thing
            )
        if cursor.at_call() and token.keyword not in _SHAPES:
            return self._nested(self.call(cursor.take().text))
        kind = cursor.take().keyword if cursor.at_call() else cursor.accept("∠", "∡", "△")
        kind = {"∠": "angle", "△": "triangle"}.get(kind, kind)
        if cursor.peek().keyword == "(":
            return self._shape(kind)
        names = list(cursor.points())
        while cursor.peek().is_name and not cursor.at_word(*_AFTER_A_TERM):
            names += cursor.points()
        if draft.part != "auxiliary":
            draft.builder.check_stated(names)
        return Term((*names,), kind, draft.words_for(*names))

    def points(self) -> tuple[str, ...]:
        """Those of a term in a formula, where a line stands for two of them."""
        term = self.term()
        mention(self.draft, found := shape_of(self.draft, term).points if term.thing else ())
        return found or term.points

    def quantity(self) -> Term:
        name = self.cursor.take().text
        terms, number = self.arguments(name)
        return self._by_word(name, terms, number, ("quantity",))[0]

    def call(self, name: str, outputs: Sequence[str] | None = None) -> list[Term]:
        """What a call makes. That of a construction from the table is a `Call`, yet to be made."""
        cursor, draft = self.cursor, self.draft
        if not is_making(name):
            raise self._unknown(name, outputs)
        entry = find_construction(name) if is_construction(name) else None
        has_own_words = any(word.signature[:1] not in "#" for word in WORDS.get(name_key(name), ()))
        takes_own_output = cursor.peek(1).text[:1] in (outputs or ())
        is_misused = not has_own_words or outputs == [] or takes_own_output
        if entry and not entry.inputs and cursor.peek(1).is_name and is_misused:
            raise InputError(f"`{entry.name}` takes no points; {usage(entry)}")
        terms, number = self.arguments(name) if cursor.peek().keyword == "(" else ([], None)
        if name_key(name) == "arc" and (side := choices.read_side(cursor)):
            name, terms = side, [*terms, self.term()]
        wanted = 1 if outputs is None else len(outputs)
        is_circle = name_key(name) == "circumcircle" and (outputs is None or draft.has_circles)
        if entry and not is_circle:
            plain = self._plain(entry, terms, wanted)
            if plain or not fitting(name, terms, MAKING, draft):
                is_other = not _are_points(terms) or (
                    wanted != len(entry.outputs.split()) and bool(outputs)
                )
                if not plain and name_key(name) in WORDS and is_other:
                    raise misfit(name, MAKING, usage(entry))
                return [self._from_table(entry, plain or terms, number)]
        return self._by_word(name, terms, number, MAKING, outputs)

    def _plain(self, entry: Construction, terms: list[Term], outputs: int) -> list[Term] | None:
        """The arguments, if they are this construction's. An opening gets one, of no points."""
        if len(entry.outputs.split()) != outputs:
            return None
        if entry.name in _TAKE_CURVES:
            shapes = [shape_of(self.draft, term, by_centre=True) for term in terms]
            terms = [
                t._replace(points=s.points, kind=s.kind, thing=None)
                for t, s in zip(terms, shapes, strict=True)
            ]
        if any(term.thing for term in terms) or not fits_inputs(entry, [t.shape for t in terms]):
            return None
        return terms or [Term((), "", "")]

    def _from_table(self, entry: Construction, terms: list[Term], number: Fraction | None) -> Term:
        if culprit := next((term for term in terms if term.thing), None):
            raise InputError(f"{culprit.named} does not fit here; {usage(entry)}")
        shapes = [term.shape for term in terms]
        # Otherwise the count is the plainer cause.
        if len(points_of(shapes)) == len(entry.inputs.split()):
            check_inputs(entry, shapes)
        if number is not None and entry.value == "angle":
            number /= 180
        return Term((), "call", "", Call(entry.name, points_of(shapes), number))

    def _by_word(
        self,
        name: str,
        terms: list[Term],
        number: Fraction | None,
        roles: Sequence[Role],
        outputs: Sequence[str] | None = None,
    ) -> list[Term]:
        found = fitting(name, terms, roles, self.draft) if number is None else None
        if not found:
            raise misfit(name, roles)
        make = partial(applied, self.draft, *found)
        naming = self.draft.naming  # where words choose, the choice shuns nothing by itself
        self.draft.naming = () if choices.is_chosen_by_words(self.cursor) else naming
        first = make(outputs or ())
        made = [first]
        if not isinstance(first.thing, Quotient):
            made = choices.chosen(self, first, make, terms, outputs or ())
        self.draft.naming = naming
        return made

    def _nested(self, made: list[Term]) -> Term:
        draft, (term,) = self.draft, made
        if isinstance(term.thing, Call):
            check_action(Action(("?",), (term.thing,)), draft.builder.points)
            (point,) = draft.points([term.thing])
            if draft.is_unnamed(point):
                draft.words.setdefault(point, self._noun(point, term.thing))
            return Term((point,), "", draft.words_for(point))
        if term.kind == "locus" and isinstance(term.thing, Curve):
            point = on.place(draft, [term.thing])
            draft.words[point] = f"a point on {term.words}"
            return Term((point,), "", draft.words[point])
        return term

    def _noun(self, point: str, call: Call) -> str:
        sentence = sentence_for(self.draft, Action((point,), (call,)))
        for start, noun in ((" be ", ""), (" lie ", "a point ")):
            if sentence.startswith(opening := f"Let {math(point)}{start}"):
                return noun + sentence[len(opening) : -1]
        if crossing := re.fullmatch(rf"(.*) meets (.*) at {re.escape(math(point))}\.", sentence):
            return f"the intersection of {crossing[1]} and {crossing[2]}"
        mention(self.draft, [point])
        return ""

    def _shape(self, kind: str) -> Term:
        terms, number = self.arguments(kind)
        sizes, names = [len(term.points) for term in terms], points_of([t.shape for t in terms])
        is_plain = not any(term.thing for term in terms) and number is None
        is_plain &= {"circle": sizes in _CIRCLES, "triangle": len(names) == 3}.get(kind, True)
        if (not is_plain and kind in ("circle", "triangle")) or (kind == "line" and len(names) < 2):
            return self._by_word(kind, terms, number, MAKING)[0]
        if number is not None:
            raise InputError("a shape is given by points alone")
        if not is_plain:
            names = points_of([shape_of(self.draft, term) for term in terms])
        return Term(names, kind, "")._replace(words=_shape_words(self.draft, kind, names))

    def _is_at_quantity(self) -> bool:
        cursor, depth = self.cursor, 0
        first = cursor.peek()
        if isinstance(self.draft.things.get(first.text), Quotient):
            return True
        if first.kind == "number" or (cursor.at_call() and is_quantity(first.text)):
            return True
        for ahead in count():
            token = cursor.peek(ahead)
            depth += {"(": 1, ")": -1}.get(token.keyword, 0)
            if token.kind == "end" or depth < 0 or (token.keyword == "," and not depth):
                break
            if token.keyword in _OPERATORS and (not depth or first.keyword == "("):
                return True
        return first.keyword in ("pi", "π")

    def _unknown(self, name: str, outputs: Sequence[str] | None) -> InputError:
        """Only a name that takes these arguments is offered."""
        names = {
            *CONSTRUCTIONS,
            *ALIASES,
            *(w.name for each in WORDS.values() for w in each if w.role in MAKING),
        }
        if name.lower() in CONSTRUCTION_FOR_FACT:
            return fact_is_no_construction(name, CONSTRUCTION_FOR_FACT[name.lower()])
        try:
            terms, _ = TermReader(self.cursor, self.draft.trial(False)).arguments("circle")
        except InputError:
            return InputError(
                f"there is no construction `{shortened(name)}`{suggestion(name, names)}"
            )
        plain = [term for term in terms if term.kind != "quantity"]
        wanted = 1 if outputs is None else len(outputs)
        fit = [
            each
            for each in sorted(names)
            if fitting(each, terms, MAKING, self.draft)
            or (is_construction(each) and self._plain(find_construction(each), plain, wanted))
        ]
        hint = suggestion(name, fit) or suggestion(name, names, likeness=0.85)
        return InputError(f"there is no construction `{shortened(name)}`{hint}")


def sentence_for(draft: Draft, action: Action) -> str:
    """An unnamed input is described in its place if it stands alone, and else introduced first."""
    phrases = "".join(CONSTRUCTIONS[call.construction].phrase for call in action.calls)
    slots = [
        pair
        for c in action.calls
        for pair in zip(CONSTRUCTIONS[c.construction].inputs.split(), c.inputs, strict=False)
    ]
    joined = [p for slot, p in slots if f"}}{{{slot}}}" in phrases or f"{{{slot}}}{{" in phrases]
    mention(draft, (*joined, *(p for p in action.inputs if not draft.words.get(p))))
    return action_sentence(action, {p: draft.words_for(p) for p in action.inputs})


def _are_points(terms: Sequence[Term]) -> bool:
    """Whether the table's construction was more likely meant than a word of the same name."""
    return not any(term.thing or term.kind == "circle" for term in terms)


def _shape_words(draft: Draft, kind: str, names: tuple[str, ...]) -> str:
    if kind == "circle" and len(names) == 2:
        return "the circle about {} through {}".format(*map(draft.words_for, names))
    mention(draft, names)
    return (f"{kind} " if kind in ("circle", "line") else "") + draft.words_for(*names)
