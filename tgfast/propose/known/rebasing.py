"""Moves a figure into standard position by Newton's method, whatever its order of construction.

So any of its triangles can be the standard one, and any point that then still moves can be the
free one. That is how two constructions of one figure come to be drawn alike.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from tgfast.figure.budget import Budget
from tgfast.figure.figure_pool import FigurePool
from tgfast.figure.program import Draws, Stage
from tgfast.figure.sampler import generator
from tgfast.figure.solver import descend
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places, Reals
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Predicate, Question
from tgfast.language.incidence import Incidence
from tgfast.language.plane import circumcentre, cross, foot
from tgfast.propose.known.parts import Part
from tgfast.propose.known.standard import (
    ACUTE,
    ISOSCELES,
    LABELLINGS,
    PLACES,
    RIGHT,
    TRIANGLES,
    Views,
    faults_of,
    is_true,
    program_of,
)
from tgfast.tolerances import DISTINCT, EQUAL, ROUNDING, VISIBLE

_MOST_FREE_POINTS = 3
_FIRST_FREE_POINTS = 4  # that are tried in that role
_SHAKES, _SHAKE = 5, 0.08
_TELLING_SHAKES = 4  # three positions lie on a circle anyway
_ITERATIONS = 25
_MOST_POINTS = 40
_OF_TRIANGLES = {name for name, each in CONSTRUCTIONS.items() if "B C A" in each.symmetries} | {
    "ExCenter",
    "ExCircle",
    "InCircle",
}


class Pose(NamedTuple):
    """A figure, and where some of its points are to be. The first two fix the frame."""

    parameters: Reals
    is_mirrored: bool
    pinned: tuple[int, ...]
    targets: tuple[complex, ...]
    places: tuple[int, ...] = ()  # the standard places that are taken


class Rebasing:
    def __init__(self, part: Part) -> None:
        self._part = part
        claims = tuple(goal for goal in part.problem.goals if not isinstance(goal, Question))
        problem = replace(part.problem, goals=claims)
        pool = FigurePool(problem, generator(0), Budget())
        pool.fill()
        self._figures, self._random = pool.holders, generator(0)
        self.program = program_of(problem)
        self._parameters = self._figures.parameters.copy()
        self.program.run(self._parameters, self._figures.points, follow=True)
        names = self.program.names
        self._is_used = np.array([name in part.facts for name in names])
        self._is_asked = np.isin(names, [name for each in part.asked for name in each.points])

    def views(self, triangles: int, labellings: int) -> list[tuple[Views, bool]]:
        """For each of its first triangles that can be made a standard one and each choice of the
        free points, with whether the triangle alone fixes the goal."""
        poses = self._reached(list(self._starts(triangles, labellings)))
        done = defaultdict[tuple[int, ...], list[tuple[Reals, Places]]](list)
        while poses:
            further: list[Pose] = []
            for pose, path in zip(poses, self._paths(poses), strict=True):
                if len(path) < _TELLING_SHAKES:
                    continue
                moves = np.abs(path - path[0]).max(axis=0) > VISIBLE
                if (moves & self._is_asked).any():
                    further += _further(pose, path, moves & self._is_used)
                else:  # what still moves is idle, and has no place
                    done[pose.pinned[3:4] + tuple(sorted(pose.pinned[:3]))].append(
                        (pose.parameters, np.where(moves, np.nan, path[0]))
                    )
            poses = self._reached(further)
        views = []
        for pinned, own in done.items():
            parameters, points = map(np.array, zip(*own, strict=True))
            faults = faults_of(self.program, self._run(parameters))
            views.append((Views(points, faults), len(pinned) == 3))
        return views

    def any_view(self) -> Views:
        """Only the same construction is drawn alike."""
        points = self._figures.roomiest_first().points[:1]
        return Views(points, np.zeros(len(points), np.int64))

    def _starts(self, triangles: int, labellings: int) -> Iterator[Pose]:
        """For each triangle and labelling, the figure at hand in which it is nearest in shape."""
        points = self._figures.points
        if not len(points) or points.shape[1] > _MOST_POINTS:
            return
        found = 0
        for corners in _triangles(self._part, self.program.loose):
            a, b, c = points[:, corners].T
            if np.abs(cross(b - a, c - a)).max() < DISTINCT:
                continue
            shapes = (c - a) / (b - a)
            upper = shapes.real + 1j * np.abs(shapes.imag)
            special = _special(upper)
            is_chosen = all(self.program.names[corner] in self.program.loose for corner in corners)
            if special and found > 1 and not is_chosen:  # as every foot makes a right triangle
                continue
            for targets in special or TRIANGLES[ACUTE][LABELLINGS[:labellings]]:
                shape = (targets[2] - targets[0]) / (targets[1] - targets[0])
                row = int(np.abs(upper - complex(shape.real, abs(shape.imag))).argmin())
                is_mirrored = bool(shapes[row].imag * shape.imag < 0)
                yield Pose(self._parameters[row], is_mirrored, corners, (*targets,))
            if (found := found + 1) >= triangles:
                return

    def _run(self, parameters: Reals, until: Stage | None = None) -> Draws:
        guides = np.full((len(parameters), len(self.program.names)), np.nan, np.complex128)
        return self.program.run(parameters, guides, until=until)

    def _solved(self, frames: "_Frames", starts: Reals) -> tuple[Reals, Flags]:
        program = self.program

        def residuals(parameters: Reals, rows: Integers) -> Reals:
            draws, own = self._run(parameters, program.drawing), frames.where(rows)
            gaps = np.take_along_axis(own.placed(draws.points), own.pinned, 1) - own.targets
            constraints = draws.readings[:, program.constraint_columns]
            return np.hstack([gaps[:, 2:].real, gaps[:, 2:].imag, constraints])

        parameters, left = descend(
            residuals, starts, program.continuous, Budget().is_late, _ITERATIONS, ROUNDING
        )
        return parameters, np.abs(left).max(axis=1) < EQUAL

    def _reached(self, poses: list[Pose]) -> list[Pose]:
        if not poses:
            return []
        starts = np.array([pose.parameters for pose in poses])
        parameters, is_reached = self._solved(_Frames.of(poses), starts)
        rows = np.flatnonzero(is_reached & is_true(self.program, self._run(parameters)))
        return [poses[row]._replace(parameters=parameters[row]) for row in rows]

    def _paths(self, poses: list[Pose]) -> list[Places]:
        """For each pose, its figure and some others that have the same points pinned."""
        frames = _Frames.of(poses).where(np.repeat(np.arange(len(poses)), _SHAKES))
        starts = np.repeat([pose.parameters for pose in poses], _SHAKES, axis=0)
        noise = self._random.normal(0, _SHAKE, (len(starts), len(self.program.continuous)))
        noise[::_SHAKES] = 0
        starts[:, self.program.continuous] += noise
        parameters, is_reached = self._solved(frames, starts)
        points = frames.placed(self._run(parameters, self.program.drawing).points)
        groups = zip(np.split(points, len(poses)), np.split(is_reached, len(poses)), strict=True)
        return [own[reached] for own, reached in groups]


class _Frames(NamedTuple):
    """The poses of many rows, which pin equally many points."""

    pinned: Integers
    targets: Places
    is_mirrored: Flags

    @classmethod
    def of(cls, poses: list[Pose]) -> "_Frames":
        return cls(
            np.array([pose.pinned for pose in poses]),
            np.array([pose.targets for pose in poses]),
            np.array([[pose.is_mirrored] for pose in poses]),
        )

    def where(self, rows: Integers) -> "_Frames":
        return _Frames(self.pinned[rows], self.targets[rows], self.is_mirrored[rows])

    def placed(self, points: Places) -> Places:
        """Moved so that the first two pinned points are where they belong."""
        ends = np.take_along_axis(points, self.pinned[:, :2], 1)
        shapes = (points - ends[:, :1]) / (ends[:, 1:] - ends[:, :1])
        shapes = np.where(self.is_mirrored, shapes.conj(), shapes)
        placed: Places = self.targets[:, :1] + shapes * np.diff(self.targets[:, :2])
        return placed


def _further(pose: Pose, path: Places, moves: Flags) -> Iterator[Pose]:
    """The pose with one more point pinned."""
    if len(pose.places) == _MOST_FREE_POINTS:
        return
    movers = np.flatnonzero(moves)
    left = [place for place in range(_MOST_FREE_POINTS) if place not in pose.places]
    # The oldest moving point may be free in the plane. Of the later ones only curves are tried.
    points = (
        int(at) for at in movers if at == movers[0] or _nearest(path[:, at], PLACES[0]) is not None
    )
    for point in islice(points, 1 if pose.places else _FIRST_FREE_POINTS):
        for place in left[: 2 if point == movers[0] else 1]:  # one place may make no convex polygon
            target = _nearest(path[:, point], PLACES[place])
            yield pose._replace(
                pinned=(*pose.pinned, point),
                targets=(*pose.targets, PLACES[place] if target is None else target),
                places=(*pose.places, place),
            )


def _nearest(path: Places, place: complex) -> complex | None:
    """The point of this line or circle that is nearest to the place. None for another path."""
    a, b = path[0], path[np.abs(path - path[0]).argmax()]
    heights = np.abs(cross(b - a, path - a)) / abs(b - a)
    if heights.max() < VISIBLE / 100:
        return complex(foot(place, a, b))
    centre = circumcentre(a, b, path[heights.argmax()])
    if np.ptp(np.abs(path - centre)) > VISIBLE / 100:
        return None
    return complex(centre + (place - centre) * abs(a - centre) / abs(place - centre))


def _special(shapes: Places) -> list[Places]:
    """If a triangle with these apexes over 0 and 1 is isosceles or right, its standard corners."""
    sides = np.array([np.abs(shapes - 1), np.abs(shapes), np.ones(len(shapes))])  # at 0, 1, 2
    for apex, left, right in LABELLINGS[:3]:
        is_isosceles = np.abs(sides[left] - sides[right]).max() < VISIBLE
        is_right = np.abs(sides[left] ** 2 + sides[right] ** 2 - sides[apex] ** 2).max() < VISIBLE
        if is_isosceles or is_right:
            corners = TRIANGLES[ISOSCELES if is_isosceles else RIGHT]
            return list(corners[LABELLINGS[LABELLINGS[:, apex] == 0]])
    return []


def _triangles(part: Part, loose: list[str]) -> list[tuple[int, ...]]:
    """First the opening's; then those that are drawn, named or chosen, or have old points."""
    problem, incidence = part.problem, Incidence()
    for fact in problem.hypotheses:
        if isinstance(fact, Predicate) and fact.name in ("coll", "midp"):
            incidence.add(fact)
    lines = [*incidence.lines(), *(each.points for each in part.elements if each.kind == "line")]
    sides = {frozenset(pair) for line in lines for pair in combinations(line, 2)}
    calls = [call for action in problem.actions for call in action.calls]
    named = {frozenset(call.inputs) for call in calls if call.construction in _OF_TRIANGLES}
    named.update(frozenset(action.outputs) for action in problem.actions if not action.inputs)
    named.update(frozenset(each.points) for each in part.elements if each.kind == "circle")
    first = problem.actions[0].origin
    opening = {p for action in problem.actions if action.origin == first for p in action.outputs}
    opening = opening - problem.unnamed if first else set()
    scores: dict[tuple[int, ...], float] = {}
    for numbers in combinations(range(len(problem.points)), 3):
        corners = [problem.points[number] for number in numbers]
        if all(corner in part.facts for corner in corners) and not incidence.is_collinear(corners):
            drawn = sum(frozenset(pair) in sides for pair in combinations(corners, 2))
            free = sum(corner in loose for corner in corners)
            youth = numbers[2] + numbers[1] / 4
            scores[numbers] = drawn + 0.7 * free + 3 * (frozenset(corners) in named) + 10 / youth
            scores[numbers] += 10 * opening.issuperset(corners)
    return sorted(scores, key=scores.__getitem__, reverse=True)
