"""Auxiliary points that may shorten a proof: coincidences, and points that a lemma lacks."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

import numpy as np

from tgfast.figure import Figure
from tgfast.kernels.engine.stages import stages_of
from tgfast.language.problem import Action, Problem
from tgfast.proof.lemmas.library import Lemma
from tgfast.proof.lemmas.matching import Rows
from tgfast.proof.shorten.auxiliary_choice import Suggestion
from tgfast.proof.shorten.pool import RULES, Definitions, Pool, mask_of, numbers_in
from tgfast.proof.shorten.reading_cost import form_of, price_of_auxiliary
from tgfast.proof.shorten.spares import Spares
from tgfast.prover.auxiliary import candidates
from tgfast.prover.auxiliary.candidates import Candidate
from tgfast.prover.auxiliary.fresh_names import renamed_action
from tgfast.prover.auxiliary.images import likely_images
from tgfast.prover.auxiliary.reduction import proof_of, reduced
from tgfast.prover.auxiliary.search import Find, search_figures
from tgfast.prover.deduction import deduce
from tgfast.tolerances import DISTINCT

_DRAWS = 4096
_PLACES = 160  # the likeliest, which are tried in the lemmas
_FIRST_POINTS, _FURTHER_POINTS = 22, 7
_IMAGES, _IMAGE_WEIGHT = 6, 1.5
_DEFINITIONS = 3  # of one point
_NAMED_LEMMA, _SCHOOL_FACT = 0.8, 0.2  # what completing one adds to a place's weight, as a share
# Of a place's features. The first three are fitted to the auxiliaries of short proofs.
_EXPONENTS = (0.8, 0.65, 1.1, -1.0)
_REPEATING = 0.6  # of the weight, for each earlier pair of places of one form
_WORK = 12_000
# The stages that each scout goes without, so that it needs auxiliaries for a plainer proof.
_METRIC = stages_of("metric", "transversals")
_HELD_BACK = (
    (*_METRIC, "isogonals", "incidences", "harmonics", "pencils"),
    _METRIC,
    ("angles", "sines", "inversions"),
)


class Suggester:
    def __init__(
        self, pool: Pool, spares: Spares, problem: Problem, figure: Figure, deadline: float
    ) -> None:
        self._pool, self._spares, self._deadline = pool, spares, deadline
        self._goal_points = {point for goal in figure.goals for point in goal.points}
        points = {name: figure.points[name] for name in problem.points}
        bare = Find(problem.without_auxiliaries(), replace(figure, points=points))
        rule_sets = dict.fromkeys(pool.reasoner.rules.without(*each) for each in _HELD_BACK)
        scouts = [
            (rules, search_figures(bare.problem, [bare.figure], rules, f"scout {at}", deadline))
            for at, rules in enumerate(rule_sets)
            if not deduce(*bare, rules, deadline).reached
        ]
        self.can_scout, self._scouts = bool(scouts), cycle(scouts)
        self.work = 0.0  # in microseconds, estimated from counts alone

    def scouted(self) -> Definitions:
        """One try of the prover's own search for a plainer proof. Empty if it finds none."""
        pool, size = self._pool, self._pool.own_count
        self.work += 300 + (size + 9) ** 3 / 5
        rules, tries = next(self._scouts)
        find = next(tries, None)
        if find is None or (steps := proof_of(find, rules, self._deadline)) is None:
            return ()
        problem, figure = reduced(find, steps, rules, self._deadline)
        self.work += 40 * len(steps) + 4 * (size + 5) ** 3
        if len(problem.auxiliaries) > self._room:
            return ()
        names, found = {name: name for name in problem.points}, []
        for action in problem.auxiliaries:
            (name,) = action.outputs
            place = complex(*figure.points[name]) / pool.reasoner.size
            newest = max(pool.reasoner.numbers[names[each]] for each in action.inputs)
            there = (p for p in self._auxiliary_points() if abs(pool.place(p) - place) < DISTINCT)
            point = next((p for p in there if p > newest and 1 << p in pool.definitions), None)
            names[name] = self._new_name if point is None else pool.reasoner.names[point]
            action = renamed_action(action, names)
            new = {names[name]: figure.points[name]} if point is None else {}
            known = () if point is None else pool.definitions[1 << point]
            found.append(
                next((d for d in known if d.action == action), None) or pool.define(action, new)
            )
        return tuple(found)

    @property
    def _room(self) -> int:
        return self._pool.database.capacity - self._pool.database.point_count

    @property
    def _new_name(self) -> str:
        return f"#{self._pool.database.point_count}"

    def suggested(self, definitions: Definitions, among: int) -> list[Suggestion]:
        """Adds points to the pool, and other definitions of those that these make."""
        pool, points = self._pool, numbers_in(among)
        by_place, draws = self._candidates(points)
        self._redefine(by_place, points)
        taken = np.array([pool.place(point) for point in range(pool.database.point_count)])
        keys = [key for key, _ in draws.most_common(_PLACES) if abs(taken - key).min() > DISTINCT]
        places = [by_place[key][0].place for key in keys]
        lacking = self._spares.match(definitions, places)
        actions = [self._actions(by_place[key], points) for key in keys]
        features = [
            np.log([draws[key] for key in keys]),
            np.log(_completions(lacking, len(keys))),
            [max(map(self._share_of_goal, each)) for each in actions],
            [min(price_of_auxiliary(a, pool.corners) for a in each) for each in actions],
        ]
        weights = np.exp(np.dot(_EXPONENTS, np.array(features)))
        weights = _varied(weights, [form_of(min(each, key=price_of_auxiliary)) for each in actions])
        most = (
            (_FIRST_POINTS, self._room // 2) if among == pool.own else (_FURTHER_POINTS, self._room)
        )
        count = min(most)
        numbers, found = np.full(len(keys) + 1, -1), []
        for at in np.argsort(-weights, kind="stable")[:count].tolist():
            numbers[at] = number = pool.database.point_count
            self._define(number, by_place[keys[at]], points)
            simplest = pool.definitions[1 << number][0].action
            completed = frozenset(rule for rule, rows in lacking.items() if (rows == -1 - at).any())
            kind = completed, tuple(call.construction for call in simplest.calls)
            found.append(Suggestion(number, float(weights[at] / weights.max()), kind))
        for rule, rows in lacking.items():
            rows = np.where(rows < 0, numbers[np.where(rows < 0, -1 - rows, -1)], rows)
            lacking[rule] = rows[(rows >= 0).all(axis=1)]
        self._spares.add(lacking, definitions)
        self.work += _WORK
        return found

    def images(self, among: int) -> list[Suggestion]:
        """Adds images of these points to the pool, under the maps that they have."""
        pool, points = self._pool, numbers_in(among)
        names = [pool.reasoner.names[point] for point in points]
        taken = np.array([pool.place(point) for point in range(pool.database.point_count)])
        likely = likely_images([pool.place(point) for point in points])
        ranked = sorted(likely, key=lambda each: names[each[0].source] not in self._goal_points)
        fresh = (image for image, _ in ranked if abs(taken - image.place).min() > DISTINCT)
        found = []
        for image in islice(fresh, min(_IMAGES, self._room)):
            place, name = image.place * pool.reasoner.size, self._new_name
            found.append(Suggestion(pool.database.point_count, _IMAGE_WEIGHT, name))
            pool.define(image.action(name, names), {name: (place.real, place.imag)})
        self.work += 10 * len(points) ** 3
        return found

    def redefine(self, definitions: Definitions) -> None:
        """Adds the simplest definitions of the points that these make."""
        points = numbers_in(self._pool.points_with(definitions))
        self._redefine(self._candidates(points)[0], points)

    def _redefine(self, by_place: dict[complex, list[Candidate]], points: list[int]) -> None:
        is_bare = mask_of(points) == self._pool.own
        for point in self._auxiliary_points():
            if 1 << point in self._pool.definitions and (is_bare or point in points):
                self._define(point, by_place[_rounded(self._pool.place(point))], points)

    def _candidates(
        self, points: list[int]
    ) -> tuple[dict[complex, list[Candidate]], Counter[complex]]:
        """By place, and how often each new place was drawn."""
        places = [self._pool.place(point) for point in points]
        centre = sum(places) / len(places)
        drawn = candidates.Pool([each - centre for each in places], _DRAWS, Random(0))
        rows = drawn.distinct(_DRAWS)
        rows = rows._replace(places=rows.places + centre)
        keys = rows.places.round(6).tolist()
        draws: Counter[complex] = Counter()
        for key, count, original in zip(keys, rows.draws.tolist(), rows.originals, strict=True):
            draws[key] += count * int(original < 0)
        wanted = {key for key, _ in draws.most_common(_PLACES)}
        wanted.update(_rounded(self._pool.place(p)) for p in self._auxiliary_points())
        by_place = defaultdict(list)
        for row, key in enumerate(keys):
            if key in wanted:
                by_place[key].append(rows.candidate(row))
        return by_place, +draws

    def _auxiliary_points(self) -> range:
        return range(self._pool.own_count, self._pool.database.point_count)

    def _actions(self, found: Iterable[Candidate], points: list[int]) -> list[Action]:
        """One of each kind."""
        names = [self._pool.reasoner.names[point] for point in points]
        kinds = {(each.definition[0], each.definition[4]): each for each in found}
        return [each.action("", names) for each in kinds.values()]

    def _share_of_goal(self, action: Action) -> float:
        """How many of the points that make this one are the goals' points."""
        return len(self._goal_points.intersection(action.inputs)) / len(set(action.inputs))

    def _define(self, point: int, found: list[Candidate], points: list[int]) -> None:
        """By its simplest definitions, one of a kind, unless it has them."""
        pool = self._pool
        names, is_new = [pool.reasoner.names[p] for p in points], point == len(pool.reasoner.names)
        name = self._new_name if is_new else pool.reasoner.names[point]
        usable = (each for each in found if points[each.newest_input] < point)
        ranked = sorted(usable, key=lambda each: (each.newest_input, sum(each.definition)))
        actions = [each.action(name, names) for each in ranked]
        later = {name for name in names if pool.reasoner.numbers[name] >= pool.own_count}
        actions.sort(key=lambda a: price_of_auxiliary(a, pool.corners) + len(later & set(a.inputs)))
        known = [each.action for each in pool.definitions.get(1 << point, ())]
        kinds = {tuple(call.construction for call in each.calls) for each in known}
        added = 0
        for action in actions:
            kind = tuple(call.construction for call in action.calls)
            if kind not in kinds and added < _DEFINITIONS:
                place = found[0].place * pool.reasoner.size
                pool.define(
                    action, {name: (place.real, place.imag)} if is_new and not added else {}
                )
                kinds.add(kind)
                added += 1


def _rounded(place: complex) -> complex:
    return complex(np.round(place, 6))


def _varied(weights: np.ndarray, forms: Sequence[Hashable]) -> np.ndarray:
    """Lower for each likelier place of the same form, since coincidences come in crowds."""
    varied, counts = weights.copy(), Counter[Hashable]()
    for at in np.argsort(-weights, kind="stable").tolist():
        varied[at] *= _REPEATING ** (counts[forms[at]] // 2)
        counts[forms[at]] += 1
    return varied


def _completions(lacking: dict[int, Rows], count: int) -> np.ndarray:
    """By place: 1, and more for each lemma that a point there would complete."""
    weights = np.ones(count)
    for rule, rows in lacking.items():
        is_named = isinstance(lemma := RULES[rule], Lemma) and not lemma.entry.is_school
        weights[np.unique(-1 - rows[rows < 0])] += _NAMED_LEMMA if is_named else _SCHOOL_FACT
    return weights
