"""Finds the points and conditions that a coach would strike out of a statement."""

import cmath
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from tgfast.kernels.claims import holds
from tgfast.propose.classical import classical_points, fix_the_shape
from tgfast.propose.curves import Curve, cross, curves_of, facts_of
from tgfast.propose.reasons import Reason
from tgfast.propose.sketch import CORNERS, Sketch, mask_of
from tgfast.propose.sliding import effect_of_sliding_on, effects_of_sliding, holds_for_other_cevians
from tgfast.search.sequences import Fact
from tgfast.store.vocabulary import PREDICATES

_EQUAL = 1e-9
_PLAIN_CURVES = ("coll", "cyclic")
# The inputs that are the centre of a circle, by action.
_CENTRE_SLOTS = {
    "AnyArc": (2,),
    "MidArc": (2,),
    "IntersectLineCircleOn": (2,),
    "IntersectLineCircleOff": (2,),
    "IntersectCircleCircle": (0, 2),
}


class Scrutiny:
    """What a figure shows about the points of one statement."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self._places = sketch, sketch.places.tolist()
        self._effects = {
            point: set(effects_of_sliding(sketch, point)) for point in sketch.constructed
        }
        # To prove that a point is a midpoint is to lift its disguise.
        self._unmasked = sketch.goal[1][0] if sketch.predicate == "midp" else None
        self.classical = classical_points(sketch.places)
        self.everyday = mask_of(p for p, known in self.classical.items() if known.is_everyday)

    def fault(self) -> Reason | None:
        if any("keeps the goal" in effects for effects in self._effects.values()):
            return Reason.SPECIAL_CASE
        if self._has_disguise():
            return Reason.DISGUISE
        if self._has_earlier_goal():
            return Reason.SWAP
        if self._holds_along_a_curve() or self._has_idle_incircle():
            return Reason.SPECIAL_CASE
        if self._has_veiled_midpoint() or self._has_detour():
            return Reason.DETOUR
        if all(point in self.classical for point in self.shown):
            return Reason.FOLKLORE
        if not self._needs_triangle():
            return Reason.IDLE_TRIANGLE
        return None

    @cached_property
    def facts(self) -> list[Fact]:
        return facts_of(self.sketch.places)

    @cached_property
    def helpers(self) -> int:
        """Points that only name a line or a circle, or are half of one familiar construction."""
        made = zip(self.sketch.kinds, self.sketch.inputs, strict=True)
        sources = {inputs[1] for kind, inputs in made if kind == "Foot"}  # which words cannot hide
        return mask_of(
            point
            for point, effects in self._effects.items()
            if point not in self.sketch.goal[1]
            if self._is_scaffolding(point) or ("moves nothing" in effects and point not in sources)
        )

    @cached_property
    def shown(self) -> list[int]:
        """The points that a statement must speak of."""
        return [point for point in range(len(self.sketch.needs)) if not self.helpers >> point & 1]

    def _is_scaffolding(self, point: int) -> bool:
        return all(self._only_serves(point, user) for user in self.sketch.users_of(point))

    def _only_serves(self, point: int, user: int) -> bool:
        sketch = self.sketch
        kind, inputs = sketch.kinds[point], sketch.inputs[point]
        use, given = sketch.kinds[user], sketch.inputs[user]
        if any(given[slot] == point for slot in _CENTRE_SLOTS.get(use, ())):
            return True
        if use == "ExtendEqual" and given[1] == point:
            # A reflection in a line, an antipode, or a parallelogram.
            sources = {"Foot": inputs[1:2], "CircumscribedCircle": inputs}
            return kind == "MidPoint" or given[0] in sources.get(kind, b"")
        is_touch_point = use == "Foot" and given[1] == point and set(given[::2]) <= set(inputs)
        return kind == "InCenter" and is_touch_point

    def _size(self, points: int) -> int:
        return (points & ~self.helpers & ~CORNERS).bit_count()

    def _has_disguise(self) -> bool:
        sketch = self.sketch
        return any(
            self._size(sketch.needs[point]) > known.cost or self._is_oddly_made(point)
            for point, known in self.classical.items()
            if point != self._unmasked and point in sketch.constructed
        )

    def _is_oddly_made(self, point: int) -> bool:
        sketch, known = self.sketch, self.classical[point]
        if self.helpers >> point & 1:
            return False
        if known.name == "nine-point centre" and sketch.kinds[point] == "CircumscribedCircle":
            return len({self.classical.get(each) for each in sketch.inputs[point]}) > 1
        return sketch.kind_in_effect(point) not in known.kinds

    def _holds_along_a_curve(self) -> bool:
        """Also along a line or a circle that a point lies on without being defined by it."""
        curves, fixed = {}, mask_of(self.shown) & ~self.sketch.free
        for predicate, points in self.facts:
            *earlier, point = points
            if PREDICATES[predicate] in _PLAIN_CURVES and fixed >> point & 1:
                (curve,) = (
                    c for c in curves_of((predicate, points), self._places) if c.point == point
                )
                slope = round(cmath.phase(curve.heading**2), 6)  # so that each is tried once
                curves[point, predicate, slope] = bytes(earlier)
        return any(
            effect_of_sliding_on(self.sketch, point, curve) == "keeps the goal"
            for (point, *_), curve in curves.items()
        )

    def _has_idle_incircle(self) -> bool:
        sketch = self.sketch
        contacts = [
            point
            for point, known in self.classical.items()
            if known.name == "touch point of the incircle" and sketch.kinds[point] == "Foot"
        ]
        return len(contacts) == CORNERS.bit_count() and holds_for_other_cevians(sketch, contacts)

    def _has_earlier_goal(self) -> bool:
        """Whether the goal is as true, and as hard, of another point that needs less."""
        sketch = self.sketch
        predicate, points = sketch.goal
        size = self._size(sketch.needs_of(points))
        for old in set(points):
            for new in set(range(len(sketch.needs))) - set(points):
                other = (predicate, points.replace(bytes([old]), bytes([new])))
                if (
                    holds(sketch.figures[0], other)
                    and self._size(sketch.needs_of(other[1])) < size
                    and not sketch.knows(other)
                ):
                    return True
        return False

    def _has_veiled_midpoint(self) -> bool:
        """A new point that is simply midway between two earlier ones, and is not said to be."""
        sketch, places = self.sketch, self._places
        return any(
            abs(places[a] + places[b] - 2 * places[point]) < _EQUAL
            for a, b, point in combinations(self.shown, 3)
            if point not in self.classical and point != self._unmasked
            if sketch.kinds[point] != "MidPoint"
        )

    def _has_detour(self) -> bool:
        """Whether the goal's points can be drawn without one of the others."""
        sketch, goal = self.sketch, mask_of(self.sketch.goal[1])
        suspects = {p for p in self.shown if p in sketch.constructed and not goal >> p & 1}
        curves = list(self._curves()) if suspects else []
        # An everyday point costs few words, so only the plainest definitions are shorter than it.
        plain = [c for c in curves if c.point not in self.classical and self._is_plain(c)]
        for point in suspects:
            # A point goes with its partners: to drop it alone would only spoil the symmetry.
            banned = sketch.partners_of(point)
            if not goal & ~self._drawn_without(
                banned, plain if self.everyday >> point & 1 else curves
            ):
                return True
        return False

    def _is_plain(self, curve: Curve) -> bool:
        """A line, a circle, or the bisector that makes the point a midpoint."""
        predicate, points = curve.fact
        if PREDICATES[predicate] in _PLAIN_CURVES:
            return True
        ends = [self._places[point] for point in points if point != curve.point]
        return len(ends) == 2 and abs(sum(ends) / 2 - self._places[curve.point]) < _EQUAL

    def _needs_triangle(self) -> bool:
        """It does not if the rest is built on, say, the incircle and one corner's tangents."""
        sketch = self.sketch
        used = set(sketch.goal[1])
        everyday = {point for point in self.classical if self.everyday >> point & 1}
        for point in set(sketch.constructed) - everyday:
            is_on_arc = sketch.kinds[point] == "AnyArc"  # whose ends only bound it
            used.update(sketch.inputs[point][2 if is_on_arc else 0 :])
        return fix_the_shape(sketch.places, used & everyday)

    def _curves(self) -> Iterator[Curve]:
        """Without the goal and its restatements, which would define the problem away."""
        sketch = self.sketch
        whole = self._size(sketch.needs_of(sketch.goal[1]))
        for fact in self.facts:
            if self._size(sketch.needs_of(fact[1])) < whole or sketch.knows(fact):
                yield from curves_of(fact, self._places)

    def _drawn_without(self, banned: int, curves: list[Curve]) -> int:
        ways = defaultdict(list)
        for curve in curves:
            ways[curve.point].append((mask_of(curve.fact[1]) ^ 1 << curve.point, curve))
        sketch, drawn, before = self.sketch, CORNERS, 0
        while drawn != before:
            before = drawn
            for point in sketch.constructed:
                if (banned | drawn) >> point & 1:
                    continue
                ready = [curve for needs, curve in ways[point] if not needs & ~drawn]
                is_fixed = any(cross(ready[0], other) for other in ready[1:])
                if is_fixed or not mask_of(sketch.inputs[point]) & ~drawn:
                    drawn |= 1 << point
        return drawn
