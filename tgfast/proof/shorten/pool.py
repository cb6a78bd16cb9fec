"""The pool of true facts, each with all its derivations that have been seen.

A derivation is an instance of a rule or a lemma. It is valid whatever was assumed when it was
found, so those from different closures mix freely. Sets of points are masks of their numbers.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, islice, product
from operator import itemgetter
from typing import NamedTuple

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rows import TABLES, Row, requirements
from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import RULES as ENGINE_RULES
from tgfast.kernels.engine.rules import SEED_RULES, rule_number
from tgfast.kernels.engine.templates import compile_rule
from tgfast.language.facts import Fact, Points, Predicate
from tgfast.language.problem import Action, Problem
from tgfast.proof.lemmas.library import Lemma, cited_lemmas
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.shorten.reading_cost import (
    SCHOOL_FACT,
    corners_of,
    price_of_auxiliary,
    price_of_lemma,
    price_of_rule,
)
from tgfast.proof.shorten.sizes import Sizes, sizes_in
from tgfast.proof.step_writer import Given, Target
from tgfast.proof.steps import construction_sequence

# The perpendicular bisector is a case of the checker's rule that the engine has no need of.
RULES = (
    *ENGINE_RULES,
    Rule("line of centres", "OKPABCDQEFGH", "cong OP OQ; cong KP KQ", "perp PQ OK"),
    *cited_lemmas(),
)
BISECTOR = len(ENGINE_RULES)  # the lemmas come after it
_LATER = 1e-5  # of two lemmas that serve alike, the file has the more special one first
PRICES = [
    price_of_lemma(rule.entry.is_school, bool(rule.entry.case), rule.goal) + _LATER * number
    if isinstance(rule, Lemma)
    else price_of_rule(rule.name)
    for number, rule in enumerate(RULES)
]
PRICES[BISECTOR] = SCHOOL_FACT
NO_RULE = -1
DIRECTION, _SQUARE = TABLES.index("direction"), TABLES.index("square")
_MOST_CHOICES = 6  # of rows that show a goal
_SAME_DIRECTION, _INSCRIBED, _AA, _SAS, _SSS = map(
    rule_number,
    ("same direction", "inscribed angles", "similar by AA", "similar by SAS", "similar by SSS"),
)

Premise = tuple[int, Sequence[tuple[int, Sequence[int]]]]  # a table, and a row of it
_TermTemplate = tuple[int, Callable[[Sequence[int]], Sequence[int]]]  # which picks its points


class Instance(NamedTuple):
    rule: int
    points: tuple[int, ...]
    p: int = 1
    q: int = 1


class Derivation(NamedTuple):
    instance: Instance
    premises: Sequence[Premise]
    price: float
    points: int
    stated_by: "Proposition | None" = None  # a goal that no rows show needs this very fact


@dataclass(eq=False)
class Proposition:
    """A given or a derived fact, or a goal."""

    fact: Fact
    kind: str  # the predicate's name, if it is one
    points: int
    places: Points  # of those points, among others
    tables: int = 0  # a bit for each in which it has rows
    seed: tuple[int, Sequence[int]] | None = None  # the quick way to add it to a database
    rows: Sequence[Premise] = ()  # and the general one
    derivations: list[Derivation] = field(default_factory=list)
    given: Given | None = None
    _sizes: dict[bool, Sizes] = field(default_factory=dict)

    def sizes(self, is_angles: bool) -> Sizes:
        if is_angles not in self._sizes:
            self._sizes[is_angles] = sizes_in(self.fact, self.places, is_angles)
        return self._sizes[is_angles]

    def add_to(self, database: Database) -> int:
        return database.seed(*self.seed) if self.seed else database.seed_rows(self.rows)

    def add_renumbered(self, database: Database, place: Mapping[int, int]) -> int:
        if self.seed is None:
            return database.seed_rows(renumbered(self.rows, place))
        return database.seed(self.seed[0], [place[point] for point in self.seed[1]])


Spare = tuple[Proposition, Derivation]  # an instance of a lemma


@dataclass(eq=False)
class Definition:
    """One way to make auxiliary points, from points with lower numbers."""

    action: Action
    outputs: int
    inputs: int
    givens: list[Proposition]
    price: float


Definitions = tuple[Definition, ...]  # in the order of their points, and one for each


class Pool:
    def __init__(self, reasoner: Reasoner, problem: Problem, points: Points) -> None:
        """The reasoner has closed the problem with its auxiliaries, and has room for others."""
        self.reasoner, self.points = reasoner, dict(points)
        self.own_count, self.corners = len(problem.points), corners_of(problem)
        self.own = (1 << self.own_count) - 1
        # By point of the statement: itself and those that its construction needs.
        sequences = (construction_sequence(problem.actions, [name]) for name in problem.points)
        self._drawn_from = [self.mask(p for a in each for p in a.outputs) for each in sequences]
        self._by_instance: dict[Instance, tuple[Proposition, Derivation]] = {}
        self._by_key: dict[Hashable, Proposition] = {}
        self._merges: list[Proposition] = []  # of two points, which have rows for every other
        self._rows: dict[Premise, Premise] = {}  # equal rows are one object, known by its id
        # It has every point, and nothing else between the uses that are made of it.
        self.database = self.empty_database(range(len(reasoner.names)), reasoner.database.capacity)
        self.definitions: dict[int, list[Definition]] = {}  # by outputs
        self.first_definitions = tuple(self.define(action, {}) for action in problem.auxiliaries)
        stated = [self._given(Given(*each)) for each in reasoner.givens.values() if not each[1]]
        self.seeds = [
            *stated,
            *(g for each in self.first_definitions for g in each.givens),
        ]  # by entry
        # Lines come first, so that a chase leans on them rather than on a fact worth mentioning.
        self.givens = sorted(stated, key=lambda given: given.kind != "coll")

    def define(self, action: Action, new_points: Points) -> Definition:
        self.reasoner.add_points(new_points)
        self.points.update(new_points)
        for x, y in new_points.values():
            self.database.add_point(x / self.reasoner.size, y / self.reasoner.size)
        for merge in self._merges if new_points else ():
            merge.rows = self.reasoner.safe_rows(merge.fact)
        givens = [self._given(Given(fact, action)) for fact in action.facts]
        outputs, inputs = self.mask(action.outputs), self.mask(action.inputs)
        price = price_of_auxiliary(action, self.corners)
        definition = Definition(action, outputs, inputs, givens, price)
        self.definitions.setdefault(outputs, []).append(definition)
        return definition

    def mask(self, names: Iterable[str]) -> int:
        return mask_of(self._numbers(names))

    def points_with(self, definitions: Definitions) -> int:
        return self.own + sum(each.outputs for each in definitions)

    def givens_with(self, definitions: Definitions) -> list[Proposition]:
        return [*self.givens, *(given for each in definitions for given in each.givens)]

    def drawn_from(self, points: int, definitions: Definitions) -> int:
        """These points, and those that their construction needs."""
        for each in needed_definitions(definitions, points):
            points |= each.outputs | each.inputs
        for point in numbers_in(points & self.own):
            points |= self._drawn_from[point]
        return points

    def place(self, point: int) -> complex:
        """In the figure of unit size."""
        return complex(*self.points[self.reasoner.names[point]]) / self.reasoner.size

    def empty_database(self, order: Sequence[int], capacity: int = 0) -> Database:
        """With these of the points, and nothing else."""
        database = Database(capacity or len(order), self.reasoner.rules.name == "full")
        for place in map(self.place, order):
            database.add_point(place.real, place.imag)
        return database

    def database_with(self, order: Sequence[int], facts: Iterable[Proposition]) -> Database:
        """With these of the points, and an entry for each fact."""
        database, place = self.empty_database(order), {p: at for at, p in enumerate(order)}
        for each in facts:
            each.add_renumbered(database, place)
        return database

    @property
    def propositions(self) -> Collection[Proposition]:
        """Those that have been derived."""
        return self._by_key.values()

    def derived(self, instance: Instance) -> tuple[Proposition, Derivation]:
        """The conclusion of an instance, which from now on is one of its derivations."""
        if instance not in self._by_instance:
            rule, points, p, q = instance
            names = [self.reasoner.names[point] for point in points]
            fact = RULES[rule].conclusion_on(names, p, q)
            found = self._by_key.get(key := _key(fact))
            instances = [instance]
            if found is None:
                found = self._by_key[key] = self._proposition(fact)
                instances += self._other_instances(fact)
            for each in instances:
                if each not in self._by_instance:
                    rows = [self._rows.setdefault(row, row) for row in premise_rows_of(each)]
                    derivation = Derivation(each, rows, PRICES[each.rule], mask_of(each.points))
                    found.derivations.append(derivation)
                    self._by_instance[each] = found, derivation
        return self._by_instance[instance]

    def goal(self, target: Target) -> Proposition:
        reasoner, fact = self.reasoner, target.fact
        goal = Proposition(fact, "goal", self.mask(fact.points), self.points)
        if target.stating is None:
            for number, rows in enumerate(self.choices_for(fact)):
                premises = [reasoner.numbered(row) for row in rows]
                instance = Instance(NO_RULE, (), number)
                goal.derivations.append(Derivation(instance, premises, 0, goal.points))
        else:
            given = (each for each in self.givens if each.fact == fact)
            stating = next(given, None) or self._logged(target.stating)
            goal.derivations.append(Derivation(Instance(NO_RULE, ()), (), 0, goal.points, stating))
        return goal

    def choices_for(self, fact: Fact) -> list[tuple[Row, ...]]:
        """Sets of rows, any one of which shows the fact."""
        forms = [fact, *self._tests(fact)[1:]]
        needs = (requirements(form, self.reasoner.shape) for form in forms)
        return [rows for each in needs for rows in islice(product(*each), _MOST_CHOICES)]

    def _logged(self, entry: int) -> Proposition:
        rule, points, p, q = self.reasoner.database.entry(entry)
        return self.derived(Instance(rule, tuple(points), p, q))[0]

    def _numbers(self, names: Iterable[str]) -> list[int]:
        return [self.reasoner.numbers[name] for name in names]

    def _given(self, given: Given) -> Proposition:
        proposition = self._proposition(given.fact)
        proposition.given = given
        return proposition

    def _proposition(self, fact: Fact) -> Proposition:
        kind, points = fact.name if isinstance(fact, Predicate) else "", self._numbers(fact.points)
        proposition = Proposition(fact, kind, mask_of(points), self.points)
        if _is_similarity(fact):
            proposition.seed = _AA + self._is_mirrored(points), points
        elif (rule := SEED_RULES.get((kind, len(points)))) is not None:
            proposition.seed = rule, points
        else:
            proposition.rows = self.reasoner.safe_rows(fact)
        self._merges += [proposition] if kind == "same" else []
        if proposition.seed is None or not isinstance(fact, Predicate):
            proposition.tables = mask_of(table for table, _ in proposition.rows)
        elif fact.kind.fixed_by or fact.kind.table == "direction":
            proposition.tables = 1 << DIRECTION
        else:
            proposition.tables = ~(1 << DIRECTION) if fact.kind.table else ~0
        return proposition

    def _is_mirrored(self, corners: Sequence[int]) -> bool:
        return self.database.clockwise(*corners[:3]) != self.database.clockwise(*corners[3:])

    def _tests(self, fact: Fact) -> list[Predicate]:
        """The orders in which the fewest points of a line or circle give different tests for it."""
        if not isinstance(fact, Predicate) or len(fact.points) != fact.kind.fixed_by + 1:
            return []
        pairs = combinations(self._numbers(fact.points), 2)
        if not all(self.database.apart(*pair) for pair in pairs):
            return []
        *fixed, a, b, c = fact.points
        return [Predicate(fact.name, (*fixed, *rest)) for rest in ((a, b, c), (b, a, c), (c, a, b))]

    def _other_instances(self, fact: Fact) -> Iterator[Instance]:
        """The engine logs one test for a line, a circle or a similarity, but there are several."""
        for test in self._tests(fact):
            rule = _SAME_DIRECTION if test.kind.fixed_by == 2 else _INSCRIBED
            yield Instance(rule, tuple(self._numbers(test.points)))
        if _is_similarity(fact):
            a, b, c, x, y, z = corners = self._numbers(fact.points)
            mirrored = self._is_mirrored(corners)
            for rule in (_AA, _SAS, _SSS):
                for order in ((a, b, c, x, y, z), (b, c, a, y, z, x), (c, a, b, z, x, y)):
                    yield Instance(rule + mirrored, order)


def mask_of(points: Iterable[int]) -> int:
    return sum(1 << point for point in set(points))


def numbers_in(mask: int) -> list[int]:
    return [point for point in range(mask.bit_length()) if mask >> point & 1]


def needed_definitions(definitions: Definitions, points: int) -> Definitions:
    needed = []
    for each in reversed(definitions):
        if each.outputs & points:
            needed.append(each)
            points |= each.inputs
    return tuple(reversed(needed))


def renumbered(rows: Iterable[Premise], place: Mapping[int, int]) -> list[Premise]:
    """Without the rows that have a point which is left out."""
    return [
        (table, [(count, [place[point] for point in ends]) for count, ends in terms])
        for table, terms in rows
        if all(point in place for _, ends in terms for point in ends)
    ]


def premise_rows_of(instance: Instance) -> list[Premise]:
    rule, points, p, q = instance
    rows: list[Premise] = []
    for table, terms in _premise_templates(rule, p, q):
        row = [(count, ends(points)) for count, ends in terms]
        if table == _SQUARE:
            row = [(count, ends) for count, ends in row if ends[0] != ends[1]]
        rows.append((table, tuple(row)))
    return rows


@cache
def _premise_templates(rule: int, p: int, q: int) -> list[tuple[int, list[_TermTemplate]]]:
    return [
        (table, [(n * p**i * q**j, itemgetter(*slots)) for n, i, j, slots in terms])
        for table, terms in compile_rule(RULES[rule])[0]
    ]


def _is_similarity(fact: Fact) -> bool:
    return isinstance(fact, Predicate) and "△" in fact.kind.form and not fact.kind.parts


def _key(fact: Fact) -> Hashable:
    """The same for the orders of points that do not change what a fact says."""
    if isinstance(fact, Predicate) and fact.kind.fixed_by:
        return fact.name, frozenset(fact.points)
    if isinstance(fact, Predicate) and fact.kind.symmetries == "01 10" and not fact.kind.value:
        return frozenset(fact.variants())
    return fact
