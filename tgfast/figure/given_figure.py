"""Work on a figure that exists already: test a fact, add points, or move to a figure nearby."""

import numpy as np

from tgfast.figure.batch import best_first, orientations, spacing
from tgfast.figure.budget import Budget
from tgfast.figure.drawing_failures import explain
from tgfast.figure.normalisation import Frame
from tgfast.figure.program import Program, all_positive, worst
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.numeric.interpreter import Reals
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Condition, Goal, Points
from tgfast.language.problem import Action, Call, Problem
from tgfast.tolerances import EQUAL

# Draws for each attempt: most calls succeed within the first few.
_ATTEMPTS = (16, 256, 2048)
# A smaller jiggle is tried where the one asked for changes the configuration.
_SHRINKINGS = (1, 0.3, 0.1, 0.01, 0.001)


def warm_up() -> None:
    """Compiles the kernels, or loads them from Numba's cache."""
    spacing(Program().run(np.empty((0, 0)), np.empty((0, 0), np.complex128)).points)


def read(subject: Goal | Condition, points: Points) -> Reals:
    """The readings that `measure` defines, on one figure."""
    names = list(dict.fromkeys(subject.points))
    program = Program(names, goals=[subject])
    return program.run(np.empty((1, 0)), Frame.around(points).guides(names, points)).readings


def holds(fact: Claim, points: Points) -> bool:
    """False also where the fact has no meaning, as when it uses a segment of no length."""
    return bool(worst(read(fact, points))[0] < EQUAL)


def meets(statement: Claim | Condition, points: Points) -> bool:
    if isinstance(statement, Condition):
        return bool(all_positive(read(statement, points))[0])
    return holds(statement, points)


def place(action: Action, points: Points, seed: int = 0) -> dict[str, tuple[float, float]]:
    """The new points of an action, on a figure that stays as it is."""
    if unknown := [name for name in action.inputs if name not in points]:
        raise InputError(f"the figure has no point {unknown[0]}", action.origin)
    if taken := [name for name in action.outputs if name in points]:
        raise InputError(f"the figure already has a point {taken[0]}", action.origin)
    program, frame = Program(list(points), [action]), Frame.around(points)
    sampler = Sampler(program, generator(seed), Budget(), trusted=len(points))
    for count in _ATTEMPTS:
        batch = sampler.guided(frame.guides(program.names, points, count))
        if len(batch):
            best = best_first(batch, bool(program.constraints)).points[0]
            return frame.coordinates(action.outputs, best[len(points) :])
    raise explain(sampler)


def nearby(
    problem: Problem, points: Points, seed: int, spread: float = 1e-3
) -> dict[str, tuple[float, float]] | None:
    """Another figure of the same configuration, or None if none is found.

    Free points move by about `spread` times the figure's size. The auxiliaries are drawn too, as
    far as `points` has them.
    """
    auxiliaries = [each for each in problem.auxiliaries if set(each.outputs) <= points.keys()]
    actions, assumptions = problem.actions, problem.assumptions
    if problem.pinned:
        actions = tuple(Action((name,), (Call("Free"),)) for name in problem.points)
        assumptions = problem.hypotheses
    program = Program((), [*actions, *auxiliaries], assumptions, problem.conditions)
    frame, random = Frame.around(points), generator(seed)
    sampler = Sampler(program, random, Budget(), trusted=len(program.names))
    original = frame.guides(program.names, points)
    signs = orientations(original)
    for shrinking in _SHRINKINGS:
        x, y = random.standard_normal((2, _ATTEMPTS[0], len(program.names))) * spread * shrinking
        batch = sampler.guided(original + x + 1j * y)
        is_alike = ((orientations(batch.points) == signs) | (signs == 0)).all(axis=1)
        if is_alike.any():
            return frame.coordinates(program.names, batch.points[is_alike.argmax()])
    return None
