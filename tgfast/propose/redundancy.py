"""Finds the points and conditions that a coach would strike out of a statement."""

import cmath
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from tgfast.kernels.search.claims import holds
from tgfast.propose.classical import fix_the_shape
from tgfast.propose.curves import Curve, cross, curves_of
from tgfast.propose.point_roles import Scrutiny
from tgfast.propose.rejections import Reason
from tgfast.propose.sketch import CORNERS, mask_of
from tgfast.propose.weaker_statements import effect_of_sliding_on, holds_for_other_cevians
from tgfast.store.vocabulary import PREDICATES
from tgfast.tolerances import EQUAL

_PLAIN_CURVES = ("coll", "cyclic")


def fault_of(scrutiny: Scrutiny) -> Reason | None:
    if scrutiny.is_special_case:
        return Reason.SPECIAL_CASE
    if _has_disguise(scrutiny):
        return Reason.DISGUISE
    if _has_earlier_goal(scrutiny):
        return Reason.SWAP
    if _holds_along_a_curve(scrutiny) or _has_idle_incircle(scrutiny):
        return Reason.SPECIAL_CASE
    if _has_veiled_midpoint(scrutiny) or _has_detour(scrutiny):
        return Reason.DETOUR
    if all(point in scrutiny.classical for point in scrutiny.shown):
        return Reason.FOLKLORE
    if not _needs_triangle(scrutiny):
        return Reason.IDLE_TRIANGLE
    return None


def _has_disguise(scrutiny: Scrutiny) -> bool:
    sketch = scrutiny.sketch
    return any(
        scrutiny.size(sketch.needs[point]) > known.cost or _is_oddly_made(scrutiny, point)
        for point, known in scrutiny.classical.items()
        if point != scrutiny.unmasked and point in sketch.constructed
    )


def _is_oddly_made(scrutiny: Scrutiny, point: int) -> bool:
    sketch, known = scrutiny.sketch, scrutiny.classical[point]
    if scrutiny.helpers >> point & 1:
        return False
    if known.name == "nine-point centre" and sketch.kinds[point] == "CircumscribedCircle":
        return len({scrutiny.classical.get(each) for each in sketch.inputs[point]}) > 1
    return sketch.kind_in_effect(point) not in known.kinds


def _holds_along_a_curve(scrutiny: Scrutiny) -> bool:
    """Also along a line or a circle that a point lies on without being defined by it."""
    curves, fixed = {}, mask_of(scrutiny.shown) & ~scrutiny.sketch.free
    for predicate, points in scrutiny.facts:
        *earlier, point = points
        if PREDICATES[predicate] in _PLAIN_CURVES and fixed >> point & 1:
            (curve,) = (
                c for c in curves_of((predicate, points), scrutiny.places) if c.point == point
            )
            slope = round(cmath.phase(curve.heading**2), 6)  # so that each is tried once
            curves[point, predicate, slope] = bytes(earlier)
    return any(
        effect_of_sliding_on(scrutiny.sketch, point, curve) == "keeps the goal"
        for (point, *_), curve in curves.items()
    )


def _has_idle_incircle(scrutiny: Scrutiny) -> bool:
    sketch = scrutiny.sketch
    contacts = [
        point
        for point, known in scrutiny.classical.items()
        if known.name == "touch point of the incircle" and sketch.kinds[point] == "Foot"
    ]
    return len(contacts) == CORNERS.bit_count() and holds_for_other_cevians(sketch, contacts)


def _has_earlier_goal(scrutiny: Scrutiny) -> bool:
    """Whether the goal is as true, and as hard, of another point that needs less."""
    sketch = scrutiny.sketch
    predicate, points = sketch.goal
    size = scrutiny.size(sketch.needs_of(points))
    for old in set(points):
        for new in set(range(len(sketch.needs))) - set(points):
            other = (predicate, points.replace(bytes([old]), bytes([new])))
            if (
                holds(sketch.figures[0], other)
                and scrutiny.size(sketch.needs_of(other[1])) < size
                and not sketch.knows(other)
            ):
                return True
    return False


def _has_veiled_midpoint(scrutiny: Scrutiny) -> bool:
    """A new point that is simply midway between two earlier ones, and is not said to be."""
    sketch, places = scrutiny.sketch, scrutiny.places
    return any(
        abs(places[a] + places[b] - 2 * places[point]) < EQUAL
        for a, b, point in combinations(scrutiny.shown, 3)
        if point not in scrutiny.classical and point != scrutiny.unmasked
        if sketch.kinds[point] != "MidPoint"
    )


def _has_detour(scrutiny: Scrutiny) -> bool:
    """Whether the goal's points can be drawn without one of the others."""
    sketch, goal = scrutiny.sketch, mask_of(scrutiny.sketch.goal[1])
    suspects = {p for p in scrutiny.shown if p in sketch.constructed and not goal >> p & 1}
    curves = list(_curves(scrutiny)) if suspects else []
    # An everyday point costs few words, so only the plainest definitions are shorter than it.
    plain = [c for c in curves if c.point not in scrutiny.classical and _is_plain(scrutiny, c)]
    for point in suspects:
        # A point goes with its partners: to drop it alone would only spoil the symmetry.
        banned = sketch.partners_of(point)
        if not goal & ~_drawn_without(
            scrutiny, banned, plain if scrutiny.everyday >> point & 1 else curves
        ):
            return True
    return False


def _is_plain(scrutiny: Scrutiny, curve: Curve) -> bool:
    """A line, a circle, or the bisector that makes the point a midpoint."""
    predicate, points = curve.fact
    if PREDICATES[predicate] in _PLAIN_CURVES:
        return True
    ends = [scrutiny.places[point] for point in points if point != curve.point]
    return len(ends) == 2 and abs(sum(ends) / 2 - scrutiny.places[curve.point]) < EQUAL


def _needs_triangle(scrutiny: Scrutiny) -> bool:
    """It does not if the rest is built on, say, the incircle and one corner's tangents."""
    sketch = scrutiny.sketch
    used = set(sketch.goal[1])
    everyday = {point for point in scrutiny.classical if scrutiny.everyday >> point & 1}
    for point in set(sketch.constructed) - everyday:
        is_on_arc = sketch.kinds[point] == "AnyArc"  # whose ends only bound it
        used.update(sketch.inputs[point][2 if is_on_arc else 0 :])
    return fix_the_shape(sketch.places, used & everyday)


def _curves(scrutiny: Scrutiny) -> Iterator[Curve]:
    """Without the goal and its restatements, which would define the problem away."""
    sketch = scrutiny.sketch
    whole = scrutiny.size(sketch.needs_of(sketch.goal[1]))
    for fact in scrutiny.facts:
        if scrutiny.size(sketch.needs_of(fact[1])) < whole or sketch.knows(fact):
            yield from curves_of(fact, scrutiny.places)


def _drawn_without(scrutiny: Scrutiny, banned: int, curves: list[Curve]) -> int:
    ways = defaultdict(list)
    for curve in curves:
        ways[curve.point].append((mask_of(curve.fact[1]) ^ 1 << curve.point, curve))
    sketch, drawn, before = scrutiny.sketch, CORNERS, 0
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
