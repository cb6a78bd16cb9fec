"""The sides and lines of a chain: sums of directed angles, and products and sums of lengths."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from tgfast.checker.interface import ProofFigure, Row, Variable, combine
from tgfast.language.directed_angles import turning
from tgfast.language.facts import AngleEquation, Fact, Points, Quantity, Relation
from tgfast.language.formats.paper_facts import arms
from tgfast.language.incidence import Apart, Incidence
from tgfast.language.notation import (
    paired_turns,
    write_degrees,
    write_points,
    write_power,
    write_turn,
)
from tgfast.language.validation import groups_of
from tgfast.report.solution.fact_kinds import kind_of, tables_of

Angle = tuple[str, ...]  # two points of the line that turns, and two of the line that it turns to
Terms = tuple[tuple[int, tuple[str, ...]], ...]
_ZERO, _ONE = Fraction(0), Fraction(1)


class Lines(Incidence):
    """Any two points of a known line name its direction, under any of their `aliases`."""

    def __init__(
        self, lines: Iterable[Collection[str]], is_apart: Apart, aliases: Mapping[str, str]
    ) -> None:
        self.aliases, self._directions = aliases, dict[tuple[str, str], Variable]()
        super().__init__((), is_apart, ([*map(self.point, line)] for line in lines))

    def point(self, name: str) -> str:
        return self.aliases.get(name, name)

    def through(self, a: str, b: str) -> Variable:
        if (line := self._directions.get((a, b))) is None:
            ends = self.point(a), self.point(b)
            line = ends if ends[0] == ends[1] else tuple(sorted(self.line(*ends)))
            self._directions[a, b] = line
        return line

    def quantity(self, points: tuple[str, ...]) -> Variable:
        """A length, or a sine, which depends only on its two lines."""
        names = [*map(self.point, points)]
        if len(names) == 4:  # a product, among squares
            one, other = sorted(map(self.quantity, groups_of(2, points)))
            return one + other
        if len(names) == 3:
            vertex = names[1]
            names[::2] = (
                next(p for p in self.through(vertex, end) if self.apart(p, vertex))
                for end in names[::2]
            )
        return tuple(min(names, names[::-1]))

    def including(self, lines: Iterable[Collection[str]]) -> "Lines":
        further = list(lines)
        return Lines([*self.lines(), *further], self.is_apart, self.aliases) if further else self


class Expression(NamedTuple):
    """As it is written. The terms of directions are angles."""

    table: Quantity
    terms: Terms
    constant: Fraction

    def times(self, factor: int) -> "Expression":
        constant = self.constant**factor if self.table == "log" else self.constant * factor
        terms = tuple((count * factor, points) for count, points in self.terms)
        return Expression(self.table, terms, constant)

    def without_flat_angles(self, lines: Lines) -> "Expression":
        terms = (t for t in self.terms if lines.through(*t[1][:2]) != lines.through(*t[1][2:]))
        return self._replace(terms=tuple(terms))

    def aligned_with(self, before: "Expression") -> "Expression":
        """Terms that stay keep their order, and new ones stand where the first old one went."""
        places = {points: place for place, (_, points) in enumerate(before.terms)}
        staying = {points for _, points in self.terms}
        gap = min((places[p] for p in places if p not in staying), default=len(places))
        return self._replace(terms=tuple(sorted(self.terms, key=lambda t: places.get(t[1], gap))))

    @property
    def inverse(self) -> "Expression":
        """The negative of an angle, and the reciprocal of a ratio."""
        if self.table == "direction":
            turned = tuple((count, angle[2:] + angle[:2]) for count, angle in self.terms)
            return Expression(self.table, turned, -self.constant % 1)
        return self.times(-1)

    @property
    def segments(self) -> list[tuple[str, ...]]:
        """Those whose lines matter."""
        if self.table == "direction":
            return [arm for _, angle in self.terms for arm in (angle[:2], angle[2:])]
        return [arm for _, p in self.terms if len(p) == 3 for arm in (p[:2], p[1:])]

    def row(self, lines: Lines) -> Row:
        if self.table == "direction":
            sides = (arm for n, angle in self.terms for arm in ((angle[:2], -n), (angle[2:], n)))
            return _collected((lines.through(*ends), count) for ends, count in sides)
        return _collected((lines.quantity(points), count) for count, points in self.terms)

    def __str__(self) -> str:
        if self.table == "log":
            return _quotient(self.terms, self.constant)
        if self.table == "direction":
            return _angles(self.terms, self.constant % 1)
        ordered = sorted(self.terms, key=lambda term: term[0] < 0)
        is_square = self.table == "square"
        products = ((n, points * (1 + (is_square and len(points) == 2))) for n, points in ordered)
        return write_sum((count, _product(points)) for count, points in products) or "0"


def _product(points: tuple[str, ...]) -> str:
    powers = Counter(groups_of(2, points))
    return " · ".join(write_power(write_points(ends), Fraction(n)) for ends, n in powers.items())


def _collected(terms: Iterable[tuple[Variable, int]]) -> Row:
    row: Row = {}
    for variable, count in terms:
        row[variable] = row.get(variable, 0) + count
    return {variable: count for variable, count in row.items() if count}


def angle_of(start: Variable, end: Variable, lines: Lines, favoured: Sequence[str]) -> Angle:
    """From one line to another, by their common point and the points that come first."""

    def ends(line: Variable) -> tuple[str, str]:
        ranked = sorted(line, key=lambda p: favoured.index(p) if p in favoured else len(favoured))
        first = next((point for point in ranked if point in start and point in end), ranked[0])
        return first, next(point for point in ranked if lines.apart(first, point))

    return ends(start) + ends(end)


def write_sum(terms: Iterable[tuple[int, str]]) -> str:
    text = ""
    for count, term in terms:
        sign = (" − " if text else "−") if count < 0 else " + " * bool(text)
        text += sign + (term if abs(count) == 1 else f"{abs(count)}{' ' * term[0].isalpha()}{term}")
    return text


def _angles(terms: Terms, constant: Fraction) -> str:
    if constant == Fraction(1, 2) and len(terms) == 1:  # people write a complement as a difference
        turned = ((-count, write_turn(angle[2:] + angle[:2])) for count, angle in terms)
        return write_sum([(1, "90°"), *turned])
    parts = [(count, write_turn(angle)) for count, angle in terms]
    if parts and constant > Fraction(1, 2):
        parts.append((-1, write_degrees(1 - constant)))
    elif constant or not parts:
        parts.append((1, write_degrees(constant)))
    return write_sum(parts)


def _quotient(terms: Terms, constant: Fraction) -> str:
    def product(sign: int, number: int) -> tuple[str, int]:
        powers = [
            write_power("sin ∠" * (len(points) == 3) + write_points(points), Fraction(abs(count)))
            for count, points in terms
            if count * sign > 0
        ]
        start = f"{number} " * (number != 1 or not powers)
        return (start + " · ".join(powers)).strip(), len(powers)

    (top, above), (bottom, below) = (
        product(1, constant.numerator),
        product(-1, constant.denominator),
    )
    if bottom == "1":
        return top
    top = f"({top})" if above > 1 else top
    bottom = f"({bottom})" if below + (constant.denominator != 1) > 1 else bottom
    return f"{top} / {bottom}" if "sin" in top + bottom else f"{top}/{bottom}"


class Sides(NamedTuple):
    left: Expression
    right: Expression

    @classmethod
    def balanced(cls, table: Quantity, terms: Terms, constant: Fraction) -> "Sides":
        """The negative terms go to the right, where the constant is."""
        left, right = (tuple((n * s, term) for n, term in terms if n * s > 0) for s in (1, -1))
        neutral = _ONE if table == "log" else _ZERO
        return cls(Expression(table, left, neutral), Expression(table, right, constant))

    def times(self, factor: int) -> "Sides":
        return Sides(self.left.times(factor), self.right.times(factor))

    @property
    def swapped(self) -> "Sides":
        return Sides(self.right, self.left)

    @property
    def inverse(self) -> "Sides":
        return Sides(self.left.inverse, self.right.inverse)

    def change(self, lines: Lines) -> tuple[Row, Fraction]:
        """What putting the right side for the left adds to a row, and to its constant."""
        left, right = self
        row = combine(1, right.row(lines), -1, left.row(lines))
        if left.table == "log":
            return row, right.constant / left.constant
        return row, (right.constant - left.constant) % 1

    def __str__(self) -> str:
        return f"{self.left} = {self.right}"


def angles(*terms: Angle, constant: Fraction = _ZERO) -> Expression:
    return Expression("direction", tuple((1, angle) for angle in terms), constant)


def quotient(above: Iterable[tuple[str, ...]], below: Iterable[tuple[str, ...]]) -> Expression:
    return Expression("log", (*((1, each) for each in above), *((-1, e) for e in below)), _ONE)


def sides_of(
    figure: ProofFigure, fact: Fact, table: Quantity, products: bool = False
) -> Sides | None:
    """None if the table cannot say the fact."""
    kind, points = kind_of(fact), fact.points
    if table not in tables_of(fact):
        return None
    if table == "direction":
        return _angle_sides(fact)
    if kind == "eqratio" and table == "log" and not products:
        halves = (((1, half[:2]), (-1, half[2:])) for half in (points[:4], points[4:]))
        return Sides(*(Expression(table, half, _ONE) for half in halves))
    equation = figure.equation_in(fact, table)
    if equation is None:
        return None
    _, row, constant = equation
    written = (p for _, p in fact.terms) if isinstance(fact, Relation) else groups_of(2, points)
    spelling = {min(each, each[::-1]): each for each in written}
    terms = tuple((count, spelling.get(key, key)) for key, count in row.items())
    lengths = tuple(term for term in terms if len(term[1]) == 2)
    if sines := lengths and tuple((-count, p) for count, p in terms if len(p) == 3):
        return Sides(Expression(table, lengths, _ONE), Expression(table, sines, 1 / constant))
    return Sides.balanced(table, terms, 1 / constant if table == "log" else _ZERO)


def _angle_sides(fact: Fact) -> Sides | None:
    if isinstance(fact, Relation):
        left, right, unpaired = paired_turns(fact)
        one, other = (tuple((int(n), angle) for n, angle in side) for side in (left, right))
        sides = Sides(Expression(fact.of, one, _ZERO), Expression(fact.of, other, fact.equals))
        return None if unpaired else sides
    weights = fact.kind.weights
    if weights not in ((-1, 1), (-1, 1, 1, -1)):  # neither one angle nor two equal ones
        terms = zip(map(Fraction, weights), groups_of(2, fact.points), strict=True)
        return _angle_sides(Relation("direction", tuple(terms), fact.constant))
    first, *others = ((1, angle) for angle in groups_of(4, fact.points))
    return Sides(
        Expression("direction", (first,), _ZERO), Expression("direction", (*others,), fact.constant)
    )


def sides_of_sum(equation: AngleEquation, points: Points) -> Sides:
    """Ordinary angles as the directed ones that they are in this figure."""
    counts = [count for count, _ in equation.terms]
    scale = Fraction(
        lcm(*(c.denominator for c in counts)), gcd(*(c.numerator for c in counts)) or 1
    )
    terms = tuple(
        (int(count * scale), arms(angle if turning(points, *angle) > 0 else angle[::-1]))
        for count, angle in equation.terms
    )
    return Sides.balanced("direction", terms, equation.equals * scale)
