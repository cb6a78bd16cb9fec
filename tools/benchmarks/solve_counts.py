"""The sections of `make bench` that count what is drawn and proved."""

import time
from dataclasses import replace

from benchmarks.suite import CASES, IMO, THEOREM_SETS, WEAKENED, Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.cli.bench.tally import Tally, write_tallies, write_unproved
from tgfast.figure import survey, warm_up
from tgfast.language.problem import Problem
from tgfast.models.folder import SHIPPED
from tgfast.proof.rule_sets import RULE_SETS
from tgfast.settings import Settings

_DEDUCTION = Settings(search="none", ignore_auxiliaries=True)
_SEARCH = Settings(method="deduction", search="figure", ignore_auxiliaries=True, time_limit=5)
_SEARCHES = {
    "figure": _SEARCH,
    "auto": replace(_SEARCH, search="auto"),
    "language models": replace(_SEARCH, search="model", models=SHIPPED),
}
_IMO_SEEDS = (0, 1, 2)
_IMO_TIME_LIMIT = 120  # the whole set's allowance, which one problem may need most of
_QUICK = 10  # seconds


def drawing(suite: Suite) -> list[str]:
    """Problems that are read, and drawn with their goals true"""
    warm_up()
    rows, totals, failures = [], [0, 0, 0], []
    for name in THEOREM_SETS:
        entries, start, drawn = suite.outside_set(name), time.perf_counter(), 0
        for entry in entries:
            surveyed = survey(entry) if isinstance(entry, Problem) else None
            if surveyed and surveyed.status == "holds":
                drawn += 1
            else:
                failures.append(f"- {entry.name}: {surveyed.message if surveyed else entry}")
        counts = (len(entries), sum(isinstance(entry, Problem) for entry in entries), drawn)
        totals = [total + number for total, number in zip(totals, counts, strict=True)]
        rows.append((name, *counts, duration(time.perf_counter() - start)))
    headings = ("set", "problems", "read", "drawn", "time")
    return [table(headings, [*rows, ("all", *totals, "")]), "\n".join(failures)]


def deduction(suite: Suite) -> list[str]:
    """Deduction alone; times include drawing and checking"""
    given = replace(_DEDUCTION, ignore_auxiliaries=False)
    runs = [(name, name, _DEDUCTION) for name in THEOREM_SETS]
    runs.append((f"{CASES} given auxiliaries", CASES, given))
    tallies = [
        (f"{label}, {rules}", suite.count(suite.outside_set(name), replace(settings, rules=rules)))
        for label, name, settings in runs
        for rules in RULE_SETS
    ]
    return [write_tallies(tallies)]


def imo_search(suite: Suite) -> list[str]:
    """IMO-AG-30 with search, on one worker"""
    entries, settings = suite.outside_set(IMO), replace(_SEARCH, time_limit=_IMO_TIME_LIMIT)
    tallies = [
        (f"seed {seed}", suite.count(entries, replace(settings, seed=seed))) for seed in _IMO_SEEDS
    ]
    quick = (
        f"{sum(seconds <= _QUICK for seconds in tally.solved_seconds)} on {label}"
        for label, tally in tallies
    )
    notes = f"- Solved within {_QUICK} s each: {', '.join(quick)}\n{write_unproved(tallies)}"
    return [write_tallies(tallies, "run"), notes.strip()]


def search(suite: Suite) -> list[str]:
    """The other sets with 5 s of search a problem, on one worker and without given auxiliaries"""
    names = [name for name in THEOREM_SETS if name != IMO]
    tallies = [(name, suite.count(suite.outside_set(name), _SEARCH)) for name in names]
    return [write_tallies(tallies), write_unproved(tallies)]


def weakened(suite: Suite) -> list[str]:
    """Goals that do not follow, with 1 s of each search and of algebra: none may be solved"""
    entries = suite.outside_set(WEAKENED)
    tallies: list[tuple[str, Tally]] = [
        (name, suite.count(entries, replace(settings, time_limit=1)))
        for name, settings in _SEARCHES.items()
    ]
    tallies.append(("algebra", suite.count(entries, Settings(method="algebra", time_limit=1))))
    solved = {
        each.name for each in entries for _, tally in tallies if each.name not in tally.unproved
    }
    suite.faults += [f"{name}: UNSOUND: solved, but its goal does not follow" for name in solved]
    return [write_tallies(tallies, "search")]


def own_problems(suite: Suite) -> list[str]:
    """The project's own problems, on one worker"""
    entries = suite.own_set()
    runs = {
        "deduction alone": _DEDUCTION,
        "as written": Settings(),
        "search, no given auxiliaries": Settings(ignore_auxiliaries=True),
    }
    tallies = [(label, suite.count(entries, settings)) for label, settings in runs.items()]
    return [write_tallies(tallies, "run"), write_unproved(tallies[1:])]
