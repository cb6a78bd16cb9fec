"""The instances of lemmas in a figure, which a proof may cite wherever it has their premises."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import rule_number
from tgfast.language.facts import Predicate
from tgfast.proof.lemmas.library import Lemma
from tgfast.proof.lemmas.matching import Matcher, Rows
from tgfast.proof.lemmas.patterns import Pattern
from tgfast.proof.shorten.pool import (
    BISECTOR,
    PRICES,
    RULES,
    Definition,
    Definitions,
    Derivation,
    Instance,
    Pool,
    Proposition,
    numbers_in,
)

# The engine's own school facts, on which the premises of lemmas often rest, and their triangles.
_PLAIN_RULES = {
    "equal radii": "ABC",
    "third altitude": "ABC",
    "third bisector": "ABC",
    "base angles": "OAB",
}
_MOST_INSTANCES = 40  # of one lemma in one search, the earliest points preferred
_MOST_ALIKE = 2  # instances with one conclusion
_MOST_POINTS = 32
_NEAR = 3  # points that a spare shares with the proposition which it may replace


class Spare(NamedTuple):
    proposition: Proposition
    derivation: Derivation
    support: tuple[Proposition, ...] = ()  # the other spares that it rests on, once that is known


@cache
def _patterns() -> dict[int, Pattern]:
    """By the number of the rule, cheapest first."""
    numbers = {rule_number(name): corners for name, corners in _PLAIN_RULES.items()}
    rules = {number: replace(RULES[number], triangles=each) for number, each in numbers.items()}
    rules[BISECTOR] = Rule("", "OKPQ", RULES[BISECTOR].premises, RULES[BISECTOR].conclusion)
    rules |= {number: rule for number, rule in enumerate(RULES) if isinstance(rule, Lemma)}
    return {number: Pattern(rule) for number, rule in rules.items()}


class Spares:
    def __init__(self, pool: Pool, goals: Sequence[Proposition]) -> None:
        self._pool, self._database = pool, pool.database
        self._found: dict[Instance, Spare] = {}
        self._barred: set[int] = set()  # rules
        self._evident: dict[Definition | None, list[Spare]] = {}
        self.work = 0.0  # in microseconds, estimated from counts alone
        self.match(())
        self._bar_circular(goals)

    def match(self, definitions: Definitions, places: Sequence[complex] = ()) -> dict[int, Rows]:
        """Finds the instances among the points of the statement and of these definitions.

        Returns, by rule, those that need one of the places too. Place k has the number -1 - k.
        """
        points = numbers_in(self._pool.points_with(definitions))[:_MOST_POINTS]
        matcher = Matcher([self._pool.place(point) for point in points], places)
        numbers = np.array([*points, *range(-1, -1 - len(places), -1)])
        patterns = {rule: each for rule, each in _patterns().items() if rule not in self._barred}
        if definitions or not places:
            self.add({r: numbers[matcher.matches(p)] for r, p in patterns.items()}, definitions)
        lacking = {r: matcher.matches_but_one(p) for r, p in patterns.items()} if places else {}
        self.work += 2000 + 80 * matcher.stages + matcher.cells / 50
        return {rule: numbers[np.concatenate(rows)] for rule, rows in lacking.items() if rows}

    def add(self, matches: dict[int, Rows], definitions: Definitions) -> None:
        """Without those that say nothing new, and with few of those that say the same."""
        hashes = self._hashes(definitions)
        for rule, rows in matches.items():
            for points in _distinct(rule, rows, hashes) if len(rows) else ():
                if rule == BISECTOR:
                    points = (*points[:2], *points[2:3] * 5, *points[3:] * 5)
                if (instance := Instance(rule, points)) not in self._found:
                    proposition = self._pool.derived(instance)
                    own = [each for each in proposition.derivations if each.instance == instance]
                    self._found.update((instance, Spare(proposition, each)) for each in own)
                    self.work += 120
        self._evident.clear()

    def withdraw(self, instances: Iterable[Instance]) -> None:
        for instance in instances:
            proposition, derivation, _ = self._found.pop(instance)
            proposition.derivations.remove(derivation)
        self._evident.clear()

    def evident(self, definitions: Definitions) -> list[Spare]:
        """Those that follow from what is given by lemmas alone, if need be for each definition."""
        if None not in self._evident:
            self._evident[None] = self.ready((), (), self._pool.own)
        found = list(self._evident[None])
        for at, each in enumerate(definitions):
            if each not in self._evident:
                points = self._pool.own | each.outputs | each.inputs
                before = self._evident[None]
                self._evident[each] = self._following(definitions[: at + 1], (), before, points)
            found += self._evident[each]
        return found

    def ready(
        self, definitions: Definitions, known: Sequence[Proposition], points: int
    ) -> list[Spare]:
        """Those among these points that follow from what is known, by lemmas alone."""
        return self._following(definitions, known, (), points)

    def near(self, proposition: Proposition, spares: Iterable[Spare]) -> list[Proposition]:
        """Those that might take its place, with what they rest on."""
        found = (
            each
            for spare in spares
            if (spare.proposition.points & proposition.points).bit_count() >= _NEAR
            for each in (*spare.support, spare.proposition)
        )
        return [each for each in dict.fromkeys(found) if each is not proposition]

    def _following(
        self,
        definitions: Definitions,
        known: Sequence[Proposition],
        before: Sequence[Spare],
        points: int,
    ) -> list[Spare]:
        """Given those `before`, only the spares that have the last definition's points."""
        database, newest = self._database, definitions[-1].outputs if before else ~0
        waiting = [
            spare
            for spare in self._found.values()
            if not spare.derivation.points & ~points and spare.derivation.points & newest
        ]
        waiting.sort(key=lambda spare: spare.derivation.price)
        plain = [*self._pool.givens_with(definitions), *known]
        by_entry, found, seen = list(before), [], set(plain)
        database.push()
        try:
            for each in (*plain, *(spare.proposition for spare in before)):
                each.add_to(database)
            while waiting:
                self.work += 50 + 3 * len(waiting)
                count, blocked = len(found), []
                for spare in waiting:
                    proposition, derivation, _ = spare
                    if proposition in seen:
                        continue
                    if not all(database.knows(*row) for row in derivation.premises):
                        blocked.append(spare)
                    elif not self._is_idle(spare):
                        entries = (
                            e for row in derivation.premises for e, _ in database.explain(*row)
                        )
                        cited = (by_entry[e - len(plain)] for e in entries if e >= len(plain))
                        support = (each for s in cited for each in (*s.support, s.proposition))
                        found.append(spare._replace(support=tuple(dict.fromkeys(support))))
                        by_entry.append(found[-1])
                        seen.add(proposition)
                        proposition.add_to(database)
                waiting = blocked if len(found) > count else []
        finally:
            database.pop()
        self.work += 2 * len(by_entry) + 20 * len(found)
        return found

    def _is_idle(self, spare: Spare) -> bool:
        """Whether it is one of the engine's own facts, and adds nothing."""
        seed = spare.proposition.seed
        return spare.derivation.instance.rule < BISECTOR and self._database.has_seed(
            *seed or (0, ())
        )

    def _bar_circular(self, goals: Sequence[Proposition]) -> None:
        """A problem that is a lemma is not solved by citing it."""
        families: dict[object, list[Spare]] = defaultdict(list)
        for spare in self.evident(()):
            if isinstance(rule := RULES[spare.derivation.instance.rule], Lemma):
                is_whole = spare.derivation.points.bit_count() >= self._pool.own_count - 1
                if is_whole or not rule.entry.is_school:
                    families[rule.entry.words].append(spare)
        curves = [each for each in self._pool.givens if each.kind in ("coll", "midp", "cyclic")]
        curves += [s.proposition for s in self.evident(()) if PRICES[s.derivation[0].rule] <= 0.1]
        open_goals = [goal for goal in goals if not self._shows(curves, goal)]
        barred = {
            words
            for words, spares in families.items()
            if any(self._shows([*curves, *(s.proposition for s in spares)], g) for g in open_goals)
        }
        lemmas = ((number, rule) for number, rule in enumerate(RULES) if isinstance(rule, Lemma))
        self._barred = {number for number, rule in lemmas if rule.entry.words in barred}
        self.withdraw([instance for instance in self._found if instance.rule in self._barred])

    def _shows(self, known: Iterable[Proposition], goal: Proposition) -> bool:
        database = self._database
        database.push()
        try:
            for each in known:
                each.add_to(database)
            ways = (each.premises for each in goal.derivations if each.premises)
            return any(all(database.knows(*row) for row in rows) for rows in ways)
        finally:
            database.pop()

    def _hashes(self, definitions: Definitions) -> NDArray[np.int64]:
        """A random number for each segment: equal along given lines, and then for given ratios."""
        database, count = self._database, self._database.point_count
        classes = np.arange(2 * count * count).reshape(2, count, count)
        pairs = combinations(numbers_in(self._pool.points_with(definitions)), 2)
        segments = [(a, b) for a, b in pairs if database.apart(a, b)]
        for table in (0, 1):
            database.push()
            for each in self._pool.givens_with(definitions):
                if table or each.kind in ("coll", "midp"):
                    each.add_to(database)
            firsts: dict[int, int] = {}
            for a, b in segments:
                mark = database.fingerprint(table, a, b)
                classes[table, a, b] = firsts.setdefault(mark, classes[table, a, b])
            database.pop()
        upper = np.triu(np.random.default_rng(0).integers(1, 2**58, classes.size)[classes], 1)
        return upper + upper.transpose(0, 2, 1)


def _distinct(rule: int, rows: Rows, hashes: NDArray[np.int64]) -> Iterator[tuple[int, ...]]:
    pattern, goal = _patterns()[rule], getattr(RULES[rule], "goal", None)
    sums = [
        sum(n * hashes[int(test.is_log), rows[:, a], rows[:, b]] for n, a, b in test.terms)
        for test in pattern.conclusion
        if not test.must_fail
    ]
    keys, marks = np.abs(sums).sum(axis=0), np.sqrt(rows + np.pi)
    if isinstance(goal, Predicate) and goal.name == "simtri":
        at = [RULES[rule].slots.index(point) for point in goal.points]
        keys = np.where(keys, (marks[:, at[:3]] * marks[:, at[3:]]).sum(axis=1) * 1e9, 0).round()
    elif rule == rule_number("equal radii") or (isinstance(goal, Predicate) and goal.kind.fixed_by):
        at = sorted({point for test in pattern.conclusion for point in test.points})
        keys = np.where(keys, marks[:, at].sum(axis=1) * 1e9, 0).round()
    sets = (marks.sum(axis=1) * 1e9).round()
    order = np.lexsort((sets, rows.max(axis=1)))
    seen: set[tuple[float, float]] = set()
    alike: Counter[float] = Counter()
    for at_row, key, points in zip(order, keys[order].tolist(), sets[order].tolist(), strict=True):
        if key and alike[key] < _MOST_ALIKE and (key, points) not in seen:
            seen.add((key, points))
            alike[key] += 1
            yield tuple(rows[at_row].tolist())
            if len(seen) == _MOST_INSTANCES:
                return
