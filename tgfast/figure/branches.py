"""Stating which intersections and orientations a problem means, where its language cannot.

Figures that share their free parameters and differ in their choices are siblings. A condition
only chooses if, in each set of siblings, it keeps one; and it chooses well if it keeps one in
which the goals hold, wherever there is such a one. So it never removes a range of free points.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import combinations, product
from operator import and_

import numpy as np

from tgfast.figure.batch import Batch, failing, holding
from tgfast.figure.conditions import Candidate, bits, candidates
from tgfast.figure.figure_pool import ENOUGH_FIGURES, FigurePool
from tgfast.kernels.numeric.interpreter import Flags, Integers, Places, Reals
from tgfast.language.facts import Condition, Position
from tgfast.language.plane import signed_area
from tgfast.tolerances import DISTINCT

_MOST_SIBLINGS = 64
_MOST_ROWS = 4096
_MOST_SETS = 384
_PROBES = 32
_ROOMY = 2e-3  # in a more cramped figure, a condition may be too close to call on both branches
_LITTLE = 0.98
_HALF = 0.56  # of the wrong figures, give or take, are left when one choice is settled


def chosen_branches(pool: FigurePool) -> tuple[list[Condition], Reals]:
    """Conditions that choose, and the parameters of the figures that were drawn to find them."""
    holders, failures = pool.holders, pool.failures
    if not len(holders) or not len(failures):
        return [], holders.parameters[:0]
    parameters, size = _siblings(pool, holders, failures)
    draws = pool.sampler.run(parameters)
    batch, rows = pool.sampler.sift(parameters, draws)
    holds, fails = np.zeros((2, len(parameters)), np.bool_)
    is_proper = pool.is_proper(batch)
    holds[rows], fails[rows] = holding(batch) & is_proper, failing(batch) & is_proper

    conditions: list[Condition] = []
    if mirror := _orientation(pool, draws.points, holds, fails, size):
        conditions.append(mirror[0])
        holds, fails = holds & mirror[1], fails & mirror[1]
    return conditions + _choosing(pool, draws.points, holds, fails, size), parameters


def _siblings(pool: FigurePool, holders: Batch, failures: Batch) -> tuple[Reals, int]:
    """Sets of siblings, one after another, and how many are in each."""
    sampler, random = pool.sampler, pool.sampler.random
    choices = _open_choices(pool, holders[:_PROBES] + failures[:_PROBES])
    if 2 ** len(choices) <= _MOST_SIBLINGS:
        signs = np.array(list(product((1.0, -1.0), repeat=len(choices))))
    else:  # those that were right somewhere, and their neighbours
        signs = np.sign(random.choice(holders.parameters[:, choices], _MOST_SIBLINGS))
        wrong = np.arange(_MOST_SIBLINGS // 2)
        signs[wrong, wrong % len(choices)] *= -1
    rows = min(_MOST_ROWS, sampler.most_rows) // (16 if pool.program.constraints else 1)
    count = max(min(rows // len(signs), _MOST_SETS) // 2, 2)
    parents = [
        random.permutation(each.parameters[each.separation >= min(_ROOMY, each.separation.max())])[
            :count
        ]
        for each in (holders, failures)
    ]
    parameters = np.repeat(np.vstack(parents), len(signs), axis=0)
    parameters[:, choices] = np.tile(signs, (len(parameters) // len(signs), 1))
    return sampler.solved(parameters), len(signs)


def _open_choices(pool: FigurePool, figures: Batch) -> Integers:
    """The choices that matter. Most do not, since one of the two points is not new."""
    matters = []
    for choice in pool.program.choices.tolist():
        parameters = figures.parameters.copy()
        parameters[:, choice] *= -1
        if not np.array_equal(pool.sampler.run(parameters).points, figures.points):
            matters.append(choice)
    return np.array(matters, np.int64)


def _orientation(
    pool: FigurePool, points: Places, holds: Flags, fails: Flags, size: int
) -> tuple[Position, Flags] | None:
    """Of the first triangle, if the goals hold in no figure that turns the other way."""
    for triple in combinations(range(points.shape[1]), 3):
        areas = np.nan_to_num(signed_area(*points[:, triple].T))
        if (abs(areas) > DISTINCT).any():
            names = tuple(pool.problem.points[index] for index in triple)
            for order, is_kept in ((names, areas > 0), (names[:1] + names[:0:-1], areas < 0)):
                lost = (fails & ~is_kept).reshape(-1, size).any(axis=1).sum()
                if holds.any() and not (holds & ~is_kept).any() and lost >= ENOUGH_FIGURES:
                    return Position("counter_clockwise", order), is_kept
            return None
    return None


def _choosing(
    pool: FigurePool, points: Places, holds: Flags, fails: Flags, size: int
) -> list[Condition]:
    names, firsts = pool.problem.points, bits(np.arange(len(points)) % size == 0)

    def sets_with(rows: int) -> int:
        """The first row of each set that has one of these. Its size is a power of two."""
        for power in range(size.bit_length() - 1):
            rows |= rows >> 2**power
        return rows & firsts

    right = bits(holds)
    can_hold = sets_with(right)
    wrong = bits(fails) & can_hold * (2**size - 1)
    if not wrong:
        return []

    def chooses(kept: int) -> bool:
        return sets_with(kept & right) == can_hold and sets_with(kept) == firsts

    # A condition cannot be blamed for a figure that stopped before its points were drawn.
    undrawn = {name: bits(np.isnan(column)) for name, column in zip(names, points.T, strict=True)}
    options = {
        candidate: kept
        for candidate in candidates(pool.problem, points, pool.program.chosen)
        if chooses(kept := candidate.met | max(undrawn[name] for name in candidate.points))
    }
    last = {candidate: max(map(names.index, candidate.points)) for candidate in options}

    def kept_by(taken: Iterable[Candidate]) -> int:
        return reduce(and_, (options[each] for each in taken), (1 << len(points)) - 1)

    def completed(enough: float) -> list[Candidate] | None:
        """Takes the earliest that leaves at most this share of the wrong, else the least share."""
        taken: list[Candidate] = []
        while count := (wrong & (left := kept_by(taken))).bit_count():
            shares = {c: (wrong & left & kept).bit_count() / count for c, kept in options.items()}
            useful = [each for each in options if shares[each] < _LITTLE]
            useful.sort(key=lambda each: (max(shares[each], enough), last[each], shares[each]))
            best = next((each for each in useful if chooses(left & options[each])), None)
            if best is None or len(taken) > 2 * len(pool.program.choices):
                return None
            taken.append(best)
        for candidate in [*taken]:
            if not wrong & kept_by(each for each in taken if each != candidate):
                taken.remove(candidate)
        return taken

    # One plain condition for each choice reads best, but may lead to a dead end.
    solutions = filter(None, map(completed, (_HALF, 0)))
    simplest = min(solutions, key=lambda taken: sum(c.oddness + 2 for c in taken), default=[])
    return [condition for candidate in simplest for condition in candidate.conditions]
