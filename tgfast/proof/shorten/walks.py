"""The search for the cheapest outline: many walks, each from a proof with other auxiliaries.

Each way of starting a walk has its share of the work. The rest goes to the walk that is cheapest,
with an allowance for the young and a charge on the idle.
"""

import math
import random
import time
from bisect import insort
from collections.abc import Iterable
from typing import Protocol

from tgfast.proof.shorten.auxiliary_choice import AuxiliaryChoice, Suggestion
from tgfast.proof.shorten.cheapest_first import CheapestFirst
from tgfast.proof.shorten.derivations import Rederiver
from tgfast.proof.shorten.outlines import Outline
from tgfast.proof.shorten.pool import Definition, Definitions, Pool, Proposition
from tgfast.proof.shorten.spares import Spares
from tgfast.proof.shorten.walker import Walk, Walker

# The work, in microseconds, is a power of the leader's burden: its price, and more for its points.
_PLAIN_BURDEN, _PLAIN_WORK, _POWER, _DOUBT = 11.5, 100_000, 9, 0.7
_AFTER_NEWS = 0.4  # the share of that which a new leader gets, however late it comes
_LEAST_WORK, _MOST_WORK = 150_000, 12_000_000
_WORTH_SURVEYING = 150_000  # with less left, new auxiliaries would come too late
# Shares of the work for whole proofs, cheapest first: on a walk's auxiliaries, and on others.
_BUILDING, _REBUILD_SHARE = 0.4, 0.3
_FURTHER = (1, 2, 3)  # points that are then added to the leader's
_REBUILDING = 0.25  # how often two leaders' auxiliaries are joined instead
_CHARGES = (0.3, 0.15, 0.7)  # no one share suits every figure; the first is the best on average
_NEWS = 0.85  # of the last leader's price, below which a leader is new
_MOST_JOINED = 3  # points that this may add, since a large figure has too many facts
# Times the leader's price: a walk worth building on, a built proof, and a scout's unpolished one.
_WORTH_BUILDING, _NEAR, _RAW = 1.6, 1.45, 8
_SWEEPING, _TELLING = 0.2, 2.2  # the share for trying each suggestion, and a ratio as above
_EXPLORING = (0.22, 0.1)  # the share that goes to new starts, without scouts and with them
_PROMISING = 0.1  # the share of those that become walks
_PARENTS = 4  # the cheapest walks, whose auxiliaries a new start may keep
_NEW_POINTS = (0, 1, 1, 1, 2, 2, 4)
_SCOUTING = (0.35, 0.5)  # for the prover's own search; more while the leader has sines or the like
_MOST_ON_POINTS = 0.6  # of the leader's price, what a scout's auxiliaries may cost
_DROPPING = 0.3  # of a parent's auxiliaries
_SURVEYING = 0.15  # the least share of the work between two searches for auxiliaries
_WORTH_FOCUS, _CRUX = 11.0, 7  # a price, and a number of points
_FINALISTS, _ATTEMPTS = 3, 4
_MOST_POINTS = 32  # of a statement for which auxiliaries are sought


class Suggester(Protocol):
    """It adds auxiliaries to the pool."""

    can_scout: bool
    work: float

    def suggested(self, definitions: Definitions, among: int) -> list[Suggestion]:
        """Points that may help a proof which has these, and are made from those points."""

    def images(self, among: int) -> list[Suggestion]:
        """Of those points, under the reflections and similarities that they have."""

    def redefine(self, definitions: Definitions) -> None:
        """Adds other definitions of their points."""

    def scouted(self) -> Definitions:
        """Some with which there is a synthetic proof, or none."""


class Walks:
    def __init__(self, pool: Pool, spares: Spares, suggester: Suggester, deadline: float) -> None:
        self._pool, self._spares, self._suggester = pool, spares, suggester
        self._chance, self._deadline = random.Random(0), deadline
        self._rederiver = Rederiver(pool, self._chance, deadline)
        self._walks: list[Walk] = []
        self._choice = AuxiliaryChoice(pool, self._chance)
        self._walker = Walker(pool, spares, self._choice, self._rederiver, self._chance, deadline)
        self._surveyed: set[int] = set()  # sets of points for which some were suggested
        self._start_prices: list[float] = []
        self._turns = 0
        self._built: set[Definitions] = set()
        self._building, self._rebuilt_price = 0.0, math.inf

    @property
    def _leader(self) -> Outline:
        return min(self._walks, key=lambda walk: walk.best.price).best

    @property
    def _work(self) -> float:
        parts = (self._spares.chaser, self._walker, self._rederiver, self._spares, self._suggester)
        return sum(each.work for each in parts) + 60 * self._turns + self._building

    def cheapest(self, first: Outline, most_work: float) -> list[Outline]:
        """A few, best first. The work is in microseconds."""
        self._start(first)
        if is_small := self._pool.own_count <= _MOST_POINTS:
            for definitions in dict.fromkeys(((), first.definitions)):
                self._build(definitions)
        built = swept = scouted = explored = news_work = 0.0
        news_price = math.inf
        while time.monotonic() < self._deadline:
            self._turns += 1
            leader = self._leader
            burden = leader.price + _DOUBT * min(len(leader.definitions), 2) ** 2
            if leader.price < _NEWS * news_price:
                news_price, news_work = leader.price, self._work
            earned = _PLAIN_WORK * (burden / _PLAIN_BURDEN) ** _POWER
            budget = max(_LEAST_WORK + earned, news_work + _AFTER_NEWS * earned)
            budget = min(budget, most_work, _MOST_WORK)
            if self._work > budget:
                break
            if is_small and budget - self._work > _WORTH_SURVEYING:
                self._survey(leader, self._work / budget)
            work = self._work
            may_scout = self._suggester.can_scout and is_small
            scouting = _SCOUTING[leader.is_metric] if may_scout else 0
            if is_small and built < _BUILDING * work and (fresh := self._unbuilt()) is not None:
                self._build(fresh)
                built += self._work - work
            elif swept < _SWEEPING * work and self._choice.has_untried:
                self._try(leader, self._choice.with_untried(leader.definitions))
                swept += self._work - work
            elif scouted < scouting * work:
                self._scout()
                scouted += self._work - work + 60
            elif is_small and built < _REBUILD_SHARE * work:
                self._rebuild()
                built += self._work - work
            elif explored < _EXPLORING[may_scout] * work and work < 0.8 * budget:
                self._explore()
                explored += self._work - work + 60
            else:
                walk = min(self._walks, key=lambda walk: walk.rank)
                self._walker.step(walk, self._leaders(2 * _PARENTS))
        return self._finished(is_small)

    def _finished(self, is_small: bool) -> list[Outline]:
        if is_small and time.monotonic() < self._deadline:
            self._spares.complete(self._leader.definitions, self._deadline)
        finalists = self._leaders(_FINALISTS)
        for walk in finalists:
            if walk.best.price < finalists[0].best.price * 1.1:
                self._walker.polish(walk)
        finalists = self._leaders(_FINALISTS)
        if is_small and finalists[0].best.definitions and time.monotonic() < self._deadline:
            self._suggester.redefine(finalists[0].best.definitions)
            finalists[0].best = self._walker.simply_defined(finalists[0])
        return [walk.best for walk in finalists]

    def _survey(self, leader: Outline, progress: float) -> None:
        """Now and then, the leader's points are searched for lemmas and for further points.

        A dear proof is also searched in its dearest part, whose coincidences the rest may drown.
        """
        if progress < _SURVEYING * len(self._surveyed):
            return
        definitions = leader.definitions if self._surveyed else ()
        parts = [self._pool.points_with(definitions)]
        if self._surveyed and leader.price > _WORTH_FOCUS:
            parts.insert(len(self._surveyed) % 2, leader.crux(_CRUX))
        if points := next((each for each in parts if each not in self._surveyed), 0):
            self._surveyed.add(points)
            self._choice.offer(self._suggester.suggested(definitions, points))
            if len(self._surveyed) == 2 and leader.price > _WORTH_FOCUS:
                self._choice.offer(self._suggester.images(self._pool.own))
            for walk in self._walks:
                walk.spares_for = None

    def _explore(self) -> None:
        chance, prices = self._chance, self._start_prices
        parent = chance.choice(self._leaders(_PARENTS))
        kept = [each for each in parent.best.definitions if chance.random() > _DROPPING]
        definitions = self._choice.with_more(kept, chance.choice(_NEW_POINTS))
        most = prices[int(_PROMISING * len(prices))] if prices else 3 * parent.best.price + 5
        spares = self._spares.evident(definitions)
        if start := self._rederiver.afresh(parent.best, definitions, spares, most, False):
            if start.price < most:
                self._start(start)
            insort(prices, start.price)
        elif prices:
            insort(prices, prices[-1])

    def _scout(self) -> None:
        """The engine's derivation says little about a set of points, so each new set is built."""
        definitions, leader = self._choice.with_more(self._suggester.scouted(), 0), self._leader
        is_modest = sum(each.price for each in definitions) < _MOST_ON_POINTS * leader.price
        if definitions and is_modest and definitions not in self._built:
            spares, most = self._spares.evident(definitions), _RAW * leader.price
            start = self._rederiver.afresh(leader, definitions, spares, most, is_scouted=True)
            if start and start.price < _TELLING * leader.price:
                self._start(start)
            if start:
                self._build(definitions)
            self._built.add(definitions)

    def _try(self, leader: Outline, definitions: Definitions) -> None:
        """A point that is the idea of a proof shows it even in the engine's first derivation."""
        spares, most = self._spares.evident(definitions), _TELLING * leader.price
        start = self._rederiver.afresh(leader, definitions, spares, most, is_scouted=False)
        if start and start.price < most and set(start.definitions) - set(leader.definitions):
            self._start(start)

    def _unbuilt(self) -> Definitions | None:
        """The auxiliaries of the cheapest walk that has not had a proof built for them."""
        walks = self._leaders(len(self._walks))
        near = [w.best for w in walks if w.best.price < _WORTH_BUILDING * walks[0].best.price]
        sets = [each.definitions for each in near]
        sets[1:1] = [self._choice.with_partners(each) for each in sets[:1]]
        return next((each for each in sets if each not in self._built), None)

    def _rebuild(self) -> None:
        """A new leader is first built again, with its own facts favoured."""
        chance, leaders = self._chance, self._leaders(_PARENTS)
        best, other = leaders[0].best, chance.choice(leaders).best
        if best.price < self._rebuilt_price:
            self._rebuilt_price = _NEWS * best.price
            self._build(best.definitions, best.uses, _CHARGES[-1])
        elif not self._choice.has_offers or chance.random() < _REBUILDING:
            joined = self._choice.with_more([*other.definitions, *best.definitions], 0)
            is_few = len(joined) <= len(best.definitions) + _MOST_JOINED
            favoured = [each for each in best.uses if chance.random() < 0.7]
            self._build(joined if is_few else best.definitions, favoured, chance.choice(_CHARGES))
        else:
            self._build(self._choice.with_more(best.definitions, chance.choice(_FURTHER)))

    def _build(
        self,
        definitions: Definitions,
        favoured: Iterable[Proposition] = (),
        charge: float = _CHARGES[0],
    ) -> None:
        best, chaser = self._leader, self._spares.chaser
        cheaper: set[Proposition | Definition] = {*favoured, *definitions}
        self._built.add(definitions)
        self._spares.complete(definitions, self._deadline)
        # A lemma that fails on its points is withdrawn, and the next run goes without it.
        for _ in range(_ATTEMPTS):
            run = CheapestFirst(self._pool, chaser, best.goals, definitions, cheaper, charge)
            outline = run.outline(_NEAR * best.price, self._deadline)
            self._building += run.work
            if outline is None:
                return
            if self._spares.are_sound(outline):
                self._start(outline)
                self._built.add(outline.definitions)
                return

    def _start(self, outline: Outline) -> None:
        if self._spares.are_sound(outline):
            self._walker.polish(walk := Walk(outline, outline))
            # Copies of one proof would crowd the others out of the lead.
            copies = (w.best for w in self._walks if w.best.uses.keys() == walk.best.uses.keys())
            if all(each.price > walk.best.price + 1e-9 for each in copies):
                self._walks.append(walk)

    def _leaders(self, count: int) -> list[Walk]:
        return sorted(self._walks, key=lambda walk: walk.best.price)[:count]
