"""The instances of lemmas in a figure, which a proof may cite wherever it has their premises."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from tgfast.kernels.engine.database import Database
from tgfast.kernels.engine.stages import STAGES
from tgfast.proof.lemmas.library import Lemma
from tgfast.proof.lemmas.matching import Matcher, Rows
from tgfast.proof.shorten.chases import Chaser
from tgfast.proof.shorten.deduced import deduced_instances
from tgfast.proof.shorten.instances import distinct_instances, sought_rules
from tgfast.proof.shorten.outlines import Chain, Outline, Use, Uses
from tgfast.proof.shorten.pool import (
    BISECTOR,
    RULES,
    Definitions,
    Derivation,
    Instance,
    Pool,
    Proposition,
    Spare,
    mask_of,
    needed_definitions,
    numbers_in,
)

_MOST_POINTS = 32  # that are searched


class Spares:
    def __init__(
        self,
        pool: Pool,
        goals: Sequence[Proposition],
        holds_on: Callable[[Lemma, Sequence[tuple[float, float]]], bool],
        theorem: str,
    ) -> None:
        """`holds_on` tells whether a lemma's own proof goes through on some places.

        The theorem is the name of a rule that is not to be cited, if there is one.
        """
        self._pool, self._database, self._holds_on = pool, pool.database, holds_on
        self._found: dict[Instance, Spare] = {}
        self._verdicts: dict[Instance, bool] = {}  # whether each may be cited
        self._matched: set[int] = set()  # sets of points
        self._completed: set[int] = set()
        self._barred = {number for number in sought_rules() if RULES[number].name == theorem}
        self._evident: dict[Definitions, Uses] = {}
        self.work = 0.0  # in microseconds, estimated from counts alone
        self._goals, self.chaser = goals, Chaser(pool)
        self._lines = [each for each in pool.givens if each.kind in ("coll", "midp")]
        self.match(())
        self._bar_circular()

    def match(self, definitions: Definitions, places: Sequence[complex] = ()) -> dict[int, Rows]:
        """Finds the instances among the points of the statement and of these definitions.

        Returns, by rule, those that need one of the places too. Place k has the number -1 - k.
        """
        points = numbers_in(self._pool.points_with(definitions))[:_MOST_POINTS]
        matcher = Matcher([self._pool.place(point) for point in points], places)
        numbers = np.array([*points, *range(-1, -1 - len(places), -1)])
        patterns = {
            rule: each.pattern for rule, each in sought_rules().items() if rule not in self._barred
        }
        if (mask := mask_of(points)) not in self._matched:
            self._matched.add(mask)
            self.add({r: numbers[matcher.matches(p)] for r, p in patterns.items()}, definitions)
        lacking = {r: matcher.matches_but_one(p) for r, p in patterns.items()} if places else {}
        self.work += 3000 + 15 * matcher.stages + matcher.cells / 100
        return {rule: numbers[np.concatenate(rows)] for rule, rows in lacking.items() if rows}

    def add(self, matches: dict[int, Rows], definitions: Definitions) -> None:
        for instance in distinct_instances(self._pool, definitions, matches):
            if instance not in self._found and instance not in self._verdicts:
                self._found[instance] = proposition, derivation = self._pool.derived(instance)
                self.work += 120
                # A problem that is a lemma but for one point is not solved by adding the point.
                is_whole = (self._pool.own & ~derivation.points).bit_count() <= 1
                if (
                    is_whole
                    and instance.rule > BISECTOR
                    and self._shows_goal(self._lines, [proposition])
                ):
                    self._verdicts[instance] = False
                    self._withdraw([instance])
        self._evident.clear()

    def complete(self, definitions: Definitions, deadline: float) -> None:
        """Gives the pool the lemmas and the deductions that a proof with these may have."""
        if (points := self._pool.points_with(definitions)) not in self._completed:
            self._completed.add(points)
            if points not in self._matched:
                self.match(definitions)
            count = len(self._pool.propositions)
            lemmas = [
                (each, way)
                for each, way in self._found.values()
                if not way.points & ~points and _is_beyond_deduction(way.instance.rule)
            ]
            for instance in deduced_instances(self._pool, definitions, lemmas, deadline):
                self._pool.derived(instance)
                self.work += 15
            self.work += 300 * (len(self._pool.propositions) - count) + points.bit_count() ** 3

    def are_sound(self, outline: Outline) -> bool:
        """Whether its lemmas can be written out. One that cannot is not offered again."""
        names, points = self._pool.reasoner.names, self._pool.points
        instances = [use.derivation.instance for use in outline.uses.values()]
        for each in instances:
            lemma = RULES[each.rule]
            if each.rule > BISECTOR and each not in self._verdicts and isinstance(lemma, Lemma):
                self._verdicts[each] = self._holds_on(
                    lemma, [points[names[p]] for p in each.points]
                )
                self.work += 250 + 2000 * len(lemma.entry.problem.auxiliaries)
                if not self._verdicts[each]:
                    self._withdraw([each])
        return all(self._verdicts.get(each, True) for each in instances)

    def evident(self, definitions: Definitions) -> Uses:
        """Those that follow from what is given by lemmas alone, and rest on one definition each."""
        if () not in self._evident:
            self._evident[()] = self._following((), {}, ~0)
        found = dict(self._evident[()])
        for each in definitions:
            needed = needed_definitions(definitions, each.outputs)
            if needed not in self._evident:
                self._evident[needed] = self._following(needed, self._evident[()], each.outputs)
            found |= {p: use for p, use in self._evident[needed].items() if p not in found}
        return found

    def ready(self, outline: Outline) -> Uses:
        """Those that follow from what is given and from the outline, by lemmas alone."""
        evident = self.evident(outline.definitions)
        derived = [each for each in outline.uses if each.kind != "goal"]
        return {**evident, **self._following(outline.definitions, [*evident, *derived], ~0)}

    def _following(
        self, definitions: Definitions, derived: Iterable[Proposition], touched: int
    ) -> dict[Proposition, Use]:
        """Of the instances that have one of the touched points."""
        database, undefined = self._database, ~self._pool.points_with(definitions)
        known = [*self._pool.givens_with(definitions), *derived]
        found: dict[Proposition, Use] = {}
        seen = set(known)
        waiting = [
            (each, way)
            for each, way in self._found.values()
            if way.points & touched and not way.points & undefined and each not in seen
        ]
        waiting.sort(key=lambda spare: spare[1].price)
        database.push()
        for each in known:
            each.add_to(database)
        while waiting:
            self.work += 3 * len(waiting)
            count, blocked = len(found), []
            for each, way in waiting:
                if not _follows(way, database):
                    blocked.append((each, way))
                elif each not in found:
                    chains = [Chain.in_(database, row, known) for row in way.premises]
                    found[each] = Use.of(each, way, chains)
                    each.add_to(database)
                    known.append(each)
            waiting = blocked if len(found) > count else []
        database.pop()
        self.work += 2 * len(known) + 45 * len(found) + len(self._found) / 4
        return found

    def _withdraw(self, instances: Iterable[Instance]) -> None:
        for instance in instances:
            proposition, derivation = self._found.pop(instance)
            proposition.derivations.remove(derivation)
        self._evident.clear()

    def _bar_circular(self) -> None:
        """Nor is a problem solved by other forms of the lemma that it is."""
        lemmas = {number: rule for number, rule in enumerate(RULES) if isinstance(rule, Lemma)}
        families: dict[str, list[Proposition]] = defaultdict(list)
        curves = [*self._lines, *(each for each in self._pool.givens if each.kind == "cyclic")]
        evident, database = self.evident(()), self._database
        for each, use in evident.items():
            if each.kind == "cyclic" and use.derivation.instance.rule not in lemmas:
                curves.append(each)
        database.push()
        _add_and_join_lines([*self._pool.givens, *evident], database)
        for each, way in self._found.values():
            lemma = lemmas.get(way.instance.rule)
            is_first = each not in evident or evident[each].derivation is way
            if lemma and not lemma.entry.is_school and is_first and _follows(way, database):
                families[lemma.entry.words].append(each)
        database.pop()
        barred = {words for words, cited in families.items() if self._shows_goal(curves, cited)}
        for rule, points, *_ in self._verdicts:
            if not lemmas[rule].entry.is_school or len(points) == self._pool.own_count:
                barred.add(lemmas[rule].entry.words)
        self._barred |= {number for number, lemma in lemmas.items() if lemma.entry.words in barred}
        self._withdraw([instance for instance in self._found if instance.rule in self._barred])

    def _shows_goal(self, curves: Iterable[Proposition], cited: Iterable[Proposition]) -> bool:
        """Whether a goal follows from the curves and the cited, and not from the curves alone."""
        database = self._database
        database.push()
        counts = []
        for added in (curves, cited):
            _add_and_join_lines(added, database)
            counts.append(sum(_is_known(goal, database) for goal in self._goals))
        database.pop()
        return counts[0] < counts[1]


def _is_beyond_deduction(rule: int) -> bool:
    """Whether the engine may need auxiliaries or a computation to prove it."""
    lemma = RULES[rule]
    if not isinstance(lemma, Lemma):
        return False
    return bool(lemma.entry.problem.auxiliaries) or not lemma.entry.is_school


def _is_known(goal: Proposition, database: Database) -> bool:
    return any(_follows(way, database) for way in goal.derivations)


def _follows(way: Derivation, database: Database) -> bool:
    return all(database.knows(*row) for row in way.premises)


def _add_and_join_lines(facts: Iterable[Proposition], database: Database) -> None:
    """The tables alone do not know that two points of one line span it."""
    for each in facts:
        each.add_to(database)
    database.close(STAGES["lines"], math.inf, stop_at_goals=False)
