"""Drawing many figures of a program, keeping the sound ones, and noting what stops the rest."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tgfast.figure.batch import Batch, spacing, suspects
from tgfast.figure.budget import WORK, Budget
from tgfast.figure.program import Check, Draws, Program, Stage, all_positive, columns_of, worst
from tgfast.figure.solver import SOLVED, solve
from tgfast.kernels.numeric.interpreter import DRAWN, FREE, Flags, Integers, Places, Reals
from tgfast.language.facts import Condition
from tgfast.tolerances import DISTINCT, EQUAL, ROUNDING

# How far a draw strays from the usual places: from nearly the usual figure to ignoring it.
_SPREADS = np.array([0.04, 0.12, 0.3, 0.3, 0.6, 1.0, 1.5, 3.0])
# One start for the solver costs about as much as this many plain draws.
_DRAWS_PER_START = 8
# A solution more cramped than this is taken for one on its way to collapsing.
COLLAPSED = 3e-4
_NEAR = 0.02
_ROOMY = 1e-3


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
        self.cramped: Batch | None = None  # too cramped to keep, but the goals seem to fail there
        self.has_tried = False  # whether a whole batch was drawn before the deadline
        self.random = random
        self.budget = budget
        self._trusted = trusted
        self.least_separation = COLLAPSED if program.constraints and not program.given else DISTINCT
        # On given points a constraint that is a theorem is only as exact as they are.
        exactness = EQUAL if program.given else SOLVED
        self._tests: list[tuple[list[Check], Callable[[Reals], Flags]]] = [
            (program.constraints, lambda residuals: worst(residuals) < exactness),
            (program.seeds, lambda residuals: worst(residuals) < EQUAL),
            (program.conditions, all_positive),
        ]
        self._columns = [columns_of(checks) for checks, _ in self._tests]
        self._goal_columns = columns_of(program.goals)
        self._observed = columns_of(
            check for check in program.goals if isinstance(check.subject, Condition)
        )
        # The clock is read between calls, so a huge program draws fewer figures in each.
        probes = len(program.continuous) * program.solving.length if program.constraints else 0
        cost = max(len(program.code), probes / _DRAWS_PER_START, 1)
        self.most_rows = max(int(WORK / cost), _DRAWS_PER_START)
        usual = [each.usual for each in program.tape.parameters]
        self._has_usual = np.array([value is not None for value in usual], np.bool_)
        self._usual = np.array([value or 0.0 for value in usual])

    def fresh(self, count: int) -> Batch:
        return self.guided(np.full((count, len(self.program.names)), np.nan, np.complex128))

    def guided(self, guides: Places) -> Batch:
        """A draw for each row of guides, at random wherever they say nothing."""
        guides = guides[: self.most_rows]
        return self._settle(self.usual_parameters(len(guides)), guides, follow=True)

    def around(self, parents: Batch, count: int) -> Batch:
        """Figures near these, on the same branches."""
        count = min(count, self.most_rows)
        parents = parents[np.arange(count) % len(parents)]
        noise = self.random.standard_normal(parents.parameters.shape)
        noise *= np.exp(self.random.uniform(math.log(0.01), math.log(0.4), (count, 1)))
        return self._settle(parents.parameters + noise, parents.points, follow=False)

    def usual_parameters(self, count: int) -> Reals:
        spreads = np.where(self._has_usual, self.random.choice(_SPREADS, (count, 1)), 1)
        parameters: Reals = self._usual + spreads * self.random.standard_normal(spreads.shape)
        return parameters

    def wide_parameters(self, count: int) -> Reals:
        """Far from the usual figures: thin shapes, huddled points, and the ends of curves."""
        random, shape = self.random, (count, len(self._usual))
        is_far = random.random(shape) < random.choice([0.1, 0.5], (count, 1))
        parameters = random.standard_normal(shape) * np.where(is_far, 4, 1)
        xs = self.program.code[self.program.code[:, 0] == FREE, 3]
        if len(xs):
            shape = (count, len(xs))
            x, y = random.standard_normal((2, *shape))
            places = x + 1j * y * self._shrinkings((count, 1), 0.3)
            others = np.take_along_axis(places, random.integers(len(xs), size=shape), axis=1)
            places = others + (places - others) * self._shrinkings(shape, 0.25)
            parameters[:, xs], parameters[:, xs + 1] = places.real, places.imag
        return parameters

    def varied_parameters(self, parents: Reals, count: int, reach: float = 1.0) -> Reals:
        """Those of the parents in turn, moved by up to about `reach`, on the same branches."""
        parameters = parents[np.arange(count) % len(parents)]
        movable = self.program.continuous
        noise = self.random.standard_normal((count, len(movable)))
        parameters[:, movable] += noise * reach * 10 ** self.random.uniform(-2, 0, (count, 1))
        return parameters

    def settle(self, parameters: Reals) -> Batch:
        """The sound figures that the solver reaches from these parameters."""
        return self.sift(self.solved(parameters))[0]

    def polish(self, parameters: Reals) -> Batch:
        """As `settle`, for those that nearly meet the constraints already."""
        residuals = self.run(parameters).readings[:, self.program.constraint_columns]
        return self.settle(parameters[worst(residuals) < _NEAR])

    def solved(
        self, parameters: Reals, guides: Places | None = None, movable: Integers | None = None
    ) -> Reals:
        program = self.program
        movable = program.continuous if movable is None else movable
        if not program.constraints or not len(parameters):
            return parameters

        def residuals(trial: Reals, rows: Integers) -> Reals:
            draws = self.run(trial, None if guides is None else guides[rows], until=program.solving)
            return draws.readings[:, program.constraint_columns]

        return solve(residuals, parameters, movable, self.budget.is_late)

    def sift(self, parameters: Reals, draws: Draws | None = None) -> tuple[Batch, Integers]:
        """The sound figures among these, and their rows."""
        program, draws = self.program, draws or self.run(parameters)
        is_sound = draws.stops[:, 1] == DRAWN
        for (_, passes), columns in zip(self._tests, self._columns, strict=True):
            is_sound &= passes(draws.readings[:, columns])
        rows = np.flatnonzero(is_sound)
        points, readings = draws.points[rows], draws.readings[rows]
        self.budget.charge(len(points), len(program.names) ** 2 // 4)
        separation, coinciding, _, _ = spacing(points, program.may_coincide, self._trusted)
        readings[:, self._observed] = _shortfalls(readings[:, self._observed])
        goals = readings[:, self._goal_columns]
        if (
            not program.constraints
        ):  # no accident, but a whole branch, leaves a goal without meaning
            goals[np.isnan(goals) & (separation > _ROOMY)[:, None]] = 1
        batch = Batch(parameters[rows], points, goals, separation, coinciding)
        is_roomy = separation > self.least_separation
        self.cramped = suspects(batch[~is_roomy], self.cramped)
        if not is_roomy.any() and len(parameters):
            obstacle = self._furthest(draws)
            if self.obstacle is None or obstacle.progress > self.obstacle.progress:
                self.obstacle = obstacle
        return batch[is_roomy], rows[is_roomy]

    def run(
        self,
        parameters: Reals,
        guides: Places | None = None,
        follow: bool = False,
        until: Stage | None = None,
    ) -> Draws:
        program = self.program
        if guides is None:
            guides = np.full((len(parameters), len(program.names)), np.nan, np.complex128)
        self.budget.charge(len(parameters), until.length if until else len(program.code))
        return program.run(parameters, guides, follow, until)

    def _shrinkings(self, shape: tuple[int, int], share: float) -> Reals:
        factors = 10 ** self.random.uniform(-3.7, 0, shape)
        return np.where(self.random.random(shape) < share, factors, 1)

    def _settle(self, parameters: Reals, guides: Places, follow: bool) -> Batch:
        draws = self.run(parameters, guides, follow)
        if self.program.constraints and len(starts := self._promising(draws)):
            guides = guides[starts]
            parameters = self.solved(parameters[starts], guides)
            draws = self.run(parameters, guides)
        self.has_tried |= not self.budget.is_late()
        return self.sift(parameters, draws)[0]

    def _promising(self, draws: Draws) -> Integers:
        """Starts for the solver: those that can be drawn, first those that meet the conditions."""
        residuals = worst(draws.readings[:, self.program.constraint_columns])
        rows = np.flatnonzero(np.isfinite(residuals))
        meets = all_positive(draws.readings[rows][:, self.program.condition_columns])
        return rows[np.argsort(~meets, kind="stable")[: -(-len(residuals) // _DRAWS_PER_START)]]

    def _furthest(self, draws: Draws) -> Obstacle:
        alive = draws.stops[:, 1] == DRAWN
        if not alive.any():
            step = int(draws.stops[:, 0].max())
            rows = np.flatnonzero(draws.stops[:, 0] == step)
            cause = int(np.bincount(draws.stops[rows, 1]).argmax())
            return Obstacle((0, step), draws.points[rows[0]], stop=(step, cause))
        for stage, (checks, passes) in enumerate(self._tests):
            for index, check in enumerate(checks):
                survivors = alive & passes(draws.readings[:, check.columns])
                if not survivors.any():
                    return Obstacle((1 + stage, index), draws.points[alive.argmax()], check=check)
                alive = survivors
        return Obstacle((1 + len(self._tests), 0), draws.points[alive.argmax()])


def _shortfalls(margins: Reals) -> Reals:
    """An observation's residual: 0 if it is met, and EQUAL, which decides nothing, if barely."""
    is_tie = np.abs(margins) < ROUNDING
    shortfalls = np.where(is_tie | np.isnan(margins), 1, np.maximum(-margins, 0))
    return np.where(~is_tie & (np.abs(margins) <= DISTINCT), EQUAL, shortfalls)
