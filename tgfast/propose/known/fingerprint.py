"""A problem as sets of hashes: one for each of its points, lines and circles, by where it lies."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.interpreter import Flags, Places
from tgfast.language import InputError
from tgfast.language.plane import circumcentre, foot
from tgfast.language.problem import Problem
from tgfast.propose.known.parts import Part, parts_of
from tgfast.propose.known.rebasing import Rebasing
from tgfast.propose.known.standard import LABELLINGS, TRIANGLES, Views, drawn_directly, program_of

Hashes = NDArray[np.uint32]

NOTHING = 0  # in place of a corner or side of the triangle, which every problem has
IS_LINE = 1  # the last bit of a hash

_GRID = 1e-4
_FARTHEST = 1e4
_VIEWPOINT = 0.3571 + 0.1873j  # a line is hashed by its nearest point to this
_MOST_VIEWS = 96
_KEPT_VIEWS = 3  # on each triangle; they differ in their labelling, free points or branches
TRIANGLES_TRIED = 4


class Fingerprint(NamedTuple):
    """One row a view of the figure, and one column an element."""

    hashes: Hashes
    is_asked: Flags  # for each column, whether the goal is about it


def fingerprint(problem: Problem, is_thorough: bool = False) -> Fingerprint | None:
    """In every labelling of its first triangle, and if `is_thorough` of a few more. None if it
    asks nothing, or nothing that holds."""
    for part in parts_of(problem):
        if len(views := every_view(part, is_thorough)):
            return hashed(part, views)
    return None


def entries(problem: Problem, triangles: int = TRIANGLES_TRIED) -> Iterator[Fingerprint]:
    """What an index keeps of it: each of its parts on its first triangles, in few labellings."""
    for part in parts_of(problem):
        if len(views := _few_views(part, triangles)):
            yield hashed(part, views)


@np.errstate(all="ignore")
def every_view(part: Part, is_thorough: bool = False) -> Places:
    """One row a figure in standard position, and one column a point of the part's problem."""
    try:
        direct = drawn_directly(program_of(part.problem)).where(slice(_MOST_VIEWS))
        if len(direct.points) and not is_thorough:
            return direct.points
        rebasing = Rebasing(part)
    except InputError:  # it is too large to draw
        return np.empty((0, 0), np.complex128)
    views = [each for each, _ in rebasing.views(TRIANGLES_TRIED, len(LABELLINGS))]
    return np.vstack([each.points for each in (direct, *views, rebasing.any_view())])


@np.errstate(all="ignore")
def _few_views(part: Part, triangles: int) -> Places:
    try:
        rebasing = Rebasing(part)
    except InputError:
        return np.empty((0, 0), np.complex128)
    direct = drawn_directly(rebasing.program)
    own = direct if len(direct.points) else rebasing.any_view()
    views = [(own, len(rebasing.program.loose) <= 3), *rebasing.views(triangles, _KEPT_VIEWS)]
    return np.vstack([_best(each, 1 if is_rigid else _KEPT_VIEWS) for each, is_rigid in views])


def _best(views: Views, count: int) -> Places:
    return views.where(views.faults == views.faults.min(initial=1 << 30)).points[:count]


def hashed(part: Part, points: Places) -> Fingerprint:
    number = {name: at for at, name in enumerate(part.problem.points)}
    elements = part.elements
    corners = np.array([[number[name] for name in (e.points * 3)[:3]] for e in elements])
    kinds = np.array([len(each.points) for each in elements])
    a, b, c = (points[:, column] for column in corners.T)
    with np.errstate(all="ignore"):
        is_flat = np.abs(b - a) < _GRID
        lines = np.where(is_flat, np.nan, foot(np.full_like(a, _VIEWPOINT), a, b))
        circles = np.where(is_flat, np.nan, circumcentre(a, b, c))
    hashes = _hashes(np.choose(kinds - 1, [a, lines, circles]), kinds == 2)
    hashes[(hashes[..., None] == _triangles()).any(axis=2)] = NOTHING
    return Fingerprint(hashes, np.array([each in part.asked for each in elements]))


def _hashes(places: Places, is_line: Flags) -> Hashes:
    is_near = np.abs(places) < _FARTHEST
    cells = np.where(is_near, places, 0) / _GRID
    x, y = (np.rint(each).astype(np.int64).view(np.uint64) for each in (cells.real, cells.imag))
    mixed = x * np.uint64(0x9E3779B97F4A7C15) + y + np.uint64(0x632BE59BD9B4E019)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # the finish of SplitMix64
        mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(factor)
    hashes = (mixed >> np.uint64(33) << np.uint64(1)).astype(np.uint32) | is_line
    return np.where(is_near, hashes, NOTHING).astype(np.uint32)


@cache
def _triangles() -> Hashes:
    corners = np.concatenate(TRIANGLES)
    sides = [foot(_VIEWPOINT, a, b) for each in TRIANGLES for a, b in combinations(each, 2)]
    places = np.array([*corners, *sides])
    return _hashes(places, np.arange(len(places)) >= len(corners))
