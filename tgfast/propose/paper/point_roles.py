"""The part that each point plays in a statement: classical, a mere name for a curve, or new.

The figure also shows the facts that hold in it, and so the loci on which each point lies.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tgfast.propose.paper.classical_points import classical_points
from tgfast.propose.paper.drawn_problem import CORNERS, DrawnProblem, mask_of
from tgfast.propose.paper.weaker_statements import effects_of_sliding
from tgfast.report.picture.penalties import subsets
from tgfast.search.sequences import Fact
from tgfast.store.layout import Array
from tgfast.store.vocabulary import PREDICATES
from tgfast.tolerances import EQUAL, VISIBLE

# The inputs that are the centre of a circle, by action.
_CENTRE_SLOTS = {
    "AnyArc": (2,),
    "MidArc": (2,),
    "IntersectLineCircleOn": (2,),
    "IntersectLineCircleOff": (2,),
    "IntersectCircleCircle": (0, 2),
}

_COLL, _CYCLIC, _PERP, _CONG, _PARA = map(
    PREDICATES.index, ("coll", "cyclic", "perp", "cong", "para")
)


class PointRoles:
    """What a figure shows about the points of one statement."""

    def __init__(self, problem: DrawnProblem) -> None:
        self.problem, self.places = problem, problem.places.tolist()
        self._effects = {point: effects_of_sliding(problem, point) for point in problem.constructed}
        self.is_special_case = any("keeps the goal" in each for each in self._effects.values())
        # To prove that a point is a midpoint is to lift its disguise.
        self.unmasked = problem.goal[1][0] if problem.predicate == "midp" else None
        self.classical = classical_points(problem.places)
        self.everyday = mask_of(p for p, known in self.classical.items() if known.is_everyday)

    @cached_property
    def facts(self) -> list[Fact]:
        return facts_of(self.problem.places)

    @cached_property
    def helpers(self) -> int:
        """Points that only name a line or a circle, or are half of one familiar construction."""
        made = zip(self.problem.kinds, self.problem.inputs, strict=True)
        sources = {inputs[1] for kind, inputs in made if kind == "Foot"}  # which words cannot hide
        return mask_of(
            point
            for point, effects in self._effects.items()
            if point not in self.problem.goal[1]
            if self._is_scaffolding(point) or ("moves nothing" in effects and point not in sources)
        )

    @cached_property
    def shown(self) -> list[int]:
        """The points that a statement must speak of."""
        return [point for point in range(len(self.problem.needs)) if not self.helpers >> point & 1]

    def _is_scaffolding(self, point: int) -> bool:
        return all(self._only_serves(point, user) for user in self.problem.users_of(point))

    def _only_serves(self, point: int, user: int) -> bool:
        problem = self.problem
        kind, inputs = problem.kinds[point], problem.inputs[point]
        use, given = problem.kinds[user], problem.inputs[user]
        if any(given[slot] == point for slot in _CENTRE_SLOTS.get(use, ())):
            return True
        if use == "ExtendEqual" and given[1] == point:
            # A reflection in a line, an antipode, or a parallelogram.
            sources = {"Foot": inputs[1:2], "CircumscribedCircle": inputs}
            return kind == "MidPoint" or given[0] in sources.get(kind, b"")
        is_touch_point = use == "Foot" and given[1] == point and set(given[::2]) <= set(inputs)
        return kind == "InCenter" and is_touch_point

    def size(self, points: int) -> int:
        """How many of these a statement must introduce."""
        return (points & ~self.helpers & ~CORNERS).bit_count()


class Locus(NamedTuple):
    point: int
    heading: complex  # of the curve at that point, so that two curves can be told apart
    fact: Fact  # that puts the point on it; the fact's other points draw the curve


def facts_of(places: Array) -> list[Fact]:
    """Collinear triples, concyclic quadruples, and parallel, perpendicular or equal segments."""
    pairs, triples, quadruples = (subsets(len(places), size).T for size in (2, 3, 4))
    a, b, c = places[triples.T]
    found = _facts(_COLL, triples[_is_real((b - a) / (c - a))])
    a, b, c, d = places[quadruples.T]
    is_cyclic = _is_real((b - a) * (d - c) / ((c - a) * (d - b))) & ~_is_real((b - a) / (c - a))
    found += _facts(_CYCLIC, quadruples[is_cyclic])

    ends = pairs[subsets(len(pairs), 2).T].reshape(-1, 4)
    a, b, c, d = places[ends.T]
    ratios = (b - a) / (d - c)
    is_off_line = np.abs(((c - a) / (b - a)).imag) > EQUAL
    found += _facts(_PARA, ends[_is_real(ratios) & is_off_line])
    found += _facts(_PERP, ends[_is_real(ratios * 1j)])
    return found + _facts(_CONG, ends[np.abs(np.abs(ratios) - 1) < EQUAL])


def loci_of(fact: Fact, places: list[complex]) -> Iterator[Locus]:
    """One for each point that the fact could help to define."""
    predicate, points = fact
    for slot, point in enumerate(points):
        here = places[point]
        others = [places[other] - here for other in points if other != point]
        if predicate == _COLL:
            yield Locus(point, others[0], fact)
        elif predicate == _CYCLIC:
            yield Locus(point, others[0] * others[1] / (others[0] - others[1]), fact)
        elif points.count(point) == 1:  # a parallel, a perpendicular, or a circle with its centre
            along = places[points[slot ^ 1]] - here
            yield Locus(point, along * 1j if predicate == _CONG else along, fact)
        elif slot < 2:  # a perpendicular bisector, or a circle on a diameter
            u, v = others
            yield Locus(point, (u - v if predicate == _CONG else u + v) * 1j, fact)


def cross(first: Locus, second: Locus) -> bool:
    turn = first.heading / second.heading
    return abs(turn.imag) > VISIBLE * abs(turn)


def _is_real(numbers: Array) -> Array:
    is_real: Array = np.abs(numbers.imag) < EQUAL * np.abs(numbers.real)
    return is_real


def _facts(predicate: int, rows: Array) -> list[Fact]:
    return [(predicate, bytes(points)) for points in rows.tolist()]
