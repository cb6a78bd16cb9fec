"""The deductive database with names for its points and a record of what it was given."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from operator import itemgetter

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rows import TABLES, Row, Shape, consequences, constant_of, requirements
from tgfast.kernels.engine.rules import SEED_RULES
from tgfast.language.facts import Fact, Points, Predicate, Quantity, Relation
from tgfast.language.problem import MAX_POINTS, Action
from tgfast.proof.products import Model, Sum, find_model
from tgfast.proof.rule_sets import RuleSet

_FINEST_TOGETHER = 10**7

NumberedRow = tuple[int, list[tuple[int, list[int]]]]
# For the tables that drop constants: the least common multiple of the numbers in the given ones.
_Fineness = dict[Quantity, int]


def size_of(points: Points) -> float:
    """The greatest distance, which the tolerances are relative to."""
    return max((math.dist(p, q) for p, q in combinations(points.values(), 2)), default=0) or 1.0


class Reasoner:
    """Every fact that is assumed, aimed at or asked for must be true in the figure."""

    def __init__(self, rules: RuleSet, size: float, capacity: int) -> None:
        self.rules = rules
        self.size = size
        self.database = Database(min(capacity, MAX_POINTS), rules.name == "full")
        self.names: list[str] = []
        self.numbers: dict[str, int] = {}
        # By entry: a given fact, and the action that it defines unless it is a plain hypothesis.
        self.givens: dict[int, tuple[Fact, Action | None]] = {}
        self._finenesses: list[tuple[int, _Fineness]] = [(-1, {"direction": 1, "log": 1})]
        self._stages = rules.mask
        self._slow_goals: Sequence[Fact] = ()

    @property
    def shape(self) -> Shape:
        database, numbers = self.database, self.numbers
        return Shape(
            lambda a, b: database.apart(numbers[a], numbers[b]),
            lambda a, b, c: database.clockwise(numbers[a], numbers[b], numbers[c]),
            self.names,
        )

    def add_points(self, points: Points) -> None:
        for name, (x, y) in points.items():
            self.database.add_point(x / self.size, y / self.size)
            self.numbers[name] = len(self.names)
            self.names.append(name)

    def assume(self, facts: Iterable[Fact], action: Action | None = None) -> None:
        for fact in facts:
            if seed := self._as_seed(fact):
                entry = self.database.seed(*seed)
            else:
                rows = consequences(fact, self.shape)
                fineness = self._fineness_with(fact, rows)
                entry = self.database.seed_rows(self._safe(fact, rows, fineness))
                self._finenesses.append((entry, fineness))
            self.givens[entry] = (fact, action)

    def safe_rows(self, fact: Fact) -> list[NumberedRow]:
        """What the fact may add to the tables."""
        rows = consequences(fact, self.shape)
        return self._safe(fact, rows, self._fineness_with(fact, rows))

    def _safe(self, fact: Fact, rows: Sequence[Row], fineness: _Fineness) -> list[NumberedRow]:
        """Two coarse constants can differ too finely for the figure, so all are judged together."""
        return [
            self.numbered(row)
            for row in rows
            if fineness.get(row.table, 1) <= _FINEST_TOGETHER or constant_of(fact, row.table) == 1
        ]

    def _fineness_with(self, fact: Fact, rows: Sequence[Row]) -> _Fineness:
        fineness = dict(self._finenesses[-1][1])
        for table in fineness.keys() & {row.table for row in rows}:
            constant = constant_of(fact, table)
            above = constant.numerator if table == "log" else 1
            together = math.lcm(fineness[table], above, constant.denominator)
            fineness[table] = min(together, _FINEST_TOGETHER + 1)
        return fineness

    def apply(self, action: Action, points: Points) -> None:
        self.add_points({name: points[name] for name in action.outputs})
        self.assume(action.facts, action)

    def aim(self, goals: Sequence[Fact]) -> None:
        """From now on `close` stops as soon as these are known."""
        for goal in goals:
            seed = self._as_seed(goal)
            if seed and self.database.add_seed_goal(*seed):
                continue
            needs = requirements(goal, self.shape)
            if not needs or not all(needs):
                self._slow_goals = goals  # no rows say it, so all are asked after the closure
            for choices in needs:
                self.database.add_goal([self.numbered(row) for row in choices])

    def _as_seed(self, fact: Fact) -> tuple[int, Sequence[int]] | None:
        """The common predicates are compiled, which spares making their rows."""
        if isinstance(fact, Predicate):
            rule = SEED_RULES.get((fact.name, len(fact.points)))
            if rule is not None:
                return rule, itemgetter(*fact.points)(self.numbers)
        return None

    def close(self, deadline: float = math.inf) -> bool:
        """Whether the goals are known. The deadline is a reading of time.monotonic."""
        if not self._slow_goals:
            return self.database.close(self._stages, deadline)
        self.database.close(self._stages, deadline, stop_at_goals=False)
        return all(self.knows(goal, deadline) for goal in self._slow_goals)

    def push(self) -> None:
        self.database.push()

    def pop(self) -> None:
        self.database.pop()
        while len(self.names) > self.database.point_count:
            del self.numbers[self.names.pop()]
        while self.givens and next(reversed(self.givens)) >= self.database.entry_count:
            self.givens.popitem()
        while self._finenesses[-1][0] >= self.database.entry_count:
            self._finenesses.pop()

    def numbered(self, row: Row) -> NumberedRow:
        terms = [(count, [self.numbers[name] for name in names]) for count, names in row.terms]
        return TABLES.index(row.table), terms

    def known_rows(self, fact: Fact) -> list[Row] | None:
        """Known rows that together show the fact, or None."""
        rows = []
        for choices in requirements(fact, self.shape):
            row = next((row for row in choices if self.database.knows(*self.numbered(row))), None)
            if row is None:
                return None
            rows.append(row)
        return rows

    def stating(self, fact: Fact) -> int | None:
        """The entry that gives this very fact, or merges these two points."""
        if isinstance(fact, Predicate) and fact.name == "same":
            pair = {self.numbers[name] for name in fact.points}
            for entry in self.database.merges():
                if set(self.database.entry(entry)[1][:2]) == pair:
                    return entry
        return next((entry for entry, (given, _) in self.givens.items() if given == fact), None)

    def model_of(self, fact: Fact, deadline: float = math.inf) -> Model | None:
        """For a sum of products: a known sum of which it is a multiple."""
        wanted = self._products_in(fact)
        given = (
            Model("given", terms, entry=entry)
            for entry, (hypothesis, _) in self.givens.items()
            if (terms := self._products_in(hypothesis))
        )
        return (
            find_model(self.database, wanted, given, self.rules.name == "full", deadline)
            if wanted
            else None
        )

    def _products_in(self, fact: Fact) -> Sum:
        if not isinstance(fact, Relation) or fact.of != "product":
            return []
        return [(count, itemgetter(*names)(self.numbers)) for count, names in fact.terms]

    def knows(self, fact: Fact, deadline: float = math.inf) -> bool:
        return (
            self.known_rows(fact) is not None
            or self.stating(fact) is not None
            or self.model_of(fact, deadline) is not None
        )
