"""Cheaper reasons for one proposition, from the rest of the proof and from spare lemmas."""

from collections.abc import Collection

from tgfast.proof.shorten.chases import Chaser, Offer
from tgfast.proof.shorten.outlines import Chain, Outline, Use, Uses
from tgfast.proof.shorten.pool import Derivation, Pool, Proposition

_PLAIN = 0.12  # a chain at this price cannot be bettered
_DETOUR = 2.0  # what it may cost to do without a fact


class Citer:
    def __init__(self, pool: Pool, chaser: Chaser) -> None:
        self._pool, self._chaser = pool, chaser
        self.work = 0.0  # in microseconds, estimated from counts alone

    def recited(
        self,
        outline: Outline,
        proposition: Proposition,
        spares: Uses,
        barred: Collection[Proposition] = (),
    ) -> Outline | None:
        """With the best reasons that it finds for the proposition. None if it finds none."""
        old, above = outline.uses[proposition], outline.resting_on([proposition, *barred])
        costs, added = self._costs(outline, proposition, above, spares)
        undefined = ~self._pool.points_with(outline.definitions)
        ways = [each for each in proposition.derivations if not each.points & undefined]
        ways = [each for each in ways if not each.stated_by or each.stated_by in costs]
        offers: dict[int, Offer] = {}
        chains: dict[int, Chain | None] = {}  # by the id of the row
        had = {
            id(row): chain
            for row, chain in zip(old.derivation.premises, old.chains, strict=True)
            if all(each in costs for each in chain.cites)
        }

        def outlay(price: float, cites: Collection[Proposition]) -> float:
            return price + sum([costs[each] for each in cites])

        def use_of(way: Derivation, left: float) -> Use | None:
            found = []
            for row in way.premises:
                if id(row) not in chains:
                    chain = had.get(id(row))
                    most = outlay(chain.price, chain.cites) if chain else left
                    if not chain or most > _PLAIN:
                        if row[0] not in offers:
                            offers[row[0]] = self._chaser.offer(row[0], costs)
                        other = self._chaser.sketch(
                            self._chaser.aim(row), offers[row[0]], most + 0.5
                        )
                        if other and (not chain or outlay(other.price, other.cites) < most):
                            chain = self._chaser.told(row, other) or chain
                    chains[id(row)] = chain
                if (chain := chains[id(row)]) is None or (left := left - chain.price) < 0:
                    return None
                found.append(chain)
            return Use.of(proposition, way, found)

        if all(each in costs for each in old.cites):
            best, least = old, outlay(old.price, old.cites)
        else:
            best, least = None, old.price + _DETOUR + sum(outline.uses[b].price for b in barred)
        for way in sorted(ways, key=lambda way: way.price):
            use = use_of(way, least - way.price + _PLAIN) if way.price <= least else None
            if use and outlay(use.price, use.cites) <= least:
                best, least = use, outlay(use.price, use.cites)
        self.work += 10 * len(ways) + 4 * len(outline.uses)
        return best and (outline if best == old else outline.changed({**added, proposition: best}))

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
