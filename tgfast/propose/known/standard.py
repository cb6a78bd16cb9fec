"""A problem drawn in standard position, where the same point is always in the same place.

Its triangle is a standard one, in some labelling. A further free point is as near to one of the
standard places as its line or circle allows.
"""

import cmath
import math
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from tgfast.figure.program import Check, Draws, Program, columns_of, worst
from tgfast.figure.sampler import generator
from tgfast.kernels.numeric.interpreter import DRAWN, Flags, Integers, Places, Reals
from tgfast.language.facts import Question
from tgfast.language.problem import Action, Call, Problem
from tgfast.tolerances import DISTINCT, VANISHING, VISIBLE


def _inscribed(*degrees: float) -> Places:
    return np.array([cmath.rect(1, math.radians(each)) for each in degrees])


ACUTE, ISOSCELES, RIGHT, OBTUSE = range(4)
# The shipped index must be made again if any of these numbers changes.
TRIANGLES = (
    _inscribed(112.7, 205.9, 339.1),
    _inscribed(90.0, 217.4, 322.6),
    _inscribed(107.3, 180.0, 360.0),
    _inscribed(104.9, 163.1, 16.3),
)
# The first lies in the acute triangle, and the second makes a convex quadrilateral with it.
PLACES = np.array(
    [0.137 - 0.211j, 0.523 + 0.449j, -0.431 + 0.163j, -0.307 - 0.593j, 0.619 - 0.101j]
    + [cmath.rect(0.3 + 0.04 * turn, 2.4 * turn) for turn in range(12)]
)
LABELLINGS = np.array([(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 2, 1), (2, 1, 0), (1, 0, 2)])
_PERMUTED_PLACES = 3
_MOST_BRANCH_BITS = 4
_LINES = {"AnyPoint", "OnRay", "OnOppositeRay", "OnLine", "OnParallel", "OnPerpendicular"}
_LINES |= {"OnTangent", "OnPerpBisector", "OnBisector", "OnExternalBisector"}


class Views(NamedTuple):
    """Figures of one problem, one a row."""

    points: Places
    faults: Integers  # how many of the statement's conditions fail there

    def where(self, rows: Flags | Integers | slice) -> "Views":
        return Views(self.points[rows], self.faults[rows])


def program_of(problem: Problem) -> Program:
    """Free points may leave their segments and arcs, since wordings differ in those."""
    actions = [_unbounded(action) for action in problem.actions]
    claims = [goal for goal in problem.goals if not isinstance(goal, Question)]
    statements = problem.assumptions, problem.conditions, claims
    return Program((), actions, *statements, trusts_recipes=True)


def _unbounded(action: Action) -> Action:
    """Bounds stay where they may choose between two points."""
    if action.calls[1:] and any(call.construction not in _LINES for call in action.calls):
        return action
    return replace(action, calls=tuple(map(_whole, action.calls)))


def _whole(call: Call) -> Call:
    match call:
        case Call("AcuteTriangle" | "BaseAcuteTriangle"):
            return Call("Triangle")
        case Call("AnyPoint" | "OnRay" | "OnOppositeRay", ends):
            return Call("OnLine", ends)
        case Call("AnyArc", (start, _, centre)):
            return Call("OnCircle", (centre, start))
    return call


def drawn_directly(program: Program) -> Views:
    """With its first three free points as the triangle, in every labelling, and the others at the
    standard places in every order. There are none if these points cannot be so placed."""
    loose = [program.names.index(name) for name in program.loose]
    if not 3 <= len(loose) <= 3 + len(PLACES):
        return Views(np.empty((0, len(program.names)), np.complex128), np.empty(0, np.int64))
    branches = _branches(len(program.choices))
    is_scalene = False
    for shape in (ACUTE, OBTUSE, ISOSCELES, RIGHT):
        wishes = _wishes(shape, len(loose) - 3)
        # Some constructions fix the orientation, so each figure is also tried in a mirror.
        tries = np.repeat(np.stack([wishes, wishes.conj()], axis=1), len(branches), axis=1)
        guides = np.full((tries[..., 0].size, len(program.names)), np.nan, np.complex128)
        guides[:, loose] = tries.reshape(len(guides), -1)
        parameters = np.full((len(guides), len(program.tape.parameters)), 0.4)
        parameters[:, program.choices] = np.tile(branches, (2 * len(wishes), 1))
        draws = program.run(parameters, guides, follow=True)
        is_placed = np.abs(draws.points[:, loose[:3]] - guides[:, loose[:3]]).max(axis=1) < VISIBLE
        rows = np.flatnonzero(is_placed & is_true(program, draws))
        is_scalene |= bool((is_placed & _meet(program.constraints, draws)).any())
        if len(rows) or (shape == OBTUSE and is_scalene):  # a special shape must be forced
            break
    points, is_mirrored = draws.points[rows], rows // len(branches) % 2 == 1
    points[is_mirrored] = points[is_mirrored].conj()
    views = Views(points, faults_of(program, draws)[rows])
    return least_faulty(views, rows // (2 * len(branches)))


def is_true(program: Program, draws: Draws) -> Flags:
    """Conditions are not asked: most only say which of two sides is the longer, or the like."""
    return _meet([*program.constraints, *program.goals], draws)


def _meet(checks: list[Check], draws: Draws) -> Flags:
    readings = draws.readings[:, columns_of(checks)]
    is_drawn: Flags = draws.stops[:, 1] == DRAWN
    return is_drawn & (worst(readings) < VANISHING)


def faults_of(program: Program, draws: Draws) -> Integers:
    faults: Integers = (~(draws.readings[:, program.condition_columns] > DISTINCT)).sum(axis=1)
    return faults


def least_faulty(views: Views, groups: Integers) -> Views:
    """The different figures that meet the most conditions in their group, in the order given."""
    least = np.full(groups.max(initial=0) + 1, np.iinfo(np.int64).max)
    np.minimum.at(least, groups, views.faults)
    views = views.where(views.faults == least[groups])
    sums = (views.points @ np.sqrt(2 + np.arange(views.points.shape[1]))).real
    return views.where(np.sort(np.unique(sums.round(5), return_index=True)[1]))


@cache
def _wishes(shape: int, free_points: int) -> Places:
    first = min(free_points, _PERMUTED_PLACES)
    orders = permutations(range(_PERMUTED_PLACES), first)
    places = [PLACES[[*order, *range(first, free_points)]] for order in orders]
    return np.array(
        [[*corners, *own] for own in places for corners in TRIANGLES[shape][LABELLINGS]]
    )


@cache
def _branches(count: int) -> Reals:
    """Signs for the choices between two points: all of them, or a sample if there are many."""
    if count > _MOST_BRANCH_BITS:
        return generator(0).standard_normal((2**_MOST_BRANCH_BITS, count))
    signs: Reals = (np.arange(2**count)[:, None] >> np.arange(count) & 1) - 0.5
    return signs
