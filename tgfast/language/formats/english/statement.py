"""From the sentences of one problem to its readings in the native language, the likeliest first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tgfast.language.formats.english import parser, terms
from tgfast.language.formats.english.clauses import SentenceReader
from tgfast.language.formats.english.discourse import Choices, Discourse, Goal, Stated
from tgfast.language.formats.english.layout import Passage
from tgfast.language.formats.english.native_lines import read_native
from tgfast.language.formats.english.nouns import Alternatives
from tgfast.language.formats.english.phrases import Phrases
from tgfast.language.formats.english.plan import Plan
from tgfast.language.formats.english.script import Script
from tgfast.language.formats.english.syntax import Node
from tgfast.language.formats.english.terms import MisfitError, Term, fact, key, names_in
from tgfast.language.formats.english.tokens import Sentence, is_remark, sentences

MAX_SENTENCES = 200
_BEAM = 6  # readings that are carried from one sentence to the next
_MARGIN = 1.5
_MOST_RUNS = 60  # of one sentence, from one reading of those before it
_AS_SEGMENTS = 0.4  # the cost of reading "on AB" as "on the segment AB"
_AS_LINES = 1.0  # and of reading "side AB" as its line
_SUPPOSING = ("suppose", "let", "given", "if")


class Said(NamedTuple):
    """A sentence, or a line of the native language."""

    sentence: Sentence | None
    text: str
    line: int
    part: str

    @property
    def is_task(self) -> bool:
        first = self.sentence.tokens[0].word if self.sentence else self.text.split()[0].lower()
        return first in ("prove", "find", "observe")


class Reading(NamedTuple):
    cost: float
    lines: tuple[str, ...]
    note: str = ""


@dataclass
class Statement:
    parts: dict[str, list[Reading]] = field(default_factory=dict)  # by their labels
    notes: list[str] = field(default_factory=list)
    faults: list[tuple[Said, str]] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)  # what could be read, if there are faults


def read_statement(passages: Sequence[Passage]) -> Statement:
    said, statement = [*_said(passages)], Statement()
    if len(said) > MAX_SENTENCES:
        statement.faults.append((said[0], f"a problem may have at most {MAX_SENTENCES} sentences"))
        return statement
    slips = dict.fromkeys(slip for each in said if each.sentence for slip in each.sentence.slips)
    statement.notes += [f'"{written}" is read as "{meant}".' for written, meant in slips]
    beam = _Reader(said, statement).read()
    failure = None
    for cost, discourse in beam:
        try:
            _add_readings(statement, cost, discourse, said)
        except MisfitError as error:
            failure = failure or error
    if failure and not statement.parts and not statement.faults:
        name = getattr(failure, "name", None)
        statement.faults.append((said[beam[0][1].born.get(name, -1)], str(failure)))
    if statement.faults:
        statement.parts, statement.rest = {}, _rest(beam[0][1], said)
    for readings in statement.parts.values():
        readings[:] = [*{each.lines: each for each in sorted(readings, reverse=True)}.values()]
        readings.sort()
    return statement


def _said(passages: Sequence[Passage]) -> Iterator[Said]:
    for text, line, part, is_native in passages:
        if is_native:
            yield Said(None, text, line, part)
            continue
        for each in sentences(text):
            if not is_remark(each):
                yield Said(each, each.words, line + text.count("\n", 0, each.offset), part)


class _Reader:
    def __init__(self, said: Sequence[Said], statement: Statement) -> None:
        self._said, self._faults = said, statement.faults
        tokens = [token for each in said if each.sentence for token in each.sentence.tokens]
        names = [each.name for each in tokens if each.name]
        points = {p for each in names if each.points[1:] for p in each.points}
        written = {p for e in names if e.mark != "⊙" or e.points[1:] for p in e.points}
        self._phrases = Phrases(points)
        self._start = Discourse(points, written, _main_polygon(tokens, written))

    def read(self) -> list[tuple[float, Discourse]]:
        beam = [(0.0, self._start)]
        for at, each in enumerate(self._said):
            try:
                beam = self._advanced(beam, at)
            except MisfitError as error:
                self._faults.append((each, str(error)))
        return beam

    def _advanced(self, beam: list[tuple[float, Discourse]], at: int) -> list[tuple[float, Discourse]]:
        said, made = self._said[at], dict[object, tuple[float, Discourse]]()
        if said.sentence is None:
            return [(cost, read_native(said.text, before, at)) for cost, before in beam]
        parses, failure = parser.parses(said.sentence, self._phrases), None
        for before_cost, before in beam:
            runs = [(cost, tree, ()) for cost, tree in parses]
            for _ in range(_MOST_RUNS):
                best = min((cost for cost, _ in made.values()), default=float("inf"))
                if not runs or before_cost + runs[0][0] > best + _MARGIN:
                    break
                cost, tree, picks = runs.pop(0)
                after = before.copy()
                after.choices = choices = Choices(picks)
                try:
                    self._interpret(tree, at, after)
                    total, meaning = before_cost + cost + choices.cost, _meaning(after)
                    if meaning not in made or total < made[meaning][0]:
                        made[meaning] = total, after
                except MisfitError as error:
                    failure = failure or error
                runs += [(cost, tree, each) for each in choices.others()]
                runs.sort(key=lambda run: run[0] + 0.2 * sum(run[2]))
        if not made:
            raise failure or MisfitError("this is not understood")
        ranked = sorted(made.values(), key=lambda each: each[0])[:_BEAM]
        return [each for each in ranked if each[0] <= ranked[0][0] + _MARGIN]

    def _interpret(self, tree: Node, at: int, discourse: Discourse) -> None:
        said, later = self._said[at], self._said[at + 1 :]
        assert said.sentence
        has_tasks = any(each.is_task for each in self._said)
        is_trailing = has_tasks and not any(each.is_task for each in (said, *later))
        is_aside = is_trailing and said.sentence.tokens[0].word not in _SUPPOSING
        discourse.sentence, discourse.role = at, "aside" if is_aside else "given"
        is_last = not later or (later[0].part != said.part and bool(said.part))
        try:
            SentenceReader(discourse, said.sentence.is_respective).read(
                tree, is_task=not has_tasks and is_last and at > 0 and tree.tag == "concluded"
                or (not has_tasks and is_last and tree.parts[0].tag == "implication")
            )
        except Alternatives:
            raise MisfitError("`or` is not read in this place") from None


def _meaning(discourse: Discourse) -> object:
    facts = frozenset((key(each.fact), each.role) for each in discourse.stated)
    goals = tuple(frozenset(map(key, each.claims)) for each in discourse.goals)
    return facts, goals, frozenset(discourse.marks), frozenset(discourse.declared)


def _main_polygon(tokens: Sequence[parser.Token], written: set[str]) -> Term | None:
    """It may be spoken of before it is named: "the incentre I of triangle ABC"."""
    for before, each in zip([None, *tokens], tokens, strict=False):
        is_other = before and before.word.endswith(("angle", "arc", "circle")) and before.word not in ("triangle", "rectangle")
        if each.name and each.name.points[2:] and each.name.mark in ("", "△") and not is_other:
            return terms.polygon(*map(terms.name, each.name.points))
    return terms.polygon(*map(terms.name, "ABC")) if {*"ABC"} <= written else None


def _add_readings(
    statement: Statement, cost: float, discourse: Discourse, said: Sequence[Said]
) -> None:
    if not discourse.goals:
        raise MisfitError('there is nothing to prove: add a sentence with "Prove that"')
    tasks: dict[tuple[str, frozenset[int]], list[Goal]] = {}
    for goal in discourse.goals:
        scope = _scope(goal, discourse, said)
        given = frozenset(e.sentence for e in discourse.stated if e.sentence in scope and e.role == "given")
        tasks.setdefault((said[goal.sentence].part, given), []).append(goal)
    labels = [label for label, _ in tasks]
    if len({*labels}) < len(labels):
        labels = [chr(ord("a") + at) for at in range(len(labels))]
    made = {}
    for label, goals in zip(labels, tasks.values(), strict=True):
        scope = set().union(*(_scope(each, discourse, said) for each in goals))
        stated = [each for each in discourse.stated if each.sentence in scope]
        claims = [claim for each in goals for claim in each.claims]
        made[label] = [Reading(cost, _lines(discourse, stated, claims))]
        for extra, changes, note in _variants(stated):
            changed = [each._replace(fact=terms.substituted(each.fact, changes)) for each in stated]
            with suppress(MisfitError):
                made[label].append(Reading(cost + extra, _lines(discourse, changed, claims), note))
    for label, readings in made.items():
        statement.parts.setdefault(label, []).extend(readings)


def _scope(goal: Goal, discourse: Discourse, said: Sequence[Said]) -> set[int]:
    """The sentences that hold for a goal: not those of other parts, nor another goal's "if"."""
    tasks = [each.sentence for each in discourse.goals]
    local = {*tasks} | {
        at - 1
        for at in tasks
        if at and (first := said[at - 1].sentence) and (task := said[at].sentence)
        if first.tokens[0].word == "if" and task.goes_on
    }
    own = {goal.sentence} | ({goal.sentence - 1} - {*tasks} if goal.sentence else set())
    part, last = said[goal.sentence].part, goal.sentence == max(tasks)
    scope = {
        at
        for at, each in enumerate(said)
        if each.part in ("", part) or at > max(tasks)
        if at in own or (at not in local and (at < goal.sentence or last))
    }
    while True:  # a name from elsewhere brings the sentence that defined it
        facts = (*goal.claims, *(each.fact for each in discourse.stated if each.sentence in scope))
        needed = {discourse.declared.get(n, discourse.born[n]) for e in facts for n in names_in(e)}
        if needed <= scope:
            return scope
        scope |= needed


def _variants(stated: Sequence[Stated]) -> Iterator[tuple[float, dict[Term, Term], str]]:
    """Authors write "on AB" for the segment as for the line, and "side" for a side's line."""
    on = [each.fact for each in stated if each.fact.head == "on" and each.role == "given"]
    alone = [e for e in on if e.parts[1].head == "pair" and sum(e.parts[0] == o.parts[0] for o in on) == 1]
    if alone:
        segments = {e: fact("on", e.parts[0], e.parts[1]._replace(head="side")) for e in alone}
        names = ", ".join(dict.fromkeys("".join(p.head for p in e.parts[1].parts) for e in alone))
        yield _AS_SEGMENTS, segments, f'"on {names}" is read as on the segment, and not the line.'
    bounded = {e for each in stated for e in terms.walk(each.fact) if e.head in ("side", "extension")}
    if bounded:
        lines = {each: terms.whole(each) for each in bounded}
        yield _AS_LINES, lines, "Sides and segments are read as whole lines."


def _lines(discourse: Discourse, stated: Sequence[Stated], claims: Sequence[Term]) -> tuple[str, ...]:
    stated = _without_idle_points(stated, claims, discourse)
    used = frozenset().union(*(names_in(each) for each in (*claims, *(e.fact for e in stated))))
    stated, claims = _with_ordinary_angles(stated, claims)
    discourse, main = discourse.copy(), discourse.polygons[:1]
    for shape in main:  # a statement may speak of the sides of ABC and never introduce it
        names = [each.head for each in shape.parts]
        if names == [*"ABC"] and not discourse.declared.keys() >= {*names}:
            discourse.born = dict.fromkeys(names, 0) | discourse.born
            discourse.declare(shape)
            stated, used = [Stated(fact("shape", shape), "given", 0, ""), *stated], used | {*names}
    for name in used - discourse.born.keys():
        discourse.name(name)
    plan = Plan(discourse, stated, [each for each in discourse.born if each in used])
    plan.make()
    return (*Script(plan, [*claims], discourse).lines(),)


def _with_ordinary_angles(
    stated: Sequence[Stated], claims: Sequence[Term]
) -> tuple[Sequence[Stated], Sequence[Term]]:
    """Directed angles have no order, so an author who compares them writes ∡ for ∠."""
    facts = (*claims, *(each.fact for each in stated))
    if not any(e.head == "turn" for one in facts if one.head == "less" for e in terms.walk(one)):
        return stated, claims
    angles = {
        each: Term("angle", (*each.parts[0].parts[::-1], each.parts[1].parts[1]), "angle")
        for one in facts
        for each in terms.walk(one)
        if each.head == "turn" and each.parts[0].parts[:1] == each.parts[1].parts[:1] != ()
    }
    changed = [each._replace(fact=terms.substituted(each.fact, angles)) for each in stated]
    return changed, [terms.substituted(each, angles) for each in claims]


def _without_idle_points(
    stated: Sequence[Stated], claims: Sequence[Term], discourse: Discourse
) -> list[Stated]:
    """"They meet in two points" says that they meet. The points would only be in the way."""
    kept = [*stated]
    for name in discourse.unnamed:
        own = [each for each in kept if name in names_in(each.fact)]
        on = [each for each in own if each.fact.head == "on" and each.fact.parts[0].head == name]
        is_idle = all(e in on or e.fact.head in ("differ", "again") for e in own)
        if is_idle and len(on) == 2 and not any(name in names_in(each) for each in claims):
            meeting = on[0]._replace(fact=fact("meets", *(each.fact.parts[1] for each in on)), owner="")
            kept = [*(each for each in kept if each not in own), meeting]
    return kept


def _rest(discourse: Discourse, said: Sequence[Said]) -> list[str]:
    return []
