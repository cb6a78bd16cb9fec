"""What a figure shows, by the names of its points."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tgfast.language.curves import Circle

Role: TypeAlias = Literal["goal", "given", "guide", "auxiliary"]
# Where two coincide, the earlier role is drawn. A guide only explains where a point comes from.
ROLES: tuple[Role, ...] = ("goal", "given", "guide", "auxiliary")


@dataclass(frozen=True)
class Segment:
    """The shortest segment that holds these points."""

    points: tuple[str, ...]
    role: Role
    unless_radius: bool = False  # a circle that is drawn says the same


@dataclass(frozen=True)
class DrawnCircle(Circle):
    role: Role = "given"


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
    lines: list[Segment] = field(default_factory=list)
    circles: list[DrawnCircle] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    @property
    def anchors(self) -> list[str]:
        """The points that must be in view."""
        ends = (name for line in self.lines for name in line.points)
        return list(dict.fromkeys((*self.points, *ends)))
