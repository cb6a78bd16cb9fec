"""The choices that a computation makes: between two points, two signs, or families of solutions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Choice(NamedTuple):
    taken: int
    options: int
    points: tuple[str, ...]  # of the construction or claim at which it was made
    is_factor: bool  # whether it is between the factors of an equation


class Branching:
    """Without a script, every choice is the figure's. A script dictates the first choices."""

    def __init__(self, script: Sequence[int] | None = None) -> None:
        self.follows_figure = script is None
        self.choices: list[Choice] = []
        self.points: tuple[str, ...] = ()
        self.is_complete = True  # whether every figure lies on a branch that the choices offer
        self._script = script or ()

    def choose(self, misses: Sequence[float], is_factor: bool = False) -> int:
        """Given how far each alternative is from the figure."""
        if len(misses) == 1:
            return 0
        depth, nearest = len(self.choices), min(range(len(misses)), key=misses.__getitem__)
        taken = self._script[depth] if depth < len(self._script) else nearest
        self.choices.append(Choice(taken, len(misses), self.points, is_factor))
        return taken

    def departures(self) -> Iterator[tuple[bool, tuple[int, ...]]]:
        """The scripts that leave this branch after its own, each with whether at a factor."""
        path = [choice.taken for choice in self.choices]
        for depth, choice in list(enumerate(self.choices))[len(self._script) :]:
            for other in range(choice.options):
                if other != choice.taken:
                    yield choice.is_factor, (*path[:depth], other)
