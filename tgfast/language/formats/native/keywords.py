"""Gives each line of a problem the keyword that holds there."""

import re
from collections.abc import Collection, Sequence

from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.formats.native.clauses import CLAIMING, Clause
from tgfast.language.formats.native.definitions import (
    defined_names,
    is_action,
    names_quantity,
)
from tgfast.language.formats.native.moving_goals import is_moving
from tgfast.language.formats.native.terms import has_nested_call
from tgfast.language.formats.native.tokens import Cursor, is_points
from tgfast.language.formats.source import Line
from tgfast.language.names import KEYWORDS

CHOICE = re.compile(r"choose\s+branches\s*\.?", re.IGNORECASE)
_MINUS = (
    "a minus sign here may continue the line above or begin a statement; "
    "move it to the end of that line, or put a keyword before it"
)
_OBSERVE = "a point is named `observe`, so the keyword is written `observe:`"


def keyed_clauses(
    lines: Sequence[Line], builder: ProblemBuilder, errors: list[InputError]
) -> list[Clause]:
    """A keyword holds until the next one, so `;` and a new line mean the same."""
    cursors: list[tuple[Line, Cursor, str]] = []
    for line in lines:
        if CHOICE.fullmatch(line.text):
            builder.chooses_branches = True
            continue
        try:
            cursor = cursor_of(line, ())
        except InputError as error:
            errors.append(InputError(error.cause, line.origin()))
            continue
        if written := cursor.accept(*KEYWORDS):
            cursor.accept(":")
        cursors.append((line, cursor, written))
    actions = (
        each
        for _, each, written in cursors
        if written in ("", "auxiliary", "pinned") and is_action(each)
    )
    points = {name for cursor in actions for name in defined_names(cursor)}
    clauses: list[Clause] = []
    keyword, keyword_line, has_claimed, defining = "", None, False, "define"
    for line, cursor, written in cursors:
        written = written or _accept_keyword(cursor, points)
        builder.pinned |= written == "pinned"
        defining = "auxiliary" if written == "auxiliary" else defining
        is_empty = cursor.peek().kind == "end"
        own = written if written in ("vary", "reserved") else ""  # holds for this clause alone
        if written and not own:
            keyword = "" if written in ("auxiliary", "pinned") else written
            keyword_line = None if is_empty else line.number
            has_claimed |= written in CLAIMING
        if is_empty and not own:
            continue
        if not (written and keyword) and not own:
            if is_action(cursor):
                own = defining
            elif names_quantity(cursor, points):
                own = "quantity"
            elif not keyword:
                own = defining
            elif cursor.peek().keyword == "-":
                errors.append(InputError(_MINUS, line.origin()))
                continue
            if (
                cursor.peek().keyword == "observe"
                and cursor.peek(1).keyword not in ("=", ",")
                and not keyword
            ):
                errors.append(InputError(_OBSERVE, line.origin()))
                continue
        is_listed = keyword == "assume" and keyword_line in (None, line.number)
        is_doubtful = not written and has_claimed and not is_listed
        is_list = (own or keyword) == "prove" and len(cursor.split("or", "iff")) == 1
        parts = cursor.split(",", "and") if is_list else []
        is_apart = any(is_moving(part) or has_nested_call(part) for part in parts)
        for part in parts if is_apart else [cursor]:
            clauses.append(Clause(own or keyword, part.rest(), line, len(clauses), is_doubtful))
    return clauses


def _accept_keyword(cursor: Cursor, points: Collection[str]) -> str:
    """A point may have one of these names. In such a problem the keyword needs its colon."""
    word, after = cursor.peek(), cursor.peek(1).keyword
    if word.keyword not in ("observe", "vary", "reserved") or after in ("=", ","):
        return ""
    if after != ":" and is_points(word.text, points):
        return ""
    cursor.take()
    cursor.accept(":")
    return word.keyword


def cursor_of(clause: Line, known_points: Collection[str]) -> Cursor:
    return Cursor(clause.text.removesuffix("."), known_points)  # as a sentence ends
