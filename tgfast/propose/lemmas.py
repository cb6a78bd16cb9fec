"""Known problems, and whether a new one is one of them in disguise or with decoration."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations, permutations
from pathlib import Path

import numpy as np

from tgfast.batch.reading import read_entries
from tgfast.figure import Figure
from tgfast.language import InputError, parse_problems
from tgfast.language.facts import Fact, Predicate
from tgfast.language.numeric import to_fact
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.proof.tracing import trace
from tgfast.propose.lemmas_known import Drawings, Known, Rows, exact_figure, known_parts

_TOLERANCE = 1e-7
_MOST_TRIANGLES = 40
# Decoration is what follows from a known fact in so few steps, in a proof of so few in all.
_STEPS_AFTER = 2
_STEPS_IN_ALL = 6


@cache
def classical_lemmas() -> tuple[Problem, ...]:
    text = files("tgfast.propose").joinpath("lemmas.tg").read_text("utf-8")
    return tuple(_readable(parse_problems(text, "lemmas.tg")))


def read_known(paths: Sequence[Path]) -> list[Problem]:
    """A problem that cannot be read is an error, for it would silently go unrecognised."""
    return list(_readable(read_entries(paths))) if paths else []


def _readable(entries: Sequence[Problem | InputError]) -> Iterator[Problem]:
    for entry in entries:
        if isinstance(entry, InputError):
            raise entry
        yield entry


class Library:
    def __init__(self) -> None:
        self.known: list[Known] = []
        self.left_out: list[str] = []  # problems that have no goal, or no figure in which it holds

    @classmethod
    def load(cls, extra: Sequence[Path] = (), *, classical: bool = True) -> "Library":
        """`extra` are files of problems in any language."""
        library = cls()
        for problem in (*(classical_lemmas() if classical else ()), *read_known(extra)):
            library.add(problem)
        return library

    def add(self, problem: Problem) -> None:
        parts = list(known_parts(problem))
        self.known += parts
        self.left_out += [] if parts else [problem.name]

    def match(self, problem: Problem) -> str | None:
        """The name of a known problem of which this one is a disguise or a decoration."""
        figure = exact_figure(problem) if self.known and problem.goals else None
        if figure is None:
            return None
        places = np.array([[complex(*place) for place in figure.points.values()]])
        drawings = Drawings((places - places.mean()) / size_of(figure.points), _TOLERANCE)
        corners = [order for each in _triangles(problem, figure) for order in permutations(each)]
        triangles = Rows(
            np.zeros(len(corners), np.int64), drawings.points[0, corners].reshape(-1, 3)
        )
        instances = [
            (known, numbers)
            for known in self.known
            for _, numbers in known.instances(triangles, drawings)
        ]
        shown = _shown_facts(instances, figure)
        for fact, name in shown.items():
            if all(says(fact, goal) for goal in figure.goals):
                return name
        return _decorated(figure, shown) if shown else None


def says(fact: Fact, goal: Fact) -> bool:
    """Whether the goal is this fact, or a part of it, in whatever order of its points."""
    if not isinstance(fact, Predicate) or not isinstance(goal, Predicate):
        return fact == goal
    if fact.name == "midp" and goal.name in ("coll", "cong"):
        middle, a, b = fact.points
        points = (a, middle, b) if goal.name == "coll" else (middle, a, middle, b)
        return says(Predicate(goal.name, points), goal)
    if (fact.name, fact.value) != (goal.name, goal.value):
        return False
    if fact.name in ("coll", "cyclic"):
        return set(goal.points) <= set(fact.points)
    return _unordered(fact) == _unordered(goal)


def _unordered(fact: Predicate) -> object:
    pairs = [frozenset(pair) for pair in groups_of(2, fact.points)]
    match fact.name:
        case "perp" | "para" | "cong":
            return set(pairs)
        case "eqangle" | "eqratio":
            return {frozenset(pairs[::3]), frozenset(pairs[1:3])}
        case "midp" | "circle":
            return fact.points[0], set(fact.points)
    return fact.points


def _triangles(problem: Problem, figure: Figure) -> list[tuple[int, ...]]:
    """The first three points, and the triangles that the problem draws or names."""
    numbers = {name: at for at, name in enumerate(figure.points)}
    sides: set[frozenset[str]] = set()
    lines: list[set[str]] = []
    named = [action.inputs for action in problem.actions if len(action.calls) == 1]
    for fact in (*figure.hypotheses, *figure.goals):
        if isinstance(fact, Predicate) and fact.name in ("coll", "midp"):
            joined = [line for line in lines if len(line & set(fact.points)) > 1]
            lines = [line for line in lines if line not in joined] + [
                set(fact.points).union(*joined)
            ]
        elif isinstance(fact, Predicate) and fact.name == "circle":
            named.append(fact.points[1:])
            sides.update(map(frozenset, combinations(fact.points[1:], 2)))
        else:
            sides.update(map(frozenset, groups_of(2, fact.points)))
    sides.update(frozenset(pair) for line in lines for pair in combinations(line, 2))
    sides.update(map(frozenset, combinations(list(numbers)[:3], 2)))
    centred = {frozenset(inputs) for inputs in named if len(inputs) == 3}
    drawn = [
        corners
        for corners in combinations(numbers, 3)
        if not any(line.issuperset(corners) for line in lines)
        if frozenset(corners) in centred
        or sides.issuperset(map(frozenset, combinations(corners, 2)))
    ]
    drawn.sort(key=lambda corners: numbers[corners[2]])
    return [tuple(numbers[corner] for corner in corners) for corners in drawn[:_MOST_TRIANGLES]]


def _reasoner(figure: Figure) -> Reasoner:
    reasoner = Reasoner(SYNTHETIC, size_of(figure.points), len(figure.points))
    reasoner.add_points(figure.points)
    reasoner.assume(figure.hypotheses)
    return reasoner


def _shown_facts(instances: list[tuple[Known, list[int]]], figure: Figure) -> dict[Fact, str]:
    """The goals of the instances that are no accident, first those on the problem's own triangle.

    A point of that triangle is the same point however it was made. Anywhere else the known
    problem must evidently apply, or any problem about a chord could pass for Miquel's theorem.
    """
    names, shown = list(figure.points), dict[Fact, str]()
    closed: Reasoner | None = None
    for known, numbers in sorted(instances, key=lambda each: set(each[1][:3]) != {0, 1, 2}):
        fact = to_fact(known.among(known.goal, numbers, names), figure.points)
        if fact in shown:
            continue
        if set(numbers[:3]) != {0, 1, 2} or not known.is_rigid:
            if any(numbers[at] < 0 for at in known.essential):
                continue
            if closed is None:
                closed = _reasoner(figure)
                closed.close()
            premises = (to_fact(each, figure.points) for each in known.premises(numbers, names))
            if not all(map(closed.knows, premises)):
                continue
        shown[fact] = known.name
    return shown


def _decorated(figure: Figure, shown: dict[Fact, str]) -> str | None:
    """The known fact from which the goals follow at once, if there is one."""
    reasoner = _reasoner(figure)
    granted = {fact: name for fact, name in shown.items() if not reasoner.knows(fact)}
    reasoner.assume(granted)
    reasoner.aim(figure.goals)
    if not granted or not reasoner.close():
        return None
    steps = trace(reasoner, figure.goals)
    used = [at for at, step in enumerate(steps) if step.rule == "given" and step.fact in granted]
    depths = dict.fromkeys(used, 0)
    for at, step in enumerate(steps):
        if below := [depths[premise] for premise in step.premises if premise in depths]:
            depths[at] = 1 + max(below)
    derived = sum(step.rule != "given" for step in steps)
    if not used or max(depths.values()) > _STEPS_AFTER or derived > _STEPS_IN_ALL:
        return None
    return granted[steps[used[0]].fact]
