"""A problem and one of its figures in the flat format."""

from dataclasses import replace

from tgfast.figure import Figure
from tgfast.language import describe, write_problem
from tgfast.language.directed_angles import to_fact
from tgfast.language.formats.flat.spellings import Report
from tgfast.language.problem import Problem


def write_flat_figure(problem: Problem, figure: Figure, report: Report | None = None) -> str:
    """The format has neither questions nor ordinary angles, so the figure makes facts of them."""
    is_answered = len(figure.goals) == len(problem.goals)
    flattened = replace(
        problem,
        goals=figure.goals if is_answered else problem.goals,
        assumptions=tuple(to_fact(claim, figure.points) for claim in problem.assumptions),
    )
    text = write_problem(flattened, "flat", figure.points, report)
    stated, written = ((*each.assumptions, *each.goals) for each in (problem, flattened))
    for claim, fact in zip(stated, written, strict=True):
        if report and claim != fact:
            report(f"`{describe(claim)}` is written `{describe(fact)}`, as in this figure")
    return text
