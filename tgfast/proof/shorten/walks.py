"""The search for the cheapest outline: many walks, each from a proof with other auxiliaries.

Each way of starting a walk has its share of the work. The rest goes to the walk that is cheapest,
with an allowance for the young and a charge on the idle.
"""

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

# In microseconds: the larger of two multiples of powers of the price, up to a limit.
_WORK, _MOST_WORK = ((14_400, 1.6), (1_000, 2.75)), 12_000_000
WORTH_AUXILIARIES = 3.0  # the least price that they may lower
# Shares of the work for whole proofs, cheapest first: on a walk's auxiliaries, and on others.
_BUILDING, _REBUILD_SHARE = 0.4, 0.3
_FURTHER = (1, 2, 3)  # points that are then added to the leader's
_REBUILDING = 0.25  # how often two leaders' auxiliaries are joined instead
_MOST_JOINED = 3  # points that this may add, since a large figure has too many facts
# Times the leader's price: a walk worth building on, a built proof, and a scout's unpolished one.
_WORTH_BUILDING, _NEAR, _RAW = 1.6, 1.45, 7
_SWEEPING, _TELLING = 0.2, 2.2  # the share for trying each suggestion, and a ratio as above
_EXPLORING = 0.45  # the share of the work that goes to new starts
_PROMISING = 0.1  # the share of those that become walks
_PARENTS = 4  # the cheapest walks, whose auxiliaries a new start may keep
_NEW_POINTS = (0, 1, 1, 1, 2, 2, 4)
_SCOUTING = 0.5  # the share of the new starts' work that goes to the prover's own search
_RESCUING = 0.35  # and the share of all the work, while the leader has sines or the like
_DROPPING = 0.3  # of a parent's auxiliaries
_SURVEYING = 0.15  # the least share of the work between two searches for auxiliaries
_WORTH_FOCUS, _CRUX = 11.0, 7  # a price, and a number of points
_FINALISTS = 3
_MOST_POINTS = 32  # of a statement for which auxiliaries are sought


class Suggester(Protocol):
    """It adds auxiliaries to the pool."""

    can_scout: bool
    work: float

    def suggested(self, definitions: Definitions, among: int) -> list[Suggestion]:
        """Points that may help a proof which has these, and are made from those points."""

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
        self._building = 0.0
        self._scouted: set[Definitions] = set()

    @property
    def _work(self) -> float:
        parts = (self._spares.chaser, self._walker, self._rederiver, self._spares, self._suggester)
        return sum(each.work for each in parts) + 60 * self._turns + self._building

    def cheapest(self, first: Outline, patience: float) -> list[Outline]:
        """A few, best first. `patience` scales the work."""
        self._start(first)
        exploring = _EXPLORING if self._suggester.can_scout else _EXPLORING / 2
        built, swept, explored, is_small = 0.0, 0.0, 0.0, self._pool.own_count <= _MOST_POINTS
        while time.monotonic() < self._deadline:
            self._turns += 1
            leader = min(self._walks, key=lambda walk: walk.best.price).best
            budget = patience * min(max(w * leader.price**power for w, power in _WORK), _MOST_WORK)
            if self._work > budget:
                break
            if leader.price > WORTH_AUXILIARIES and is_small:
                self._survey(leader, self._work / budget)
            work = self._work
            may_scout = self._suggester.can_scout and is_small
            if may_scout and leader.is_metric and self._suggester.work < _RESCUING * work:
                self._explore(is_scouting=True)
            elif is_small and built < _BUILDING * work and (fresh := self._unbuilt()) is not None:
                self._build(fresh)
                built += self._work - work
            elif swept < _SWEEPING * work and self._choice.has_untried:
                self._try(leader, self._choice.with_untried(leader.definitions))
                swept += self._work - work
            elif is_small and built < _REBUILD_SHARE * work:
                self._rebuild()
                built += self._work - work
            elif explored < exploring * work and work < 0.8 * budget:
                is_idle = self._suggester.work < _SCOUTING * explored
                self._explore(may_scout and is_idle)
                explored += self._work - work + 60
            else:
                walk = min(self._walks, key=lambda walk: walk.rank)
                self._walker.step(walk, self._leaders(2 * _PARENTS))
        return self._finished(is_small)

    def _finished(self, is_small: bool) -> list[Outline]:
        if is_small and time.monotonic() < self._deadline:
            self._spares.complete(self._leaders(1)[0].best.definitions, self._deadline)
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
            for walk in self._walks:
                walk.spares_for = None

    def _explore(self, is_scouting: bool) -> None:
        chance, prices = self._chance, self._start_prices
        parent = chance.choice(self._leaders(_PARENTS))
        kept = [each for each in parent.best.definitions if chance.random() > _DROPPING]
        if not is_scouting:
            definitions = self._choice.with_more(kept, chance.choice(_NEW_POINTS))
        elif definitions := self._suggester.scouted():
            definitions = self._choice.with_more(definitions, 0)
        else:
            return
        most = prices[int(_PROMISING * len(prices))] if prices else 3 * parent.best.price + 5
        if is_scouting and definitions not in self._scouted:
            self._scouted.add(definitions)
            most = max(most, _RAW * parent.best.price)
        spares = self._spares.evident(definitions)
        if start := self._rederiver.afresh(parent.best, definitions, spares, most, is_scouting):
            if start.price < most:
                self._start(start)
            insort(prices, start.price)
        elif prices:
            insort(prices, prices[-1])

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
        chance, leaders = self._chance, self._leaders(_PARENTS)
        best, other = leaders[0].best, chance.choice(leaders).best
        if not self._choice.has_offers or chance.random() < _REBUILDING:
            joined = self._choice.with_more([*other.definitions, *best.definitions], 0)
            is_few = len(joined) <= len(best.definitions) + _MOST_JOINED
            favoured = [each for each in best.uses if chance.random() < 0.7]
            self._build(joined if is_few else best.definitions, favoured)
        else:
            self._build(self._choice.with_more(best.definitions, chance.choice(_FURTHER)))

    def _build(self, definitions: Definitions, favoured: Iterable[Proposition] = ()) -> None:
        best = self._leaders(1)[0].best
        cheaper: set[Proposition | Definition] = {*favoured, *definitions}
        self._built.add(definitions)
        self._spares.complete(definitions, self._deadline)
        run = CheapestFirst(self._pool, self._spares.chaser, best.goals, definitions, cheaper)
        outline = run.outline(_NEAR * best.price, self._deadline)
        self._building += run.work
        if outline:
            self._start(outline)
            self._built.add(outline.definitions)

    def _start(self, outline: Outline) -> None:
        if self._spares.are_sound(outline):
            self._walker.polish(walk := Walk(outline, outline))
            # Copies of one proof would crowd the others out of the lead.
            copies = (w.best for w in self._walks if w.best.uses.keys() == walk.best.uses.keys())
            if all(each.price > walk.best.price + 1e-9 for each in copies):
                self._walks.append(walk)

    def _leaders(self, count: int) -> list[Walk]:
        return sorted(self._walks, key=lambda walk: walk.best.price)[:count]
