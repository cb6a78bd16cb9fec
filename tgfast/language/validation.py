"""What makes a statement well formed, and what makes it degenerate as written."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import lcm

from tgfast.language.constants import bounded
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    AngleEquation,
    Goal,
    Inequality,
    Negation,
    Position,
    Predicate,
    Question,
    Relation,
    Statement,
)
from tgfast.language.limits import MAX_ANGLE_WEIGHT, MAX_DEGREE
from tgfast.language.names import printable, shortened, suggestion
from tgfast.language.signatures import Kind

_POINTS_IN_A_TERM: dict[str, Collection[int]] = {
    "direction": (2,),
    "log": (2, 3),
    "length": (2,),
    "square": (2,),
    "product": range(2, 2 * MAX_DEGREE + 1, 2),
    "angle": (3,),
}
_NO_TERMS = "a relation needs at least one term"


def groups_of(size: int, points: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(points[start : start + size]) for start in range(0, len(points), size)]


def unknown_point(point: str, known: Collection[str]) -> InputError:
    hint = suggestion(point, known) or f"; the points are {shortened(', '.join(known), 200)}"
    shown = printable(shortened(point))
    return InputError(
        f"point `{shown}` is not defined{hint + _alphabets(point, known) if known else ''}"
    )


def _alphabets(point: str, known: Collection[str]) -> str:
    """Cyrillic and Greek have letters that look Latin, so say where they are mixed."""
    letters = [letter for name in (point, *known) for letter in name if letter.isalpha()]
    for letter in letters if any(map(str.isascii, letters)) else ():
        if (name := unicodedata.name(letter, "")).startswith(("CYRILLIC", "GREEK CAPITAL")):
            return f" (`{letter}` is {name.split()[0].title()}, not Latin)"
    return ""


def check_known(points: Iterable[str], known: Collection[str]) -> None:
    for point in points:
        if point not in known:
            raise unknown_point(point, known)


def check_count(name: str, points: Sequence[str], least: int, most: int | None) -> None:
    if not least <= len(points) <= (len(points) if most is None else most):
        wanted = f"at least {least}" if most is None else least
        given = f" ({shortened(' '.join(points))})" if points else ""
        raise InputError(f"`{name}` takes {wanted} points, not {len(points)}{given}")


def check_arity(word: str, points: Sequence[str], kind: Kind) -> None:
    check_count(word, points, kind.arity, None if kind.takes_more else kind.arity)


def check_form(statement: Goal | Position | Inequality) -> None:
    """The numbers of points and the constants are those that this kind of statement takes."""
    if not isinstance(statement, Predicate | Position | Question):
        _check_sum(statement)
        return
    check_arity(statement.kind.name, statement.points, statement.kind)
    if isinstance(statement, Predicate):
        value, wanted = statement.value, statement.kind.value
        if (value is None) != (wanted is None):
            raise InputError(f"`{statement.name}` takes {'a' if wanted else 'no'} number")
        if value is not None and bounded(value) <= 0 and wanted == "ratio":
            raise InputError("a ratio of lengths is positive")


def _quantity(statement: Relation | AngleEquation | Inequality) -> str:
    return "angle" if isinstance(statement, AngleEquation) else statement.of


def _check_sum(statement: Relation | AngleEquation | Inequality) -> None:
    quantity = _quantity(statement)
    # Directions can all cancel, as in a triangle's angle sum, and leave a fact that needs no proof.
    if not statement.terms and quantity != "direction":
        raise InputError(_NO_TERMS)
    for coefficient, points in statement.terms:
        if len(points) not in _POINTS_IN_A_TERM[quantity]:
            raise InputError(f"a term of a `{quantity}` relation cannot have {len(points)} points")
        if bounded(coefficient).denominator != 1 and quantity == "direction":
            raise InputError("directed angles take whole coefficients; multiply the equation out")
    if quantity in ("direction", "angle") and not isinstance(statement, Inequality):
        counts = [coefficient for coefficient, _ in statement.terms]
        if sum(map(abs, counts)) * lcm(*(count.denominator for count in counts)) > MAX_ANGLE_WEIGHT:
            raise InputError(f"the angles' whole coefficients add up to over {MAX_ANGLE_WEIGHT}")
    constant = bounded(statement.exceeds if isinstance(statement, Inequality) else statement.equals)
    if quantity == "log" and constant <= 0:
        raise InputError("a product of lengths and sines is positive")
    if isinstance(statement, Relation) and quantity not in ("direction", "log") and constant:
        raise InputError(f"a `{quantity}` relation equals 0")


def _figures(statement: Goal | Position | Inequality) -> list[tuple[str, ...]]:
    """The segments, angles and polygons of a statement: no point may stand twice in one."""
    points = statement.points
    if isinstance(statement, Predicate | Position | Question):
        return statement.kind.distinct_groups(points)
    if _quantity(statement) == "product":
        return groups_of(2, points)
    return [points for _, points in statement.terms]


def check_distinct(points: Sequence[str]) -> None:
    seen = set()
    for point in points:
        if point in seen:
            what = "a segment from a point to itself" if len(points) == 2 else "degenerate"
            raise InputError(f"`{shortened(' '.join(points))}` is {what}: it names `{point}` twice")
        seen.add(point)


def checked(statement: Statement, known: Collection[str]) -> Statement:
    """The statement with the repeated points of a line or circle merged, or an error."""
    if isinstance(statement, Negation):
        return replace(statement, claims=tuple(checked(each, known) for each in statement.claims))
    check_form(statement)
    if not statement.points:
        raise InputError(_NO_TERMS)
    check_known(statement.points, known)
    if isinstance(statement, Predicate) and statement.kind.fixed_by:
        merged = tuple(dict.fromkeys(statement.points))
        least = statement.kind.arity
        if len(merged) < least:
            raise InputError(f"`{statement.name}` says nothing of fewer than {least} points")
        return replace(statement, points=merged)
    for figure in _figures(statement):
        check_distinct(figure)
    return statement
