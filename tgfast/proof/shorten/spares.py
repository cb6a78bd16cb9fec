"""The instances of lemmas in a figure, which a proof may cite wherever it has their premises."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import rule_number
from tgfast.language.facts import Predicate
from tgfast.proof.lemmas.library import Lemma
from tgfast.proof.lemmas.matching import Matcher, Rows
from tgfast.proof.lemmas.patterns import Pattern
from tgfast.proof.shorten.outlines import Chain, Outline, Use, Uses
from tgfast.proof.shorten.pool import (
    BISECTOR,
    RULES,
    Definitions,
    Derivation,
    Instance,
    Pool,
    Proposition,
    needed_definitions,
    numbers_in,
)

# The engine's own school facts, on which the premises of lemmas often rest, and their triangles.
_PLAIN_RULES = {
    "equal radii": "ABC",
    "third altitude": "ABC",
    "third bisector": "ABC",
    "base angles": "OAB",
    "central angle": "ABC",
}
_MOST_INSTANCES = 40  # of one lemma in one search, the earliest points preferred
_MOST_ALIKE = 2  # instances with one conclusion
_MOST_POINTS = 32


@cache
def _patterns() -> dict[int, Pattern]:
    """By the number of the rule, cheapest first."""
    numbers = {rule_number(name): corners for name, corners in _PLAIN_RULES.items()}
    rules = {number: replace(RULES[number], triangles=each) for number, each in numbers.items()}
    rules[BISECTOR] = Rule("", "OKPQ", RULES[BISECTOR].premises, RULES[BISECTOR].conclusion)
    rules |= {number: rule for number, rule in enumerate(RULES) if isinstance(rule, Lemma)}
    return {number: Pattern(rule) for number, rule in rules.items()}


class Spares:
    def __init__(
        self,
        pool: Pool,
        goals: Sequence[Proposition],
        holds_on: Callable[[Lemma, Sequence[tuple[float, float]]], bool],
    ) -> None:
        """`holds_on` tells whether a lemma's own proof goes through on some places."""
        self._pool, self._database, self._holds_on = pool, pool.database, holds_on
        self._found: dict[Instance, tuple[Proposition, Derivation]] = {}
        self._verdicts: dict[Instance, bool] = {}  # of `holds_on`
        self._barred: set[int] = set()  # rules
        self._evident: dict[Definitions, Uses] = {}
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
                instance = Instance(rule, points)
                if instance not in self._found and instance not in self._verdicts:
                    self._found[instance] = self._pool.derived(instance)
                    self.work += 120
        self._evident.clear()

    def are_sound(self, outline: Outline) -> bool:
        """Whether its lemmas can be written out. One that cannot is not offered again."""
        names, points = self._pool.reasoner.names, self._pool.points
        instances = [use.derivation.instance for use in outline.uses.values()]
        for each in instances:
            lemma = RULES[each.rule]
            if each.rule > BISECTOR and each not in self._verdicts and isinstance(lemma, Lemma):
                self._verdicts[each] = self._holds_on(
                    lemma, [points[names[p]] for p in each.points]
                )
                self.work += 250 + 2000 * len(lemma.entry.problem.auxiliaries)
                if not self._verdicts[each]:
                    self._withdraw([each])
        return all(self._verdicts.get(each, True) for each in instances)

    def evident(self, definitions: Definitions) -> Uses:
        """Those that follow from what is given by lemmas alone, and rest on one definition each."""
        if () not in self._evident:
            self._evident[()] = self._following((), {}, ~0)
        found = dict(self._evident[()])
        for each in definitions:
            needed = needed_definitions(definitions, each.outputs)
            if needed not in self._evident:
                self._evident[needed] = self._following(needed, self._evident[()], each.outputs)
            found |= {p: use for p, use in self._evident[needed].items() if p not in found}
        return found

    def ready(self, outline: Outline) -> Uses:
        """Those that follow from what is given and from the outline, by lemmas alone."""
        evident = self.evident(outline.definitions)
        derived = [each for each in outline.uses if each.kind != "goal"]
        return {**evident, **self._following(outline.definitions, [*evident, *derived], ~0)}

    def _following(
        self, definitions: Definitions, derived: Iterable[Proposition], touched: int
    ) -> dict[Proposition, Use]:
        """Of the instances that have one of the touched points."""
        database, undefined = self._database, ~self._pool.points_with(definitions)
        known, found = [*self._pool.givens_with(definitions), *derived], {}
        seen = set(known)
        waiting = [
            (each, way)
            for each, way in self._found.values()
            if way.points & touched and not way.points & undefined and each not in seen
        ]
        waiting.sort(key=lambda spare: spare[1].price)
        database.push()
        for each in known:
            each.add_to(database)
        while waiting:
            self.work += 3 * len(waiting)
            count, blocked = len(found), []
            for each, way in waiting:
                if not all(database.knows(*row) for row in way.premises):
                    blocked.append((each, way))
                elif each not in found:
                    chains = [Chain.in_(database, row, known) for row in way.premises]
                    found[each] = Use.of(each, way, chains)
                    each.add_to(database)
                    known.append(each)
            waiting = blocked if len(found) > count else []
        database.pop()
        self.work += 2 * len(known) + 45 * len(found) + len(self._found) / 4
        return found

    def _withdraw(self, instances: Iterable[Instance]) -> None:
        for instance in instances:
            proposition, derivation = self._found.pop(instance)
            proposition.derivations.remove(derivation)
        self._evident.clear()

    def _bar_circular(self, goals: Sequence[Proposition]) -> None:
        """A problem that is a lemma is not solved by citing it."""
        families: dict[str, list[Proposition]] = defaultdict(list)
        curves = [each for each in self._pool.givens if each.kind in ("coll", "midp", "cyclic")]
        for each, use in self.evident(()).items():
            if isinstance(rule := RULES[use.derivation.instance.rule], Lemma):
                is_whole = use.derivation.points.bit_count() >= self._pool.own_count - 1
                if is_whole or not rule.entry.is_school:
                    families[rule.entry.words].append(each)
            elif each.kind == "cyclic":
                curves.append(each)
        open_goals = [goal for goal in goals if not self._shows(curves, goal)]
        barred = {
            words
            for words, cited in families.items()
            if any(self._shows([*curves, *cited], goal) for goal in open_goals)
        }
        lemmas = ((number, rule) for number, rule in enumerate(RULES) if isinstance(rule, Lemma))
        self._barred = {number for number, rule in lemmas if rule.entry.words in barred}
        self._withdraw([instance for instance in self._found if instance.rule in self._barred])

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
