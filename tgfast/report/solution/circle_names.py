"""Names for circles: the statement's, and new ones for those that a solution returns to."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from tgfast.language.curves import Circle
from tgfast.language.incidence import Apart, Incidence

_LETTERS = "ωΓγστκλδ"
_CIRCUMCIRCLE = "Ω"
_WORTH_A_NAME = 3  # mentions


@dataclass(eq=False)
class TrackedCircle:
    """What the proof has shown of a circle, and when."""

    points: list[str]  # all that are known on it so far
    first: tuple[str, ...]  # those that it was first known by
    since: int | None  # the step that first shows it; None for a circle of the statement
    centre: str | None = None
    name: str | None = None
    joins: "tuple[int, TrackedCircle] | None" = None  # from this step on it is known to be that one

    @property
    def so_far(self) -> Circle:
        return Circle(tuple(self.points), self.centre, name=self.name)


class Circles:
    """Facts are entered in the order of the proof, so a name says only what is known by then."""

    def __init__(self, named: Iterable[Circle], apart: Apart) -> None:
        self._is_same = Incidence((), apart).is_same_circle
        self.all = [
            TrackedCircle(list(c.through), c.through, None, c.centre, c.name) for c in named
        ]
        self._of_step: dict[int, TrackedCircle] = {}
        self.news: dict[int, list[str]] = {}  # by step: the points that it adds to a known circle

    def enter(self, index: int, points: Sequence[str], centre: str | None = None) -> None:
        circle = self._find(points, centre)
        if circle is None:
            self.all.append(circle := TrackedCircle([], tuple(points), index, centre))
        else:
            self.news[index] = [point for point in points if point not in circle.points]
        self._of_step[index] = circle
        circle.points += [point for point in points if point not in circle.points]
        while (other := self._find(circle.points, centre, but=circle)) and not other.name:
            other.joins = index, circle
            circle.points += [point for point in other.points if point not in circle.points]

    def at(self, index: int, now: float) -> TrackedCircle | None:
        """The circle of a step's fact, as it is known at a later step."""
        circle = self._of_step.get(index)
        while circle and circle.joins and circle.joins[0] < now:
            circle = circle.joins[1]
        return circle

    def name_those_in_use(
        self,
        mentions: Iterable[tuple[int, int]],
        taken: Collection[str],
        triangle: Sequence[str],
        has_name: Callable[[Circle], bool],
    ) -> None:
        """A mention is a cited step and the step that cites it.

        A circle may be one that `has_name` already, although the proof does not show that.
        """
        counts = Counter(self.at(*mention) for mention in mentions)
        used = {*taken, *(circle.name for circle in self.all)}
        letters = (letter for letter in _LETTERS if letter not in used)
        for circle in self.all:
            is_new = not circle.name and not circle.joins
            if is_new and counts[circle] >= _WORTH_A_NAME and not has_name(circle.so_far):
                is_main = set(triangle) <= set(circle.points) and _CIRCUMCIRCLE not in used
                circle.name = _CIRCUMCIRCLE if is_main else next(letters, None)
                used.add(circle.name)

    def _find(
        self, points: Collection[str], centre: str | None, but: TrackedCircle | None = None
    ) -> TrackedCircle | None:
        wanted = Circle(tuple(points), centre)
        others = (each for each in self.all if each is not but and not each.joins)
        return next((each for each in others if self._is_same(each.so_far, wanted)), None)
