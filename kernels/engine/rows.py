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
    if parts := fact.parts:
        return [choice for part in parts for choice in requirements(part, shape)]
    if fact.kind.table:
        return [consequences(fact, shape)]
    return _PRIMITIVES[fact.name].requirements(fact, shape)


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


def _row(table: Quantity, coefficients: tuple[int, ...], *points: str) -> Row:
    return Row(table, tuple((c, points[2 * i : 2 * i + 2]) for i, c in enumerate(coefficients)))


def _turns_agree(*points: str) -> Row:
    return _row("direction", (-1, 1, 1, -1), *points)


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
    kind = fact.kind
    if kind.table == "log" and kind.weights == (1, -1):
        yield from _squared_ratio_rows((fact.constant or Fraction(1)) ** 2, *fact.points)
    elif kind.table:
        if _is_coarse(fact.constant):
            yield _row(kind.table, kind.weights, *fact.points)
    elif kind.parts:
        for part in (*fact.parts, *fact.instances(kind.corollaries)):
            yield from _predicate_rows(part, shape)
    else:
        yield from _PRIMITIVES[fact.name].rows(fact.points, shape)


def _line_rows(points: tuple[str, ...], shape: Shape) -> Iterator[Row]:
    for a, b, c in _one_point_at_a_time(points, 2, shape):
        for ends in ((a, b, a, c), (b, a, b, c), (c, a, c, b)):
            yield _row("direction", (-1, 1), *ends)


def _circle_rows(points: tuple[str, ...], shape: Shape) -> Iterator[Row]:
    for a, b, c, d in _one_point_at_a_time(points, 3, shape):
        for w, x, y, z in ((a, b, c, d), (a, c, b, d), (a, d, b, c)):
            yield _turns_agree(y, w, y, x, z, w, z, x)
            if not shape.apart(w, x):
                yield _turns_agree(w, y, w, z, x, y, x, z)


def _similarity_rows(points: tuple[str, ...], shape: Shape) -> Iterator[Row]:
    a, b, c, x, y, z = points
    alike = shape.clockwise(a, b, c) == shape.clockwise(x, y, z)
    for v, p, q, w, r, s in ((a, b, c, x, y, z), (b, c, a, y, z, x)):
        yield _turns_agree(v, p, v, q, *((w, r, w, s) if alike else (w, s, w, r)))
        yield _row("log", (1, -1, -1, 1), v, p, v, q, w, r, w, s)


def _coincidence_rows(points: tuple[str, ...], shape: Shape) -> Iterator[Row]:
    p, q = points
    return (_row(table, (1, -1), p, other, q, other) for other in shape.points for table in TABLES)


def _a_row_for_each_point(fact: Predicate, shape: Shape) -> list[list[Row]]:
    groups = _one_point_at_a_time(fact.points, fact.kind.fixed_by, shape)
    return [consequences(Predicate(fact.name, group), shape)[:1] for group in groups]


def _both_angles(fact: Predicate, shape: Shape) -> list[list[Row]]:
    return [[row] for row in consequences(fact, shape) if row.table == "direction"]


class _Primitive(NamedTuple):
    """A predicate that is neither one equation nor a conjunction: its rows depend on the figure."""

    rows: Callable[[tuple[str, ...], Shape], Iterator[Row]]
    requirements: Callable[[Predicate, Shape], list[list[Row]]]


_PRIMITIVES = {
    "coll": _Primitive(_line_rows, _a_row_for_each_point),
    "cyclic": _Primitive(_circle_rows, _a_row_for_each_point),
    "simtri": _Primitive(_similarity_rows, _both_angles),
    "same": _Primitive(_coincidence_rows, lambda *_: [[]]),  # no row shows it
}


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
