"""Clauses that give a name: to points, to a line or a circle, or to a quantity."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tgfast.language.action_checks import check_action, find_construction, is_construction, usage
from tgfast.language.authored import listed, math
from tgfast.language.errors import InputError
from tgfast.language.formats.native.expressions import ExpressionReader, is_quantity
from tgfast.language.formats.native.signatures import Term, curve_of
from tgfast.language.formats.native.similarly import Analogies, Named, Source
from tgfast.language.formats.native.terms import TermReader, sentence_for
from tgfast.language.formats.native.tokens import Cursor, is_points
from tgfast.language.lowering import incidences as on
from tgfast.language.lowering.draft import Curve, Draft
from tgfast.language.names import KEYWORDS, suggestion
from tgfast.language.notation import write_points
from tgfast.language.polynomials import Quotient
from tgfast.language.problem import Action, Call


def is_action(cursor: Cursor) -> bool:
    """Whether the clause reads `A, B = Word(…)` or `CenterCircle(…)`, unlike any statement."""
    if cursor.at_call():
        name = cursor.peek().text
        return is_construction(name) and not find_construction(name).outputs
    ahead = _count_outputs(cursor)
    equals, word, after = (cursor.peek(ahead + step) for step in range(3))
    if equals.keyword != "=":
        return cursor.peek().keyword == "similarly" and equals.kind == "end"
    if word.kind != "word" or is_quantity(word.text):
        return False
    return after.keyword == "(" or (after.kind == "end" and is_construction(word.text))


def names_quantity(cursor: Cursor, points: Collection[str]) -> bool:
    """As `s = AB + AC` does. A name with two capitals is rather a length with a slip in it."""
    name = cursor.peek()
    is_new = name.is_name and not is_points(name.text, points)
    return is_new and cursor.peek(1).keyword == "=" and sum(map(str.isupper, name.text)) < 2


def defined_names(cursor: Cursor) -> list[str]:
    if cursor.peek().keyword == "similarly" and cursor.peek(1).is_name:
        return cursor.names()[1:]
    count = _count_outputs(cursor)
    names = (token.text for token in map(cursor.peek, range(count)) if token.is_name)
    return [*names] if cursor.peek(count).keyword == "=" else []


def _count_outputs(cursor: Cursor) -> int:
    """The names and commas that the clause begins with."""
    ahead = 0
    while cursor.peek(ahead).is_name or cursor.peek(ahead).keyword == ",":
        ahead += 1
    return ahead


class Definitions:
    def __init__(self, draft: Draft, names: Collection[str] = ()) -> None:
        self._draft, self._names = draft, names  # all that the problem defines
        self.analogies = Analogies(draft, _unnamed)
        self.sources = self.analogies.sources

    def read(self, cursor: Cursor, is_quantity: bool = False) -> None:
        draft, text, outputs = self._draft, cursor.rest(), defined_names(cursor)
        count, draft.naming, is_pinned_later = len(draft.definitions), outputs, bool(draft.foreseen)
        if is_quantity:
            value, words = _quantity(cursor, draft)
            self._bind(outputs[0], value)
            draft.say(f"Let {math(outputs[0])} be {words}.")
        elif cursor.peek().keyword == "similarly" and cursor.peek(1).is_name and self.sources:
            self._similarly(outputs, [*self.sources][-1], [])
        else:
            self._read_calls(cursor, _read_outputs(cursor))
        is_choice = is_pinned_later or not all(each.is_unique for each in draft.definitions[count:])
        self.sources |= dict.fromkeys(outputs, Source(text, draft.clause, outputs, is_choice))
        draft.naming = []
        if not draft.corners and len(outputs) > 2 and draft.known.keys() >= {*outputs}:
            draft.corners = outputs

    def _read_calls(self, cursor: Cursor, outputs: Sequence[str]) -> None:
        if cursor.at_call() and cursor.accept("similarly"):
            cycles, names = [], Cursor(cursor.rest(), [*cursor.known])
            with names.brackets():
                model = names.name("the name that was defined")
                while names.accept(","):
                    cycles.append([*names.points()])
                    while names.peek().is_name:
                        cycles[-1] += names.points()
            names.finish()
            self._similarly(outputs, model, cycles)
        elif (made := _calls(cursor, self._draft, outputs))[0].kind in ("call", "locus"):
            for points in _each_alone(outputs, made):
                self._construct(points, made)
        else:
            self._name(outputs, made)

    def _construct(self, outputs: Sequence[str], made: Sequence[Term]) -> None:
        """Points by constructions from the table, or on lines and circles."""
        draft, things = self._draft, [term.thing for term in made]
        curves = [thing for thing in things if isinstance(thing, Curve)]
        calls = _loci(made)
        action = Action((*outputs,), (*calls,), draft.origin)
        check_action(
            action, [p for p in draft.builder.points if not (p in outputs and draft.is_unnamed(p))]
        )
        sentences: list[str | Action] = []
        if plain := [thing for thing in things if isinstance(thing, Call)]:
            own = replace(action, calls=(*plain,))
            sentences.append(sentence_for(draft, own) if draft.made else own)
        if curves:
            verb = "also lie" if plain else "be a point"
            sentences.append(f"Let {math(outputs[0])} {verb} on {listed(c.words for c in curves)}.")
        found = draft.find(calls) if draft.made else []
        unnamed = (
            each.outputs
            for each in found
            if each.is_unique and all(map(draft.is_unnamed, each.outputs))
        )
        points = next(unnamed, None)
        if points is None:
            draft.construct(action)
            for point in outputs:
                on.keep_within(draft, point, curves)
        for name, point in zip(outputs, points or outputs, strict=True):
            self._bind(name, point)
        for sentence in sentences:
            draft.say(sentence)

    def _name(self, outputs: Sequence[str], made: Sequence[Term]) -> None:
        things = [each for term in made for each in term.points or [term.thing]]
        if len(things) != len(outputs):
            raise InputError(f"this makes {len(things)} thing(s), and {len(outputs)} are named")
        for name, thing in zip(outputs, things, strict=True):
            assert isinstance(thing, str | Curve)
            self._bind(name, thing)
        subject = math(outputs[0] if made[1:] else write_points(outputs))
        other = f", and {math(outputs[1])} {made[1].words}" if made[1:] else ""
        self._draft.say(f"Let {subject} be {made[0].words}{other}.")

    def _bind(self, name: str, thing: Named) -> None:
        draft = self._draft
        if name in draft.known or name in draft.things:
            raise InputError(f"`{name}` is defined twice; give the new one another name")
        if not isinstance(thing, str):
            if is_points(
                name, [each for each in self._names if each != name and each not in draft.things]
            ):
                raise InputError(f"`{name}` could be read as points; give it another name")
            draft.things[name] = (
                replace(thing, words=math(name)) if isinstance(thing, Curve) else thing
            )
            if isinstance(thing, Curve) and thing.centre and draft.is_unnamed(thing.centre):
                draft.words[thing.centre] = f"the centre of {math(name)}"
            return
        if thing in draft.known.values():
            theirs = next(each for each, point in draft.known.items() if point == thing)
            raise InputError(f"this is the point `{theirs}`, which has a name already")
        if thing != name:
            check_action(Action((name,), ()), ())
            draft.names[draft.made.index(thing)] = name
        draft.known[name] = thing

    def _similarly(self, outputs: Sequence[str], model: str, cycles: list[list[str]]) -> None:
        draft = self._draft
        if model not in self.sources or draft.part in ("auxiliary", "lone"):
            raise InputError(
                f"`similarly` repeats a definition of the statement, and `{model}` has none"
            )
        if not cycles:
            cycles = [[*draft.corners]]
            if not 1 < len(outputs) < len(draft.corners):
                raise InputError(
                    "`similarly` takes names for two or more corners of the first polygon; "
                    "or else say which points change places, as in `F = similarly(E, BC)`"
                )
        draft.is_lowered = True
        self.analogies.define(outputs, model, cycles, self._bind)


def _quantity(cursor: Cursor, draft: Draft) -> tuple[Quotient, str]:
    cursor.take()
    cursor.expect("=")
    value, words = ExpressionReader(TermReader(cursor, draft)).worded()
    cursor.finish()
    draft.is_lowered = True
    return value, words


def _calls(cursor: Cursor, draft: Draft, outputs: Sequence[str]) -> list[Term]:
    terms = TermReader(cursor, draft)
    made = terms.call(cursor.name("a construction"), outputs)
    while cursor.accept(","):
        if cursor.peek(1).keyword == "=":
            raise InputError("actions are separated by `;` or a new line, and not by a comma")
        made += terms.call(cursor.name("a construction"), outputs)
        if any(term.kind not in ("call", "locus") for term in made):
            raise InputError("commas join loci, as in `X = On(l), On(w)`; or write `Intersect`")
    cursor.finish()
    return made


def _loci(made: Sequence[Term]) -> list[Call]:
    things = (term.thing for term in made)
    return [t.locus if isinstance(t, Curve) else t for t in things if isinstance(t, Curve | Call)]


def _each_alone(outputs: Sequence[str], made: Sequence[Term]) -> list[Sequence[str]]:
    """`A, B, C = On(w)` puts each of them on it."""
    return [[name] for name in outputs] if outputs and made[0].kind == "locus" else [outputs]


def _unnamed(cursor: Cursor, draft: Draft) -> list[Named]:
    """What a defining clause makes, without giving it its names."""
    if not is_action(cursor):
        return [_quantity(cursor, draft)[0]]
    blanks = [""] * len(_read_outputs(cursor))
    made = _calls(cursor, draft, blanks)
    if made[0].kind not in ("call", "locus"):
        things = (each for term in made for each in term.points or [term.thing])
        return [thing for thing in things if isinstance(thing, str | Curve)]
    points = [p for _ in _each_alone(blanks, made) for p in draft.points(_loci(made))]
    for point in points:
        on.keep_within(draft, point, [t.thing for t in made if isinstance(t.thing, Curve)])
    return [*points]


def _read_outputs(cursor: Cursor) -> list[str]:
    first = cursor.peek()
    if first.kind == "word" and len(first.text) > 3 and cursor.peek(1).is_name:
        hint = suggestion(first.text, (*KEYWORDS, "observe", "vary", "similarly"))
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
    return outputs


def foreseen(draft: Draft, circle: str, assumed: Sequence[Cursor]) -> list[str | Curve]:
    """The points and curves, among those defined so far, that this circle is assumed to meet."""
    found: list[str | Curve] = []
    whole = (each for each in assumed if circle in each.names() and len(each.split("or")) == 1)
    for part in (part for cursor in whole for part in cursor.split(",", "and")):
        name, trial = part.peek().keyword, draft.trial(False)
        trial.things[circle] = itself = on.circle("?", "!")
        try:
            terms = TermReader(part, trial)
            if part.at_call() and part.take().keyword.split("_")[0] in ("tangent", "on", "passes"):
                pair, _ = terms.arguments()
            else:
                pair = [terms.term()]
                pair += [terms.term()] if part.accept_word("on") else []
        except InputError:  # it speaks of something that is defined later
            continue
        others = [term for term in pair if term.thing != itself]
        if len(pair) == 2 and len(others) == 1 and trial.made == draft.made:
            thing = others[0].points[0] if others[0].is_point else curve_of(others[0], False)
            if (
                thing
                and isinstance(thing, Curve) == name.startswith("tangent")
                and thing not in found
            ):
                found.append(thing)
    return found[:3]
