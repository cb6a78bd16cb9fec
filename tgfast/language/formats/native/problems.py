"""One pass over a problem's clauses: definitions, then statements, then auxiliaries."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tgfast.language.authored import Authored, Reading, Split, listed, math
from tgfast.language.builder import ProblemBuilder
from tgfast.language.constants import parse_coordinate
from tgfast.language.curves import Circle, Line
from tgfast.language.errors import InputError
from tgfast.language.formats import source
from tgfast.language.formats.native.clauses import CLAIMING, LAST, Clause, ClauseReader
from tgfast.language.formats.native.definitions import Definitions, defined_names, foreseen
from tgfast.language.formats.native.goals import Decisions, alternatives
from tgfast.language.formats.native.moving_goals import is_moving
from tgfast.language.formats.native.similarly import within
from tgfast.language.formats.native.tokens import Cursor
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering import moving
from tgfast.language.lowering.draft import ITSELF, Curve, Draft
from tgfast.language.lowering.lengths import NO_UNIT
from tgfast.language.lowering.wording import action_sentence
from tgfast.language.names import spelled
from tgfast.language.polynomials import Quotient
from tgfast.language.problem import Action, Call

MOST_ERRORS = 20
_NAMING = ("define", "quantity")
_FREE_CIRCLE = re.compile(r"[^,]*=\s*(free_?)?circle\s*\(\s*\)", re.IGNORECASE)
_UNDEFINED = re.compile(r"point `([^`]*)` is not defined")
_MADE_NAME = re.compile(r"[A-Z][0-9']*")  # such as lowering gives


class TooManyErrors(Exception):
    pass


class ProblemReader:
    """Goes on after an error, so that all of them can be told at once."""

    def __init__(self, clauses: Sequence[Clause], draft: Draft, reading: Reading) -> None:
        self.draft, self.errors = draft, list[InputError]()
        self._clauses, self._decisions = clauses, Decisions(reading)
        self._failed: set[str] = set()  # names whose definitions could not be read
        self._names = {
            c.number: defined_names(Cursor(c.text)) for c in self._of(*_NAMING, "auxiliary")
        }
        self._hints = [name for each in self._of("auxiliary") for name in self._names[each.number]]
        self._reserved = [
            name for each in self._of("reserved") for name in Cursor(each.text).names()
        ]
        draft.taken.update(*self._names.values(), self._reserved)
        draft.varies = bool(self._of("vary"))
        self._definitions = Definitions(draft, [n for names in self._names.values() for n in names])

    def read(self) -> None:
        """It stops early if points got names that it must know from the start."""
        draft, count = self.draft, len(self.draft.names)
        if any("similarly" in each.text.lower() for each in self._of("define")):
            self._definitions.analogies.suppositions = [*self._suppositions()]
        for clause in self._of(*_NAMING):
            self._define(clause)
        if len(draft.names) > count:
            return
        statements = self._read_statements()
        is_open = bool(self._decisions.pending or self._decisions.reading)
        if draft.is_lowered and not self.errors:
            draft.builder.authored = self._authored(statements, is_open)
        if is_open and (draft.builder.pinned or draft.builder.chooses_branches):
            cause = "`pinned` and `choose branches` go only with plain goals and assumptions"
            self.errors.append(InputError(cause))
        draft.part = "auxiliary"
        draft.known |= {name: name for name in draft.made if draft.is_unnamed(name)}
        for clause in self._of("auxiliary"):
            self._define(clause)
        for clause in self._of("place"):
            with self._reading(clause):
                _place(Cursor(clause.text), draft.builder)

    def _suppositions(self) -> Iterator[tuple[int, str]]:
        """Each by itself, with the number of its clause."""
        points = [name for names in self._names.values() for name in names]
        for clause in self._of("assume", "where"):
            cursor = Cursor(clause.text, points)
            parts = [cursor] if cursor.split("or")[1:] else cursor.split(",", "and")
            yield from ((clause.number, part.rest()) for part in parts if part.rest())

    def _of(self, *keywords: str) -> list[Clause]:
        return [clause for clause in self._clauses if clause.keyword in keywords]

    @contextmanager
    def _reading(self, clause: Clause) -> Iterator[None]:
        draft = self.draft
        draft.origin, draft.clause = clause.origin, clause.number
        try:
            yield
        except InputError as error:
            # A name whose definition failed is taken for a point only if it looks like one.
            doubtful = {name for name in self._failed if not name[:1].isupper()}
            if doubtful.isdisjoint(Cursor(clause.text).names()):
                cause = error.cause
                for failed in doubtful:  # not to be listed among the points
                    cause = re.sub(rf"(the points are .*), {re.escape(failed)}\b", r"\1", cause)
                name = undefined[1] if (undefined := _UNDEFINED.match(cause)) else ""
                if isinstance(draft.things.get(name), Curve):
                    cause = f"`{name}` is not a point; the centre of a circle is `Center({name})`"
                self.errors.append(InputError(cause, error.origin or clause.origin))
            if len(self.errors) >= MOST_ERRORS or "may have at most" in error.cause:
                raise TooManyErrors from None
            self._stand_in(clause)

    def _stand_in(self, clause: Clause) -> None:
        """Free points for the names of a clause that failed, so that later ones can be read."""
        draft = self.draft
        for name in self._names.get(clause.number, ()):
            if name not in draft.known and name not in draft.things:
                self._failed.add(name)
                draft.known[name] = name
                draft.builder.points.setdefault(name, False)
                draft.builder.actions.append(Action((name,), (Call("Free"),)))

    def _define(self, clause: Clause) -> None:
        draft, cursor = self.draft, Cursor(clause.text, self.draft.known)
        with self._reading(clause):
            if self._failed and "similarly" in map(str.lower, cursor.names()):
                self._stand_in(clause)
                return
            if draft.part != "auxiliary" and _FREE_CIRCLE.fullmatch(clause.text):
                assumed = [Cursor(each.text, draft.known) for each in self._of("assume", "where")]
                draft.foreseen = foreseen(draft, cursor.peek().text, assumed)
            self._definitions.read(cursor, clause.keyword == "quantity")
        draft.foreseen = draft.naming = ()

    def _read_statements(self) -> ClauseReader:
        draft, points = self.draft, self.draft.builder.points
        hints = {name: name for name in self._hints if name not in points}
        points |= dict.fromkeys(hints, True)  # so that a statement can be told not to use them
        reader = ClauseReader(draft, self._decisions, draft.known | hints)
        cases = self._count_cases(reader)
        # The plain goals together are the first case.
        every: list[tuple[Clause | None, int]] = [(None, 0)] * (0 in cases.values())
        every += [(clause, at) for clause, count in cases.items() for at in range(count)]
        number = self._decisions.case(max(len(every), 1))
        meant, case = every[number] if every and number is not None else (None, None)
        for clause in self._of("assume", "where", *CLAIMING):
            with self._reading(clause):
                if clause.keyword not in CLAIMING:
                    reader.suppose(clause)
                elif cases.get(clause) == 0:
                    reader.claim(clause, None if meant else case)
        for repeated, text, scope in self._definitions.analogies.repeated:
            with self._reading(clause := self._clauses[repeated]), within(draft, scope) as known:
                reader.suppose(clause._replace(text=text, is_doubtful=False), known)
        reader.finish()
        is_still = self._read_what_varies()
        for clause in (clause for clause, count in cases.items() if count):
            with self._reading(clause):
                if not (is_still and self.errors and is_moving(Cursor(clause.text))):
                    reader.claim(clause, case if clause == meant else None)
        reader.finish()
        reader.prove_presupposed()
        self._check_loose_ends()
        for name in hints:
            del points[name]
        return reader

    def _count_cases(self, reader: ClauseReader) -> dict[Clause, int]:
        goals, cases = self._of(*CLAIMING), {}
        for clause in goals:
            with self._reading(clause):
                cases[clause] = reader.cases(clause) or int(
                    bool(goals[1:]) and reader.narrows(clause)
                )
        self.draft.is_lowered |= any(cases.values())
        for clause in self._of("assume", "where") if self._of("find", "vary") else ():
            with self._reading(clause):
                if len(alternatives(Cursor(clause.text, self.draft.known))) > 1:
                    raise InputError("each case may have its own answer; state each as a problem")
        return cases

    def _read_what_varies(self) -> bool:
        """Returns whether nothing does."""
        draft, sources, names = self.draft, self._definitions.sources, []
        draft.part = "definition"
        for clause in self._of("vary"):
            with self._reading(clause):
                draft.is_lowered = True
                if not (own := Cursor(clause.text).names()):
                    raise InputError("`vary` takes the names of what moves")
                for name in (name for name in own if name not in self._failed):
                    if name not in sources:
                        raise InputError(f"`{name}` is not defined")
                    draft.varied += moving.freedoms(draft, name, sources[name].number)
                names += own
        if draft.varied and not self.errors:
            tied = [name for name in moving.moving_names(draft) if name not in names]
            more = f", and with it {listed(map(math, tied))}" if tied else ""
            draft.clause = LAST - 1
            draft.say(
                f"Now {listed(map(math, names))} {'vary' if names[1:] else 'varies'}{more}, "
                "while the other free points stay fixed."
            )
        return not draft.varied

    def _check_loose_ends(self) -> None:
        draft, decisions = self.draft, self._decisions
        if draft.lacks_unit and not isinstance(decisions.pending, Split):
            self.errors.append(InputError(NO_UNIT, draft.lacks_unit))
        if decisions.used < len(decisions.reading) and not self.errors:
            self.errors.append(InputError("the reading decides more than the problem leaves open"))
        for clause in self._of("quantity") if not self.errors else ():
            if (name := self._names[clause.number][0]) not in draft.used:
                cause = f"this names a quantity `{name}`, which is never used"
                self.errors.append(InputError(cause, clause.origin))

    def _authored(self, statements: ClauseReader, is_open: bool) -> Authored:
        draft, decisions = self.draft, self._decisions
        lines = [*map(_written, self._of(*_NAMING, "assume", "where", "vary", *CLAIMING))]
        # The unnamed points must get the same names when the auxiliaries are left out.
        letters = {name[0] for name in draft.made}
        others = dict.fromkeys((*self._reserved, *self._hints))
        if kept := [n for n in others if is_open or (n[0] in letters and _MADE_NAME.fullmatch(n))]:
            lines.append(lines[-1]._replace(text="reserved " + ", ".join(map(spelled, kept))))
        hidden = frozenset(
            p for p in draft.made if draft.is_unnamed(p) and p not in draft.mentioned
        )
        curves = _curves(draft)
        return Authored(
            clauses=(*lines,),
            sentences=tuple(
                each if isinstance(each, str) else action_sentence(each, {})
                for _, each in sorted(draft.sentences, key=lambda each: each[0])
            ),
            curves=(*{id(each): each for each in curves.values()}.values(),),
            circles={c.words: s for c in draft.curves if isinstance(s := curves.get(c), Circle)},
            hidden=hidden,
            definitions={
                p: w for p, w in draft.words.items() if p in hidden and w and ITSELF not in w
            },
            asked=(*statements.asked,),
            has_unit=draft.builder.unit is not None,
            has_quantities=bool(self._of("quantity")),
            reading=decisions.reading,
            preface=(*decisions.preface,),
            suppositions=(*dict.fromkeys(decisions.suppositions),),
            answers=(*decisions.answers,),
            pending=decisions.pending,
        )


def _written(clause: Clause) -> source.Line:
    """The clause with its own keyword, so that it reads the same wherever it stands."""
    keyword = "observe:" if clause.keyword == "observe" else clause.keyword
    text = clause.text if keyword in _NAMING else f"{keyword} {clause.text}"
    return clause.line._replace(text=text)


def _curves(draft: Draft) -> dict[Curve, Line | Circle]:
    """Those through the same points get one and the same value."""
    named = {thing.locus: name for name, thing in draft.things.items() if isinstance(thing, Curve)}
    curves = (
        *(thing for thing in draft.things.values() if not isinstance(thing, Quotient)),
        *draft.curves,
    )
    found: dict[object, Line | Circle] = {}
    merged: dict[Curve, Line | Circle] = {}
    for curve in dict.fromkeys(curves):
        if {*curve.points} <= draft.builder.points.keys():
            points, name, locus = (
                on.points_on(draft, curve),
                named.get(curve.locus),
                on.whole(curve).locus,
            )
            made = (
                Line(points, name=name, definition=locus)
                if curve.is_line
                else Circle((*points,), on.known_centre(draft, curve), name=name, definition=locus)
            )
            is_fixed = len(points) > (1 if curve.is_line else 2)
            key = (curve.is_line, frozenset(points)) if is_fixed else locus
            merged[curve] = found.setdefault(key, made)
    return merged


def _place(cursor: Cursor, builder: ProblemBuilder) -> None:
    point = cursor.name("a point")
    position = re.fullmatch(r"\(([^,]*),([^,]*)\)", cursor.take_text())
    if not position:
        raise InputError("coordinates are written `place A (0.5, -1)`")
    builder.place(point, *(parse_coordinate(part.strip()) for part in position.groups()))
