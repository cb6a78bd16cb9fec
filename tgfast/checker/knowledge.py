"""The one mechanism of deduction: whether a fact follows from others by linear combination."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

from tgfast.checker import definitions
from tgfast.checker.elimination import Span
from tgfast.checker.equations import Equation, translate
from tgfast.checker.errors import ProofError
from tgfast.checker.figure import Figure
from tgfast.language.facts import Fact, Predicate, Quantity, renamed

Statement: TypeAlias = Fact | Equation

ALL_TABLES: tuple[Quantity, ...] = ("direction", "log", "length", "square", "product")
_MAX_QUERIES = 20_000  # the search for a line or circle through many points has to end


class Knowledge:
    """What some statements give, in the tables that a rule may use."""

    def __init__(
        self,
        figure: Figure,
        statements: Sequence[Statement],
        tables: Sequence[Quantity] = ALL_TABLES,
    ) -> None:
        self._figure = figure
        self._statements = statements
        self._tables = tables
        self._spans: dict[Quantity, Span] = {}
        self._queries = 0

    def follows(self, claim: Statement) -> bool:
        if isinstance(claim, Equation):
            return self._implies(claim)
        if self._tables is ALL_TABLES and claim in self._statements:
            return True
        if isinstance(claim, Predicate):
            points = claim.points
            match claim.name:
                case "same":
                    names = common_names(self._statements)
                    return len({names.get(point, point) for point in points}) == 1
                case "coll":
                    return self._collinear(definitions.distinct_names(points))
                case "cyclic":
                    return self._concyclic(definitions.distinct_names(points))
                case "midp":
                    _, halves = definitions.definition(self._figure, claim)
                    return self._implies(halves) and self._collinear(points)
                case "simtri":
                    return self._similar(points)
                case "contri":
                    return self._similar(points) and self._has_equal_side(points)
        return all(map(self._implies, definitions.definition(self._figure, claim)))

    def _implies(self, wanted: Equation) -> bool:
        self._queries += 1
        if self._queries > _MAX_QUERIES:
            raise ProofError("the step is too large to check")
        return not wanted.terms or any(
            self._span(table).contains(translated.terms)
            for table in self._tables
            if (translated := translate(wanted, table))
        )

    def _span(self, table: Quantity) -> Span:
        if table not in self._spans:
            span = self._spans[table] = Span(table)
            for statement in self._statements:
                if not isinstance(statement, Equation):
                    for known in definitions.consequences(self._figure, statement, table):
                        span.add(known.terms)
                elif translated := translate(statement, table):
                    span.add(translated.terms)
        return self._spans[table]

    def _is_part_of(self, name: str, points: Sequence[str]) -> bool:
        curves = _named(name, self._statements) if "direction" in self._tables else []
        return any(set(curve.points).issuperset(points) for curve in curves)

    def _collinear(self, points: Sequence[str]) -> bool:
        if len(points) < 3 or self._is_part_of("coll", points):
            return True
        figure = self._figure

        def on_line(line: Sequence[str], new: str) -> bool:
            return any(
                self._implies(definitions.parallel(figure, line[0], line[1], old, new))
                for old in line
                if figure.apart(old, new)
            )

        bases = [(points[0], other) for other in points if figure.apart(points[0], other)]
        return any(_grows_to(points, base, on_line) for base in bases)

    def _concyclic(self, points: Sequence[str]) -> bool:
        if self._is_part_of("cyclic", points):
            return True
        figure = self._figure

        def on_circle(circle: Sequence[str], new: str) -> bool:
            return any(
                self._implies(definitions.inscribed(figure, a, b, c, new))
                for p, q, r in combinations(circle, 3)
                if figure.apart(p, q) and figure.apart(q, r) and figure.apart(r, p)
                for a, b, c in ((p, q, r), (q, r, p), (r, p, q))
                if figure.apart(a, new) and figure.apart(b, new)
            )

        for base in combinations(points, 3):
            if figure.is_triangle(*base) and _grows_to(points, base, on_circle):
                figure.require_triangle(*base)
                return True
        return False

    def _similar(self, points: Sequence[str]) -> bool:
        # Either orientation proves similarity, so the one that is tried is not a condition.
        figure, one, other = self._figure, points[:3], points[3:]
        figure.require_triangle(*one)
        figure.require_triangle(*other)
        angles = definitions.similar_angles(figure, points, figure.turn(*one) * figure.turn(*other))
        sides = definitions.similar_sides(figure, points)
        return all(map(self._implies, sides)) or all(map(self._implies, angles))

    def _has_equal_side(self, points: Sequence[str]) -> bool:
        sides = zip(combinations(points[:3], 2), combinations(points[3:], 2), strict=True)
        return any(self._implies(definitions.equal_lengths(self._figure, *a, *b)) for a, b in sides)


def common_names(facts: Iterable[Statement]) -> dict[str, str]:
    """For the points that `same` facts join, the one name that stands for each."""
    names: dict[str, str] = {}
    for fact in _named("same", facts):
        kept, dropped = sorted(names.get(point, point) for point in fact.points)
        names = {old: kept if new == dropped else new for old, new in names.items()}
        names[dropped] = kept
    return names


def substitute(fact: Fact, names: Mapping[str, str]) -> Fact:
    return renamed(fact, lambda point: names.get(point, point)) if names else fact


def _named(name: str, statements: Iterable[Statement]) -> list[Predicate]:
    return [fact for fact in statements if isinstance(fact, Predicate) and fact.name == name]


def _grows_to(
    points: Sequence[str], base: Sequence[str], joins: Callable[[Sequence[str], str], bool]
) -> bool:
    """Whether the points can all join the base's curve, one after another."""
    curve, waiting = list(base), [point for point in points if point not in base]
    while waiting:
        joining = next((point for point in waiting if joins(curve, point)), None)
        if joining is None:
            return False
        curve.append(joining)
        waiting.remove(joining)
    return True
