"""The part that each point plays in a statement: classical, a mere name for a curve, or new."""

from functools import cached_property

from tgfast.propose.classical_points import classical_points
from tgfast.propose.drawn_problem import CORNERS, DrawnProblem, mask_of
from tgfast.propose.figure_facts import facts_of
from tgfast.propose.weaker_statements import effects_of_sliding
from tgfast.search.sequences import Fact

# The inputs that are the centre of a circle, by action.
_CENTRE_SLOTS = {
    "AnyArc": (2,),
    "MidArc": (2,),
    "IntersectLineCircleOn": (2,),
    "IntersectLineCircleOff": (2,),
    "IntersectCircleCircle": (0, 2),
}


class PointRoles:
    """What a figure shows about the points of one statement."""

    def __init__(self, problem: DrawnProblem) -> None:
        self.problem, self.places = problem, problem.places.tolist()
        self._effects = {
            point: set(effects_of_sliding(problem, point)) for point in problem.constructed
        }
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
