"""Statements such as `perp a b c d`, which flat files, AlphaGeometry and native files share."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from string import ascii_lowercase

from tgfast.language.action_checks import TOO_MANY_POINTS
from tgfast.language.constants import parse_angle, parse_rational, with_degrees_attached
from tgfast.language.errors import InputError
from tgfast.language.facts import (
    Condition,
    Goal,
    Position,
    Predicate,
    Question,
    different,
)
from tgfast.language.formats.flat.equations import (
    Dialect,
    read_aequation,
    read_lequation,
    squared_ratio,
    sum_of_lengths,
)
from tgfast.language.formats.paper_facts import arms
from tgfast.language.goals import POSITIONS, QUESTIONS
from tgfast.language.names import shortened, suggestion
from tgfast.language.predicates import PREDICATES
from tgfast.language.problem import MAX_POINTS
from tgfast.language.similarity import oriented
from tgfast.language.validation import check_arity, check_count

DEGREE = Fraction(1, 180)
ABSOLUTE_LENGTHS = {"lconst": 1, "l2const": 2}  # the power of the length that each gives


_SYNONYMS = {
    **{name + "2": name + "r" for name in ("simtri", "contri")},
    **{word: name for name, kind in PREDICATES.items() for word in kind.flat_names},
}
_POSITIONS = {word: kind for kind in POSITIONS.values() for word in kind.flat_names}
_QUESTIONS = {word: name for name, kind in QUESTIONS.items() for word in kind.flat_names}
_CONDITIONS = (*_POSITIONS, "diff", "sameside", "nsameside")
_OTHERS = (
    *("simtrir", "contrir", "simtri*", "contri*", "s_angle", "r2const"),
    *("lequation", "aequation", "lcompute", *_QUESTIONS),
)
STATEMENT_NAMES = (*PREDICATES, *_SYNONYMS, *_CONDITIONS, *_OTHERS, *ABSOLUTE_LENGTHS)


def parse_statements(words: Sequence[str], dialect: Dialect) -> Sequence[Goal | Condition]:
    """Our statements that together say what this one says."""
    if not words:
        raise InputError("a statement such as `perp a b c d` is missing")
    name = _SYNONYMS.get(words[0].lower(), words[0].lower())
    arguments = tuple(words[1:])
    if name in _CONDITIONS:
        return _conditions(name, arguments)
    if name in ABSOLUTE_LENGTHS:
        points, number = _points_and_number(name, arguments, 2)
        sides = [(Fraction(1), points * ABSOLUTE_LENGTHS[name]), (-parse_rational(number), ())]
        return sum_of_lengths(sides, dialect)
    match name:
        case "lcompute":
            raise InputError("a length is found in the native language, as in `find AB`")
        case "r2const":
            points, number = _points_and_number(name, arguments, 4)
            return [squared_ratio(points, parse_rational(number))]
        case "s_angle":
            if len(arguments := tuple(with_degrees_attached(arguments))) != 4:
                raise InputError("`s_angle` takes 3 points and an angle, as in `s_angle a b x 60`")
            turn = parse_turn(arguments[3], bare_degrees=True)
            return [Predicate("aconst", arms(arguments[:3]), turn % 1)]
        case "lequation":
            return read_lequation(arguments, dialect)
        case "aequation" if arguments:
            *terms, angle = with_degrees_attached(arguments)
            return [read_aequation(terms, parse_turn(angle, dialect.bare_degrees))]
        case "eqangle" if len(arguments) == 6:
            return [Predicate(name, arms(arguments[:3]) + arms(arguments[3:]))]
        case "circle" if len(arguments) > 4:
            centre, first = arguments[:2]
            radii = (Predicate("cong", (centre, first, centre, end)) for end in arguments[4:])
            return [Predicate(name, arguments[:4]), *radii]
        case "simtri" | "contri" if dialect.direct_triangles:
            return oriented(Predicate(name, arguments), is_mirrored=False)
        case "simtrir" | "contrir":
            return oriented(Predicate(name[:-1], arguments), is_mirrored=True)
        case "simtri*" | "contri*":
            return [Predicate(name[:-1], arguments)]
        case "pythagorean_premises" | "pythagorean_conclusions":
            raise InputError(f"`{name}` does not say which angle is right; write `perp a b a c`")
    if name in _QUESTIONS:
        return [Question(_QUESTIONS[name], arguments)]
    if name in PREDICATES:
        return [_predicate(name, arguments, dialect)]
    raise InputError(f"there is no fact `{shortened(words[0])}`{suggestion(name, STATEMENT_NAMES)}")


def _predicate(name: str, arguments: tuple[str, ...], dialect: Dialect) -> Predicate:
    kind = PREDICATES[name]
    if kind.value is None:
        return Predicate(name, arguments)
    if kind.value == "ratio":
        points, number = _points_and_number(name, arguments, kind.arity)
        return Predicate(name, points, parse_rational(number))
    points, number = _points_and_number(name, with_degrees_attached(arguments), kind.arity)
    return Predicate(name, points, parse_turn(number, dialect.bare_degrees))


def parse_turn(number: str, bare_degrees: bool) -> Fraction:
    """A plain fraction is a multiple of π. One too large for that was surely meant in degrees."""
    if re.fullmatch(r"[-+.0-9]+", number):
        unit, greatest = (DEGREE, None) if bare_degrees else (Fraction(1), 1)
    else:
        is_plain_fraction = re.fullmatch(r"[-+./0-9]+", number)
        unit, greatest = Fraction(1), 2 if is_plain_fraction and bare_degrees else None
    value = parse_angle(number, unit)
    if greatest and abs(value) > greatest:
        raise InputError(f"an angle here is a fraction of π, as in 1/6; for degrees: `{number}o`")
    return value


def _points_and_number(name: str, words: Sequence[str], count: int) -> tuple[tuple[str, ...], str]:
    """AlphaGeometry writes a fraction as two whole numbers."""
    if len(words) - count not in (1, 2):
        example = " ".join((name, *ascii_lowercase[:count], "1/3"))
        raise InputError(f"`{name}` takes {count} points and a number, as in `{example}`")
    return tuple(words[:count]), "/".join(words[count:])


def _conditions(name: str, points: tuple[str, ...]) -> list[Condition]:
    if kind := _POSITIONS.get(name):
        check_arity(name, points, kind)
        distinct = tuple(dict.fromkeys(points))
        is_merged = kind.takes_more and len(distinct) >= kind.arity
        return [Position(kind.name, distinct if is_merged else points)]
    if name == "diff":
        check_count(name, points, 2, None)
        if len(points) > MAX_POINTS:
            raise InputError(TOO_MANY_POINTS)
        pairs = combinations(points, 2)
        return [different(*pair) for pair in pairs]
    check_count(name, points, 6, 6)
    a, b, c, x, y, z = points
    return [Position("alike_angles" if name == "sameside" else "unlike_angles", (b, a, c, y, x, z))]
