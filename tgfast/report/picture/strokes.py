"""Lines and circles as strokes: each stretch once, and nothing outside the picture."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeVar

from tgfast.language.plane import ends, off_line, unit
from tgfast.report.picture.scene import Arc, Polyline
from tgfast.report.picture.shapes import ROLES, Role

SLACK = 0.01  # in points of the page

_Item = TypeVar("_Item")


def by_line(items: Iterable[tuple[_Item, Sequence[complex]]], slack: float) -> list[list[_Item]]:
    """The items, grouped by the straight line that their points lie on."""
    groups: list[tuple[tuple[complex, complex], list[_Item]]] = []
    for item, places in items:
        for line, group in groups:
            if all(off_line(z, *line) < slack for z in places):
                group.append(item)
                break
        else:
            groups.append((ends(places), [item]))
    return [group for _, group in groups]


def merged(segments: Sequence[Polyline]) -> list[Polyline]:
    """The same ink without overlaps, each stretch in the first role that it has."""
    longest_first = sorted(segments, key=lambda each: -abs(each.corners[1] - each.corners[0]))
    groups = by_line(((each, each.corners) for each in longest_first), SLACK)
    return [piece for group in groups for piece in _pieces(group)]


def _pieces(segments: Sequence[Polyline]) -> Iterator[Polyline]:
    origin, end = segments[0].corners

    def along(z: complex) -> float:
        return ((z - origin) / unit(end - origin)).real

    spans = [(sorted(map(along, each.corners)), each.role) for each in segments]

    def role_of(stretch: tuple[complex, complex]) -> Role | None:
        middle = along(sum(stretch) / 2)
        roles = {role for (low, high), role in spans if low < middle < high}
        return next((role for role in ROLES if role in roles), None)

    stops = sorted((z for each in segments for z in each.corners), key=along)
    stretches = [(a, b) for a, b in pairwise(stops) if abs(a - b) > SLACK]
    for role, group in groupby(stretches, role_of):
        run = list(group)
        if role:
            yield Polyline((run[0][0], run[-1][1]), role)


def is_inside(z: complex, low: complex, high: complex) -> bool:
    return low.real <= z.real <= high.real and low.imag <= z.imag <= high.imag


def cropped(circle: Arc, low: complex, high: complex) -> list[Arc]:
    """The arcs of a whole circle that lie in the rectangle."""
    centre, radius, cuts = circle.centre, circle.radius, []
    for corner in (low - centre, high - centre):
        for offset, axis in ((corner.real, 0.0), (corner.imag, math.pi / 2)):
            if abs(offset) < radius:
                cuts += [(axis + way * math.acos(offset / radius)) % math.tau for way in (1, -1)]
    if not cuts:
        return [circle] if is_inside(circle.at(0), low, high) else []
    cuts.sort()
    return [
        Arc(centre, radius, circle.role, start, end - start)
        for start, end in pairwise([*cuts, cuts[0] + math.tau])
        if is_inside(centre + cmath.rect(radius, (start + end) / 2), low, high)
    ]


def holds_point(arc: Arc, z: complex) -> bool:
    is_on_circle = abs(abs(z - arc.centre) - arc.radius) < SLACK
    return is_on_circle and (cmath.phase(z - arc.centre) - arc.start) % math.tau <= arc.sweep


def clipped(a: complex, b: complex, low: complex, high: complex) -> tuple[complex, complex] | None:
    """The part of the segment AB that lies in the rectangle."""
    first, last = 0.0, 1.0
    for turn in (1, -1j):  # x, then y
        start, step = (a * turn).real, ((b - a) * turn).real or 1e-30
        enters, leaves = sorted(((z * turn).real - start) / step for z in (low, high))
        first, last = max(first, enters), min(last, leaves)
    return (a + (b - a) * first, a + (b - a) * last) if first < last else None


def across(
    start: complex, way: complex, low: complex, high: complex
) -> tuple[complex, complex] | None:
    """The part of a whole line that lies in the rectangle."""
    reach = (abs(start - low) + abs(high - low)) * unit(way)
    return clipped(start - reach, start + reach, low, high)
