"""Figures with the facts that make them, grown by random constructions."""

import cmath
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from soundness.curves import LOCI, meetings, point_on
from soundness.equations import NAMES, NUMBERS, Places, is_roomy
from tgfast.language.facts import Fact, Predicate, Relation

ROOM = 0.02  # the least distance between distinct points, in a figure of about unit size
_SAME = 1e-12
_FARTHEST = 2.5
_TWIN_SHARE = 0.25  # of the points that fall on an old one, those that are kept


@dataclass
class Sketch:
    kind: str
    places: list[complex]
    facts: list[Fact]


def _regular(count: int) -> tuple[list[complex], str]:
    corners = NAMES[1 : count + 1]
    facts = [f"cong AB A{corner}" for corner in corners[1:]]
    facts += [f"cong BC {a}{b}" for a, b in zip(corners[1:], (*corners[2:], "B"), strict=True)]
    return [0, *(cmath.rect(1, cmath.tau * k / count) for k in range(count))], "; ".join(facts)


def _shapes(x: float, y: float) -> dict[str, tuple[list[complex], str]]:
    return {
        "scalene triangle": ([0, 1, complex(x, y)], ""),
        "right triangle": ([0, 1, 1j * y], "perp AB AC"),
        "isosceles triangle": ([0.5 + 1j * y, 0, 1], "cong AB AC"),
        "right isosceles triangle": ([0, 1, 1j], "perp AB AC; cong AB AC"),
        "equilateral triangle": ([0, 1, (-1) ** (1 / 3)], "cong AB AC; cong BA BC"),
        "triangle with 60°": ([0, 1, y * (-1) ** (1 / 3)], "aconst AB AC 1/3"),
        "half an equilateral triangle": ([0, 0.5, 0.75**0.5 * 1j], "perp AB AC; rconst BA BC 1/2"),
        "3-4-5 triangle": ([0, 1, 0.75j], "perp AB AC; rconst AC AB 3/4"),
        "rectangle": ([0, 1, 1 + 1j * y, 1j * y], "para AB CD; para AD BC; perp AB BC"),
        "square": ([0, 1, 1 + 1j, 1j], "para AB CD; para AD BC; perp AB BC; cong AB BC"),
        "regular pentagon": _REGULAR[5],
        "regular hexagon": _REGULAR[6],
        "circles that touch": ([0, 1, y / 2, 1j * y / 2], "coll ABC; cong AC AD"),
        "circle and tangent": ([0, y, y + 1j * x, y * (-1) ** x], "perp AB BC; cong AB AD"),
    }


_REGULAR = {count: _regular(count) for count in (5, 6)}
_SHAPE_WEIGHTS = {"scalene triangle": 8, "right triangle": 3, "isosceles triangle": 3}

# Loci with their inputs, and how often each is drawn. Any two loci are met as well.
_CONSTRUCTIONS = {
    "line AB, mediator AB": 5,
    "line AB, circle BAB": 2,
    "line AB, perpendicular CAB": 5,
    "line AB, line CD": 10,
    "mediator AB, mediator AC": 3,
    "perpendicular ABC, perpendicular BCA": 1,
    "inner ABC, inner BCA": 2,
    "inner ABC, outer BCA": 1,
    "inner ABC, line BC": 1,
    "inner ABC, circumcircle ABC": 1,
    "isogonal ABCD, isogonal BCAD": 1,
    "perpendicular CAB, circle AAC": 1,
    "parallel ABC, parallel CAB": 1,
    "parallel ABC, line CD": 2,
    "tangent ABC, line BC": 1,
    "tangent ABC, tangent BCA": 1,
    "diameter AC, circle AAB": 1,
    "perpendicular BAB, line CD": 1,
    "line AD, circumcircle ABC": 3,
    "line BC, circle AAB": 2,
    "circumcircle ABC, circumcircle ADE": 2,
    "line AB": 3,
    "circumcircle ABC": 3,
    "circle AAB": 1,
}
# Of a random number's range, from 0 up; the rest goes to the constructions.
_REDRAWN, _ON_OLD_CIRCLE, _ANY_LOCI = 0.05, 0.15, 0.3


def shape(random: Random) -> Sketch:
    shapes = _shapes(random.uniform(0.1, 0.9), random.uniform(0.4, 1.3))
    (kind,) = random.choices(list(shapes), [_SHAPE_WEIGHTS.get(name, 1) for name in shapes])
    places, facts = shapes[kind]
    turn = cmath.rect(1, random.choice((0, random.uniform(0, cmath.tau))))
    return Sketch(kind, [turn * z for z in places], [stated(t) for t in facts.split("; ") if t])


def grow(sketch: Sketch, size: int, random: Random) -> None:
    while len(sketch.places) < size:
        with suppress(ZeroDivisionError):  # a curve is degenerate, or two are parallel
            places, facts = _next_point(sketch, random)
            if places and _fits(place := random.choice(places), facts, sketch.places, random):
                sketch.places.append(place)
                sketch.facts += facts


@cache
def stated(text: str) -> Predicate:
    """From a text such as `rconst AB AC 1/2`."""
    name, *words = text.split()
    value = Fraction(words.pop()) if "/" in text else None
    return Predicate(name, tuple("".join(words)), value)


def renamed(fact: Fact, names: Mapping[str, str]) -> Fact:
    def new(points: Sequence[str]) -> tuple[str, ...]:
        return tuple([names.get(point, point) for point in points])

    if isinstance(fact, Relation):
        return replace(fact, terms=tuple((count, new(points)) for count, points in fact.terms))
    return Predicate(fact.name, new(fact.points), fact.value)


def twin_count(places: Places) -> int:
    return sum(abs(a - b) < _SAME for a, b in combinations(places, 2))


def is_spaced(places: Places) -> bool:
    return not any(_SAME < abs(a - b) < ROOM for a, b in combinations(places, 2))


def _next_point(sketch: Sketch, random: Random) -> tuple[list[complex], list[Fact]]:
    """The places that it may take, and its facts."""
    places, name, choice = sketch.places, NAMES[len(sketch.places)], random.random()
    if choice < _REDRAWN:
        old = random.randrange(len(places))
        about = [fact for fact in sketch.facts if NAMES[old] in fact.points]
        chosen = random.sample(about, min(2, len(about)))
        return [places[old]], [renamed(fact, {NAMES[old]: name}) for fact in chosen]
    # Early points are taken more often, which makes for more coincidences.
    order = sorted(range(len(places)), key=lambda point: random.random() * (point + 3)) * 2
    if choice < _ON_OLD_CIRCLE and (radii := _radii(sketch.facts)):
        centre, point = random.choice(radii)
        loci = [("circle", [centre, centre, point])]
    elif choice < _ANY_LOCI:
        loci = [(each, random.sample(order[:5], 5)) for each in random.choices(list(LOCI), k=2)]
    else:
        (text,) = random.choices(list(_CONSTRUCTIONS), list(_CONSTRUCTIONS.values()))
        words = (part.split() for part in text.split(", "))
        loci = [(each, [order[NUMBERS[slot]] for slot in slots]) for each, slots in words]
    curves, facts = [], []
    for each, inputs in loci:
        fact = stated(LOCI[each].fact)
        inputs = inputs[: len(set(fact.points)) - 1]
        if len({*inputs}) < len(inputs) and each not in ("circle", "perpendicular"):
            return [], []
        curves.append(LOCI[each].curve(*(places[point] for point in inputs)))
        names = {slot: NAMES[point] for slot, point in zip(NAMES, inputs, strict=False)}
        facts.append(renamed(fact, names | {"X": name}))
    found = meetings(*curves) if len(curves) == 2 else [point_on(curves[0], random)]
    new = [z for z in found if all(abs(z - old) > _SAME for old in places)]
    return new or found, facts


def _radii(facts: Sequence[Fact]) -> list[tuple[int, int]]:
    equal = (fact.points for fact in facts if isinstance(fact, Predicate) and fact.name == "cong")
    return [(NUMBERS[a], NUMBERS[b]) for a, b, c, _ in equal if a == c]


def _fits(place: complex, facts: Sequence[Fact], places: Places, random: Random) -> bool:
    nearest = min(abs(place - old) for old in places)
    is_clear = nearest > ROOM or (nearest < _SAME and random.random() < _TWIN_SHARE)
    if not (is_clear and abs(place) < _FARTHEST):
        return False
    return all(is_roomy(fact, [*places, place], ROOM) for fact in facts)
