"""A rule as a plan for finding it in a figure: one point after another, each with its tests."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from tgfast.kernels.engine.rule import Rule
from tgfast.language.facts import Fact, Predicate, Relation
from tgfast.language.incidence import Incidence

# Directions and log lengths are 32-bit integers, so that sums wrap at a half turn.
HALF_TURN, LOG_UNIT = 2**32, 2**30
_MOST_FREEDOM = 2  # points beyond equations, in what is left of a rule without one of its points


class Test(NamedTuple):
    """Whether a sum of directions, or of log lengths, has this value."""

    is_log: bool
    terms: tuple[tuple[int, int, int], ...]  # a coefficient and two points
    value: int
    must_fail: bool = False

    @property
    def points(self) -> list[int]:
        return list(dict.fromkeys(point for _, *ends in self.terms for point in ends))


Stage = tuple[int, ...]  # tests, as `extend_rows` takes them


class Plan(NamedTuple):
    stages: tuple[Stage, ...]  # by column: the tests that end at it
    columns: tuple[int, ...]  # by slot


class Pattern:
    def __init__(self, rule: Rule) -> None:
        self._slots, premises = rule.slots, rule.premises_on(rule.slots, 1, 1)
        self._premises = [test for fact in premises for test in _of(fact, rule.slots)]
        self.conclusion = _of(rule.conclusion_on(rule.slots, 1, 1), rule.slots)
        untrue = [Predicate("coll", tuple(corners)) for corners in rule.triangles.split()]
        untrue += _merged_curves(premises)
        failing = [_of(fact, rule.slots)[0]._replace(must_fail=True) for fact in untrue]
        self._tests = [*self._premises, *self.conclusion, *failing]
        self.whole = _plan(self._tests, len(rule.slots), None)

    @cached_property
    def but_one(self) -> list[Plan]:
        """A plan that ends at each point which the others fix, if they have little room."""
        equations = [test.points for test in self._premises if not test.must_fail]
        plans, size = [], len(self._slots)
        for slot in range(size):
            others = sum(slot not in points for points in equations)
            if len(equations) - others >= 2 and size - 1 - others <= _MOST_FREEDOM:
                plans.append(_plan(self._tests, size, slot))
        return list({plan.stages: plan for plan in plans}.values())  # symmetric ones are alike


def _merged_curves(premises: Sequence[Fact]) -> Iterator[Predicate]:
    """Lines and circles that a rule states apart are meant to differ."""
    curves = [fact for fact in premises if isinstance(fact, Predicate)]
    curves = [Predicate("coll", c.points) if c.name == "midp" else c for c in curves]
    lines = Incidence(curves)
    for one, other in combinations((c for c in curves if c.kind.fixed_by), 2):
        own = [point for point in other.points if point not in one.points]
        is_one_line = lines.is_collinear((*one.points, *other.points))
        if one.name == other.name and len(own) == 2 and not is_one_line:
            yield Predicate(one.name, (*one.points[:-1], own[0]))
    for fact in curves:
        if fact.name == "para" and len(set(fact.points)) == 4:
            yield Predicate("coll", fact.points[:3])


def _of(fact: Fact, slots: str) -> list[Test]:
    def test(table: str, weights: Sequence[int], points: Sequence[str], value: Fraction) -> Test:
        at = [slots.index(point) for point in points]
        terms = tuple(zip(weights, at[::2], at[1::2], strict=True))
        number = round(math.log(value) * LOG_UNIT if table == "log" else value * HALF_TURN)
        return Test(table == "log", terms, (number + 2**31) % 2**32 - 2**31)

    def flat(a: str, b: str, c: str) -> Test:
        return test("direction", (-1, 1), (a, b, a, c), Fraction(0))

    if isinstance(fact, Relation):
        return [test(fact.of, [int(count) for count, _ in fact.terms], fact.points, fact.equals)]
    if fact.kind.table:
        return [test(fact.kind.table, fact.kind.weights, fact.points, fact.constant)]
    if fact.parts:
        return [each for part in fact.parts for each in _of(part, slots)]
    a, b, c, *rest = fact.points
    if fact.name == "coll":
        return [flat(a, b, point) for point in (c, *rest)]
    if fact.name == "cyclic":
        parts = [Predicate("eqangle", (c, a, c, b, d, a, d, b)) for d in rest]
    elif fact.name == "simtri":
        x, y, z = rest
        parts = [Predicate("eqratio", (a, b, p, c, x, y, q, z)) for p, q in ((a, x), (b, y))]
    else:
        raise ValueError(f"a lemma cannot state `{fact.name}`")
    return [*(_of(part, slots)[0] for part in parts), flat(a, b, c)._replace(must_fail=True)]


def _plan(tests: Sequence[Test], size: int, last: int | None) -> Plan:
    """Greedily: next come the points that complete the most equations for their number."""
    order: list[int] = []
    pending = [points for t in tests if not t.must_fail and last not in (points := t.points)]
    while pending := [new for each in pending if (new := [p for p in each if p not in order])]:
        sets = [set(each) for each in pending]
        order += min(pending, key=lambda new: (len(new), -sets.count(set(new))))
    order += sorted(set(range(size)).difference(order), key=lambda slot: (slot == last, slot))
    column = [order.index(slot) for slot in range(size)]
    stages: list[set[Test]] = [set() for _ in order]
    for test in tests:
        terms = [(n, *sorted((column[a], column[b]))) for n, a, b in test.terms]
        moved = test._replace(terms=tuple(sorted((n, a, b) for n, a, b in terms)))
        stages[max(moved.points)].add(moved)
    ordered = (sorted(stage, key=lambda test: (test.must_fail, test)) for stage in stages)
    return Plan(tuple(map(_stage, ordered)), tuple(column))


def _stage(tests: Sequence[Test]) -> Stage:
    parts = ((t.is_log, t.must_fail, t.value, len(t.terms), *chain(*t.terms)) for t in tests)
    return tuple(chain(*parts))
