"""Counts what a store or a run's folder holds, each thing once."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tgfast.cli.console import Status, complain
from tgfast.cli.options import folder_path
from tgfast.cli.parser import declared, flag, force_option, option, optional
from tgfast.system.guard import Guard
from tgfast.system.termination import Stopped, StopRequests

if TYPE_CHECKING:
    from tgfast.store.statistics import Statistics


@declared
class Options:
    store: Path = option("a store, or a run's folder", "STORE", args=["store"])
    json: bool = flag("print one line of JSON")
    plots: Path | None = optional(
        "plot the lengths of auxiliaries and proof traces into this folder (default: here)",
        "DIR",
        folder_path,
        nargs="?",
        const=Path(),
    )
    force: bool = force_option("a plot's file")


def run(options: Options) -> int:
    from tgfast.store.statistics import PLOT_NAMES, draw_plots, statistics_of

    paths = [options.plots / name for name in PLOT_NAMES] if options.plots else []
    guard = Guard([] if options.store.is_dir() else [options.store], options.force)
    guard.check_sealed("plot", paths)
    # A signal must not leave a run's temporary store behind, which is as large as the run.
    with StopRequests() as stops, suppress(Stopped):
        totals = statistics_of(options.store, stops)
    if stops.received:
        complain(f"stopped by {stops.received.name}")
        return 128 + stops.received
    print(json.dumps(asdict(totals)) if options.json else "\n".join(_lines(totals)), flush=True)
    if paths:
        guard.write_sealed("plot", dict(zip(paths, draw_plots(totals), strict=True)))
        complain(f"wrote {' and '.join(map(str, paths))}")
    return Status.DONE


def _lines(totals: "Statistics") -> Iterator[str]:
    counts = {
        "paths walked": totals.paths,
        "distinct paths": totals.distinct_paths,
        "  of full length": totals.distinct_full_paths,
        "distinct states" + ("" if totals.states_are_exact else " (estimate)"): totals.states,
        "configurations": totals.configurations,
        "problems": totals.problems,
        "  symmetric": totals.symmetric_problems,
        "  contest figures": totals.findings,
        "    moving": totals.moving_findings,
        "    in need of auxiliaries": totals.findings_with_auxiliaries,
        "open problems": totals.open_problems,
        "CPU seconds": round(totals.cpu_seconds),
        "seed streams": totals.streams,
    }
    yield from _rows(counts)
    for title, distribution in (
        ("Problems by auxiliary steps (a symmetric pair or triple is one)", totals.auxiliary_steps),
        ("Problems by goal", totals.predicates),
        ("Contest figures by goal", totals.goal_kinds),
        ("Contest figures by constructions after the opening", totals.steps),
        ("Problems that the merge dropped", totals.dropped),
    ):
        if distribution:
            yield f"\n{title}"
            yield from _rows(distribution)


def _rows(counts: Mapping[Any, int]) -> Iterator[str]:
    return (f"{name!s:<36}{count:>18,}" for name, count in counts.items())
