"""The first stage: the paper's rubric on a store's columns, in bounded memory."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tgfast.kernels.search.actions import KINDS
from tgfast.propose.paper import weights
from tgfast.propose.request import BANDS, Reason, Request
from tgfast.store.batch import Batch
from tgfast.store.keys import spread, starts_of_runs
from tgfast.store.layout import Array
from tgfast.store.reading import Store
from tgfast.store.records import ACTION_WIDTH
from tgfast.store.sampling import StoredProblem
from tgfast.store.vocabulary import ACTIONS, PREDICATES, SYMMETRIES

_TEDIUM = np.array([weights.TEDIUM.get(name, 0.0) for name in ACTIONS])
_APPEAL = np.array([weights.APPEAL[name] for name in PREDICATES])
_GRACE = np.array([weights.GRACE[name] for name in SYMMETRIES])
_POINTS = np.array([kind.output_count for kind in KINDS])
# The other kinds of goal that inspection may find a predicate to be.
_FORMS = {"coll": ("concurrent", "tangent"), "perp": ("tangent",)}

_MIXERS = spread(range(1, 65)) | np.uint64(1)
_LEAST_INFLATION = weights.INFLATION / 2
_SIZE_WEIGHT = 0.6  # the columns cannot tell a familiar or a hidden point from a tiring one


def leaders(
    store: Store, request: Request, count: int, tally: Counter[Reason]
) -> list[StoredProblem]:
    """The most promising problems, best first. The others are tallied."""
    held: Batch | None = None
    for batch in _admitted(store, request, tally):
        held = Batch.joined([held, batch]) if held else batch
        is_shortest = _is_shortest(held)
        tally[Reason.RESTATED] += int(np.count_nonzero(~is_shortest))
        held = held.keeping_goals(is_shortest)
        is_leader = np.zeros(len(held["goals/predicate"]), bool)
        is_leader[_best_first(held, request)[:count]] = True
        tally[Reason.OUTRANKED] += int(np.count_nonzero(~is_leader))
        held = held.keeping_goals(is_leader)
    if not held:
        return []
    if tally[Reason.OUTRANKED]:
        held = _with_shortest_proofs(held, store, request)
    problems = [StoredProblem(each, goal) for each in held for goal in each.goals]
    return [problems[row] for row in _best_first(held, request)]


def _admitted(store: Store, request: Request, tally: Counter[Reason]) -> Iterator[Batch]:
    for batch in store.batches():
        is_kept = np.ones(len(batch["goals/predicate"]), bool)
        for reason, is_met in _reasons(batch, request):
            tally[reason] += int(np.count_nonzero(is_met & is_kept))
            is_kept &= ~is_met
        yield batch.keeping_goals(is_kept)


def _with_shortest_proofs(held: Batch, store: Store, request: Request) -> Batch:
    """A statement's shortest proof may have been outranked before its longer ones were read.

    Which auxiliaries it gets bears on its difficulty, which must not depend on the request.
    """
    wanted, found = _statements(held), []
    for batch in _admitted(store, request, Counter()):
        found.append(batch.keeping_goals(np.isin(_statements(batch), wanted)))
        whole = Batch.joined(found)
        found = [whole.keeping_goals(_is_shortest(whole))]
    return found[0]


def _reasons(batch: Batch, request: Request) -> Iterator[tuple[Reason, Array]]:
    def is_among(column: str, names: tuple[str, ...], wanted: tuple[str, ...]) -> Array:
        return np.isin(batch[column], [names.index(name) for name in wanted])

    symmetries = request.symmetries or tuple(name for name in SYMMETRIES if name != "none")
    goals = tuple(
        name for name in PREDICATES if any(map(request.allows, (name, *_FORMS.get(name, ()))))
    )
    yield Reason.OPEN, batch.for_each_goal(batch["configurations/is_open"])
    yield Reason.OTHER_SYMMETRY, ~is_among("goals/symmetry", SYMMETRIES, symmetries)
    yield Reason.OTHER_GOAL, ~is_among("goals/predicate", PREDICATES, goals)
    kinds = batch["actions/code"][:, 0]
    yield Reason.LARGE, _sum_over_context(batch, _POINTS[kinds]) > request.most_points
    most_effort = batch["goals/trace_length"] / _LEAST_INFLATION
    yield Reason.SLIGHT, most_effort < min(BANDS.values())


def _statements(batch: Batch) -> Array:
    """For each goal, a hash of it and its context."""
    codes = batch["actions/code"].astype(np.uint64) @ _MIXERS[:ACTION_WIDTH]
    starts = np.repeat(batch.offsets("actions")[:-1], batch.counts["actions"])
    places = np.arange(len(codes)) - starts
    codes = (codes ^ codes >> np.uint64(32)) * _MIXERS[places % len(_MIXERS)]
    goals = batch["goals/points"].view("<u8").ravel() * _MIXERS[0] + batch["goals/predicate"]
    hashes: Array = _sum_over_context(batch, codes) + (goals ^ goals >> np.uint64(32)) * _MIXERS[1]
    return hashes


def _is_shortest(batch: Batch) -> Array:
    """One goal for each statement, though the store has it with many sets of auxiliaries."""
    statements = _statements(batch)
    order = np.lexsort((batch["goals/trace_length"], statements))
    is_shortest = np.zeros(len(order), bool)
    is_shortest[order[starts_of_runs(statements[order])]] = True
    return is_shortest


def _best_first(batch: Batch, request: Request) -> Array:
    facts, steps = batch["configurations/new_facts"], batch["configurations/auxiliary_steps"]
    lengths, places = np.unique(batch["goals/trace_length"], return_inverse=True)
    efforts = (lengths / weights.INFLATION).tolist()
    promise = (
        np.array([request.worth_of(each) + request.prospect_of(each) for each in efforts])[places]
        - _SIZE_WEIGHT * _sum_over_context(batch, _TEDIUM[batch["actions/code"][:, 0]])
        + batch.for_each_goal(weights.aim_of_auxiliaries(facts, steps))
        + _APPEAL[batch["goals/predicate"]]
        + _GRACE[batch["goals/symmetry"]]
    )
    # Rounded, so that the order of equals is the store's and not that of the sums' errors.
    return np.argsort(-promise.round(6), kind="stable")


def _sum_over_context(batch: Batch, by_action: Array) -> Array:
    """For each goal."""
    running = np.insert(np.cumsum(by_action), 0, 0)
    starts = batch.offsets("actions")[:-1]
    lengths = np.minimum(batch["configurations/context_length"], batch.counts["actions"])
    return batch.for_each_goal(running[starts + lengths] - running[starts])
