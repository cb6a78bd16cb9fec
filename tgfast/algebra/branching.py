"""The choices that a computation makes: between two points, two signs, or families of solutions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tgfast.algebra.work import UndecidedError


class Choice(NamedTuple):
    taken: int
    options: int
    points: tuple[str, ...]  # of the construction or claim at which it was made
    is_factor: bool  # whether it is between the factors of an equation


class Branching:
    """Without a script, every choice is the figure's. A script dictates the first choices."""

    def __init__(self, script: Sequence[Choice] | None = None) -> None:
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
        choice = Choice(nearest, len(misses), self.points, is_factor)
        if depth < len(self._script):
            # Away from the figure an equation may be solved another way, with other choices.
            choice = choice._replace(taken=self._script[depth].taken)
            if choice != self._script[depth]:
                raise UndecidedError("a branch does not meet the choices that led to it")
        self.choices.append(choice)
        return choice.taken

    @property
    def has_followed_script(self) -> bool:
        return len(self.choices) >= len(self._script)

    def departures(self) -> Iterator[tuple[bool, tuple[Choice, ...]]]:
        """The scripts that leave this branch after its own, each with whether at a factor."""
        for depth, choice in list(enumerate(self.choices))[len(self._script) :]:
            for other in range(choice.options):
                if other != choice.taken:
                    yield choice.is_factor, (*self.choices[:depth], choice._replace(taken=other))
