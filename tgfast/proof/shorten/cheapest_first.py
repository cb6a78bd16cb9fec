"""A whole proof, found as a shortest path is: the facts of a figure in turn, the cheapest first.

The engine proves a fact by whatever it knew first. Here each fact waits until a rising bound lets
in one of its proofs, priced with all that it rests on.
"""

import math
import time
from collections.abc import Collection, Sequence

from tgfast.proof.shorten.chases import Chaser, Offer
from tgfast.proof.shorten.outlines import Chain, Outline, Use
from tgfast.proof.shorten.pool import (
    Definition,
    Definitions,
    Derivation,
    Pool,
    Premise,
    Proposition,
)

_FIRST_BOUND, _GROWTH, _LEAST_RISE = 0.4, 1.3, 0.7
_FINAL = 0.6  # of the bound: later facts cost too much to better a chase at this outlay
_SHARED = 0.7  # of a fact's price, what a chase is charged: its facts have grounds in common
_NEW_POINT = 0.15  # of an auxiliary's price, what a chase is charged for a fact that defines it
_FAVOUR = 0.4  # of its price, what a favoured fact counts for

_Grounds = frozenset[Proposition | Definition]


class CheapestFirst:
    """One run, on the derivations that the pool has for the points of these definitions."""

    def __init__(
        self,
        pool: Pool,
        chaser: Chaser,
        goals: Sequence[Proposition],
        definitions: Definitions,
        favoured: Collection[Proposition | Definition] = (),
    ) -> None:
        self._chaser, self._goals, self._definitions = chaser, goals, definitions
        self._favoured, undefined = favoured, ~pool.points_with(definitions)
        self._waiting = {
            each: sorted(ways, key=lambda way: way.price)
            for each in (*pool.propositions, *goals)
            if not each.points & undefined
            and (ways := [way for way in each.derivations if not way.points & undefined])
        }
        self._prices: dict[Proposition | Definition, float] = {
            each: self._counted(each, each.price) for each in definitions
        }
        self._costs = dict.fromkeys(pool.givens, 0.0)  # of citing each fact that has been let in
        for each in definitions:
            self._costs |= dict.fromkeys(each.givens, _NEW_POINT * self._prices[each])
        self._uses: dict[Proposition, Use] = {}
        self._grounds: dict[Proposition, _Grounds] = {}
        self._database = pool.database_with(range(pool.database.point_count), self._costs)
        self._known: set[int] = set()  # the ids of rows that follow from those facts
        self._offers: dict[int, Offer] = {}  # by table, for one round
        self._chains: dict[int, tuple[Chain | None, float]] = {}  # by row, and until what bound
        self._bound = _FIRST_BOUND
        self.work = 500.0 + len(pool.propositions) / 4  # in microseconds, estimated from counts

    def outline(self, most: float, deadline: float) -> Outline | None:
        """None if it would cost more than about so much."""
        while (bound := self._bound) < most * _GROWTH and time.monotonic() < deadline:
            self._offers.clear()
            ready = {each: found for each in self._waiting if (found := self._best(each, bound))}
            for each, (price, use, grounds) in ready.items():
                del self._waiting[each]
                self._uses[each], self._grounds[each] = use, grounds
                self._prices[each] = self._counted(each, use.price)
                if each.kind != "goal":
                    self._costs[each] = _SHARED * price
                    each.add_to(self._database)
            if all(goal in self._uses for goal in self._goals):
                return self._told()
            self._bound = _risen(bound)
        return None

    def _counted(self, part: Proposition | Definition, price: float) -> float:
        return price * _FAVOUR if part in self._favoured else price

    def _best(self, fact: Proposition, most: float) -> tuple[float, Use, _Grounds] | None:
        best = None
        for way in self._waiting[fact]:
            if way.price > most:
                break
            self.work += 3
            if self._is_open(way) and (use := self._use(fact, way, most - way.price)):
                points = [each for each in self._definitions if each.outputs & use.points]
                grounds: _Grounds = frozenset([*use.cites, *points])
                grounds = grounds.union(*[self._grounds[each] for each in use.cites])
                # An exact sum, since the order of a set differs from run to run.
                price = math.fsum(map(self._prices.__getitem__, grounds))
                price += self._counted(fact, use.price)
                self.work += 40
                if price <= most:
                    best, most = (price, use, grounds), price
        return best

    def _is_open(self, way: Derivation) -> bool:
        """Whether its premises follow, at any price."""
        for row in way.premises:
            if id(row) not in self._known:
                if not self._database.knows(*row):
                    return False
                self._known.add(id(row))
        return way.stated_by is None or way.stated_by in self._costs

    def _use(self, fact: Proposition, way: Derivation, most: float) -> Use | None:
        chains = []
        for row in way.premises:
            chain = self._chain(row, most)
            if chain is None or (most := most - chain.price) < 0:
                return None
            chains.append(chain)
        return Use.of(fact, way, chains)

    def _chain(self, row: Premise, most: float) -> Chain | None:
        """A chase that failed sits out a round."""
        chain, due = self._chains.get(id(row), (None, 0.0))
        if due <= self._bound:
            if (table := row[0]) not in self._offers:
                self._offers[table] = self._chaser.offer(table, self._costs)
            chain = self._chaser.sketch(row, self._offers[table], most)
            due = _risen(self._bound if chain else _risen(self._bound))
            if (
                chain
                and chain.price + sum(map(self._costs.__getitem__, chain.cites))
                <= _FINAL * self._bound
            ):
                due = math.inf
            self._chains[id(row)] = chain, due
        return chain

    def _told(self) -> Outline | None:
        """With the chases that the goals need, in full."""
        uses = {}
        for each, use in Outline.of(self._definitions, self._goals, self._uses).uses.items():
            pairs = zip(use.derivation.premises, use.chains, strict=True)
            chains = [chain for pair in pairs if (chain := self._chaser.told(*pair))]
            if len(chains) < len(use.chains):
                return None
            uses[each] = Use.of(each, use.derivation, chains)
        return Outline.of(self._definitions, self._goals, uses)


def _risen(bound: float) -> float:
    return max(bound * _GROWTH, bound + _LEAST_RISE)
