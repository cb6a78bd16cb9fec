"""How well a statement will please a coach, by its figure."""

import math
from collections import Counter
from collections.abc import Hashable

import numpy as np

from tgfast.propose.candidate import Profile
from tgfast.propose.paper import weights
from tgfast.propose.paper.classical_points import is_classical_midpoint
from tgfast.propose.paper.drawn_problem import CORNERS, DrawnProblem
from tgfast.propose.paper.point_roles import PointRoles
from tgfast.propose.picture import LEAST_CLEARANCE, clearance_of, merit_of_clearance

_FAMILIAR, _HIDDEN = 0.25, 0.5  # shares of the usual tedium
_EASY_DEPTH = 2
_FORMS = {"concurrent": 0.3, "tangent": 0.8}
_ON_CIRCLES = {"IntersectLineCircleOn", "IntersectLineCircleOff", "IntersectCircleCircle", "AnyArc"}
_LINEAR = {"MidPoint", "ExtendEqual"}
_SQUARE_SET = {"Foot", "Perpendicular", "Para"}


class Appraisal:
    def __init__(self, roles: PointRoles) -> None:
        self._roles, self._problem = roles, roles.problem
        self._goal = set(self._problem.goal[1])
        # The points that the reader must learn anew.
        self.novel = [point for point in roles.shown if not roles.everyday >> point & 1]
        figures = np.frombuffer(b"".join(self._problem.figures), np.complex128)
        figures = figures.reshape(-1, len(self._problem.needs))
        self._clearance = clearance_of(figures[:, roles.shown])
        self.is_cramped = self._clearance < LEAST_CLEARANCE
        self.form = _form_of(self._problem)

    def parts(self) -> dict[str, float]:
        return {
            "size": -self._tedium(),
            "depth": -0.4 * max(0, self._depth() - _EASY_DEPTH),
            "coincidences": -self._coincidences(),
            "goal": weights.APPEAL[self._problem.predicate] + self._surprise(),
            "ingredients": self._ingredients(),
            "novelty": self._novelty(),
            "balance": 0.0 if self._is_balanced() else -1.0,
            "figure": merit_of_clearance(self._clearance),
        }

    def profile(self) -> Profile:
        roles, problem = self._roles, self._problem
        keys: list[Hashable] = []
        for point, inputs in enumerate(problem.inputs):
            is_alone = problem.partners_of(point) == 1 << point
            if CORNERS >> point & 1:
                keys.append(is_alone)
            elif point in roles.classical:
                keys.append((roles.classical[point].name, is_alone))
            else:
                given = Counter(keys[each] for each in inputs)
                keys.append((problem.kinds[point], frozenset(given.items())))
        return Profile(
            frozenset(roles.classical[p].name for p in roles.classical if p in problem.constructed),
            frozenset(keys[point] for point in self.novel),
            frozenset(problem.kinds[point] for point in self.novel),
        )

    def _novelty(self) -> float:
        """What stays close to the classical points is known, though the library may lack it."""
        problem = self._problem
        nameless = [point for point in self.novel if point not in self._roles.classical]
        others = [point for point in nameless if problem.kind_in_effect(point) not in _LINEAR]
        worth = -0.7 * (len(nameless) < 2)
        if not others:  # vectors would settle it in a line
            return worth - 2.5
        return worth - 1.2 * all(is_classical_midpoint(problem.places, point) for point in others)

    def _tedium(self) -> float:
        problem, total = self._problem, 0.0
        for point in problem.constructed:
            share = _FAMILIAR if self._roles.everyday >> point & 1 else _HIDDEN
            total += weights.TEDIUM[problem.kinds[point]] * (1 if point in self.novel else share)
        return total

    def _depth(self) -> int:
        """The longest chain of novel points."""
        depths: list[int] = []
        for point, inputs in enumerate(self._problem.inputs):
            depths.append(max((depths[each] for each in inputs), default=0) + (point in self.novel))
        return max(depths)

    def _coincidences(self) -> float:
        """Other theorems in the figure distract, and one about the goal's points upstages it."""
        problem, shown = self._problem, set(self._roles.shown)
        others = [
            (predicate, set(points))
            for predicate, points in self._roles.facts
            if shown.issuperset(points) and not problem.knows((predicate, points))
        ]
        kinds = {predicate for predicate, _ in others} - {problem.goal[0]}
        upstaging = {p for p, points in others if points <= self._goal} - {problem.goal[0]}
        if problem.predicate == "midp":
            upstaging = set()
        return 0.15 * len(kinds) + 0.15 * math.log2(max(len(others), 1)) + bool(upstaging)

    def _surprise(self) -> float:
        problem, goal = self._problem, self._goal
        worth = _FORMS.get(self.form, 0.0)
        if goal - set(self.novel):  # the construction comes home to a point that is known
            worth += 0.3
        fixed = [point for point in goal if not problem.needs[point] & problem.free]
        if problem.free and len(fixed) >= 2:  # something stays put while the figure moves
            worth += 0.4
        if problem.predicate == "cong" and len(goal) == 4 and not self._is_mirror_pair():
            worth -= 1.0
        if problem.predicate == "eqangle" and len(goal) > 4:  # no bisector, so directed angles
            worth -= 0.8
        feet = [problem.inputs[p] for p in goal if problem.kinds[p] == "Foot" and p in self.novel]
        if problem.predicate == "cyclic" and any(source in goal for _, source, _ in feet):
            worth -= 1.2  # this only says that a line passes through an antipode
        if problem.predicate == "cong" and len({frozenset(foot[::2]) for foot in feet}) < len(feet):
            worth -= 1.2  # and this, that the line is perpendicular to one through a midpoint
        derived = (problem.inputs[point] for point in goal if problem.kinds[point] in _LINEAR)
        if problem.predicate == "cong" and any(map(goal.intersection, derived)):
            worth -= 1.0  # and this, in what ratio a perpendicular cuts a segment
        return worth

    def _is_balanced(self) -> bool:
        """The label `self` asks only that the goal's image follow from it."""
        maps = self._problem.symmetries.values()
        return any({images[point] for point in self._goal} == self._goal for images in maps)

    def _is_mirror_pair(self) -> bool:
        a, b, c, d = self._problem.goal[1]
        return any({each[a], each[b]} == {c, d} for each in self._problem.symmetries.values())

    def _ingredients(self) -> float:
        problem = self._problem
        kinds = [problem.kind_in_effect(point) for point in self.novel]
        centres = {p for p in self.novel if problem.kinds[p] in ("CircumscribedCircle", "InCenter")}
        # A triangle with a new centre for a corner is one that no person would think of.
        piled = sum(
            problem.kinds[point] in ("CircumscribedCircle", "InCenter", "IsogonalConjugate")
            and bool(centres.intersection(problem.inputs[point]))
            for point in problem.constructed
        )
        return (
            0.5 * bool(_ON_CIRCLES.intersection(kinds))
            + 0.5 * bool(problem.free)
            - 0.4 * max(0, sum(kind in _SQUARE_SET for kind in kinds) - 2)
            - 0.5 * piled
        )


def _form_of(problem: DrawnProblem) -> str:
    """The goal's predicate, or what a contest would call it."""
    points = problem.goal[1]

    def is_centre_for(centre: int, point: int) -> bool:
        rim = problem.inputs[centre]
        return problem.kinds[centre] == "CircumscribedCircle" and point in rim

    if problem.predicate == "coll":
        if any(all(is_centre_for(c, p) for c in points if c != p) for p in points):
            return "tangent"
        if any(problem.kinds[p] == "IntersectLineLine" and not problem.users_of(p) for p in points):
            return "concurrent"
    if problem.predicate == "perp" and len(set(points)) == 3:
        corner = max(points, key=points.count)
        if any(is_centre_for(centre, corner) for centre in points):
            return "tangent"
    return problem.predicate
