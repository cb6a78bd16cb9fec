"""Which of some lemmas a proof needs, in what order, and at what price.

The lemmas are replayed in a database that never closes, so it knows only what they say.
"""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rows import TABLES
from tgfast.proof.shorten.lemmas import Derivation, Lemma, Premise
from tgfast.proof.shorten.reading_cost import AUXILIARY, BOOKKEEPING, HALVING, price_of_chase
from tgfast.proof.step_writer import are_whole

DIRECTION = TABLES.index("direction")
_NEW_LEMMA = 0.5  # the least price of citing a lemma that nothing else needs so far


class _Chase(NamedTuple):
    cites: dict[Lemma, None]
    price: float
    last: int  # the latest entry that it cites


class Use(NamedTuple):
    derivation: Derivation
    cites: tuple[Lemma, ...]
    price: float


class Outline(NamedTuple):
    uses: Mapping[Lemma, Use]  # in the order of the proof, with the goals last and no givens
    price: float

    @property
    def lemmas(self) -> list[Lemma]:
        return [lemma for lemma in self.uses if lemma.kind != "goal"]

    def needed_for(self, wanted: Iterable[Lemma], granted: Collection[Lemma] = ()) -> set[Lemma]:
        """These and what they rest on, but for what only the granted lemmas rest on."""
        needed = set(wanted)
        for lemma, use in reversed(list(self.uses.items())):
            if lemma in needed and lemma not in granted:
                needed.update(use.cites)
        return needed


class Outliner:
    def __init__(
        self,
        database: Database,
        givens: Sequence[Lemma],
        goals: Sequence[Lemma],
        spares: Sequence[Lemma],
    ) -> None:
        """The database has the points, and nothing else."""
        self._database, self.goals = database, goals
        self._givens, self._spares = list(givens), spares
        for given in givens:
            given.add_to(database)
        self.work = 0  # in queries to the database

    def outline(self, lemmas: Iterable[Lemma], sound: Sequence[Lemma] = ()) -> Outline | None:
        """A proof from these lemmas, the earlier preferred. Those in `sound` need no test."""
        self._database.push()
        try:
            by_entry = self._replay(sound, list(dict.fromkeys(lemmas)))
            return None if by_entry is None else self._traced(by_entry)
        finally:
            self._database.pop()

    def polished(self, outline: Outline, deadline: float) -> Outline:
        """Without each lemma that the others, or the spares, make up for at a lower price."""
        points = {p for use in outline.uses.values() for each in use.cites for p in each.points}
        spares = [each for each in self._spares if each.points <= points]
        for dropped in outline.lemmas[::-1]:
            if dropped in outline.uses and time.monotonic() < deadline:
                lemmas = outline.lemmas
                at = lemmas.index(dropped)
                others = [each for each in spares if each not in outline.uses]
                fewer = self.outline(others + lemmas[at + 1 :], lemmas[:at])
                if fewer and fewer.price < outline.price:
                    outline = fewer
        return outline

    def _replay(self, sound: Sequence[Lemma], waiting: list[Lemma]) -> list[Lemma] | None:
        by_entry = [*self._givens, *sound]
        for lemma in sound:
            lemma.add_to(self._database)
        self.work += 2 * len(sound)
        while True:
            blocked = []
            for lemma in waiting:
                if self._follows(lemma, by_entry):
                    lemma.add_to(self._database)
                    by_entry.append(lemma)
                else:
                    blocked.append(lemma)
            if all(self._follows(goal, by_entry) for goal in self.goals):
                return by_entry
            if len(blocked) == len(waiting):
                return None
            waiting = blocked

    def _follows(self, lemma: Lemma, known: Sequence[Lemma]) -> bool:
        knows = self._database.knows
        self.work += len(lemma.derivations)
        for derivation in lemma.derivations:
            for table, terms in derivation.premises:
                if not knows(table, terms):
                    break
            else:
                if derivation.stated_by is None or derivation.stated_by in known:
                    return True
        return False

    def _traced(self, by_entry: Sequence[Lemma]) -> Outline:
        order = [*by_entry, *self.goals]
        needed, uses = set(self.goals), {}
        chases: dict[int, _Chase | None] = {}  # by the id of the row

        def outlay(use: Use) -> float:
            fresh = [each for each in use.cites if not (each.given or each in needed)]
            return use.price + _NEW_LEMMA * len(fresh)

        for entry in range(len(order) - 1, len(self._givens) - 1, -1):
            if (lemma := order[entry]) in needed:
                options = []
                for derivation in lemma.derivations:
                    parts = []
                    for row in derivation.premises:
                        if id(row) not in chases:
                            chases[id(row)] = self._chase(row, order)
                        if (chase := chases[id(row)]) is None or chase.last >= entry:
                            break
                        parts.append(chase)
                    else:
                        options.append(_use(lemma, derivation, parts))
                uses[lemma] = min(options, key=outlay)
                needed.update(uses[lemma].cites)
        auxiliaries = 0
        for lemma in needed:
            auxiliaries |= lemma.auxiliaries
        price = sum(use.price for use in uses.values()) + AUXILIARY * auxiliaries.bit_count()
        return Outline(dict(reversed(uses.items())), price)

    def _chase(self, row: Premise, order: Sequence[Lemma]) -> _Chase | None:
        self.work += 10
        if not self._database.knows(*row):
            return None
        weights = self._database.explain(*row)
        cites = dict.fromkeys([order[entry] for entry, _ in weights])
        price = price_of_chase(len([each for each in cites if each.kind != "coll"]))
        if row[0] == DIRECTION and not are_whole(weights):
            price += HALVING
        return _Chase(cites, price, weights[-1][0] if weights else -1)


def _use(lemma: Lemma, derivation: Derivation, chases: Sequence[_Chase]) -> Use:
    cites = dict.fromkeys([derivation.stated_by] if derivation.stated_by else [])
    price = derivation.price
    for chase in chases:
        cites.update(chase.cites)
        price += chase.price
    if _is_bookkeeping(lemma, cites):
        price = BOOKKEEPING * (1 + (lemma.kind == "cyclic"))
    return Use(derivation, tuple(cites), price)


def _is_bookkeeping(lemma: Lemma, cites: Collection[Lemma]) -> bool:
    """Whether it only regroups the points of known lines, or of two names for one circle."""
    if lemma.kind == "coll":
        return all(each.kind in ("coll", "midp") for each in cites)
    if lemma.kind == "cyclic" and all(each.kind == "cyclic" for each in cites):
        return all(len(each.points & lemma.points) >= 3 for each in cites)
    return False
