"""Cheaper reasons for one proposition, from the rest of the proof and from spare lemmas.

A table explains a row by whichever facts came first. So each chase is tried with the facts in
several orders: those that are near it, and that the proof needs anyway, tend to be first.
"""

import random
from collections.abc import Collection, Sequence

from tgfast.proof.shorten.outlines import Chain, Outline, Use, Uses
from tgfast.proof.shorten.pool import Derivation, Pool, Premise, Proposition, mask_of

_MOST_FACTS = 70  # in one order, apart from those that the proof has
_PLAIN = 0.1  # a chain at this price cannot be bettered


class Citer:
    def __init__(self, pool: Pool, chance: random.Random) -> None:
        self._pool, self._database, self._chance = pool, pool.database, chance
        self.work = 0.0  # in microseconds, estimated from counts alone

    def recited(
        self,
        outline: Outline,
        proposition: Proposition,
        spares: Uses,
        orders: int,
        barred: Collection[Proposition] = (),
    ) -> Outline | None:
        """With the best reasons that it finds for the proposition. None if it finds none."""
        old, above = outline.uses[proposition], outline.resting_on([proposition, *barred])
        costs, added = self._costs(outline, proposition, above, spares)
        undefined = ~self._pool.points_with(outline.definitions)
        ways = [each for each in proposition.derivations if not each.points & undefined]
        ways = [each for each in ways if not each.stated_by or each.stated_by in costs]
        rows = {id(row): row for each in ways for row in each.premises}
        best: dict[int, tuple[float, Chain]] = {}  # by the id of the row, with its outlay

        def consider(key: int, chain: Chain) -> None:
            outlay = chain.price + sum([costs[each] for each in chain.cites])
            if key not in best or outlay < best[key][0]:
                best[key] = outlay, chain

        for row, chain in zip(old.derivation.premises, old.chains, strict=True):
            if all(each in costs for each in chain.cites):
                consider(id(row), chain)
        tables = mask_of(table for table, _ in rows.values())
        facts = [each for each in costs if each.tables & tables]
        near = old.derivation.points | proposition.points
        for attempt in range(orders):
            pulled = {c for _, chain in best.values() for c in chain.cites} if attempt % 2 else ()
            order = self._order(facts, costs, near, pulled, added)
            open_rows = [
                row for key, row in rows.items() if key not in best or best[key][0] > _PLAIN
            ]
            for row, chain in self._chains(order, open_rows):
                consider(id(row), chain)
            if attempt == 0:  # what is not known now will not be in another order
                ways = [each for each in ways if all(id(row) in best for row in each.premises)]
                rows = {id(row): row for each in ways for row in each.premises}
                if not ways:
                    return None

        def use_of(way: Derivation) -> Use:
            return Use.of(proposition, way, [best[id(row)][1] for row in way.premises])

        use = min(map(use_of, ways), key=lambda u: u.price + sum([costs[c] for c in u.cites]))
        self.work += 15 * len(ways) + 4 * len(outline.uses)
        return outline if use == old else outline.changed({**added, proposition: use})

    def _costs(
        self, outline: Outline, proposition: Proposition, above: set[Proposition], spares: Uses
    ) -> tuple[dict[Proposition, float], dict[Proposition, Use]]:
        """What citing each fact would add to the price, and the spares among those facts."""
        costs = dict.fromkeys(self._pool.givens_with(outline.definitions), 0.0)
        needed, added = outline.needed_without([proposition]), {}
        for each, use in outline.uses.items():
            if each not in above:
                costs[each] = (
                    0 if each in needed else use.price + sum([costs[c] for c in use.cites])
                )
        undefined = ~self._pool.points_with(outline.definitions)
        for each, use in spares.items():
            if each not in outline.uses and not use.points & undefined:
                cost = use.price + sum([costs.get(cited, 1e9) for cited in use.cites])
                if cost < 1e9:
                    costs[each], added[each] = cost, use
        self.work += 60 + 3 * len(outline.uses) + 1.5 * len(spares)
        return costs, added

    def _order(
        self,
        facts: Sequence[Proposition],
        costs: dict[Proposition, float],
        near: int,
        pulled: Collection[Proposition],
        spares: Uses,
    ) -> list[Proposition]:
        """Most of the best chains so far may stay in front, to change a fact at a time."""
        draw, thrift = self._chance.random, 0.3 + 3 * self._chance.random()
        ranks = {
            each: thrift * costs[each]
            + (-2 if each.kind == "coll" else 0.4 * (each.points & ~near).bit_count() + draw())
            - 2 * (each in pulled and draw() < 0.7)
            for each in facts
        }
        order = sorted(ranks, key=ranks.__getitem__)
        return order[:_MOST_FACTS] + [each for each in order[_MOST_FACTS:] if each not in spares]

    def _chains(
        self, order: Sequence[Proposition], rows: Sequence[Premise]
    ) -> list[tuple[Premise, Chain]]:
        database = self._database
        database.push()
        try:
            for each in order:
                each.add_to(database)
            known = [row for row in rows if database.knows(*row)]
            self.work += 20 + 3 * len(order) + 2 * len(rows) + 14 * len(known)
            return [(row, Chain.in_(database, row, order)) for row in known]
        finally:
            database.pop()
