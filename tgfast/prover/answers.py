"""Questions whose answers no fact can state, such as a golden ratio. A computation finds them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tgfast.figure import Survey, Surveyor
from tgfast.figure.figure_pool import FigurePool
from tgfast.figure.normalisation import coordinates
from tgfast.figure.questions import answers, stating, values_of
from tgfast.language.facts import Question
from tgfast.tolerances import EQUAL


class ExactSurveyor(Surveyor):
    """It tests such an answer as a decimal, so that a figure with another is a counterexample."""

    is_approximate = False  # whether the goals of its figures state the answers in that way

    def exact_answers(self, proved: Sequence[str], deadline: float) -> tuple[str, ...]:
        """The survey's, beginning with the proof's own. Decimals are computed exactly."""
        texts = [*proved, *self.survey.answers[len(proved) :]]
        if (pool := self._pool) is None or not any("≈" in text for text in texts):
            return tuple(texts)
        from tgfast.prover.algebraic import exact_answer

        names, figures = pool.problem.points, pool.figures.roomiest_first().points
        values = values_of(self._questions, names, figures)
        for answer in answers(pool, self._questions):
            if "≈" in answer.text and answer.text in texts:
                row = (abs(values - answer.values) < EQUAL).all(axis=1).argmax()
                exact = exact_answer(self._problem, coordinates(names, figures[row]), deadline)
                texts[texts.index(answer.text)] = exact or answer.text
        return tuple(dict.fromkeys(texts))

    def _answered(self, pool: FigurePool) -> FigurePool | Survey:
        answered = super()._answered(pool)
        if isinstance(answered, FigurePool) or not answered.answers:
            return answered
        if not (found := answers(pool, self._questions)):
            return answered
        self.is_approximate, self._answers[found[0].text] = True, None
        values = map(Fraction, found[0].values)
        goals = (
            stating(goal, next(values)) if isinstance(goal, Question) else goal
            for goal in pool.problem.goals
        )
        return pool.restated(replace(pool.problem, goals=tuple(goals)))
