"""New facts: the engine fills a hole in a proof, with its points and stages in another order.

The tables keep only independent rows, so the order decides which of many true facts it logs.
"""

import math
import random
from collections.abc import Iterable, Mapping, Sequence

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.rows import consequences
from tgfast.kernels.engine.stages import STAGES
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.proof.shorten.outlines import Outline
from tgfast.proof.shorten.pool import (
    PRICES,
    Definition,
    Definitions,
    Instance,
    Pool,
    Premise,
    Proposition,
    mask_of,
    numbers_in,
    premise_rows_of,
)
from tgfast.proof.shorten.spares import Spare, Spares

_PLAIN = ("lines", "magnitudes")  # stages that no proof gains by avoiding
_LATE = 0.3  # added to the random rank of a stage that is not synthetic
_CUTS = (0.3, 0.55, 0.8)  # ranks up to which stages may run before the others do
# Each round draws one of each of these.
_HOLES = (0.2, 0.5, 1.0)  # the share that goes, of the propositions that only the centre needs
_TOLD = (1.0, 1.0, 0.5, 0.0)  # the share of the remaining ones that the engine starts with
_POINTS = ((1.0, 1.0), (1.0, 0.0), (0.6, 0.3), (0.2, 0.0))  # shares of used and of other points
_PULLS = (0.0, 0.6, 1.0)
_SPARES = (1.0, 1.0, 0.6, 0.3)  # the share of the lemmas' conclusions that the engine is told
_READY = 0.4  # how often these are all that follow from the rest of the proof, or only evident ones


def logged_instances(
    database: Database, first: int, rows: Iterable[Premise], wanted: Iterable[int] = ()
) -> tuple[list[Instance], set[int]]:
    """What the wanted entries and the rows rest on: from `first` on, and the entries before it."""
    instances: dict[int, Instance] = {}
    seeds, waiting = set(), [*wanted, *_entries_for(database, rows)]
    while waiting:
        entry = waiting.pop()
        if entry < first:
            seeds.add(entry)
        elif entry not in instances:
            rule, points, p, q = database.entry(entry)
            instances[entry] = Instance(rule, tuple(points), p, q)
            waiting += _entries_for(database, premise_rows_of(instances[entry]))
    return [instances[entry] for entry in sorted(instances)], seeds


def _entries_for(database: Database, rows: Iterable[Premise]) -> list[int]:
    return [entry for row in rows for entry, _ in database.explain(*row)]


class Rederiver:
    def __init__(self, pool: Pool, spares: Spares, chance: random.Random, deadline: float) -> None:
        self._pool, self._spares, self._chance, self._deadline = pool, spares, chance, deadline
        self.work = 0.0  # in microseconds, estimated from counts alone

    def varied(self, outline: Outline, definitions: Definitions) -> list[Proposition] | None:
        """The outline's propositions, with a random part of them replaced by others."""
        chance, uses = self._chance, outline.uses
        (centre,) = chance.choices(list(uses), [use.price + 0.3 for use in uses.values()])
        goals = [each for each in uses if each.kind == "goal"]
        shared = outline.needed_for(goals, granted=[centre])
        share = chance.choice(_HOLES)
        hole = {each for each in uses if each not in shared and chance.random() < share}
        if centre.kind != "goal" and chance.random() < 0.5:
            hole.add(centre)
            users = [use for use in uses.values() if centre in use.cites]
            wanted = [row for use in users for row in use.derivation.premises]
        else:
            other = chance.choice(centre.derivations)
            is_same = chance.random() < 0.5 or other.points & ~self._pool.points_with(definitions)
            wanted = list((uses[centre].derivation if is_same else other).premises)
        above = {centre}
        for each, use in uses.items():
            if not above.isdisjoint(use.cites):
                above.add(each)
            elif each not in above and not hole.isdisjoint(use.cites):
                hole.add(each)
        kept = [each for each in outline.derived if each not in hole and each not in above]
        # What is known already is never logged, so a plainer route needs some of it forgotten.
        share = chance.choice(_TOLD)
        told = [each for each in kept if chance.random() < share]
        order = self._order(outline, definitions, wanted)
        if chance.random() < _READY:
            spares = self._spares.ready(definitions, kept, mask_of(order))
        else:
            spares = self._spares.evident(definitions)
        found = self._derive(definitions, told, spares, wanted, order, self._masks(True))
        if found is None:
            return None
        later = [each for each in outline.derived if each in above and each not in hole]
        return found + kept + later

    def afresh(
        self, definitions: Definitions, goals: Sequence[Proposition], most: float, is_metric: bool
    ) -> list[Proposition] | None:
        """A whole proof with these auxiliaries, if its theorems alone cost at most so much."""
        chance = self._chance
        wanted = [row for goal in goals for row in chance.choice(goal.derivations).premises]
        order = numbers_in(self._pool.points_with(definitions))
        if chance.random() < 0.6:
            chance.shuffle(order)
        spares = self._spares.evident(definitions)
        return self._derive(definitions, [], spares, wanted, order, self._masks(is_metric), most)

    def redefined(
        self, outline: Outline, definitions: Definitions, old: Definition
    ) -> list[Proposition] | None:
        """The outline's propositions, after those that give the facts of its old definition."""
        reasoner = self._pool.reasoner
        rows = (row for each in old.givens for row in consequences(each.fact, reasoner.shape))
        wanted = [reasoner.numbered(row) for row in rows if row.table in ("direction", "log")]
        needs_it = set(old.givens)
        for each, use in outline.uses.items():
            if not needs_it.isdisjoint(use.cites):
                needs_it.add(each)
        told = [each for each in outline.derived if each not in needs_it]
        spares = self._spares.ready(definitions, told, self._pool.points_with(definitions))
        order = self._order(outline, definitions, wanted)
        found = self._derive(definitions, told, spares, wanted, order, self._masks(False))
        return None if found is None else found + outline.derived

    def _order(
        self, outline: Outline, definitions: Definitions, wanted: Sequence[Premise]
    ) -> list[int]:
        """Facts about early points are preferred, so those of the wanted rows tend to be first."""
        chance, pool = self._chance, self._pool
        near = mask_of(point for _, terms in wanted for _, ends in terms for point in ends)
        near |= sum(each.outputs for each in definitions if each not in outline.definitions)
        used = 0
        for use in outline.uses.values():
            for each in use.cites:
                used |= each.points
        spared, others = chance.choice(_POINTS)
        everything = numbers_in(pool.points_with(definitions))
        chosen = (p for p in everything if chance.random() < (spared if used >> p & 1 else others))
        points = numbers_in(pool.drawn_from(near | mask_of(chosen), definitions))
        pull = chance.choice(_PULLS)
        return sorted(points, key=lambda point: chance.random() - pull * (near >> point & 1))

    def _derive(
        self,
        definitions: Definitions,
        kept: Sequence[Proposition],
        spares: Sequence[Spare],
        wanted: Sequence[Premise],
        order: Sequence[int],
        masks: Sequence[int],
        most: float = math.inf,
    ) -> list[Proposition] | None:
        """The kept propositions, the spares that it uses, and what the engine adds."""
        if not wanted:
            return None
        pool, chance, absent = self._pool, self._chance, ~mask_of(order)
        database, place = pool.empty_database(order), {p: at for at, p in enumerate(order)}
        share = chance.choice(_SPARES)
        offered = [s for s in spares if not s.proposition.points & absent]
        offered = offered if share == 1 else [s for s in offered if chance.random() < share]
        by_entry: dict[int, Spare] = {}
        for each in (*pool.givens_with(definitions), *kept):
            if not each.points & absent:
                _add(database, each, place)
        for spare in offered:
            by_entry[_add(database, spare.proposition, place)] = spare
        first, rows = database.entry_count, _renumbered(wanted, place)
        for row in rows:
            database.add_goal([row])
        closures = next((n for n, m in enumerate(masks, 1) if database.close(m, self._deadline)), 0)
        self.work += 250 + len(order) ** 3 / (10 if closures else 4) + 4 * database.entry_count
        if not closures:
            return None
        instances, seeds = logged_instances(database, first, rows)
        used = [by_entry[entry] for entry in sorted(seeds) if entry in by_entry]
        self.work += 40 * len(instances)
        if sum(PRICES[each.rule] for each in instances) > most:
            return None
        self.work += 30 * len(instances)
        renumbered = (i._replace(points=tuple([order[p] for p in i.points])) for i in instances)
        cited = (each for spare in used for each in (*spare.support, spare.proposition))
        return [*kept, *cited, *map(pool.derived, renumbered)]

    def _masks(self, is_metric: bool) -> list[int]:
        """Ever larger sets of stages. Those left for last are the ones that a proof can avoid."""
        rules, chance = self._pool.reasoner.rules if is_metric else SYNTHETIC, self._chance
        stages = [stage for stage in dict.fromkeys(rules.stages) if stage not in _PLAIN]
        ranks = {each: chance.random() + _LATE * (each not in SYNTHETIC.stages) for each in stages}
        cuts = [cut for cut in _CUTS if chance.random() < 0.6]
        chosen = ([*_PLAIN, *(s for s in stages if ranks[s] < cut)] for cut in cuts)
        return [*(sum(STAGES[stage] for stage in each) for each in chosen), rules.mask]


def _add(database: Database, proposition: Proposition, place: Mapping[int, int]) -> int:
    if proposition.seed is None:
        return database.seed_rows(_renumbered(proposition.rows, place))
    return database.seed(proposition.seed[0], [place[point] for point in proposition.seed[1]])


def _renumbered(rows: Iterable[Premise], place: Mapping[int, int]) -> list[Premise]:
    """Without the rows that have a point which is left out."""
    return [
        (table, [(count, [place[point] for point in ends]) for count, ends in terms])
        for table, terms in rows
        if all(point in place for _, ends in terms for point in ends)
    ]
