"""What a keyword of the native language makes of the statements after it."""

from collections.abc import Callable
from typing import NamedTuple

from tgfast.language.authored import Asked
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Claim, Condition, Goal, Position, Predicate
from tgfast.language.formats.native import goals
from tgfast.language.formats.native.goals import Decisions
from tgfast.language.formats.native.moving_goals import is_moving, moving_goal
from tgfast.language.formats.native.statements import Said
from tgfast.language.formats.native.terms import is_making
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.formats.source import Line
from tgfast.language.incidence import Incidence
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.draft import Draft
from tgfast.language.lowering.wording import formula
from tgfast.language.problem import Origin

CLAIMING = ("prove", "find", "observe")
LAST = 10**9  # the goals' sentences come after all the others, as if their clauses did


class Clause(NamedTuple):
    keyword: str  # the one that holds here; `define` and `quantity` for those that give a name
    text: str  # after the keyword
    line: Line
    number: int
    is_doubtful: bool = False  # it follows a goal and then `assume` or `where`, with no keyword

    @property
    def origin(self) -> Origin:
        return self.line.origin()


class ClauseReader:
    def __init__(self, draft: Draft, decisions: Decisions, known: dict[str, str]) -> None:
        self._draft, self._decisions, self._known = draft, decisions, known
        self.asked: list[Asked] = []
        # The lines of `between`, which wait to see whether the problem states them already.
        self._lines: list[tuple[str, Predicate, Origin]] = []

    def cases(self, clause: Clause) -> int:
        """How many cases this goal makes by itself; none if it is a plain one."""
        cursor = self._cursor(clause)
        if clause.keyword not in ("find", "prove"):
            return 0
        if clause.keyword == "prove" and len(sides := cursor.split("iff")) > 1:
            return len(sides)
        if is_moving(cursor):
            return 1
        if clause.keyword == "find":
            return 0 if goals.plain_question(cursor, self._draft.trial(False)) else 1
        return 1 if len(goals.alternatives(cursor)) > 1 else 0

    def narrows(self, clause: Clause) -> bool:
        """Whether this goal speaks of points that only some figures have. No other goal may."""
        cursor, trial = self._cursor(clause), self._draft.trial(False)
        if not any(is_making(name) for name in cursor.names()):
            return False
        trial.part = "claimed"
        (_question if clause.keyword == "find" else goals.claimed)(cursor, trial, Decisions(()))
        return trial.narrows(self._draft)

    def suppose(self, clause: Clause, known: dict[str, str] | None = None) -> None:
        draft, cursor = self._draft, Cursor(clause.text, known or self._known)
        if len(cursor.split("iff")) > 1:
            raise InputError("`iff` stands only after `prove`")
        draft.part = "assumed"
        saids, words = goals.assumed(cursor, draft, self._decisions)
        is_condition = all(
            isinstance(each, Condition) for said in saids for each in said.statements[:1]
        )
        if clause.is_doubtful and not (clause.keyword == "where" and is_condition):
            raise InputError(
                f"this follows a goal and then `{clause.keyword}`, so it may be a goal or a "
                f"hypothesis; put `{'observe` or `where' if is_condition else 'prove` or `assume'}`"
                " before it"
            )
        self._assume(saids, clause)
        draft.say(f"Suppose that {words}.")

    def claim(self, clause: Clause, case: int | None) -> None:
        """`case` is the one of its cases that is meant. With none, only its words are wanted."""
        draft = self._draft if case is not None else self._draft.trial()
        decisions = self._decisions if case is not None else Decisions(())
        cursor, start = self._cursor(clause), "Find" if clause.keyword == "find" else "Prove that"
        draft.part, draft.clause = "claimed", LAST + clause.number
        read: Callable[[Cursor, Draft, Decisions], tuple[list[Said], str]] = goals.claimed
        if is_moving(cursor):
            if clause.keyword != ("find" if cursor.peek().keyword == "locus" else "prove"):
                raise InputError(
                    "`locus` stands after `find`, and the other moving goals after `prove`"
                )
            read = moving_goal
        elif clause.keyword == "find":
            read = _question if not self.cases(clause) else goals.value_goal
        elif clause.keyword == "observe" and len(cursor.split("or", "iff")) > 1:
            raise InputError("`or` and `iff` cannot be observed")
        if len(sides := cursor.split("iff")) > 1:
            saids, words = self._direction(sides, clause, case, draft, decisions)
        else:
            saids, words = read(cursor, draft, decisions)
        draft.say(f"{start} {words}.")
        for said in saids if case is not None else ():
            self._prove(said, clause)

    def finish(self) -> None:
        draft, builder = self._draft, self._draft.builder
        for keyword, line, origin in sorted(self._lines, key=lambda each: each[0] == "observe"):
            with located(origin):
                if keyword != "observe":
                    if not Incidence(builder.hypotheses).is_assumed_collinear(line.points):
                        draft.origin = origin
                        draft.assume(line)
                elif not Incidence((*builder.hypotheses, *builder.goals)).is_stated_collinear(
                    line.points
                ):
                    builder.prove(line)
        self._lines = []

    def prove_presupposed(self) -> None:
        draft = self._draft
        for words, statements in draft.presupposed if self.asked else ():
            stated = (
                *draft.builder.goals,
                *(each for asked in self.asked for each in asked.lowered),
            )
            left = [
                s
                for s in statements
                if not (draft.is_supposed(s) or on.is_evident(draft, s) or s in stated)
            ]
            for statement in left:
                draft.builder.prove(statement)
            if left:
                self.asked.append(Asked(f"{words}, as the statement takes for granted", (*left,)))

    def _direction(
        self,
        sides: list[Cursor],
        clause: Clause,
        case: int | None,
        draft: Draft,
        decisions: Decisions,
    ) -> tuple[list[Said], str]:
        """Each side follows from the one before it, and the first from the last."""
        words, shown = [], []
        given, wanted = (None, None) if case is None else (case, (case + 1) % len(sides))
        draft.is_lowered, count = True, len(decisions.preface)
        for at in sorted(range(len(sides)), key=lambda at: at != given):
            own = draft if at in (given, wanted) else draft.trial()
            own.part = "assumed" if at == given else "claimed"
            read = goals.assumed if at == given else goals.claimed
            earlier = own.trial(False)
            saids, said = read(sides[at], own, decisions if own is draft else Decisions(()))
            goals.refuse_narrowing(own, earlier)
            goals.refuse_conditions(saids)
            if at == given:
                self._assume(saids, clause)
            shown += saids * (at == wanted)
            words.append((at, said))
        draft.part, ordered = "claimed", [said for _, said in sorted(words)]
        if given is not None and wanted is not None:
            decisions.suppositions.append(ordered[given])
            decisions.preface.insert(
                count, f"Suppose that {ordered[given]}. We show that {ordered[wanted]}."
            )
        return shown, " if and only if ".join(ordered)

    def _assume(self, saids: list[Said], clause: Clause) -> None:
        draft = self._draft
        for said in saids:
            for statement in self._without_lines(said, clause):
                assert isinstance(statement, Claim | Condition)
                is_known = draft.is_lowered and (
                    draft.is_supposed(statement) or on.is_evident(draft, statement)
                )
                if not is_known:
                    draft.assume(statement)

    def _prove(self, said: Said, clause: Clause) -> None:
        if clause.keyword == "prove":
            goals.refuse_conditions([said])
        for statement in self._without_lines(said, clause):
            self._draft.builder.prove(statement)
        is_value = (
            bool(said.ending) and clause.keyword == "find" and not is_moving(self._cursor(clause))
        )
        self.asked.append(Asked(said.words, (*said.statements,), said.ending, is_value))

    def _without_lines(self, said: Said, clause: Clause) -> list[Goal | Condition]:
        match said.statements:
            case [Position("between", points) as order, Predicate("coll", same) as line] if (
                points == same
            ):
                self._lines.append((clause.keyword, line, clause.origin))
                return [order]
        return [*said.statements]

    def _cursor(self, clause: Clause) -> Cursor:
        return Cursor(clause.text, self._known)


def _question(cursor: Cursor, draft: Draft, decisions: Decisions) -> tuple[list[Said], str]:
    question = goals.plain_question(cursor, draft)
    assert question is not None
    words = formula(cursor.text_since(0))
    return [Said([question], words)], words
