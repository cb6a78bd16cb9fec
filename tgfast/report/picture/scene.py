"""A picture ready to print, and its pens. Lengths are in 1/72 inch, from the lower left corner."""

import cmath
import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from tgfast.report.picture.lettering import Lettering
from tgfast.report.picture.shapes import Role

FONT_SIZE = 11.0
DOT_RADIUS = 1.7


class Pen(NamedTuple):
    colour: str
    width: float
    dashes: tuple[float, ...] = ()

    @property
    def rgb(self) -> tuple[float, ...]:
        return tuple(round(value / 255, 3) for value in bytes.fromhex(self.colour[1:]))


# They differ in weight too, for a printer without colour.
PENS: dict[Role, Pen] = {
    "goal": Pen("#c62828", 1.35),
    "given": Pen("#1a1a1a", 0.75),
    "guide": Pen("#8a8a8a", 0.5),
    "auxiliary": Pen("#1d5fb4", 0.7, dashes=(3.5, 2.5)),
}
TINT = Pen("#f9dcdc", 0)
_MARK_WIDTH = 0.6


class _Ink:
    role: Role
    is_mark: bool = False

    @property
    def pen(self) -> Pen:
        return Pen(PENS[self.role].colour, _MARK_WIDTH) if self.is_mark else PENS[self.role]


@dataclass(frozen=True)
class Polyline(_Ink):
    corners: tuple[complex, ...]
    role: Role
    is_mark: bool = False

    def moved(self, shift: complex) -> "Polyline":
        return replace(self, corners=tuple(z + shift for z in self.corners))

    def path(self) -> list[tuple[complex, ...]]:
        return [(corner,) for corner in self.corners]

    def trace(self, spacing: float) -> list[complex]:
        places = [self.corners[0]]
        for start, end in pairwise(self.corners):
            count = math.ceil(abs(end - start) / spacing)
            places += [start + (end - start) * (step + 1) / count for step in range(count)]
        return places


@dataclass(frozen=True)
class Arc(_Ink):
    """Counter-clockwise, in radians."""

    centre: complex
    radius: float
    role: Role
    start: float = 0.0
    sweep: float = math.tau
    is_mark: bool = False

    def moved(self, shift: complex) -> "Arc":
        return replace(self, centre=self.centre + shift)

    def at(self, share: float) -> complex:
        return self.centre + cmath.rect(self.radius, self.start + share * self.sweep)

    def trace(self, spacing: float) -> list[complex]:
        count = max(math.ceil(self.radius * self.sweep / spacing), 1)
        return [self.at(step / count) for step in range(count + 1)]

    def path(self) -> list[tuple[complex, ...]]:
        """The start, then two control points and an end for each of some cubic Bézier curves."""
        count = max(math.ceil(self.sweep / (math.tau / 8)), 1)
        handle = 4j / 3 * math.tan(self.sweep / count / 4)
        stops = [self.at(step / count) for step in range(count + 1)]
        return [(stops[0],)] + [
            (start + handle * (start - self.centre), end - handle * (end - self.centre), end)
            for start, end in pairwise(stops)
        ]


Stroke: TypeAlias = Polyline | Arc


@dataclass(frozen=True)
class Dot(_Ink):
    name: str
    place: complex
    role: Role


@dataclass(frozen=True)
class Label(_Ink):
    lettering: Lettering
    centre: complex
    role: Role

    @property
    def size(self) -> complex:
        return self.lettering.size * FONT_SIZE

    @property
    def baseline(self) -> float:
        return self.centre.imag + self.size.imag / 2 - self.lettering.ascent * FONT_SIZE


@dataclass(frozen=True)
class Scene:
    size: complex
    tints: tuple[Polyline, ...]  # filled, under everything else
    strokes: tuple[Stroke, ...]  # in the order of drawing
    dots: tuple[Dot, ...]
    labels: tuple[Label, ...]
    places: dict[str, complex]  # of every point, also the hidden ones
