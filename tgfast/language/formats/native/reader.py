"""Reads the native language: the paper's notation, and what contest problems need beyond it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from tgfast.language.authored import Reading
from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Condition, Goal
from tgfast.language.formats.native.definitions import (
    Definitions,
)
from tgfast.language.formats.native.goals import plain_question
from tgfast.language.formats.native.keywords import cursor_of, keyed_clauses
from tgfast.language.formats.native.problems import MOST_ERRORS, ProblemReader, TooManyErrors
from tgfast.language.formats.native.statements import lone_draft, read_statements
from tgfast.language.formats.native.tokens import Cursor, unquote
from tgfast.language.formats.source import Line, Section, clean_lines, join_continued, split_clauses
from tgfast.language.lowering.draft import Draft
from tgfast.language.problem import Action, Origin
from tgfast.language.validation import checked

FORMAT = 1  # also of every text that states none

_FORMAT_CLAUSE = re.compile(r"format[\s:]+([0-9]{1,9})", re.IGNORECASE)
_HEADING = re.compile(r"problem(?:\s*:|\s|$)", re.IGNORECASE)
_PART = re.compile(r"part(?:\s*\((\w{1,8})\)|\s+(\w{1,8}))\s*[:.]?", re.IGNORECASE)
_MOST_PARTS = 26
_GREEK_CIRCLE = re.compile(r"(?im)^\s*([α-ω]\w*)\s*=\s*circum_?circle")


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
    lower([*continued(lines)], builder, ())


def lower(lines: Sequence[Line], builder: ProblemBuilder, reading: Reading) -> None:
    """`w = Circumcircle(A, B, C)` names the centre if the problem can be read so; else the
    circle; and else both.
    """
    errors: list[InputError] = []
    clauses = keyed_clauses(lines, builder, errors)
    is_twofold = any(re.search(r"(?i)=\s*circum_?circle", each.text) for each in clauses)
    meanings = [(False, False), (True, False), (False, True)] if is_twofold else [(False, False)]
    text = "\n".join(each.text for each in clauses)
    if any(text.count(name) == 1 for name in _GREEK_CIRCLE.findall(text)):
        meanings.insert(0, (True, False))  # no use of the name tells, but the letter does
    attempts = []
    for has_circles, has_centres in meanings:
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
    clauses = continued(split_clauses(clean_lines(text, "<text>")))
    line, *others = [*clauses] or [Line("<text>", 1, "")]
    if others:
        raise InputError("give one clause at a time", others[0].origin())
    with located(line.origin()):
        return cursor_of(line, [*known_points]), line.origin()


def continued(clauses: Iterable[Line]) -> Iterator[Line]:
    return join_continued(clauses, last_signs=",=(+-*·/", first_signs=",=)+·/")
