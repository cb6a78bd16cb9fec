"""What facts mean, as equations in a figure's measures. Nothing here comes from the engine."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from fractions import Fraction
from itertools import combinations
from math import lcm
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from tgfast.language.facts import Fact, Predicate, Relation

NAMES = tuple(f"{letter}{n or ''}" for n in range(5) for letter in ascii_uppercase)
NUMBERS = {name: number for number, name in enumerate(NAMES)}

Places: TypeAlias = Sequence[complex]  # by number

_APART = 1e-6


class Measure(IntEnum):
    """Of a segment; the last two, of a segment and the vertex that it is seen from."""

    DIRECTION = 0
    LOG = 1
    LENGTH = 2
    SQUARE = 3
    WIDTH = 4
    HEIGHT = 5
    SINE = 6  # its logarithm, as is the next
    DIAMETER = 7


Term: TypeAlias = tuple[int, Measure, int, int, int]  # a coefficient, two ends and a vertex


class Equation(NamedTuple):
    """The sum is π × constant modulo π for directions, and log(constant) otherwise."""

    terms: list[Term]
    constant: Fraction | int = 1


def equations_of(fact: Fact) -> list[Equation]:
    """A line or a circle must have been split by `in_parts`."""
    if isinstance(fact, Relation):
        return [_relation(fact)]
    p = [NUMBERS[name] for name in fact.points]
    match fact.name:
        case "para" | "perp" | "aconst":
            turn = Fraction(1, 2) if fact.name == "perp" else fact.value or 1
            return [_difference(Measure.DIRECTION, p[2], p[3], p[0], p[1], turn)]
        case "cong" | "rconst":
            return [_difference(Measure.LOG, p[0], p[1], p[2], p[3], fact.value or 1)]
        case "eqangle":
            return [_proportion(Measure.DIRECTION, *p)]
        case "eqratio":
            return [_proportion(Measure.LOG, *p)]
        case "coll":
            a, b, c = p
            return [_difference(Measure.DIRECTION, a, b, a, c)]
        case "cyclic":
            a, b, c, d = p
            return [_proportion(Measure.DIRECTION, c, a, c, b, d, a, d, b)]
        case "midp":
            m, a, b = p
            return [_difference(Measure.DIRECTION, a, m, a, b), _equal(m, a, m, b)]
        case "circle":
            o, a, b, c = p
            return [_equal(o, a, o, b), _equal(o, a, o, c)]
        case "simtri":
            a, b, c, x, y, z = p
            return [
                _proportion(Measure.LOG, a, b, x, y, a, c, x, z),
                _proportion(Measure.LOG, a, b, x, y, b, c, y, z),
            ]
        case "contri":
            a, b, c, x, y, z = p
            return [_equal(a, b, x, y), _equal(a, c, x, z), _equal(b, c, y, z)]
        case "same":
            return [Equation([(1, way, p[0], p[1], 0)]) for way in (Measure.WIDTH, Measure.HEIGHT)]
    raise ValueError(f"`{fact}` has no equations")


def in_parts(fact: Fact, places: Places) -> list[Fact]:
    if isinstance(fact, Relation) or fact.name not in ("coll", "cyclic"):
        return [fact]
    parts = curve_parts(fact.name, [NUMBERS[name] for name in fact.points], places)
    return [Predicate(fact.name, tuple(NAMES[point] for point in part)) for part in parts]


def curve_parts(name: str, points: Sequence[int], places: Places) -> Iterator[tuple[int, ...]]:
    """Triples of a line or quadruples of a circle, in which only the last two may coincide."""
    base: list[int] = []
    size = 2 if name == "coll" else 3
    for point in points:
        if len(base) < size and all(abs(places[point] - places[old]) > _APART for old in base):
            base.append(point)
    for point in points if len(base) == size else ():
        if point not in base:
            yield (*sorted(base, key=lambda old: -abs(places[point] - places[old])), point)


def is_roomy(fact: Fact, places: Places, least: float) -> bool:
    """Whether the fact says something, with no segment shorter than this and no flat triangle."""
    parts = in_parts(fact, places)
    terms = [term for part in parts for equation in equations_of(part) for term in equation.terms]
    if parts and isinstance(fact, Predicate) and fact.name == "cyclic":
        a, b, c = (NUMBERS[name] for name in parts[0].points[:3])
        terms.append((1, Measure.SINE, a, b, c))
    for _, measure, a, b, vertex in terms:
        if measure == Measure.SINE:
            u, v = places[a] - places[vertex], places[b] - places[vertex]
            if abs((u * v.conjugate()).imag) < least * least:
                return False
        elif measure < Measure.WIDTH and abs(places[a] - places[b]) < least:
            return False
    return bool(terms)


def size_of(places: Places) -> float:
    return max(abs(a - b) for a, b in combinations(places, 2))


def _difference(
    measure: Measure, a: int, b: int, c: int, d: int, constant: Fraction | int = 1
) -> Equation:
    return Equation([(1, measure, a, b, 0), (-1, measure, c, d, 0)], constant)


def _equal(a: int, b: int, c: int, d: int) -> Equation:
    return _difference(Measure.LOG, a, b, c, d)


def _proportion(measure: Measure, *p: int) -> Equation:
    signs = zip((1, -1, -1, 1), p[::2], p[1::2], strict=True)
    return Equation([(sign, measure, a, b, 0) for sign, a, b in signs])


def _relation(relation: Relation) -> Equation:
    scale = lcm(*(count.denominator for count, _ in relation.terms))
    terms: list[Term] = []
    for count, names in relation.terms:
        a, *vertex, b = (NUMBERS[name] for name in names)
        measure = Measure.SINE if vertex else Measure[relation.of.upper()]
        terms.append((int(count * scale), measure, a, b, sum(vertex)))
    return Equation(terms, relation.equals**scale or 1)
