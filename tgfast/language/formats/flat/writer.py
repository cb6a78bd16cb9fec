"""Writes the flat format as Yuclid reads it: one figure, the hypotheses and the goals."""

import re

from tgfast.language.errors import InputError
from tgfast.language.facts import Points
from tgfast.language.formats.flat.spellings import Report, cannot_say, spell_claims, spell_goals
from tgfast.language.formats.losses import lost_branch, lost_conditions
from tgfast.language.names import bare_title, plain_text
from tgfast.language.problem import Problem

_RESERVED = '#;"'


def write_flat_heading(problem: Problem) -> str:
    """The line that sets a problem off from others in one file."""
    return f"name {bare_title(problem.name, _RESERVED)}\n"


def write_flat(problem: Problem, points: Points | None, report: Report) -> str:
    figure = problem.coordinates if points is None else points
    lines = []
    for point in problem.points:
        if point not in figure:
            raise InputError(f"the flat format needs a figure, and `{point}` has no coordinates")
        if re.search(f"[{_RESERVED}]", point) or plain_text(point) != point:
            raise cannot_say("flat", f"the name `{point}`")
        x, y = figure[point]
        lines.append(f"point {point} {float(x)!r} {float(y)!r}")
    lines += [f"assume {each}" for each in spell_claims(problem.hypotheses, "flat", figure, report)]
    lines += [f"prove {each}" for each in spell_goals(problem, "flat", figure, report)]
    branches = (loss for action in problem.actions for loss in lost_branch(action, ()))
    for loss in (*branches, *lost_conditions(problem.conditions)):
        report(loss)
    if problem.auxiliaries:
        report("the auxiliaries are left out")
    return "\n".join(dict.fromkeys(lines)) + "\n"
