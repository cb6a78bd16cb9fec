"""A proof as a graph: for each proposition, its derivation and what each premise's chase cites."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from tgfast.kernels.engine.database import MODULUS, Database
from tgfast.proof.shorten.pool import (
    BISECTOR,
    DIRECTION,
    NO_RULE,
    RULES,
    Definitions,
    Derivation,
    Premise,
    Proposition,
    mask_of,
    needed_definitions,
    numbers_in,
)
from tgfast.proof.shorten.reading_cost import (
    BOOKKEEPING,
    HALVING,
    LINK,
    SHOWN_PREMISE,
    form_of,
    is_bookkeeping,
    links_in,
    price_of_chase,
    total_price,
)
from tgfast.proof.step_writer import are_whole

_AGAIN = 0.6  # what a fact adds to the links if a chase needs a multiple of it
_COMPUTATION = 2.5  # the least price of such a rule
Weights = Sequence[tuple[int, int]]  # as the database explains a row
Entries = Sequence[Proposition] | Mapping[int, Proposition]


class Chain(NamedTuple):
    """The chase of one premise."""

    cites: tuple[Proposition, ...]
    price: float

    @classmethod
    def of(cls, table: int, weights: Weights, by_entry: Entries) -> "Chain":
        cited = [by_entry[entry] for entry, _ in weights]
        repeated = [by_entry[entry] for entry, weight in weights if 1 < weight < MODULUS - 1]
        is_angles = table == DIRECTION
        return cls.citing(cited, repeated, is_angles, is_angles and not are_whole(weights))

    @classmethod
    def citing(
        cls,
        cited: Iterable[Proposition],
        repeated: Sequence[Proposition],
        is_angles: bool,
        is_halved: bool,
    ) -> "Chain":
        cites = tuple(dict.fromkeys(cited))
        again = _AGAIN * links_in(repeated, is_angles) if repeated else 0
        return cls(cites, price_of_chase(cites, is_angles, again) + HALVING * is_halved)

    @classmethod
    def in_(cls, database: Database, row: Premise, by_entry: Sequence[Proposition]) -> "Chain":
        return cls.of(row[0], database.explain(*row), by_entry)


class Use(NamedTuple):
    derivation: Derivation
    chains: Sequence[Chain]
    cites: tuple[Proposition, ...]  # without the givens
    points: int  # of all that it mentions or cites
    price: float

    @classmethod
    def of(cls, proposition: Proposition, derivation: Derivation, chains: Sequence[Chain]) -> "Use":
        cites = {each: None for chain in chains for each in chain.cites}
        if derivation.stated_by:
            cites[derivation.stated_by] = None
        price, points = derivation.price + sum([chain.price for chain in chains]), derivation.points
        if derivation.instance.rule > BISECTOR:
            price += SHOWN_PREMISE * len([chain for chain in chains if chain.price > LINK])
        for each in cites:
            points |= each.points
        rule = derivation.instance.rule
        if is_bookkeeping("" if rule == NO_RULE else RULES[rule].name, proposition, cites):
            price = min(price, BOOKKEEPING)
        return cls(derivation, chains, tuple([c for c in cites if not c.given]), points, price)


Uses = Mapping[Proposition, Use]


class Outline(NamedTuple):
    definitions: Definitions
    goals: Sequence[Proposition]
    uses: Uses  # each after those that it cites
    price: float

    @classmethod
    def of(cls, definitions: Definitions, goals: Sequence[Proposition], uses: Uses) -> "Outline":
        """With only what the goals need. The uses must not cite each other in a circle."""
        needed: dict[Proposition, Use] = {}
        forms: dict[Proposition, int] = {}
        waiting, points = [*goals][::-1], 0
        while waiting:
            use = uses[waiting[-1]]
            if missing := [each for each in use.cites if each not in needed]:
                waiting += missing[::-1]
            elif (proposition := waiting.pop()) not in needed:
                needed[proposition] = use
                points |= use.points
                grounds = sum([forms[each] for each in use.cites])
                forms[proposition] = hash(
                    (use.derivation.instance.rule, round(use.price, 2), grounds)
                )
        used = needed_definitions(definitions, points)
        parts = [(form_of(each.action), each.price) for each in used]
        parts += [(forms[each], use.price) for each, use in needed.items()]
        return cls(used, goals, needed, total_price(parts, len(used)))

    @property
    def is_metric(self) -> bool:
        """Whether it has a step that a reader would take for computation."""
        return any(use.derivation.price >= _COMPUTATION for use in self.uses.values())

    def crux(self, count: int) -> int:
        """So many points: the goals', and those on which most of the price is spent."""
        spent: dict[int, float] = defaultdict(float)
        for each, use in self.uses.items():
            for point in numbers_in(use.derivation.points):
                spent[point] += self.price if each.kind == "goal" else use.price
        return mask_of(sorted(spent, key=lambda point: -spent[point])[:count])

    def changed(self, uses: Uses, definitions: Definitions | None = None) -> "Outline":
        definitions = self.definitions if definitions is None else definitions
        return Outline.of(definitions, self.goals, {**self.uses, **uses})

    def with_reasons_of(self, other: "Outline", shared: Proposition) -> "Outline | None":
        """With the other's proof of something that both have, unless their auxiliaries clash."""
        part = Outline.of(other.definitions, [shared], other.uses)
        by_outputs = {each.outputs: each for each in self.definitions}
        if any(by_outputs.setdefault(each.outputs, each) is not each for each in part.definitions):
            return None
        return self.changed(part.uses, tuple(by_outputs[each] for each in sorted(by_outputs)))

    def news_since(self, earlier: "Outline") -> list[Proposition]:
        return [each for each, use in self.uses.items() if use is not earlier.uses.get(each)]

    def resting_on(self, sources: Iterable[Proposition]) -> set[Proposition]:
        """These, and all that cite them, however indirectly."""
        found = set(sources)
        for proposition, use in self.uses.items():
            if not found.isdisjoint(use.cites):
                found.add(proposition)
        return found

    def needed_without(self, granted: Collection[Proposition]) -> set[Proposition]:
        """What the goals would need if these needed no proof."""
        needed = set(self.goals)
        for proposition, use in reversed(list(self.uses.items())):
            if proposition in needed and proposition not in granted:
                needed.update(use.cites)
        return needed

    def users_of(self, cited: Collection[Proposition]) -> list[Proposition]:
        return [
            proposition
            for proposition, use in self.uses.items()
            if any(each in cited for chain in use.chains for each in chain.cites)
        ]
