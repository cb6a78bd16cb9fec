"""What stands before and after the steps: definitions, notation, and what the figure told."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from tgfast.language import describe
from tgfast.language.directed_angles import turning
from tgfast.language.facts import AngleEquation, Points, Predicate, Question, Relation
from tgfast.language.notation import write_degrees, write_points
from tgfast.language.problem import Action, Call, Problem
from tgfast.prover.result import Result
from tgfast.report.document import Introduction, Math, Prose, SolutionStep, in_a_row, plain
from tgfast.report.solution.circle_names import TrackedCircle
from tgfast.report.solution.phrases import claim, names
from tgfast.report.statement.word_for_word import telling
from tgfast.report.statement.writer import introduce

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
}
_MOST_ORDERS = 2


def notation(steps: Sequence[SolutionStep], problem: Problem) -> Iterator[Prose]:
    parts = [part for step in steps for part in (step.claim, step.reason)]
    parts += [
        part for step in steps for link in step.chain for part in (link.expression, link.reason)
    ]
    text = " ".join(map(plain, parts))
    if "∡" in text:
        between_lines = (
            ", and ",
            Math("∡(PQ, RS)"),
            " is that from ",
            Math("PQ"),
            " to ",
            Math("RS"),
        )
        yield (
            *("Angles marked ", Math("∡"), " are directed and taken modulo ", Math("180°"), ": "),
            *(Math("∡PQR"), " is the turn from line ", Math("QP"), " to line ", Math("QR")),
            *(between_lines if "∡(" in text else ()),
            ". They depend only on the lines, and turns in succession add up.",
        )
        if any(isinstance(each, AngleEquation) for each in problem.assumptions):
            yield (
                *("A given ", Math("∠PQR"), " is ", Math("∡PQR"), " or its negative, "),
                "by the way that it turns in the figure.",
            )
    if " inverted about " in text:
        yield (
            *("The images of ", Math("P, Q, R"), " under an inversion about ", Math("S"), " form "),
            *(Math("PQR"), " inverted about ", Math("S"), ", a triangle whose sides are as "),
            *(Math("QR · PS : RP · QS : PQ · RS"), "."),
        )


def _defining(
    actions: Sequence[Action], unseen: Collection[str], used: Iterable[str]
) -> list[Action]:
    """The actions that a reader of the statement lacks for these points."""
    wanted, needed = set(used).intersection(unseen), []
    for action in reversed(actions):
        if wanted.intersection(action.outputs):
            needed.append(action)
            wanted.update(set(action.inputs).intersection(unseen))
    return needed[::-1]


def introductions(
    problem: Problem,
    points: Points,
    unseen: Collection[str],
    used: Iterable[str],
    ready: Mapping[Action, Introduction],
) -> dict[Action, Introduction]:
    """For the points that the solution uses and the statement does not show."""
    sentences = {}
    for action in _defining(problem.actions + problem.auxiliaries, unseen, used):
        news = action
        if action.calls[0].construction == "InCircle" and set(action.outputs[:3]).isdisjoint(
            unseen
        ):
            news = Action(action.outputs[3:], (Call("InCenter", action.inputs),))
        sentences[action] = ready.get(news) or introduce(news, problem, points)
    return sentences


def circle_names(circles: Iterable[TrackedCircle], numbered: Collection[int]) -> Iterator[Prose]:
    """For the named circles that neither the statement nor a numbered step introduces."""
    for circle in circles:
        if circle.name and circle.since is not None and circle.since not in numbered:
            rim: Prose = (Math(write_points(circle.first[:3])),)
            if circle.centre:
                rim = ("about ", names([circle.centre]), " through ", names(circle.first[:1]))
            yield ("Let ", Math(circle.name), " be the circle ", *rim, ".")


def conclusions(result: Result, problem: Problem) -> Iterator[Prose]:
    """From the checked facts back to what was asked, where that is in other terms."""
    for goal, fact in zip(problem.goals, result.goals, strict=True):
        if isinstance(goal, AngleEquation):
            start = "With the angles as they lie in the figure, this gives "
            yield (start, Math(describe(goal)), ".")
        elif isinstance(goal, Question):
            answer = claim(fact)
            if goal.asks == "angle" and isinstance(fact, Predicate):
                answer = _ordinary_angle(result, goal, fact) or answer
            elif goal.asks == "ratio" and isinstance(fact, Relation):
                answer = _root(goal, fact) or answer
            start = "In this configuration the" if result.verdict == "conditional" else "The"
            yield (f"{start} answer is ", *answer, ".")


def reservations(result: Result) -> Iterator[Prose]:
    """The last word on a proof that does not prove its statement."""
    if result.verdict == "conditional":
        other = "the answer differs" if len(result.answers) > 1 else "the statement is false"
        yield (f"This covers only figures like this one: in the counterexample {other}.",)


def _ordinary_angle(result: Result, question: Question, fact: Predicate) -> Prose:
    a, b, c = question.points
    if fact.name == "perp":
        return (Math(f"∠{write_points(question.points)} = 90°"),)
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
    """What the steps take from the figure, by kind. The result keeps the whole list.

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
