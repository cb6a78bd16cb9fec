"""The shortest `where` line that keeps figures where the goals hold, and none where they fail."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

import numpy as np

from tgfast.figure.conditions import Candidate, candidates
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language.formats.native.writer import write_conditions
from tgfast.language.problem import Problem

_LEAST_KEPT = 4
_ODDNESS_COST = 0.02  # as a share of the figures that are kept
_LATENESS = 8
_MOST_CONDITIONS = 3
_OPENINGS = 24


def suggestion(
    problem: Problem,
    chosen: Sequence[str],
    holders: Places,
    failures: Places,
    refused: Container[str],
) -> str | None:
    """It fits these figures, and has yet to be verified."""
    options = candidates(problem, np.vstack([holders, failures]), chosen)
    right = (1 << len(holders)) - 1
    wrong = ((1 << len(failures)) - 1) << len(holders)
    # A condition on early points reads better than one on the last.
    lateness = {name: _LATENESS * i / len(problem.points) for i, name in enumerate(problem.points)}
    oddness = {c: c.oddness + max(map(lateness.__getitem__, c.points)) for c in options}
    for parts in _separating(oddness, right, wrong, min(_LEAST_KEPT, len(holders))):
        conditions = tuple(each for part in parts for each in part.conditions)
        if (line := write_conditions(replace(problem, conditions=conditions))) not in refused:
            return line
    return None


def _separating(
    oddness: dict[Candidate, float], right: int, wrong: int, least: int
) -> Iterator[tuple[Candidate, ...]]:
    """Single conditions first, by what they keep. Then the best beginnings get one more."""

    def worth(parts: tuple[Candidate, ...], met: int) -> float:
        kept = (met & right).bit_count() / right.bit_count()
        removed = 1 - (met & wrong).bit_count() / wrong.bit_count()
        is_usual = removed == 1 and parts[0].kind == "acute triangle"
        return is_usual + kept * removed * (1 - _ODDNESS_COST * oddness[parts[-1]])

    beginnings: list[tuple[tuple[Candidate, ...], int]] = [((), right | wrong)]
    for _ in range(_MOST_CONDITIONS):
        longer = [
            ((*parts, option), both)
            for parts, met in beginnings
            for option in oddness
            if ((both := met & option.met) & right).bit_count() >= least
            and both & wrong != met & wrong
        ]
        longer.sort(key=lambda entry: -worth(*entry))
        yield from (parts for parts, met in longer if not met & wrong)
        beginnings = [entry for entry in longer if entry[1] & wrong][:_OPENINGS]
