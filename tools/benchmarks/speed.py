"""The sections of `make bench` that measure speed and memory."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from loky import cpu_count

from benchmarks.meter import megabytes, meter
from benchmarks.scaling import cost_in_fresh_process
from benchmarks.suite import IMO, JGEX, LARGER, WEAKENED, Suite
from tgfast.cli.bench.comparison import NOT_INSTALLED, compare, write_comparisons
from tgfast.cli.bench.tables import duration, table
from tgfast.cli.bench.yuclid import find_yuclid
from tgfast.language.problem import MAX_POINTS
from tgfast.proof.rule_sets import RULE_SETS
from tgfast.settings import Settings

_CLOSURE_TIME_LIMIT = 60
_SIZES = (15, 30, 60, 120)
_SCALING_SEEDS = (0, 1, 2)
_ENDLESS_SEARCHES = 4
_START_UP_RUNS = 5
_EASY_PROBLEM = "A, B, C = Triangle(); M = MidPoint(A, B); N = MidPoint(A, C); prove para(MN, BC)"


def beside_yuclid(suite: Suite) -> list[str]:
    """Deduction beside Yuclid, on the same figures"""
    program, timeout = find_yuclid(), suite.limit(_CLOSURE_TIME_LIMIT)
    if program is None:
        return [f"{NOT_INSTALLED}."]
    comparisons = [
        (name, compare(suite.outside_set(name), rules, program, 0, timeout))
        for name in (IMO, JGEX, LARGER)
        for rules in RULE_SETS.values()
    ]
    return [write_comparisons(comparisons)]


def workers(suite: Suite) -> list[str]:
    """Tries a second, in searches that cannot succeed"""
    entries = suite.outside_set(WEAKENED)
    sample = entries[:: max(1, len(entries) // _ENDLESS_SEARCHES)][:_ENDLESS_SEARCHES]
    rates = {}
    for number in (1, 2):
        tally = suite.count(
            sample, Settings(method="deduction", search="figure", time_limit=5, workers=number)
        )
        rates[number] = tally.tries / tally.seconds if tally.tries else 0.0
    rows = [
        (number, f"{rate:,.0f}", f"{rate / rates[1]:.2f}×" if rates[1] else "")
        for number, rate in rates.items()
    ]
    return [table(("workers", "tries a second", "ratio"), rows), f"Usable cores: {cpu_count()}."]


def scaling(suite: Suite) -> list[str]:
    """One whole closure of random constructions, each in a fresh process"""
    rows, limit = [], suite.limit(_CLOSURE_TIME_LIMIT)
    for size in _SIZES[: suite.most_problems]:
        for rules in RULE_SETS:
            seeds = _SCALING_SEEDS[: suite.most_problems]
            costs = [cost_in_fresh_process(size, rules, seed, limit) for seed in seeds]
            times, added, peaks = zip(*costs, strict=True)
            slowest = duration(max(times)) + (" (cut short)" if max(times) >= limit else "")
            memory = map(megabytes, (max(added), max(peaks)))
            rows.append((size, rules, duration(median(times)), slowest, *memory))
    headings = ("points", "rules", "median", "slowest", "peak memory added", "peak of the process")
    return [table(headings, rows), f"The limit is {MAX_POINTS} points."]


def start_up(suite: Suite) -> list[str]:
    """A warm `tgfast prove` of an easy problem, start-up included"""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "midline.tg")
        file.write_text(_EASY_PROBLEM)
        command = (sys.executable, "-m", "tgfast", "prove", str(file))
        runs = min(_START_UP_RUNS, suite.most_problems or _START_UP_RUNS)
        first, *readings = (meter(*command) for _ in range(1 + runs))
    if first.status:
        suite.faults.append(f"the easy problem is not proved: {first.output.strip()}")
    times = [reading.seconds for reading in readings]
    memory = megabytes(max(reading.peak_bytes for reading in readings))
    row = (runs, *map(duration, (min(times), median(times), max(times))), memory)
    return [table(("runs", "fastest", "median", "slowest", "peak memory"), [row])]
