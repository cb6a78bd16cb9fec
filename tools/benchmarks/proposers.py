"""The section of `make bench` that compares the ways to find auxiliary points."""

import math
from functools import cache, partial
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks.suite import CASES, IMO, LARGER, Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.errors import describe_rejections
from tgfast.language.problem import Problem
from tgfast.models.folder import SHIPPED
from tgfast.models.guides import guides_in
from tgfast.models.proposer import load_proposer
from tgfast.prover.guides import Guides
from tgfast.prover.pipeline import prove, warm_up
from tgfast.settings import SearchMethod
from tgfast.system.progress import Progress

_SETS, _SEEDS = (IMO, CASES, LARGER), (0, 1, 2)
_SECONDS, _CLOSURES = 2.0, 256
_PATIENCE = 30  # times the limit, after which a search that is short of its closures ends anyway
_DEDUCTION, _FIGURE, _RANKER = "deduction", "figure", "figure and ranker (auto)"


class _Attempt(NamedTuple):
    set_name: str
    seed: int
    problem: Problem


class _Cost(NamedTuple):
    """Of a proof; infinite if there was none."""

    seconds: float = math.inf
    closures: float = math.inf


def proposers(suite: Suite) -> list[str]:
    """Problems solved at equal time and at equal closures, on seeds 0, 1 and 2"""
    attempts = [
        _Attempt(name, seed, entry.without_auxiliaries())
        for name in _SETS
        for entry in suite.outside_set(name)
        for seed in _SEEDS
        if isinstance(entry, Problem)
    ]
    shipped = guides_in(None)
    policy = shipped._replace(proposer=cache(partial(load_proposer, SHIPPED, with_value=False)))
    methods: dict[str, tuple[SearchMethod, Guides]] = {
        "policy": ("model", policy),
        "policy and value": ("model", shipped),
        _FIGURE: ("figure", shipped),
        _RANKER: ("auto", shipped),
    }
    warm_up()
    for load in (*shipped, policy.proposer):
        load()
    deduced = [_cost(suite, each, "none", shipped) for each in attempts]
    hard = [index for index, cost in enumerate(deduced) if cost.closures]
    costs = {_DEDUCTION: deduced} | {name: list(deduced) for name in methods}
    with Progress(len(hard)) as progress:
        for index in hard:  # the methods take turns, so that other load weighs on all alike
            progress.begin(attempts[index].problem.name)
            for name, method in methods.items():
                costs[name][index] = _cost(suite, attempts[index], *method)

    seconds = suite.limit(_SECONDS)
    limits = {
        duration(seconds): _Cost(seconds=seconds),
        f"{_CLOSURES} closures": _Cost(closures=_CLOSURES),
    }
    headings = ["method", *(f"{name}, {label}" for label in limits for name in _SETS)]
    rows = [
        [name, *(_counts(attempts, each, of, limit) for limit in limits.values() for of in _SETS)]
        for name, each in costs.items()
    ]
    needed = {name: [costs[name][index] for index in hard] for name in (_FIGURE, _RANKER)}
    return [table(headings, rows), _closures_needed(needed) if hard else ""]


def _cost(suite: Suite, attempt: _Attempt, search: SearchMethod, guides: Guides) -> _Cost:
    """A search that runs out of time before it has had its closures is run again for those."""
    seconds = suite.limit(_SECONDS)
    run = partial(
        prove, attempt.problem, seed=attempt.seed, rules="full", search=search, guides=guides
    )
    result = run(time_limit=seconds)
    rejected, cost = result.rejected, _Cost(result.seconds, result.tries)
    if result.verdict == "unproved" and result.seconds >= seconds and result.tries <= _CLOSURES:
        result = run(time_limit=_PATIENCE * seconds, most_tries=_CLOSURES)
        rejected, cost = rejected + result.rejected, _Cost(closures=result.tries)
    if rejected:
        suite.faults.append(f"{result.name}: {describe_rejections(rejected)}")
    return cost if result.has_proof else _Cost()


def _counts(attempts: list[_Attempt], costs: list[_Cost], set_name: str, limit: _Cost) -> str:
    seeds = [
        attempt.seed
        for attempt, cost in zip(attempts, costs, strict=True)
        if attempt.set_name == set_name
        and cost != _Cost()
        and cost.seconds <= limit.seconds
        and cost.closures <= limit.closures
    ]
    return " ".join(str(seeds.count(seed)) for seed in _SEEDS)


def _closures_needed(costs: dict[str, list[_Cost]]) -> str:
    means = {
        name: geometric_mean(min(cost.closures, _CLOSURES) for cost in each)
        for name, each in costs.items()
    }
    return (
        f"Closures needed, as a geometric mean over the {len(costs[_FIGURE])} attempts that need "
        f"auxiliaries, with at most {_CLOSURES} counted for each: {means[_FIGURE]:.2f} without the "
        f"ranker and {means[_RANKER]:.2f} with it, {means[_FIGURE] / means[_RANKER]:.2f}× fewer."
    )
