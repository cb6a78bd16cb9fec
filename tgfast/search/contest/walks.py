"""The tree of contest figures: which figure a walk takes, and the true statements that it shows."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from tgfast.kernels.contest.facts import Facts
from tgfast.kernels.contest.pool import Pool, Table
from tgfast.kernels.contest.statement import Claim, Opening, Statement
from tgfast.kernels.contest.steps import Op
from tgfast.search.contest.openings import Start
from tgfast.search.contest.vocabulary import COSTS, FAMILIAR_COSTS, FREE, GIVEN, is_circle, is_point
from tgfast.search.randomness import Generator

_EVERYDAY = 0.95  # the dearest point of the opening alone that begins a walk
# The atlas has the figures with one of so many everyday points, or two of so many.
_CHARTED, _CHARTED_PAIRS = 40, 9
_PAIRED = 60  # everyday points, of which each two make one of the smallest figures
_MOST_CHARTED = 8  # objects of an opening
_DEAREST_STEP = 1.7
_LEAST_GENERAL = 4  # new points; less is left only of a goal that was plain anyway
_GENERALISATIONS = 12  # for each claim of a walk
_THRIFT = 7.0  # how much the cheaper of two steps of a kind is preferred
_SMALL_COST, _MOST_COST = 2.6, 5.0  # of a statement's words
_SECOND_STEP = 0.5  # what a small statement may cost more if its figure has one
# For each claim: how many of a walk's cheapest facts are examined, and how many of those are kept.
_QUOTAS = {
    Claim.ON: (500, 24),
    Claim.TANGENT: (500, 24),
    Claim.PERP: (60, 4),
    Claim.PARA: (30, 2),
    Claim.EQUAL: (20, 2),
    Claim.COAXAL: (60, 6),
    Claim.FIXED_POINT: (80, 4),
    Claim.FIXED_LINE: (20, 1),
    Claim.FIXED_CIRCLE: (20, 1),
}

_POOL, _FACTS = Pool(COSTS, FAMILIAR_COSTS), Facts()


class Theorem(NamedTuple):
    statement: Statement
    plain: Statement  # the same with its fixed object given away, if it seeks one


class Tree:
    """Of one opening under one symmetry."""

    def __init__(self, start: Start, opening: Opening) -> None:
        self.start, self.opening = start, opening
        self._generalisations = 0  # that may still be tried

    @cached_property
    def _atlas(self) -> Table:
        atlas, blank = Table(), Table()
        # A large start has its everyday points already, and each figure on it is slow.
        firsts = self._first_steps(blank)[: _CHARTED * (self.opening.size <= _MOST_CHARTED)]
        _POOL.chart(atlas)
        for at, first in enumerate(firsts):
            for others in [[], *([each] for each in firsts[:at] if at < _CHARTED_PAIRS)]:
                self._begin(blank)
                for step in (first, *others):
                    _POOL.take(step)
                _POOL.grow()
                _POOL.chart(atlas)
        return atlas

    @cached_property
    def _smallest(self) -> list[list[int]]:
        """The figures with up to two everyday steps, the cheapest first. A goal adds two more."""
        firsts = self._first_steps(self._atlas)
        numbers, ops, _, _ = _POOL.choices()
        free = set(numbers[np.isin(ops, list(FREE))].tolist())  # a figure has one such step
        pairs = ([other, step] for at, step in enumerate(firsts[:_PAIRED]) for other in firsts[:at])
        return [[], *([step] for step in firsts), *(p for p in pairs if not free.issuperset(p))]

    def _first_steps(self, atlas: Table) -> list[int]:
        self._begin(atlas)
        numbers, _, costs, _ = _POOL.choices()
        order = np.argsort(costs, kind="stable")
        return [int(each) for each in numbers[order[costs[order] <= _EVERYDAY]]]

    def _begin(self, atlas: Table) -> None:
        _POOL.begin(self.opening, atlas)
        _POOL.grow()

    def visit(self, number: int) -> list[int]:
        """Goes to one of the smallest figures, in turn. Returns the steps that it took."""
        steps = self._smallest[number % len(self._smallest)]
        self._begin(self._atlas)
        for step in steps:
            _POOL.take(step)
        if steps:
            _POOL.grow()
        return steps

    def descend(
        self, plan: Sequence[Sequence[float]], everyday: int, chance: Generator
    ) -> list[int]:
        """The plan has the weights of the ops at each step. The first need only the opening."""
        self._begin(self._atlas)
        steps = []
        for depth, weights in enumerate(plan):
            numbers, ops, costs, needs = _POOL.choices()
            is_plain = depth < everyday and np.count_nonzero(weights) > 1  # or a theme's
            is_allowed = costs <= (_EVERYDAY if is_plain else _DEAREST_STEP)
            if depth >= everyday:
                is_allowed &= needs % 256 > 0
            shares = np.exp(-_THRIFT * costs) * is_allowed
            if depth > everyday:  # the goal is then likelier to need all of the figure
                shares *= 1 + 4 * (needs & _POOL.latest > 0)
            totals = np.bincount(ops, shares, len(COSTS))
            shares *= (np.array(weights) / np.maximum(totals, 1e-12))[ops]
            sums = np.cumsum(shares)
            if len(sums) and sums[-1] > 0:
                drawn = np.searchsorted(sums, chance.uniform() * sums[-1], "right")
                steps.append(int(numbers[drawn]))
                _POOL.take(steps[-1])
            if depth + 1 >= everyday:
                _POOL.grow()
        return steps

    def theorems(self, is_small: bool) -> Iterator[Theorem]:
        """Of the figure last reached: true, and no special case. All, of those that are small."""
        small = _SMALL_COST + _SECOND_STEP * (_POOL.taken > 1)
        facts = _FACTS.find(_POOL, small if is_small else _MOST_COST)
        for claim, numbers in zip(Claim, facts, strict=True):
            examined, kept = (None, None) if is_small else _QUOTAS[claim]
            self._generalisations = _GENERALISATIONS
            yield from islice(filter(None, map(self._theorem, numbers[:examined])), kept)

    def _theorem(self, number: int) -> Theorem | None:
        found = _FACTS.statement(number)
        if not found or not (statement := self._most_general(found)):
            return None
        if (self.start.is_special and statement.is_true_loosely()) or not statement.is_true():
            return None
        plain = _FACTS.plain_statement(number) if found.goal[0] >= Claim.FIXED_POINT else statement
        return Theorem(statement, plain) if plain else None

    def _most_general(self, statement: Statement) -> Statement | None:
        """A point that could slide along a curve is made to, unless something moves already."""
        if not (slide := statement.slide()):
            return statement
        point, curve = slide
        if curve is None or not self._generalisations:
            return None
        if any(step[0] in FREE for step in statement.steps):
            return None
        self._generalisations -= 1
        moving = _with_free_point(statement, point, curve)
        if not moving or _points_in(moving) < max(_points_in(statement) - 1, _LEAST_GENERAL):
            return None
        return None if moving.slide() else moving


def _points_in(statement: Statement) -> int:
    return sum(is_point(step[0]) and step[0] not in GIVEN for step in statement.steps)


def _with_free_point(
    statement: Statement, point: int, curve: int | tuple[int, ...]
) -> Statement | None:
    """None if a corner is then idle, or the goal is about that very curve."""
    steps, (claim, *subjects) = statement.steps, statement.goal
    if not isinstance(curve, int):
        steps.append(curve)
        curve = steps.index(curve)
    if curve in subjects:
        return None
    op, *ends = steps[curve]
    corners = statement.opening.corners
    if op == Op.LINE and max(ends) < corners:
        steps[point] = (Op.ON_SEGMENT, *ends)
    else:
        steps[point] = (Op.ON_CIRCLE if is_circle(op) else Op.ON_LINE, curve)
    numbers = {at: at for at, step in enumerate(steps) if step[0] in GIVEN}
    kept: list[tuple[int, ...]] = []
    used = set()

    def copy(at: int) -> int:
        used.add(at)
        if at not in numbers:
            kept.append((steps[at][0], *map(copy, steps[at][1:])))
            numbers[at] = len(numbers)
        return numbers[at]

    goal = (claim, *map(copy, subjects))
    return Statement(statement.opening, kept, goal) if used >= {*range(corners)} else None
