"""What a chain sets out to show: the two sides of a fact."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from tgfast.checker.interface import ProofFigure
from tgfast.language.directed_angles import turning
from tgfast.language.facts import AngleEquation, Fact, Points, Quantity, Relation
from tgfast.language.notation import paired_turns
from tgfast.language.validation import groups_of
from tgfast.report.solution.expressions import Expression
from tgfast.report.solution.loci import kind_of, tables_of

_ZERO, _ONE = Fraction(0), Fraction(1)


class Sides(NamedTuple):
    left: Expression
    right: Expression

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
        return Sides(*(Expression(table, terms, _ONE) for terms in halves))
    equation = figure.equation_in(fact, table)
    if equation is None:
        return None
    _, row, constant = equation
    spelling = {min(p, p[::-1]): p for p in _written_terms(fact)}
    left, right = (
        tuple((n * sign, spelling.get(key, key)) for key, n in row.items() if n * sign > 0)
        for sign in (1, -1)
    )
    if table == "log":
        return Sides(Expression(table, left, _ONE), Expression(table, right, 1 / constant))
    return Sides(Expression(table, left, _ZERO), Expression(table, right, _ZERO))


def _written_terms(fact: Fact) -> Iterator[tuple[str, ...]]:
    if isinstance(fact, Relation):
        return (points for _, points in fact.terms)
    return (fact.points[i : i + 2] for i in range(0, len(fact.points), 2))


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
    terms = [
        (int(count * scale), (b, a, b, c) if turning(points, a, b, c) > 0 else (b, c, b, a))
        for count, (a, b, c) in equation.terms
    ]
    left, right = (
        tuple((n * sign, angle) for n, angle in terms if n * sign > 0) for sign in (1, -1)
    )
    return Sides(
        Expression("direction", left, _ZERO),
        Expression("direction", right, equation.equals * scale),
    )
