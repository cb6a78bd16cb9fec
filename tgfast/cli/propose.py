"""Sets a sheet of new problems for a contest, each with hints and a checked solution.

It takes them from a store, or else searches for them first.
"""

import json
import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from loky import cpu_count

from tgfast.cli.console import Status, complain
from tgfast.cli.options import SECONDS, file_path
from tgfast.cli.parser import (
    declared,
    file_list,
    flag,
    force_option,
    number,
    option,
    optional,
    seed_option,
    some_of,
)
from tgfast.language import InputError
from tgfast.propose.request import DIFFICULTIES, GOALS, Request
from tgfast.search.themes import THEMES, read_themes
from tgfast.store.vocabulary import SYMMETRIES
from tgfast.system.guard import Guard
from tgfast.system.progress import Progress

if TYPE_CHECKING:
    from tgfast.propose.selection import Sheet

_SUFFIXES = (".html", ".tex")
_SECONDS = 90.0


def _filter(names: tuple[str, ...], default: tuple[str, ...], in_words: str) -> Any:
    purpose = f"some of: {', '.join(names)} (default: {in_words})"
    return option(purpose, "NAME,...", default, type=some_of(names))


@declared
class Options:
    store: Path | None = optional(
        "a store, or a run's folder (default: search first)",
        "STORE",
        Path,
        args=["store"],
        nargs="?",
    )
    seconds: float | None = optional(f"for that search (default: {_SECONDS:g})", "S", SECONDS)
    seed: int | None = seed_option(None, "for that search")
    workers: int = number("processes (default: all usable cores)", 1, 1024, cpu_count())
    top: int = number("how many problems (default: 10)", 1, 1000, Request.count)
    out: Path | None = optional(
        "write the sheet as HTML, and as LaTeX beside it", "SHEET.html", file_path
    )
    force: bool = force_option("a file of the sheet")
    title: str = option("of the sheet", "TEXT", "Geometry problems")
    json: bool = flag("print a line of JSON for each problem")
    known: list[Path] = file_list("past problems, which must not come again")
    history: Path | None = optional(
        "read the problems that were set before from this file, and add the new ones",
        "FILE",
        file_path,
    )
    about: str | None = optional(f"themes, of: {', '.join(THEMES)}", "WORD,...", str)
    difficulty: tuple[str, ...] = _filter(DIFFICULTIES, Request.difficulties, "all")
    goal: tuple[str, ...] = _filter(GOALS, Request.goals, "all")
    symmetry: tuple[str, ...] = _filter(
        SYMMETRIES, Request.symmetries, "all, but of the paper's figures not none"
    )
    max_points: int = number(
        f"in the construction (default: {Request.most_points})", 3, 32, Request.most_points
    )
    max_words: int = number(
        f"in the statement (default: {Request.most_words})", 1, 1000, Request.most_words
    )


def run(options: Options) -> Status:
    if options.store and (options.seconds, options.seed) != (None, None):
        raise InputError("--seconds and --seed are for a search; leave them out, or the store")
    request = Request(
        count=options.top,
        difficulties=options.difficulty,
        goals=options.goal,
        symmetries=options.symmetry,
        themes=() if options.about is None else read_themes(options.about),
        most_points=options.max_points,
        most_words=options.max_words,
    )
    paths, guard = _checked_places(options)
    sheet = _chosen(options, request)
    _account_for(sheet, options)
    if not sheet.proposals:
        return Status.FAILED
    _publish(sheet, options, paths, guard)
    return Status.FAILED if sheet.bugs else Status.DONE


def _chosen(options: Options, request: Request) -> "Sheet":
    from tgfast.propose.contest import search_findings
    from tgfast.propose.history import read_history
    from tgfast.propose.precedents import Precedents
    from tgfast.propose.selection import propose
    from tgfast.propose.sources import Source, stored_source
    from tgfast.prover.pipeline import warm_up

    precedents = Precedents(options.known, read_history(options.history) if options.history else ())
    for note in precedents.notes:
        complain(note)
    with ExitStack() as stack:
        source = stack.enter_context(stored_source(options.store)) if options.store else None
        warm_up()  # once for all workers
        if source is None:
            seconds, workers = options.seconds or _SECONDS, options.workers
            complain(f"searching for {seconds:g} s on {workers} core{'s' * (workers > 1)}")
            findings = search_findings(request, seconds, options.seed or 0, workers, complain)
            complain(f"found {len(findings):,} problems; solving the best")
            source = Source(lambda: findings)
        progress = stack.enter_context(Progress(request.count))
        return propose(source, request, precedents, options.workers, progress)


def _publish(sheet: "Sheet", options: Options, paths: list[Path], guard: Guard) -> None:
    from tgfast.propose.history import add_to_history
    from tgfast.propose.output import as_entry, as_history, as_json, as_text
    from tgfast.report.pages import write_sheet

    printed = [json.dumps(as_json(each)) for each in sheet.proposals] if options.json else []
    if not (printed or paths):
        printed = [as_text(options.title, sheet.proposals)]
    if paths:
        entries = [as_entry(each) for each in sheet.proposals]
        write_sheet(options.title, entries, *paths, guard=guard)
        complain(f"wrote {' and '.join(map(str, paths))}")
    try:
        for text in printed:
            print(text)
    finally:  # a reader that closed the pipe has still seen the problems
        if options.history:
            add_to_history(options.history, [as_history(options.title, e) for e in sheet.proposals])
            complain(f"added them to {options.history}")


def _checked_places(options: Options) -> tuple[list[Path], Guard]:
    """The sheet's files. They may lie in a run's folder, which does not stand for its files."""
    paths = _sheet_paths(options.out) if options.out else []
    stores = [options.store] if options.store and not options.store.is_dir() else []
    history = [options.history] if options.history else []
    guard = Guard([*stores, *options.known, *history], options.force)
    guard.check_sealed("sheet", paths)
    Guard(stores).check(history, lambda _: None)
    if {os.path.realpath(each) for each in history} & {os.path.realpath(each) for each in paths}:
        raise InputError(f"the history {options.history} and the sheet are one file")
    return paths, guard


def _sheet_paths(out: Path) -> list[Path]:
    if out.suffix.lower() not in _SUFFIXES:
        raise InputError(f"cannot write {out}: a sheet's name ends in {' or '.join(_SUFFIXES)}")
    return [out if out.suffix.lower() == end else out.with_suffix(end) for end in _SUFFIXES]


def _account_for(sheet: "Sheet", options: Options) -> None:
    from tgfast.propose.request import Reason

    count, left_out = len(sheet.proposals), sheet.rejections.total()
    lines = [f"{sheet.rejections[r]:>12,}  {r.value}" for r in Reason if sheet.rejections[r]]
    heading = f"chose {count} of {count + left_out:,} problems" + "; left out:" * bool(lines)
    complain("\n".join([heading, *lines]))
    for name in sheet.known:
        complain(f"known: {name}")
    for name, message in sheet.bugs.items():
        complain(f"{name} is left out, and its proof is a bug to report: {message}")
    if count < options.top:
        advice = "search for longer, or relax the filters"
        complain(f"{count} of the {options.top} problems asked for passed the tests; {advice}")
