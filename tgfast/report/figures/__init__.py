"""Figures for people."""

from html import escape

from tgfast.figure import survey
from tgfast.language import InputError
from tgfast.language.facts import Points
from tgfast.language.problem import Problem


def best_points(problem: Problem, seed: int = 0, near: Points | None = None) -> Points:
    if near is not None:
        return near
    surveyed = survey(problem, seed)
    if not surveyed.figures:
        raise InputError(surveyed.message, name=problem.name)
    return surveyed.figures[0].points


def svg_of(
    problem: Problem,
    points: Points,
    *,
    hidden: frozenset[str] = frozenset(),
    with_auxiliaries: bool = False,
) -> str:
    names = [n for n in (points if with_auxiliaries else problem.points) if n not in hidden]
    body = "".join(
        f'<text x="{100 * points[n][0]:.1f}" y="{-100 * points[n][1]:.1f}">{escape(n)}</text>'
        for n in names
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-120 -120 240 240">{body}</svg>'


def asymptote_of(
    problem: Problem,
    points: Points,
    *,
    hidden: frozenset[str] = frozenset(),
    with_auxiliaries: bool = False,
) -> str:
    names = [n for n in (points if with_auxiliaries else problem.points) if n not in hidden]
    return "size(8cm);\n" + "".join(f"dot({points[name]});\n" for name in names)
