"""Which of some propositions a proof needs, in what order, and at what price.

They are replayed in a database that never closes, so it knows only what they say.
"""

import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from tgfast.kernels.engine.rows import TABLES
from tgfast.proof.shorten.pool import (
    Definitions,
    Derivation,
    Pool,
    Premise,
    Proposition,
    needed_definitions,
)
from tgfast.proof.shorten.reading_cost import (
    BOOKKEEPING,
    HALVING,
    is_bookkeeping,
    links_in,
    price_of_chase,
)
from tgfast.proof.step_writer import are_whole

DIRECTION = TABLES.index("direction")
_FRESH = 0.5  # the least price of citing a proposition that nothing else needs so far


class _Chase(NamedTuple):
    cites: dict[Proposition, None]
    price: float
    last: int  # the latest entry that it cites


class Use(NamedTuple):
    derivation: Derivation
    cites: tuple[Proposition, ...]
    price: float


Uses = Mapping[Proposition, Use]


class Outline(NamedTuple):
    definitions: Definitions
    uses: Uses  # in the order of the proof, with the goals last and no givens
    price: float

    @property
    def derived(self) -> list[Proposition]:
        return [each for each in self.uses if each.kind != "goal"]

    @property
    def key(self) -> frozenset[object]:
        return frozenset((*self.definitions, *self.uses))

    def needed_for(
        self, wanted: Iterable[Proposition], granted: Collection[Proposition] = ()
    ) -> set[Proposition]:
        """These and what they rest on, but for what only the granted ones rest on."""
        needed = set(wanted)
        for proposition, use in reversed(list(self.uses.items())):
            if proposition in needed and proposition not in granted:
                needed.update(use.cites)
        return needed


class Outliner:
    def __init__(self, pool: Pool, goals: Sequence[Proposition]) -> None:
        self._pool, self._database, self.goals = pool, pool.database, goals
        self._undefined = 0  # the points that the outline in the making may not use
        self.work = 0  # in microseconds, estimated from counts alone

    def outline(
        self,
        definitions: Definitions,
        waiting: Iterable[Proposition],
        sound: Uses | None = None,
        spares: Sequence[Proposition] = (),
    ) -> Outline | None:
        """A proof from these, the earlier preferred, and from the spares if it must.

        It begins with those in `sound`, which need no test.
        """
        sound, self._undefined = sound or {}, ~self._pool.points_with(definitions)
        known = [*self._pool.givens_with(definitions), *sound]
        self._database.push()
        try:
            for each in known:
                each.add_to(self._database)
            self.work += 20 + 2 * len(known)
            left = [each for each in dict.fromkeys(waiting) if not each.points & self._undefined]
            if not self._replay(known, left, spares):
                return None
            return self._traced(definitions, known, sound)
        finally:
            self._database.pop()

    def polished(
        self,
        outline: Outline,
        deadline: float,
        spares_for: Callable[[Proposition], Sequence[Proposition]] | None = None,
    ) -> Outline:
        """Without each proposition that the others, or spares, make up for at a lower price."""
        for dropped in outline.derived[::-1]:
            if dropped in outline.uses and time.monotonic() < deadline:
                derived = outline.derived
                at = derived.index(dropped)
                sound = {each: outline.uses[each] for each in derived[:at]}
                spares = [s for s in spares_for(dropped) if s not in sound] if spares_for else ()
                fewer = self.outline(outline.definitions, derived[at + 1 :], sound, spares)
                if fewer and fewer.price < outline.price - 1e-9:
                    outline = fewer
        return outline

    def _replay(
        self, known: list[Proposition], waiting: list[Proposition], spares: Sequence[Proposition]
    ) -> bool:
        while True:
            count, blocked = len(known), self._admit(known, waiting)
            if all(self._follows(goal, known) for goal in self.goals):
                return True
            if len(known) == count:
                spares = self._admit(known, [each for each in spares if each not in blocked])
                if len(known) == count:
                    return False
            waiting = blocked

    def _admit(self, known: list[Proposition], waiting: Iterable[Proposition]) -> list[Proposition]:
        """Returns those that do not follow yet."""
        blocked = []
        for each in waiting:
            if self._follows(each, known):
                each.add_to(self._database)
                known.append(each)
                self.work += 5
            else:
                blocked.append(each)
        return blocked

    def _follows(self, proposition: Proposition, known: Sequence[Proposition]) -> bool:
        knows = self._database.knows
        self.work += 1 + len(proposition.derivations)
        for _, premises, _, points, stated_by in proposition.derivations:
            for table, terms in premises:
                if not knows(table, terms):
                    break
            else:
                if not points & self._undefined and (stated_by is None or stated_by in known):
                    return True
        return False

    def _traced(self, definitions: Definitions, known: list[Proposition], sound: Uses) -> Outline:
        order = [*known, *self.goals]
        needed, uses, points = set(self.goals), {}, 0
        chases: dict[int, _Chase | None] = {}  # by the id of the row

        def outlay(use: Use) -> float:
            fresh = [each for each in use.cites if not (each.given or each in needed)]
            return use.price + _FRESH * len(fresh)

        for entry in range(len(order) - 1, -1, -1):
            if (proposition := order[entry]) not in needed:
                continue
            points |= proposition.points
            if not proposition.given:
                use = sound.get(proposition) or min(self._options(order, entry, chases), key=outlay)
                uses[proposition] = use
                needed.update(use.cites)
                points |= use.derivation.points
        used = needed_definitions(definitions, points)
        price = sum(use.price for use in uses.values()) + sum(each.price for each in used)
        return Outline(used, dict(reversed(uses.items())), price)

    def _options(
        self, order: Sequence[Proposition], entry: int, chases: dict[int, _Chase | None]
    ) -> list[Use]:
        options = []
        for derivation in order[entry].derivations:
            parts = []
            for row in derivation.premises:
                if id(row) not in chases:
                    chases[id(row)] = self._chase(row, order)
                if (chase := chases[id(row)]) is None or chase.last >= entry:
                    break
                parts.append(chase)
            else:
                if not derivation.points & self._undefined:
                    options.append(_use(order[entry], derivation, parts))
        return options

    def _chase(self, row: Premise, order: Sequence[Proposition]) -> _Chase | None:
        self.work += 12
        if not self._database.knows(*row):
            return None
        weights = self._database.explain(*row)
        cites = dict.fromkeys([order[entry] for entry, _ in weights])
        price = price_of_chase(links_in(cites, row[0] == DIRECTION))
        if row[0] == DIRECTION and not are_whole(weights):
            price += HALVING
        return _Chase(cites, price, weights[-1][0] if weights else -1)


def _use(proposition: Proposition, derivation: Derivation, chases: Sequence[_Chase]) -> Use:
    cites = dict.fromkeys([derivation.stated_by] if derivation.stated_by else [])
    price = derivation.price
    for chase in chases:
        cites.update(chase.cites)
        price += chase.price
    if is_bookkeeping(proposition, cites):
        price = min(price, BOOKKEEPING * (1 + (proposition.kind == "cyclic")))
    return Use(derivation, tuple(cites), price)
