"""What a reader knows of a point from its definition alone."""

from collections.abc import Collection, Iterable

from tgfast.language.incidence import radii_of
from tgfast.language.problem import Action


class Definitions:
    def __init__(self, actions: Iterable[Action], hidden: Collection[str]) -> None:
        self.hidden = hidden
        self._actions = {point: action for action in actions for point in action.outputs}

    def is_made_as_centre(self, point: str) -> bool:
        parts = (part for fact in self._actions[point].facts for part in (fact, *fact.parts))
        return point in self.hidden or any(radii_of(part)[:1] == (point,) for part in parts)

    def is_made_by(self, point: str, constructions: Collection[str]) -> bool:
        return self._actions[point].calls[0].construction in constructions

    def are_made_alike(self, one: str, other: str) -> bool:
        ways = {frozenset(c.construction for c in self._actions[p].calls) for p in (one, other)}
        return len(ways) == 1

    def reflected(self, point: str) -> tuple[str, ...]:
        """The point whose reflection it is defined to be, and two points of the axis."""
        first, *others = self._actions[point].calls
        return first.inputs if first.construction == "Reflect" and not others else ()
