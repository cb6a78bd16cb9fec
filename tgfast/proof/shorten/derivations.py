"""New lemmas: the engine fills a hole in a proof, with its points and stages in another order.

The tables keep only independent rows, so the order decides which of many true facts it logs.
"""

import random
from collections.abc import Iterable, Mapping, Sequence

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.stages import STAGES
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.proof.shorten.lemmas import Instance, Lemma, Pool, Premise, premise_rows_of
from tgfast.proof.shorten.outlines import Outline

_PLAIN = ("lines", "magnitudes")  # stages that no proof gains by avoiding
_LATE = 0.3  # added to the random rank of a stage that is not synthetic
_CUTS = (0.3, 0.55, 0.8)  # ranks up to which stages may run before the others do
# Each round draws one of each of these.
_HOLES = (0.2, 0.5, 1.0)  # the share that goes, of the lemmas that only the centre needs
_TOLD = (1.0, 1.0, 0.5, 0.0)  # the share of the remaining lemmas that the engine starts with
_POINTS = ((1.0, 1.0), (1.0, 0.0), (0.6, 0.3), (0.2, 0.0))  # shares of used and of other points
_PULLS = (0.0, 0.6, 1.0)


def logged_lemmas(
    pool: Pool,
    database: Database,
    order: Sequence[int],
    first: int,
    rows: Iterable[Premise],
    wanted: Iterable[int] = (),
) -> list[Lemma]:
    """The wanted entries, and what they and the rows rest on, from the first derived one on."""
    instances: dict[int, Instance] = {}
    waiting = [*wanted, *_entries_for(database, rows)]
    while waiting:
        entry = waiting.pop()
        if entry >= first and entry not in instances:
            rule, points, p, q = database.entry(entry)
            instances[entry] = Instance(rule, tuple([order[point] for point in points]), p, q)
            waiting += _entries_for(database, premise_rows_of(Instance(rule, tuple(points), p, q)))
    return [pool.derived(instances[entry]) for entry in sorted(instances)]


def _entries_for(database: Database, rows: Iterable[Premise]) -> list[int]:
    return [entry for row in rows for entry, _ in database.explain(*row)]


class Rederiver:
    def __init__(self, pool: Pool, chance: random.Random, deadline: float) -> None:
        self._pool, self._chance, self._deadline = pool, chance, deadline
        self.work = 0.0  # in the time of queries to a database, estimated from counts alone

    def varied(self, outline: Outline) -> list[Lemma] | None:
        """The outline's lemmas, with a random part of them replaced by others."""
        chance, uses = self._chance, outline.uses
        (centre,) = chance.choices(list(uses), [use.price + 0.5 for use in uses.values()])
        goals = [lemma for lemma in uses if lemma.kind == "goal"]
        shared = outline.needed_for(goals, granted=[centre])
        share = chance.choice(_HOLES)
        hole = {lemma for lemma in uses if lemma not in shared and chance.random() < share}
        if centre.kind != "goal" and chance.random() < 0.5:
            hole.add(centre)
            users = [use for use in uses.values() if centre in use.cites]
            wanted = [row for use in users for row in use.derivation.premises]
        else:
            is_same = chance.random() < 0.5
            derivation = uses[centre].derivation if is_same else chance.choice(centre.derivations)
            wanted = list(derivation.premises)
        above = {centre}
        for lemma, use in uses.items():
            if not above.isdisjoint(use.cites):
                above.add(lemma)
            elif lemma not in above and not hole.isdisjoint(use.cites):
                hole.add(lemma)
        kept = [lemma for lemma in outline.lemmas if lemma not in hole and lemma not in above]
        # What is known already is never logged, so a plainer route needs some of it forgotten.
        share = chance.choice(_TOLD)
        told = [lemma for lemma in kept if chance.random() < share]
        found = self._derive(told, wanted, self._order(outline, wanted))
        if found is None:
            return None
        later = [each for each in outline.lemmas if each in above and each not in hole]
        return told + found + kept + later

    def _order(self, outline: Outline, wanted: Sequence[Premise]) -> list[int]:
        """Facts about early points are preferred, so those of the wanted rows tend to be first."""
        chance = self._chance
        near = {point for _, terms in wanted for _, ends in terms for point in ends}
        used = near.union(*(each.points for use in outline.uses.values() for each in use.cites))
        spared, others = chance.choice(_POINTS)
        everything = range(len(self._pool.reasoner.names))
        chosen = near.union(
            p for p in everything if chance.random() < (spared if p in used else others)
        )
        points = sorted({each for point in chosen for each in self._pool.drawn_from[point]})
        pull = chance.choice(_PULLS)
        return sorted(points, key=lambda point: chance.random() - pull * (point in near))

    def _derive(
        self, kept: Sequence[Lemma], wanted: Sequence[Premise], order: Sequence[int]
    ) -> list[Lemma] | None:
        if not wanted:
            return None
        database = self._pool.empty_database(order)
        place = {point: number for number, point in enumerate(order)}
        for lemma in (*self._pool.givens, *kept):
            if lemma.seed is None:
                database.seed_rows(_renumbered(lemma.rows, place))
            elif all(point in place for point in lemma.seed[1]):
                database.seed(lemma.seed[0], [place[point] for point in lemma.seed[1]])
        first, rows = database.entry_count, _renumbered(wanted, place)
        for row in rows:
            database.add_goal([row])
        reached = any(database.close(mask, self._deadline) for mask in self._masks())
        self.work += 300 + len(order) ** 3 / 10 + 3 * database.entry_count
        if not reached:
            return None
        lemmas = logged_lemmas(self._pool, database, order, first, rows)
        self.work += 50 * len(lemmas)
        return lemmas

    def _masks(self) -> list[int]:
        """Ever larger sets of stages. Those left for last are the ones that a proof can avoid."""
        rules, chance = self._pool.reasoner.rules, self._chance
        stages = [stage for stage in dict.fromkeys(rules.stages) if stage not in _PLAIN]
        ranks = {each: chance.random() + _LATE * (each not in SYNTHETIC.stages) for each in stages}
        cuts = [cut for cut in _CUTS if chance.random() < 0.6]
        chosen = ([*_PLAIN, *(s for s in stages if ranks[s] < cut)] for cut in cuts)
        return [*(sum(STAGES[stage] for stage in each) for each in chosen), rules.mask]


def _renumbered(rows: Iterable[Premise], place: Mapping[int, int]) -> list[Premise]:
    """Without the rows that have a point which is left out."""
    return [
        (table, [(count, [place[point] for point in ends]) for count, ends in terms])
        for table, terms in rows
        if all(point in place for _, ends in terms for point in ends)
    ]
