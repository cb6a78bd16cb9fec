"""All the figures that have been found of one statement, and the ways to find more."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tgfast.figure.batch import Batch, best_first, failing, holding, spacing, suspects
from tgfast.figure.budget import Budget, LateError
from tgfast.figure.degeneracy import degeneracies
from tgfast.figure.families import distance_from, families
from tgfast.figure.program import Draws, Program, columns_of, worst
from tgfast.figure.sampler import Sampler
from tgfast.figure.sign_search import aimed, stated_signs
from tgfast.figure.soft_constraints import point_by_point, steered
from tgfast.kernels.numeric.interpreter import DRAWN, READ, REQUIRE, Flags, Integers, Reals
from tgfast.language.facts import Condition, Points, Position, Question
from tgfast.language.problem import Action, Problem
from tgfast.tolerances import DISTINCT, EQUAL, VISIBLE

FIRST_DRAWS = 256
ENOUGH_FIGURES = 16
# Goals that fail elsewhere must hold in this many figures, or they may have held by accident.
WITNESSES = 4
_GOOD_SEPARATION = 0.01
_POLISHING_ROUNDS = 4
_FURTHER_DRAWS = 1024
_WIDE_DRAWS = 512
_STARTS = 48
_SPREADING_ROUNDS = 2
_MOST_FAMILIES = 4
_REPULSION = 0.08
_LEAST_MARGIN = 1e-8  # of a requirement, in a figure that was not drawn
_PERSISTENCE = 8  # allowances of work, before a figure that must be solved for is given up


class FigurePool:
    """No figure follows given coordinates. If `may_coincide`, free points may fall on others."""

    def __init__(
        self,
        problem: Problem,
        random: np.random.Generator,
        budget: Budget,
        may_coincide: bool = False,
    ) -> None:
        self.problem, self._may_coincide = problem, may_coincide
        self.program = self._program((), budget)
        self.sampler = Sampler(self.program, random, budget)
        self.figures = self.sampler.settle(self.sampler.usual_parameters(0))
        self.is_spread = False
        self.cleared: set[bytes] = set()  # figures in which the checker has found no goal false
        self._fewest = np.iinfo(np.int64).max  # degeneracies

    def restated(self, problem: Problem, more: Reals | None = None) -> "FigurePool":
        """The same figures, as far as they meet a statement with the same actions."""
        other = FigurePool(
            problem, self.sampler.random, self.sampler.budget.renewed(), self._may_coincide
        )
        parameters = self.figures.parameters
        if more is not None:
            parameters = np.vstack([parameters, more])
        other.add(other.sampler.sift(parameters)[0])
        other.is_spread = self.is_spread and problem.conditions == self.problem.conditions
        other.sampler.has_tried = self.sampler.has_tried
        return other

    @property
    def holders(self) -> Batch:
        return self.figures[holding(self.figures)]

    @property
    def failures(self) -> Batch:
        return self.figures[failing(self.figures)]

    @property
    def doubtful(self) -> Batch:
        """Figures that are too cramped to judge in floating point. The checker can."""
        batch = suspects(self.figures[~failing(self.figures)], self.sampler.cramped)
        return batch[self.is_proper(batch)]

    def add(self, batch: Batch) -> Batch:
        """Keeps the least degenerate figures, and returns those of them that are new."""
        counts = degeneracies(self.program, batch.points)
        if counts.min(initial=self._fewest) < self._fewest:
            self._fewest, self.figures = int(counts.min()), batch[:0]
        batch = batch[counts <= self._fewest]
        self.figures += batch
        return batch

    def is_proper(self, batch: Batch) -> Flags:
        return degeneracies(self.program, batch.points) <= self._fewest

    def is_degenerate(self) -> bool:
        """Whether every solution found is more degenerate than the actions alone make it."""
        if not self.program.constraints:
            return False
        draws = self.sampler.run(self.sampler.usual_parameters(FIRST_DRAWS))
        unsolved = degeneracies(self.program, draws.points[draws.stops[:, 1] == DRAWN])
        return bool(unsolved.min(initial=self._fewest) < self._fewest)

    def fill(self) -> None:
        """Draws until there are enough figures, or the work is spent."""
        sampler = self.sampler
        self.add(sampler.fresh(FIRST_DRAWS))
        persistence = _PERSISTENCE if self.program.constraints else 1
        while len(self.figures) < ENOUGH_FIGURES and not sampler.budget.is_spent(persistence):
            self.draw_more()
        if not sampler.has_tried:
            raise LateError

    def draw_more(self) -> None:
        if not self.program.constraints:
            self.add(self.sampler.fresh(_FURTHER_DRAWS))
            self._draw_widely()
        if self.program.constraints or len(self.figures) < ENOUGH_FIGURES:
            self._solve()

    def spread(self) -> None:
        """Draws far from the usual figures, and starts the solver from many places."""
        if self.is_spread:
            return
        if self.program.constraints:
            for _ in range(_SPREADING_ROUNDS):
                self._solve()
            self._leave_families()
        else:
            self._draw_widely()
            if self.problem.conditions and len(self.figures) < FIRST_DRAWS // 2:
                self._solve()
        self.is_spread = not self.sampler.budget.is_late()

    def aim(self, signs: Sequence[Position], auxiliaries: Sequence[Action] = ()) -> None:
        """Adds figures with other signs. These may be about auxiliary points too."""
        own = set(self.problem.points)
        plain = [sign for sign in signs if own.issuperset(sign.points)]
        self.add(aimed(self.sampler, self.figures, plain, self._is_decisive))
        others = [sign for sign in signs if sign not in plain]
        if others and not self._is_decisive(self.figures):
            budget, count = self.sampler.budget, self.figures.parameters.shape[1]
            sampler = Sampler(self._program(auxiliaries, budget), self.sampler.random, budget)
            sampler.least_separation = 0  # the statement's own sampler judges that
            parameters = sampler.usual_parameters(min(len(self.figures), sampler.most_rows))
            parameters[:, :count] = self.figures.parameters[: len(parameters)]
            reached = aimed(sampler, sampler.settle(parameters), others, self._is_decisive)
            self.add(self.sampler.sift(reached.parameters[:, :count].copy())[0])

    def redrawn(self, figures: Sequence[Points]) -> Batch:
        """Those that meet the statement, even if they are too cramped for drawing to keep."""
        program = self._program((), Budget())
        margins = [*_read_requirements(program), *program.condition_columns]
        sampler = Sampler(program, self.sampler.random, Budget())
        guides = np.array([[complex(*each[name]) for name in program.names] for each in figures])
        parameters = sampler.usual_parameters(len(guides))

        def errors(draws: Draws) -> Reals:
            return worst(draws.readings[:, program.constraint_columns])

        rough = errors(sampler.run(parameters, guides, follow=True))
        rows = (rough >= EQUAL) & (rough < DISTINCT)
        parameters[rows] = sampler.solved(parameters[rows], guides[rows])
        draws = sampler.run(parameters, guides)
        separation, coinciding, _, _ = spacing(draws.points, program.may_coincide)
        for check in program.goals:  # a computation says nothing of what is only observed
            if isinstance(check.subject, Condition):
                draws.readings[:, check.columns] = 0
        goals = draws.readings[:, columns_of(program.goals)]
        is_met = (draws.stops[:, 1] == DRAWN) & (errors(draws) < EQUAL) & (separation > VISIBLE)
        is_met &= worst(draws.readings[:, columns_of(program.seeds)]) < EQUAL
        is_met &= (draws.readings[:, margins] > _LEAST_MARGIN).all(axis=1)
        batch = Batch(parameters, draws.points, goals, separation, coinciding)[is_met]
        return batch[self.is_proper(batch)]

    def seek_holders(self) -> None:
        """Looks for enough roomy figures in which the goals hold."""
        if not len(self.holders):
            self.aim(stated_signs(self.problem))
        while not len(self.holders) and not self.sampler.budget.is_spent():
            self.draw_more()
        for _ in range(_POLISHING_ROUNDS):
            holders = self.holders
            is_good = len(holders) >= WITNESSES and holders.separation.max() > _GOOD_SEPARATION
            if is_good or not len(holders) or self.sampler.budget.is_late():
                break
            parents = self.ranked(holders).parameters[:WITNESSES]
            count = FIRST_DRAWS // (8 if self.program.constraints else 1)
            self.add(self.sampler.settle(self.sampler.varied_parameters(parents, count, 0.4)))

    def ranked(self, batch: Batch) -> Batch:
        return best_first(batch, is_solved=bool(self.program.constraints))

    def _is_decisive(self, batch: Batch) -> bool:
        """Whether goals plainly fail there, which ends a search unless more values are wanted."""
        if not len(self.holders) or any(isinstance(g, Question) for g in self.problem.goals):
            return False
        return int(failing(batch).sum()) >= ENOUGH_FIGURES

    def _draw_widely(self) -> None:
        sampler = self.sampler
        count = min(_WIDE_DRAWS, sampler.most_rows)
        self.add(sampler.settle(self._starts(count, sampler.wide_parameters(count))))

    def _solve(self) -> None:
        sampler = self.sampler
        together = steered(sampler, self._solver_starts())
        in_turn = point_by_point(sampler, self._drawable(self._start_count))
        self.add(sampler.polish(np.vstack([together, in_turn])))

    def _leave_families(self) -> None:
        """Solves again, repelled from where the goals read as they do, and from each family.

        A large symmetric family attracts nearly every start that is left to itself.
        """
        if not len(self.figures):
            return
        sampler, random = self.sampler, self.sampler.random
        goals = [check for check in self.program.goals if not isinstance(check.subject, Condition)]
        columns = columns_of(goals)
        models = self.holders if len(self.holders) else self.figures
        starts = np.vstack([self._solver_starts(), self._solver_starts()])
        usual = sampler.run(random.choice(models.parameters, len(starts))).readings[:, columns]
        largest = sorted(families(self.figures).values(), key=len, reverse=True)[:_MOST_FAMILIES]
        distances = [distance_from(family.points[0]) for family in largest]
        is_by_goals = np.arange(len(starts)) % 2 == 0 if distances else np.ones(len(starts), bool)
        least = random.uniform(0, _REPULSION, len(starts))

        def margins(draws: Draws, rows: Integers) -> Reals:
            away = worst(draws.readings[:, columns] - usual[rows])
            points = draws.points[~is_by_goals[rows]]
            if len(points):
                away[~is_by_goals[rows]] = np.min([each(points) for each in distances], axis=0)
            return (away - least[rows])[:, None]

        self.add(sampler.polish(steered(sampler, starts, margins)))

    @property
    def _start_count(self) -> int:
        return max(min(_STARTS, self.sampler.most_rows // 16), 2)

    def _solver_starts(self) -> Reals:
        return self._starts(self._start_count, self._drawable(self._start_count))

    def _drawable(self, count: int) -> Reals:
        """Usual and wide parameters, those first whose constructions can be carried out."""
        sampler = self.sampler
        starts = np.vstack(
            [sampler.usual_parameters(4 * count), sampler.wide_parameters(4 * count)]
        )
        starts = sampler.random.permutation(starts)
        return starts[np.argsort(sampler.run(starts).stops[:, 1] != DRAWN, kind="stable")[:count]]

    def _starts(self, count: int, fresh: Reals) -> Reals:
        """These, and variations of figures that were found, some on another branch."""
        if not len(self.figures):
            return fresh
        random, choices = self.sampler.random, self.program.choices
        parents = random.permutation(self.figures.parameters)
        varied = self.sampler.varied_parameters(parents, count // 2, reach=2)
        varied[:, choices] *= np.where(random.random((len(varied), len(choices))) < 0.2, -1, 1)
        return np.vstack([fresh, varied])

    def _program(self, auxiliaries: Sequence[Action], budget: Budget) -> Program:
        problem = self.problem
        actions, claims = (*problem.actions, *auxiliaries), (*problem.goals, *problem.observations)
        program = Program((), actions, problem.assumptions, problem.conditions, claims, budget)
        program.may_coincide |= self._may_coincide
        return program


def populate(problem: Problem, random: np.random.Generator, budget: Budget) -> FigurePool:
    """The first figures. If there are none, the problem is drawn in other ways."""
    pool = FigurePool(problem, random, budget)
    pool.fill()
    others = []
    if (rotated := _with_other_curves(problem)) != problem:
        others.append((rotated, False))
    if pool.program.constraints:  # they may put a free point on another
        others.append((problem, True))
    for restated, may_coincide in () if len(pool.figures) or budget.is_late() else others:
        other = FigurePool(restated, random, budget.renewed(), may_coincide)
        with suppress(LateError):
            other.fill()
        if len(other.figures):
            return other
    return pool


def _read_requirements(program: Program) -> range:
    """Makes it read the margins that would stop a thin figure. Returns their new columns."""
    steps = np.flatnonzero(program.code[:, 0] == REQUIRE)
    columns = range(program.width, program.width + len(steps))
    program.code[steps, 0], program.code[steps, 2] = READ, columns
    program.width, program.solving = columns.stop, replace(program.solving, width=columns.stop)
    return columns


def _with_other_curves(problem: Problem) -> Problem:
    """A point on three loci is drawn on the first two, which may be one curve in every solution."""
    actions = (
        replace(action, calls=action.calls[-1:] + action.calls[:-1]) if action.calls[2:] else action
        for action in problem.actions
    )
    return replace(problem, actions=tuple(actions))
