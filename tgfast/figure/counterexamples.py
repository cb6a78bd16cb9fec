"""Choosing a figure in which a goal is plainly false, and having the checker confirm it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tgfast.checker import ProofError
from tgfast.checker.counterexamples import check_counterexample, exact_figure
from tgfast.figure.batch import Batch, failing
from tgfast.figure.figure_pool import FigurePool
from tgfast.figure.normalisation import coordinates
from tgfast.figure.program import worst
from tgfast.language.facts import Condition, Goal, Points
from tgfast.language.problem import Problem
from tgfast.tolerances import VANISHING

_PLAIN_MISS = 0.05
_SURE_MISS = 1e-3  # however cramped a figure is
_ROOMY = 0.05
_TRIES = 6  # of the best figures, and as many of the rest
_NEIGHBOURS = 64


class Counterexample(NamedTuple):
    points: dict[str, tuple[float, float]]
    claim: Goal | Condition  # which fails there


def counterexample(pool: FigurePool, suspects: Batch) -> Counterexample | None:
    """None if the checker finds each figure that is tried inexact, or its goals true."""
    suspects = suspects[np.flatnonzero(np.isfinite(suspects.goals).any(axis=1))]
    if not (found := _confirmed(pool, suspects)) or suspects.separation.max() > _ROOMY:
        return found
    sampler = pool.sampler
    for _ in range(2):  # a cramped one is hard to read
        parents = suspects.roomiest_first().parameters[:_TRIES]
        nearby = pool.add(sampler.settle(sampler.varied_parameters(parents, _NEIGHBOURS)))
        suspects += nearby[failing(nearby)]
    return _confirmed(pool, suspects) or found


def cramped_counterexample(pool: FigurePool) -> Counterexample | None:
    """From the figures that only the checker can judge. One that it confirms is kept."""
    doubtful = pool.doubtful
    for row in range(min(len(doubtful), _TRIES)):
        found = _confirmed(pool, figure := doubtful[row : row + 1])
        if found and not isinstance(found.claim, Condition):  # whose margin may just be slight
            pool.add(replace(figure, goals=np.full_like(figure.goals, np.inf)))
            return found
    return None


def missing(pool: FigurePool, strays: Sequence[Points]) -> tuple[Batch, Batch]:
    """Those of these figures that meet the hypotheses and seem to miss a goal, and that plainly do.

    In a thin family even a slight miss is plain if most figures show it.
    """
    batch = pool.redrawn(strays).roomiest_first()
    misses = worst(np.nan_to_num(batch.goals))
    seems = misses > VANISHING
    is_plain = failing(batch) | (misses > _SURE_MISS) | (2 * seems.sum() > len(batch))
    return batch[seems], batch[seems & is_plain]


def stray_counterexample(pool: FigurePool, misses: Batch) -> Counterexample | None:
    """They may be more cramped than the pool's. They join it if the checker confirms one."""
    if found := _confirmed(pool, misses):
        pool.figures += replace(
            misses, goals=np.where(failing(misses)[:, None], misses.goals, np.inf)
        )
    return found


def holds_by_rounding(pool: FigurePool) -> bool:
    """Whether the goals seem to hold only in cramped figures, and are false even there."""
    holders = pool.holders.roomiest_first()[:_TRIES]
    if not len(holders) or not len(pool.failures) or holders.separation[0] > _ROOMY:
        return False
    return all(_confirmed(pool, holders[row : row + 1]) for row in range(len(holders)))


def exact_rows(problem: Problem, figures: Batch) -> Iterator[int]:
    """Those of a few roomy figures that the checker takes for figures of the problem."""
    for row in np.argsort(-figures.room, kind="stable")[:_TRIES].tolist():
        with suppress(ProofError):
            exact_figure(problem, coordinates(problem.points, figures.points[row]))
            yield row


def _confirmed(pool: FigurePool, suspects: Batch) -> Counterexample | None:
    if not len(suspects):
        return None
    misses = np.minimum(worst(np.nan_to_num(suspects.goals)), _PLAIN_MISS)
    best = pool.ranked(suspects[misses >= misses.max() / 2])
    rest = suspects.roomiest_first()[:: -(-len(suspects) // _TRIES)]
    for row in (best[:_TRIES] + rest if len(suspects) > _TRIES else rest).points:
        if row.tobytes() in pool.cleared:
            continue
        points = coordinates(pool.problem.points, row)
        with suppress(ProofError):
            return Counterexample(points, check_counterexample(pool.problem, points))
        pool.cleared.add(row.tobytes())
    return None
