"""Which auxiliaries to try next, among those that the pool has, and by which definitions."""

import random
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from tgfast.proof.shorten.pool import Definition, Definitions, Pool, mask_of, numbers_in
from tgfast.proof.shorten.reading_cost import form_of

_PAIRING = 0.6  # how often a new point comes with those that are like it
_MOST_ALIKE, _MOST_TRIED = 3, 16
_LATER = 0.5  # of their weight, what the points of later offers get
_SIMPLEST = 0.6  # how often a point gets its first definition
_FADING = 0.6  # of a point's weight once it is drawn, so that each has its turn


class Suggestion(NamedTuple):
    point: int
    weight: float
    kind: Hashable  # the same for points that a symmetry of the problem swaps


class AuxiliaryChoice:
    def __init__(self, pool: Pool, chance: random.Random) -> None:
        self._pool, self._chance = pool, chance
        self._weights: dict[int, float] = {}  # of the points that may be added
        self._untried: list[int] = []
        self._partners: dict[int, int] = {}  # by point: itself and those that are like it

    @property
    def has_offers(self) -> bool:
        return bool(self._weights)

    @property
    def has_untried(self) -> bool:
        return bool(self._untried)

    def offer(self, found: Sequence[Suggestion]) -> None:
        """The likeliest first."""
        scale = _LATER if self._weights else 1
        self._untried += [each.point for each in found[:_MOST_TRIED]]
        for point, weight, kind in found:
            self._weights[point] = scale * weight
            alike = [each.point for each in found if each.kind == kind]
            self._partners[point] = mask_of(alike if len(alike) <= _MOST_ALIKE else [point])

    def with_untried(self, definitions: Definitions) -> Definitions:
        """With the likeliest point that has not had a try of its own, and its partners."""
        wanted = self._partners[self._untried[0]]
        self._untried = [point for point in self._untried if not wanted >> point & 1]
        return self._completed(definitions, wanted, 1)

    def rivals(self, definitions: Definitions) -> list[tuple[Definition, Definition]]:
        """Each with another definition of its point."""
        every = self._pool.definitions
        return [(old, new) for old in definitions for new in every[old.outputs] if new is not old]

    def with_more(self, definitions: Iterable[Definition], count: int) -> Definitions:
        """With so many suggested points."""
        chance, weights, wanted = self._chance, self._weights, 0
        for point in chance.choices([*weights], [*weights.values()], k=count) if weights else ():
            weights[point] *= _FADING
            wanted |= self._partners[point] if chance.random() < _PAIRING else 1 << point
        return self._completed(definitions, wanted, _SIMPLEST)

    def with_partners(self, definitions: Definitions) -> Definitions:
        """A proof that needs a point is often shorter with its mirror image too."""
        wanted = 0
        for point in numbers_in(sum(each.outputs for each in definitions)):
            wanted |= self._partners.get(point, 0)
        return self._completed(definitions, wanted, 1)

    def _completed(
        self, definitions: Iterable[Definition], wanted: int, simplest: float
    ) -> Definitions:
        """With these points, and with those that any of them is made from."""
        chosen = {each.outputs: each for each in definitions}
        for outputs, known in reversed(self._pool.definitions.items()):
            if outputs & wanted and outputs not in chosen:
                partners = self._partners.get(outputs.bit_length() - 1, 0)
                forms = [
                    form_of(each.action) for each in chosen.values() if each.outputs & partners
                ]
                known = [each for each in known if form_of(each.action) in forms] or known
                is_first = self._chance.random() < simplest
                chosen[outputs] = known[0] if is_first else self._chance.choice(known)
            wanted |= chosen[outputs].inputs if outputs in chosen else 0
        return tuple(chosen[outputs] for outputs in sorted(chosen))
