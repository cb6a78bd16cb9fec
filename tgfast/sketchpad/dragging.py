"""Moving a free point, while the figure keeps its branches and its assumptions."""

from collections.abc import Iterator

import numpy as np

from tgfast.figure.drawing_failures import explain
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program
from tgfast.kernels.numeric import interpreter as op
from tgfast.kernels.numeric.interpreter import Integers
from tgfast.language import InputError
from tgfast.language.facts import Points
from tgfast.sketchpad.drawing import Plan

# Of the way to the pointer. The point goes as far as there is a figure.
_SHARES = np.array([1, 0.85, 0.7, 0.55, 0.4, 0.25, 0.12])
_READINGS = 32


def dragged(plan: Plan, points: Points, point: str, to: tuple[float, float]) -> tuple[Points, str]:
    """The new figure, and what stopped the point, if anything did."""
    program, frame, sampler = plan.program, Frame.around(points), plan.sampler()
    if plan.problem.pinned or point not in program.loose:
        raise InputError(f"{point} is not free")
    index, start = program.names.index(point), frame.guides(program.names, points)
    # This reads the shares and branches off the figure, and tries those that no point shows.
    parameters = sampler.usual_parameters(_READINGS)
    read = sampler.run(parameters, start.repeat(_READINGS, axis=0), follow=True).points
    parameters = parameters[[np.nan_to_num(np.abs(read - start), nan=np.inf).max(axis=1).argmin()]]

    # A point on a line keeps its share of it. One on a circle would spin, so it stays near instead.
    guides = np.full((len(_SHARES), len(program.names)), np.nan, np.complex128)
    on_circles = _points_on_circles(program)
    guides[:, on_circles] = start[0, on_circles]
    target = frame.guides([point], {point: to})[0, 0]
    guides[:, index] = start[0, index] + _SHARES * (target - start[0, index])
    parameters = parameters.repeat(len(_SHARES), axis=0)
    sampler.run(parameters, guides, follow=True)

    furthest, reached = len(_SHARES), points
    for movable in _yielding(program, index):
        batch, rows = sampler.sift(sampler.solved(parameters, movable=movable))
        if len(rows) and rows[0] < furthest:
            furthest, reached = int(rows[0]), frame.coordinates(program.names, batch.points[0])
        if not furthest:
            return reached, ""
    witness = plan.sampler()
    witness.sift(witness.solved(parameters[:1]))
    return reached, explain(witness, plan.problem).cause


def _points_on_circles(program: Program) -> Integers:
    code = program.code
    placed = code[(code[:, 0] == op.ON) & (code[:, 4] >= 0)]
    points: Integers = placed[code[placed[:, 1], 0] == op.CIRCLE, 4]
    return points


def _yielding(program: Program, index: int) -> Iterator[Integers]:
    """What may change to keep the assumptions: later points, first on curves; itself; or all."""
    code, every = program.code, program.continuous
    if program.constraints:
        operation, _, _, first, _ = code[(code[:, 4] == index) & (code[:, 0] >= op.FREE)][0]
        later = every[every > first + (operation == op.FREE)]
        if len(sliding := np.intersect1d(later, code[code[:, 0] == op.ON, 3])):
            yield sliding
        yield later
        yield every[every >= first]
    yield every
