"""Draw many figures of a problem without regard to its goals, then judge the goals on them."""

from collections.abc import Container, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from tgfast.figure.batch import Batch, failing, holding, nearly_holding, varied
from tgfast.figure.branches import chosen_branches
from tgfast.figure.budget import Budget, LateError
from tgfast.figure.counterexamples import (
    Counterexample,
    counterexample,
    cramped_counterexample,
    exact_rows,
    holds_by_rounding,
    missing,
    stray_counterexample,
)
from tgfast.figure.failed_survey import (
    failure,
    without_answer,
    without_figure,
    without_holder,
)
from tgfast.figure.families import families, signature
from tgfast.figure.figure_pool import FIRST_DRAWS, WITNESSES, FigurePool, populate
from tgfast.figure.given_figure import meets, warm_up
from tgfast.figure.hints import Hints
from tgfast.figure.normalisation import Frame, coordinates
from tgfast.figure.pinned import survey_pinned
from tgfast.figure.program import worst
from tgfast.figure.questions import (
    answer_of,
    answers,
    shared_answers,
    stating,
    values_of,
    why_unprovable,
)
from tgfast.figure.sampler import generator
from tgfast.figure.sign_search import stated_signs
from tgfast.figure.suggestions import suggestion
from tgfast.figure.survey_result import Figure, Survey
from tgfast.language.errors import InputError
from tgfast.language.facts import Condition, Goal, Points, Position, Question
from tgfast.language.problem import Action, Problem
from tgfast.tolerances import EQUAL, VANISHING

_GUIDED_DRAWS = 32
_MOST_FIGURES = 4
_MOST_JUDGED = 1024
_BY_ACCIDENT = "; in the drawing it holds only by an accident of where the free points lie"


def survey(problem: Problem, seed: int = 0, time_limit: float = 60.0) -> Survey:
    """The same seed gives the same survey, unless the time limit cuts it short."""
    return Surveyor(problem, seed, time_limit).survey


class Surveyor:
    """Keeps the figures behind a survey, so that a prover can ask more of them.

    If it `takes_decimals`, an answer that no fact states is tested as a decimal, so that a figure
    with another is a counterexample.
    """

    def __init__(
        self,
        problem: Problem,
        seed: int = 0,
        time_limit: float = 60.0,
        takes_decimals: bool = False,
    ) -> None:
        warm_up()
        self._takes_decimals = takes_decimals
        self.is_approximate = False  # whether the goals of its figures state such decimals
        self._problem = replace(problem, chooses_branches=False)
        self._questions = [goal for goal in problem.goals if isinstance(goal, Question)]
        self._random = generator(seed)
        self._pool: FigurePool | None = None  # if the goals hold somewhere
        self._held_as_given = 0
        self._answers: dict[str, list[float]] = {}  # with their values
        self._notes: list[str] = []
        try:
            result = self._survey(problem, Budget(time_limit))
        except LateError:
            result = Survey("late", message="the time ran out before a figure was drawn")
        except InputError as error:
            result = Survey("invalid", message=str(InputError(error.cause, problem.origin)))
        self.survey = replace(result, problem=result.problem or self._problem)

    def aim(
        self, signs: Sequence[Position] | None, auxiliaries: Sequence[Action], seconds: float
    ) -> Survey:
        """Seeks a counterexample where a proof's signs change; without a proof, those of the goals.

        Raises LateError if the time is too short for that.
        """
        pool = self._pool
        if pool is None or (self.survey.counterexample and not self._questions):
            return self.survey
        pool.sampler.budget = Budget(seconds)
        pool.spread()
        if signs is None or signs or pool.problem.observations:
            pool.aim([*(signs or ()), *stated_signs(pool.problem)], auxiliaries)
        self.survey = self._judged(pool, self.survey.figures)
        if pool.sampler.budget.is_late() and not self.survey.counterexample:
            raise LateError
        return self.survey

    def examine(self, strays: Sequence[Points]) -> str | None:
        """Judges figures that were found in another way, as on a family that drawing misses.

        Says how a goal fails in one that meets the hypotheses, if there is no counterexample.
        """
        pool = self._pool
        if pool is None or not strays:
            return None
        names, (suspects, misses) = pool.problem.points, missing(pool, strays)
        found = stray_counterexample(pool, suspects)
        if not found and not len(misses):
            return None
        if self._questions:
            for each in shared_answers(self._questions, names, misses.points):
                self._answers.setdefault(each.text, each.values)
        self.survey = self._judged(pool, self.survey.figures, found)
        if self.survey.counterexample:
            return None
        points = coordinates(names, misses.points[0])
        claims = (*pool.problem.goals, *pool.problem.observations)
        missed = (c for c in claims if not isinstance(c, Question) and not meets(c, points))
        return self._failure(next(missed, claims[0]), points)

    def figure_with(self, answer: str) -> Points | None:
        """A roomy one in which the questions have this answer."""
        if self._pool is None or answer not in self._answers:
            return None
        names, figures = self._problem.points, self._pool.figures.roomiest_first().points
        gaps = worst(values_of(self._questions, names, figures) - self._answers[answer])
        return coordinates(names, figures[(gaps < EQUAL).argmax()]) if any(gaps < EQUAL) else None

    def other_families(self, points: Points) -> list[tuple[Figure, ...]]:
        """Figures of each family of solutions, but for the one that these points belong to."""
        pool = self._pool
        if pool is None or not pool.program.constraints:
            return []
        own = signature(
            np.array([complex(*points[name]) for name in self._problem.points]), VANISHING
        )
        others = (members for key, members in families(pool.holders).items() if key != own)
        exact = (each[np.fromiter(exact_rows(pool.problem, each), int)] for each in others)
        return [
            tuple(Figure.of_row(pool.problem, row) for row in varied(each, _MOST_FIGURES).points)
            for each in exact
            if len(each)
        ]

    def suggestion(self, refused: Container[str], others: Sequence["Surveyor"] = ()) -> str | None:
        """A `where` line that fits the figures so far, and those of these narrower statements."""
        populations = [each._pool for each in (*others, self) if each._pool]
        for pool in populations:
            pool.spread()
        holders, failures = (
            np.vstack([batch.points[:_MOST_JUDGED] for batch in batches])
            for batches in zip(
                *((each.holders, each.failures) for each in populations), strict=True
            )
        )
        if not len(holders) or not len(failures):
            return None
        return suggestion(self._problem, populations[-1].program.chosen, holders, failures, refused)

    def _survey(self, problem: Problem, budget: Budget) -> Survey:
        if problem.pinned:
            return survey_pinned(self._problem, self._random, budget)
        pool = populate(self._problem, self._random, budget)
        suggested = self._suggested(pool)
        if not len(pool.figures) and not len(suggested):
            return without_figure(pool)
        # Many starts of the solver are costly, so they wait for `aim` if they can.
        is_needed = self._questions or problem.chooses_branches or not len(pool.holders)
        if is_needed or not pool.program.constraints:
            pool.spread()
        if self._questions:
            answered = self._answered(pool)
            if isinstance(answered, Survey):
                return answered
            pool = answered
        pool.seek_holders()
        if problem.chooses_branches:
            conditions, parameters = chosen_branches(pool)
            if conditions:
                self._problem = replace(
                    self._problem, conditions=(*problem.conditions, *conditions)
                )
                chosen = replace(pool.problem, conditions=self._problem.conditions)
                pool = pool.restated(chosen, parameters)
        if len(suggested):
            suggested = self._suggested(pool)
        suggested = suggested[holding(suggested)]
        if is_accident := self._is_accident(pool, suggested):
            suggested = suggested[:0]
        if (nearly_holding(pool.holders) or holds_by_rounding(pool)) and not len(suggested):
            refuted = without_holder(pool)
            if refuted.status == "refuted":
                return replace(refuted, message=refuted.message + _BY_ACCIDENT * is_accident)
        figures = self._figures(pool, suggested)
        if not figures:
            failed = without_holder(pool)
            return replace(failed, message=failed.message + _BY_ACCIDENT * is_accident)
        self._pool, self._held_as_given = pool, len(suggested)
        return self._judged(pool, figures)

    def _suggested(self, pool: FigurePool) -> Batch:
        """The figure that the problem's coordinates suggest, if there is one."""
        if not (places := self._problem.coordinates):
            return pool.figures[:0]
        guides = Frame.around(places).guides(pool.program.names, places, _GUIDED_DRAWS)
        figures = pool.ranked(pool.sampler.guided(guides))[:1]
        figures = figures[pool.is_proper(figures)]
        if not len(pool.figures) and len(figures):
            pool.add(
                pool.sampler.settle(pool.sampler.varied_parameters(figures.parameters, FIRST_DRAWS))
            )
        return figures

    def _is_accident(self, pool: FigurePool, suggested: Batch) -> bool:
        """Whether the goals hold in a saved drawing, but not once its points move a little."""
        transcript, sampler = self._problem.transcript, pool.sampler
        if not (transcript and transcript.is_drawing and len(suggested)):
            return False
        moved = sampler.settle(sampler.varied_parameters(suggested.parameters, _GUIDED_DRAWS, 0.1))
        return bool(failing(moved).any() and not holding(moved).any())

    def _answered(self, pool: FigurePool) -> FigurePool | Survey:
        """The statement with the commonest answer that can be proved in place of its questions."""
        found = answers(pool, self._questions)
        if not found:
            pool.aim(stated_signs(pool.problem))
            found = answers(pool, self._questions)
        proved = next((each for each in found if each.claims), None)
        if not proved and found and self._takes_decimals:
            decimals = map(stating, self._questions, map(Fraction, found[0].values))
            proved, self.is_approximate = found[0]._replace(claims=list(decimals)), True
        if proved:
            self._answers[proved.text] = proved.values
            stated = iter(proved.claims or ())
            goals = (next(stated) if isinstance(g, Question) else g for g in pool.problem.goals)
            return pool.restated(replace(pool.problem, goals=tuple(goals)))
        if not found:
            return without_answer(pool, self._questions)
        figure = Figure.of_row(pool.problem, pool.ranked(pool.figures).points[0])
        texts = tuple(each.text for each in found)
        return Survey("open", (figure,), message=why_unprovable(found), answers=texts)

    def _figures(self, pool: FigurePool, suggested: Batch) -> tuple[Figure, ...]:
        """Those to prove on, with all the hints that can be drawn."""
        holders = pool.holders
        if len(holders) < WITNESSES and len(pool.failures):
            holders = holders[:0]
        frame = Frame.around(self._problem.coordinates)

        def complete() -> tuple[Figure, ...]:
            return self._complete(pool, holders) + self._complete(pool, suggested, frame)[:1]

        figures = complete()
        while not figures and self._problem.auxiliaries and len(holders + suggested):
            hints = Hints(self._problem, self._random, pool.sampler.budget)
            hints.drop_undrawable((holders + suggested).roomiest_first().points[:_MOST_JUDGED])
            # Where each could be drawn, but only by luck, the last one goes.
            kept = hints.auxiliaries[: len(self._problem.auxiliaries) - 1]
            self._problem = replace(self._problem, auxiliaries=kept)
            self._notes += hints.notes
            figures = complete()
        return figures

    def _complete(
        self, pool: FigurePool, holders: Batch, frame: Frame | None = None
    ) -> tuple[Figure, ...]:
        names, batch = self._problem.points, holders
        if self._problem.auxiliaries and len(holders):
            hints = Hints(self._problem, self._random, pool.sampler.budget)
            names, starts = hints.names, holders.roomiest_first().points
            batch = hints.drawn_on(starts[:FIRST_DRAWS], frame)
            if not len(batch):
                batch = hints.drawn_on(np.resize(starts, (_MOST_JUDGED, starts.shape[1])), frame)
        if not len(batch):
            return ()
        rows = varied(pool.ranked(batch), _MOST_FIGURES).points
        if frame and frame.is_faithful:
            return tuple(Figure.of(pool.problem, frame.coordinates(names, row)) for row in rows)
        return tuple(Figure.of_row(pool.problem, row, names) for row in rows)

    def _failure(self, goal: Goal | Condition, points: Points) -> str:
        """A decimal answer is not quoted, since its claim has it as a long fraction."""
        if self.is_approximate and goal not in (*self._problem.goals, *self._problem.observations):
            values = values_of(self._questions, list(points), Frame().guides(list(points), points))
            return f"the answer is {answer_of(self._questions, values[0]).text}"
        return failure(goal, points)

    def _judged(
        self, pool: FigurePool, figures: tuple[Figure, ...], known: Counterexample | None = None
    ) -> Survey:
        found = counterexample(pool, pool.failures) or known or cramped_counterexample(pool)
        held = len(pool.holders) + self._held_as_given
        if self._questions:
            self._answers |= {each.text: each.values for each in answers(pool, self._questions)}
        texts = tuple(self._answers)
        counts = (held, held + len(pool.failures) * bool(found))
        notes = [*self._notes]
        if found:
            where = f"in only some configurations ({counts[0]} of {counts[1]} figures)"
            where = where if len(pool.holders) else "only at the given coordinates"
            where = f"the goal holds {where}"
            if len(texts) > 1:
                where = f"the answer depends on the figure: {' or '.join(texts)}"
            notes.append(f"{where}; in another figure, {self._failure(found.claim, found.points)}")
        example = Figure.of(pool.problem, found.points) if found else None
        return Survey("holds", figures, counts, "; ".join(notes), self._problem, example, texts)
