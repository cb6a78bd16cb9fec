"""Right-angle squares, ticks on equal segments and arcs in equal angles, where they can be read."""

import cmath
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import TypeAlias

from tgfast.language.validation import groups_of
from tgfast.report.figures.plane import crossing, off_segment, unit
from tgfast.report.figures.scene import Arc, Polyline, Stroke
from tgfast.report.figures.sketch import ROLES, Mark, Role

_Parts: TypeAlias = list[tuple[complex, ...]]

SQUARE = 5.5
_TICK, _TICK_GAP, _SHORTEST_TICKED = 2.8, 2.2, 15.0
_ARC, _ARC_GAP, _NARROWEST = 13.0, 2.2, 0.14
_MOST_CLASSES = 3
_SLACK = 0.02


def is_right(a: complex, b: complex, c: complex, d: complex) -> bool:
    return a != b and c != d and abs((unit(b - a) / unit(d - c)).real) < 1e-6


def square(corner: complex, one: complex, other: complex, role: Role) -> Polyline:
    """In the corner between two unit vectors."""
    steps = (one, one + other, other)
    return Polyline(tuple(corner + SQUARE * step for step in steps), role, is_mark=True)


def angle_arc(a: complex, b: complex, c: complex, radius: float, role: Role) -> Arc:
    turn = cmath.phase(unit(c - b) / unit(a - b))
    return Arc(b, radius, role, cmath.phase((a if turn > 0 else c) - b), abs(turn), is_mark=True)


class Marker:
    """A mark is left out if it is untrue, if its lines are not drawn, or if it would confuse."""

    def __init__(
        self, at: Mapping[str, complex], segments: Sequence[Polyline], dots: Sequence[complex]
    ) -> None:
        self._at, self._segments, self._dots = at, segments, dots

    def strokes(self, marks: Sequence[Mark]) -> list[Stroke]:
        marks = sorted(marks, key=lambda mark: ROLES.index(mark.role))
        strokes: list[Stroke] = [*self._squares([m for m in marks if m.kind == "right"])]
        segments = self._classes([m for m in marks if m.kind == "ticks"], 2, self._can_tick)
        for count, (role, parts) in enumerate(segments, start=1):
            strokes += [tick for a, b in parts for tick in self._ticks(a, b, count, role)]
        angles = self._classes([m for m in marks if m.kind == "arcs"], 3, self._can_arc)
        for count, (role, parts) in enumerate(angles, start=1):
            strokes += _arcs(parts, count, role)
        return strokes

    def _is_drawn(self, z: complex) -> bool:
        return any(off_segment(z, *each.corners) < _SLACK for each in self._segments)

    def _squares(self, marks: Sequence[Mark]) -> Iterator[Polyline]:
        corners: list[complex] = []
        for mark in marks:
            a, b, c, d = (self._at[name] for name in mark.points)
            corner = crossing(a, b, c, d)
            if not is_right(a, b, c, d) or any(abs(corner - z) < 2 * SQUARE for z in corners):
                continue
            arms = [
                [way for way in (u, -u) if self._is_drawn(corner + 1.2 * SQUARE * way)]
                for u in (unit(b - a), unit(d - c))
            ]
            choices = [square(corner, one, other, mark.role) for one, other in product(*arms)]
            if choices:
                corners.append(corner)
                yield max(choices, key=lambda each: self._room(corner, each.corners[1]))

    def _room(self, corner: complex, tip: complex) -> tuple[float, float]:
        """First away from other lines, then towards the figure's middle, leaving labels outside."""
        middle = (corner + tip) / 2
        nearest = min(off_segment(middle, *each.corners) for each in self._segments)
        centre = sum(self._dots) / max(len(self._dots), 1)
        return round(min(nearest, SQUARE / 2), 2), -round(abs(tip - centre), 2)

    def _classes(
        self, marks: Sequence[Mark], size: int, can_show: Callable[[_Parts], bool]
    ) -> list[tuple[Role, _Parts]]:
        """Marks that share a segment or an angle are one class, and get one sign."""
        classes: list[tuple[Role, _Parts]] = []
        for mark in marks:
            parts = [
                min(part, part[::-1], key=lambda each: (each[0].real, each[0].imag))
                for names in groups_of(size, mark.points)
                for part in [tuple(self._at[name] for name in names)]
            ]
            if not can_show(parts):
                continue
            shared = [(role, others) for role, others in classes if set(parts) & set(others)]
            if not shared:
                classes.append((mark.role, parts))
            elif len(shared) == 1 and shared[0][0] == mark.role:
                shared[0][1].extend(part for part in parts if part not in shared[0][1])
        return classes[:_MOST_CLASSES]

    def _can_tick(self, segments: _Parts) -> bool:
        lengths = [abs(b - a) for a, b in segments]
        if max(lengths) - min(lengths) > _SLACK or min(lengths) < _SHORTEST_TICKED:
            return False
        # A tick would seem to measure only the stretch between its two nearest points.
        is_divided = any(
            off_segment(z, a, b) < _SLACK < min(abs(z - a), abs(z - b))
            for a, b in segments
            for z in self._dots
        )
        shares = (0.1, 0.4, 0.6, 0.9)
        return not is_divided and all(
            self._is_drawn(a + (b - a) * share) for a, b in segments for share in shares
        )

    def _can_arc(self, angles: _Parts) -> bool:
        sizes = [angle_arc(a, b, c, 1, "given").sweep for a, b, c in angles]
        arms = [(b, end - b) for a, b, c in angles for end in (a, c)]
        return (
            max(sizes) - min(sizes) < 1e-6
            and _NARROWEST < sizes[0] < cmath.pi - _NARROWEST
            and all(abs(arm) > _ARC and self._is_drawn(b + _ARC * unit(arm)) for b, arm in arms)
        )

    def _ticks(self, a: complex, b: complex, count: int, role: Role) -> Iterator[Polyline]:
        way = unit(b - a)
        others = [
            s.corners for s in self._segments if off_segment((a + b) / 2, *s.corners) > _SLACK
        ]
        middle = max(
            (a + (b - a) * share for share in (0.5, 0.42, 0.58, 0.34, 0.66)),
            key=lambda z: min([7.0, *(off_segment(z, *corners) for corners in others)]),
        )
        for index in range(count):
            place = middle + way * _TICK_GAP * (index - (count - 1) / 2)
            yield Polyline((place - _TICK * 1j * way, place + _TICK * 1j * way), role, is_mark=True)


def _arcs(angles: _Parts, count: int, role: Role) -> Iterator[Stroke]:
    vertices: list[complex] = []
    for a, b, c in angles:
        if len(angles) == 1 and is_right(a, b, b, c):
            yield square(b, unit(a - b), unit(c - b), role)
            continue
        sweep = angle_arc(a, b, c, 1, role).sweep
        radius = min(max(_ARC, 7 / sweep), max(_ARC, 0.5 * min(abs(a - b), abs(c - b))))
        # Neighbouring arcs at one radius would read as a single angle.
        radius += 1.2 * _ARC_GAP * (vertices.count(b) % 2)
        vertices.append(b)
        yield from (angle_arc(a, b, c, radius + _ARC_GAP * i, role) for i in range(count))
