"""How problems, diagrams and results show themselves in Jupyter. None leaves them as text."""

from collections.abc import Collection
from contextlib import suppress

from tgfast.language import InputError
from tgfast.language.facts import Points
from tgfast.language.problem import Problem
from tgfast.prover.diagram import Diagram
from tgfast.prover.result import Result
from tgfast.report.picture import best_points, printed, scene_of
from tgfast.report.picture.best_figure import posed
from tgfast.report.picture.open_problems import as_drawn


def show(item: object) -> str | None:
    """SVG for a problem or a diagram, and HTML for a result."""
    match item:
        case Problem():
            with suppress(InputError):
                problem = as_drawn(item)
                hidden = problem.authored.hidden if problem.authored else ()
                return _svg(problem, best_points(problem, hidden=hidden), hidden)
        case Diagram() if item.points:
            # Its own points, only turned, so that the picture stays as it is while it grows.
            problem = Problem("diagram", tuple(item.actions))
            return _svg(problem, posed(problem, item.points))
        case Result():
            from tgfast.report.pages import html_fragment

            return html_fragment(item)
    return None


def _svg(problem: Problem, points: Points, hidden: Collection[str] = ()) -> str:
    return printed(scene_of(problem, points, hidden=hidden, with_auxiliaries=True), "svg").decode()
