"""How well a statement will please a coach, by its figure: alone, and beside the others."""

import math
from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass

import numpy as np

from tgfast.language.facts import Points
from tgfast.language.plane import normalised
from tgfast.language.problem import Problem
from tgfast.propose.paper import weights
from tgfast.propose.paper.classical_points import is_classical_midpoint
from tgfast.propose.paper.drawn_problem import CORNERS, DrawnProblem
from tgfast.propose.paper.point_roles import PointRoles
from tgfast.report.picture.penalties import Penalties, subsets
from tgfast.store.layout import Array

_FAMILIAR, _HIDDEN = 0.25, 0.5  # shares of the usual tedium
_EASY_DEPTH = 2
_FORMS = {"concurrent": 0.3, "tangent": 0.8}
_ON_CIRCLES = {"IntersectLineCircleOn", "IntersectLineCircleOff", "IntersectCircleCircle", "AnyArc"}
_LINEAR = {"MidPoint", "ExtendEqual"}
_SQUARE_SET = {"Foot", "Perpendicular", "Para"}
_LEAST_CLEARANCE = 0.03
_AMPLE_CLEARANCE = 0.09
_USUAL_CLUTTER = 28.0  # of a clear figure with nine or ten points

_SAME_GOAL = 0.35
_SAME_SETTING = 0.3
_SAME_MEANS = 0.2


class Appraisal:
    def __init__(self, roles: PointRoles) -> None:
        self._roles, self._problem = roles, roles.problem
        self._goal = set(self._problem.goal[1])
        # The points that the reader must learn anew.
        self.novel = [point for point in roles.shown if not roles.everyday >> point & 1]
        figures = np.frombuffer(b"".join(self._problem.figures), np.complex128)
        figures = figures.reshape(-1, len(self._problem.needs))
        self._clearance = _clearance_of(figures[:, roles.shown])
        self.is_cramped = self._clearance < _LEAST_CLEARANCE
        self._form = _form_of(self._problem)

    def parts(self) -> dict[str, float]:
        return {
            "size": -self._tedium(),
            "depth": -0.4 * max(0, self._depth() - _EASY_DEPTH),
            "coincidences": -self._coincidences(),
            "goal": weights.APPEAL[self._problem.predicate] + self._surprise(),
            "ingredients": self._ingredients(),
            "novelty": self._novelty(),
            "balance": 0.0 if self._is_balanced() else -1.0,
            "figure": _merit_of_clearance(self._clearance),
        }

    def profile(self) -> "Profile":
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
            self._form,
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
        worth = _FORMS.get(self._form, 0.0)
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


def _clearance_of(figures: Array) -> float:
    """The least distance over the greatest, in the best of these rows of points."""
    first, second = subsets(figures.shape[1], 2)
    distances = np.abs(figures[:, first] - figures[:, second])
    return float((distances.min(axis=1) / distances.max(axis=1)).max())


def _merit_of_clearance(clearance: float) -> float:
    """0 for a clear figure, and less for one that is cramped."""
    return math.log2(min(clearance / _AMPLE_CLEARANCE, 1))


def merit_of_picture(problem: Problem, points: Points, hidden: Collection[str]) -> float | None:
    """None if it is cramped. The measure with which figures are chosen also sees their curves."""
    shown = [complex(*points[name]) for name in problem.points if name not in hidden]
    if (clearance := _clearance_of(np.array([shown]))) < _LEAST_CLEARANCE:
        return None
    model = normalised({name: points[name] for name in problem.points})
    at = {name: np.array([place]) for name, place in model.items()}
    (clutter,) = Penalties(problem, model, hidden)(at)
    return min(_merit_of_clearance(clearance), -2 * math.log2(max(clutter / _USUAL_CLUTTER, 1)))


@dataclass(frozen=True)
class Profile:
    """Points are told by how they are made, whatever their names and their side of the figure."""

    form: str
    setting: frozenset[Hashable]  # the classical points
    novelties: frozenset[Hashable]
    means: frozenset[Hashable]  # the kinds of action that make those

    def is_variant_of(self, other: "Profile") -> bool:
        """Whether half of what is new in the smaller figure is in the other too."""
        shared = len(self.novelties & other.novelties)
        if not (self.novelties and other.novelties):
            return (self.setting, self.novelties) == (other.setting, other.novelties)
        return 2 * shared >= min(len(self.novelties), len(other.novelties))

    def monotony(self, other: "Profile") -> float:
        """The merit that this problem loses by standing beside the other."""
        return (
            _SAME_GOAL * (self.form == other.form)
            + _SAME_SETTING * _overlap(self.setting, other.setting)
            + _SAME_MEANS * _overlap(self.means, other.means)
        )


def _overlap(first: frozenset[Hashable], second: frozenset[Hashable]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0
