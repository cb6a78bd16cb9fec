"""Proves each problem of each file, and prints the proofs that the checker accepts."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from loky import cpu_count

from tgfast.cli.console import Status, complain
from tgfast.cli.options import (
    GoalOptions,
    ProvingOptions,
    about,
    about_force,
    about_workers,
    file_path,
)
from tgfast.cli.supervised import prepare, proving
from tgfast.errors import TaskError, describe_rejections
from tgfast.language import InputError
from tgfast.language.formats.folders import Entry, named, read_entries
from tgfast.language.names import printable
from tgfast.language.problem import Problem
from tgfast.prover.result import Result
from tgfast.settings import Rules, Settings
from tgfast.system.errands import Errand, Task, side_by_side
from tgfast.system.guard import Guard
from tgfast.system.progress import Progress
from tgfast.system.supervisor import Monitor, Supervisor

_STATUS_OF = {
    "proved": Status.DONE,
    "conditional": Status.FAILED,
    "unproved": Status.FAILED,
    "refuted": Status.FAILED,
    "unconstructible": Status.BAD_INPUT,
    "invalid": Status.BAD_INPUT,
}
_REPORT_SUFFIXES = (".html", ".htm", ".tex")


@dataclass(kw_only=True)
class Options(ProvingOptions, GoalOptions):
    workers: int = field(default=cpu_count(), metadata=about_workers("all usable cores"))
    derivation: bool = field(
        default=False, metadata=about("print every checked step, in place of the solution")
    )
    json: bool = field(default=False, metadata=about("print one line of JSON a problem"))
    shorten: bool = field(
        default=False, metadata=about("with --json, give the shortened proof that the text gives")
    )
    report: Path | None = field(
        default=None,
        metadata=about(
            "also write a page with figures: OUT.html, or OUT.tex", "OUT", type=file_path
        ),
    )
    force: bool = field(default=False, metadata=about_force("the report's file"))


def run(options: Options) -> Status:
    if options.json and options.derivation:
        raise InputError("--json has every checked step already; leave out --derivation")
    guard = Guard(options.files, options.force)
    if options.report:
        if options.report.suffix.lower() not in _REPORT_SUFFIXES:
            raise InputError(f"the report {options.report} must end in .html or .tex")
        guard.check_sealed("report", [options.report])
    entries = named(read_entries(options.files, options.goal), options.name)
    with Supervisor() as supervisor:
        has_work = any(isinstance(entry, Problem) for entry in entries)
        if has_work and (note := prepare(supervisor, options.settings())):
            complain(note)
        status, reported = _prove_all(supervisor, entries, options)
        if options.report:
            if all(result.verdict == "invalid" for result in reported):
                raise InputError(f"{options.report} is not written: no problem could be read")
            guard = replace(guard, has_failed=status == Status.BAD_INPUT)
            guard.check_sealed("report", [options.report])
            try:
                supervisor.call(_report_seconds(reported), _report, reported, options.report, guard)
            except TaskError as error:
                complain(f"the report could not be written: {error}")
                return max(status, Status.FAILED)
    return status


def _prove_all(
    supervisor: Supervisor, entries: Sequence[Entry], options: Options
) -> tuple[Status, list[Result]]:
    """Prints each result as it comes, and keeps it only for a report."""
    status, settings = Status.DONE, options.settings()
    verdicts: Counter[str] = Counter()
    reported = []
    count = sum(isinstance(entry, Problem) for entry in entries)
    may_fill_a_gpu = settings.search == "model" and settings.models  # so they are loaded once
    at_once = 1 if may_fill_a_gpu else max(1, min(count, settings.workers))
    settings = replace(settings, workers=settings.workers // at_once)
    errands = (_written(entry, settings, options) for entry in entries)
    with (
        Progress(len(entries)) as progress,
        closing(side_by_side(errands, supervisor, at_once, progress.show_tries)) as answers,
    ):
        for entry in entries:
            progress.begin(printable(entry.name))
            result, text = next(answers)
            progress.clear()
            text = text if options.json else _reading(result) + text
            print("\n" * (bool(verdicts) and not options.json) + text, flush=True)
            reported += [result] if options.report else []
            verdicts[result.verdict] += 1
            status = max(status, _STATUS_OF[result.verdict])
            if result.rejected:
                complain(f"{result.name}: {describe_rejections(result.rejected)}")
                status = max(status, Status.FAILED)
            if result.failure:
                complain(f"{result.name}: {result.message}")
    if len(entries) > 1:
        counts = [f"{verdicts[verdict]} {verdict}" for verdict in _STATUS_OF if verdicts[verdict]]
        complain(f"{len(entries)} problems: {', '.join(counts)}")
    return status, reported


def _reading(result: Result) -> str:
    """How a statement in English, or a drawing, was understood."""
    if not (transcript := result.transcript):
        return ""
    lines = (f"  {printable(each)}" for each in (*transcript.text.splitlines(), *transcript.notes))
    return "\n".join([f"{printable(result.name)} is read as", *lines, "\n"])


def _written(entry: Entry, settings: Settings, options: Options) -> Errand[tuple[Result, str]]:
    """A fault in the shortening or the wording must not cost the user a checked proof."""
    result = yield from proving(entry, settings)
    left = options.time_limit - result.seconds
    is_read = options.shorten or options.report or not options.json
    if is_read and result.has_proof and left > 0:
        try:
            result = yield Task(left, _shorten, (result, left, options.rules))
        except TaskError as error:
            result = _noting(result, "the proof could not be shortened", error)
    if options.json:
        return result, json.dumps(result.to_json())
    for as_derivation in (True,) if options.derivation else (False, True):
        try:
            return result, (yield Task(options.time_limit, _word, (result, as_derivation)))
        except TaskError as error:
            loss = "written out" if as_derivation else "put in words, so it is given as checked"
            result = _noting(result, f"it could not be {loss}", error)
    return result, f"{printable(result.name)}: {result.verdict}"


def _report_seconds(results: Sequence[Result]) -> float:
    """Many times what a report needs, so that only a hang loses it."""
    return 120 + sum(10 + len(result.steps) / 10 for result in results)


def _noting(result: Result, loss: str, failure: TaskError) -> Result:
    message = "; ".join(filter(None, (result.message, f"{loss}: {failure}")))
    return replace(result, message=message, failure=failure)


# The worker's tasks


def _shorten(monitor: Monitor, result: Result, seconds: float, rules: Rules) -> Result:
    with monitor.loading():
        from tgfast.prover.shortening import shorten, warm_up

        warm_up(result)
    return shorten(result, seconds, rules)


def _word(monitor: Monitor, result: Result, as_derivation: bool) -> str:
    with monitor.loading():
        from tgfast.report import text

    return text.write_result(result) if as_derivation else text.write_readable(result)


def _report(monitor: Monitor, results: Sequence[Result], path: Path, guard: Guard) -> None:
    from tgfast.report.pages import write_report

    write_report(results, path, guard)
