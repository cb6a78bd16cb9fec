"""The section of `make bench` on how long proofs are to read."""

import time
from collections.abc import Sequence
from operator import add
from statistics import median
from typing import NamedTuple

from benchmarks.suite import IMO, Suite
from tgfast.api import prove_entry
from tgfast.checker import ProofError, verdict_of
from tgfast.cli.bench.tables import duration, table
from tgfast.errors import describe_rejections
from tgfast.language.formats.folders import Entry
from tgfast.prover.result import Result
from tgfast.prover.shortening import price_of, shorten, warm_up
from tgfast.report.layout import TEXT_WIDTH
from tgfast.report.remarks import statement_of
from tgfast.report.solution import write_solution
from tgfast.report.statement.point_names import in_capitals
from tgfast.report.text import solution_lines
from tgfast.settings import Settings

_TIME_LIMIT = 120


class _Size(NamedTuple):
    checked_steps: int
    claims: int
    sentences: int
    printed_lines: int
    auxiliaries: int

    @classmethod
    def of(cls, result: Result) -> "_Size":
        result = in_capitals(result)
        solution = write_solution(result, statement_of(result))
        return cls(
            len(result.steps),
            sum(bool(part.number) for part in solution.parts),
            len(solution.sentences),
            len(solution_lines(solution, TEXT_WIDTH)),
            len(result.as_cited().auxiliaries),
        )


class _Measured(NamedTuple):
    name: str
    before: _Size
    after: _Size
    seconds: float
    wording_seconds: float
    rejected: int


def readability(suite: Suite) -> list[str]:
    """IMO-AG-30 without given auxiliaries: the first derivation against the shortened one"""
    entries = suite.outside_set(IMO)
    measured = [each for entry in entries if (each := _measure(entry, suite))]
    solved = f"- Solved: {len(measured)} of {len(entries)}"
    return [_sizes(measured), "\n".join([solved, *_notes(measured)])] if measured else [solved]


def _measure(entry: Entry, suite: Suite) -> _Measured | None:
    first = prove_entry(
        entry,
        Settings(method="deduction", ignore_auxiliaries=True, time_limit=suite.limit(_TIME_LIMIT)),
    )
    warm_up(first)
    start = time.process_time()
    short = shorten(first, _TIME_LIMIT)
    seconds = time.process_time() - start
    faults = [short.message] if short.failure else []
    faults += [describe_rejections(short.rejected)] if short.rejected else []
    if price_of(short) > price_of(first):
        faults.append("shortening made the proof dearer")
    if short.has_proof:
        try:
            verdict_of(short.to_json())
        except ProofError as error:
            faults.append(f"the checker rejects the shortened proof: {error}")
    suite.faults += [f"{entry.name}: {fault}" for fault in faults]
    if not short.has_proof:
        return None
    start, after = time.process_time(), _Size.of(short)
    wording = time.process_time() - start
    return _Measured(entry.name, _Size.of(first), after, seconds, wording, short.rejected)


def _sizes(measured: Sequence[_Measured]) -> str:
    rows = []
    for index, field in enumerate(_Size._fields):
        before, after = (
            [each.before[index] for each in measured],
            [each.after[index] for each in measured],
        )
        medians = (f"{median(sizes):g}" for sizes in (before, after))
        rows.append(
            (field.replace("_", " "), *medians, max(before), max(after), sum(before), sum(after))
        )
    headings = (
        f"{measure} {when}"
        for measure in ("median", "most", "total")
        for when in ("before", "after")
    )
    return table(("count", *headings), rows)


def _notes(measured: Sequence[_Measured]) -> list[str]:
    longest = max(measured, key=lambda each: each.after.printed_lines)
    times = [each.seconds for each in measured]
    wording = [each.wording_seconds for each in measured]
    longer = [
        sum(each.after[i] > each.before[i] for each in measured) for i in range(len(_Size._fields))
    ]
    counts = ", ".join(
        f"{n} in {field.replace('_', ' ')}" for n, field in zip(longer, _Size._fields, strict=True)
    )
    return [
        f"- Longest solution: {longest.name}, {longest.after.printed_lines} lines",
        f"- Proofs that grew: {counts}",
        f"- Rejected by the checker: {sum(each.rejected for each in measured)}",
        f"- Shortening's CPU time: median {duration(median(times))}, most {duration(max(times))}",
        f"- Wording's CPU time: median {duration(median(wording))}, most {duration(max(wording))}",
        f"- Both: median {duration(median(map(add, times, wording)))}",
    ]
