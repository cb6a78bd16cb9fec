"""Chooses a store's best problems for a contest, each with a hint and a checked solution."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tgfast.cli.console import Status, complain
from tgfast.cli.options import file_path
from tgfast.cli.parser import (
    declared,
    file_list,
    flag,
    force_option,
    number,
    option,
    optional,
    some_of,
)
from tgfast.language import InputError
from tgfast.propose.request import DIFFICULTIES, Request
from tgfast.store.vocabulary import PREDICATES as GOALS
from tgfast.store.vocabulary import SYMMETRIES
from tgfast.system.guard import Guard

if TYPE_CHECKING:
    from tgfast.propose.selection import Sheet

_SUFFIXES = (".html", ".tex")


def _filter(names: tuple[str, ...], default: tuple[str, ...], in_words: str) -> Any:
    purpose = f"some of: {', '.join(names)} (default: {in_words})"
    return option(purpose, "NAME,...", default, type=some_of(names))


@declared
class Options:
    store: Path = option("a store, or a run's folder", "STORE", args=["store"])
    top: int = number("how many problems (default: 10)", 1, 1000, Request.count)
    out: Path | None = optional(
        "write the sheet as HTML, and as LaTeX beside it", "SHEET.html", file_path
    )
    force: bool = force_option("a file of the sheet")
    title: str = option("of the sheet", "TEXT", "Geometry problems")
    json: bool = flag("print a line of JSON for each problem")
    known: list[Path] = file_list("past problems, which must not come again")
    difficulty: tuple[str, ...] = _filter(DIFFICULTIES, Request.difficulties, "all")
    goal: tuple[str, ...] = _filter(GOALS, Request.goals, "all")
    symmetry: tuple[str, ...] = _filter(SYMMETRIES, Request.symmetries, "all but none")
    max_points: int = number(
        f"in the construction (default: {Request.most_points})", 3, 32, Request.most_points
    )
    max_words: int = number(
        f"in the statement (default: {Request.most_words})", 1, 1000, Request.most_words
    )


def run(options: Options) -> Status:
    from tgfast.propose.known.library import Library
    from tgfast.propose.output import as_entry, as_json, as_text
    from tgfast.propose.selection import propose
    from tgfast.report.pages import write_sheet

    paths, guard = checked_places(options)
    request = Request(
        count=options.top,
        difficulties=options.difficulty,
        goals=options.goal,
        symmetries=options.symmetry,
        most_points=options.max_points,
        most_words=options.max_words,
    )
    library = Library.load(options.known)
    for note in library.notes:
        complain(note)
    sheet = propose(options.store, request, library)
    _account_for(sheet, options)
    if not sheet.proposals:
        return Status.FAILED
    if paths:
        entries = [as_entry(each) for each in sheet.proposals]
        write_sheet(options.title, entries, *paths, guard=guard)
        complain(f"wrote {' and '.join(map(str, paths))}")
    if options.json:
        print(*(json.dumps(as_json(each)) for each in sheet.proposals), sep="\n")
    elif not paths:
        print(as_text(options.title, sheet.proposals))
    return Status.FAILED if sheet.bugs else Status.DONE


def checked_places(options: Options) -> tuple[list[Path], Guard]:
    """The sheet's files. They may lie in a run's folder, which does not stand for its files."""
    paths = _sheet_paths(options.out) if options.out else []
    stores = [] if options.store.is_dir() else [options.store]
    guard = Guard([*stores, *options.known], options.force)
    guard.check_sealed("sheet", paths)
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
    for name, message in sheet.bugs.items():
        complain(f"{name} is left out, and its proof is a bug to report: {message}")
    if count < options.top:
        advice = "search for longer, or relax the filters"
        if sheet.rejections[Reason.OUTRANKED]:
            advice = "only the most promising were tested, and a greater --top tests more"
        complain(f"{count} of the {options.top} problems asked for passed the tests; {advice}")
