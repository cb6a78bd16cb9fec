"""Reading a saved proof's fields. Anything of the wrong shape is a `ProofError`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from tgfast.checker.errors import ProofError
from tgfast.language import InputError, fact_from_json, parse_action, parse_problems
from tgfast.language.authored import Reading
from tgfast.language.facts import Fact, Points
from tgfast.language.formats.readers import read_as
from tgfast.language.limits import MAX_COORDINATE, MAX_LIST_LENGTH, MAX_RATIO_DIGITS
from tgfast.language.names import shortened
from tgfast.language.problem import Action, Problem

_T = TypeVar("_T")
_RATIO = re.compile(r"[0-9]+(/[1-9][0-9]*)?")


@dataclass(frozen=True)
class Step:
    fact: Fact
    rule: str
    cites: list[int]
    on: list[str]
    ratio: Fraction | None
    curves: list[str]


def field(record: object, key: str, kind: type[_T]) -> _T:
    if not isinstance(record, Mapping):
        raise ProofError("it is not a JSON object")
    value = record.get(key)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise ProofError(f"`{key}` is missing, or is not of type {kind.__name__}")
    if isinstance(value, list) and len(value) > MAX_LIST_LENGTH:
        raise ProofError(f"`{key}` may have at most {MAX_LIST_LENGTH:,} entries")
    return value


def list_field(record: object, key: str, kind: type[_T]) -> list[_T]:
    values = field(record, key, list)
    if not all(isinstance(value, kind) and not isinstance(value, bool) for value in values):
        raise ProofError(f"`{key}` has an entry of the wrong type")
    return values


def read_problem(record: Mapping[str, Any]) -> Problem:
    """The plain problem that the record's own steps are about."""
    problem, reading = read_statement(record), read_reading(record)
    return under_reading(problem, reading) if reading else problem


def read_reading(record: Mapping[str, Any]) -> Reading:
    return tuple(list_field(record, "reading", str)) if "reading" in record else ()


def under_reading(problem: Problem, reading: Reading) -> Problem:
    try:
        return read_as(problem, reading)
    except InputError as error:
        raise ProofError(f"`reading` does not fit the problem: {error.cause}") from None


def read_statement(record: object) -> Problem:
    """The problem as it was stated, which may be open."""
    try:
        problems = parse_problems(field(record, "problem", str))
    except InputError as error:
        problems = [error]
    match problems:
        case [Problem() as problem]:
            return problem
        case [InputError() as cause]:
            raise ProofError(f"the problem cannot be read: {cause}")
    raise ProofError("`problem` must hold exactly one problem")


def read_auxiliary(entry: object, known: Collection[str]) -> Action:
    try:
        action = parse_action(field(entry, "text", str), tuple(known))
    except InputError as error:
        raise ProofError(error.cause) from None
    if list_field(entry, "points", str) != list(action.outputs):
        raise ProofError("`points` are not those that its text defines")
    return action


def read_points(record: object, names: Collection[str], key: str = "points") -> Points:
    entries = field(record, key, dict)
    if strays := set(entries) ^ set(names):
        raise ProofError(
            f"`{key}` must be those that are defined, but for {shortened(min(strays))}"
        )
    return {name: _coordinates(name, entries[name]) for name in names}


def read_fact(entry: object, known: Collection[str]) -> Fact:
    try:
        fact = fact_from_json(entry)
    except InputError as error:
        raise ProofError(f"the fact cannot be read: {error}") from None
    _require_known(fact.points, known)
    return fact


def read_step(entry: dict[str, Any], known: Collection[str]) -> Step:
    on = list_field(entry, "on", str) if "on" in entry else []
    _require_known(on, known)
    return Step(
        fact=read_fact(entry.get("fact"), known),
        rule=field(entry, "rule", str),
        cites=list_field(entry, "from", int),
        on=on,
        ratio=_ratio(field(entry, "ratio", str)) if "ratio" in entry else None,
        curves=list_field(entry, "curves", str) if "curves" in entry else [],
    )


def _ratio(text: str) -> Fraction:
    if not _RATIO.fullmatch(text):
        raise ProofError("`ratio` is not a fraction p/q")
    if max(map(len, text.split("/"))) > MAX_RATIO_DIGITS:
        raise ProofError(f"`ratio` may have at most {MAX_RATIO_DIGITS} digits above and below")
    return Fraction(text)


def _coordinates(name: str, entry: object) -> tuple[float, float]:
    match entry:
        case [int() | float() as x, int() | float() as y] if all(
            abs(number) <= MAX_COORDINATE and not isinstance(number, bool) for number in (x, y)
        ):
            return float(x), float(y)
    raise ProofError(f"{name} needs two finite coordinates of at most {MAX_COORDINATE:g} in size")


def _require_known(points: Collection[str], known: Collection[str]) -> None:
    for point in points:
        if point not in known:
            raise ProofError(f"{shortened(point)} is not a point here")
