"""Statements such as `perp a b c d`, which flat files, AlphaGeometry and native files share."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import inf

from tgfast.language.constants import parse_angle, parse_rational, with_degrees_attached
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    PREDICATES,
    VALUED_PREDICATES,
    Condition,
    Goal,
    Inequality,
    Position,
    Predicate,
    Question,
)
from tgfast.language.spelling import shortened, suggestion
from tgfast.language.validation import check_count

DEGREE = Fraction(1, 180)

# Our similarity and congruence allow either orientation, so the mirror forms are the same facts.
_SYNONYMS = {
    **{name + ending: name for name in ("simtri", "contri") for ending in "r2*"},
    "eqangle6": "eqangle",
    "eqratio6": "eqratio",
    "collinear": "coll",
    "concyclic": "cyclic",
}
_CONDITIONS = ("obtuse_angle", "acute_angle", "ncoll", "diff", "npara", "nperp", "sameclock")
_CONDITIONS += ("sameside", "nsameside")
_OTHERS = ("s_angle", "acompute", "rcompute", *_CONDITIONS)
_WITH_ANGLE = ("aconst", "s_angle")
STATEMENT_NAMES = (*PREDICATES, *_SYNONYMS, *_OTHERS)


def parse_statements(words: Sequence[str], bare_degrees: bool = False) -> list[Goal | Condition]:
    if words and words[0].lower() in _CONDITIONS:
        return [*_conditions(words[0].lower(), tuple(words[1:]))]
    return [parse_statement(words, bare_degrees)]


def _conditions(name: str, points: tuple[str, ...]) -> list[Condition]:
    match name:
        case "obtuse_angle" | "acute_angle":
            return [Position("obtuse" if name == "obtuse_angle" else "acute", points)]
        case "npara" | "nperp":
            check_count(name, points, 4, 4)
            return [Position("nonparallel" if name == "npara" else "nonperpendicular", points)]
        case "ncoll":
            check_count(name, points, 3, None)
            return [Position("noncollinear", points)]
        case "diff":
            check_count(name, points, 2, None)
            pairs = combinations(points, 2)
            return [Inequality("product", ((Fraction(1), pair),), Fraction(0)) for pair in pairs]
    check_count(name, points, 6, 6)
    if name == "sameclock":
        return [Position("same_turn", points)]
    a, b, c, x, y, z = points
    return [Position("alike_angles" if name == "sameside" else "unlike_angles", (b, a, c, y, x, z))]


def parse_statement(words: Sequence[str], bare_degrees: bool = False) -> Goal | Condition:
    """With `bare_degrees`, as in AlphaGeometry, `aconst … 30` is 30°; `1/6` is always π/6."""
    if not words:
        raise InputError("a statement such as `perp a b c d` is missing")
    name = _SYNONYMS.get(words[0].lower(), words[0].lower())
    arguments = tuple(with_degrees_attached(words[1:]) if name in _WITH_ANGLE else words[1:])
    if name in VALUED_PREDICATES:
        if len(arguments) not in (5, 6):
            raise InputError(f"`{name}` takes 4 points and a number, as in `{name} a b c d 1/3`")
        number = "/".join(arguments[4:])
        value = parse_rational(number) if name == "rconst" else _turn(number, bare_degrees)
        return Predicate(name, arguments[:4], value)
    if name in PREDICATES:
        return Predicate(name, arguments)
    match name:
        case "s_angle":
            if len(arguments) != 4:
                raise InputError("`s_angle` takes 3 points and an angle, as in `s_angle a b x 60`")
            a, b, x, degrees = arguments
            return Predicate("aconst", (b, a, b, x), parse_angle(degrees, DEGREE) % 1)
        case "acompute" | "rcompute":
            return Question("turn" if name == "acompute" else "ratio", arguments)
    raise InputError(f"there is no fact `{shortened(words[0])}`{suggestion(name, STATEMENT_NAMES)}")


def _turn(number: str, bare_degrees: bool) -> Fraction:
    """A plain number that is too large for a multiple of π was surely meant in degrees."""
    if re.fullmatch(r"[-+.0-9]+", number):
        unit, greatest = (DEGREE, inf) if bare_degrees else (Fraction(1), 1)
    else:
        is_plain_fraction = re.fullmatch(r"[-+./0-9]+", number)
        unit, greatest = Fraction(1), 2 if is_plain_fraction and bare_degrees else inf
    value = parse_angle(number, unit)
    if abs(value) > greatest:
        raise InputError(f"an angle here is a fraction of π, as in 1/6; for degrees: `{number}o`")
    return value
