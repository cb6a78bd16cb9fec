"""Proves each problem of each file, and prints the proofs that the checker accepts."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tgfast.batch.bugs import describe_bug, describe_rejections, is_bug
from tgfast.batch.progress import Progress
from tgfast.batch.reading import named, read_entries
from tgfast.batch.settings import usable_cores
from tgfast.cli.console import Status, complain
from tgfast.cli.options import ProvingOptions, about, about_workers
from tgfast.cli.places import check_place
from tgfast.language import InputError

if TYPE_CHECKING:
    from tgfast.prover.result import Result

_STATUS_OF = {
    "proved": Status.DONE,
    "unproved": Status.FAILED,
    "refuted": Status.FAILED,
    "unconstructible": Status.BAD_INPUT,
    "invalid": Status.BAD_INPUT,
}
_REPORT_SUFFIXES = (".html", ".htm", ".tex")


@dataclass(kw_only=True)
class Options(ProvingOptions):
    workers: int = field(default=usable_cores(), metadata=about_workers("all usable cores"))
    derivation: bool = field(
        default=False, metadata=about("print every checked step, in place of the solution")
    )
    json: bool = field(default=False, metadata=about("print one line of JSON a problem"))
    shorten: bool = field(
        default=False, metadata=about("with --json, give the shortened proof that the text gives")
    )
    report: Path | None = field(
        default=None,
        metadata=about("also write a page with figures: OUT.html, or OUT.tex", "OUT", type=Path),
    )


def run(options: Options) -> Status:
    if options.json and options.derivation:
        raise InputError("--json has every checked step already; leave out --derivation")
    if options.report:
        if options.report.suffix.lower() not in _REPORT_SUFFIXES:
            raise InputError(f"the report {options.report} must end in .html or .tex")
        check_place(options.report, options.files, "report")
    entries = named(read_entries(options.files), options.name)

    from tgfast.batch.proving import prove_entry
    from tgfast.models.proving import load_models

    if note := load_models(options.search, options.models):
        complain(note)
    status = Status.DONE
    verdicts: Counter[str] = Counter()
    reported = []
    with Progress(len(entries)) as progress:
        for entry in entries:
            progress.begin(entry.name)
            result = prove_entry(entry, options.settings(), progress.show_tries)
            if options.shorten or options.report or not options.json:
                result = _shortened(result, options.time_limit - result.seconds)
            if options.json:
                text = json.dumps(result.to_json())
            else:
                result, text = _worded(result, options.derivation)
            progress.clear()
            print("\n" * (bool(verdicts) and not options.json) + text, flush=True)
            reported += [result] if options.report else []
            verdicts[result.verdict] += 1
            status = max(status, _STATUS_OF[result.verdict])
            if result.rejected:
                complain(f"{result.name}: {describe_rejections(result.rejected)}")
                status = max(status, Status.FAILED)
            if is_bug(result.message):
                complain(f"{result.name}: {result.message}")
    if len(entries) > 1:
        counts = [f"{verdicts[verdict]} {verdict}" for verdict in _STATUS_OF if verdicts[verdict]]
        complain(f"{len(entries)} problems: {', '.join(counts)}")
    if options.report:
        from tgfast.report.pages import write_report

        write_report(reported, options.report)
    return status


def _shortened(result: "Result", seconds: float) -> "Result":
    from tgfast.prover.shortening import shorten

    try:
        return shorten(result, seconds)
    except Exception as error:
        return _with_bug(result, "the proof could not be shortened", error)


def _worded(result: "Result", as_derivation: bool) -> tuple["Result", str]:
    """A fault in the wording must not cost the user a checked proof."""
    from tgfast.report import text

    if not as_derivation:
        try:
            return result, text.write_readable(result)
        except Exception as error:
            result = _with_bug(
                result, "it could not be put in words, so it is given as checked", error
            )
    return result, text.write_result(result)


def _with_bug(result: "Result", loss: str, error: Exception) -> "Result":
    notes = (result.message, f"{loss}: {describe_bug(error)}")
    return replace(result, message="; ".join(filter(None, notes)))
