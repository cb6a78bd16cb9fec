"""Facts as linear rows: what a fact adds to the tables, and what the tables need to show it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import isqrt, lcm
from typing import NamedTuple

from tgfast.language.facts import Fact, Predicate, Quantity, Relation

TABLES: tuple[Quantity, ...] = ("direction", "log", "length", "square")

# The figure tells which constant a relation has, and it cannot tell 1 from 1 + 1e-10.
# So a fact with a finer constant than this stays out of the tables that drop constants.
FINEST_CONSTANT = 100_000


class Row(NamedTuple):
    """An integer combination that is constant. A term of three points is log |sin|."""

    table: Quantity
    terms: tuple[tuple[int, tuple[str, ...]], ...]


class Shape(NamedTuple):
    """What rows depend on in the figure."""

    apart: Callable[[str, str], bool]
    clockwise: Callable[[str, str, str], bool]
    points: Sequence[str] = ()


def consequences(fact: Fact, shape: Shape) -> list[Row]:
    """All that the fact adds. Rows that use a segment whose ends coincide are left out."""
    rows = _relation_rows(fact) if isinstance(fact, Relation) else _predicate_rows(fact, shape)
    return [row for row in rows if _is_usable(row, shape)]


def requirements(fact: Fact, shape: Shape) -> list[list[Row]]:
    """What shows a fact that is true in the figure: one row from each of these lists."""
    if isinstance(fact, Relation):
        return [consequences(fact, shape)]
    name, points = fact.name, fact.points
    if name in ("coll", "cyclic"):
        return [
            consequences(Predicate(name, part), shape)[:1]
            for part in _one_point_at_a_time(points, 2 if name == "coll" else 3, shape)
        ]
    if name == "same":
        return [[]]
    if name in ("midp", "circle", "contri"):
        return [choice for part in _parts(fact) for choice in requirements(part, shape)]
    if name == "simtri":
        return [[row] for row in consequences(fact, shape) if row.table == "direction"]
    return [consequences(fact, shape)]


def _is_usable(row: Row, shape: Shape) -> bool:
    return all(shape.apart(*pair) for _, points in row.terms for pair in combinations(points, 2))


def _one_point_at_a_time(
    points: tuple[str, ...], size: int, shape: Shape
) -> Iterator[tuple[str, ...]]:
    """Each further point together with the first `size` distinct ones."""
    base: list[str] = []
    for point in points:
        if len(base) < size and all(shape.apart(point, other) for other in base):
            base.append(point)
    yield from ((*base, point) for point in points if point not in base)


def _parts(fact: Predicate) -> list[Predicate]:
    if fact.name == "midp":
        m, a, b = fact.points
        return [Predicate("coll", (m, a, b)), Predicate("cong", (m, a, m, b))]
    if fact.name == "circle":
        o, a, b, c = fact.points
        return [Predicate("cong", (o, a, o, b)), Predicate("cong", (o, a, o, c))]
    a, b, _, x, y, _ = fact.points
    return [Predicate("simtri", fact.points), Predicate("cong", (a, b, x, y))]


def _row(table: Quantity, coefficients: tuple[int, ...], *points: str) -> Row:
    return Row(table, tuple((c, points[2 * i : 2 * i + 2]) for i, c in enumerate(coefficients)))


def _turns_agree(*points: str) -> Row:
    return _row("direction", (-1, 1, 1, -1), *points)


def _ratios_agree(*points: str) -> Row:
    return _row("log", (1, -1, -1, 1), *points)


def _is_coarse(constant: Fraction) -> bool:
    return max(abs(constant.numerator), constant.denominator) <= FINEST_CONSTANT


def constant_of(fact: Fact, table: Quantity) -> Fraction:
    """The number that the fact's row in the direction or log table leaves out."""
    if isinstance(fact, Predicate):
        return fact.value or Fraction(1)
    if fact.of == table:
        return fact.equals or Fraction(1)
    return _squared_ratio(fact) or Fraction(1)


def _squared_ratio_rows(square: Fraction, *points: str) -> Iterator[Row]:
    """AB² : CD² is known, in every table that can say it."""
    p, q = square.numerator, square.denominator
    root = Fraction(isqrt(p), isqrt(q))
    is_rational = root * root == square
    if _is_coarse(root if is_rational else square):
        yield _row("log", (1, -1), *points)
    if is_rational:
        yield _row("length", (root.denominator, -root.numerator), *points)
    yield _row("square", (q, -p), *points)


def _predicate_rows(fact: Predicate, shape: Shape) -> Iterator[Row]:
    name, points = fact.name, fact.points
    if name == "coll":
        for a, b, c in _one_point_at_a_time(points, 2, shape):
            for ends in ((a, b, a, c), (b, a, b, c), (c, a, c, b)):
                yield _row("direction", (-1, 1), *ends)
    elif name == "cyclic":
        for a, b, c, d in _one_point_at_a_time(points, 3, shape):
            for w, x, y, z in ((a, b, c, d), (a, c, b, d), (a, d, b, c)):
                yield _turns_agree(y, w, y, x, z, w, z, x)
                if not shape.apart(w, x):
                    yield _turns_agree(w, y, w, z, x, y, x, z)
    elif name in ("para", "perp", "aconst"):
        if _is_coarse(fact.value or Fraction(0)):
            yield _row("direction", (-1, 1), *points)
    elif name == "eqangle":
        yield _turns_agree(*points)
    elif name == "eqratio":
        yield _ratios_agree(*points)
    elif name in ("cong", "rconst"):
        yield from _squared_ratio_rows((fact.value or Fraction(1)) ** 2, *points)
    elif name == "simtri":
        a, b, c, x, y, z = points
        alike = shape.clockwise(a, b, c) == shape.clockwise(x, y, z)
        for v, p, q, w, r, s in ((a, b, c, x, y, z), (b, c, a, y, z, x)):
            yield _turns_agree(v, p, v, q, *((w, r, w, s) if alike else (w, s, w, r)))
            yield _ratios_agree(v, p, v, q, w, r, w, s)
    elif name == "same":
        p, q = points
        for other in shape.points:
            for table in TABLES:
                yield _row(table, (1, -1), p, other, q, other)
    else:
        for part in _parts(fact):
            yield from _predicate_rows(part, shape)
        if name == "midp":
            m, a, b = points
            yield from _squared_ratio_rows(Fraction(1, 4), m, a, a, b)


def _squared_ratio(relation: Relation) -> Fraction | None:
    """AB² : CD², if that is what the relation gives."""
    if [len(points) for _, points in relation.terms] != [2, 2]:
        return None
    (first, _), (second, _) = relation.terms
    if relation.of in ("length", "square"):
        return (-second / first) ** (2 if relation.of == "length" else 1)
    if relation.of == "log" and first == -second and abs(first) in (1, 2):
        return relation.equals ** int(2 / first)
    return None


def _relation_rows(relation: Relation) -> Iterator[Row]:
    square = _squared_ratio(relation)
    if square is not None and square > 0:
        yield from _squared_ratio_rows(square, *relation.points)
    elif relation.of != "product" and _is_coarse(relation.equals):
        yield row_of(relation)


def row_of(relation: Relation) -> Row:
    scale = lcm(*(coefficient.denominator for coefficient, _ in relation.terms))
    return Row(relation.of, tuple((int(c * scale), points) for c, points in relation.terms))
