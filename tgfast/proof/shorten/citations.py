"""From an outline to steps, with each chase citing as few facts as can be found.

A table explains a row by whichever facts came first. So each chase is tried with the earlier facts
in several orders, the nearest to it first.
"""

import random
import time
from collections.abc import Callable, Iterator, Sequence

from tgfast.kernels.engine.rows import TABLES, Row
from tgfast.kernels.engine.templates import premise_rows
from tgfast.language.facts import Fact, Predicate
from tgfast.proof.product_steps import Inference
from tgfast.proof.shorten.outlines import DIRECTION, Outline
from tgfast.proof.shorten.pool import (
    NO_RULE,
    RADIAL,
    RULES,
    Derivation,
    Instance,
    Pool,
    Premise,
    Proposition,
    mask_of,
)
from tgfast.proof.shorten.reading_cost import HALVING, LINK, links_in, price_of_chase
from tgfast.proof.shorten.spares import Spares
from tgfast.proof.step_writer import Application, Chase, Reason, Target, are_whole, write_steps
from tgfast.proof.steps import Step

_ORDERS = 16
_LOOKING_UP = 0.03  # a derived fact
_WORTH_REUSING = 3  # links
_IMPLYING = ("coll", "cyclic", "simtri", "cong", "circle")
_REUSE = 2.5 * LINK  # a chase that is cited again needs a number of its own

_Weights = list[tuple[int, int]]


class Citer:
    def __init__(self, pool: Pool, deadline: float) -> None:
        """After the deadline one order must do."""
        self._pool, self._database, self._deadline = pool, pool.database, deadline
        self._chance = random.Random(0)
        self._known: list[Proposition] = []  # by entry
        self._tables: list[set[int]] = []  # where each of them has rows
        self._reasons: dict[int, Reason] = {}
        self._offered: dict[int, Derivation] = {}  # what is not planned is derived once it is cited
        self._extras: list[float] = []  # the price of citing each

    def steps(
        self,
        outline: Outline,
        spares: Spares,
        is_sound: Callable[[Instance], bool],
        inferences: Sequence[Inference],
        goals: Sequence[Fact],
    ) -> tuple[Step, ...]:
        """Evident spares that the outline lacks are cited too, where they shorten a chase."""
        self._known, self._tables, self._reasons, self._offered, self._extras = [], [], {}, {}, []
        for given in self._pool.givens_with(outline.definitions):
            self._reasons[self._note(given, 0)] = given.given
        for given in list(self._known):
            self._offer_companions(given, outline)
        points = self._pool.points_with(outline.definitions)
        for proposition, derivation, support in spares.ready(outline.definitions, (), points):
            is_plain = derivation.price < 2 * LINK and all(each in self._known for each in support)
            if is_plain and is_sound(derivation.instance):
                price = 0 if proposition in outline.uses else derivation.price + LINK * len(support)
                self._offer(proposition, derivation, price)
        targets = []
        for proposition, use in outline.uses.items():
            if use.derivation.instance.rule == NO_RULE:
                chases = self._chases(proposition, use.derivation, len(self._known))
                stating = use.derivation.stated_by
                entry = self._known.index(stating) if stating else None
                targets.append(Target(proposition.fact, chases, entry))
            elif proposition in self._known:
                self._offer_companions(proposition, outline)
            else:
                reason = self._application(proposition, use.derivation, len(self._known))
                self._reasons[self._note(proposition, _LOOKING_UP)] = reason
                self._offer_companions(proposition, outline)
        self._derive_offered([chase for target in targets for chase in target.chases])
        auxiliaries = [each.action for each in outline.definitions]
        return write_steps(self._reasons, targets, inferences, goals, auxiliaries)

    def _derive_offered(self, last: Sequence[Chase]) -> None:
        cited = {entry for chase in last for entry, _ in chase.weights}
        for entry in reversed(range(len(self._known))):
            if entry in cited and entry in self._offered:
                derivation = self._offered[entry]
                self._reasons[entry] = self._application(self._known[entry], derivation, entry)
            reason = self._reasons.get(entry)
            chases = [reason] if isinstance(reason, Chase) else getattr(reason, "chases", ())
            cited.update(each for chase in chases for each, _ in chase.weights)

    def _application(self, fact: Proposition, derivation: Derivation, end: int) -> Application:
        rule, points, p, q = derivation.instance
        names = [self._pool.reasoner.names[point] for point in points]
        return Application(RULES[rule], names, p, q, self._chases(fact, derivation, end))

    def _offer_companions(self, proposition: Proposition, outline: Outline) -> None:
        for each in self._pool.companions(proposition):
            if each not in outline.uses:
                radial = next(d for d in each.derivations if d.instance.rule in RADIAL)
                self._offer(each, radial, radial.price)

    def _offer(self, proposition: Proposition, derivation: Derivation, price: float) -> None:
        if proposition not in self._known:
            self._offered[self._note(proposition, price)] = derivation

    def _note(self, proposition: Proposition, extra: float) -> int:
        self._known.append(proposition)
        self._tables.append(_tables_of(proposition))
        self._extras.append(extra)
        return len(self._known) - 1

    def _premises(self, fact: Proposition, derivation: Derivation) -> Iterator[tuple[Fact, Row]]:
        reasoner = self._pool.reasoner
        rule, points, p, q = derivation.instance
        if rule != NO_RULE:
            for each in RULES[rule].premises_on([reasoner.names[i] for i in points], p, q):
                yield from ((each, row) for row in premise_rows(each, reasoner.shape))
        elif derivation.stated_by is None:
            yield from ((fact.fact, row) for row in self._pool.choices_for(fact.fact)[p])

    def _chases(self, proposition: Proposition, derivation: Derivation, end: int) -> list[Chase]:
        """From the entries before `end`."""
        chases, is_newest = [], end == len(self._known)
        is_implied = proposition.kind in _IMPLYING  # so later chases can cite it instead
        for fact, row in self._premises(proposition, derivation):
            numbered = self._pool.reasoner.numbered(row)
            chase = Chase.of(fact, row, self._sparsest(numbered, end))
            chases.append(chase)
            has_sines = any(len(ends) == 3 for _, ends in row.terms)
            is_long = self._links(numbered[0], chase.weights) >= _WORTH_REUSING
            if is_newest and is_long and not (has_sines or is_implied):
                points = mask_of(point for _, ends in numbered[1] for point in ends)
                reused = Proposition(chase.fact, "chase", points, rows=[numbered])
                self._reasons[self._note(reused, _REUSE)] = chase
        return chases

    def _links(self, table: int, weights: Sequence[tuple[int, int]]) -> float:
        return links_in((self._known[entry] for entry in dict(weights)), table == DIRECTION)

    def _price(self, table: int, weights: _Weights) -> float:
        price = price_of_chase(self._links(table, weights))
        price += sum(0.02 + self._extras[entry] for entry in dict(weights))
        is_halved = table == DIRECTION and not are_whole(weights)
        return price + HALVING * is_halved

    def _sparsest(self, row: Premise, end: int) -> _Weights:
        table, known, chance = row[0], self._known, self._chance
        entries = [entry for entry in range(end) if table in self._tables[entry]]
        near = mask_of(point for _, ends in row[1] for point in ends)
        distance = {
            entry: -9
            if known[entry].kind == "coll"
            else (known[entry].points & ~near).bit_count() / 2
            for entry in entries
        }
        best = self._explained(row, sorted(entries, key=self._offered.__contains__))
        least = self._price(table, best)
        for attempt in range(_ORDERS if time.monotonic() < self._deadline else 0):
            if least < LINK or (self._links(table, best) <= 1 and attempt):
                break
            # Most of the best explanation stays in front, so that it changes a fact at a time.
            pull = {entry: attempt % 2 * (chance.random() < 0.7) for entry, _ in best}
            delay = 3 * chance.random()  # of what would need a step of its own
            order = sorted(
                entries,
                key=lambda e: (
                    distance[e]
                    + chance.random() * 1.5
                    - 2 * pull.get(e, 0)
                    + delay * self._extras[e]
                ),
            )
            other = self._explained(row, order)
            if (price := self._price(table, other)) < least:
                best, least = other, price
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


def _tables_of(proposition: Proposition) -> set[int]:
    if proposition.seed is None or not isinstance(proposition.fact, Predicate):
        return {table for table, _ in proposition.rows}
    kind = proposition.fact.kind
    if kind.fixed_by or kind.table == "direction":
        return {DIRECTION}
    return set(range(len(TABLES))) - ({DIRECTION} if kind.table else set())
