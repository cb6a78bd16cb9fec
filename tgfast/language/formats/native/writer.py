"""Writes the native language, so that reading gives back exactly the same problem."""

import re
from collections.abc import Collection, Iterator

from tgfast.language.errors import InputError
from tgfast.language.facts import (
    AngleEquation,
    Claim,
    Condition,
    Goal,
    Inequality,
    Negation,
    Position,
    Predicate,
    Question,
    acute_triangle,
)
from tgfast.language.formats.native.statements import read_statements
from tgfast.language.formats.native.tokens import Cursor, is_points, split_word
from tgfast.language.incidence import Incidence
from tgfast.language.names import plain_text, quoted, spelled
from tgfast.language.notation import describe, side_by_side
from tgfast.language.problem import Problem
from tgfast.language.validation import groups_of


def write_native(problem: Problem) -> str:
    """As its author wrote it, if that was more than points."""
    lines = [f"problem {_title(problem.name)}"]
    auxiliaries = [f"auxiliary {action}" for action in problem.auxiliaries]
    if problem.authored:
        lines += [problem.authored.text, *auxiliaries]
    else:
        lines += [*map(str, problem.actions), *auxiliaries, *_statements(problem)]
    for point, (x, y) in problem.coordinates.items():
        lines.append(f"place {spelled(point)} ({float(x)!r}, {float(y)!r})")
    if problem.pinned:
        lines.append("pinned")
    if problem.chooses_branches:
        lines.append("choose branches")
    return "\n".join(lines) + "\n"


def _statements(problem: Problem) -> list[str]:
    known = {*problem.points, *(p for action in problem.auxiliaries for p in action.outputs)}
    hypotheses = problem.hypotheses
    lines = [f"assume {_statement(claim, known)}" for claim in problem.assumptions]
    for condition in problem.conditions:
        is_on_line = _is_between(condition) and Incidence(hypotheses).is_assumed_collinear(
            condition.points
        )
        lines.append(f"where {_condition(condition, known, is_on_line)}")
    lines += [_goal(goal, known) for goal in problem.goals]
    observe = "observe:" if is_points("observe", known) else "observe"
    for condition in problem.observations:
        is_on_line = Incidence((*hypotheses, *problem.goals)).is_stated_collinear(condition.points)
        lines.append(f"{observe} {_condition(condition, known, is_on_line)}")
    return lines


def write_conditions(problem: Problem) -> str:
    """All of a problem's conditions as one `where` line, as short as a person would write it."""
    known, parts, rest = problem.points, [], list(problem.conditions)
    while rest:
        first = rest.pop(0)
        if [first, *rest[:2]] == acute_triangle(first.points):
            parts.append(f"acute({as_word(first.points, known)})")
            del rest[:2]
        else:
            is_on_line = Incidence(problem.hypotheses).is_assumed_collinear(first.points)
            parts.append(_condition(first, known, is_on_line))
    return "where " + ", ".join(parts)


def _is_between(condition: Condition) -> bool:
    return isinstance(condition, Position) and condition.name == "between"


def _condition(condition: Condition, known: Collection[str], is_on_line: bool) -> str:
    """`between` also states a line, so it is written only where that adds nothing."""
    return "foot_" * (_is_between(condition) and not is_on_line) + _statement(condition, known)


def _title(name: str) -> str:
    is_safe = re.fullmatch(r"\w[\w ./'()+-]*", name) and plain_text(name).strip() == name
    return name if is_safe else quoted(name)


def _spaced(points: Collection[str], separator: str = " ") -> str:
    return separator.join(map(spelled, points))


def as_word(points: tuple[str, ...], known: Collection[str]) -> str:
    """The points without spaces, unless that could be misread."""
    word = side_by_side(points)
    try:
        return word if split_word(word, known) == points else _spaced(points)
    except InputError:
        return _spaced(points)


def _words(size: int, points: tuple[str, ...], known: Collection[str]) -> list[str]:
    return [as_word(group, known) for group in groups_of(size, points)]


def _goal(goal: Goal, known: Collection[str]) -> str:
    if not isinstance(goal, Question):
        return f"prove {_statement(goal, known)}"
    if goal.asks == "ratio":
        return "find " + " / ".join(f"|{word}|" for word in _words(2, goal.points, known))
    words = [as_word(group, known) for group in goal.kind.arguments(goal.points)]
    return f"find {goal.asks}({', '.join(words)})"


def _statement(statement: Claim | Condition, known: Collection[str]) -> str:
    """Reading normalises an equation, so a readable form is used only if it comes back equal."""
    if isinstance(statement, Negation):
        return f"not ({', '.join(_statement(claim, known) for claim in statement.claims)})"
    for text in _readable_forms(statement, known):
        try:
            if read_statements(Cursor(text, known)) == [statement]:
                return text
        except InputError:
            continue
    return _exact_form(statement)


def _readable_forms(statement: Claim | Condition, known: Collection[str]) -> Iterator[str]:
    points = statement.points
    match statement:
        case Predicate("eqangle", (b, a, b2, c, y, x, y2, z)) if (b, y) == (b2, y2):
            yield f"eqangle({', '.join(_words(3, (a, b, c, x, y, z), known))})"
        case Predicate(name, _, None):
            groups = statement.kind.distinct_groups(points)
            words = [as_word(group, known) for group in groups]
            yield f"{name}({', '.join(words if len(groups) > 1 else map(spelled, points))})"
        case Predicate() | Position():
            return
        case _:
            yield describe(statement)


def _exact_form(statement: Claim | Position | Inequality) -> str:
    match statement:
        case Predicate(name, points, value):
            return str(Predicate(name, tuple(map(spelled, points)), value))
        case Position("acute" | "obtuse" as name, points):
            return f"{name}(angle({_spaced(points, ', ')}))"
        case Position(name, points):
            return f"{name}({_spaced(points, ', ')})"
    terms = ", ".join(f"{number} {_spaced(points)}" for number, points in statement.terms)
    if isinstance(statement, Inequality):
        return f"exceeds({statement.of}, {terms}, {statement.exceeds})"
    quantity = "angle" if isinstance(statement, AngleEquation) else statement.of
    return f"relation({quantity}, {terms}, {statement.equals})"
