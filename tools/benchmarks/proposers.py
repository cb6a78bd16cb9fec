"""The sections of `make bench` that compare the ways to find auxiliary points.

Their limits are of CPU time, so that other load on the machine does not count.
"""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks.suite import CASES, LARGER, Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.errors import describe_rejections
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.models.folder import SHIPPED, load_model
from tgfast.models.ranker import ROLE, load_ranker
from tgfast.models.training.exercises import drawn_finding, is_held_out
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.prover.auxiliary.search import Find, search_figures
from tgfast.prover.deduction import deduce
from tgfast.prover.guides import Guides
from tgfast.prover.pipeline import prove, warm_up
from tgfast.prover.shortening import price_of
from tgfast.store.reading import Store
from tgfast.system.progress import Progress

_SETS, _SEEDS = (LARGER, CASES), (0, 1, 2)
_SECONDS, _HELD_OUT_SECONDS = 2.0, 0.25
_PATIENCE = 30  # times the limit, on the clock
_LEAST_EFFORT = 20  # the search's own few tries found no synthetic proof
_FIGURE = "figure"


class _Cost(NamedTuple):
    """Of a proof."""

    seconds: float
    tries: int
    price: float


class _TimeUsedError(Exception):
    pass


def proposers(suite: Suite) -> list[str]:
    """Problems solved under the synthetic rules at equal CPU time, on seeds 0, 1 and 2"""
    attempts = [
        (name, seed, entry.without_auxiliaries())
        for name in _SETS
        for entry in suite.outside_set(name)
        for seed in _SEEDS
        if isinstance(entry, Problem)
    ]
    methods = _methods(suite.models)
    costs: dict[str, list[_Cost | None]] = {name: [] for name in methods}
    with Progress(len(attempts)) as progress:
        for _, seed, problem in attempts:  # the methods take turns, so that load weighs on all
            progress.begin(problem.name)
            deduced = None  # then no method would search, and one run serves them all
            for name, ranker in methods.items():
                costs[name].append(cost := deduced or _cost(suite, problem, seed, ranker))
                deduced = cost if cost and not cost.tries else None

    def solved(found: Sequence[_Cost | None], set_name: str, most_tries: float) -> str:
        pairs = zip(attempts, found, strict=True)
        runs = [each[:2] for each, cost in pairs if cost and cost.tries <= most_tries]
        return " ".join(str(runs.count((set_name, seed))) for seed in _SEEDS)

    helped = [row for row in zip(*costs.values(), strict=True) if all(c and c.tries for c in row)]
    rows = [["deduction", *(solved(costs[_FIGURE], of, 0) for of in _SETS), "", "", ""]]
    for column, (name, found) in enumerate(costs.items()):
        counts = (solved(found, of, math.inf) for of in _SETS)
        rows.append([name, *counts, *_means([row[column] for row in helped])])
    limit = duration(suite.limit(_SECONDS))
    note = (
        f"The last three columns are geometric means over the {len(helped)} attempts that need "
        "auxiliaries and that every method solves. The price is that of the first proof."
    )
    headings = ("method", *(f"{name} in {limit}" for name in _SETS), "CPU time", "tries", "price")
    return [table(headings, rows), note]


def learning(suite: Suite) -> list[str]:
    """Rankers on the hard contest figures that training holds out, under the synthetic rules"""
    if suite.store is None:
        return ["It needs `--store`, with a store of `search --figures contest`."]
    methods, limit = _methods(suite.models), suite.limit(_HELD_OUT_SECONDS)
    methods["model, with a constant value"] = Ranker(load_ranker(SHIPPED).policy, lambda *_: 0.0)
    problems = list(islice(_held_out(suite.store), suite.most_problems))
    times: dict[str, list[float]] = {name: [] for name in methods}
    with Progress(len(problems)) as progress:
        for each in problems:
            progress.begin(each.problem.name)
            for name, ranker in methods.items():
                times[name].append(_seconds_to_find(each, ranker, limit))
    limits = (limit / 16, limit / 4, limit)
    rows = [
        (name, *(sum(seconds <= most for seconds in found) for most in limits))
        for name, found in times.items()
    ]
    headings = (f"of {len(problems)} problems", *(f"in {duration(most)}" for most in limits))
    return [table(headings, rows), _rounds(SHIPPED)]


def _methods(folders: Sequence[Path]) -> dict[str, Ranker | None]:
    warm_up()
    shipped = load_ranker(SHIPPED)
    return {
        _FIGURE: None,
        "model": shipped,
        "auto, which counts lemmas in place of the value": Ranker(shipped.policy),
        **{str(folder): load_ranker(folder) for folder in folders},
    }


def _cost(suite: Suite, problem: Problem, seed: int, ranker: Ranker | None) -> _Cost | None:
    seconds, start = suite.limit(_SECONDS), time.process_time()

    def watch(tries: int) -> None:
        if time.process_time() - start > seconds:
            raise _TimeUsedError

    try:
        result = prove(
            problem,
            time_limit=_PATIENCE * seconds,
            seed=seed,
            rules="synthetic",
            search="model" if ranker else "figure",
            guides=Guides(lambda: ranker) if ranker else None,
            progress=watch,
        )
    except _TimeUsedError:
        return None
    if result.rejected:
        suite.faults.append(f"{result.name}: {describe_rejections(result.rejected)}")
    spent = time.process_time() - start
    return _Cost(spent, result.tries, price_of(result)) if result.has_proof else None


def _means(costs: Sequence[_Cost]) -> tuple[str, ...]:
    if not costs:
        return "", "", ""
    seconds, tries, price = map(geometric_mean, zip(*costs, strict=True))
    return duration(seconds), f"{tries:.1f}", f"{price:.1f}"


def _held_out(path: Path) -> Iterator[Find]:
    with Store(path) as store:
        hard = [f for f in store.findings() if is_held_out(f) and f.effort >= _LEAST_EFFORT]
    for finding in hard:
        with suppress(InputError):
            if (pair := drawn_finding(finding)) and not deduce(*pair, SYNTHETIC).reached:
                yield Find(*pair)


def _seconds_to_find(given: Find, ranker: Ranker | None, limit: float) -> float:
    start = time.process_time()
    for find in search_figures(given.problem, [given.figure], SYNTHETIC, "0", math.inf, ranker):
        if (seconds := time.process_time() - start) > limit:
            break
        if find:
            return seconds
    return math.inf


def _rounds(folder: Path) -> str:
    """Each round begins with problems that are new, and of one distribution."""
    tallies = load_model(folder, ROLE).description["training"]["tallies"]
    rows = [(number, *each.values()) for number, each in enumerate(tallies, 1)]
    headings = ("round", "new problems", "solved", "earlier ones newly solved", "shortened")
    return table(headings, rows)
