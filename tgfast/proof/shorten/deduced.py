"""All that deduction finds in a figure. The engine logs a few facts, from which the rest follow."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rules import rule_number
from tgfast.kernels.engine.stages import stages_of
from tgfast.proof.shorten.pool import (
    RULES,
    Definitions,
    Instance,
    Pool,
    Spare,
    numbers_in,
    renumbered,
)

_MOST_ON_A_LINE, _MOST_ON_A_CIRCLE, _MOST_ALIKE, _MOST_EQUAL = 5, 7, 6, 10
_ROUNDS = 3  # of deduction, between which the lemmas are applied
_LINE, _CIRCLE, _ISOSCELES, _BASE_ANGLES, _AA = map(
    rule_number, ("same direction", "inscribed angles", "isosceles", "base angles", "similar by AA")
)


def deduced_instances(
    pool: Pool, definitions: Definitions, lemmas: Sequence[Spare], deadline: float
) -> Iterator[Instance]:
    """On the points of the statement and of these definitions, with the help of these lemmas."""
    order, givens = numbers_in(pool.points_with(definitions)), pool.givens_with(definitions)
    database, place = pool.database_with(order, givens), {p: at for at, p in enumerate(order)}
    stages, cited = pool.reasoner.rules.without(*stages_of("metric")).mask, set()
    for _ in range(_ROUNDS):
        database.close(stages, deadline, stop_at_goals=False)
        ready = {
            each: None
            for each, way in lemmas
            if all(database.knows(*row) for row in renumbered(way.premises, place))
        }
        if not ready:
            break
        cited |= {each.add_renumbered(database, place) for each in ready}
        lemmas = [(each, way) for each, way in lemmas if each not in ready]
    for rule, points in (*_curves(database), *_triangles(database)):
        yield Instance(rule, tuple([order[point] for point in points]))
    for entry in range(len(givens), database.entry_count):
        rule, points, p, q = database.entry(entry)
        if entry not in cited and RULES[rule].name != RULES[_AA].name:
            yield Instance(rule, tuple([order[point] for point in points]), p, q)


def _curves(database: Database) -> Iterator[tuple[int, Sequence[int]]]:
    lines = (combinations(each[:_MOST_ON_A_LINE], 3) for each in database.lines())
    circles = (combinations(each[:_MOST_ON_A_CIRCLE], 4) for each in database.circles())
    for rule, curves in ((_LINE, lines), (_CIRCLE, circles)):
        for points in (each for curve in curves for each in curve):
            if all(database.apart(*pair) for pair in combinations(points, 2)):
                yield rule, points


def _triangles(database: Database) -> Iterator[tuple[int, Sequence[int]]]:
    """Isosceles ones, and similar pairs."""
    for segments in (known for group in database.groups("cong") for known in group):
        for (a, b, _), (c, d, _) in combinations(segments[:_MOST_EQUAL], 2):
            if len(apex := {a, b} & {c, d}) == 1 and database.crossing(a, b, c, d):
                corners = (*apex, *sorted({a, b} ^ {c, d}))
                yield from ((_ISOSCELES, corners), (_BASE_ANGLES, corners))
    for triangles in (known for group in database.groups("simtri") for known in group):
        for one, other in combinations(triangles[:_MOST_ALIKE], 2):
            if set(one) != set(other):
                yield _AA + (database.clockwise(*one) != database.clockwise(*other)), (*one, *other)
