"""The instances of lemmas that are worth having, among the many that a figure shows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.engine.rule import Rule
from tgfast.kernels.engine.rules import rule_number
from tgfast.language.facts import Predicate
from tgfast.language.problem import MAX_POINTS
from tgfast.proof.lemmas.library import Lemma
from tgfast.proof.lemmas.matching import Rows
from tgfast.proof.lemmas.patterns import Pattern
from tgfast.proof.shorten.pool import BISECTOR, RULES, Definitions, Instance, Pool, numbers_in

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
_POINT_MARKS = np.random.default_rng(0).integers(1, 2**30, MAX_POINTS)


class Sought(NamedTuple):
    pattern: Pattern
    groups: Sequence[Sequence[int]]  # of slots, if the conclusion is about sets or pairs of points


@cache
def sought_rules() -> dict[int, Sought]:
    """By the number of the rule."""
    numbers = {rule_number(name): corners for name, corners in _PLAIN_RULES.items()}
    rules = {number: replace(RULES[number], triangles=each) for number, each in numbers.items()}
    rules[BISECTOR] = Rule("", "OKPQ", RULES[BISECTOR].premises, RULES[BISECTOR].conclusion)
    rules |= {number: rule for number, rule in enumerate(RULES) if isinstance(rule, Lemma)}
    return {number: Sought(Pattern(rule), _groups(rule)) for number, rule in rules.items()}


def distinct_instances(
    pool: Pool, definitions: Definitions, matches: Mapping[int, Rows]
) -> Iterator[Instance]:
    """Without those that the givens make empty, and with few of those that say the same."""
    marks = _segment_marks(pool, definitions)
    for rule, rows in matches.items():
        for points in _distinct(sought_rules()[rule], rows, marks) if len(rows) else ():
            # That rule has two circles of five points each.
            is_bisector = rule == BISECTOR
            yield Instance(
                rule, (*points[:2], *points[2:3] * 5, *points[3:] * 5) if is_bisector else points
            )


def _groups(rule: Rule) -> list[list[int]]:
    fact = rule.conclusion_on(rule.slots, 1, 1)
    slots = [rule.slots.index(point) for point in fact.points]
    if isinstance(fact, Predicate) and fact.name == "simtri":
        return [list(pair) for pair in zip(slots[:3], slots[3:], strict=True)]
    return [[slot] for slot in slots] if isinstance(fact, Predicate) and fact.kind.fixed_by else []


def _segment_marks(pool: Pool, definitions: Definitions) -> NDArray[np.int64]:
    """Two tables of random numbers: equal along given lines, and equal where a ratio is given."""
    database, count = pool.database, pool.database.point_count
    classes = np.arange(2 * count * count).reshape(2, count, count)
    pairs = combinations(numbers_in(pool.points_with(definitions)), 2)
    segments = [(a, b) for a, b in pairs if database.apart(a, b)]
    for table in (0, 1):
        database.push()
        for each in pool.givens_with(definitions):
            if table or each.kind in ("coll", "midp"):
                each.add_to(database)
        firsts: dict[int, int] = {}
        for a, b in segments:
            fingerprint = database.fingerprint(table, a, b)
            classes[table, a, b] = firsts.setdefault(fingerprint, classes[table, a, b])
        database.pop()
    upper = np.triu(np.random.default_rng(0).integers(1, 2**58, classes.size)[classes], 1)
    marks: NDArray[np.int64] = upper + upper.transpose(0, 2, 1)
    return marks


def _distinct(sought: Sought, rows: Rows, marks: NDArray[np.int64]) -> Iterator[tuple[int, ...]]:
    """Sums of marks stand for the conclusions, and for the sets of points."""
    sums = [
        sum(n * marks[int(test.is_log), rows[:, a], rows[:, b]] for n, a, b in test.terms)
        for test in sought.pattern.conclusion
        if not test.must_fail
    ]
    keys, points = np.abs(np.array(sums)).sum(axis=0), _POINT_MARKS[rows]
    if sought.groups:
        keys = (keys != 0) * points[:, sought.groups].prod(axis=2).sum(axis=1)
    sets = points.sum(axis=1)
    order = np.lexsort((sets, rows.max(axis=1)))
    seen: set[tuple[int, int]] = set()
    alike: Counter[int] = Counter()
    for row, key, members in zip(order, keys[order].tolist(), sets[order].tolist(), strict=True):
        if key and alike[key] < _MOST_ALIKE and (key, members) not in seen:
            seen.add((key, members))
            alike[key] += 1
            yield tuple(rows[row].tolist())
            if len(seen) == _MOST_INSTANCES:
                return
