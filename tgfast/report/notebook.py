"""How problems, diagrams and results show themselves in Jupyter. None leaves them as text."""

from collections.abc import Sequence

from tgfast.language import InputError
from tgfast.language.facts import Points
from tgfast.language.problem import Action, Problem
from tgfast.prover.result import Result
from tgfast.report.picture import best_points, printed, scene_of
from tgfast.report.picture.best_figure import posed


def show_problem(problem: Problem) -> str | None:
    try:
        points = best_points(problem)
    except InputError:
        return None
    return _svg(problem, points)


def show_diagram(actions: Sequence[Action], points: Points) -> str | None:
    """Its own points, only turned, so that the picture stays as it is while the diagram grows."""
    problem = Problem("diagram", tuple(actions))
    return _svg(problem, posed(problem, points)) if points else None


def show_result(result: Result) -> str:
    from tgfast.report.pages import html_fragment

    return html_fragment(result)


def _svg(problem: Problem, points: Points) -> str:
    return printed(scene_of(problem, points, with_auxiliaries=True), "svg").decode()
