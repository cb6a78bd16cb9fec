"""Writes the flat format as Yuclid reads it: one figure, the hypotheses and the goals."""

import re
from collections.abc import Sequence

from tgfast.language.equations import simplest
from tgfast.language.errors import InputError
from tgfast.language.facts import Goal, Points, Predicate, Relation
from tgfast.language.notation import describe
from tgfast.language.problem import Problem
from tgfast.language.spelling import bare_title, plain_text

_RESERVED = '#;"'


def write_flat_heading(problem: Problem) -> str:
    """The line that sets a problem off from others in one file."""
    return f"name {bare_title(problem.name, _RESERVED)}\n"


def write_flat(problem: Problem, points: Points | None) -> str:
    """Conditions are not written: they have done their work in selecting the figure."""
    figure = problem.coordinates if points is None else points
    lines = []
    for point in problem.points:
        if point not in figure:
            raise InputError(f"the flat format needs a figure, and `{point}` has no coordinates")
        if re.search(f"[{_RESERVED}]", point) or plain_text(point) != point:
            raise InputError(f"the flat format cannot say the name `{point}`")
        x, y = figure[point]
        lines.append(f"point {point} {float(x)!r} {float(y)!r}")
    lines += [f"assume {_statement(claim, figure)}" for claim in problem.hypotheses]
    lines += [f"prove {_statement(goal, figure)}" for goal in problem.goals]
    return "\n".join(dict.fromkeys(lines)) + "\n"


def _statement(statement: Goal, figure: Points) -> str:
    fact = simplest(statement) if isinstance(statement, Relation) else statement
    if not isinstance(fact, Predicate) or fact.name == "same":
        raise InputError(f"the flat format cannot say `{describe(statement)}`")
    if fact.name in ("simtri", "contri"):
        first, second = (_area(corners, figure) for corners in (fact.points[:3], fact.points[3:]))
        if first * second < 0:  # Yuclid takes the plain name to mean the same orientation
            return str(Predicate(fact.name + "r", fact.points))
    return str(fact)


def _area(corners: Sequence[str], figure: Points) -> float:
    """Twice the signed area."""
    a, b, c = (complex(*figure[corner]) for corner in corners)
    return ((b - a).conjugate() * (c - a)).imag
