"""Reads AlphaGeometry2's form: points with coordinates, and hypotheses on the whole figure."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tgfast.language.action_checks import TOO_MANY_POINTS
from tgfast.language.builder import ProblemBuilder
from tgfast.language.constants import parse_angle, parse_rational, with_degrees_attached
from tgfast.language.errors import InputError, located
from tgfast.language.facts import Condition, Goal, Predicate, Question
from tgfast.language.formats.alphageometry.clauses import Clause, declared_points, place_points
from tgfast.language.formats.flat.equations import (
    Dialect,
    product_of_lengths,
    sum_of_directions,
    sum_of_lengths,
)
from tgfast.language.formats.flat.statements import (
    DEGREE,
    STATEMENT_NAMES,
    parse_statements,
)
from tgfast.language.problem import MAX_POINTS, Action, Call
from tgfast.language.validation import check_count, groups_of

# Each with the numbers that follow its coefficients, and an example.
_SUMS = {
    "angeq": (1, "a b c d 1 -1 30"),
    "distmeq": (1, "a b c d 1 -1 2"),
    "distseq": (0, "a b b c a c 1 1 -1"),
}
_NAMES = (*STATEMENT_NAMES, *_SUMS, "cyclic_with_centers")


def is_alphageometry2(clauses: Sequence[Clause]) -> bool:
    """A constructed problem begins with a free figure, and never with a fact or with nothing."""
    left, _, right = clauses[0].text.partition("=") if clauses else ("", "", "")
    return "@" in left and all(word.lower() in _NAMES for word in right.split()[:1])


def read(clauses: Sequence[Clause], builder: ProblemBuilder) -> None:
    builder.pinned = True
    for clause in clauses:
        with located(clause.origin):
            if clause.part != "?":
                _read_points(clause, builder)
    for part, text, origin in clauses:
        with located(origin):
            for fact in filter(str.strip, text.rpartition("=")[2].split(",")):
                dialect = Dialect(builder, part != "?", bare_degrees=True, direct_triangles=True)
                for statement in _statements(fact.split(), dialect):
                    if part == "?":
                        builder.prove(statement)
                    else:
                        builder.assume(statement, origin)


def _read_points(clause: Clause, builder: ProblemBuilder) -> None:
    if clause.part == "|":
        raise InputError("AlphaGeometry2's form has no auxiliaries after `|`")
    if clause.text.count("=") != 1:
        raise InputError("a step reads like `a@0_0 = ;` or `m@1_0 = coll m a b, cong m a m b;`")
    for name, position in declared_points(clause.text):
        if position is None:
            raise InputError(f"in AlphaGeometry2's form every point has coordinates: `{name}@0_1`")
        builder.construct(Action((name,), (Call("Free"),), clause.origin))
    place_points(clause.text, builder)


def _statements(words: list[str], dialect: Dialect) -> Sequence[Goal | Condition]:
    name, *arguments = with_degrees_attached(words)
    name = name.lower()
    count = next((i for i, word in enumerate(arguments) if re.match("[-+.0-9]", word)), None)
    points = tuple(arguments[:count])
    numbers = arguments[len(points) :]
    match name:
        # Its angles run from the second line to the first, and a plain fraction is in degrees.
        case "aconst" | "s_angle":
            if (len(points), len(numbers)) != (4, 1):
                raise InputError(f"`{name}` takes 4 points and degrees, as in `{name} a b c d 60`")
            return [Predicate("aconst", points[2:] + points[:2], parse_angle(numbers[0], DEGREE))]
        case "acompute":
            check_count(name, arguments, 4, 4)
            return [Question("turn", (*arguments[2:], *arguments[:2]))]
        case "cyclic_with_centers":
            return _circle_with_centres(points, numbers)
    if name in _SUMS:
        return _sum(name, points, numbers, dialect)
    return parse_statements(words, dialect)


def _sum(
    name: str, points: tuple[str, ...], numbers: list[str], dialect: Dialect
) -> Sequence[Goal | Condition]:
    constants, example = _SUMS[name]
    if not points or len(points) != 2 * (len(numbers) - constants):
        raise InputError(f"`{name}` takes segments and then numbers, as in `{name} {example}`")
    segments = groups_of(2, points)
    terms = list(zip(map(parse_rational, numbers[: len(segments)]), segments, strict=True))
    if name == "distseq":
        return sum_of_lengths(terms, dialect)
    if name == "angeq":
        return [sum_of_directions(terms, -parse_angle(numbers[-1], DEGREE))]
    factor = parse_rational(numbers[-1])
    return [product_of_lengths(terms, 1 / factor if factor else Fraction(0))]


def _circle_with_centres(points: tuple[str, ...], numbers: list[str]) -> list[Predicate]:
    count = parse_rational(numbers[0]) if len(numbers) == 1 else Fraction(-1)
    if count.denominator != 1 or not 0 <= count <= len(points) - 2:
        raise InputError("`cyclic_with_centers` takes centres, two or more points, and a count")
    centres, (first, *others) = points[: int(count)], points[int(count) :]
    if not centres:
        return [Predicate("cyclic", points)]
    if len(points) > MAX_POINTS:
        raise InputError(TOO_MANY_POINTS)
    return [Predicate("cong", (o, first, o, point)) for o in centres for point in others]
