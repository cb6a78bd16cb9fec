"""What the language takes for granted and words must say: that points do not fall on others."""

import math
from collections.abc import Sequence
from itertools import combinations

from tgfast.language.facts import AngleEquation, Points, Position, Predicate, Relation
from tgfast.language.loci import has_free_points, needs_solver
from tgfast.language.names import spelled
from tgfast.language.plane import signed_area
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of
from tgfast.report.document import Math, Prose
from tgfast.tolerances import DISTINCT, VANISHING

_MOST_LINES = 64
_MOST_LISTED = 4  # sets of points that are said not to be collinear
_UNFLATTENED = ", and no condition holds merely because its points are collinear"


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
    return (*parts, *_not_collinear(_flattenable(problem), names, points), ".")


def _not_collinear(groups: Sequence[Sequence[str]], names: Sequence[str], points: Points) -> Prose:
    """Points that are collinear in the figure have to be, and are left out."""
    if not all(point in points for group in groups for point in group):
        return (_UNFLATTENED,)
    spread = dict.fromkeys(frozenset(group) for group in groups if not _is_flat(group, points))
    least = [group for group in spread if not any(other < group for other in spread)]
    if len(least) > _MOST_LISTED or not all(group <= {*names} for group in least):
        return (_UNFLATTENED,)
    parts: list[str | Math] = []
    for at, group in enumerate(least):
        start = (", and ", ", nor are ", " or ")[min(at, 2)]
        parts += [start, Math(", ".join(map(spelled, sorted(group))))]
        parts += [" are not collinear"] * (not at)
    return (*parts,)


def _is_flat(group: Sequence[str], points: Points) -> bool:
    first, *others = (complex(*points[name]) for name in group)
    size = max(abs(place - first) for place in others)
    areas = (abs(signed_area(first, *pair)) for pair in combinations(others, 2))
    return all(area <= DISTINCT * size**2 for area in areas)


def coinciding(names: Sequence[str], points: Points) -> list[tuple[str, str]]:
    places = {name: points[name] for name in names if name in points}
    gaps = {pair: math.dist(*map(places.__getitem__, pair)) for pair in combinations(places, 2)}
    least = VANISHING * max(gaps.values(), default=0)
    return [pair for pair, gap in gaps.items() if gap <= least]


def figure_to_word(problem: Problem, points: Points, counterexample: Points | None) -> Points:
    """The words must allow the counterexample, so it is their figure if more coincides in it."""
    figures = (points, counterexample or points)
    return max(figures, key=lambda figure: len(coinciding(problem.points, figure)))


def _flattenable(problem: Problem) -> list[tuple[str, ...]]:
    """The sets of points that would make an assumption say nothing if they lay on one line."""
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
    return [each for each in groups if all(len(shape.intersection(each)) < 3 for shape in shapes)]


def _is_polynomial(claim: object) -> bool:
    return isinstance(claim, Relation) and claim.of in ("product", "log")
