"""The pool of true facts, each with all its derivations that have been seen.

A derivation is an instance of a rule. It is valid whatever was assumed when it was found, so those
from different closures mix freely.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, islice, product
from math import isclose
from typing import NamedTuple

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rows import TABLES, Row, requirements
from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import RULES as ENGINE_RULES
from tgfast.kernels.engine.rules import SEED_RULES, rule_number
from tgfast.kernels.engine.templates import TemplateRow, compile_rule
from tgfast.language.facts import Fact, Points, Predicate
from tgfast.language.incidence import radii_of
from tgfast.language.problem import Problem
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.shorten.reading_cost import price_of_rule
from tgfast.proof.step_writer import Given, Target
from tgfast.proof.steps import construction_sequence

# The perpendicular bisector is a case of the checker's rule that the engine has no need of.
RULES = (
    *ENGINE_RULES,
    Rule("line of centres", "OKPABCDQEFGH", "cong OP OQ; cong KP KQ", "perp PQ OK"),
)
_BISECTOR = len(ENGINE_RULES)
NO_RULE = -1
_MOST_BISECTORS = 60
_SQUARE = TABLES.index("square")
_MOST_CHOICES = 6  # of rows that show a goal
_SAME_DIRECTION, _INSCRIBED, _AA, _SAS, _SSS = map(
    rule_number,
    ("same direction", "inscribed angles", "similar by AA", "similar by SAS", "similar by SSS"),
)
RADIAL = _CENTRAL, _BASE_ANGLES = rule_number("central angle"), rule_number("base angles")

Premise = tuple[int, Sequence[tuple[int, Sequence[int]]]]  # a table, and a row of it


class Instance(NamedTuple):
    rule: int
    points: tuple[int, ...]
    p: int = 1
    q: int = 1


class Derivation(NamedTuple):
    instance: Instance
    premises: Sequence[Premise]
    price: float
    stated_by: "Lemma | None" = None  # a goal that no rows show needs this very lemma


@dataclass(eq=False)
class Lemma:
    """A given or a derived fact, or a goal."""

    fact: Fact
    kind: str  # the predicate's name, if it is one
    points: frozenset[int]
    auxiliaries: int  # a bit for each that it cannot be stated without
    seed: tuple[int, Sequence[int]] | None = None  # the quick derivation to add it to a database
    rows: Sequence[Premise] = ()  # and the general one
    derivations: list[Derivation] = field(default_factory=list)
    given: Given | None = None

    def add_to(self, database: Database) -> int:
        return database.seed(*self.seed) if self.seed else database.seed_rows(self.rows)


class Pool:
    def __init__(self, reasoner: Reasoner, problem: Problem, points: Points) -> None:
        self.reasoner, self.auxiliaries, self._points = reasoner, problem.auxiliaries, points
        auxiliaries, actions = problem.auxiliaries, problem.actions + problem.auxiliaries
        # By point: itself and those that its construction needs.
        sequences = (construction_sequence(actions, [name]) for name in reasoner.names)
        self.drawn_from = [self._numbers(p for a in each for p in a.outputs) for each in sequences]
        self._bits = [
            sum(1 << auxiliaries.index(each) for each in construction_sequence(auxiliaries, [name]))
            for name in reasoner.names
        ]
        self._by_instance: dict[Instance, Lemma] = {}
        self._by_key: dict[Hashable, Lemma] = {}
        self._rows: dict[Premise, Premise] = {}  # equal rows are one object, known by its id
        self.given_at = {entry: self._lemma(fact) for entry, (fact, _) in reasoner.givens.items()}
        for entry, lemma in self.given_at.items():
            lemma.given = lemma.given or Given(*reasoner.givens[entry])
        # Lines come first, so that a chase leans on them rather than on a fact worth mentioning.
        self.givens = sorted(dict.fromkeys(self.given_at.values()), key=lambda g: g.kind != "coll")

    def empty_database(self, order: Iterable[int]) -> Database:
        """With these of the points, and nothing else."""
        reasoner = self.reasoner
        database = Database(len(reasoner.names), reasoner.rules.name == "full")
        for x, y in (self._points[reasoner.names[point]] for point in order):
            database.add_point(x / reasoner.size, y / reasoner.size)
        return database

    def derived(self, instance: Instance) -> Lemma:
        """The conclusion of an instance, which from now on is one of its derivations."""
        if instance not in self._by_instance:
            rule, points, p, q = instance
            names = [self.reasoner.names[point] for point in points]
            fact = RULES[rule].conclusion_on(names, p, q)
            lemma = self._by_key.get(_key(fact))
            instances = [instance]
            if lemma is None:
                lemma = self._by_key[_key(fact)] = self._lemma(fact, instance)
                instances += self._other_instances(fact)
            for each in instances:
                if each not in self._by_instance:
                    self._by_instance[each] = lemma
                    price = price_of_rule(RULES[each.rule].name)
                    rows = [self._rows.setdefault(row, row) for row in premise_rows_of(each)]
                    lemma.derivations.append(Derivation(each, rows, price))
        return self._by_instance[instance]

    def goal(self, target: Target) -> Lemma:
        reasoner, fact = self.reasoner, target.fact
        goal = Lemma(fact, "goal", frozenset(self._numbers(fact.points)), 0)
        if target.stating is None:
            for number, rows in enumerate(self.choices_for(fact)):
                premises = [reasoner.numbered(row) for row in rows]
                goal.derivations.append(Derivation(Instance(NO_RULE, (), number), premises, 0))
        else:
            stating = self.given_at.get(target.stating) or self.logged(target.stating)
            goal.derivations.append(Derivation(Instance(NO_RULE, ()), (), 0, stating))
        return goal

    def choices_for(self, fact: Fact) -> list[tuple[Row, ...]]:
        """Sets of rows, any one of which shows the fact."""
        forms = [fact, *self._tests(fact)[1:]]
        needs = (requirements(form, self.reasoner.shape) for form in forms)
        return [rows for each in needs for rows in islice(product(*each), _MOST_CHOICES)]

    def companions(self, lemma: Lemma) -> list[Lemma]:
        """What follows at once from the same equal radii, and may serve a chain better."""
        fact, instances = lemma.fact, (each.instance for each in lemma.derivations)
        radii = self._numbers(radii_of(fact))
        if central := [each.points for each in instances if each.rule == _CENTRAL]:
            centre, *rim = central[0]
        elif radii:  # reversed, or its base angles would be the step that showed it isosceles
            centre, rim = radii[0], radii[:0:-1]
        elif isinstance(fact, Predicate) and _has_centre(fact):
            centre, *rim = self._numbers(fact.points)
        else:
            return []
        crossing = self.reasoner.database.crossing
        found = [
            Instance(_BASE_ANGLES, (centre, a, b))
            for a, b in combinations(rim if radii else sorted(rim), 2)
            if self.reasoner.database.apart(a, b) and crossing(centre, a, centre, b)
        ]
        if len(rim) == 3:
            found += [Instance(_CENTRAL, (centre, *rim[i:], *rim[:i])) for i in range(3)]
        return [self.derived(instance) for instance in found]

    def bisectors(self) -> list[Lemma]:
        """OK ⟂ PQ, wherever O and K are both as far from P as from Q in the figure."""
        database, points = self.reasoner.database, range(len(self.reasoner.names))
        distances = [[database.distance(p, o) for o in points] for p in points]

        def between(p: int, q: int) -> list[int]:
            pairs = enumerate(zip(distances[p], distances[q], strict=True))
            return [o for o, (a, b) in pairs if isclose(a, b) and database.apart(o, p)]

        instances = (
            Instance(_BISECTOR, (o, k, *[p] * 5, *[q] * 5))
            for p, q in combinations(points, 2)
            if database.apart(p, q)
            for o, k in combinations(between(p, q), 2)
            if database.apart(o, k)
        )
        return [self.derived(instance) for instance in islice(instances, _MOST_BISECTORS)]

    def logged(self, entry: int) -> Lemma:
        rule, points, p, q = self.reasoner.database.entry(entry)
        return self.derived(Instance(rule, tuple(points), p, q))

    def _numbers(self, names: Iterable[str]) -> list[int]:
        return [self.reasoner.numbers[name] for name in names]

    def _lemma(self, fact: Fact, instance: Instance | None = None) -> Lemma:
        kind = fact.name if isinstance(fact, Predicate) else ""
        points = frozenset(self._numbers(fact.points)).union(instance.points if instance else ())
        lemma = Lemma(fact, kind, points, 0)
        for point in points:
            lemma.auxiliaries |= self._bits[point]
        if instance and _is_similarity(fact):
            lemma.seed = instance.rule, instance.points
        elif (rule := SEED_RULES.get((kind, len(fact.points)))) is not None:
            lemma.seed = rule, self._numbers(fact.points)
        else:
            lemma.rows = self.reasoner.safe_rows(fact)
        return lemma

    def _tests(self, fact: Fact) -> list[Predicate]:
        """The orders in which the fewest points of a line or circle give different tests for it."""
        if not isinstance(fact, Predicate) or len(fact.points) != fact.kind.fixed_by + 1:
            return []
        pairs = combinations(self._numbers(fact.points), 2)
        if not all(self.reasoner.database.apart(*pair) for pair in pairs):
            return []
        *fixed, a, b, c = fact.points
        return [Predicate(fact.name, (*fixed, *rest)) for rest in ((a, b, c), (b, a, c), (c, a, b))]

    def _other_instances(self, fact: Fact) -> Iterator[Instance]:
        """The engine logs one test for a line, a circle or a similarity, but there are several."""
        for test in self._tests(fact):
            rule = _SAME_DIRECTION if test.kind.fixed_by == 2 else _INSCRIBED
            yield Instance(rule, tuple(self._numbers(test.points)))
        if _is_similarity(fact):
            a, b, c, x, y, z = self._numbers(fact.points)
            clockwise = self.reasoner.database.clockwise
            mirrored = clockwise(a, b, c) != clockwise(x, y, z)
            for rule in (_AA, _SAS, _SSS):
                for order in ((a, b, c, x, y, z), (b, c, a, y, z, x), (c, a, b, z, x, y)):
                    yield Instance(rule + mirrored, order)


def premise_rows_of(instance: Instance) -> list[Premise]:
    rule, points, p, q = instance
    rows: list[Premise] = []
    for table, terms in _premise_templates(rule):
        row = [
            (factor * p**p_power * q**q_power, tuple([points[slot] for slot in slots]))
            for factor, p_power, q_power, slots in terms
            if table != _SQUARE or points[slots[0]] != points[slots[1]]
        ]
        rows.append((table, tuple(row)))
    return rows


@cache
def _premise_templates(rule: int) -> list[TemplateRow]:
    return compile_rule(RULES[rule])[0]


def _is_similarity(fact: Fact) -> bool:
    return isinstance(fact, Predicate) and "△" in fact.kind.form and not fact.kind.parts


def _has_centre(fact: Predicate) -> bool:
    """Whether it says that its first point is as far from one of the others as from another."""
    return len(fact.kind.arguments(fact.points)[0]) == 1 and any(map(radii_of, fact.parts))


def _key(fact: Fact) -> Hashable:
    """The same for the orders of points that do not change what a fact says."""
    if isinstance(fact, Predicate) and fact.kind.fixed_by:
        return fact.name, frozenset(fact.points)
    if isinstance(fact, Predicate) and fact.kind.symmetries == "01 10" and not fact.kind.value:
        return frozenset(fact.variants())
    return fact
