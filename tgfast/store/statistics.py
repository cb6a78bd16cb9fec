"""Counts what a store or a run's folder holds, and plots the lengths of its proofs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from tgfast.store.batch import Batch
from tgfast.store.keys import KEPT_STATES, estimate_distinct
from tgfast.store.layout import Array
from tgfast.store.merge import merge
from tgfast.store.reading import Store
from tgfast.store.records import Finding
from tgfast.store.union import unite, unite_findings
from tgfast.store.vocabulary import PREDICATES, SYMMETRIES
from tgfast.system.termination import ShouldStop, never

PLOT_NAMES = ("auxiliary_lengths.png", "trace_lengths.png")

_MOST_BINS = 50


@dataclass
class Statistics:
    """The keys of `stats --json`. Open problems count only where the name says so."""

    paths: int = 0  # walked; a path that was walked twice counts twice
    distinct_paths: int = 0
    distinct_full_paths: int = 0
    states: int = 0  # distinct
    states_are_exact: bool = True
    configurations: int = 0
    problems: int = 0
    symmetric_problems: int = 0
    findings: int = 0  # those of the problems that are contest figures
    moving_findings: int = 0
    findings_with_auxiliaries: int = 0
    open_configurations: int = 0
    open_problems: int = 0
    cpu_seconds: float = 0.0
    streams: int = 0
    # The number of problems with each value.
    auxiliary_steps: dict[int, int] = field(default_factory=dict)
    auxiliary_actions: dict[int, int] = field(default_factory=dict)
    trace_lengths: dict[int, int] = field(default_factory=dict)
    predicates: dict[str, int] = field(default_factory=dict)
    symmetries: dict[str, int] = field(default_factory=dict)
    goal_kinds: dict[str, int] = field(default_factory=dict)  # of the findings
    steps: dict[int, int] = field(default_factory=dict)  # of the findings
    dropped: dict[str, int] = field(default_factory=dict)
    runs: list[dict[str, Any]] = field(default_factory=list)


def statistics_of(path: Path, should_stop: ShouldStop = never) -> Statistics:
    """A run's folder is first merged, without filters, in the folder for temporary files."""
    if path.is_dir():
        with TemporaryDirectory(prefix="tgfast-") as scratch:
            merge([path], whole := Path(scratch, "store.h5"), should_stop=should_stop)
            return statistics_of(whole, should_stop)
    with Store(path) as store:
        header = store.header()
        totals = Statistics(
            paths=sum(effort.paths for effort in header.efforts.values()),
            states=estimate_distinct(header.least_states),
            states_are_exact=len(header.least_states) < KEPT_STATES,
            cpu_seconds=sum(effort.cpu_seconds for effort in header.efforts.values()),
            streams=len(header.efforts),
            dropped=header.dropped,
            runs=list(header.runs.values()),
        )
        for batch, paths in unite([store], should_stop=should_stop):
            totals.distinct_paths += len(paths.key)
            totals.distinct_full_paths += int(paths.is_full_length.sum())
            _count(totals, batch)
        for _, findings in unite_findings([store], should_stop=should_stop):
            _count_findings(totals, findings)
    return totals


def _count_findings(totals: Statistics, findings: list[Finding]) -> None:
    proved = [each for each in findings if not each.is_open]
    totals.open_problems += len(findings) - len(proved)
    totals.problems += len(proved)
    totals.findings += len(proved)
    totals.symmetric_problems += sum(each.symmetry != "none" for each in proved)
    totals.moving_findings += sum(each.is_moving for each in proved)
    totals.findings_with_auxiliaries += sum(each.needs_auxiliaries for each in proved)
    _add(totals.symmetries, Counter(each.symmetry for each in proved))
    _add(totals.goal_kinds, Counter(each.goal_kind for each in proved))
    _add(totals.steps, Counter(each.steps for each in proved))


def _add(counts: dict[Any, int], more: Counter[Any]) -> None:
    both = Counter(counts) + more
    counts.clear()
    counts.update(sorted(both.items()))


def _count(totals: Statistics, batch: Batch) -> None:
    is_open = batch["configurations/is_open"]
    is_proved = ~batch.for_each_goal(is_open)
    totals.configurations += int((~is_open).sum())
    totals.open_configurations += int(is_open.sum())
    totals.problems += int(is_proved.sum())
    totals.open_problems += int((~is_proved).sum())
    totals.symmetric_problems += int(np.count_nonzero(batch["goals/symmetry"][is_proved]))

    def add(counts: dict[Any, int], values: Array, names: tuple[str, ...] = ()) -> None:
        seen, times = (part.tolist() for part in np.unique(values[is_proved], return_counts=True))
        keys = [names[each] for each in seen] if names else seen
        _add(counts, Counter(dict(zip(keys, times, strict=True))))

    actions = batch.counts["actions"] - batch["configurations/context_length"]
    add(totals.auxiliary_steps, batch.for_each_goal(batch["configurations/auxiliary_steps"]))
    add(totals.auxiliary_actions, batch.for_each_goal(actions))
    add(totals.trace_lengths, batch["goals/trace_length"])
    add(totals.predicates, batch["goals/predicate"], PREDICATES)
    add(totals.symmetries, batch["goals/symmetry"], SYMMETRIES)


def draw_plots(totals: Statistics) -> Iterator[bytes]:
    """As PNG, in the order of their names."""
    from matplotlib.figure import Figure  # slow to load
    from matplotlib.ticker import MaxNLocator

    for counts, label in (
        (totals.auxiliary_steps, "auxiliary steps (a symmetric pair is one)"),
        (totals.trace_lengths, "proof trace length"),
    ):
        figure = Figure(figsize=(6.4, 4), layout="constrained")
        axes = figure.subplots()
        axes.set(xlabel=label, ylabel="problems", title=f"{sum(counts.values()):,} problems")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if counts:
            width = max(counts) // _MOST_BINS + 1
            edges = [edge - 0.5 for edge in range(min(counts), max(counts) + width + 1, width)]
            axes.hist(list(counts), edges, weights=list(counts.values()), log=True, rwidth=0.9)
            axes.set_ylim(bottom=0.5)  # so that a single problem shows
        figure.savefig(picture := BytesIO(), format="png", dpi=150)
        yield picture.getvalue()
