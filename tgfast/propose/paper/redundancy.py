"""Finds the points and conditions that a coach would strike out of a statement."""

import cmath
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from tgfast.kernels.search.claims import holds
from tgfast.propose.paper.classical_points import fix_the_shape
from tgfast.propose.paper.drawn_problem import CORNERS, mask_of
from tgfast.propose.paper.point_roles import Locus, PointRoles, cross, loci_of
from tgfast.propose.paper.weaker_statements import effect_of_sliding_on, holds_for_other_cevians
from tgfast.propose.request import Reason
from tgfast.store.vocabulary import PREDICATES
from tgfast.tolerances import EQUAL

_PLAIN_CURVES = ("coll", "cyclic")


def fault_of(roles: PointRoles) -> Reason | None:
    if roles.is_special_case:
        return Reason.SPECIAL_CASE
    if _has_disguise(roles):
        return Reason.DISGUISE
    if _has_earlier_goal(roles):
        return Reason.SWAP
    if _holds_along_a_curve(roles) or _has_idle_incircle(roles):
        return Reason.SPECIAL_CASE
    if _has_veiled_midpoint(roles) or _has_detour(roles):
        return Reason.DETOUR
    if all(point in roles.classical for point in roles.shown):
        return Reason.FOLKLORE
    if not _needs_triangle(roles):
        return Reason.IDLE_TRIANGLE
    return None


def _has_disguise(roles: PointRoles) -> bool:
    problem = roles.problem
    return any(
        roles.size(problem.needs[point]) > known.cost or _is_oddly_made(roles, point)
        for point, known in roles.classical.items()
        if point != roles.unmasked and point in problem.constructed
    )


def _is_oddly_made(roles: PointRoles, point: int) -> bool:
    problem, known = roles.problem, roles.classical[point]
    if roles.helpers >> point & 1:
        return False
    if known.name == "nine-point centre" and problem.kinds[point] == "CircumscribedCircle":
        return len({roles.classical.get(each) for each in problem.inputs[point]}) > 1
    return problem.kind_in_effect(point) not in known.kinds


def _holds_along_a_curve(roles: PointRoles) -> bool:
    """Also along a line or a circle that a point lies on without being defined by it."""
    curves, fixed = {}, mask_of(roles.shown) & ~roles.problem.free
    for predicate, points in roles.facts:
        *earlier, point = points
        if PREDICATES[predicate] in _PLAIN_CURVES and fixed >> point & 1:
            (curve,) = (c for c in loci_of((predicate, points), roles.places) if c.point == point)
            slope = round(cmath.phase(curve.heading**2), 6)  # so that each is tried once
            curves[point, predicate, slope] = bytes(earlier)
    return any(
        effect_of_sliding_on(roles.problem, point, curve) == "keeps the goal"
        for (point, *_), curve in curves.items()
    )


def _has_idle_incircle(roles: PointRoles) -> bool:
    problem = roles.problem
    contacts = [
        point
        for point, known in roles.classical.items()
        if known.name == "touch point of the incircle" and problem.kinds[point] == "Foot"
    ]
    return len(contacts) == CORNERS.bit_count() and holds_for_other_cevians(problem, contacts)


def _has_earlier_goal(roles: PointRoles) -> bool:
    """Whether the goal is as true, and as hard, of another point that needs less."""
    problem = roles.problem
    predicate, points = problem.goal
    size = roles.size(problem.needs_of(points))
    for old in set(points):
        for new in set(range(len(problem.needs))) - set(points):
            other = (predicate, points.replace(bytes([old]), bytes([new])))
            is_simpler = roles.size(problem.needs_of(other[1])) < size
            if is_simpler and holds(problem.figures[0], other) and not problem.knows(other):
                return True
    return False


def _has_veiled_midpoint(roles: PointRoles) -> bool:
    """A new point that is simply midway between two earlier ones, and is not said to be."""
    problem, places = roles.problem, roles.places
    return any(
        abs(places[a] + places[b] - 2 * places[point]) < EQUAL
        for a, b, point in combinations(roles.shown, 3)
        if point not in roles.classical and point != roles.unmasked
        if problem.kinds[point] != "MidPoint"
    )


def _has_detour(roles: PointRoles) -> bool:
    """Whether the goal's points can be drawn without one of the others."""
    problem, goal = roles.problem, mask_of(roles.problem.goal[1])
    suspects = {p for p in roles.shown if p in problem.constructed and not goal >> p & 1}
    curves = list(_curves(roles)) if suspects else []
    # An everyday point costs few words, so only the plainest definitions are shorter than it.
    plain = [c for c in curves if c.point not in roles.classical and _is_plain(roles, c)]
    for point in suspects:
        # A point goes with its partners: to drop it alone would only spoil the symmetry.
        banned = problem.partners_of(point)
        usable = plain if roles.everyday >> point & 1 else curves
        if not goal & ~_drawn_without(roles, banned, usable):
            return True
    return False


def _is_plain(roles: PointRoles, curve: Locus) -> bool:
    """A line, a circle, or the bisector that makes the point a midpoint."""
    predicate, points = curve.fact
    if PREDICATES[predicate] in _PLAIN_CURVES:
        return True
    ends = [roles.places[point] for point in points if point != curve.point]
    return len(ends) == 2 and abs(sum(ends) / 2 - roles.places[curve.point]) < EQUAL


def _needs_triangle(roles: PointRoles) -> bool:
    """It does not if the rest is built on, say, the incircle and one corner's tangents."""
    problem = roles.problem
    used = set(problem.goal[1])
    everyday = {point for point in roles.classical if roles.everyday >> point & 1}
    for point in set(problem.constructed) - everyday:
        is_on_arc = problem.kinds[point] == "AnyArc"  # whose ends only bound it
        used.update(problem.inputs[point][2 if is_on_arc else 0 :])
    return fix_the_shape(problem.places, used & everyday)


def _curves(roles: PointRoles) -> Iterator[Locus]:
    """Without the goal and its restatements, which would define the problem away."""
    problem = roles.problem
    whole = roles.size(problem.needs_of(problem.goal[1]))
    for fact in roles.facts:
        if roles.size(problem.needs_of(fact[1])) < whole or problem.knows(fact):
            yield from loci_of(fact, roles.places)


def _drawn_without(roles: PointRoles, banned: int, curves: list[Locus]) -> int:
    ways = defaultdict(list)
    for curve in curves:
        ways[curve.point].append((mask_of(curve.fact[1]) ^ 1 << curve.point, curve))
    problem, drawn, before = roles.problem, CORNERS, 0
    while drawn != before:
        before = drawn
        for point in problem.constructed:
            if (banned | drawn) >> point & 1:
                continue
            ready = [curve for needs, curve in ways[point] if not needs & ~drawn]
            is_fixed = any(cross(ready[0], other) for other in ready[1:])
            if is_fixed or not mask_of(problem.inputs[point]) & ~drawn:
                drawn |= 1 << point
    return drawn
