"""What the language takes for granted and words must say: that points do not fall on others."""

import math
from collections.abc import Sequence
from itertools import combinations

from tgfast.language.facts import AngleEquation, Points, Position, Predicate, Relation
from tgfast.language.loci import has_free_points, needs_solver
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.report.document import Math, Prose
from tgfast.tolerances import VANISHING

_MOST_LINES = 64
_UNFLATTENED = ", and no supposed angle or pair of lines needlessly falls into one line"


def may_collapse(problem: Problem) -> bool:
    """Whether its equations could have solutions in which points run together.

    Those on the first shape alone cannot, short of a polynomial: its corners are distinct, and
    they leave one family of figures.
    """
    if problem.pinned or not problem.actions:
        return False
    first = problem.actions[0].outputs
    is_simple = all(
        set(claim.points) <= set(first) and not _is_polynomial(claim)
        for claim in problem.assumptions
    )
    return not is_simple or any(map(needs_solver, problem.actions))


def says_same(problem: Problem) -> bool:
    """Then the language lets points coincide."""
    claims = (*problem.assumptions, *problem.goals)
    return any(isinstance(claim, Predicate) and claim.name == "same" for claim in claims)


def distinctness(
    problem: Problem, names: tuple[str, ...], points: Points, same: Sequence[tuple[str, ...]] = ()
) -> Prose:
    """The sentence that says it. The exceptions are those of the figure, and the `same` pairs."""
    parts: list[str | Math] = ["Points with different names are distinct"]
    pairs = {frozenset(pair): pair for pair in (*same, *coinciding(names, points))}
    for number, (a, b) in enumerate(pairs.values()):
        parts += [", and " if number else ", except perhaps ", Math(a), " and ", Math(b)]
    return (*parts, _UNFLATTENED * _may_flatten(problem) + ".")


def coinciding(names: Sequence[str], points: Points) -> list[tuple[str, str]]:
    places = {name: points[name] for name in names if name in points}
    gaps = {pair: math.dist(*map(places.__getitem__, pair)) for pair in combinations(places, 2)}
    least = VANISHING * max(gaps.values(), default=0)
    return [pair for pair, gap in gaps.items() if gap <= least]


def figure_to_word(problem: Problem, points: Points, counterexample: Points | None) -> Points:
    """The words must allow the counterexample, so it is their figure if more coincides in it."""
    figures = (points, counterexample or points)
    return max(figures, key=lambda figure: len(coinciding(problem.points, figure)))


def _may_flatten(problem: Problem) -> bool:
    """Whether an assumption would say nothing if some of its points lay on one line."""
    solved = (fact for action in problem.actions if needs_solver(action) for fact in action.facts)
    groups, lines = list[tuple[str, ...]](), []
    for claim in (*problem.assumptions, *solved):
        match claim:
            case Predicate(_, names) if claim.kind.table == "direction":
                groups += groups_of(4, names) if claim.kind.constant == 0 else []
            case Predicate("coll", names):
                lines.append(names)
            case AngleEquation(terms) if len(terms) > 1:
                groups += [names for _, names in terms]
    groups += [a + b for a, b in combinations(lines[:_MOST_LINES], 2) if len({*a} & {*b}) == 1]
    shapes = [{*each.outputs} for each in problem.actions if has_free_points(each.calls[0])]
    positions = (each for each in problem.conditions if isinstance(each, Position))
    shapes += [{*each.points} for each in positions if each.name in ("convex", "inside")]
    return not all(any(len(shape.intersection(each)) > 2 for shape in shapes) for each in groups)


def _is_polynomial(claim: object) -> bool:
    return isinstance(claim, Relation) and claim.of in ("product", "log")
