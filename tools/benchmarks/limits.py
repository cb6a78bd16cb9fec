"""The section of `make bench` that runs the real command at, near and past its limits."""

import json
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from benchmarks import extremes
from benchmarks.meter import megabytes, meter
from benchmarks.suite import Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.models.folder import SHIPPED

_Item = TypeVar("_Item")

_TIME_LIMIT = 1.0
_ADDRESS_SPACES = (384, 512, 640, 768, 1024, 1280, 1536, 2048, 3072, 4096)  # MiB


class _Run(NamedTuple):
    seconds: float
    peak_bytes: int
    records: list[dict[str, Any]]
    errors: str

    @property
    def verdicts(self) -> set[str]:
        return {record["verdict"] for record in self.records}

    @property
    def is_clean(self) -> bool:
        """The command repeats a message on standard error only if work has failed."""
        messages = filter(None, (each["message"] for each in self.records))
        return bool(self.records) and not any(each in self.errors for each in messages)

    @property
    def costs(self) -> tuple[str, str]:
        return duration(self.seconds), megabytes(self.peak_bytes)


def limits(suite: Suite) -> list[str]:
    """`tgfast prove --json` on one worker: large input, input past the limits, and hard figures"""
    costs = ("time", "peak memory")
    overruns = (f"`seconds` under `--time-limit {suite.limit(_TIME_LIMIT):g}`", *costs, "verdict")
    return [
        table(("input", *costs), _some(suite, _sizes(suite))),
        table(("refused for", *costs), _some(suite, _refusals(suite))),
        table(("figure", *overruns), _some(suite, _overruns(suite))),
        table(("work", "least `ulimit -v` that works"), _some(suite, _address_spaces(suite))),
        "Times include start-up. The address spaces tried are "
        f"{', '.join(map(str, _ADDRESS_SPACES))} MiB.",
    ]


def _some(suite: Suite, rows: Iterable[_Item]) -> Iterable[_Item]:
    return islice(rows, suite.most_problems)


def _sizes(suite: Suite) -> Iterator[tuple[str, ...]]:
    closures = {n: extremes.midlines(n, is_provable=False) for n in (12, 120)}
    provable = {
        **{f"{n} points": extremes.midlines(n) for n in (12, 120)},
        **{f"{n:,} problems": extremes.many_problems(n) for n in (30, 300, 3000)},
        **{f"a line of {n:,} characters": extremes.long_line(n) for n in (100, 1000, 10_000)},
        **{f"constants of {n} digits": extremes.long_constant(n) for n in (4, 40)},
    }
    for label, text in provable.items():
        yield label, *_expecting(suite, label, _prove(text), "proved").costs
    for points, text in closures.items():
        label = f"{points} points, closed without a proof"
        yield label, *_expecting(suite, label, _prove(text, "--search", "none"), "unproved").costs


def _refusals(suite: Suite) -> Iterator[tuple[str, ...]]:
    for label, make in extremes.past_limits().items():
        yield label, *_expecting(suite, label, _prove(make()), "invalid").costs


def _overruns(suite: Suite) -> Iterator[tuple[str, ...]]:
    for label, text in extremes.hardest().items():
        run = _prove(text, "--time-limit", str(suite.limit(_TIME_LIMIT)))
        for record in _expecting(suite, label, run, *run.verdicts).records:
            verdict = record["verdict"] + ", cut short" * (not run.is_clean)
            yield label, duration(record["seconds"]), *run.costs, verdict


def _address_spaces(suite: Suite) -> Iterator[tuple[str, ...]]:
    endless = extremes.midlines(12, is_provable=False)
    search = ("--time-limit", str(suite.limit(2 * _TIME_LIMIT)))
    for label, text, *options in (
        ("a proof by deduction", extremes.MIDLINE),
        ("and its shortening", extremes.MIDLINE, "--shorten"),
        ("a search with the ranker", endless, *search),
        ("on two workers", endless, *search, "--workers", "2"),
        ("with language models", endless, *search, "--search", "model", "--models", str(SHIPPED)),
        ("a proof on 120 points", extremes.midlines(120)),
        ("and its shortening", extremes.midlines(120), "--shorten"),
    ):
        enough = (size for size in _ADDRESS_SPACES if _prove(text, *options, mib=size).is_clean)
        yield label, f"{size:,} MiB" if (size := next(enough, None)) else "more"


def _expecting(suite: Suite, label: str, run: _Run, *verdicts: str) -> _Run:
    if not run.records or run.verdicts != set(verdicts):
        suite.faults.append(f"limits, {label}: the verdicts are {sorted(run.verdicts)}")
    if any(record["rejected"] for record in run.records):
        suite.faults.append(f"limits, {label}: the checker rejected a derivation")
    return run


def _prove(text: str, *options: str, mib: int | None = None) -> _Run:
    shell = ("sh", "-c", f'ulimit -v {mib * 1024} && exec "$@"', "sh") if mib else ()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "problems.txt")).write_text(text, encoding="utf-8")
        command = (sys.executable, "-m", "tgfast", "prove", str(file), "--json", "--workers", "1")
        reading = meter(*shell, *command, *options)
    records = [json.loads(line) for line in reading.output.splitlines() if line.startswith("{")]
    return _Run(reading.seconds, reading.peak_bytes, records, reading.errors)
