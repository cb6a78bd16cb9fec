"""What a figure shows, by the names of its points."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tgfast.report.picture.plane import EXACT, Z, circumcentre

Role: TypeAlias = Literal["goal", "given", "guide", "auxiliary"]
# Where two coincide, the earlier role is drawn. A guide only explains where a point comes from.
ROLES: tuple[Role, ...] = ("goal", "given", "guide", "auxiliary")


@dataclass(frozen=True)
class Line:
    """The shortest segment that holds these points."""

    points: tuple[str, ...]
    role: Role
    unless_radius: bool = False  # a circle that is drawn says the same


@dataclass(frozen=True)
class Circle:
    """Without a centre: through three points, or with a diameter between two."""

    through: tuple[str, ...]
    centre: str | None
    role: Role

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
        return difference < EXACT * max(abs(radius), 1)

    def holds(self, name: str, at: Mapping[str, complex]) -> bool:
        centre, radius = self.measured(at)
        return abs(abs(at[name] - centre) - abs(radius)) < EXACT


@dataclass(frozen=True)
class Mark:
    """Two lines at a right angle, equal segments, or equal angles, each between two lines.

    A single angle has `degrees`, unless a question asks for them.
    """

    kind: Literal["right", "ticks", "arcs"]
    points: tuple[str, ...]
    role: Role
    degrees: float | None = None


@dataclass
class Sketch:
    points: dict[str, Role] = field(default_factory=dict)  # those that get a dot and a label
    lines: list[Line] = field(default_factory=list)
    circles: list[Circle] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    @property
    def anchors(self) -> list[str]:
        """The points that must be in view."""
        ends = (name for line in self.lines for name in line.points)
        return list(dict.fromkeys((*self.points, *ends)))
