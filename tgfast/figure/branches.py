"""Stating which intersections and orientations a problem means, where its language cannot.

Figures that share their free parameters and differ in their choices are siblings. A condition
only chooses if, in each set of siblings, it keeps one; and it chooses well if it keeps one in
which the goals hold, wherever there is such a one. So it never removes a range of free points.
"""

from itertools import combinations, product

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.figure.conditions import bits, candidates, flags
from tgfast.figure.judging import failing, holding
from tgfast.figure.sample import ENOUGH_FIGURES, Sample
from tgfast.kernels.drawing import DISTINCT, Flags, Integers, Places, Reals
from tgfast.language.facts import Condition, Position

_MOST_SIBLINGS = 64
_MOST_ROWS = 4096
_MOST_SETS = 384
_PROBES = 32


def chosen_branches(sample: Sample) -> tuple[list[Condition], Reals]:
    """Conditions that choose, and the parameters of the figures that were drawn to find them."""
    holders, failures = sample.holders, sample.failures
    if not len(holders) or not len(failures):
        return [], holders.parameters[:0]
    parameters, size = _siblings(sample, holders, failures)
    draws = sample.sampler.run(parameters)
    batch, rows = sample.sampler.sift(parameters, draws)
    holds, fails = np.zeros((2, len(parameters)), np.bool_)
    is_proper = sample.is_proper(batch)
    holds[rows], fails[rows] = holding(batch) & is_proper, failing(batch) & is_proper

    conditions: list[Condition] = []
    if mirror := _orientation(sample, draws.points, holds, fails, size):
        conditions.append(mirror[0])
        holds, fails = holds & mirror[1], fails & mirror[1]
    return conditions + _choosing(sample, draws.points, holds, fails, size), parameters


def _siblings(sample: Sample, holders: Batch, failures: Batch) -> tuple[Reals, int]:
    """Sets of siblings, one after another, and how many are in each."""
    sampler, random = sample.sampler, sample.sampler.random
    choices = _open_choices(sample, holders[:_PROBES] + failures[:_PROBES])
    if 2 ** len(choices) <= _MOST_SIBLINGS:
        signs = np.array(list(product((1.0, -1.0), repeat=len(choices))))
    else:  # those that were right somewhere, and their neighbours
        signs = np.sign(random.choice(holders.parameters[:, choices], _MOST_SIBLINGS))
        wrong = np.arange(_MOST_SIBLINGS // 2)
        signs[wrong, wrong % len(choices)] *= -1
    rows = min(_MOST_ROWS, sampler.most_rows) // (16 if sample.program.constraints else 1)
    count = max(min(rows // len(signs), _MOST_SETS) // 2, 2)
    parents = [random.permutation(each.parameters)[:count] for each in (holders, failures)]
    parameters = np.repeat(np.vstack(parents), len(signs), axis=0)
    parameters[:, choices] = np.tile(signs, (len(parameters) // len(signs), 1))
    return sampler.solved(parameters), len(signs)


def _open_choices(sample: Sample, figures: Batch) -> Integers:
    """The choices that matter. Most do not, since one of the two points is not new."""
    matters = []
    for choice in sample.program.choices.tolist():
        parameters = figures.parameters.copy()
        parameters[:, choice] *= -1
        if not np.array_equal(sample.sampler.run(parameters).points, figures.points):
            matters.append(choice)
    return np.array(matters, np.int64)


def _orientation(
    sample: Sample, points: Places, holds: Flags, fails: Flags, size: int
) -> tuple[Position, Flags] | None:
    """Of the first triangle, if the goals hold in no figure that turns the other way."""
    for triple in combinations(range(points.shape[1]), 3):
        a, b, c = points[:, triple].T
        areas = np.nan_to_num(((b - a).conj() * (c - a)).imag)
        if (abs(areas) > DISTINCT).any():
            names = tuple(sample.problem.points[index] for index in triple)
            for order, is_kept in ((names, areas > 0), (names[:1] + names[:0:-1], areas < 0)):
                lost = (fails & ~is_kept).reshape(-1, size).any(axis=1).sum()
                if holds.any() and not (holds & ~is_kept).any() and lost >= ENOUGH_FIGURES:
                    return Position("counter_clockwise", order), is_kept
            return None
    return None


def _choosing(
    sample: Sample, points: Places, holds: Flags, fails: Flags, size: int
) -> list[Condition]:
    def sets_with(rows: Flags) -> Flags:
        has_any: Flags = rows.reshape(-1, size).any(axis=1)
        return has_any

    names, can_hold = sample.problem.points, sets_with(holds)
    wrong = bits(fails & np.repeat(can_hold, size))
    if not wrong:
        return []
    chosen = [
        name for name, is_chosen in zip(names, sample.program.is_chosen, strict=True) if is_chosen
    ]
    # A condition cannot be blamed for a figure that stopped before its points were drawn.
    undrawn = {name: bits(np.isnan(column)) for name, column in zip(names, points.T, strict=True)}
    options = {}
    for candidate in candidates(sample.problem, points, chosen):
        kept = candidate.met | max(undrawn[name] for name in candidate.points)
        if wrong & ~kept:
            options[candidate] = kept

    def chooses(kept: int) -> bool:
        is_kept = flags(kept, len(points))
        return bool(sets_with(is_kept).all() and sets_with(is_kept & holds)[can_hold].all())

    taken, left = [], (1 << len(points)) - 1
    while wrong & left:
        options = {c: kept for c, kept in options.items() if wrong & left & ~kept}
        for candidate in sorted(options, key=lambda c: (wrong & left & options[c]).bit_count()):
            if chooses(left & (kept := options.pop(candidate))):
                taken.append(candidate)
                left &= kept
                break
        else:
            break
    return [condition for candidate in taken for condition in candidate.conditions]
