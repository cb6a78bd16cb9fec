"""How alike two views are, by the weight of the elements that they share."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from tgfast.propose.known.table import View

_ALL, _MOST, _MUCH = 0.92, 0.66, 0.45
_LEAST_IN_GOAL = 0.3  # however common an element is, it tells one goal from another
_RARE = 0.45  # a line that is rare weighs 0.5
SAME_AT_LEAST = 0.8  # the likeness of a theorem that is the same but much decorated


class Overlap(NamedTuple):
    """Shares, from 0 to 1."""

    of_known: float  # of the known figure, that the new one has
    of_new: float
    of_known_goal: float  # of the known goal's elements, that the new figure has
    of_new_goal: float
    of_goals: float  # of the smaller goal, that the other goal is about too
    rarity: float  # not a share: the weight of what both goals are about

    @classmethod
    def of(cls, known: View, new: View, weight: Callable[[int], float]) -> "Overlap":
        weights = {element: weight(element) for element in known | new}

        def total(elements: Collection[int]) -> float:
            return sum(weights[element] for element in elements)

        def share(elements: set[int], within: Collection[int]) -> float:
            return total(elements.intersection(within)) / total(elements)

        # A goal about the triangle alone is told by its figure.
        old_goal, new_goal = ({e for e in view if view[e]} or set(view) for view in (known, new))
        old_part, new_part = (
            sum(max(weights[e], _LEAST_IN_GOAL) for e in old_goal & new_goal)
            / sum(max(weights[e], _LEAST_IN_GOAL) for e in goal)
            for goal in (old_goal, new_goal)
        )
        return cls(
            share(set(known), new),
            share(set(new), known),
            share(old_goal, new),
            share(new_goal, known),
            max(old_part, new_part),
            total(old_goal & new_goal),
        )

    @property
    def likeness(self) -> float:
        figures = _harmonic(self.of_known, self.of_new)
        goals = _harmonic(self.of_known_goal, self.of_new_goal)
        likeness = (4 * figures + 3 * goals + self.of_goals) / 8
        return max(likeness, SAME_AT_LEAST) if self.is_same else likeness

    @property
    def is_same(self) -> bool:
        """A goal about common elements needs more: that two lines meet on an altitude is a new
        theorem for each new pair of lines."""
        figures, goals = (self.of_known, self.of_new), (self.of_known_goal, self.of_new_goal)
        if self.of_goals > _ALL and self.rarity > _RARE and min(*goals, max(figures)) > _MOST:
            return True
        if min(self.of_known, self.of_known_goal) > _ALL:  # the rest may be decoration
            return min(self.of_new, self.of_new_goal, self.of_goals) > _MUCH
        return min(*figures, *goals, self.of_goals) > _MOST


def _harmonic(one: float, other: float) -> float:
    return 2 * one * other / (one + other or 1)
