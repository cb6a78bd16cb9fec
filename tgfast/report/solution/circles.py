"""Names for circles: those of the statement, and new ones for circles that a solution returns to."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from tgfast.language.notation import write_points
from tgfast.report.document import NamedCircle
from tgfast.report.prose import Math, Prose
from tgfast.report.solution.loci import Apart, fix

_LETTERS = "ωΓΩγστκλδ"
_WORTH_A_NAME = 3  # mentions


@dataclass(eq=False)
class Circle:
    points: list[str]  # all that are known on it so far
    first: tuple[str, ...] = ()  # those that it was first known by
    centre: str | None = None
    name: str | None = None
    is_introduced: bool = False
    steps: list[int] = field(default_factory=list)


class Circles:
    """Facts are entered in the order of the proof, so a name says only what is known by then."""

    def __init__(self, named: Iterable[NamedCircle], apart: Apart) -> None:
        self._apart = apart
        self.all = [Circle(list(c.through), c.through, c.centre, c.name, True) for c in named]
        self.of_step: dict[int, Circle] = {}
        self.news: dict[int, list[str]] = {}  # by step: the points that it adds to a known circle

    def enter(self, index: int, points: Sequence[str], centre: str | None = None) -> None:
        circle = self.find(points, centre)
        if circle is None:
            self.all.append(circle := Circle([], tuple(points), centre))
        else:
            self.news[index] = [point for point in points if point not in circle.points]
        circle.points += [point for point in points if point not in circle.points]
        circle.steps.append(index)
        self.of_step[index] = circle

    def find(self, points: Collection[str], centre: str | None = None) -> Circle | None:
        for circle in self.all:
            shared = [point for point in circle.points if point in points]
            if fix(shared, 3, self._apart) or (shared and centre and circle.centre == centre):
                return circle
        return None

    def name_those_in_use(self, mentions: Iterable[int], taken: Collection[str]) -> None:
        counts = Counter(self.of_step[index] for index in mentions if index in self.of_step)
        used = {*taken, *(circle.name for circle in self.all)}
        letters = (letter for letter in _LETTERS if letter not in used)
        for circle in self.all:
            if circle.name is None and counts[circle] >= _WORTH_A_NAME:
                circle.name = next(letters, None)

    def mention(self, index: int, points: Sequence[str]) -> Prose:
        """The circle of a step, of which these points matter here."""
        name = self.of_step[index].name
        return (Math(name),) if name else ("circle ", Math(write_points(points)))

    def named(self) -> tuple[NamedCircle, ...]:
        return tuple(NamedCircle(c.name, tuple(c.points), c.centre) for c in self.all if c.name)
