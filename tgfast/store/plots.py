"""Plots the lengths of auxiliaries and of proof traces."""

from pathlib import Path

from tgfast.store.publishing import publishing
from tgfast.store.statistics import Statistics

_MOST_BINS = 50


def draw_plots(totals: Statistics, folder: Path) -> list[Path]:
    from matplotlib.figure import Figure  # slow to load
    from matplotlib.ticker import MaxNLocator

    plots = {
        "auxiliary_lengths.png": (
            totals.auxiliary_steps,
            "auxiliary steps (a symmetric pair is one)",
        ),
        "trace_lengths.png": (totals.trace_lengths, "proof trace length"),
    }
    for name, (counts, label) in plots.items():
        figure = Figure(figsize=(6.4, 4), layout="constrained")
        axes = figure.subplots()
        axes.set(xlabel=label, ylabel="problems", title=f"{totals.problems:,} problems")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if counts:
            width = max(counts) // _MOST_BINS + 1
            edges = [edge - 0.5 for edge in range(min(counts), max(counts) + width + 1, width)]
            axes.hist(list(counts), edges, weights=list(counts.values()), log=True, rwidth=0.9)
            axes.set_ylim(bottom=0.5)  # so that a single problem shows
        with publishing(folder / name) as draft:
            figure.savefig(draft, format="png", dpi=150)
    return [folder / name for name in plots]
