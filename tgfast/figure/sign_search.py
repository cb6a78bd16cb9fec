"""Reaching configurations that random draws miss, by driving margins through zero.

Between the places where a triangle flattens, an angle passes 90° or points on a line pass each
other, a goal is true throughout or almost nowhere. So each such margin is aimed at whichever sign
it has seldom had. From the figures that this reaches the others are aimed at again, since a goal
may fail only where two have changed.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, islice

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.figure.budget import WORK
from tgfast.figure.program import Draws, columns_of
from tgfast.figure.sampler import Sampler
from tgfast.figure.soft_constraints import ITERATIONS, steered
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places, Reals
from tgfast.language.facts import Condition, Position
from tgfast.language.problem import Problem
from tgfast.tolerances import EQUAL

_SELDOM = 8  # figures
_STARTS = 6  # for each aim
_FEWEST_ROWS, _MOST_ROWS = 8, 256
_MOST_PARENTS = 512
_NEIGHBOURS = 16  # drawn around a figure that was reached
_MOST_TRIPLES = 20  # of each goal or assumption


def stated_signs(problem: Problem) -> list[Position]:
    """The turns and angles among the points of each goal and assumption."""
    signs = []
    for statement in (*problem.goals, *problem.observations, *problem.assumptions):
        triples = combinations(dict.fromkeys(statement.points), 3)
        signs += [Position("counter_clockwise", each) for each in islice(triples, _MOST_TRIPLES)]
    return list(dict.fromkeys(signs))


class _Margins:
    """Turns and angles of triples of points, and then the margins of the observations."""

    def __init__(self, sampler: Sampler, signs: Sequence[Position], points: Places) -> None:
        program = sampler.program
        number = {name: index for index, name in enumerate(program.names)}
        wanted: dict[tuple[int, int, int, bool], None] = {}
        for sign in signs:
            a, b, c = (number[name] for name in sign.points)
            if sign.name == "acute":
                wanted[b, min(a, c), max(a, c), False] = None
            elif (abs(_product(points[:, a], points[:, b], points[:, c]).imag) > EQUAL).any():
                wanted[a, b, c, True] = None
            else:  # on a line, the angles tell the order
                for vertex, *ends in ((a, b, c), (b, a, c), (c, a, b)):
                    wanted[vertex, min(ends), max(ends), False] = None
        table = np.array(list(wanted), np.int64).reshape(-1, 4)
        self._corners, self._is_turn = table[:, :3].T, table[:, 3] == 1
        self._observed = columns_of(c for c in program.goals if isinstance(c.subject, Condition))
        self.count = len(table) + len(self._observed)

    def of(self, draws: Draws, by_distance: Flags | None = None) -> Reals:
        """Turns are relative to the first three points, so a mirror image is nothing new.

        A margin that depends on the triple's shape alone is level far from two points that are
        close. In the rows `by_distance` it grows with the triple, and so leads towards them.
        """
        vertex, a, b = (draws.points[:, corner] for corner in self._corners)
        products = _product(vertex, a, b)
        if by_distance is not None:
            size = abs(draws.points - draws.points[:, :1]).max(axis=1, keepdims=True)
            products[by_distance] *= (np.hypot(abs(a - vertex), abs(b - vertex)) / size)[
                by_distance
            ]
        hand = np.ones((len(products), 1))
        if draws.points.shape[1] > 2:
            hand[_product(*draws.points[:, :3].T).imag < -EQUAL] = -1
        values = np.where(self._is_turn, products.imag * hand, products.real)
        return np.hstack([values, draws.readings[:, self._observed]])


def _product(vertex: Places, a: Places, b: Places) -> Places:
    """The dot and cross products of the arms. They pass through 0 as an end passes infinity."""
    u, v = a - vertex, b - vertex
    with np.errstate(invalid="ignore"):
        scaled: Places = u.conj() * v / (abs(u) ** 2 + abs(v) ** 2 + EQUAL**2)
    return scaled


def aimed(
    sampler: Sampler, found: Batch, signs: Sequence[Position], is_enough: Callable[[Batch], bool]
) -> Batch:
    """New figures, in which these signs are not what they mostly are in those found."""
    reached = found[:0]
    if not len(found) or not len(sampler.program.continuous):
        return reached
    found = found[sampler.random.permutation(len(found))[:_MOST_PARENTS]]
    margins = _Margins(sampler, signs, found.points)
    if not margins.count:
        return reached
    values = _sided(margins.of(sampler.run(found.parameters)))
    rare = _seldom(values)
    everywhere = np.ones(len(found), np.bool_)
    reached = _reach(sampler, margins, found, values, [(aim, aim, everywhere) for aim in rare])
    if is_enough(reached):
        return reached
    found += reached
    values = _sided(margins.of(sampler.run(found.parameters)))
    aims = [
        (aim, kept, has_it)
        for kept in rare
        if (has_it := values[:, kept] > EQUAL).any()
        for aim in _seldom(values[has_it])
        if aim != (kept + margins.count) % (2 * margins.count) and (values[:, aim] > EQUAL).any()
    ]
    return reached + _reach(sampler, margins, found, values, aims)


def _sided(values: Reals) -> Reals:
    """One column for each margin and sign."""
    return np.hstack([values, -values])


def _seldom(values: Reals) -> list[int]:
    """The columns that are seldom positive, less those that are always 0."""
    counts = (values > EQUAL).sum(axis=0)
    return np.flatnonzero((counts < _SELDOM) & (abs(values) > EQUAL).any(axis=0)).tolist()


def _reach(
    sampler: Sampler,
    margins: _Margins,
    found: Batch,
    values: Reals,
    aims: Sequence[tuple[int, int, Flags]],
) -> Batch:
    """An aim is a column to make positive, one to keep so, and the figures to start from."""
    if not aims:
        return found[:0]
    program, random = sampler.program, sampler.random
    cost = len(program.code) * (len(program.continuous) + 1) * ITERATIONS
    most = int(np.clip(WORK / cost, _FEWEST_ROWS, _MOST_ROWS))
    # Each aim starts once from its nearest miss before any starts twice.
    nearest = [int(np.where(rows, values[:, aim], -np.inf).argmax()) for aim, _, rows in aims]
    others = [int(random.choice(np.flatnonzero(rows))) for *_, rows in [*aims] * (_STARTS - 1)]
    starts = np.array(nearest + others)[:most]
    columns = np.array([aim[:2] for aim in aims] * _STARTS)[:most]
    by_distance = np.arange(len(starts)) // len(aims) % 2 == 1

    def wanted(draws: Draws, rows: Integers) -> Reals:
        values = margins.of(draws, by_distance[rows])
        return np.take_along_axis(_sided(values), columns[rows], axis=1)

    parameters = steered(sampler, found.parameters[starts], wanted)
    has_crossed = (wanted(sampler.run(parameters), np.arange(len(starts))) > 0).all(axis=1)
    crossed = parameters[has_crossed]
    if not len(crossed):
        return found[:0]
    count = min(len(crossed) * _NEIGHBOURS, most if program.constraints else sampler.most_rows)
    nearby = [sampler.varied_parameters(crossed, count // 2, reach) for reach in (1, 0.01)]
    return sampler.settle(np.vstack([crossed, *nearby]))
