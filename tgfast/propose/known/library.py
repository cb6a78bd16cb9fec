"""Known problems, and whether a new one's goal is the fact of one of them, or follows at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from importlib.resources import files
from itertools import combinations, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tgfast.figure import Figure
from tgfast.language import InputError, parse_problems
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import Fact, Predicate
from tgfast.language.formats.folders import read_entries
from tgfast.language.incidence import Incidence
from tgfast.language.names import printable
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.proof.backward_trace import trace
from tgfast.proof.lemmas.library import classical_lemmas
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.propose.known.instances import Drawings, Known, Rows, exact_figure, known_parts
from tgfast.prover.deduction import deduce

_MOST_TRIANGLES = 30
# Decoration is what follows from a known fact in so few steps, in a proof of so few in all.
_STEPS_AFTER = 2
_STEPS_IN_ALL = 6
_SHARED_POINTS = 2  # by that fact and the goal
# Points of the problem that the known one does not have.
_EXTRA_IN_DISGUISE = 4
_EXTRA_IN_CONVERSE = 2


def readable(entries: Sequence[Problem | InputError]) -> Iterator[Problem]:
    """A problem that cannot be read is an error, for it would silently go unrecognised."""
    for entry in entries:
        if isinstance(entry, InputError):
            raise entry
        yield entry


@cache
def classics() -> tuple[Problem, ...]:
    """The theorems that everybody knows, besides the lemmas that solutions cite."""
    text = files(__package__).joinpath("classics.tg").read_text("utf-8")
    return tuple(readable(parse_problems(text, "classics.tg")))


def left_out(name: str) -> str:
    return f"{printable(name)} is left out: it has no goal, or no figure in which its goals hold"


class Library:
    def __init__(self) -> None:
        self.known: list[Known] = []
        self.left_out: list[str] = []  # problems that have no goal, or no figure in which it holds

    @classmethod
    def load(cls, extra: Sequence[Path] = (), *, classical: bool = True) -> "Library":
        """`extra` are files of problems in any language."""
        library = cls()
        given = readable(read_entries(extra) if extra else ())
        for problem in (*(classical_lemmas() if classical else ()), *given):
            library.add(problem)
        return library

    @property
    def notes(self) -> list[str]:
        return [left_out(name) for name in self.left_out]

    def add(self, problem: Problem) -> None:
        parts = list(known_parts(problem))
        self.known += parts
        self.left_out += [] if parts else [problem.name]

    def match(self, problem: Problem) -> str | None:
        """The name of a known problem of which this one is a disguise or a decoration."""
        figure = exact_figure(problem) if self.known and problem.goals else None
        return Matcher(problem, figure).match(self.known) if figure else None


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
        """With its points in one place, a theorem of incidences would fit almost any figure."""
        found = {self.numbers[at] for at in self.known.essential} - {-1}
        return len(found) == len(self.known.essential)


class Matcher:
    def __init__(self, problem: Problem, figure: Figure) -> None:
        self._problem, self._figure = problem.without_auxiliaries(), figure
        self._names = list(figure.points)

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
        corners = [order for t in _triangles(self._problem, figure) for order in permutations(t)]
        starts = drawings.points[0, np.array(corners, np.int64).reshape(-1, 3)]
        triangles = Rows(np.zeros(len(corners), np.int64), starts)
        memory: dict[bytes, Rows] = {}
        found = (
            Instance(known, numbers, len(self._names))
            for known in library
            for _, numbers in known.instances(triangles, drawings, memory)
        )
        return [i for i in found if i.is_central or (self._is_near_goal(i) and i.is_whole)]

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
        return deduce(self._problem, replace(self._figure, goals=()), SYNTHETIC).reasoner

    def _decorated(self, granted: Sequence[Fact]) -> list[Fact]:
        """Those of these facts from which the goals follow at once; none if they do not."""
        if not granted:
            return []
        figure = replace(self._figure, hypotheses=(*self._figure.hypotheses, *granted))
        reasoner, reached, _ = deduce(self._problem, figure, SYNTHETIC)
        steps = trace(reasoner, figure.goals) if reached else ()
        used = [at for at, s in enumerate(steps) if s.rule == "given" and s.fact in granted]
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
    # Another order would change the value, or the pairing.
    return goal == fact if fact.kind.value or "△" in fact.kind.form else goal in fact.variants()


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
