"""Draw many figures of a problem without regard to its goals, then judge the goals on them."""

from dataclasses import replace

import numpy as np

from tgfast.figure.batch import Batch, best_first, varied
from tgfast.figure.budget import Budget, LateError
from tgfast.figure.frame import Frame, centred
from tgfast.figure.judging import failing, holding, refutation
from tgfast.figure.obstacles import explain
from tgfast.figure.pinned import survey_pinned
from tgfast.figure.placing import warm_up
from tgfast.figure.program import Program
from tgfast.figure.questions import answer, why_unanswered
from tgfast.figure.results import Figure, Survey
from tgfast.figure.sampling import Sampler, generator
from tgfast.figure.values import discrepancy, empty_segment
from tgfast.language.errors import InputError
from tgfast.language.facts import Claim, Goal, Question
from tgfast.language.notation import describe
from tgfast.language.problem import Problem

_FIRST_DRAWS = 256
_FURTHER_DRAWS = 1024
_GUIDED_DRAWS = 32
_ENOUGH_FIGURES = 16
# Goals that fail elsewhere must hold in this many figures, or they may have held by accident.
_WITNESSES = 4
_GOOD_SEPARATION = 0.01
_POLISHING_ROUNDS = 4
_MOST_FIGURES = 4


def survey(problem: Problem, seed: int = 0, time_limit: float = 60.0) -> Survey:
    """The same seed gives the same survey, unless the time limit cuts it short."""
    warm_up()
    try:
        result = _survey(problem, generator(seed), Budget(time_limit))
    except LateError:
        return Survey("late", message="the time ran out before a figure was drawn")
    except InputError as error:
        return Survey("invalid", message=str(InputError(error.cause, problem.origin)))
    # Such a goal may well be true, as AM + MN = AN is, but no fact can say it.
    for goal in problem.goals if result.status == "refuted" else ():
        if flaw := empty_segment(goal, result.figures[0].points):
            cause = f"`{describe(goal)}` uses a segment of no length: {flaw}; leave it out"
            return Survey("invalid", message=str(InputError(cause, problem.origin)))
    return result


def _survey(problem: Problem, random: np.random.Generator, budget: Budget) -> Survey:
    if problem.pinned:
        return survey_pinned(problem, random, budget)
    surveyor = _Surveyor(problem, random, budget)
    if any(isinstance(goal, Question) for goal in problem.goals):
        answered = surveyor.answer_questions()
        if isinstance(answered, Survey):
            return answered
        surveyor = _Surveyor(answered, random, budget.renewed())
    return surveyor.judge_goals()


class _Surveyor:
    def __init__(self, problem: Problem, random: np.random.Generator, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        self.program = Program(
            (), problem.actions, problem.assumptions, problem.conditions, problem.goals, budget
        )
        self.sampler = Sampler(self.program, random, budget)
        self.auxiliary_sampler = None
        if problem.auxiliaries:
            program = Program(problem.points, problem.auxiliaries)
            self.auxiliary_sampler = Sampler(program, random, budget)
        self.drawn = self.sampler.fresh(_FIRST_DRAWS)
        while len(self.drawn) < _ENOUGH_FIGURES and not budget.is_spent():
            self.drawn += self.sampler.fresh(_FURTHER_DRAWS)
        if not self.sampler.has_tried:
            raise LateError
        self.frame = Frame.around(problem.coordinates)
        self.suggested = self.drawn[:0]
        if problem.coordinates:
            guides = self.frame.guides(self.program.names, problem.coordinates, _GUIDED_DRAWS)
            self.suggested = self._ranked(self.sampler.guided(guides))[:1]

    def answer_questions(self) -> Problem | Survey:
        figures = self._proper(self.drawn + self.suggested)
        if not len(figures):
            return self._unconstructible(self.sampler)
        figures = figures.roomiest_first()
        goals: list[Goal] = []
        for index, goal in enumerate(self.problem.goals):
            if isinstance(goal, Question):
                values = figures.goals[:, self.program.goal_columns(index).start]
                if (claim := answer(goal, values)) is None:
                    message = why_unanswered(goal, values)
                    return Survey("refuted", self._figures(figures[:1]), (0, len(figures)), message)
                goal = claim
            goals.append(goal)
        return replace(self.problem, goals=tuple(goals))

    def judge_goals(self) -> Survey:
        latest = self.drawn + self.suggested
        while not (figures := self._choose(latest)) and not self.budget.is_spent():
            latest = self.sampler.fresh(_FURTHER_DRAWS)
            self.drawn += latest
        suggested = self._with_auxiliaries(self._holders(self.suggested), self.frame)
        judged = self._proper(self.drawn + self.suggested)
        held, counterexamples = int(holding(judged).sum()), judged[failing(judged)]
        holds_in = (held, held + len(counterexamples))
        message = ""
        if len(counterexamples):
            figure, goal = self._counterexample(counterexamples)
            where = f"in only some configurations ({held} of {holds_in[1]} figures)"
            message = (
                f"the goal holds {where if figures else 'only at the given coordinates'}; "
                f"in another figure, {discrepancy(goal, figure.points)}"
            )
        if len(suggested):
            figures += self._figures(suggested[:1], self.frame if self.frame.is_faithful else None)
        if figures:
            return Survey("holds", figures, holds_in, message)
        if self.auxiliary_sampler and self.auxiliary_sampler.obstacle:
            return replace(self._unconstructible(self.auxiliary_sampler), holds_in=holds_in)
        if len(counterexamples):
            return Survey("refuted", (figure,), (0, holds_in[1]), refutation(goal, figure.points))
        if len(judged):
            error = InputError("every figure is too ill-conditioned to judge", self.problem.origin)
            return Survey("unconstructible", message=str(error))
        return self._unconstructible(self.sampler)

    def _choose(self, latest: Batch) -> tuple[Figure, ...]:
        """The figures to report, grown from those of these draws in which the goals hold."""
        holders = self._holders(latest)
        for _ in range(_POLISHING_ROUNDS if len(holders) else 0):
            is_good = holders.separation.max() > _GOOD_SEPARATION
            if (is_good and len(holders) >= _WITNESSES) or self.budget.is_late():
                break
            parents = self._ranked(holders)[:_WITNESSES]
            holders += self._holders(self.sampler.around(parents, _FIRST_DRAWS))
        if not len(holders) or (len(holders) < _WITNESSES and failing(self.drawn).any()):
            return ()
        complete = self._with_auxiliaries(holders)
        return self._figures(varied(complete, _MOST_FIGURES)) if len(complete) else ()

    def _with_auxiliaries(self, holders: Batch, frame: Frame | None = None) -> Batch:
        """Best first. With a frame, the problem's coordinates guide the auxiliaries too."""
        sampler = self.auxiliary_sampler
        if sampler is None or not len(holders):
            return self._ranked(holders)
        wishes = self.problem.coordinates if frame else {}
        guides = (frame or Frame()).guides(sampler.program.names, wishes, _FIRST_DRAWS)
        rows = np.arange(len(guides)) % len(holders)
        guides[:, : sampler.program.given] = holders.roomiest_first().points[rows]
        return self._ranked(sampler.guided(guides).with_fewest_twins())

    def _proper(self, batch: Batch) -> Batch:
        """Without twins that other figures keep apart, unless the problem is about such."""
        if self.program.says_same:
            return batch
        return batch[batch.twins <= self.drawn.twins.min(initial=np.inf)]

    def _holders(self, batch: Batch) -> Batch:
        return self._proper(batch[holding(batch)])

    def _ranked(self, batch: Batch) -> Batch:
        return best_first(batch, is_solved=bool(self.program.constraints))

    def _figures(self, batch: Batch, frame: Frame | None = None) -> tuple[Figure, ...]:
        names = (self.auxiliary_sampler or self.sampler).program.names[: batch.points.shape[1]]
        rows = batch.points if frame else map(centred, batch.points)
        coordinates = (frame or Frame()).coordinates
        return tuple(Figure.of(self.problem, coordinates(names, row)) for row in rows)

    def _counterexample(self, figures: Batch) -> tuple[Figure, Claim]:
        """For the goal that fails most often, since the others may depend on the configuration."""
        failures = [
            (failing(figures, self.program.goal_columns(index)), goal)
            for index, goal in enumerate(self.problem.goals)
            if not isinstance(goal, Question)
        ]
        rows, goal = max(failures, key=lambda failure: failure[0].sum())
        return self._figures(self._ranked(figures[rows])[:1])[0], goal

    def _unconstructible(self, sampler: Sampler) -> Survey:
        if not sampler.has_tried:
            raise LateError
        return Survey("unconstructible", message=str(explain(sampler, self.problem)))
