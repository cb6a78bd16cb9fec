"""One walk: a proof that takes one random change after another, and remembers its best."""

import random
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tgfast.proof.shorten.auxiliary_choice import AuxiliaryChoice
from tgfast.proof.shorten.citations import Citer
from tgfast.proof.shorten.derivations import Rederiver
from tgfast.proof.shorten.outlines import Outline, Uses
from tgfast.proof.shorten.pool import Definition, Definitions, Pool, Proposition
from tgfast.proof.shorten.spares import Spares

# How often a walk takes each kind of change. The engine fills a hole the rest of the time.
_RECITING, _AVOIDING, _REDEFINING = 0.25, 0.15, 0.06
_BORROWING = 0.05  # how often it first tries the parts of another walk's proof
_ADDING = 0.25  # how often a hole may be filled with further points
_YOUTH, _IDLING = 0.2, 0.03
_SLACK = 0.4  # how far above its best price a walk may stray
_WORTH_POLISHING = 1.5  # and how far a new part may, before it is polished
_WORTH_RECITING = 0.55  # the least price of a step
_FRESH_SPARES = 6  # changes after which a walk's spares are found again
_REDEFINITIONS = 3  # attempts at each simpler definition, in the end


@dataclass(eq=False)
class Walk:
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


class Walker:
    def __init__(
        self,
        pool: Pool,
        spares: Spares,
        choice: AuxiliaryChoice,
        rederiver: Rederiver,
        chance: random.Random,
        deadline: float,
    ) -> None:
        self._spares, self._choice, self._rederiver = spares, choice, rederiver
        self._chance, self._deadline = chance, deadline
        self._citer, self._borrowings = Citer(pool, spares.chaser), 0

    @property
    def work(self) -> float:
        """In microseconds, estimated from counts alone."""
        return self._citer.work + 120 * self._borrowings

    def polish(self, walk: Walk) -> None:
        """Goes back to its best proof, and seeks better reasons for all of that."""
        walk.current, walk.spares_for = walk.best, None
        self._move(walk, self._polished(walk, walk.best, walk.best.uses))

    def step(self, walk: Walk, lenders: Sequence[Walk]) -> None:
        walk.age += 1
        walk.idle += 1
        chance, current, kind = self._chance, walk.current, self._chance.random()
        definitions, spares = current.definitions, self._spares_of(walk, current)
        if chance.random() < _BORROWING:
            self._borrow(walk, chance.choice(lenders).best)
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

    def _borrow(self, walk: Walk, lender: Outline) -> None:
        for shared in [each for each in lender.uses if lender is not walk.best]:
            if shared in walk.current.uses and shared.kind != "goal":
                self._borrowings += 1
                other = walk.current.with_reasons_of(lender, shared)
                self._move(walk, other if other and other.price < walk.current.price else None)

    def _without(self, outline: Outline, dropped: Proposition, spares: Uses) -> Outline | None:
        while dropped in outline.uses and (users := outline.users_of([dropped])):
            other = self._citer.recited(outline, users[0], spares, [dropped])
            if other is None:
                return None
            outline = other
        return outline

    def _polished(
        self, walk: Walk, outline: Outline, propositions: Iterable[Proposition]
    ) -> Outline:
        """With better reasons for these, the last first."""
        spares = self._spares_of(walk, outline)
        for each in [*propositions][::-1]:
            use = outline.uses.get(each)
            if use and use.price > _WORTH_RECITING and time.monotonic() < self._deadline:
                other = self._citer.recited(outline, each, spares)
                if other and other.price < outline.price and self._spares.are_sound(other):
                    outline = other
        return outline

    def _spares_of(self, walk: Walk, outline: Outline) -> Uses:
        """The walk's own, if they were found for the outline's definitions."""
        if outline is walk.current and walk.spares_for != outline.definitions:
            walk.spares, walk.spares_for = self._spares.ready(outline), outline.definitions
        is_valid = walk.spares_for == outline.definitions
        return walk.spares if is_valid else self._spares.evident(outline.definitions)

    def _move(self, walk: Walk, outline: Outline | None) -> None:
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

    def simply_defined(self, walk: Walk) -> Outline:
        """Its best outline, with plainer definitions even if the proof is a little longer."""
        outline = walk.best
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
        swapped = [new if each is old else each for each in outline.definitions]
        definitions = self._choice.with_more(swapped, 0)
        spares = self._spares.evident(definitions)
        return self._rederiver.redefined(outline, definitions, old, spares)
