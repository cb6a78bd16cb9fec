"""Lines and circles as values: the points on them, how they were defined, and perhaps a name."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Self

from tgfast.language.plane import Z, circumcentre
from tgfast.language.problem import Call
from tgfast.tolerances import VISIBLE


class Line(frozenset[str]):
    """The set of the points that are known on it. Lines with the same points are equal."""

    name: str | None
    definition: Call | None  # the locus that it was given as

    def __new__(
        cls, points: Iterable[str] = (), *, name: str | None = None, definition: Call | None = None
    ) -> Self:
        line = super().__new__(cls, points)
        line.name, line.definition = name, definition
        return line

    def joined(self, other: "Line") -> "Line":
        """One line for two that are found to be the same."""
        definition = self.definition or other.definition
        return Line(self | other, name=self.name or other.name, definition=definition)


@dataclass(frozen=True)
class Circle:
    """Without a centre it goes through three points, or has a diameter between two."""

    through: tuple[str, ...]
    centre: str | None = None
    _: KW_ONLY
    name: str | None = None  # such as ω
    definition: Call | None = field(default=None, compare=False)  # the locus that it was given as

    def joined(self, other: "Circle") -> "Circle":
        """One circle for two that are found to be the same."""
        return Circle(
            tuple(dict.fromkeys(self.through + other.through)),
            self.centre or other.centre,
            name=self.name or other.name,
            definition=self.definition or other.definition,
        )

    def measured(self, at: Mapping[str, Z]) -> tuple[Z, Z]:
        """The centre, and a radius as a vector."""
        rim = [at[name] for name in self.through[:3]]
        if self.centre is not None:
            centre = at[self.centre]
        else:
            centre = (rim[0] + rim[1]) / 2 if len(rim) == 2 else circumcentre(*rim)
        return centre, rim[0] - centre

    def is_same(self, other: "Circle", at: Mapping[str, complex]) -> bool:
        (centre, radius), (other_centre, other_radius) = self.measured(at), other.measured(at)
        difference = abs(centre - other_centre) + abs(abs(radius) - abs(other_radius))
        return difference < VISIBLE * max(abs(radius), 1)

    def holds(self, point: str, at: Mapping[str, complex]) -> bool:
        centre, radius = self.measured(at)
        return abs(abs(at[point] - centre) - abs(radius)) < VISIBLE


def curve_of(locus: Call, name: str | None = None) -> Line | Circle | None:
    """With the inputs that lie on it. None for a locus that has no classical wording as a whole."""
    match locus.construction, locus.inputs:
        case "OnLine", ends:
            return Line(ends, name=name, definition=locus)
        case (("OnPerpendicular" | "OnParallel" | "OnTangent"), (point, *_)) | (
            ("OnBisector" | "OnExternalBisector"),
            (_, point, _),
        ):
            return Line((point,), name=name, definition=locus)
        case "OnCircle", (centre, point):
            return Circle((point,), centre, name=name, definition=locus)
        case (("OnCircumcircle" | "OnDiameterCircle"), points):
            return Circle(points, name=name, definition=locus)
        case "AnyArc", (start, end, centre):
            return Circle((start, end), centre, name=name, definition=locus)
    return None
