"""A whole proof, found as a shortest path is: the facts of a figure in turn, the cheapest first.

The engine proves a fact by whatever it knew first. Here each fact waits until a rising bound lets
in one of its proofs, priced with all that it rests on.
"""

import math
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tgfast.proof.shorten.chases import Aim, Chaser, Offer
from tgfast.proof.shorten.outlines import Chain, Outline, Use
from tgfast.proof.shorten.pool import (
    Definition,
    Definitions,
    Derivation,
    Pool,
    Proposition,
)

_FIRST_BOUND, _GROWTH, _LEAST_RISE = 0.4, 1.3, 0.7
_FINAL = 0.6  # of the bound: later facts cost too much to better a chase at this outlay
_NEW_POINT = 0.15  # of an auxiliary's price, what a chase is charged for a fact that defines it
_FAVOUR = 0.4  # of its price, what a favoured fact counts for
_CURVES = ("coll", "cyclic")  # which cost less than their rule if they are mere bookkeeping

_Grounds = frozenset[Proposition | Definition]


class _Chase(NamedTuple):
    chain: Chain | None
    due: float  # the bound at which it is sought again
    grounds: _Grounds = frozenset()
    price: float = 0  # with those


class CheapestFirst:
    """One run, on the derivations that the pool has for the points of these definitions."""

    def __init__(
        self,
        pool: Pool,
        chaser: Chaser,
        goals: Sequence[Proposition],
        definitions: Definitions,
        favoured: Collection[Proposition | Definition],
        charge: float,
    ) -> None:
        """A chase is charged that share of each fact's price, since facts have common grounds."""
        self._charge = charge
        self._chaser, self._goals, self._definitions = chaser, goals, definitions
        self._favoured, undefined = favoured, ~pool.points_with(definitions)
        self._waiting = {
            each: [
                (way, [chaser.aim(row) for row in way.premises])
                for way in sorted(ways, key=lambda way: way.price)
            ]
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
        self._unknown: set[Aim] = set()  # for one round: those that do not follow from these
        self._known: set[Aim] = set()
        self._offers: dict[int, Offer] = {}  # by table, for one round
        self._chases: dict[Aim, _Chase] = {}
        self._bound = _FIRST_BOUND
        self.work = 500.0 + len(pool.propositions) / 4  # in microseconds, estimated from counts

    def outline(self, most: float, deadline: float) -> Outline | None:
        """None if it would cost more than about so much."""
        while (bound := self._bound) < most * _GROWTH and time.monotonic() < deadline:
            self._offers.clear()
            self._unknown.clear()
            ready = {each: found for each in self._waiting if (found := self._best(each, bound))}
            for each, (price, use, grounds) in ready.items():
                del self._waiting[each]
                self._uses[each], self._grounds[each] = use, grounds
                self._prices[each] = self._counted(each, use.price)
                if each.kind != "goal":
                    self._costs[each] = self._charge * price
                    each.add_to(self._database)
            if all(goal in self._uses for goal in self._goals):
                return self._told()
            self._bound = _risen(bound)
        return None

    def _counted(self, part: Proposition | Definition, price: float) -> float:
        return price * _FAVOUR if part in self._favoured else price

    def _best(self, fact: Proposition, most: float) -> tuple[float, Use, _Grounds] | None:
        best = None
        for way, aims in self._waiting[fact]:
            if way.price > most:
                break
            self.work += 3
            if not self._is_open(way, aims):
                continue
            chains, parts = [], []
            for aim in aims:
                chain, _, grounds, price = self._chase(aim, most - way.price)
                if chain is None or price > most - (0 if fact.kind in _CURVES else way.price):
                    break
                chains.append(chain)
                parts.append(grounds)
            else:
                use = Use.of(fact, way, chains)
                grounds = self._grounds_of([way.stated_by] if way.stated_by else [], way.points)
                grounds = grounds.union(*parts)
                price = self._price_of(grounds) + self._counted(fact, use.price)
                self.work += 40
                if price <= most:
                    best, most = (price, use, grounds), price - 1e-9
        return best

    def _grounds_of(self, cites: Sequence[Proposition], points: int = 0) -> _Grounds:
        for each in cites:
            points |= each.points
        derived = [each for each in cites if not each.given]
        defining = [each for each in self._definitions if each.outputs & points]
        grounds: _Grounds = frozenset([*derived, *defining])
        return grounds.union(*[self._grounds[each] for each in derived])

    def _price_of(self, grounds: _Grounds) -> float:
        """An exact sum, since the order of a set differs from run to run."""
        return math.fsum(map(self._prices.__getitem__, grounds))

    def _is_open(self, way: Derivation, aims: Sequence[Aim]) -> bool:
        """Whether its premises follow, at any price."""
        if not self._known.issuperset(aims):
            if not self._unknown.isdisjoint(aims):
                return False
            for row, aim in zip(way.premises, aims, strict=True):
                if aim not in self._known and not self._database.knows(*row):
                    self._unknown.add(aim)
                    return False
                self._known.add(aim)
        return way.stated_by is None or way.stated_by in self._costs

    def _chase(self, aim: Aim, most: float) -> _Chase:
        """One that failed sits out a round."""
        chase = self._chases.get(aim)
        if chase is None or chase.due <= self._bound:
            if aim.table not in self._offers:
                self._offers[aim.table] = self._chaser.offer(aim.table, self._costs)
            if chain := self._chaser.sketch(aim, self._offers[aim.table], most):
                outlay = chain.price + sum(map(self._costs.__getitem__, chain.cites))
                due = math.inf if outlay <= _FINAL * self._bound else _risen(self._bound)
                grounds = self._grounds_of(chain.cites)
                chase = _Chase(chain, due, grounds, chain.price + self._price_of(grounds))
            else:
                chase = _Chase(None, _risen(_risen(self._bound)))
            self._chases[aim] = chase
        return chase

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
