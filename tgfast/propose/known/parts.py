"""What a problem asks, without the points that this does not need, as points, lines and circles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from tgfast.language import InputError
from tgfast.language.authored import Sought
from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Goal, Predicate
from tgfast.language.formats.readers import read_as
from tgfast.language.polynomials import atoms_of
from tgfast.language.problem import Problem
from tgfast.proof.steps import construction_sequence

_MOST_CASES = 3
_MOST_GOALS_APART = 4


class Element(NamedTuple):
    """A circle whose centre is a point of the figure is that point."""

    kind: Literal["point", "line", "circle"]
    points: tuple[str, ...]  # one, two or three


@dataclass(frozen=True)
class Part:
    problem: Problem  # it has no goals if it asks for a value or a fixed object
    subject: tuple[Element, ...] = ()  # of that question

    @cached_property
    def facts(self) -> dict[str, list[Predicate]]:
        """What defines each point. An action's further points count only if they are used."""
        problem = self.problem
        used = {point for claim in (*problem.goals, *problem.assumptions) for point in claim.points}
        used.update(point for element in self.subject for point in element.points)
        used.update(point for action in problem.actions for point in action.inputs)
        facts = {}
        for action in problem.actions:
            own = [fact for fact in action.facts if used.issuperset(fact.points)]
            for point in used.intersection(action.outputs):
                facts[point] = [fact for fact in own if point in fact.points]
        return {point: facts[point] for point in problem.points if point in facts}

    @cached_property
    def asked(self) -> set[Element]:
        """The goal's elements. A point that is where curves meet brings them along, so that it
        does not matter which two of three curves define it."""
        elements, order = set(self.subject), self.problem.points
        for goal in self.problem.goals:
            elements.update(curves_of(goal))
            if not isinstance(goal, Predicate) or goal.name not in ("perp", "para"):
                elements.update(Element("point", (point,)) for point in goal.points)
                defining = self.facts[max(goal.points, key=order.index)]
                if all(fact.name in ("coll", "cyclic", "cong") for fact in defining):
                    elements.update(curve for fact in defining for curve in curves_of(fact))
        return elements

    @cached_property
    def elements(self) -> list[Element]:
        """Without the points that a reader has added only to draw a curve through."""
        claims = (*(f for facts in self.facts.values() for f in facts), *self.problem.assumptions)
        curves = {curve for claim in claims for curve in curves_of(claim)}
        unnamed = self.problem.unnamed
        points = {Element("point", (point,)) for point in self.facts if point not in unnamed}
        return sorted(points | curves | self.asked)


def curves_of(claim: Goal) -> list[Element]:
    if not isinstance(claim, Predicate):
        return []
    points = claim.points
    match claim.name:
        case "coll" | "midp":
            return [Element("line", (points[0], points[1]))]
        case "cyclic":
            return [Element("circle", points[:3])]
        case "circle":
            return [Element("point", points[:1])]
        case "cong":
            return [Element("point", (centre,)) for centre in {*points[:2]} & {*points[2:]}]
        case "para" | "perp" | "eqangle" | "aconst":
            return [Element("line", points[at : at + 2]) for at in range(0, len(points), 2)]
    return []


def parts_of(problem: Problem) -> Iterator[Part]:
    """First all that it asks, in its first case. Then each goal alone, and the other cases."""
    pending = problem.authored and problem.authored.pending
    if isinstance(pending, Sought):
        yield _part(problem, (), _subject(pending))
    elif pending and problem.authored:
        for case in range(1, min(pending.count, _MOST_CASES) + 1):
            try:
                plain = read_as(problem, (*problem.authored.reading, str(case)))
            except InputError:
                continue
            yield from parts_of(plain)
    elif problem.goals:
        yield _part(problem, problem.goals)
        if 1 < len(problem.goals) <= _MOST_GOALS_APART:
            yield from (_part(problem, (goal,)) for goal in problem.goals)


def _subject(sought: Sought) -> tuple[Element, ...]:
    match subject := sought.subject:
        case str():
            return (Element("point", (subject,)),)
        case Line():
            return (Element("line", tuple(sorted(subject)[:2])), *_points(sorted(subject)))
        case Circle(through, None) if len(through) > 2:
            return (Element("circle", through[:3]), *_points(through))
        case Circle(through, centre):
            return _points([centre] if centre else through)
    return _points([p for atom in atoms_of(subject.above, subject.below) for p in atom.points])


def _points(names: Sequence[str]) -> tuple[Element, ...]:
    return tuple(Element("point", (name,)) for name in dict.fromkeys(names))


def _part(problem: Problem, goals: tuple[Goal, ...], subject: tuple[Element, ...] = ()) -> Part:
    needed = [point for each in (*goals, *subject, *problem.assumptions) for point in each.points]
    actions = construction_sequence(problem.actions, [*problem.points[:3], *needed])
    kept = {point for action in actions for point in action.outputs}
    conditions = tuple(each for each in problem.conditions if kept.issuperset(each.points))
    plain = Problem(problem.name, actions, goals, assumptions=problem.assumptions)
    return Part(replace(plain, conditions=conditions), subject)
