"""Drawing many figures of a program, keeping the sound ones, and noting what stops the rest."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tgfast.figure.batch import Batch, spacing
from tgfast.figure.budget import WORK, Budget
from tgfast.figure.program import Check, Draws, Program, all_positive, readings_of, worst
from tgfast.figure.solver import SOLVED, solve
from tgfast.kernels.drawing import DISTINCT, DRAWN, EQUAL, Flags, Integers, Places, Reals

# How far a draw strays from the usual places: from nearly the usual figure to ignoring it.
_SPREADS = np.array([0.04, 0.12, 0.3, 0.3, 0.6, 1.0, 1.5, 3.0])
# One start for the solver costs about as much as this many plain draws.
_DRAWS_PER_START = 8
# A solution more cramped than this is taken for one on its way to collapsing.
_COLLAPSED = 3e-4


@dataclass(frozen=True)
class Obstacle:
    """What stopped the draw that got furthest: an instruction, a check, or cramped points."""

    progress: tuple[int, int]
    points: Places
    stop: tuple[int, int] | None = None
    check: Check | None = None


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(seed % 2**64)


class Sampler:
    """Points before `trusted` are someone else's, and are accepted however cramped they are."""

    def __init__(
        self, program: Program, random: np.random.Generator, budget: Budget, trusted: int = 0
    ) -> None:
        self.program = program
        self.obstacle: Obstacle | None = None
        self.has_tried = False  # whether a whole batch was drawn before the deadline
        self._random = random
        self._budget = budget
        self._trusted = trusted
        # On given points a constraint that is a theorem is only as exact as they are.
        exactness = EQUAL if program.given else SOLVED
        self._stages: list[tuple[list[Check], Callable[[Reals], Flags]]] = [
            (program.constraints, lambda residuals: worst(residuals) < exactness),
            (program.seeds, lambda residuals: worst(residuals) < EQUAL),
            (program.conditions, all_positive),
        ]
        # The clock is read between calls, so a huge program draws fewer figures in each.
        probes = len(program.continuous) * program.solving[0] if program.constraints else 0
        cost = max(len(program.code), probes / _DRAWS_PER_START, 1)
        self._most_rows = max(int(WORK / cost), _DRAWS_PER_START)
        usual = [each.usual for each in program.tape.parameters]
        self._has_usual = np.array([value is not None for value in usual], np.bool_)
        self._usual = np.array([value or 0.0 for value in usual])

    def fresh(self, count: int) -> Batch:
        return self.guided(np.full((count, len(self.program.names)), np.nan, np.complex128))

    def guided(self, guides: Places) -> Batch:
        """A draw for each row of guides, at random wherever they say nothing."""
        guides = guides[: self._most_rows]
        spreads = np.where(self._has_usual, self._random.choice(_SPREADS, (len(guides), 1)), 1)
        parameters = self._usual + spreads * self._random.standard_normal(spreads.shape)
        return self._settle(parameters, guides, follow=True)

    def around(self, parents: Batch, count: int) -> Batch:
        """Figures near these, on the same branches."""
        count = min(count, self._most_rows)
        parents = parents[np.arange(count) % len(parents)]
        noise = self._random.standard_normal(parents.parameters.shape)
        noise *= np.exp(self._random.uniform(math.log(0.01), math.log(0.4), (count, 1)))
        return self._settle(parents.parameters + noise, parents.points, follow=False)

    def _run(
        self, parameters: Reals, guides: Places, follow: bool = False, solving: bool = False
    ) -> Draws:
        program = self.program
        self._budget.charge(len(parameters), program.solving[0] if solving else len(program.code))
        return program.run(parameters, guides, follow, solving)

    def _settle(self, parameters: Reals, guides: Places, follow: bool) -> Batch:
        draws = self._run(parameters, guides, follow)
        if self.program.constraints and len(starts := self._promising(draws)):
            guides = guides[starts]
            parameters = solve(
                lambda trial, rows: self._run(trial, guides[rows], solving=True).readings,
                parameters[starts],
                self.program.continuous,
                self._budget.is_late,
            )
            draws = self._run(parameters, guides)
        self.has_tried |= not self._budget.is_late()
        return self._sift(parameters, draws)

    def _promising(self, draws: Draws) -> Integers:
        """Starts for the solver: those that can be drawn, first those that meet the conditions."""
        residuals = worst(readings_of(self.program.constraints, draws.readings))
        rows = np.flatnonzero(np.isfinite(residuals))
        meets = all_positive(readings_of(self.program.conditions, draws.readings[rows]))
        return rows[np.argsort(~meets, kind="stable")[: -(-len(residuals) // _DRAWS_PER_START)]]

    def _sift(self, parameters: Reals, draws: Draws) -> Batch:
        program = self.program
        is_sound = draws.stops[:, 1] == DRAWN
        for checks, passes in self._stages:
            is_sound &= passes(readings_of(checks, draws.readings))
        points = draws.points[is_sound]
        self._budget.charge(len(points), len(program.names) ** 2 // 4)
        separation, twins, _, _ = spacing(points, program.may_coincide, self._trusted)
        goals = readings_of(program.goals, draws.readings)[is_sound]
        batch = Batch(parameters[is_sound], points, goals, separation, twins)
        was_solved = bool(program.constraints) and not program.given
        batch = batch[separation > (_COLLAPSED if was_solved else DISTINCT)]
        if not len(batch) and len(parameters):
            obstacle = self._furthest(draws)
            if self.obstacle is None or obstacle.progress > self.obstacle.progress:
                self.obstacle = obstacle
        return batch

    def _furthest(self, draws: Draws) -> Obstacle:
        alive = draws.stops[:, 1] == DRAWN
        if not alive.any():
            step = int(draws.stops[:, 0].max())
            rows = np.flatnonzero(draws.stops[:, 0] == step)
            cause = int(np.bincount(draws.stops[rows, 1]).argmax())
            return Obstacle((0, step), draws.points[rows[0]], stop=(step, cause))
        for stage, (checks, passes) in enumerate(self._stages):
            for index, check in enumerate(checks):
                survivors = alive & passes(draws.readings[:, check.columns])
                if not survivors.any():
                    return Obstacle((1 + stage, index), draws.points[alive.argmax()], check=check)
                alive = survivors
        return Obstacle((1 + len(self._stages), 0), draws.points[alive.argmax()])
