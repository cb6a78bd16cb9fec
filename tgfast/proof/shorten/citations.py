"""From an outline to steps, with each chase citing as few facts as can be found.

A table explains a row by whichever facts came first. So each chase is tried with the earlier facts
in several orders, the nearest to it first.
"""

import random
import time
from collections.abc import Iterator, Sequence

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rows import TABLES, Row
from tgfast.kernels.engine.templates import premise_rows
from tgfast.language.facts import Fact, Predicate
from tgfast.proof.product_steps import Inference
from tgfast.proof.shorten.lemmas import NO_RULE, RADIAL, RULES, Derivation, Lemma, Pool, Premise
from tgfast.proof.shorten.outlines import DIRECTION, Outline
from tgfast.proof.shorten.reading_cost import HALVING, LINK, price_of_chase
from tgfast.proof.step_writer import Application, Chase, Reason, Target, are_whole, write_steps
from tgfast.proof.steps import Step

_ORDERS = 10
_WORTH_REUSING = 3  # links
_IMPLYING = ("coll", "cyclic", "simtri", "cong", "circle")
_REUSE = 2.5 * LINK  # a chase that is cited again needs a number of its own

_Weights = list[tuple[int, int]]


class Citer:
    def __init__(
        self, pool: Pool, database: Database, chance: random.Random, deadline: float
    ) -> None:
        """The database has the points, and nothing else. After the deadline one order must do."""
        self._pool, self._database, self._chance, self._deadline = pool, database, chance, deadline
        self._known: list[Lemma] = []  # by entry
        self._tables: list[set[int]] = []  # where each of them has rows
        self._reasons: dict[int, Reason] = {}
        self._planned: set[Lemma] = set()
        self._frugal = False

    def steps(
        self,
        outline: Outline,
        inferences: Sequence[Inference],
        goals: Sequence[Fact],
        frugal: bool,
    ) -> tuple[Step, ...]:
        """`frugal` adds no step for the sake of a shorter chase."""
        self._frugal = frugal
        self._known, self._tables, self._reasons = [], [], {}
        unused = ~0
        for lemma, use in outline.uses.items():
            for each in (lemma, *use.cites):
                unused &= ~each.auxiliaries
        for lemma in self._pool.givens:
            if lemma.given and not lemma.auxiliaries & unused:
                self._note(lemma, lemma.given)
        self._planned = set(outline.uses)
        for lemma in list(self._known):
            self._note_companions(lemma)
        targets = []
        for lemma, use in outline.uses.items():
            if use.derivation.instance.rule == NO_RULE:
                stating, chases = use.derivation.stated_by, self._chases(lemma, use.derivation)
                entry = self._known.index(stating) if stating else None
                targets.append(Target(lemma.fact, chases, entry))
            elif lemma not in self._known:
                self._apply(lemma, use.derivation)
                self._note_companions(lemma)
        return write_steps(self._reasons, targets, inferences, goals, self._pool.auxiliaries)

    def _apply(self, lemma: Lemma, derivation: Derivation) -> None:
        rule, points, p, q = derivation.instance
        names = [self._pool.reasoner.names[point] for point in points]
        self._note(lemma, Application(RULES[rule], names, p, q, self._chases(lemma, derivation)))

    def _note_companions(self, lemma: Lemma) -> None:
        for each in () if self._frugal else self._pool.companions(lemma):
            if each not in self._known:
                self._apply(each, next(d for d in each.derivations if d.instance.rule in RADIAL))

    def _note(self, lemma: Lemma, reason: Reason) -> None:
        self._reasons[len(self._known)] = reason
        self._known.append(lemma)
        self._tables.append(_tables_of(lemma))

    def _premises(self, lemma: Lemma, derivation: Derivation) -> Iterator[tuple[Fact, Row]]:
        reasoner = self._pool.reasoner
        rule, points, p, q = derivation.instance
        if rule != NO_RULE:
            for fact in RULES[rule].premises_on([reasoner.names[i] for i in points], p, q):
                yield from ((fact, row) for row in premise_rows(fact, reasoner.shape))
        elif derivation.stated_by is None:
            yield from ((lemma.fact, row) for row in self._pool.choices_for(lemma.fact)[p])

    def _chases(self, lemma: Lemma, derivation: Derivation) -> list[Chase]:
        chases = []
        is_implied = lemma.kind in _IMPLYING  # so later chases can cite the lemma itself
        for fact, row in self._premises(lemma, derivation):
            numbered = self._pool.reasoner.numbered(row)
            chase = Chase.of(fact, row, self._sparsest(numbered))
            chases.append(chase)
            has_sines = any(len(ends) == 3 for _, ends in row.terms)
            if self._links(chase.weights) >= _WORTH_REUSING and not (has_sines or is_implied):
                points = frozenset(point for _, ends in numbered[1] for point in ends)
                self._note(Lemma(chase.fact, "chase", points, 0, rows=[numbered]), chase)
        return chases

    def _links(self, weights: Sequence[tuple[int, int]]) -> int:
        return sum(self._known[entry].kind != "coll" for entry in dict(weights))

    def _price(self, table: int, weights: _Weights) -> float:
        cited = [self._known[entry] for entry in dict(weights)]
        price = price_of_chase(self._links(weights)) + 0.02 * len(cited)
        price += sum(_REUSE if each.kind == "chase" else self._extra(each) for each in cited)
        is_halved = table == DIRECTION and not are_whole(weights)
        return price + HALVING * is_halved

    def _extra(self, lemma: Lemma) -> float:
        """Each derived fact is something to look up, and ∡OAB + ∡BCA = 90° is a strange one."""
        if lemma.given:
            return 0
        return 0.03 + LINK * (0.3 * (lemma not in self._planned) + 0.5 * (not lemma.kind))

    def _sparsest(self, row: Premise) -> _Weights:
        table, known, chance = row[0], self._known, self._chance
        entries = [entry for entry, tables in enumerate(self._tables) if table in tables]
        near = {point for _, ends in row[1] for point in ends}
        distance = {
            entry: -9 if known[entry].kind == "coll" else len(known[entry].points - near) / 2
            for entry in entries
        }
        best = self._explained(row, entries)
        for attempt in range(_ORDERS if time.monotonic() < self._deadline else 0):
            if self._links(best) <= 1 and attempt:
                break
            # Most of the best explanation stays in front, so that it changes a fact at a time.
            pull = {entry: attempt % 2 * (chance.random() < 0.7) for entry, _ in best}
            order = sorted(
                entries, key=lambda e: distance[e] + chance.random() * 1.5 - 2 * pull.get(e, 0)
            )
            best = min(best, self._explained(row, order), key=lambda w: self._price(table, w))
        return best

    def _explained(self, row: Premise, order: Sequence[int]) -> _Weights:
        database = self._database
        database.push()
        try:
            for entry in order:
                self._known[entry].add_to(database)
            return [(order[at], weight) for at, weight in database.explain(*row)]
        finally:
            database.pop()


def _tables_of(lemma: Lemma) -> set[int]:
    if lemma.seed is None or not isinstance(lemma.fact, Predicate):
        return {table for table, _ in lemma.rows}
    kind = lemma.fact.kind
    if kind.fixed_by or kind.table == "direction":
        return {DIRECTION}
    return set(range(len(TABLES))) - ({DIRECTION} if kind.table else set())
