"""Marks in angles: squares for right ones, like arcs for equal ones, and sizes in degrees."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from tgfast.language.plane import crossing, unit
from tgfast.report.picture.scene import Arc, Polyline
from tgfast.report.picture.sketch import Role
from tgfast.tolerances import VISIBLE

SQUARE = 5.5
ARC = 13.0
_ARC_GAP = 2.2
_LONGEST_ARC = 34.0


@dataclass(frozen=True)
class Corner:
    """One of the four angles between two lines. The arms are unit vectors."""

    vertex: complex
    one: complex
    other: complex

    @property
    def size(self) -> float:
        return abs(cmath.phase(self.other / self.one))

    @property
    def is_right(self) -> bool:
        return self.is_as_large_as(math.pi / 2)

    def is_as_large_as(self, size: float) -> bool:
        return abs(self.size - size) < VISIBLE

    def is_at(self, other: "Corner") -> bool:
        drift = abs(self.vertex - other.vertex) + abs(
            self.one + self.other - other.one - other.other
        )
        return drift < 0.01 and self.is_as_large_as(other.size)

    def holds(self, arc: Arc) -> bool:
        """Whether the middle of an arc about the same vertex lies within this angle."""
        way = arc.at(0.5) - arc.centre
        parts = abs(cmath.phase(way / self.one)) + abs(cmath.phase(way / self.other))
        return abs(arc.centre - self.vertex) < 0.01 and self.is_as_large_as(parts)

    def square(self, role: Role, side: float = SQUARE) -> Polyline:
        steps = (self.one, self.one + self.other, self.other)
        return Polyline(tuple(self.vertex + side * step for step in steps), role, is_mark=True)

    def arc(self, role: Role, least: float = ARC, further: float = 0.0) -> Arc:
        """A narrow angle gets a larger radius, at which its arms have parted."""
        first = self.one if cmath.phase(self.other / self.one) > 0 else self.other
        radius = min(max(least, 7 / self.size), _LONGEST_ARC) + further
        return Arc(self.vertex, radius, role, cmath.phase(first), self.size, is_mark=True)


def corners_of(a: complex, b: complex, c: complex, d: complex) -> list[Corner]:
    """Between the lines AB and CD; first the angle whose arms lead to those points."""
    if min(abs(b - a), abs(d - c)) < 0.01 or abs((unit(b - a) / unit(d - c)).imag) < VISIBLE:
        return []
    vertex = crossing(a, b, c, d)
    one, other = (unit(max(p - vertex, q - vertex, key=abs)) for p, q in ((a, b), (c, d)))
    return [Corner(vertex, one * i, other * j) for i, j in product((1, -1), repeat=2)]


def like_arcs(corners: Sequence[Corner], count: int, role: Role) -> Iterator[Arc]:
    for index, corner in enumerate(corners):
        # Neighbouring arcs at one radius would read as a single angle.
        neighbours = sum(abs(each.vertex - corner.vertex) < 0.01 for each in corners[:index])
        stagger = (count + 0.6) * (neighbours % 2)
        yield from (corner.arc(role, further=_ARC_GAP * (stagger + i)) for i in range(count))
