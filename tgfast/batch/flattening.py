"""A problem and one of its figures in the flat format."""

from dataclasses import replace

from tgfast.figure import Figure
from tgfast.language import write_problem
from tgfast.language.numeric import to_fact
from tgfast.language.problem import Problem


def write_flat_figure(problem: Problem, figure: Figure) -> str:
    """The format has neither questions nor ordinary angles, so the figure makes facts of them."""
    is_answered = len(figure.goals) == len(problem.goals)
    flattened = replace(
        problem,
        goals=figure.goals if is_answered else problem.goals,
        assumptions=tuple(to_fact(claim, figure.points) for claim in problem.assumptions),
    )
    return write_problem(flattened, "flat", figure.points)
