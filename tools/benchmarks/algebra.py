"""The sections of `make bench` on exact algebra: alone, and beside deduction."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from benchmarks.suite import JGEX, LARGER, Suite
from tgfast.api import prove_entry
from tgfast.cli.bench.tables import duration, table
from tgfast.errors import describe_rejections
from tgfast.language.formats.folders import Entry
from tgfast.prover.pipeline import warm_up
from tgfast.settings import Settings

_HEADINGS = (
    *("set", "problems", "solved", "in the limit", "by algebra", "proved", "scope all"),
    *("median", "median CPU", "total", "total CPU"),
)


def algebra(suite: Suite) -> list[str]:
    """Algebra alone, with 3 s a problem; times include drawing, checking and counterexamples"""
    return _measured(suite, Settings(method="algebra", time_limit=3))


def both_methods(suite: Suite) -> list[str]:
    """The default method, with 60 s a problem, on one worker and without given auxiliaries"""
    return _measured(suite, Settings(ignore_auxiliaries=True))


def _measured(suite: Suite, settings: Settings) -> list[str]:
    settings = replace(settings, time_limit=suite.limit(settings.time_limit))
    sets = {name: suite.outside_set(name) for name in (JGEX, LARGER)}
    warm_up()
    prove_entry(sets[JGEX][0], settings)  # or the first problem would be charged for imports
    unproved: list[str] = []
    rows = [(name, *_row(suite, each, settings, unproved)) for name, each in sets.items()]
    return [table(_HEADINGS, rows), f"- Unproved: {', '.join(unproved)}" * bool(unproved)]


def _row(
    suite: Suite, entries: Sequence[Entry], settings: Settings, unproved: list[str]
) -> Sequence[object]:
    results, spent = [], []
    for entry in entries:
        start = _cpu_seconds()
        results.append(prove_entry(entry, settings))
        spent.append(_cpu_seconds() - start)
    for result in results:
        unproved += [result.name] * (not result.has_proof)
        if result.rejected or result.failure:
            fault = result.message if result.failure else describe_rejections(result.rejected)
            suite.faults.append(f"{result.name}: {fault}")
    solved, walls = [each for each in results if each.has_proof], [r.seconds for r in results]
    return (
        len(results),
        len(solved),
        sum(each.seconds <= settings.time_limit for each in solved),
        sum(each.method == "algebra" for each in solved),
        sum(each.verdict == "proved" for each in solved),
        sum(each.scope == "all" for each in solved),
        *map(duration, (median(walls), median(spent), sum(walls), sum(spent))),
    )


def _cpu_seconds() -> float:
    """With that of the processes that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
