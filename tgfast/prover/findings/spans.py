"""Two points for each named line that a figure shows by fewer, so that facts can speak of it."""

from collections.abc import Collection
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from tgfast.figure import place
from tgfast.language import InputError
from tgfast.language.curves import Line
from tgfast.language.facts import Points
from tgfast.language.problem import MAX_POINTS, Action, Problem

_MOST_LINES = 16


class Spans(NamedTuple):
    ends: dict[str, tuple[str, ...]]  # by the line's name
    actions: tuple[Action, ...]  # for the points that were added
    points: Points  # with those


def spans_of(problem: Problem, points: Points, shown: Collection[str]) -> Spans:
    curves = problem.authored.curves if problem.authored else ()
    lines = [e for e in curves if isinstance(e, Line) and len(e.intersection(shown)) < 2]
    names = (name for at in count() if (name := f"L{at}") not in points)
    ends, actions, at = {}, list[Action](), dict(points)
    for line in [each for each in lines if each.name][:_MOST_LINES]:
        own = sorted(line, key=lambda point: (point not in shown, point))[:2]
        with suppress(InputError):
            while len(own) < 2 and line.definition and len(at) < MAX_POINTS - 8:
                action = Action((next(names),), (line.definition,))
                at |= place(action, at, len(at))
                actions.append(action)
                own += action.outputs
        if own[1:]:
            ends[str(line.name)] = (*own,)
    return Spans(ends, (*actions,), at)
