"""The problems of a store on which the ranker practises: the paper's, and contest figures."""

import struct
from collections.abc import Callable
from hashlib import blake2b
from random import Random
from typing import Any, NamedTuple

from tgfast.figure import Figure, holds, survey
from tgfast.kernels.search.placement import draw_figure
from tgfast.language.problem import Problem
from tgfast.models.training.stream import HELD_OUT_ONE_IN, Source
from tgfast.store.records import ACTION_WIDTH, Finding
from tgfast.store.sampling import StoredProblem

_DRAWS, _MARGIN = 16, 0.02
_USUAL_EFFORT = 10.0  # that the paper's problems count for, as they have none


class Exclusions(NamedTuple):
    """Theorems not to learn from, in whatever construction."""

    covers: Callable[[Problem], bool] = lambda _: False
    digest: str = ""


def is_held_out(finding: Finding) -> bool:
    """The key is the theorem's, so every store agrees."""
    return finding.key[-1] % HELD_OUT_ONE_IN == 0


class Exercises:
    """They are numbered: first the findings, then the paper's problems."""

    def __init__(self, source: Source, exclusions: Exclusions) -> None:
        self._source, self._exclusions = source, exclusions
        self._findings = [each for each in source.store.findings() if not is_held_out(each)]

    def __len__(self) -> int:
        return len(self._findings) + self._source.store.problem_count

    def identity(self) -> dict[str, Any]:
        """What a training must have again in order to resume."""
        keys = blake2b(b"".join(each.key for each in self._findings), digest_size=8)
        own = {"findings": keys.hexdigest(), "excluded_theorems": self._exclusions.digest}
        return self._source.identity() | own

    def order(self, count: int, seed: int) -> list[int]:
        """A draw without repeats, in which a problem weighs as the square of its effort."""
        random, findings = Random(seed), self._findings
        others = random.sample(
            range(len(findings), len(self)), min(count, len(self) - len(findings))
        )
        efforts = {number: max(each.effort, 1) for number, each in enumerate(findings)}
        efforts |= dict.fromkeys(others, _USUAL_EFFORT)
        waits = {number: random.expovariate(effort**2) for number, effort in efforts.items()}
        return sorted(waits, key=waits.__getitem__)[:count]

    def stored(self, number: int) -> Finding | StoredProblem:
        if number < len(self._findings):
            return self._findings[number]
        return StoredProblem(*self._source.store.problem(number - len(self._findings)))

    def drawn(self, stored: Finding | StoredProblem) -> tuple[Problem, Figure] | None:
        """Without auxiliaries. None if it is excluded, held out, or not to be drawn."""
        if isinstance(stored, Finding):
            pair = drawn_finding(stored)
        else:
            pair = _drawn_problem(stored) if self._source.admits(stored) else None
        return None if pair is None or self._exclusions.covers(pair[0]) else pair


def drawn_finding(finding: Finding) -> tuple[Problem, Figure] | None:
    drawn = survey(finding.problem())
    if drawn.status != "holds" or drawn.problem is None or not drawn.figures[0].goals:
        return None
    return drawn.problem, drawn.figures[0]


def _drawn_problem(stored: StoredProblem) -> tuple[Problem, Figure] | None:
    """In a fresh figure: the stored one is not exact."""
    problem, configuration = stored.problem().without_auxiliaries(), stored.configuration
    context = configuration.actions[: configuration.context_length * ACTION_WIDTH]
    for seed in range(_DRAWS):
        if packed := draw_figure(context, seed, _MARGIN):
            points = dict(zip(problem.points, struct.iter_unpack("2d", packed), strict=True))
            figure = Figure.of(problem, points)
            if all(holds(goal, points) for goal in figure.goals):
                return problem, figure
    return None
