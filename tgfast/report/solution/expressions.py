"""The sides and lines of a chain: sums of directed angles, and products and sums of lengths."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from tgfast.checker.interface import LinearFact, ProofFigure, Row, Variable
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
        self.aliases = aliases
        super().__init__((), is_apart, ([*map(self.point, line)] for line in lines))

    def point(self, name: str) -> str:
        return self.aliases.get(name, name)

    def through(self, a: str, b: str) -> Variable:
        a, b = self.point(a), self.point(b)
        return (a, b) if a == b else tuple(sorted(self.line(a, b)))

    def terms_of(self, equation: LinearFact) -> Row:
        """With each direction under its whole line."""
        if equation.table != "direction":
            return equation.terms
        return _collected((self.through(*ends), count) for ends, count in equation.terms.items())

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

    def row(self, lines: Lines) -> Row:
        if self.table == "direction":
            sides = (arm for n, angle in self.terms for arm in ((angle[:2], -n), (angle[2:], n)))
            return _collected((lines.through(*ends), count) for ends, count in sides)
        named = ((tuple(map(lines.point, points)), count) for count, points in self.terms)
        return _collected((min(names, names[::-1]), count) for names, count in named)

    def __str__(self) -> str:
        if self.table == "log":
            return _quotient(self.terms, self.constant)
        if self.table == "direction":
            return _angles(self.terms, self.constant % 1)
        power = Fraction(2 if self.table == "square" else 1)
        ordered = sorted(self.terms, key=lambda term: term[0] < 0)
        return _sum((n, write_power(write_points(ends), power)) for n, ends in ordered) or "0"


def _collected(terms: Iterable[tuple[Variable, int]]) -> Row:
    row: Row = {}
    for variable, count in terms:
        row[variable] = row.get(variable, 0) + count
    return {variable: count for variable, count in row.items() if count}


def in_angles(
    row: Mapping[Variable, int], liked: Sequence[Angle], lines: Lines, favoured: Sequence[str]
) -> Terms:
    """Pairs lines into angles: first the liked ones, then those with a named vertex."""
    left, angles = dict(row), []

    def take(start: Variable, end: Variable, angle: Angle | None) -> None:
        if (count := min(-left.get(start, 0), left.get(end, 0))) > 0:
            left[start] += count
            left[end] -= count
            angles.append((count, angle or _named(start, end, lines, favoured)))

    for angle in liked:
        take(lines.through(*angle[:2]), lines.through(*angle[2:]), angle)
    pairs = [(start, end) for start in row for end in row if left[start] < 0 < left[end]]
    meeting = [pair for pair in pairs if set(pair[0]) & set(pair[1])]
    # A line that meets few of the others gets its partner first.
    ranked = sorted(meeting, key=lambda pair: sum(not set(pair).isdisjoint(p) for p in meeting))
    for start, end in ranked + pairs:
        take(start, end, None)
    return tuple(angles)


def _named(start: Variable, end: Variable, lines: Lines, favoured: Sequence[str]) -> Angle:
    def ends(line: Variable) -> tuple[str, str]:
        ranked = sorted(line, key=lambda p: favoured.index(p) if p in favoured else len(favoured))
        first = next((point for point in ranked if point in start and point in end), ranked[0])
        return first, next(point for point in ranked if lines.apart(first, point))

    return ends(start) + ends(end)


def _sum(terms: Iterable[tuple[int, str]]) -> str:
    text = ""
    for count, term in terms:
        sign = (" − " if text else "−") if count < 0 else " + " * bool(text)
        text += sign + (term if abs(count) == 1 else f"{abs(count)} {term}")
    return text


def _angles(terms: Iterable[tuple[int, Angle]], constant: Fraction) -> str:
    parts = [(count, write_turn(angle)) for count, angle in terms]
    if parts and constant > Fraction(1, 2):
        parts.append((-1, write_degrees(1 - constant)))
    elif constant or not parts:
        parts.append((1, write_degrees(constant)))
    return _sum(parts)


def _quotient(terms: Terms, constant: Fraction) -> str:
    def factors(sign: int, number: int) -> list[str]:
        powers = [
            write_power("sin ∠" * (len(points) == 3) + write_points(points), Fraction(abs(count)))
            for count, points in terms
            if count * sign > 0
        ]
        return [str(number)] * (number != 1) + powers

    above, below = factors(1, constant.numerator), factors(-1, constant.denominator)
    top, bottom = " · ".join(above) or "1", " · ".join(below)
    return f"{top} / ({bottom})" if len(below) > 1 else f"{top} / {bottom}" if below else top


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
