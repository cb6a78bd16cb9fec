"""New facts: the engine fills a hole in a proof, with its points and stages in another order.

The tables keep only independent rows, so the order decides which of many true facts it logs.
"""

import math
import random
from collections.abc import Collection, Iterable, Mapping, Sequence

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.stages import STAGES
from tgfast.proof.shorten.outlines import Chain, Outline, Use, Uses, Weights
from tgfast.proof.shorten.pool import (
    PRICES,
    Definition,
    Definitions,
    Derivation,
    Instance,
    Pool,
    Proposition,
    mask_of,
    numbers_in,
    premise_rows_of,
    renumbered,
)
from tgfast.proof.step_writer import Target

_PLAIN = ("lines", "magnitudes")  # stages that no proof gains by avoiding
_CUTS = (0.3, 0.55, 0.8)  # random ranks up to which stages may run before the others do
# Each round draws one of each of these.
_HOLES = (0.2, 0.5, 1.0)  # the share that goes, of the propositions that only the centre needs
_TOLD = (1.0, 1.0, 0.5, 0.0)  # the share of the remaining ones that the engine starts with
_POINTS = ((1.0, 1.0), (1.0, 0.0), (0.6, 0.3), (0.2, 0.0))  # shares of used and of other points
_ENTRY = 0.15  # the least that an entry in a chase costs, on average
_SHUFFLING = 0.3  # how often a whole proof is sought with the points in another order
_METRIC = (0.15, 0.6)  # how often all stages may run: for a synthetic proof, and for another
_PULLS = (0.0, 0.6, 1.0)
_SPARES = (1.0, 1.0, 0.6, 0.3)  # the share of the spare lemmas that it is told, if it is told any

Wanted = Mapping[Proposition, Derivation]  # each is to be derived so


def first_outline(pool: Pool, targets: Sequence[Target]) -> Outline | None:
    """The proof that the pool's reasoner has logged. None if a goal has too many forms to try."""
    database, goals = pool.reasoner.database, [pool.goal(target) for target in targets]
    wanted = {
        goal: way
        for goal in goals
        for way in reversed(goal.derivations)
        if all(database.knows(*row) for row in way.premises)
    }
    stating = [target.stating for target in targets if target.stating is not None]
    uses = _logged_uses(pool, database, range(database.point_count), pool.seeds, wanted, stating)
    return (
        Outline.of(pool.first_definitions, goals, uses)
        if uses and len(wanted) == len(goals)
        else None
    )


def _logged_uses(
    pool: Pool,
    database: Database,
    order: Sequence[int],
    seeds: Sequence[Proposition],
    wanted: Wanted,
    entries: Iterable[int] = (),
    most: float = math.inf,
) -> dict[Proposition, Use] | None:
    """For what is wanted and these entries, and all that they rest on but the seeds.

    The database has these of the pool's points. None if it plainly costs more than `most`.
    """
    place = {point: number for number, point in enumerate(order)}
    last: dict[Proposition, Sequence[Weights]] = {
        each: [database.explain(*row) for row in renumbered(way.premises, place)]
        for each, way in wanted.items()
    }
    logged: dict[int, tuple[Instance, Sequence[Weights]]] = {}
    waiting = [*entries, *(entry for rows in last.values() for row in rows for entry, _ in row)]
    while waiting:
        if (entry := waiting.pop()) >= len(seeds) and entry not in logged:
            rule, points, p, q = database.entry(entry)
            premises = premise_rows_of(Instance(rule, tuple(points), p, q))
            instance = Instance(rule, tuple([order[point] for point in points]), p, q)
            logged[entry] = instance, [database.explain(*row) for row in premises]
            cited = [each for row in logged[entry][1] for each, _ in row]
            if (most := most - PRICES[rule] - _ENTRY * len(cited)) < 0:
                return None
            waiting += cited
    by_entry, uses = dict(enumerate(seeds)), {}

    def note(proposition: Proposition, way: Derivation, rows: Sequence[Weights]) -> None:
        if proposition not in uses:
            chains = [
                Chain.of(t, w, by_entry) for (t, _), w in zip(way.premises, rows, strict=True)
            ]
            uses[proposition] = Use.of(proposition, way, chains)

    for entry, (instance, rows) in sorted(logged.items()):
        by_entry[entry], way = pool.derived(instance)
        note(by_entry[entry], way, rows)
    for proposition, rows in last.items():
        note(proposition, wanted[proposition], rows)
    return uses


class Rederiver:
    def __init__(self, pool: Pool, chance: random.Random, deadline: float) -> None:
        self._pool, self._chance, self._deadline = pool, chance, deadline
        self.work = 0.0  # in microseconds, estimated from counts alone

    def varied(self, outline: Outline, definitions: Definitions, spares: Uses) -> Outline | None:
        """With a random part replaced, which may use further definitions."""
        chance, uses = self._chance, outline.uses
        (centre,) = chance.choices(list(uses), [use.price + 0.1 for use in uses.values()])
        shared, share = outline.needed_without([centre]), chance.choice(_HOLES)
        hole = [each for each in uses if each not in shared and chance.random() < share]
        if centre.kind != "goal" and chance.random() < 0.5:
            wanted = {each: uses[each].derivation for each in outline.users_of([centre])}
        else:
            other = chance.choice(centre.derivations or [uses[centre].derivation])
            is_same = chance.random() < 0.5 or other.points & ~self._pool.points_with(definitions)
            wanted = {centre: uses[centre].derivation if is_same else other}
        gone = outline.resting_on([centre, *hole])
        order = self._order(outline, definitions, wanted)
        return self._refilled(
            outline, definitions, gone, wanted, spares, order, chance.choice(_TOLD)
        )

    def afresh(
        self,
        outline: Outline,
        definitions: Definitions,
        spares: Uses,
        most: float,
        is_scouted: bool,
    ) -> Outline | None:
        """A whole proof with these auxiliaries, unless it plainly costs more than so much."""
        wanted = {goal: self._chance.choice(goal.derivations) for goal in outline.goals}
        order = numbers_in(self._pool.points_with(definitions))
        if any(way.stated_by for way in wanted.values()):
            return None
        if self._chance.random() < _SHUFFLING:
            self._chance.shuffle(order)
        return self._refilled(
            outline, definitions, outline.uses, wanted, spares, order, 0, most, is_scouted
        )

    def redefined(
        self, outline: Outline, definitions: Definitions, old: Definition, spares: Uses
    ) -> Outline | None:
        """With these definitions, of which one takes the place of the old one."""
        wanted = {each: outline.uses[each].derivation for each in outline.users_of(old.givens)}
        order = self._order(outline, definitions, wanted)
        gone = outline.resting_on(wanted)
        return self._refilled(outline, definitions, gone, wanted, spares, order, 1)

    def _order(self, outline: Outline, definitions: Definitions, wanted: Wanted) -> list[int]:
        """Facts about early points are preferred, so those that are wanted tend to be first."""
        chance, pool = self._chance, self._pool
        near, used = sum(d.outputs for d in definitions if d not in outline.definitions), 0
        for way in wanted.values():
            near |= way.points
        for use in outline.uses.values():
            used |= use.points
        spared, others = chance.choice(_POINTS)
        everything = numbers_in(pool.points_with(definitions))
        chosen = (p for p in everything if chance.random() < (spared if used >> p & 1 else others))
        points = numbers_in(pool.drawn_from(near | mask_of(chosen), definitions))
        pull = chance.choice(_PULLS)
        return sorted(points, key=lambda point: chance.random() - pull * (near >> point & 1))

    def _refilled(
        self,
        outline: Outline,
        definitions: Definitions,
        gone: Collection[Proposition],
        wanted: Wanted,
        spares: Uses,
        order: Sequence[int],
        told: float,
        most: float = math.inf,
        is_scouted: bool = False,
    ) -> Outline | None:
        """What is known already is never logged, so a plainer route needs some of it untold."""
        pool, draw, absent = self._pool, self._chance.random, ~mask_of(order)
        kept = {each: use for each, use in outline.uses.items() if each not in gone}
        seeds = [*pool.givens_with(definitions), *(each for each in kept if draw() < told)]
        share = self._chance.choice(_SPARES) if told else 1
        for each, use in spares.items():
            if each not in kept and all(cited in kept for cited in use.cites):
                kept[each] = use
                seeds += [each] if draw() < share else []
        seeds = [each for each in seeds if not each.points & absent]
        database, place = pool.database_with(order, seeds), {p: at for at, p in enumerate(order)}
        for row in renumbered((row for way in wanted.values() for row in way.premises), place):
            database.add_goal([row])
        is_metric = is_scouted or draw() < _METRIC[outline.is_metric]
        reached = any(
            database.close(mask, self._deadline)
            for mask in self._masks(is_metric, most == math.inf)
        )
        self.work += 200 + 1.5 * len(spares) + 4 * database.entry_count
        self.work += len(order) ** 3 / (10 if reached else 4) * (1 + 2 * is_metric)
        if not reached or not (
            uses := _logged_uses(pool, database, order, seeds, wanted, (), most)
        ):
            self.work += 25 * most if reached and most < math.inf else 0
            return None
        self.work += 110 * len(uses)
        return outline.changed(uses | kept, definitions)

    def _masks(self, is_metric: bool, is_varied: bool) -> list[int]:
        """Ever larger sets of stages. Those left for last are the ones that a proof can avoid."""
        rules, chance = self._pool.reasoner.rules, self._chance
        rules = rules if is_metric else rules.synthetic_part
        stages = [stage for stage in dict.fromkeys(rules.stages) if stage not in _PLAIN]
        ranks = {each: chance.random() for each in stages}
        cuts = [cut for cut in _CUTS if is_varied and chance.random() < 0.6]
        chosen = ([*_PLAIN, *(s for s in stages if ranks[s] < cut)] for cut in cuts)
        return [*(sum(STAGES[stage] for stage in each) for each in chosen), rules.mask]
