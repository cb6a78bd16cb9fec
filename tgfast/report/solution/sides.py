"""What a chain sets out to show: the two sides of a fact."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from tgfast.checker import definitions
from tgfast.checker.equations import translate
from tgfast.checker.figure import Figure
from tgfast.language.directed_angles import turning
from tgfast.language.facts import AngleEquation, Fact, Points, Quantity, Relation
from tgfast.language.notation import paired_turns
from tgfast.report.solution.equalities import terms_of
from tgfast.report.solution.expressions import Expression, Lines
from tgfast.report.solution.loci import kind_of

_ZERO, _ONE = Fraction(0), Fraction(1)


class Sides(NamedTuple):
    left: Expression
    right: Expression

    def times(self, factor: int) -> "Sides":
        return Sides(self.left.times(factor), self.right.times(factor))


def tables_of(fact: Fact) -> tuple[Quantity, ...]:
    """Where a fact of one equation can be shown, most likely first."""
    kind = kind_of(fact)
    if kind in ("direction", "para", "perp", "aconst", "eqangle"):
        return ("direction",)
    if kind in ("cong", "rconst", "eqratio", "log", "length", "square"):
        return ("log", "length", "square")
    return ()


def is_power(fact: Fact) -> bool:
    """Whether it reads better as PA · PB = PC · PD."""
    points = fact.points
    return kind_of(fact) == "eqratio" and len(set(points[::2])) == 1


def sides_of(figure: Figure, fact: Fact, table: Quantity, products: bool = False) -> Sides | None:
    """None if the table cannot say the fact."""
    kind, points = kind_of(fact), fact.points
    if table not in tables_of(fact):
        return None
    if table == "direction":
        return _angle_sides(fact)
    if kind == "eqratio" and table == "log" and not products:
        halves = (((1, half[:2]), (-1, half[2:])) for half in (points[:4], points[4:]))
        return Sides(*(Expression(table, terms, _ONE) for terms in halves))
    equation = translate(definitions.definition(figure, fact)[0], table)
    if equation is None:
        return None
    row, constant = terms_of(equation, Lines((), figure.apart, {}))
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
    first = Expression("direction", ((1, fact.points[:4]),), _ZERO)
    if fact.name == "eqangle":
        return Sides(first, Expression("direction", ((1, fact.points[4:]),), _ZERO))
    value = Fraction(1, 2) if fact.name == "perp" else fact.value or _ZERO
    return Sides(first, Expression("direction", (), value))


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
