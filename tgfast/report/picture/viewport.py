"""Standing a figure upright, and the part of the plane that its picture shows."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language.plane import crossing, foot
from tgfast.language.problem import Problem
from tgfast.report.picture.authored import course, first_polygon
from tgfast.report.picture.sketch import Sketch
from tgfast.tolerances import VISIBLE

Columns: TypeAlias = Mapping[str, Places]  # each point's place in many figures

# A circle is shown whole unless that would make the picture this many times larger.
_MOST_GROWTH, _MOST_GROWTH_FOR_A_GUIDE = 1.75, 1.3


def base_polygon(problem: Problem) -> tuple[str, ...]:
    """The figure's first shape, from the left end of its horizontal side."""
    first = problem.actions[0].outputs if problem.actions else ()
    corners = first if len(first) > 1 else problem.points[:3]
    if (authored := problem.authored) and (len(first) != 2 or authored.hidden & {*first}):
        corners = first_polygon(problem, authored)
    if problem.actions and problem.actions[0].calls[0].construction == "SplitSegment":
        return corners[1:]
    if len(corners) != 3:
        return corners
    is_lettered = sorted(name.upper() for name in corners) == ["A", "B", "C"]
    apex, left, right = sorted(corners, key=str.upper) if is_lettered else corners
    return left, right, apex


def upright(problem: Problem, at: Columns) -> dict[str, Places]:
    """Turned so that the base is horizontal, with the rest above it. Nothing is mirrored."""
    base = base_polygon(problem)
    if len(base) < 2 or problem.pinned:
        return dict(at)
    left, side = at[base[0]], at[base[1]] - at[base[0]]
    turn = np.exp(-1j * np.angle(side))
    height = sum(((at[name] - left) * turn).imag for name in base[2:] or problem.points)
    turn = np.where(height < 0, -turn, turn)
    return {name: (z - left) * turn for name, z in at.items()}


def reads_backwards(problem: Problem, at: Mapping[str, complex]) -> bool:
    """Whether the base is horizontal with its first letter on the right."""
    base = base_polygon(problem)
    if len(base) < 2 or problem.pinned:
        return False
    side = at[base[1]] - at[base[0]]
    return side.real < 0 and abs(side.imag) < VISIBLE


def window(sketch: Sketch, at: Columns) -> tuple[Places, Places]:
    """The lower left and the upper right corner of each picture, without its labels."""
    anchors = {*sketch.points, *sketch.subjects}.union(*(line.points for line in sketch.lines))
    places = [at[name] for name in anchors]
    for centre, radius in (circle.measured(at) for circle in sketch.whole_circles):
        places += [centre + way * np.abs(radius) * (1 + 1j) for way in (1, -1)]
    low, high = _box(places or [*at.values()])
    for start, way in (course(each.line, at) for each in sketch.whole_lines):
        low, high = _box([low, high, foot((low + high) / 2, start, start + way)])
    side = longer_side(low, high)
    extras = [(*circle.measured(at), circle.role) for circle in sketch.circles]
    for mark in sketch.marks:
        if mark.kind == "right" and mark.role == "goal":
            corner = crossing(*(at[name] for name in mark.points))
            extras.append((corner, 0 * corner, mark.role))
    for centre, radius, role in extras:
        reach = np.abs(radius) * (1 + 1j)
        wider = _box([low, high, centre - reach, centre + reach])
        most = side * (_MOST_GROWTH_FOR_A_GUIDE if role == "guide" else _MOST_GROWTH)
        fits = (longer_side(*wider) <= most) | (side == 0)
        low, high = np.where(fits, wider[0], low), np.where(fits, wider[1], high)
    return low, high


def longer_side(low: Places, high: Places) -> Reals:
    return np.maximum((high - low).real, (high - low).imag)


def _box(places: Sequence[Places]) -> tuple[Places, Places]:
    z = np.array(places)
    x, y = z.real, z.imag
    return x.min(axis=0) + 1j * y.min(axis=0), x.max(axis=0) + 1j * y.max(axis=0)
