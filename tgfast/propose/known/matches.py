"""Whether a problem's goal is the fact of a known problem, or follows from that at once."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from tgfast.figure import Figure
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import Fact, Predicate
from tgfast.language.incidence import Incidence
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.proof.backward_trace import trace
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.propose.known.instances import Drawings, Known, Rows

_MOST_TRIANGLES = 30
# Decoration is what follows from a known fact in so few steps, in a proof of so few in all.
_STEPS_AFTER = 2
_STEPS_IN_ALL = 6
_SHARED_POINTS = 2  # by that fact and the goal
# Points of the problem that the known one does not have.
_EXTRA_IN_DISGUISE = 4
_EXTRA_IN_CONVERSE = 2


class Instance(NamedTuple):
    known: Known
    numbers: list[int]  # of its points in the figure, or -1
    figure_size: int

    @property
    def extra_points(self) -> int:
        return self.figure_size - len(set(self.numbers) - {-1})

    @property
    def is_central(self) -> bool:
        """Whether it is fixed by the problem's own triangle, so that its points may be made in any
        way. A long way does not count: that it leads to the orthocentre is a problem in itself."""
        is_own = self.known.is_rigid and set(self.numbers[:3]) == {0, 1, 2}
        return is_own and self.extra_points <= _EXTRA_IN_DISGUISE

    @property
    def is_whole(self) -> bool:
        return all(self.numbers[at] >= 0 for at in self.known.essential)


class Matcher:
    def __init__(self, problem: Problem, figure: Figure) -> None:
        self._problem, self._figure, self._names = problem, figure, list(figure.points)

    def match(self, library: Sequence[Known]) -> str | None:
        shown: dict[Fact, list[Instance]] = {}
        found = sorted(self._instances(library), key=lambda each: not each.is_central)
        for each in filter(self._is_near_goal, found):
            goal = each.known.among(each.known.goal, each.numbers, self._names)
            shown.setdefault(to_fact(goal, self._figure.points), []).append(each)
        for fact, instances in shown.items():
            is_goal = all(says(fact, goal) for goal in self._figure.goals)
            if is_goal and (name := self.applicable(instances)):
                return name
        for fact in self._figure.hypotheses:
            shown.pop(fact, None)
        while used := self._decorated(list(shown)):
            names = {fact: self.applicable(shown[fact]) for fact in used}
            if all(names.values()):
                return names[used[0]]
            shown = {fact: each for fact, each in shown.items() if names.get(fact, True)}
        return next((each.known.name for each in found if self._is_converse(each)), None)

    def _is_near_goal(self, instance: Instance) -> bool:
        asked = {self._names.index(point) for goal in self._figure.goals for point in goal.points}
        shared = asked.intersection(instance.numbers[at] for at in instance.known.goal_columns)
        return len(shared) >= _SHARED_POINTS

    def _is_converse(self, instance: Instance) -> bool:
        """Whether the figure is hardly more than the known one, and the goal its hypothesis."""
        if not (instance.is_central and instance.is_whole):
            return False
        if instance.extra_points > _EXTRA_IN_CONVERSE:
            return False
        claims = instance.known.premises(instance.numbers, self._names)
        premises = [to_fact(claim, self._figure.points) for claim in claims]
        return all(any(says(each, goal) for each in premises) for goal in self._figure.goals)

    def _instances(self, library: Sequence[Known]) -> list[Instance]:
        figure, drawings = self._figure, Drawings.of(self._figure.points)
        corners = [
            order for each in _triangles(self._problem, figure) for order in permutations(each)
        ]
        starts = drawings.points[0, np.array(corners, np.int64).reshape(-1, 3)]
        triangles = Rows(np.zeros(len(corners), np.int64), starts)
        memory: dict[bytes, Rows] = {}
        found = (
            Instance(known, numbers, len(self._names))
            for known in library
            for _, numbers in known.instances(triangles, drawings, memory)
        )
        return [
            each
            for each in found
            if each.is_central or (self._is_near_goal(each) and each.is_whole)
        ]

    def applicable(self, instances: Sequence[Instance]) -> str | None:
        """The name of one whose hypotheses are evident. Without that, any four points of a circle
        that happen to lie as in Miquel's theorem would pass for it."""
        for each in instances:
            premises = () if each.is_central else each.known.premises(each.numbers, self._names)
            if all(self._closed.knows(to_fact(claim, self._figure.points)) for claim in premises):
                return each.known.name
        return None

    @cached_property
    def _closed(self) -> Reasoner:
        reasoner = self._reasoner()
        reasoner.close()
        return reasoner

    def _reasoner(self) -> Reasoner:
        points = self._figure.points
        reasoner = Reasoner(SYNTHETIC, size_of(points), len(points))
        reasoner.add_points(points)
        reasoner.assume(self._figure.hypotheses)
        return reasoner

    def _decorated(self, granted: Sequence[Fact]) -> list[Fact]:
        """Those of these facts from which the goals follow at once; none if they do not."""
        if not granted:
            return []
        reasoner = self._reasoner()
        reasoner.assume(granted)
        reasoner.aim(self._figure.goals)
        steps = trace(reasoner, self._figure.goals) if reasoner.close() else ()
        used = [
            at for at, step in enumerate(steps) if step.rule == "given" and step.fact in granted
        ]
        depths = dict.fromkeys(used, 0)
        for at, step in enumerate(steps):
            if below := [depths[premise] for premise in step.premises if premise in depths]:
                depths[at] = 1 + max(below)
        derived = sum(step.rule != "given" for step in steps)
        is_brief = max(depths.values(), default=0) <= _STEPS_AFTER and derived <= _STEPS_IN_ALL
        return [steps[at].fact for at in used] if is_brief else []


def says(fact: Fact, goal: Fact) -> bool:
    """Whether the goal is this fact, or a part of it, in whatever order of its points."""
    if not isinstance(fact, Predicate) or not isinstance(goal, Predicate):
        return fact == goal
    if fact.name == "midp" and goal.name != "midp":
        return any(says(part, goal) for part in fact.parts)
    if (fact.name, fact.value) != (goal.name, goal.value):
        return False
    if fact.kind.fixed_by:
        return set(goal.points) <= set(fact.points)
    return _unordered(fact) == _unordered(goal)


def _unordered(fact: Predicate) -> object:
    kind = fact.kind
    if kind.value or "△" in kind.form:  # another order would change the value, or the pairing
        return fact.points
    arguments = [frozenset(group) for group in kind.arguments(fact.points)]
    return {tuple(arguments[int(at)] for at in order) for order in kind.symmetries.split()}


def _triangles(problem: Problem, figure: Figure) -> list[tuple[int, ...]]:
    """The first three points, and the triangles that the problem draws or names."""
    numbers = {name: at for at, name in enumerate(figure.points)}
    sides: set[frozenset[str]] = set()
    incidence = Incidence()
    named = [action.inputs for action in problem.actions if len(action.calls) == 1]
    for fact in (*figure.hypotheses, *figure.goals):
        if isinstance(fact, Predicate) and fact.name in ("coll", "midp"):
            incidence.add(fact)
        elif isinstance(fact, Predicate) and fact.name == "circle":
            named.append(fact.points[1:])
            sides.update(map(frozenset, combinations(fact.points[1:], 2)))
        else:
            sides.update(map(frozenset, groups_of(2, fact.points)))
    sides.update(frozenset(pair) for line in incidence.lines() for pair in combinations(line, 2))
    sides.update(map(frozenset, combinations(list(numbers)[:3], 2)))
    centred = {frozenset(inputs) for inputs in named if len(inputs) == 3}
    drawn = [
        corners
        for corners in combinations(numbers, 3)
        if not incidence.is_collinear(corners)
        if frozenset(corners) in centred
        or sides.issuperset(map(frozenset, combinations(corners, 2)))
    ]
    drawn.sort(key=lambda corners: numbers[corners[2]])
    return [tuple(numbers[corner] for corner in corners) for corners in drawn[:_MOST_TRIANGLES]]
