"""New lemmas: the engine fills a hole in a proof, with its points and stages in another order.

The tables keep only independent rows, so the order decides which of many true facts it logs.
"""

import random
from collections.abc import Callable, Iterable, Sequence

from tgfast.kernels.closure import STAGES
from tgfast.kernels.database import Database
from tgfast.language.facts import Points
from tgfast.proof.reasoner import NumberedRow
from tgfast.prover.shortening.lemmas import Instance, Lemma, Pool, premise_rows_of
from tgfast.prover.shortening.outlines import Outline

_PLAIN = ("lines", "centres", "segments", "circles", "magnitudes")


def empty_database(pool: Pool, points: Points, order: Iterable[int]) -> Database:
    reasoner = pool.reasoner
    database = Database(len(reasoner.names), reasoner.rules.name == "full")
    for point in order:
        x, y = points[reasoner.names[point]]
        database.add_point(x / reasoner.size, y / reasoner.size)
    return database


def logged_lemmas(
    pool: Pool, database: Database, order: Sequence[int], first: int, wanted: Iterable[int]
) -> list[Lemma]:
    """These entries and those that they rest on, from the first derived one on."""
    instances: dict[int, Instance] = {}
    waiting = list(wanted)
    while waiting:
        entry = waiting.pop()
        if entry >= first and entry not in instances:
            rule, points, p, q = database.entry(entry)
            instances[entry] = Instance(rule, tuple([order[point] for point in points]), p, q)
            waiting += entries_for(database, premise_rows_of(Instance(rule, tuple(points), p, q)))
    return [pool.derived(instances[entry]) for entry in sorted(instances)]


def entries_for(database: Database, rows: Iterable[NumberedRow]) -> list[int]:
    return [entry for row in rows for entry, _ in database.explain(*row)]


class Rederiver:
    def __init__(self, pool: Pool, points: Points, chance: random.Random, deadline: float) -> None:
        self._pool, self._points, self._chance, self._deadline = pool, points, chance, deadline
        self.work = 0.0  # in the time of queries to a database, estimated from counts alone

    def varied(self, outline: Outline) -> list[Lemma] | None:
        """The outline's lemmas, with a random part of them replaced by others."""
        chance, uses = self._chance, outline.uses
        (centre,) = chance.choices(list(uses), [use.price + 0.5 for use in uses.values()])
        goals = [lemma for lemma in uses if lemma.kind == "goal"]
        shared = outline.needed_for(goals, granted=[centre])
        share = chance.choice((0.2, 0.5, 1.0))
        hole = {lemma for lemma in uses if lemma not in shared and chance.random() < share}
        if centre.kind != "goal" and chance.random() < 0.5:
            hole.add(centre)
            users = [use for use in uses.values() if centre in use.cites]
            wanted = [row for use in users for row in use.way.premises]
        else:
            way = uses[centre].way if chance.random() < 0.5 else chance.choice(centre.ways)
            wanted = list(way.premises)
        above = {centre}
        for lemma, use in uses.items():
            if not above.isdisjoint(use.cites):
                above.add(lemma)
            elif lemma not in above and not hole.isdisjoint(use.cites):
                hole.add(lemma)
        kept = [lemma for lemma in outline.lemmas if lemma not in hole and lemma not in above]
        found = self._derive(kept, wanted, self._order(outline, wanted))
        if found is None:
            return None
        return kept + found + [each for each in outline.lemmas if each in above - hole]

    def _order(self, outline: Outline, wanted: Sequence[NumberedRow]) -> list[int]:
        """Facts about early points are preferred, so those of the wanted rows tend to be first."""
        chance = self._chance
        near = {point for _, terms in wanted for _, ends in terms for point in ends}
        used = near.union(*(each.points for use in outline.uses.values() for each in use.cites))
        points = sorted(used) if chance.random() < 0.5 else range(len(self._pool.reasoner.names))
        pull = chance.choice((0.0, 0.6, 1.0))
        return sorted(points, key=lambda point: chance.random() - pull * (point in near))

    def _derive(
        self, kept: Sequence[Lemma], wanted: Sequence[NumberedRow], order: Sequence[int]
    ) -> list[Lemma] | None:
        if not wanted:
            return None
        database = empty_database(self._pool, self._points, order)
        place = {point: number for number, point in enumerate(order)}
        for lemma in (*self._pool.givens, *kept):
            if lemma.seed is None:
                database.seed_rows(_renumbered(lemma.rows, place.get))
            elif all(point in place for point in lemma.seed[1]):
                database.seed(lemma.seed[0], [place[point] for point in lemma.seed[1]])
        first, rows = database.entry_count, _renumbered(wanted, place.get)
        for row in rows:
            database.add_goal([row])
        reached = any(database.close(mask, self._deadline) for mask in self._masks())
        self.work += 300 + len(order) ** 3 / 10 + 3 * database.entry_count
        if not reached:
            return None
        lemmas = logged_lemmas(self._pool, database, order, first, entries_for(database, rows))
        self.work += 50 * len(lemmas)
        return lemmas

    def _masks(self) -> list[int]:
        """Ever larger sets of stages. Those left for last are the ones that a proof can avoid."""
        rules, chance = self._pool.reasoner.rules, self._chance
        if chance.random() < 0.4:
            return [rules.mask]
        stages = [s for s in dict.fromkeys(rules.stages) if s in _PLAIN or chance.random() < 0.5]
        return [sum(STAGES[stage] for stage in stages), rules.mask]


def _renumbered(
    rows: Iterable[NumberedRow], place: Callable[[int], int | None]
) -> list[NumberedRow]:
    """Without the rows that have a point which is left out."""
    kept = []
    for table, terms in rows:
        moved = [(n, [at for p in ends if (at := place(p)) is not None]) for n, ends in terms]
        if all(len(old[1]) == len(new[1]) for old, new in zip(terms, moved, strict=True)):
            kept.append((table, moved))
    return kept
