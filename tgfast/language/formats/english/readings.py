"""From what the sentences say to the native text of each part, and its variants."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tgfast.language.formats.english import terms
from tgfast.language.formats.english.discourse import Discourse, Goal, Stated
from tgfast.language.formats.english.native_lines import gap
from tgfast.language.formats.english.plan import Plan, UndefinedError
from tgfast.language.formats.english.restating import restated
from tgfast.language.formats.english.script import Script
from tgfast.language.formats.english.sentences import Sentence
from tgfast.language.formats.english.terms import MisfitError, Term, fact, names_in

_AS_SEGMENTS = 0.4  # the cost of reading "on AB" as "on the segment AB"
_ASSUMED = 0.2  # of each incidence that no construction gives, and of a free unnamed point
_AS_LINES = 1.0  # and of reading "side AB" as its line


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

    @property
    def names(self) -> list[str]:
        tokens = self.sentence.tokens if self.sentence else ()
        return [
            point for each in tokens if each.name and not each.word for point in each.name.points
        ]


class Reading(NamedTuple):
    cost: float
    lines: tuple[str, ...]
    note: str = ""


def readings_of(
    discourse: Discourse, cost: float, said: Sequence[Said]
) -> dict[str, list[Reading]]:
    """By the labels of the parts. Goals with the same hypotheses make one part."""
    tasks: dict[tuple[str, frozenset[int]], list[Goal]] = {}
    for goal in discourse.goals or [Goal((), len(said) - 1)]:
        scope = _scope(goal, discourse, said)
        given = frozenset(
            e.sentence for e in discourse.stated if e.sentence in scope and e.role == "given"
        )
        tasks.setdefault((said[goal.sentence].part, given), []).append(goal)
    labels = [label for label, _ in tasks]
    if len({*labels}) < len(labels):
        labels = [chr(ord("a") + at) for at in range(len(labels))]
    made = {}
    for label, goals in zip(labels, tasks.values(), strict=True):
        scope = set().union(*(_scope(each, discourse, said) for each in goals))
        theirs = set().union(*(_own_sentences(each, discourse, said) for each in goals))
        stated = [  # of another part's sentence, only what defines its names
            each
            for each in discourse.stated
            if each.sentence in theirs
            or (
                each.sentence in scope
                and any(
                    discourse.declared.get(n, discourse.born[n]) == each.sentence
                    for n in names_in(each.fact)
                )
            )
        ]
        claims = [claim for each in goals for claim in each.claims]
        lines = _lines(discourse, stated, claims)
        own = cost + _ASSUMED * sum(each.startswith("assume") and " on " in each for each in lines)
        own += _ASSUMED * sum(bool(re.match(r"\w\d+ = Free", each)) for each in lines)
        made[label] = [Reading(own, lines)]
        for extra, changes, note in _variants(stated):
            changed = [each._replace(fact=terms.substituted(each.fact, changes)) for each in stated]
            with suppress(MisfitError):
                made[label].append(Reading(own + extra, _lines(discourse, changed, claims), note))
    return made


def rest_of(discourse: Discourse) -> list[str]:
    """What could be read of a statement with faults. A gap stands for each name that is lacking."""
    discourse, claims = discourse.copy(), [e for goal in discourse.goals for e in goal.claims]
    stated = [
        each._replace(role="given") if each.role == "aside" else each for each in discourse.stated
    ]
    for _ in discourse.born:
        try:
            return [*_lines(discourse, stated, claims)]
        except UndefinedError as error:
            stated.append(gap("", [terms.name(error.name)], 0))
        except MisfitError:
            break
    return []


def _own_sentences(goal: Goal, discourse: Discourse, said: Sequence[Said]) -> set[int]:
    """The sentences that hold for a goal: not those of other parts, nor another goal's "if"."""
    tasks = [each.sentence for each in discourse.goals or [goal]]
    local = {*tasks} | {
        at - 1
        for at in tasks
        if at and (first := said[at - 1].sentence) and (task := said[at].sentence)
        if first.tokens[0].word == "if" and task.goes_on
    }
    own = {goal.sentence} | ({goal.sentence - 1} - {*tasks} if goal.sentence else set())
    part, last = said[goal.sentence].part, goal.sentence == max(tasks)
    return {
        at
        for at, each in enumerate(said)
        if each.part in ("", part) or at > max(tasks)
        if at in own or (at not in local and (at < goal.sentence or last))
    }


def _scope(goal: Goal, discourse: Discourse, said: Sequence[Said]) -> set[int]:
    """A name from elsewhere brings the sentence that defined it."""
    scope = _own_sentences(goal, discourse, said)
    while True:
        facts = (*goal.claims, *(each.fact for each in discourse.stated if each.sentence in scope))
        needed = {discourse.declared.get(n, discourse.born[n]) for e in facts for n in names_in(e)}
        if needed <= scope:
            return scope
        scope |= needed


def _variants(stated: Sequence[Stated]) -> Iterator[tuple[float, dict[Term, Term], str]]:
    """Authors write "on AB" for the segment as for the line, and "side" for a side's line."""
    on = [each.fact for each in stated if each.fact.head == "on" and each.role == "given"]
    alone = [
        e
        for e in on
        if e.parts[1].head == "pair" and sum(e.parts[0] == o.parts[0] for o in on) != 2
    ]
    if alone:
        segments = {e: fact("on", e.parts[0], e.parts[1]._replace(head="side")) for e in alone}
        names = ", ".join(dict.fromkeys("".join(p.head for p in e.parts[1].parts) for e in alone))
        yield _AS_SEGMENTS, segments, f'"on {names}" is read as on the segment, and not the line.'
    bounded = {
        e for each in stated for e in terms.walk(each.fact) if e.head in ("side", "extension")
    }
    if bounded:
        lines = {each: terms.whole(each) for each in bounded}
        yield _AS_LINES, lines, "Sides and segments are read as whole lines."


def _lines(
    discourse: Discourse, stated: Sequence[Stated], claims: Sequence[Term]
) -> tuple[str, ...]:
    discourse, shape = discourse.copy(), terms.polygon(*map(terms.name, "ABC"))
    stated, claims = restated(stated, claims, discourse)
    used = frozenset().union(*(names_in(each) for each in (*claims, *(e.fact for e in stated))))
    lacking = {*"ABC"} - discourse.declared.keys()
    # A statement may speak of the sides of ABC and never introduce it.
    if lacking and used >= {*"ABC"} and (len(lacking) == 3 or shape in discourse.polygons):
        discourse.born = dict.fromkeys("ABC", 0) | discourse.born
        discourse.declare(shape)
        stated = [Stated(fact("shape", shape), "given", 0, ""), *stated]
    for name in used - discourse.born.keys():
        discourse.name(name)
    plan = Plan(discourse, stated, [each for each in discourse.born if each in used])
    plan.make()
    return (*Script(plan, [*claims], discourse).lines(),)
