"""What a survey of a problem's figures reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tgfast.figure.normalisation import coordinates
from tgfast.kernels.numeric.interpreter import Places
from tgfast.language.directed_angles import to_fact
from tgfast.language.facts import Fact, Question
from tgfast.language.problem import Problem


@dataclass(frozen=True)
class Figure:
    points: dict[str, tuple[float, float]]  # in order of construction, auxiliaries last
    hypotheses: tuple[Fact, ...]  # of the statement, without the auxiliaries' seed facts
    goals: tuple[Fact, ...]  # with questions answered; one that has no answer is left out

    @classmethod
    def of(cls, problem: Problem, points: dict[str, tuple[float, float]]) -> "Figure":
        claims = [goal for goal in problem.goals if not isinstance(goal, Question)]
        return cls(
            points,
            tuple(to_fact(claim, points) for claim in problem.hypotheses),
            tuple(to_fact(claim, points) for claim in claims),
        )

    @classmethod
    def of_row(cls, problem: Problem, row: Places, names: Sequence[str] = ()) -> "Figure":
        return cls.of(problem, coordinates(names or problem.points, row))


@dataclass(frozen=True)
class Survey:
    # open: nothing was established. late: the time ran out first.
    status: Literal["holds", "refuted", "unconstructible", "invalid", "open", "late"]
    # holds: the best conditioned figure, then other configurations. refuted: a counterexample.
    figures: tuple[Figure, ...] = ()
    holds_in: tuple[int, int] = (0, 0)  # k of n figures drawn without regard to the goals
    message: str = ""
    # What the figures are of: with its branches chosen, and without hints that cannot be drawn.
    problem: Problem | None = None
    counterexample: Figure | None = None  # which the checker has confirmed
    answers: tuple[str, ...] = ()  # to the questions, the commonest first

    @property
    def as_given(self) -> Figure:
        """The figure that the problem's coordinates suggest, if it can be drawn; else the best."""
        return self.figures[-1 if self.problem and self.problem.coordinates else 0]
