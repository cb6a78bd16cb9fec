"""How a solution ends: on the goal as it was asked, the answer, and the limits of the proof."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tgfast.language.directed_angles import turning
from tgfast.language.facts import Predicate, Question, Relation
from tgfast.language.notation import write_degrees, write_points
from tgfast.language.problem import Problem
from tgfast.prover.result import Result
from tgfast.report.document import Math, Part, Prose, Sentence, Statement, in_a_row, plain
from tgfast.report.solution.phrases import claim, fill
from tgfast.report.statement.authored import prose
from tgfast.report.statement.word_for_word import telling

_COMPLETE = re.compile(r"^The answer|which means|\)\.$")
_TASK = "Prove that "
_BETWEEN = re.compile(r"(.+) lies (inside|outside) segment (.+)")
# A point's name has no space, so it cannot pass for these words of the checker.
_KINDS = {
    "the order of points on lines": _BETWEEN,
    "which way parallel segments point": re.compile(r" point (the same way|opposite ways)$"),
    "the orientation of triangles": re.compile(r" are oriented | is (counter-)?clockwise$"),
    "which angles are acute": re.compile(r" (is|are)( both)? (acute|obtuse)$"),
    "the branch of each divided angle": re.compile(r" is within "),
    "which crossing of two curves a point is": re.compile(r" at the same crossing "),
    "the size of sums of angles": re.compile(r" (half turn|is not 180°|differ|differ by 180°)$"),
    "which roots are meant": re.compile(r" is the root of its equation that the figure shows$"),
    "the signs of lengths": re.compile(r"^the expression for .* is positive$"),
}
_MOST_ORDERS = 2


def asked_in(statement: Statement, problem: Problem) -> Prose:
    """The clause that a plain statement asks to prove, or an author's if it has just one."""
    tasks = [each for each in statement.sentences if plain(each).startswith(_TASK)]
    if authored := problem.authored:
        first, *others = authored.asked or [None]
        is_plain = first and not (others or first.is_value or first.ending or problem.observations)
        is_claim = not any(isinstance(goal, Question) for goal in problem.goals)
        if not (first and is_plain and is_claim):
            return ()
        if authored.suppositions or authored.preface or len(tasks) != 1:  # a part of the task
            return prose(first.words)
    if len(tasks) != 1 or problem.observations:
        return ()
    words, start = [*tasks[0]], _TASK
    while start and isinstance(words[0], str):
        common = start[: len(words[0])]
        words[:1], start = [words[0][len(common) :]] * (words[0] != common), start[len(common) :]
    if isinstance(words[-1], str):
        words[-1] = words[-1].removesuffix(".")
    return tuple(filter(None, words))


def ended(last: Part, words: Sequence[Prose], problem: Problem) -> Part:
    """With these further sentences. A proof ends "as required", unless that would be clumsy."""
    sentences = list(last.sentences)
    for start, *rest in words:
        is_repeated = start == "Hence " and plain(sentences[-1].words).startswith("Hence")
        sentences.append(
            Sentence(("Therefore " if is_repeated else start, *rest), facts=last.facts)
        )
    final = sentences[-1]
    if not any(isinstance(goal, Question) for goal in problem.goals):
        if final.display:
            sentences.append(Sentence(("as required.",), facts=last.facts))
        elif final.words[-1] == "." and not _COMPLETE.search(plain(final.words)):
            sentences[-1] = replace(final, words=(*final.words[:-1], ", as required."))
    return replace(last, sentences=tuple(sentences))


def answers(result: Result, problem: Problem) -> Iterator[Prose]:
    found = []
    for goal, fact in zip(problem.goals, result.goals, strict=True):
        if isinstance(goal, Question):
            answer = claim(fact)
            if goal.asks == "angle" and isinstance(fact, Predicate):
                answer = _ordinary_angle(result, goal, fact) or answer
            elif goal.asks == "ratio" and isinstance(fact, Relation):
                answer = _root(goal, fact) or answer
            found.append(answer)
    if found:
        yield answer_sentence(result, found)


def answer_sentence(result: Result, values: Iterable[Prose]) -> Prose:
    start = "In this configuration the" if result.verdict == "conditional" else "The"
    return (f"{start} answer is ", *in_a_row(values), ".")


def caveat(result: Result) -> Iterator[Prose]:
    if result.verdict == "conditional":  # the last word, since the statement is not proved
        other = "the answer differs" if len(result.answers) > 1 else "the statement is false"
        yield (f"This covers only figures like this one: in the counterexample {other}.",)


def _ordinary_angle(result: Result, question: Question, fact: Predicate) -> Prose:
    a, b, c = question.points
    if fact.name == "perp":
        return fill("${∠} = 90°$", question.points)
    if fact.points != (b, a, b, c) or not fact.value:
        return ()
    value = turning(result.points, a, b, c) * fact.value % 1
    return (Math(f"∠{write_points(question.points)} = {write_degrees(value)}"),)


def _root(question: Question, fact: Relation) -> Prose:
    """The ratio that was asked for, where the fact has only its square."""
    above, below = question.points[:2], question.points[2:]
    powers = {frozenset(ends): power for power, ends in fact.terms}
    for power, square in ((2, fact.equals), (-2, 1 / fact.equals)):
        if powers == {frozenset(above): power, frozenset(below): -power}:
            root = f"√{square}" if square.denominator == 1 else f"√({square})"
            return (Math(f"{write_points(above)} : {write_points(below)} = {root}"),)
    return ()


def readings(conditions: Iterable[str]) -> Iterator[Prose]:
    """What a computation takes from the figure, by kind. The result keeps the whole list.

    A condition of no known kind is given in full, so that "only" stays true.
    """
    read = telling(conditions)
    orders = [match for each in read if (match := _BETWEEN.fullmatch(each))]
    items: list[Prose] = []
    if len(orders) <= _MOST_ORDERS:
        read = [each for each in read if not _BETWEEN.fullmatch(each)]
        items = [("that ", Math(m[1]), f" lies {m[2]} segment ", Math(m[3])) for m in orders]
    kinds = [(kind,) for kind, words in _KINDS.items() if any(map(words.search, read))]
    others = [each for each in read if not any(words.search(each) for words in _KINDS.values())]
    if items := [*kinds, *items, *(("that " + each,) for each in others)]:
        yield ("Degenerate cases aside, we read from the figure only ", *in_a_row(items), ".")
