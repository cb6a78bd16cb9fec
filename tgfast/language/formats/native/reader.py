"""Reads the native language: the paper's notation, and what contest problems need beyond it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from tgfast.language.action_checks import check_action, find_construction, is_construction, usage
from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Goal, Inequality, Position, Predicate
from tgfast.language.formats.native.argument_groups import check_inputs
from tgfast.language.formats.native.clauses import ClauseReader
from tgfast.language.formats.native.expressions import FUNCTIONS
from tgfast.language.formats.native.statements import read_arguments, read_question, read_statements
from tgfast.language.formats.native.tokens import Cursor, unquote
from tgfast.language.formats.paper_facts import Shape, points_of
from tgfast.language.formats.source import Line, Section, clean_lines, join_continued, split_clauses
from tgfast.language.names import KEYWORDS, suggestion
from tgfast.language.problem import Action, Call, Origin
from tgfast.language.validation import checked

FORMAT = 1  # also of every text that states none

_FORMAT_CLAUSE = re.compile(r"format[\s:]+([0-9]{1,9})", re.IGNORECASE)
_CHOICE = re.compile(r"choose\s+branches\s*\.?", re.IGNORECASE)
_HEADING = re.compile(r"problem(?:\s*:|\s|$)", re.IGNORECASE)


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
    return found


def read(clauses: list[Line], builder: ProblemBuilder) -> None:
    """A keyword holds until the next one, so `;` and a new line mean the same."""
    if re.fullmatch(r'".*"', builder.name):
        with located(builder.origin):
            builder.name = unquote(builder.name)
    # Statements wait for all the actions, so that the points they add get unused names.
    waiting = _read_actions(clauses, builder)
    written_points = dict(builder.points)
    statements = ClauseReader(builder)
    for keyword, cursor, origin in waiting:
        cursor.known = written_points
        with located(origin):
            statements.read(keyword, cursor, origin)
    statements.finish()


def _read_actions(clauses: list[Line], builder: ProblemBuilder) -> list[tuple[str, Cursor, Origin]]:
    """Returns the other clauses, each with the keyword that was written before it, if any."""
    waiting = []
    only_actions = True
    auxiliary = False
    for clause in _continued(clauses):
        if _CHOICE.fullmatch(clause.text):
            builder.chooses_branches = True
            continue
        with located(origin := clause.origin()):
            cursor = _cursor(clause, builder.points)
            if written := cursor.accept(*KEYWORDS):
                cursor.accept(":")
                only_actions = written in ("auxiliary", "pinned")
                auxiliary |= written == "auxiliary"
                builder.pinned |= written == "pinned"
            elif cursor.peek().keyword == "observe" and cursor.peek(1).keyword not in ("=", ","):
                only_actions = False
            if cursor.peek().kind == "end" and (only_actions or not written):
                continue
            if only_actions or (not written and _is_action(cursor)):
                builder.construct(_read_action(cursor, origin), auxiliary)
            elif not written and cursor.peek().keyword == "-":
                raise InputError(
                    "a minus sign here may continue the line above or begin a statement; "
                    "move it to the end of that line, or put a keyword before it"
                )
            else:
                waiting.append((written, cursor, origin))
    return waiting


def parse_action(text: str, known_points: Collection[str]) -> Action:
    """One action in the native language, such as `M = MidPoint(A, B)`."""
    cursor, origin = _lone_clause(text, known_points)
    with located(origin):
        action = _read_action(cursor, origin)
        check_action(action, known_points)
    return action


def parse_goal(text: str, known_points: Collection[str]) -> Goal:
    """One goal, native or flat, that needs no further points. `prove` may be left out."""
    cursor, origin = _lone_clause(text, known_points)
    with located(origin):
        if cursor.accept("prove", "find") == "find":
            return checked(read_question(cursor), known_points)
        goal, *others = read_statements(cursor, refuse_to_reduce)
        if isinstance(goal, Position | Inequality):
            raise InputError("this is a condition on the figure, and not a goal")
        if others:
            raise InputError("this says more than one fact; give them one at a time")
        return checked(goal, known_points)


def refuse_to_reduce(name: str, shapes: Sequence[Shape]) -> Sequence[Predicate]:
    raise InputError(f"`{name}` may need further points, so it can stand only in a problem")


def _lone_clause(text: str, known_points: Collection[str]) -> tuple[Cursor, Origin]:
    clauses = _continued(split_clauses(clean_lines(text, "<text>")))
    line, *others = [*clauses] or [Line("<text>", 1, "")]
    if others:
        raise InputError("give one clause at a time", others[0].origin())
    with located(line.origin()):
        return _cursor(line, known_points), line.origin()


def _continued(clauses: Iterable[Line]) -> Iterator[Line]:
    return join_continued(clauses, last_signs=",=(+-*·/", first_signs=",=)+·/")


def _cursor(clause: Line, known_points: Collection[str]) -> Cursor:
    return Cursor(clause.text.removesuffix("."), known_points)  # as a sentence ends


def _is_action(cursor: Cursor) -> bool:
    """Whether the clause reads `A, B = Word(…)` or `CenterCircle(…)`, unlike any statement."""
    if cursor.at_call():
        name = cursor.peek().text
        return is_construction(name) and not find_construction(name).outputs
    ahead = 0
    while cursor.peek(ahead).is_name or cursor.peek(ahead).keyword == ",":
        ahead += 1
    equals, word, after = (cursor.peek(ahead + step) for step in range(3))
    if equals.keyword != "=" or word.kind != "word" or word.keyword in FUNCTIONS:
        return False
    return after.keyword == "(" or (after.kind == "end" and is_construction(word.text))


def _read_action(cursor: Cursor, origin: Origin) -> Action:
    first = cursor.peek()
    if first.kind == "word" and len(first.text) > 3 and cursor.peek(1).is_name:
        hint = suggestion(first.text, (*KEYWORDS, "observe"))
        if is_construction(first.text):
            hint = f"; {usage(find_construction(first.text))}"
        raise InputError(f"`{first.text}` is not a keyword{hint}")
    outputs = []
    while cursor.peek().is_name and not cursor.at_call():
        outputs.append(cursor.take().text)
        cursor.accept(",")
    is_bare_call = not outputs and cursor.at_call() and is_construction(first.text)
    if not (is_bare_call or (outputs and cursor.accept("="))):
        hint = suggestion(first.text, KEYWORDS) or " such as `problem` or `prove`"
        raise InputError(f"expected an action such as `M = MidPoint(A, B)`, or a keyword{hint}")
    calls = [_read_call(cursor)]
    while cursor.accept(","):
        if cursor.peek(1).keyword == "=":
            raise InputError("actions are separated by `;` or a new line, and not by a comma")
        calls.append(_read_call(cursor))
    cursor.finish()
    return Action(tuple(outputs), tuple(calls), origin)


def _read_call(cursor: Cursor) -> Call:
    entry = find_construction(cursor.name("a construction"))
    if not entry.inputs and cursor.peek().keyword == "(" and cursor.peek(1).is_name:
        raise InputError(f"`{entry.name}` takes no points; {usage(entry)}")
    shapes, value = read_arguments(cursor) if cursor.peek().keyword == "(" else ([], None)
    if len(points_of(shapes)) == len(entry.inputs.split()):  # else the count is the plainer cause
        check_inputs(entry, shapes)
    if value is not None and entry.value == "angle":
        value /= 180
    return Call(entry.name, points_of(shapes), value)
