"""The section of `make bench` that measures figures for people."""

import statistics
import time

from benchmarks.suite import CASES, IMO, JGEX, Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.figure import warm_up
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.report.picture import best_points, printed, scene_of
from tgfast.report.picture.labels import clearances


def pictures(suite: Suite) -> list[str]:
    """Figures with their auxiliaries: labels that touch nothing, and CPU time to an SVG file"""
    warm_up()
    sets = {
        "own": suite.own_set(),
        **{name: suite.outside_set(name) for name in (IMO, JGEX, CASES)},
    }
    rows = []
    for name, entries in sets.items():
        seconds, gaps = [], []
        for problem in (entry for entry in entries if isinstance(entry, Problem)):
            start = time.process_time()
            try:
                scene = scene_of(problem, best_points(problem), with_auxiliaries=True)
            except InputError:
                continue
            printed(scene, "svg")
            seconds.append(time.process_time() - start)
            gaps.append(clearances(scene))
        labels = [gap for each in gaps for gap in each]
        clear = f"{sum(gap > 0 for gap in labels)} of {len(labels)}"
        clean = sum(min(each, default=1) > 0 for each in gaps)
        times = (duration(statistics.median(seconds or [0])), duration(max(seconds, default=0)))
        rows.append((name, len(entries), len(gaps), clean, clear, *times))
    headings = ("set", "problems", "drawn", "all labels clear", "clear labels", "median", "slowest")
    return [table(headings, rows)]
