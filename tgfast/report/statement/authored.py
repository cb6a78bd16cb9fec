"""A statement in its author's own sentences, and the points that they leave unnamed."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from tgfast.language.authored import MATH, Authored, math, unmarked
from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Points, Predicate
from tgfast.language.formats.native.tokens import is_points, split_word
from tgfast.language.loci import has_two_solutions, is_loose, turns_either_way
from tgfast.language.names import NAME
from tgfast.language.problem import Problem
from tgfast.report.document import DIRECTED, PINNED, Math, Prose, Statement
from tgfast.report.statement.distinctness import distinctness, may_collapse, says_same

_ASKING = ("Prove that ", "Find ")
_RUN = re.compile(rf"(?<=\(){NAME}(?: {NAME})+(?=\))|{NAME}")


class Mention(NamedTuple):
    """Points that a formula writes side by side, and all the text before them."""

    before: str
    points: tuple[str, ...]


def prose(words: str) -> Prose:
    parts = enumerate(words.split(MATH))
    return tuple(Math(part) if at % 2 else part for at, part in parts if part)


def mentions(words: str, points: Collection[str]) -> Iterator[Mention]:
    before = ""
    for at, part in enumerate(words.split(MATH)):
        for run in _RUN.finditer(part) if at % 2 else ():
            if all(is_points(word, points) for word in run[0].split()):
                names = (name for word in run[0].split() for name in split_word(word, points))
                yield Mention(before + part[: run.start()], (*names,))
        before += part


def points_in(words: str, points: Collection[str]) -> frozenset[str]:
    return frozenset(name for each in mentions(words, points) for name in each.points)


def named_in(words: Iterable[Prose], points: Collection[str]) -> frozenset[str]:
    formulas = {part.text for each in words for part in each if isinstance(part, Math)}
    return frozenset().union(*(points_in(math(text), points) for text in formulas))


def asking(authored: Authored) -> list[str]:
    """The sentences at the end that set the task."""
    return [*takewhile(lambda each: each.startswith(_ASKING), authored.sentences[::-1])][::-1]


def authored_statement(problem: Problem, authored: Authored, points: Points) -> Statement:
    """Word for word. `points` is a figure, which shows the points that have to coincide."""
    task = asking(authored)
    given = authored.sentences[: len(authored.sentences) - len(task)]
    is_chosen = any(
        has_two_solutions(a) and {*a.outputs} - authored.hidden for a in problem.actions
    )
    notes = notes_on(problem, authored, points, is_chosen)
    notes += [DIRECTED] * any("∡" in each for each in authored.sentences)
    return Statement(
        (*map(prose, given), *notes, *map(prose, task)),
        authored.hidden,
        tuple(each for each in authored.curves if isinstance(each, Circle) and each.name),
        tuple(each for each in authored.curves if isinstance(each, Line) and len(each) > 1),
    )


def notes_on(problem: Problem, authored: Authored, points: Points, is_chosen: bool) -> list[Prose]:
    """On which figures are meant. It `is_chosen` if a named point is taken to be a new one."""
    if problem.pinned:
        return [(PINNED,)]
    stated = points_in(" ".join(authored.sentences), problem.points)
    named = tuple(p for p in problem.points if p not in problem.unnamed or p in stated)
    if not is_chosen and (says_same(problem) or not may_collapse(problem) or len(named) < 2):
        return []
    claims = (
        each for each in (*problem.assumptions, *problem.goals) if isinstance(each, Predicate)
    )
    same = [each.points for each in claims if each.name == "same" and {*each.points} <= {*named}]
    return [distinctness(problem, named, points, same)]


def definitions_of(problem: Problem) -> dict[str, str]:
    """Noun phrases for unnamed points. A free one that spans a named line is just on it."""
    if not (authored := problem.authored):
        return {}
    free = _free_points(problem)
    spanning = {
        point: f"a point on {math(line.name)}"
        for line in authored.curves
        if isinstance(line, Line) and line.name and line.definition
        for point in line & free & authored.hidden & {*line.definition.inputs}
    }
    return spanning | authored.definitions


def _free_points(problem: Problem) -> set[str]:
    return {point for action in problem.actions if is_loose(action) for point in action.outputs}


def fixing_points(problem: Problem, authored: Authored) -> dict[str, str]:
    """The unnamed points without which a line or circle is not known, and what each of them is."""
    known, fixing = {*problem.points} - authored.hidden, dict[str, str]()
    free = _free_points(problem)
    for curve in authored.curves:
        for action in problem.actions:
            is_unique = not (
                is_loose(action) or has_two_solutions(action) or turns_either_way(action.calls[0])
            )
            if is_unique and known.issuperset(action.inputs):
                known.update(action.outputs)
        if curve.definition and known.issuperset(curve.definition.inputs):
            continue
        if isinstance(curve, Line) and not curve.name and curve <= authored.hidden - free:
            continue  # the statement could only have described it
        centre = curve.centre if isinstance(curve, Circle) else None
        rim = curve.through if isinstance(curve, Circle) else sorted(curve)
        lacking = [point for point in rim if point not in known]
        count = len(rim) - len(lacking)
        if isinstance(curve, Line):
            needed = lacking[: max(2 - count, 0)]
        elif centre and count < 3:
            needed = [centre] * (centre not in known) + lacking[: not count]
        else:
            needed = lacking[: max(3 - count, 0)]
        for point in needed:
            role = "the centre of" if point == centre else "a point on"
            if words := authored.definitions.get(
                point, curve.name and f"{role} {math(curve.name)}"
            ):
                fixing[point] = unmarked(words)
                known.add(point)
    return fixing
