"""What stands before and after the steps of a solution, and its hint."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from tgfast.language import describe
from tgfast.language.facts import AngleEquation, Predicate, Question
from tgfast.language.notation import write_degrees, write_points
from tgfast.language.numeric import turning
from tgfast.language.problem import Action, Problem
from tgfast.proof.steps import construction_sequence
from tgfast.prover.result import Result
from tgfast.report.document import SolutionStep
from tgfast.report.english import introduce
from tgfast.report.prose import Math, Prose, plain
from tgfast.report.solution.circles import Circles
from tgfast.report.solution.loci import kind_of
from tgfast.report.solution.phrases import claim, listed, names

_BETWEEN = re.compile(r"(.+) lies (inside|outside) segment (.+)")
_DEGENERACY = re.compile(r"are distinct|are not collinear|is not (parallel|perpendicular|flat)")
_MOST_ORDERS = 3
_TELLING = {"cyclic": 1.0, "simtri": 0.9, "same": 0.9, "coll": 0.9, "perp": 0.8, "para": 0.8}


def notation(steps: Sequence[SolutionStep]) -> Iterator[Prose]:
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


def introductions(
    result: Result, problem: Problem, hidden: Collection[str], used: Iterable[str]
) -> dict[Action, Prose]:
    """For the points that the solution uses and the statement does not show."""
    unseen = [each for each in problem.actions if not set(each.outputs).isdisjoint(hidden)]
    fresh = {*hidden, *(name for action in problem.auxiliaries for name in action.outputs)}
    needed = construction_sequence([*unseen, *problem.auxiliaries], fresh.intersection(used))
    return {action: introduce(action, problem, result.points) for action in needed}


def circle_names(circles: Circles, numbered: Collection[int]) -> Iterator[Prose]:
    """For the named circles that no numbered step is the first to show."""
    for circle in circles.all:
        if circle.name and not circle.is_introduced and circle.steps[0] not in numbered:
            circle.is_introduced = True
            rim: Prose = ("the circle ", Math(write_points(circle.first[:3])))
            if circle.centre:
                rim = (
                    "the circle about ",
                    names([circle.centre]),
                    " through ",
                    names(circle.first[:1]),
                )
            yield ("Let ", Math(circle.name), " be ", *rim, ".")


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
            yield ("The answer is ", *answer, ".")


def _ordinary_angle(result: Result, question: Question, fact: Predicate) -> Prose:
    a, b, c = question.points
    if fact.name == "perp":
        return (Math(f"∠{write_points(question.points)} = 90°"),)
    if fact.points != (b, a, b, c) or not fact.value:
        return ()
    value = turning(result.points, a, b, c) * fact.value % 1
    return (Math(f"∠{write_points(question.points)} = {write_degrees(value)}"),)


def readings(conditions: Iterable[str]) -> Iterator[Prose]:
    """One sentence on what the steps take from the figure. The result keeps the whole list."""
    telling = [each for each in conditions if not _DEGENERACY.search(each)]
    orders = [match for each in telling if (match := _BETWEEN.fullmatch(each))]
    kinds = {
        "the order of points on lines": len(orders) > _MOST_ORDERS
        or any(" point " in each for each in telling),
        "the orientation of triangles": any(
            re.search("oriented|clockwise", each) for each in telling
        ),
        "which angles are acute": any(re.search("acute|obtuse", each) for each in telling),
        "the branch of each divided angle": any(" is within " in each for each in telling),
        "which crossing of two curves a point is": any("same crossing" in each for each in telling),
        "the size of sums of angles": any(
            re.search("half turn|180°| differ", each) for each in telling
        ),
    }
    items: list[Prose] = [(kind,) for kind, is_read in kinds.items() if is_read]
    if len(orders) <= _MOST_ORDERS:
        items += [("that ", Math(m[1]), f" lies {m[2]} segment ", Math(m[3])) for m in orders]
    if items:
        yield ("Read from the figure, which is not degenerate: ", *listed(items), ".")


def hint(
    steps: Sequence[SolutionStep], introduced: Mapping[Action, Prose], auxiliaries: Sequence[Action]
) -> Prose:
    """The auxiliary point that is used most, or else the claim that splits the proof best."""
    unseen = {name for action in introduced for name in action.outputs}
    mentions = Counter(
        p for step in steps for f in step.facts + step.support for p in set(f.points)
    )
    sayable = [a for a in introduced if a in auxiliaries and unseen.isdisjoint(a.inputs)]
    if sayable:
        return introduced[max(sayable, key=lambda action: sum(mentions[p] for p in action.outputs))]
    below: list[set[int]] = []
    for index, step in enumerate(steps):
        cited = {*step.cites, *(number for link in step.chain for number in link.cites)}
        below.append({index}.union(*(below[number - 1] for number in cited)))
    sizes = [1 + len(step.chain) for step in steps]

    def worth(index: int) -> float:
        share = sum(sizes[each] for each in below[index]) / sum(sizes)
        return min(share, 1.2 - share) * _TELLING.get(kind_of(steps[index].facts[0]), 0.6)

    claims = [i for i, step in enumerate(steps[:-1]) if unseen.isdisjoint(step.facts[0].points)]
    if claims:
        return ("Show first that ", *claim(steps[max(claims, key=worth)].facts[0]), ".")
    if len(steps) > 1 and introduced:
        return next(iter(introduced.values()))
    reason = steps[-1].reason
    return ("Use ", *reason[: reason.index(", as ") if ", as " in reason else None], ".")
