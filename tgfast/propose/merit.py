"""How well a statement will please a coach, as far as its figure shows."""

import numpy as np

from tgfast.propose import weights
from tgfast.propose.classical import is_classical_midpoint
from tgfast.propose.figure_merit import clearance_of, merit_of_clearance
from tgfast.propose.point_roles import Scrutiny
from tgfast.propose.sketch import Sketch

_FAMILIAR, _HIDDEN = 0.25, 0.5  # shares of the usual tedium
_EASY_DEPTH = 2
_FORMS = {"concurrent": 0.3, "tangent": 0.8}
_ON_CIRCLES = {"IntersectLineCircleOn", "IntersectLineCircleOff", "IntersectCircleCircle", "AnyArc"}
_LINEAR = {"MidPoint", "ExtendEqual"}
_SQUARE_SET = {"Foot", "Perpendicular", "Para"}


class Appraisal:
    def __init__(self, scrutiny: Scrutiny) -> None:
        self._scrutiny, self._sketch = scrutiny, scrutiny.sketch
        self._goal = set(self._sketch.goal[1])
        self.shown = scrutiny.shown
        # The points that the reader must learn anew.
        self.novel = [point for point in self.shown if not scrutiny.everyday >> point & 1]
        figures = np.frombuffer(b"".join(self._sketch.figures), np.complex128)
        figures = figures.reshape(-1, len(self._sketch.needs))
        self.clearance = clearance_of(figures[:, self.shown])
        self.form = _form_of(self._sketch)

    def parts(self) -> dict[str, float]:
        return {
            "size": -self._tedium(),
            "depth": -0.4 * max(0, self._depth() - _EASY_DEPTH),
            "coincidences": -self._coincidences(),
            "goal": weights.APPEAL[self._sketch.predicate] + self._surprise(),
            "ingredients": self._ingredients(),
            "novelty": self._novelty(),
            "balance": 0.0 if self._is_balanced() else -1.0,
            "figure": merit_of_clearance(self.clearance),
        }

    def _novelty(self) -> float:
        """What stays close to the classical points is known, though the library may lack it."""
        sketch = self._sketch
        nameless = [point for point in self.novel if point not in self._scrutiny.classical]
        others = [point for point in nameless if sketch.kind_in_effect(point) not in _LINEAR]
        worth = -0.7 * (len(nameless) < 2)
        if not others:  # vectors would settle it in a line
            return worth - 2.5
        return worth - 1.2 * all(is_classical_midpoint(sketch.places, point) for point in others)

    def _tedium(self) -> float:
        sketch, total = self._sketch, 0.0
        for point in sketch.constructed:
            share = _FAMILIAR if self._scrutiny.everyday >> point & 1 else _HIDDEN
            total += weights.TEDIUM[sketch.kinds[point]] * (1 if point in self.novel else share)
        return total

    def _depth(self) -> int:
        """The longest chain of novel points."""
        depths: list[int] = []
        for point, inputs in enumerate(self._sketch.inputs):
            depths.append(max((depths[each] for each in inputs), default=0) + (point in self.novel))
        return max(depths)

    def _coincidences(self) -> float:
        """Other theorems in the figure distract, and one about the goal's points upstages it."""
        sketch, shown = self._sketch, set(self.shown)
        others = [
            (predicate, set(points))
            for predicate, points in self._scrutiny.facts
            if shown.issuperset(points) and not sketch.knows((predicate, points))
        ]
        kinds = {predicate for predicate, _ in others} - {sketch.goal[0]}
        upstaging = {p for p, points in others if points <= self._goal} - {sketch.goal[0]}
        if sketch.predicate == "midp":
            upstaging = set()
        return (
            0.15 * len(kinds) + 0.15 * float(np.log2(max(len(others), 1))) + 1.0 * bool(upstaging)
        )

    def _surprise(self) -> float:
        sketch, goal = self._sketch, self._goal
        worth = _FORMS.get(self.form, 0.0)
        if goal - set(self.novel):  # the construction comes home to a point that is known
            worth += 0.3
        fixed = [point for point in goal if not sketch.needs[point] & sketch.free]
        if sketch.free and len(fixed) >= 2:  # something stays put while the figure moves
            worth += 0.4
        if sketch.predicate == "cong" and len(goal) == 4 and not self._is_mirror_pair():
            worth -= 1.0
        if sketch.predicate == "eqangle" and len(goal) > 4:  # no bisector, so directed angles
            worth -= 0.8
        if sketch.predicate == "cyclic" and any(map(self._is_foot_from_goal, goal)):
            worth -= 1.2  # this only says that a line passes through an antipode
        feet = [p for p in goal if sketch.kinds[p] == "Foot" and p in self.novel]
        lines = {frozenset(sketch.inputs[foot][::2]) for foot in feet}
        if sketch.predicate == "cong" and len(lines) < len(feet):
            worth -= 1.2  # and this, that the line is perpendicular to one through a midpoint
        is_derived = (
            sketch.kinds[p] in _LINEAR and goal.intersection(sketch.inputs[p]) for p in goal
        )
        if sketch.predicate == "cong" and any(is_derived):
            worth -= 1.0  # and this, in what ratio a perpendicular cuts a segment
        return worth

    def _is_foot_from_goal(self, point: int) -> bool:
        sketch = self._sketch
        is_new_foot = sketch.kinds[point] == "Foot" and point in self.novel
        return is_new_foot and sketch.inputs[point][1] in self._goal

    def _is_balanced(self) -> bool:
        """The label `self` asks only that the goal's image follow from it."""
        maps = self._sketch.symmetries.values()
        return any({images[point] for point in self._goal} == self._goal for images in maps)

    def _is_mirror_pair(self) -> bool:
        a, b, c, d = self._sketch.goal[1]
        return any({each[a], each[b]} == {c, d} for each in self._sketch.symmetries.values())

    def _ingredients(self) -> float:
        sketch = self._sketch
        kinds = [sketch.kind_in_effect(point) for point in self.novel]
        centres = {p for p in self.novel if sketch.kinds[p] in ("CircumscribedCircle", "InCenter")}
        # A triangle with a new centre for a corner is one that no person would think of.
        piled = sum(
            sketch.kinds[point] in ("CircumscribedCircle", "InCenter", "IsogonalConjugate")
            and bool(centres.intersection(sketch.inputs[point]))
            for point in sketch.constructed
        )
        return (
            0.5 * bool(_ON_CIRCLES.intersection(kinds))
            + 0.5 * bool(sketch.free)
            - 0.4 * max(0, sum(kind in _SQUARE_SET for kind in kinds) - 2)
            - 0.5 * piled
        )


def _form_of(sketch: Sketch) -> str:
    """The goal's predicate, or what a contest would call it."""
    points = sketch.goal[1]

    def is_centre_for(centre: int, point: int) -> bool:
        rim = sketch.inputs[centre]
        return sketch.kinds[centre] == "CircumscribedCircle" and point in rim

    if sketch.predicate == "coll":
        if any(all(is_centre_for(c, p) for c in points if c != p) for p in points):
            return "tangent"
        if any(sketch.kinds[p] == "IntersectLineLine" and not sketch.users_of(p) for p in points):
            return "concurrent"
    if sketch.predicate == "perp" and len(set(points)) == 3:
        corner = max(points, key=points.count)
        if any(is_centre_for(centre, corner) for centre in points):
            return "tangent"
    return sketch.predicate
