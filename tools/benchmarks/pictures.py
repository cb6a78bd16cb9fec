"""The section of `make bench` that measures figures for people."""

import statistics
import time

import numpy as np

from benchmarks.suite import CASES, IMO, JGEX, Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.figure import warm_up
from tgfast.language import InputError
from tgfast.language.problem import Problem
from tgfast.report.picture import best_points, printed, scene_of
from tgfast.report.picture.labels import box_gaps
from tgfast.report.picture.scene import DOT_RADIUS, Scene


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


def clearances(scene: Scene) -> list[float]:
    """From each label's box to the nearest stroke, dot or label; negative if they overlap."""
    ink = np.array([z for stroke in scene.strokes for z in stroke.trace(0.25)], np.complex128)
    dots = np.array([dot.place for dot in scene.dots], np.complex128)
    centres = np.array([label.centre for label in scene.labels], np.complex128)
    sizes = np.array([label.size for label in scene.labels], np.complex128)
    gaps = []
    for index, (centre, size) in enumerate(zip(centres, sizes, strict=True)):
        to_labels = np.delete(box_gaps(centres - centre, sizes + size), index)
        to_rest = (box_gaps(ink - centre, size), box_gaps(dots - centre, size) - DOT_RADIUS)
        gaps.append(float(np.concatenate([to_labels, *to_rest]).min(initial=np.inf)))
    return gaps
