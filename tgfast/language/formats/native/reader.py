"""Reads the native language: the paper's notation, and what contest problems need beyond it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from tgfast.language.authored import Reading
from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Condition, Goal
from tgfast.language.formats.native.clauses import CLAIMING, Clause
from tgfast.language.formats.native.definitions import (
    Definitions,
    defined_names,
    is_action,
    names_quantity,
)
from tgfast.language.formats.native.goals import is_moving, plain_question
from tgfast.language.formats.native.problems import MOST_ERRORS, ProblemReader, TooManyErrors
from tgfast.language.formats.native.statements import lone_draft, read_statements
from tgfast.language.formats.native.terms import has_nested_call
from tgfast.language.formats.native.tokens import Cursor, is_points, unquote
from tgfast.language.formats.source import Line, Section, clean_lines, join_continued, split_clauses
from tgfast.language.lowering.draft import Draft
from tgfast.language.names import KEYWORDS
from tgfast.language.problem import Action, Origin
from tgfast.language.validation import checked

FORMAT = 1  # also of every text that states none

_FORMAT_CLAUSE = re.compile(r"format[\s:]+([0-9]{1,9})", re.IGNORECASE)
_CHOICE = re.compile(r"choose\s+branches\s*\.?", re.IGNORECASE)
_HEADING = re.compile(r"problem(?:\s*:|\s|$)", re.IGNORECASE)
_PART = re.compile(r"part(?:\s*\((\w{1,8})\)|\s+(\w{1,8}))\s*[:.]?", re.IGNORECASE)
_MOST_PARTS = 26


def check_format(clause: Line) -> bool:
    """Whether the clause states the language's version. Any version but ours is an error."""
    stated = _FORMAT_CLAUSE.fullmatch(clause.text)
    if stated and int(stated[1]) != FORMAT:
        advice = "; a later tgfast is needed" if int(stated[1]) > FORMAT else ""
        raise InputError(f"this tgfast reads format {FORMAT}{advice}", clause.origin())
    return bool(stated)


def sections(lines: list[Line]) -> list[Section]:
    found: list[Section] = []
    for clause in split_clauses(lines):
        if heading := _HEADING.match(clause.text):
            found.append(Section(clause._replace(text=clause.text[heading.end() :].strip()), []))
        elif not check_format(clause):
            found = found or [Section(None, [])]
            found[-1].lines.append(clause)
    return [part for section in found for part in _parts(section)]


def _parts(section: Section) -> list[Section]:
    """Each part is a problem: the clauses before the first part, and its own."""
    shared: list[Line] = []
    parts: list[Section] = []
    for line in section.lines:
        if label := _PART.fullmatch(line.text):
            if len(parts) == _MOST_PARTS:
                raise InputError(f"a problem may have at most {_MOST_PARTS} parts", line.origin())
            parts.append(
                Section(section.heading or line._replace(text=""), [*shared], label[1] or label[2])
            )
        else:
            (parts[-1].lines if parts else shared).append(line)
    return parts or [section]


def read(lines: list[Line], builder: ProblemBuilder) -> None:
    if re.fullmatch(r'".*"', builder.name):
        with located(builder.origin):
            builder.name = unquote(builder.name)
    lower([*_continued(lines)], builder, ())


def lower(lines: Sequence[Line], builder: ProblemBuilder, reading: Reading) -> None:
    """`w = Circumcircle(A, B, C)` names the centre if the problem can be read so; else the
    circle; and else both.
    """
    errors: list[InputError] = []
    clauses = _clauses(lines, builder, errors)
    is_twofold = any(re.search(r"(?i)=\s*circum_?circle", each.text) for each in clauses)
    attempts = []
    for has_circles, has_centres in ((False, False), (True, False), (False, True))[
        : 1 + 2 * is_twofold
    ]:
        names: dict[int, str] = {}
        count = -1
        while count < len(names):
            count = len(names)
            draft = Draft(builder.fork(), names, has_circles=has_circles, has_centres=has_centres)
            reader = ProblemReader(clauses, draft, reading)
            with suppress(TooManyErrors):
                reader.read()
        attempts.append(reader)
        if not reader.errors:
            break
    best = min(attempts, key=lambda each: len(each.errors))
    if errors := errors + best.errors:
        first, *others = sorted(errors, key=lambda each: each.origin.line if each.origin else 0)
        first.others = others[: MOST_ERRORS - 1]
        raise first
    builder.become(best.draft.builder)


def _clauses(
    lines: Sequence[Line], builder: ProblemBuilder, errors: list[InputError]
) -> list[Clause]:
    """A keyword holds until the next one, so `;` and a new line mean the same."""
    cursors: list[tuple[Line, Cursor, str]] = []
    for line in lines:
        if _CHOICE.fullmatch(line.text):
            builder.chooses_branches = True
            continue
        try:
            cursor = _cursor(line, ())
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
        is_empty, own = (
            cursor.peek().kind == "end",
            written if written in ("vary", "reserved") else "",
        )
        if written and not own:
            keyword = "" if written in ("auxiliary", "pinned") else written
            keyword_line, has_claimed = (
                None if is_empty else line.number,
                has_claimed or written in CLAIMING,
            )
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


_MINUS = (
    "a minus sign here may continue the line above or begin a statement; "
    "move it to the end of that line, or put a keyword before it"
)
_OBSERVE = "a point is named `observe`, so the keyword is written `observe:`"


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


def parse_action(text: str, known_points: Collection[str]) -> Action:
    """One action in the native language, such as `M = MidPoint(A, B)`."""
    cursor, origin = _lone_clause(text, known_points)
    draft = lone_draft(cursor)
    draft.origin, draft.known = origin, cursor.known
    with located(origin):
        Definitions(draft).read(cursor)
        if len(draft.builder.actions) != 1:
            raise InputError("lines and circles have names only in a problem")
    return draft.builder.actions[0]


def parse_goal(text: str, known_points: Collection[str]) -> Goal:
    """One goal, native or flat, that needs no further points. `prove` may be left out."""
    cursor, origin = _lone_clause(text, known_points)
    with located(origin):
        if cursor.accept("prove", "find") == "find":
            if question := plain_question(cursor, lone_draft(cursor)):
                return checked(question, known_points)
            raise InputError("here `find` takes `angle(ABC)`, `turn(AB, CD)` or a ratio `AB/CD`")
        goal, *others = read_statements(cursor)
        if isinstance(goal, Condition):
            raise InputError("this is a condition on the figure, and not a goal")
        if others:
            raise InputError("this says more than one fact; give them one at a time")
        return checked(goal, known_points)


def _lone_clause(text: str, known_points: Collection[str]) -> tuple[Cursor, Origin]:
    clauses = _continued(split_clauses(clean_lines(text, "<text>")))
    line, *others = [*clauses] or [Line("<text>", 1, "")]
    if others:
        raise InputError("give one clause at a time", others[0].origin())
    with located(line.origin()):
        return _cursor(line, [*known_points]), line.origin()


def _continued(clauses: Iterable[Line]) -> Iterator[Line]:
    return join_continued(clauses, last_signs=",=(+-*·/", first_signs=",=)+·/")


def _cursor(clause: Line, known_points: Collection[str]) -> Cursor:
    return Cursor(clause.text.removesuffix("."), known_points)  # as a sentence ends
