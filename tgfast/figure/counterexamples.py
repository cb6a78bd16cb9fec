"""Choosing a figure in which a goal is plainly false, and having the checker confirm it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tgfast.checker import ProofError
from tgfast.checker.counterexamples import check_counterexample, exact_figure
from tgfast.figure.batch import Batch, best_first
from tgfast.figure.frame import Frame, centred
from tgfast.figure.goals import failing
from tgfast.figure.program import worst
from tgfast.figure.sample import Sample
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language.facts import Condition, Goal
from tgfast.language.problem import Problem

_PLAIN_MISS = 0.05
_ROOMY = 0.05
_TRIES = 6  # of the best figures, and as many of the rest
_NEIGHBOURS = 64


class Counterexample(NamedTuple):
    points: dict[str, tuple[float, float]]
    claim: Goal | Condition  # which fails there


def coordinates(problem: Problem, row: Places) -> dict[str, tuple[float, float]]:
    return Frame().coordinates(problem.points, centred(row))


def counterexample(sample: Sample, suspects: Batch) -> Counterexample | None:
    """None if the checker finds each figure that is tried inexact, or its goals true."""
    suspects = suspects[np.flatnonzero(np.isfinite(suspects.goals).any(axis=1))]
    if not (found := _confirmed(sample, suspects)) or suspects.separation.max() > _ROOMY:
        return found
    sampler = sample.sampler
    for _ in range(2):  # a cramped one is hard to read
        parents = suspects.roomiest_first().parameters[:_TRIES]
        nearby = sample.add(sampler.settle(sampler.varied_parameters(parents, _NEIGHBOURS)))
        suspects += nearby[failing(nearby)]
    return _confirmed(sample, suspects) or found


def cramped_counterexample(sample: Sample) -> Counterexample | None:
    """From the figures that only the checker can judge. One that it confirms joins the sample."""
    doubtful = sample.doubtful
    for row in range(min(len(doubtful), _TRIES)):
        found = _confirmed(sample, figure := doubtful[row : row + 1])
        if found and not isinstance(found.claim, Condition):  # whose margin may just be slight
            sample.add(replace(figure, goals=np.full_like(figure.goals, np.inf)))
            return found
    return None


def exact_rows(problem: Problem, figures: Batch) -> Iterator[int]:
    """Those of a few roomy figures that the checker takes for figures of the problem."""
    for row in np.argsort(-figures.room, kind="stable")[:_TRIES].tolist():
        with suppress(ProofError):
            exact_figure(problem, coordinates(problem, figures.points[row]))
            yield row


def _confirmed(sample: Sample, suspects: Batch) -> Counterexample | None:
    if not len(suspects):
        return None
    misses = np.minimum(worst(np.nan_to_num(suspects.goals)), _PLAIN_MISS)
    best = best_first(suspects[misses >= misses.max() / 2], bool(sample.program.constraints))
    rest = suspects.roomiest_first()[:: -(-len(suspects) // _TRIES)]
    for row in (best[:_TRIES] + rest if len(suspects) > _TRIES else rest).points:
        points = coordinates(sample.problem, row)
        with suppress(ProofError):
            return Counterexample(points, check_counterexample(sample.problem, points))
    return None
