"""The search for the cheapest outline: many walks, each from a proof with other auxiliaries.

A walk takes one random change after another. The next turn goes to the walk that is cheapest,
with an allowance for the young and a charge on the idle.
"""

import random
import time
from bisect import insort
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from tgfast.proof.shorten.derivations import Rederiver
from tgfast.proof.shorten.outlines import Outline, Outliner
from tgfast.proof.shorten.pool import Definition, Definitions, Instance, Pool
from tgfast.proof.shorten.spares import Spares

_WORK, _GROWTH, _MOST_WORK = 18_000, 1.4, 4_000_000  # microseconds, by a power of the price
_WORTH_AUXILIARIES = 4.0  # the least price that they may lower
_EXPLORING = 0.35  # the share of the work that goes to new starts
_PROMISING = 0.25  # the share of those that become walks
_NEW_POINTS = (0, 1, 1, 2, 2, 3, 4, 6)
_DROPPING, _ADDING, _REDEFINING, _METRIC = 0.3, 0.25, 0.08, 0.15
_YOUTH, _IDLING = 0.2, 0.05
_SLACK = 0.4  # how far above its best price a walk may stray
_WORTH_POLISHING = 1.1
_PARENTS = 4
_THEOREMS = 0.7  # no proof spends a greater share of its price on them

# For a proof with these definitions: further points, each with its weight.
Suggest = Callable[[Definitions], dict[int, float]]


@dataclass(eq=False)
class _Walk:
    best: Outline
    current: Outline
    age: int = 0
    idle: int = 0

    @property
    def rank(self) -> float:
        price = self.best.price + 1
        return price * (1 - _YOUTH * max(0, 1 - self.age / price / 2)) + _IDLING * self.idle


class Walks:
    def __init__(
        self,
        pool: Pool,
        outliner: Outliner,
        spares: Spares,
        suggest: Suggest,
        is_sound: Callable[[Instance], bool],
        deadline: float,
    ) -> None:
        """`is_sound` tells whether a lemma's own proof goes through on these points."""
        self._pool, self._outliner, self._spares = pool, outliner, spares
        self._suggest, self._is_sound, self._deadline = suggest, is_sound, deadline
        self._chance = random.Random(0)
        self._rederiver = Rederiver(pool, spares, self._chance, deadline)
        self._walks: list[_Walk] = []
        self._seen: dict[frozenset[object], Outline] = {}
        self._weights: dict[int, float] = {}  # of the points that may be added
        self._surveyed: set[int] = set()  # sets of points for which some were suggested
        self._start_prices: list[float] = []

    @property
    def _work(self) -> float:
        return self._outliner.work + self._rederiver.work + self._spares.work

    def cheapest(self, first: Outline, count: int) -> list[Outline]:
        """Best first."""
        self._walks.append(_Walk(first, first))
        self._accept(self._walks[0], first)
        explored = 0.0
        while time.monotonic() < self._deadline:
            leader = min(self._walks, key=lambda walk: walk.best.price).best
            work, budget = self._work, min(_WORK * leader.price**_GROWTH, _MOST_WORK)
            if work > budget:
                break
            is_warm = self._walks[0].age > 5
            if is_warm and leader.price > _WORTH_AUXILIARIES:
                self._survey(leader.definitions, work / budget)
            if is_warm and explored < _EXPLORING * work:
                work = self._work
                self._explore()
                explored += self._work - work + 50
            else:
                self._step(min(self._walks, key=lambda walk: walk.rank))
            self._outliner.work += 30 + len(self._walks)
        found = {each.key: each for walk in self._walks for each in (walk.current, walk.best)}
        return sorted(found.values(), key=lambda outline: outline.price)[:count]

    def _survey(self, definitions: Definitions, progress: float) -> None:
        """Now and then, the leader's auxiliaries are searched for lemmas and for further points."""
        points = self._pool.points_with(definitions)
        if not self._surveyed:
            self._surveyed.add(self._pool.own)
            self._weights |= self._suggest(())
        elif points not in self._surveyed and progress > 0.18 * len(self._surveyed):
            self._surveyed.add(points)
            self._weights |= self._suggest(definitions)

    def _explore(self) -> None:
        chance = self._chance
        parent = chance.choice(sorted(self._walks, key=lambda walk: walk.best.price)[:_PARENTS])
        kept = [each for each in parent.best.definitions if chance.random() > _DROPPING]
        definitions = self._with_more(kept, chance.choice(_NEW_POINTS))
        most = _THEOREMS * _quantile(self._start_prices, _PROMISING)
        goals, is_metric = self._outliner.goals, chance.random() < _METRIC
        derived = self._rederiver.afresh(definitions, goals, most, is_metric)
        if derived is None or (start := self._outliner.outline(definitions, derived)) is None:
            return
        insort(self._start_prices, start.price)
        if start.price <= _quantile(self._start_prices, _PROMISING) and start.key not in self._seen:
            walk = _Walk(start._replace(price=1e9), start)
            self._accept(walk, start)
            if walk.best.price < 1e9:
                self._walks.append(walk)

    def _step(self, walk: _Walk) -> None:
        walk.age += 1
        walk.idle += 1
        chance, current = self._chance, walk.current
        definitions, rivals = current.definitions, self._rivals(current.definitions)
        if rivals and chance.random() < _REDEFINING:
            old, new = chance.choice(rivals)
            definitions = self._with_more([new if d is old else d for d in definitions], 0)
            derived = self._rederiver.redefined(current, definitions, old)
        else:
            if chance.random() < _ADDING:
                definitions = self._with_more(definitions, chance.choice((1, 1, 2)))
            derived = self._rederiver.varied(current, definitions)
        other = None if derived is None else self._outliner.outline(definitions, derived)
        if other and other.price <= current.price * _WORTH_POLISHING + 1.5:
            self._accept(walk, other)

    def _accept(self, walk: _Walk, outline: Outline) -> None:
        """Polishes it, and moves there unless it is too dear."""
        key, outliner, spares = outline.key, self._outliner, self._spares
        if key not in self._seen:
            self._seen[key] = outliner.polished(outline, self._deadline)
        outline = min(self._seen[key], outline, key=lambda each: each.price)
        if outline.price < walk.best.price - 1e-9:
            points = self._pool.points_with(outline.definitions)
            ready = spares.ready(outline.definitions, outline.derived, points)
            outline = outliner.polished(outline, self._deadline, partial(spares.near, spares=ready))
        if outline.price > walk.best.price + _SLACK:
            return
        instances = (use.derivation.instance for use in outline.uses.values())
        if unsound := [each for each in instances if not self._is_sound(each)]:
            spares.withdraw(unsound)
            self._seen.clear()
            return
        walk.current = self._seen[key] = outline
        if outline.price < walk.best.price - 1e-9:
            walk.best, walk.idle = outline, 0

    def _rivals(self, definitions: Definitions) -> list[tuple[Definition, Definition]]:
        """Each with another definition of its point."""
        every = self._pool.definitions
        return [(old, new) for old in definitions for new in every[old.outputs] if new is not old]

    def _with_more(self, definitions: Iterable[Definition], count: int) -> Definitions:
        """With so many suggested points, and with those that any of them is made from."""
        chance, weights = self._chance, self._weights
        chosen, wanted = {each.outputs: each for each in definitions}, 0
        for point in (
            chance.choices(list(weights), list(weights.values()), k=count) if weights else ()
        ):
            weights[point] *= 0.85  # so that each has its turn
            wanted |= 1 << point
        for outputs, known in reversed(self._pool.definitions.items()):
            if outputs & wanted and outputs not in chosen:
                chosen[outputs] = known[0] if chance.random() < 0.6 else chance.choice(known)
            wanted |= chosen[outputs].inputs if outputs in chosen else 0
        return tuple(chosen[outputs] for outputs in sorted(chosen))


def _quantile(rising: list[float], share: float) -> float:
    return rising[int(share * len(rising))] if rising else float("inf")
