"""Ticks, squares and arcs for what is equal or right: only those that are true and can be read."""

import cmath
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias, TypeVar

from tgfast.language.plane import crossing, off_segment, unit
from tgfast.language.validation import groups_of
from tgfast.report.picture.scene import Arc, Polyline, Stroke
from tgfast.report.picture.shapes import ROLES, Mark, Role
from tgfast.tolerances import VISIBLE

SQUARE = 5.5
ARC = 13.0
_ARC_GAP = 2.2
_LONGEST_ARC = 34.0
_Segment: TypeAlias = tuple[complex, complex]
_Part = TypeVar("_Part", _Segment, "Corner")

_TICK, _TICK_GAP, _SHORTEST_TICKED = 2.8, 2.2, 15.0
_NARROWEST = math.radians(6)
_MOST_CLASSES = 3
_SLACK = 0.02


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
        drift = abs(self.vertex - other.vertex)
        drift += abs(self.one + self.other - other.one - other.other)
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


def _like_arcs(corners: Sequence[Corner], count: int, role: Role) -> Iterator[Arc]:
    for index, corner in enumerate(corners):
        # Neighbouring arcs at one radius would read as a single angle.
        neighbours = sum(abs(each.vertex - corner.vertex) < 0.01 for each in corners[:index])
        stagger = (count + 0.6) * (neighbours % 2)
        yield from (corner.arc(role, further=_ARC_GAP * (stagger + i)) for i in range(count))


class Marker:
    """Makes `strokes`, `tints` for a goal's angles, and `sizes`: arcs with their text."""

    def __init__(
        self,
        marks: Sequence[Mark],
        at: Mapping[str, complex],
        segments: Sequence[Polyline],
        dots: Sequence[complex],
    ) -> None:
        self._at, self._segments, self._dots = at, segments, dots
        self.strokes: list[Stroke] = []
        self.sizes: list[tuple[str, Arc]] = []
        self.tints: list[Polyline] = []
        self._squared: list[complex] = []
        lengths: list[tuple[Role, list[_Segment]]] = []
        angles: list[tuple[Role, list[Corner]]] = []
        single: list[Mark] = []
        for mark in sorted(marks, key=lambda mark: ROLES.index(mark.role)):
            if mark.kind == "ticks":
                _join(lengths, mark.role, self._tickable(mark), lambda a, b: set(a) == set(b))
            elif mark.kind == "right":
                self._add_square(mark)
            elif len(mark.points) == 4:
                single.append(mark)
            else:
                _join(angles, mark.role, self._equal_corners(mark), Corner.is_at)
        for count, (role, equal) in enumerate(lengths, start=1):
            self.strokes += [tick for a, b in equal for tick in self._ticks(a, b, count, role)]
        for count, (role, corners) in enumerate(angles, start=1):
            for arc in _like_arcs(corners, count, role):
                self._add_arc(arc)
            self.strokes += [stub for corner in corners for stub in self._stubs(corner, role)]
        for mark in sorted(
            single, key=lambda each: [c.size for c in self._corners(each.points)[:1]]
        ):
            self._add_size(mark)

    def _add_arc(self, arc: Arc) -> None:
        self.strokes.append(arc)
        if arc.role == "goal":
            self.tints.append(Polyline((arc.centre, *arc.trace(3)), "goal"))

    def _outermost(self, corner: Corner, role: Role) -> Arc:
        arcs = (each for each in self.strokes if isinstance(each, Arc))
        radii = (each.radius for each in arcs if abs(each.centre - corner.vertex) < _SLACK)
        return corner.arc(role, least=max(radii, default=ARC - 6) + 6)

    def _is_drawn(self, z: complex) -> bool:
        return any(off_segment(z, *each.corners) < _SLACK for each in self._segments)

    def _corners(self, names: Sequence[str]) -> list[Corner]:
        return corners_of(*(self._at[name] for name in names))

    def _drawn_corners(self, names: Sequence[str], reach: float, arms: int = 2) -> list[Corner]:
        """Those that have so many arms drawn this far, the best drawn first."""
        counts = {
            each: sum(self._is_drawn(each.vertex + reach * arm) for arm in (each.one, each.other))
            for each in self._corners(names)
        }
        return sorted((each for each in counts if counts[each] >= arms), key=lambda c: -counts[c])

    def _add_square(self, mark: Mark) -> None:
        choices = [each for each in self._drawn_corners(mark.points, 1.2 * SQUARE) if each.is_right]
        if choices and all(abs(choices[0].vertex - z) > 2 * SQUARE for z in self._squared):
            self._squared.append(choices[0].vertex)
            self.strokes.append(max(choices, key=self._room).square(mark.role))

    def _room(self, corner: Corner) -> tuple[float, float]:
        """First away from other lines, then towards the figure's middle, leaving labels outside."""
        middle = corner.vertex + SQUARE / 2 * (corner.one + corner.other)
        nearest = min(off_segment(middle, *each.corners) for each in self._segments)
        centre = sum(self._dots) / max(len(self._dots), 1)
        return round(nearest, 2), -round(abs(middle - centre), 2)

    def _add_size(self, mark: Mark) -> None:
        """The angle of a question has no size yet. One that holds a labelled angle gets none."""
        corners = [each for each in self._drawn_corners(mark.points, ARC) if each.size > _NARROWEST]
        if mark.degrees is None:
            if corners:
                self._add_arc(self._outermost(corners[0], mark.role))
            return
        sizes = [math.radians(degrees) for degrees in (mark.degrees, 180 - mark.degrees)]
        true = (each for each in corners if any(map(each.is_as_large_as, sizes)))
        if (corner := next(true, None)) and corner.is_right:
            self._add_square(mark)
        elif corner and not any(corner.holds(arc) for _, arc in self.sizes):
            self._add_arc(arc := self._outermost(corner, mark.role))
            if abs((degrees := math.degrees(corner.size)) - round(degrees, 2)) < 1e-4:
                self.sizes.append((f"{round(degrees, 2):g}°", arc))

    def _equal_corners(self, mark: Mark) -> list[Corner]:
        """Equal directed angles may be supplementary. Then a goal's arm is lengthened backwards."""
        for least_arms in (2, 1) if mark.role == "goal" else (2,):
            usable = [self._drawn_corners(ns, ARC, least_arms) for ns in groups_of(4, mark.points)]
            acute_first = sorted(usable[0], key=lambda corner: corner.size > math.pi / 2)
            for model in usable[0] if least_arms == 2 else acute_first:
                alike = [[c for c in each if c.is_as_large_as(model.size)] for each in usable]
                if all(alike) and _NARROWEST < model.size < math.pi - _NARROWEST:
                    return [each[0] for each in alike]
        return []

    def _stubs(self, corner: Corner, role: Role) -> Iterator[Polyline]:
        for arm in (corner.one, corner.other):
            if not self._is_drawn(corner.vertex + ARC * arm):
                tip = corner.vertex + (corner.arc(role).radius + 8) * arm
                yield Polyline((corner.vertex, tip), role, is_mark=True)

    def _tickable(self, mark: Mark) -> list[_Segment]:
        segments = [(self._at[a], self._at[b]) for a, b in groups_of(2, mark.points)]
        lengths = [abs(b - a) for a, b in segments]
        if max(lengths) - min(lengths) > _SLACK or min(lengths) < _SHORTEST_TICKED:
            return []
        if len({(round((a + b).real, 2), round((a + b).imag, 2)) for a, b in segments}) == 1:
            return []  # one segment under two names, or two that cross where the ticks would be
        # A tick would seem to measure only the stretch between its two nearest points.
        stops = [*self._dots, *(z for each in self._segments for z in each.corners)]
        is_divided = any(
            off_segment(z, a, b) < _SLACK < min(abs(z - a), abs(z - b))
            for a, b in segments
            for z in stops
        )
        samples = (a + (b - a) * share for a, b in segments for share in (0.1, 0.4, 0.6, 0.9))
        return segments if not is_divided and all(map(self._is_drawn, samples)) else []

    def _ticks(self, a: complex, b: complex, count: int, role: Role) -> Iterator[Polyline]:
        way = unit(b - a)
        others = [s for s in self._segments if off_segment(a + way, *s.corners) > _SLACK]
        middle = max(
            (a + (b - a) * share for share in (0.5, 0.42, 0.58, 0.34, 0.66)),
            key=lambda z: min([7.0, *(off_segment(z, *each.corners) for each in others)]),
        )
        for index in range(count):
            place = middle + way * _TICK_GAP * (index - (count - 1) / 2)
            yield Polyline((place - _TICK * 1j * way, place + _TICK * 1j * way), role, is_mark=True)


def _join(
    classes: list[tuple[Role, list[_Part]]],
    role: Role,
    parts: list[_Part],
    is_same: Callable[[_Part, _Part], bool],
) -> None:
    """Marks that share a segment or an angle get one sign. What is given never joins a goal."""
    shared = [each for each in classes if any(is_same(a, b) for a in parts for b in each[1])]
    if parts and not shared and len(classes) < _MOST_CLASSES:
        classes.append((role, parts))
    elif len(shared) == 1 and shared[0][0] == role:
        members = shared[0][1]
        members += [part for part in parts if not any(is_same(part, each) for each in members)]
