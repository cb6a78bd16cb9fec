"""Draw many figures of a problem without regard to its goals, then judge the goals on them."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from tgfast.figure.batch import Batch, best_first, varied
from tgfast.figure.branches import chosen_branches
from tgfast.figure.budget import Budget, LateError
from tgfast.figure.counterexamples import (
    Counterexample,
    coordinates,
    counterexample,
    cramped_counterexample,
    exact_rows,
)
from tgfast.figure.families import families, signature
from tgfast.figure.frame import Frame, centred
from tgfast.figure.given_figure import holds, warm_up
from tgfast.figure.goals import failure, holding, nearly_holding, refutation
from tgfast.figure.hints import Hints
from tgfast.figure.obstacles import explain, is_conclusive
from tgfast.figure.pinned import survey_pinned
from tgfast.figure.questions import answers, values_of, why_unanswered, why_unprovable
from tgfast.figure.results import Figure, Survey
from tgfast.figure.sample import FIRST_DRAWS, Sample, with_other_curves
from tgfast.figure.sampler import generator
from tgfast.figure.suggestions import suggestion
from tgfast.figure.values import empty_segment, lacking_meaning
from tgfast.kernels.numeric.interpreter import PARALLEL, Places
from tgfast.language.errors import InputError
from tgfast.language.facts import Points, Position, Predicate, Question
from tgfast.language.notation import describe
from tgfast.language.problem import Action, Problem
from tgfast.tolerances import DISTINCT, VANISHING

_GUIDED_DRAWS = 32
# Goals that fail elsewhere must hold in this many figures, or they may have held by accident.
_WITNESSES = 4
_GOOD_SEPARATION = 0.01
_POLISHING_ROUNDS = 4
_MOST_FIGURES = 4
_MOST_TRIPLES = 20  # of each goal or assumption
_MOST_JUDGED = 1024


def survey(problem: Problem, seed: int = 0, time_limit: float = 60.0) -> Survey:
    """The same seed gives the same survey, unless the time limit cuts it short."""
    return Surveyor(problem, seed, time_limit).survey


class Surveyor:
    """Keeps the figures behind a survey, so that a prover can ask more of them."""

    def __init__(self, problem: Problem, seed: int = 0, time_limit: float = 60.0) -> None:
        warm_up()
        self._problem = replace(problem, chooses_branches=False)
        self._questions = [goal for goal in problem.goals if isinstance(goal, Question)]
        self._random = generator(seed)
        self._sample: Sample | None = None  # if the goals hold somewhere
        self._held_as_given = 0
        self._answers: dict[str, None] = {}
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
        sample = self._sample
        if sample is None or (self.survey.counterexample and not self._questions):
            return self.survey
        sample.sampler.budget = Budget(seconds)
        sample.spread()
        if signs is None or signs or sample.problem.observations:
            sample.aim([*(signs or ()), *_stated_signs(sample.problem)], auxiliaries)
        self.survey = self._judged(sample, self.survey.figures)
        if sample.sampler.budget.is_late() and not self.survey.counterexample:
            raise LateError
        return self.survey

    def other_families(self, points: Points) -> list[tuple[Figure, ...]]:
        """Figures of each family of solutions, but for the one that these points belong to."""
        sample = self._sample
        if sample is None or not sample.program.constraints:
            return []
        own = signature(
            np.array([complex(*points[name]) for name in self._problem.points]), VANISHING
        )
        others = (members for key, members in families(sample.holders).items() if key != own)
        exact = (each[np.fromiter(exact_rows(sample.problem, each), int)] for each in others)
        return [
            tuple(_figure(sample.problem, row) for row in varied(each, _MOST_FIGURES).points)
            for each in exact
            if len(each)
        ]

    def suggestion(self, refused: Container[str], others: Sequence["Surveyor"] = ()) -> str | None:
        """A `where` line that fits the figures so far, and those of these narrower statements."""
        samples = [each._sample for each in (*others, self) if each._sample]
        for sample in samples:
            sample.spread()
        holders, failures = (
            np.vstack([batch.points[:_MOST_JUDGED] for batch in batches])
            for batches in zip(*((each.holders, each.failures) for each in samples), strict=True)
        )
        if not len(holders) or not len(failures):
            return None
        return suggestion(self._problem, samples[-1].program.chosen, holders, failures, refused)

    def _survey(self, problem: Problem, budget: Budget) -> Survey:
        if problem.pinned:
            return survey_pinned(self._problem, self._random, budget)
        sample = self._drawn(budget)
        suggested = self._suggested(sample)
        if not len(sample.figures) and not len(suggested):
            return _without_figure(sample)
        # Many starts of the solver are costly, so they wait for `aim` if they can.
        is_needed = self._questions or problem.chooses_branches or not len(sample.holders)
        if is_needed or not sample.program.constraints:
            sample.spread()
        if self._questions:
            answered = self._answered(sample)
            if isinstance(answered, Survey):
                return answered
            sample = answered
        self._seek_holders(sample)
        if problem.chooses_branches:
            conditions, parameters = chosen_branches(sample)
            if conditions:
                self._problem = replace(
                    self._problem, conditions=(*problem.conditions, *conditions)
                )
                chosen = replace(sample.problem, conditions=self._problem.conditions)
                sample = sample.restated(chosen, parameters)
        if len(suggested):
            suggested = self._suggested(sample)
        suggested = suggested[holding(suggested)]
        if nearly_holding(sample.holders) and not len(suggested):
            refuted = _without_holder(sample)
            if refuted.status == "refuted":
                return refuted
        figures = self._figures(sample, suggested)
        if not figures:
            return _without_holder(sample)
        self._sample, self._held_as_given = sample, len(suggested)
        return self._judged(sample, figures)

    def _drawn(self, budget: Budget) -> Sample:
        sample = Sample(self._problem, self._random, budget)
        sample.fill()
        others = []
        if (rotated := with_other_curves(self._problem)) != self._problem:
            others.append((rotated, False))
        if sample.program.constraints:  # they may put a free point on another
            others.append((self._problem, True))
        for problem, has_twins in () if len(sample.figures) or budget.is_late() else others:
            other = Sample(problem, self._random, budget.renewed(), has_twins)
            with suppress(LateError):
                other.fill()
            if len(other.figures):
                return other
        return sample

    def _suggested(self, sample: Sample) -> Batch:
        """The figure that the problem's coordinates suggest, if there is one."""
        if not (places := self._problem.coordinates):
            return sample.figures[:0]
        guides = Frame.around(places).guides(sample.program.names, places, _GUIDED_DRAWS)
        figures = _ranked(sample, sample.sampler.guided(guides))[:1]
        figures = figures[sample.is_proper(figures)]
        if not len(sample.figures) and len(figures):
            sample.add(
                sample.sampler.settle(
                    sample.sampler.varied_parameters(figures.parameters, FIRST_DRAWS)
                )
            )
        return figures

    def _answered(self, sample: Sample) -> Sample | Survey:
        """The statement with the commonest answer that can be proved in place of its questions."""
        found = answers(sample, self._questions)
        if not found:
            sample.aim(_stated_signs(sample.problem))
            found = answers(sample, self._questions)
        if proved := next((each for each in found if each.claims), None):
            self._answers[proved.text] = None
            stated = iter(proved.claims or ())
            goals = (next(stated) if isinstance(g, Question) else g for g in sample.problem.goals)
            return sample.restated(replace(sample.problem, goals=tuple(goals)))
        if not found:
            return _without_answer(sample, self._questions)
        figure = _figure(sample.problem, _ranked(sample, sample.figures).points[0])
        texts = tuple(each.text for each in found)
        return Survey("open", (figure,), message=why_unprovable(found), answers=texts)

    def _seek_holders(self, sample: Sample) -> None:
        if not len(sample.holders):
            sample.aim(_stated_signs(sample.problem))
        while not len(sample.holders) and not sample.sampler.budget.is_spent():
            sample.draw_more()
        for _ in range(_POLISHING_ROUNDS):
            holders = sample.holders
            is_good = len(holders) >= _WITNESSES and holders.separation.max() > _GOOD_SEPARATION
            if is_good or not len(holders) or sample.sampler.budget.is_late():
                break
            parents = _ranked(sample, holders).parameters[:_WITNESSES]
            count = FIRST_DRAWS // (8 if sample.program.constraints else 1)
            sample.add(sample.sampler.settle(sample.sampler.varied_parameters(parents, count, 0.4)))

    def _figures(self, sample: Sample, suggested: Batch) -> tuple[Figure, ...]:
        """Those to prove on, with all the hints that can be drawn."""
        holders = sample.holders
        if len(holders) < _WITNESSES and len(sample.failures):
            holders = holders[:0]
        frame = Frame.around(self._problem.coordinates)

        def complete() -> tuple[Figure, ...]:
            return self._complete(sample, holders) + self._complete(sample, suggested, frame)[:1]

        figures = complete()
        while not figures and self._problem.auxiliaries and len(holders + suggested):
            hints = Hints(self._problem, self._random, sample.sampler.budget)
            hints.drop_undrawable((holders + suggested).roomiest_first().points[:_MOST_JUDGED])
            # Where each could be drawn, but only by luck, the last one goes.
            kept = hints.auxiliaries[: len(self._problem.auxiliaries) - 1]
            self._problem = replace(self._problem, auxiliaries=kept)
            self._notes += hints.notes
            figures = complete()
        return figures

    def _complete(
        self, sample: Sample, holders: Batch, frame: Frame | None = None
    ) -> tuple[Figure, ...]:
        names, batch = self._problem.points, holders
        if self._problem.auxiliaries and len(holders):
            hints = Hints(self._problem, self._random, sample.sampler.budget)
            names, starts = hints.names, holders.roomiest_first().points
            batch = hints.drawn_on(starts[:FIRST_DRAWS], frame)
            if not len(batch):
                batch = hints.drawn_on(np.resize(starts, (_MOST_JUDGED, starts.shape[1])), frame)
        if not len(batch):
            return ()
        rows = varied(_ranked(sample, batch), _MOST_FIGURES).points
        if frame and frame.is_faithful:
            return tuple(Figure.of(sample.problem, frame.coordinates(names, row)) for row in rows)
        return tuple(_figure(sample.problem, row, names) for row in rows)

    def _judged(self, sample: Sample, figures: tuple[Figure, ...]) -> Survey:
        found = counterexample(sample, sample.failures) or cramped_counterexample(sample)
        held = len(sample.holders) + self._held_as_given
        if self._questions:
            self._answers |= dict.fromkeys(each.text for each in answers(sample, self._questions))
        texts = tuple(self._answers)
        counts = (held, held + len(sample.failures) * bool(found))
        notes = [*self._notes]
        if found:
            where = f"in only some configurations ({counts[0]} of {counts[1]} figures)"
            where = where if len(sample.holders) else "only at the given coordinates"
            where = f"the goal holds {where}"
            if len(texts) > 1:
                where = f"the answer depends on the figure: {' or '.join(texts)}"
            notes.append(f"{where}; in another figure, {failure(found.claim, found.points)}")
        example = Figure.of(sample.problem, found.points) if found else None
        return Survey("holds", figures, counts, "; ".join(notes), self._problem, example, texts)


def _stated_signs(problem: Problem) -> list[Position]:
    """The turns and angles among the points of each goal and assumption."""
    signs = []
    for statement in (*problem.goals, *problem.observations, *problem.assumptions):
        triples = combinations(dict.fromkeys(statement.points), 3)
        signs += [Position("counter_clockwise", each) for each in islice(triples, _MOST_TRIPLES)]
    return list(dict.fromkeys(signs))


def _ranked(sample: Sample, batch: Batch) -> Batch:
    return best_first(batch, is_solved=bool(sample.program.constraints))


def _figure(problem: Problem, row: Places, names: Sequence[str] = ()) -> Figure:
    return Figure.of(problem, Frame().coordinates(names or problem.points, centred(row)))


def _without_figure(sample: Sample) -> Survey:
    if missed := _without_meeting(sample):
        return missed
    message = str(explain(sample.sampler, sample.problem))
    if is_conclusive(sample.sampler):
        return Survey("unconstructible", message=message)
    return Survey("open", message=f"{message}; one may exist all the same")


def _without_meeting(sample: Sample) -> Survey | None:
    """If the point where a goal's lines should concur cannot be drawn, the goal is at fault."""
    obstacle = sample.sampler.obstacle
    if obstacle is None or obstacle.stop is None or obstacle.stop[1] != PARALLEL:
        return None
    action = sample.program.action_at(obstacle.stop[0])
    if not action.is_implied or sample.program.constraints:
        return None
    actions = sample.problem.actions[: sample.problem.actions.index(action)]
    crossing = (Position("nonparallel", action.inputs),)  # the part of the goal that fails
    problem = Problem(sample.problem.name, actions, observations=crossing)
    drawn = problem.points
    points = Frame().coordinates(drawn, centred(obstacle.points[: len(drawn)]))
    if holds(Predicate("coll", action.inputs), points):
        return _undecided(sample, "two of the lines are one; leave it out")
    cause = f"the lines are not concurrent: {describe(Predicate('para', action.inputs))}"
    return Survey("refuted", (Figure(points, (), ()),), (0, 1), cause, problem)


def _without_holder(sample: Sample) -> Survey:
    problem, figures = sample.problem, sample.figures
    if not len(figures):
        return _without_figure(sample)
    if sample.is_degenerate():
        return _undecided(sample, "only degenerate figures were found")
    failures = sample.failures
    found = counterexample(sample, failures if len(failures) else figures)
    shown = found.points if found else coordinates(problem, _ranked(sample, figures).points[0])
    for goal in [found.claim] if found else problem.goals:
        # Such a goal may well be true, as AM + MN = AN is, but no fact can say it.
        if flaw := empty_segment(goal, shown):
            cause = f"`{describe(goal)}` uses a segment of no length: {flaw}; leave it out"
            raise InputError(cause)
        if lacking_meaning(goal, shown):
            found = Counterexample(shown, goal)
    if found is None:
        return _undecided(sample, "no figure was exact enough to judge the goal")
    figure = Figure.of(problem, found.points)
    message = refutation(found.claim, found.points)
    return Survey("refuted", (figure,), (0, len(figures)), message, counterexample=figure)


def _without_answer(sample: Sample, questions: Sequence[Question]) -> Survey:
    problem, figures = sample.problem, sample.figures.roomiest_first()
    values = values_of(questions, problem.points, figures.points)
    for question, column in zip(questions, values.T, strict=True):
        if np.isnan(column).all():
            raise InputError(f"`{describe(question)}` uses a segment whose ends coincide")
    rows = [] if sample.is_degenerate() else list(exact_rows(problem, figures))
    for one, other in combinations(rows, 2):
        for question, here, there in zip(questions, values[one], values[other], strict=True):
            if abs(here - there) > 100 * DISTINCT:
                figure = _figure(problem, figures.points[one])
                message = why_unanswered(question, here, there)
                return Survey("refuted", (figure,), (0, len(figures)), message)
    return _undecided(sample, "no figure was exact enough to read the answer")


def _undecided(sample: Sample, cause: str) -> Survey:
    return Survey("open", message=str(InputError(cause, sample.problem.origin)))
