"""Plots the lengths of auxiliaries and of proof traces."""

from collections.abc import Iterator
from io import BytesIO

from tgfast.store.statistics import Statistics

PLOT_NAMES = ("auxiliary_lengths.png", "trace_lengths.png")

_MOST_BINS = 50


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
        axes.set(xlabel=label, ylabel="problems", title=f"{totals.problems:,} problems")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if counts:
            width = max(counts) // _MOST_BINS + 1
            edges = [edge - 0.5 for edge in range(min(counts), max(counts) + width + 1, width)]
            axes.hist(list(counts), edges, weights=list(counts.values()), log=True, rwidth=0.9)
            axes.set_ylim(bottom=0.5)  # so that a single problem shows
        figure.savefig(picture := BytesIO(), format="png", dpi=150)
        yield picture.getvalue()
