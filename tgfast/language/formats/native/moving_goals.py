"""Goals about a figure that varies: a constant, a fixed point, line or circle, or a locus."""

import re

from tgfast.language.authored import (
    BY_POSITIONS,
    Fixed,
    listed,
    math,
    unmarked,
)
from tgfast.language.errors import InputError
from tgfast.language.formats.native.expressions import ExpressionReader
from tgfast.language.formats.native.goals import Decisions
from tgfast.language.formats.native.signatures import curve_of
from tgfast.language.formats.native.similarly import Named
from tgfast.language.formats.native.statements import Said
from tgfast.language.formats.native.terms import TermReader
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.lowering import moving
from tgfast.language.lowering.draft import Curve, Draft
from tgfast.language.lowering.wording import clause, mention
from tgfast.language.polynomials import Quotient

MOVING: dict[str, tuple[Fixed, str]] = {
    "constant": ("constant", "{} is constant"),
    "fixed_point": ("point", "{} passes through a fixed point"),
    "fixed_line": ("line", "{} lies on a fixed line"),
    "fixed_circle": ("circle", "{} lies on a fixed circle"),
    "locus": ("locus", "a fixed line or circle on which {} lies"),
}


def is_moving(cursor: Cursor) -> bool:
    return cursor.at_call() and cursor.peek().keyword in MOVING


def moving_goal(cursor: Cursor, draft: Draft, decisions: Decisions) -> tuple[list[Said], str]:
    kind, template = MOVING[name := cursor.take().keyword]
    draft.is_lowered, terms = True, TermReader(cursor, draft)
    subject: str | Curve | Quotient | None
    with cursor.brackets():
        if kind == "constant":
            subject, words = ExpressionReader(terms).worded()
        else:
            term = terms.term()
            subject, words = term.points[0] if term.is_point else curve_of(term), term.words
            words = subject.words if isinstance(subject, Curve) else words
    cursor.finish()
    if isinstance(subject, Curve) and kind == "circle":
        kind, template = "tangent", "{} is tangent to a fixed circle"
    if subject is None or (
        isinstance(subject, Curve) and (subject.bounds or kind in ("line", "locus"))
    ):
        raise InputError(
            f"`{name}` takes a point"
            + ", a line or a circle" * (kind in ("point", "tangent", "circle"))
        )
    moving.check_moves(draft, subject)
    if isinstance(subject, Curve):
        draft.curves.append(subject)
    if kind == "point":
        besides = [*map(draft.words_for, moving.fixed_points_on(draft, subject))]
        template = "{} is a fixed point" if isinstance(subject, str) else template
        template += (
            f" other than {listed(besides)}".replace("{", "{{").replace("}", "}}")
            if besides
            else ""
        )
    sought, said = moving.sought(draft, kind, subject), template.format(words)
    text, count = decisions.next(lambda: sought), len(draft.sentences)
    if text is None:
        return [], said
    if text == BY_POSITIONS:
        statements, ending = moving.by_positions(draft, kind, subject), ""
        mention(draft, (point for each in statements for point in each.points))
        opening = "Primes mark further positions of the points that move."
        closing = [f"It is enough to show that {' and '.join(map(clause, statements))}."]
    else:
        witness, found = _witness(Cursor(text, draft.known), draft, kind)
        statements, closing = moving.by_witness(draft, kind, subject, witness), []
        opening, ending = _about_witness(
            draft, kind, words, isinstance(subject, str), witness, found
        )
        decisions.answers += [unmarked(found)] * (kind == "locus")
    decisions.preface += [opening, *(str(each) for _, each in draft.sentences[count:]), *closing]
    del draft.sentences[count:]
    return [Said(statements, ending if kind == "locus" else said, ending)], said


def _witness(cursor: Cursor, draft: Draft, kind: Fixed) -> tuple[Named, str]:
    """The fixed object that the reading gives, and its words."""
    terms, earlier = TermReader(cursor, draft), draft.trial(False)
    witness: Named | None
    if kind == "constant":
        witness, words = ExpressionReader(terms).worded()
    else:
        term = terms.term()
        witness = term.points[0] if term.is_point else curve_of(term)
        words = witness.words if isinstance(witness, Curve) else term.words
    cursor.finish()
    if witness is None or draft.narrows(earlier):
        raise InputError("the fixed object must be made by constructions that always exist")
    return witness, words


def _about_witness(
    draft: Draft, kind: Fixed, subject: str, is_point: bool, witness: Named, found: str
) -> tuple[str, str]:
    """The sentence that opens the solution, and the clause that ends it."""
    if isinstance(witness, Quotient):
        return (
            f"We show that {subject} always equals {found}.",
            f"{subject} is constant, and equals {found}",
        )
    if isinstance(witness, Curve):
        draft.curves.append(witness)
        noun, verb = (
            "line" if witness.is_line else "circle",
            "is tangent to" if kind == "tangent" else "lies on",
        )
        rest = re.sub(f"^(the )?{noun} ", "", found)
        ending = (
            f"a fixed {noun}, namely {found}"
            if rest.startswith("the ")
            else f"the fixed {noun} {rest}"
        )
        return f"We show that the fixed {noun} is {found}.", f"{subject} {verb} {ending}"
    named = math(witness)
    draft.mentioned += [witness] * draft.is_unnamed(witness)
    opening = f"We show that the fixed point is {named}{f', {found}' * (found != named)}."
    return opening, f"{subject} {'is' if is_point else 'passes through'} the fixed point {named}"
