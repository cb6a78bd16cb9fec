"""What a keyword of the native language makes of the statements after it."""

import re

from tgfast.language.builder import ProblemBuilder
from tgfast.language.constants import parse_coordinate
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Condition, Goal, Inequality, Position, Predicate
from tgfast.language.formats.native.statements import read_question, read_statements
from tgfast.language.formats.native.tokens import Cursor, is_points
from tgfast.language.incidence import Incidence
from tgfast.language.problem import Origin
from tgfast.language.reductions import Reducer

_CLAIMING = ("prove", "find", "observe")


class ClauseReader:
    def __init__(self, builder: ProblemBuilder) -> None:
        self._builder = builder
        self._keyword = ""
        self._keyword_line: int | None = None  # None if it stood alone, as the heading of a list
        self._has_claimed = False
        # The lines of `between`, which wait to see whether the problem states them already.
        self._lines: list[tuple[str, Predicate, Origin]] = []

    def read(self, written: str, cursor: Cursor, origin: Origin) -> None:
        """`written` is the keyword that the cursor has passed, if any."""
        if written := written or _accept_observe(cursor):
            self._keyword = written
            self._keyword_line = None if cursor.peek().kind == "end" else origin.line
            self._has_claimed |= written in _CLAIMING
        if cursor.peek().kind == "end":
            return
        if not self._keyword:
            raise InputError("a point is named `observe`, so the keyword is written `observe:`")
        if self._keyword == "place":
            self._place(cursor)
        elif self._keyword == "find":
            self._builder.prove(read_question(cursor))
        else:
            statements = read_statements(cursor, Reducer(self._builder, origin).reduce)
            for previous, statement in zip((None, *statements), statements, strict=False):
                is_line = isinstance(statement, Predicate) and statement.name == "coll"
                if is_line and previous == Position("between", statement.points):
                    self._lines.append((self._keyword, Predicate("coll", statement.points), origin))
                else:
                    self._state(statement, origin, is_carried=not written)

    def finish(self) -> None:
        builder = self._builder
        for keyword, line, origin in sorted(self._lines, key=lambda each: each[0] == "observe"):
            with located(origin):
                if keyword != "observe":
                    if not Incidence(builder.hypotheses).is_assumed_collinear(line.points):
                        builder.assume(line, origin)
                elif not Incidence((*builder.hypotheses, *builder.goals)).is_stated_collinear(
                    line.points
                ):
                    builder.prove(line)

    def _state(self, statement: Goal | Condition, origin: Origin, is_carried: bool) -> None:
        is_condition = isinstance(statement, Position | Inequality)
        if self._keyword == "prove" and is_condition:
            raise InputError(
                "order and inequalities are not proved; write `where` to select figures by them, "
                "or `observe` to claim them of every figure"
            )
        if self._keyword in _CLAIMING:
            self._builder.prove(statement)
            return
        is_listed = self._keyword == "assume" and self._keyword_line in (None, origin.line)
        is_expected = is_condition and self._keyword == "where"
        if is_carried and self._has_claimed and not (is_listed or is_expected):
            raise InputError(
                f"this follows a goal and then `{self._keyword}`, so it may be a goal or a "
                f"hypothesis; put `{'observe` or `where' if is_condition else 'prove` or `assume'}`"
                " before it"
            )
        self._builder.assume(statement, origin)

    def _place(self, cursor: Cursor) -> None:
        point = cursor.name("a point")
        position = re.fullmatch(r"\(([^,]*),([^,]*)\)", cursor.take_text())
        if not position:
            raise InputError("coordinates are written `place A (0.5, -1)`")
        self._builder.place(point, *(parse_coordinate(part.strip()) for part in position.groups()))


def _accept_observe(cursor: Cursor) -> str:
    """Format 1 lets a point have this name. In such a problem the keyword needs its colon."""
    word = cursor.peek()
    if word.keyword != "observe":
        return ""
    if cursor.peek(1).keyword != ":" and is_points(word.text, cursor.known):
        return ""
    cursor.take()
    cursor.accept(":")
    return word.keyword
