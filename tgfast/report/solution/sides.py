"""What a chain sets out to show: the two sides of a fact, and the premises of the plain rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tgfast.checker import meaning
from tgfast.checker.equations import translate
from tgfast.checker.figure import Figure
from tgfast.language.facts import Fact, Predicate, Quantity, Relation
from tgfast.language.notation import paired_turns
from tgfast.report.solution.equalities import terms_of
from tgfast.report.solution.expressions import Expression
from tgfast.report.solution.loci import Lines, kind_of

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
    equation = translate(meaning.definition(figure, fact)[0], table)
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


def tests_for(figure: Figure, fact: Fact, rule: str, on: Sequence[str]) -> list[list[Fact]]:
    """Sets of equations, any of which gives the fact by this rule. Empty for other rules."""
    kind, points = kind_of(fact), fact.points
    if kind == "coll" and len(points) == 3 and rule in ("same direction", "definition"):
        orders = (points[i:] + points[:i] for i in range(3))
        return _proper(figure, [[Predicate("para", (a, b, a, c))] for a, b, c in orders])
    if kind == "cyclic" and len(points) == 4 and rule in ("inscribed angles", "definition"):
        a, b, c, d = points
        chords = ((a, b, c, d), (a, c, b, d), (a, d, b, c))
        both = [order for w, x, y, z in chords for order in ((w, x, y, z), (y, z, w, x))]
        tests: list[list[Fact]] = [
            [Predicate("eqangle", (y, w, y, x, z, w, z, x))] for w, x, y, z in both
        ]
        return _proper(figure, tests)
    if rule == "isosceles":
        o, a, b = on
        return [[Predicate("eqangle", (a, o, a, b, b, a, b, o))]]
    if kind == "simtri" and (rule.startswith("similar by") or rule == "definition"):
        return _similarity_tests(figure, tuple(on) or points, rule.split()[-1])
    return [[fact]] if tables_of(fact) and (rule == "definition" or "chase" in rule) else []


def _similarity_tests(figure: Figure, points: tuple[str, ...], test: str) -> list[list[Fact]]:
    is_alike = figure.turn(*points[:3]) == figure.turn(*points[3:])
    angles: list[Fact] = []
    ratios: list[Fact] = []
    for i in range(3):
        (a, b, c), (x, y, z) = (half[i:] + half[:i] for half in (points[:3], points[3:]))
        angles.append(
            Predicate("eqangle", (a, b, a, c, *((x, y, x, z) if is_alike else (x, z, x, y))))
        )
        ratios.append(Predicate("eqratio", (a, b, a, c, x, y, x, z)))
    if test in ("SAS", "SSA"):
        return [[angles[test == "SSA"], ratios[0]]]
    parts = ratios if test == "SSS" else angles
    return [[parts[0], parts[1]], [parts[0], parts[2]], [parts[1], parts[2]]]


def _proper(figure: Figure, tests: list[list[Fact]]) -> list[list[Fact]]:
    return [
        test
        for test in tests
        if all(figure.apart(*ends) for fact in test for ends in _written_terms(fact))
    ]
