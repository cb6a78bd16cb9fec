"""The search for the cheapest outline: many walks, each from a proof with other auxiliaries.

A walk takes one random change after another. The next turn goes to the walk that is cheapest,
with an allowance for the young and a charge on the idle.
"""

import random
import time
from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from tgfast.proof.shorten.auxiliary_choice import AuxiliaryChoice, Suggestion
from tgfast.proof.shorten.cheapest_first import CheapestFirst
from tgfast.proof.shorten.citations import Citer
from tgfast.proof.shorten.derivations import Rederiver
from tgfast.proof.shorten.outlines import Outline, Uses
from tgfast.proof.shorten.pool import Definition, Definitions, Pool, Proposition
from tgfast.proof.shorten.spares import Spares

_WORK, _GROWTH, _MOST_WORK = 1_250, 2.75, 14_000_000  # microseconds, by a power of the price
WORTH_AUXILIARIES = 3.0  # the least price that they may lower
# Shares of the work for whole proofs, cheapest first: on a walk's auxiliaries, and on others.
_BUILDING, _REBUILD_SHARE = 0.4, 0.3
_FURTHER = (1, 2, 3)  # points that are then added to the leader's
_REBUILDING = 0.25  # how often two leaders' auxiliaries are joined instead
_MOST_JOINED = 3  # points that this may add, since a large figure has too many facts
# Times the leader's price: a walk worth building on, a built proof, and a scout's unpolished one.
_WORTH_BUILDING, _NEAR, _RAW = 1.6, 1.45, 7
_EXPLORING = 0.45  # the share of the work that goes to new starts
_PROMISING = 0.1  # the share of those that become walks
_PARENTS = 4  # the cheapest walks, whose auxiliaries a new start may keep
_NEW_POINTS = (0, 1, 1, 1, 2, 2, 4)
_SCOUTING = 0.5  # the share of the new starts' work that goes to the prover's own search
_RESCUING = 0.35  # and the share of all the work, while the leader has sines or the like
_DROPPING = 0.3  # of a parent's auxiliaries
# How often a walk takes each kind of change. The engine fills a hole the rest of the time.
_RECITING, _AVOIDING, _REDEFINING = 0.25, 0.15, 0.06
_BORROWING = 0.05  # how often it first tries the parts of another walk's proof
_ADDING = 0.25  # how often a hole may be filled with further points
_YOUTH, _IDLING = 0.2, 0.03
_SLACK = 0.4  # how far above its best price a walk may stray
_WORTH_POLISHING = 1.5  # and how far a new part may, before it is polished
_FRESH_SPARES = 6  # changes after which a walk's spares are found again
_SURVEYING = 0.15  # the least share of the work between two searches for auxiliaries
_WORTH_FOCUS, _CRUX = 11.0, 7  # a price, and a number of points
_FINALISTS = 3
_REDEFINITIONS = 3  # attempts at each simpler definition, in the end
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


@dataclass(eq=False)
class _Walk:
    best: Outline
    current: Outline
    spares: Uses = field(default_factory=dict)
    spares_for: Definitions | None = None  # None if they are out of date
    age: int = 0
    idle: int = 0
    changes: int = 0

    @property
    def rank(self) -> float:
        price = self.best.price + 1
        return price * (1 - _YOUTH * max(0, 1 - self.age / price / 3)) + _IDLING * self.idle


class Walks:
    def __init__(self, pool: Pool, spares: Spares, suggester: Suggester, deadline: float) -> None:
        self._pool, self._spares, self._suggester, self._deadline = (
            pool,
            spares,
            suggester,
            deadline,
        )
        self._chance = random.Random(0)
        self._rederiver = Rederiver(pool, self._chance, deadline)
        self._citer = Citer(pool, spares.chaser)
        self._walks: list[_Walk] = []
        self._choice = AuxiliaryChoice(pool, self._chance)
        self._surveyed: set[int] = set()  # sets of points for which some were suggested
        self._start_prices: list[float] = []
        self._turns = 0
        self._built: set[Definitions] = set()
        self._building = 0.0
        self._scouted: set[Definitions] = set()

    @property
    def _work(self) -> float:
        parts = (self._spares.chaser, self._citer, self._rederiver, self._spares, self._suggester)
        return sum(each.work for each in parts) + 60 * self._turns + self._building

    def cheapest(self, first: Outline, patience: float) -> list[Outline]:
        """A few, best first. `patience` scales the work."""
        self._start(first)
        exploring = _EXPLORING if self._suggester.can_scout else _EXPLORING / 2
        built, explored, is_small = 0.0, 0.0, self._pool.own_count <= _MOST_POINTS
        while time.monotonic() < self._deadline:
            self._turns += 1
            leader = min(self._walks, key=lambda walk: walk.best.price).best
            budget = patience * min(_WORK * leader.price**_GROWTH, _MOST_WORK)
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
            elif is_small and built < _REBUILD_SHARE * work:
                self._rebuild()
                built += self._work - work
            elif explored < exploring * work and _EXPLORING * work < 0.8 * _EXPLORING * budget:
                is_idle = self._suggester.work < _SCOUTING * explored
                self._explore(may_scout and is_idle)
                explored += self._work - work + 60
            else:
                self._step(min(self._walks, key=lambda walk: walk.rank))
        if is_small and time.monotonic() < self._deadline:
            self._spares.complete(self._leaders(1)[0].best.definitions, self._deadline)
        finalists = self._leaders(_FINALISTS)
        for walk in finalists:
            walk.current, walk.spares_for = walk.best, None
            if walk.best.price < finalists[0].best.price * 1.1:
                self._move(walk, self._polished(walk, walk.best, walk.best.uses))
        finalists = self._leaders(_FINALISTS)
        if is_small and finalists[0].best.definitions and time.monotonic() < self._deadline:
            finalists[0].best = self._simply_defined(finalists[0])
        return [walk.best for walk in finalists]

    def _simply_defined(self, walk: _Walk) -> Outline:
        """Its best outline, with plainer definitions even if the proof is a little longer."""
        outline = walk.best
        self._suggester.redefine(outline.definitions)
        rivals = [
            (old, new)
            for old, new in self._choice.rivals(outline.definitions)
            if new.price < old.price
        ]
        for old, new in sorted(rivals, key=lambda pair: pair[1].price) * _REDEFINITIONS:
            if old in outline.definitions and (other := self._redefined(outline, old, new)):
                other = self._polished(walk, other, other.news_since(outline))
                is_worth_it = other.price < outline.price + old.price - new.price
                outline = other if is_worth_it and self._spares.are_sound(other) else outline
        return outline

    def _redefined(self, outline: Outline, old: Definition, new: Definition) -> Outline | None:
        definitions = self._choice.with_more(
            [new if d is old else d for d in outline.definitions], 0
        )
        spares = self._spares.evident(definitions)
        return self._rederiver.redefined(outline, definitions, old, spares)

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
        favoured = {*favoured, *definitions}
        self._built.add(definitions)
        self._spares.complete(definitions, self._deadline)
        run = CheapestFirst(self._pool, self._spares.chaser, best.goals, definitions, favoured)
        outline = run.outline(_NEAR * best.price, self._deadline)
        self._building += run.work
        if outline:
            self._start(outline)
            self._built.add(outline.definitions)

    def _start(self, outline: Outline) -> None:
        if self._spares.are_sound(outline):
            walk = _Walk(outline, outline)
            self._move(walk, self._polished(walk, outline, outline.uses))
            # Copies of one proof would crowd the others out of the lead.
            copies = (w.best for w in self._walks if w.best.uses.keys() == walk.best.uses.keys())
            if all(each.price > walk.best.price + 1e-9 for each in copies):
                self._walks.append(walk)

    def _step(self, walk: _Walk) -> None:
        walk.age += 1
        walk.idle += 1
        chance, current, kind = self._chance, walk.current, self._chance.random()
        definitions, spares = current.definitions, self._spares_of(walk, current)
        if chance.random() < _BORROWING:
            self._borrow(walk, chance.choice(self._leaders(2 * _PARENTS)).best)
            return
        if kind < _RECITING + _AVOIDING:
            weights = [use.price + 0.05 for use in current.uses.values()]
            (chosen,) = chance.choices(list(current.uses), weights)
            if kind < _RECITING or chosen.kind == "goal":
                self._move(walk, self._citer.recited(current, chosen, spares))
            else:
                self._move(walk, self._without(current, chosen, spares))
            return
        if kind > 1 - _REDEFINING and (rivals := self._choice.rivals(definitions)):
            other = self._redefined(current, *chance.choice(rivals))
        else:
            if chance.random() < _ADDING:
                definitions = self._choice.with_more(definitions, chance.choice((1, 1, 2)))
                spares = {**self._spares.evident(definitions), **spares}
            other = self._rederiver.varied(current, definitions, spares)
        if other and other.price <= current.price * 1.05 + _WORTH_POLISHING:
            self._move(walk, self._polished(walk, other, other.news_since(current)))

    def _borrow(self, walk: _Walk, lender: Outline) -> None:
        for shared in [each for each in lender.uses if lender is not walk.best]:
            if shared in walk.current.uses and shared.kind != "goal":
                self._turns += 2
                other = walk.current.with_reasons_of(lender, shared)
                self._move(walk, other if other and other.price < walk.current.price else None)

    def _leaders(self, count: int) -> list[_Walk]:
        return sorted(self._walks, key=lambda walk: walk.best.price)[:count]

    def _without(self, outline: Outline, dropped: Proposition, spares: Uses) -> Outline | None:
        while dropped in outline.uses and (users := outline.users_of([dropped])):
            other = self._citer.recited(outline, users[0], spares, [dropped])
            if other is None:
                return None
            outline = other
        return outline

    def _polished(
        self, walk: _Walk, outline: Outline, propositions: Iterable[Proposition]
    ) -> Outline:
        """With better reasons for these, the last first."""
        spares = self._spares_of(walk, outline)
        for each in [*propositions][::-1]:
            use = outline.uses.get(each)
            if use and use.price > 0.45 and time.monotonic() < self._deadline:
                other = self._citer.recited(outline, each, spares)
                outline = other if other and other.price < outline.price else outline
        return outline

    def _spares_of(self, walk: _Walk, outline: Outline) -> Uses:
        """The walk's own, if they were found for the outline's definitions."""
        if outline is walk.current and walk.spares_for != outline.definitions:
            walk.spares, walk.spares_for = self._spares.ready(outline), outline.definitions
        is_valid = walk.spares_for == outline.definitions
        return walk.spares if is_valid else self._spares.evident(outline.definitions)

    def _move(self, walk: _Walk, outline: Outline | None) -> None:
        """Unless it is too dear."""
        if outline is None or outline is walk.current or outline.price > walk.best.price + _SLACK:
            return
        if not self._spares.are_sound(outline):
            walk.spares_for = None
            return
        walk.current = outline
        if outline.price < walk.best.price - 1e-9:
            walk.best, walk.idle = outline, 0
        walk.changes += 1
        if walk.changes % _FRESH_SPARES == 1:
            walk.spares_for = None
