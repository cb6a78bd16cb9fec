"""Directed angles as the ordinary ones that they are in the figure."""

import cmath
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from tgfast.language.facts import AngleEquation, Fact, Points
from tgfast.language.formats.paper_facts import arms
from tgfast.language.notation import shared_vertex, write_degrees, write_points, write_turn
from tgfast.report.solution.expressions import Expression, Lines, write_sum
from tgfast.report.solution.fact_kinds import bisected
from tgfast.tolerances import VANISHING

Corner = tuple[str, ...]  # with its vertex in the middle; or two lines, for their acute angle
LETTERS = "αβγ"


class AngleSum(NamedTuple):
    terms: tuple[tuple[int | Fraction, Corner], ...]
    constant: Fraction  # over π


def turn_of(points: Points, corner: Corner) -> float:
    """Over π, and counter-clockwise."""
    a, b, c, d = (complex(*points[p]) for p in (corner if corner[3:] else arms(corner)))
    turn = cmath.phase((d - c) / (b - a)) / math.pi
    return turn - round(turn) if corner[3:] else turn


def size_of(points: Points, corner: Corner) -> float:
    """Over π."""
    return abs(turn_of(points, corner))


def in_ordinary_angles(chain: Sequence[Expression], points: Points) -> list[AngleSum]:
    """Expressions that are equal modulo 180° become equal."""
    cornered = [
        ([(n, shared_vertex(angle) or angle) for n, angle in each.terms], each.constant)
        for each in chain
    ]

    def way(corner: Corner, sign: int) -> int:
        turn = turn_of(points, corner)
        return sign if turn > 0 or abs(turn - round(turn)) < VANISHING else -sign

    def signed(sign: int) -> list[AngleSum]:
        sums, whole = [], None
        for corners, constant in cornered:
            terms = tuple((count * way(corner, sign), corner) for count, corner in corners)
            size, constant = sum(n * size_of(points, c) for n, c in terms), sign * constant % 1
            if whole is None:
                constant += max(math.ceil(-size - constant - 1e-9), 0)
                whole = size + constant
            sums.append(AngleSum(terms, constant + round(whole - size - constant)))
        return sums

    def clutter(sums: list[AngleSum]) -> float:
        minuses = [sum(n < 0 for n, _ in each.terms) + (each.constant < 0) for each in sums]
        return 10 * minuses[0] + sum(minuses) + sum(float(abs(each.constant)) for each in sums)

    return min(map(signed, (1, -1)), key=clutter)


def divided(sums: list[AngleSum], factor: int) -> list[AngleSum]:
    return [
        AngleSum(tuple((Fraction(n, factor), c) for n, c in each.terms), each.constant / factor)
        for each in sums
    ]


def equations(sums: Sequence[AngleSum]) -> list[AngleEquation]:
    found = []
    for one, other in pairwise(sums):
        terms = (*one.terms, *((-count, corner) for count, corner in other.terms))
        found.append(
            AngleEquation(tuple((Fraction(n), c) for n, c in terms), other.constant - one.constant)
        )
    return found


class Letters:
    """α, β and γ for the angles of the triangle, and so for those that its bisectors make."""

    def __init__(
        self, triangle: Sequence[str], givens: Iterable[Fact], lines: Lines, points: Points
    ) -> None:
        self._lines, self._points = lines, points
        self.corners = {
            letter: (min(others), vertex, max(others))
            for letter, vertex in zip(LETTERS, sorted(triangle), strict=False)
            if (others := set(triangle) - {vertex})
        }
        self._shares: dict[object, tuple[Fraction, str]] = {}
        bisectors = [on for fact in givens if (on := bisected(fact))]
        for letter, corner in self.corners.items():
            self._shares[self._key(corner)] = Fraction(1), letter
            for on in (each for each in bisectors if self._key(each[:3]) == self._key(corner)):
                for end in corner[::2]:
                    self._shares[self._key((end, corner[1], on[3]))] = Fraction(1, 2), letter

    def _key(self, corner: Corner) -> object:
        return corner[1], frozenset(self._lines.through(corner[1], end) for end in corner[::2])

    def of(self, corner: Corner) -> tuple[Fraction, str, Fraction] | None:
        """A multiple of a letter, and the right angles to add to it."""
        if corner[3:] or not (known := self._shares.get(self._key(corner))):
            return None
        share, letter = known
        for times in (share, -share):
            rest = size_of(self._points, corner) - times * size_of(
                self._points, self.corners[letter]
            )
            if math.isclose(2 * rest, round(2 * rest), abs_tol=VANISHING):
                return times, letter, Fraction(round(2 * rest), 2)
        return None

    def equation(self, corner: Corner) -> list[AngleEquation]:
        """What it takes for granted, if it has a letter for this angle."""
        if not (part := self.of(corner)):
            return []
        times, letter, rest = part
        return [AngleEquation(((Fraction(1), corner), (-times, self.corners[letter])), rest)]


def _name(corner: Corner) -> str:
    return "∠" + (write_turn(corner)[1:] if corner[3:] else write_points(corner))


def _multiple(count: Fraction, name: str) -> str:
    if count == Fraction(1, 2) and name not in LETTERS:
        return "½" + name
    whole = str(count.numerator) * (count.numerator != 1) + name
    return whole + f"/{count.denominator}" * (count.denominator != 1)


def write_angle_sum(angles: AngleSum, letters: Letters | None = None) -> str:
    counts: dict[str, Fraction] = {}
    constant = angles.constant
    for count, corner in angles.terms:
        times, name, rest = (letters and letters.of(corner)) or (1, _name(corner), 0)
        counts[name], constant = (
            counts.get(name, Fraction(0)) + count * times,
            constant + count * rest,
        )
    terms = [
        (1 if count > 0 else -1, _multiple(abs(count), name))
        for name, count in sorted(counts.items(), key=lambda each: each[0] * (len(each[0]) == 1))
        if count
    ]
    if constant or not terms:
        degrees = (1 if constant >= 0 else -1, write_degrees(abs(constant)))
        terms.insert(0 if constant > 0 else len(terms), degrees)
    if terms[0][0] < 0:
        terms.sort(key=lambda term: term[0] < 0)
    return write_sum(terms)
