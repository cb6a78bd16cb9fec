"""Goals that are given beside a file, in place of its own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.formats.native import reader as native
from tgfast.language.formats.native.writer import write_native
from tgfast.language.formats.source import Line, clean_lines, split_clauses
from tgfast.language.problem import Problem

_ASKING = re.compile(r"(prove|find|observe)\b", re.IGNORECASE)
_PLACING = re.compile(r"(auxiliary|place) |pinned$|choose branches$")
_SOURCE = "--goal"


def goal_clauses(goal: str) -> list[str]:
    """`prove` may be left out of the last clause. Any before it may say `where` or `assume`."""
    clauses = [line.text for line in split_clauses(clean_lines(goal, _SOURCE))]
    if not clauses:
        raise InputError("the goal is empty")
    if not any(map(_ASKING.match, clauses)):
        starts = (not re.match(r"(?i)(where|assume)\b", each) for each in clauses[:-1])
        first = [*starts, True].index(True)
        clauses[first] = f"prove {clauses[first]}"
    return clauses


def goal_names(name: str, count: int, labels: Sequence[str] | None = None) -> list[str]:
    """Each goal is a problem, named as a part if there are several."""
    parts = labels or [str(at + 1) for at in range(count)]
    return [f"{name} ({part})" for part in parts] if count > 1 else [name] * count


def with_goals(
    entries: Sequence[Problem | InputError], goals: Sequence[str]
) -> list[Problem | InputError]:
    made: list[Problem | InputError] = []
    for entry in entries:
        if isinstance(entry, InputError):
            made.append(entry)
            continue
        for name, goal in zip(goal_names(entry.name, len(goals)), goals, strict=True):
            try:
                made.append(_with_goal(entry, name, goal))
            except InputError as error:
                error.name = name
                made.append(error)
    return made


def _with_goal(problem: Problem, name: str, goal: str) -> Problem:
    own = [each for each in write_native(problem).splitlines()[1:] if not _ASKING.match(each)]
    stated = [each for each in own if not _PLACING.match(each)]
    asked = goal_clauses(goal)
    lines = [Line(_SOURCE, 1, each) for each in (*stated, *asked, *own[len(stated) :])]
    builder = ProblemBuilder(name, lines[len(stated)].origin())
    native.lower(lines, builder, ())
    transcript = problem.transcript and replace(
        problem.transcript,
        text="\n".join([*stated, *asked]),
        rivals=tuple(_with_goal(rival, name, goal) for rival in problem.transcript.rivals),
    )
    return replace(builder.build(), transcript=transcript)
