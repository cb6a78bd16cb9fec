"""Chooses a store's best problems for a contest, each with a hint and a checked solution."""

import json
from argparse import ArgumentTypeError
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tgfast.cli.console import Status, complain
from tgfast.cli.options import about, about_force, file_path, number_in
from tgfast.language import InputError
from tgfast.propose.request import DIFFICULTIES, GOALS, SYMMETRIES, Request
from tgfast.system.guard import Guard

if TYPE_CHECKING:
    from tgfast.propose.selection import Sheet

_SUFFIXES = (".html", ".tex")


def _some_of(names: tuple[str, ...]) -> Callable[[str], tuple[str, ...]]:
    def parse(text: str) -> tuple[str, ...]:
        chosen = tuple(name.strip() for name in text.split(","))
        for name in chosen:
            if name not in names:
                raise ArgumentTypeError(f"`{name}` is none of: {', '.join(names)}")
        return chosen

    return parse


def _filter(names: tuple[str, ...], default: str) -> dict[str, object]:
    purpose = f"some of: {', '.join(names)} (default: {default})"
    return about(purpose, "NAME,...", type=_some_of(names))


@dataclass(kw_only=True)
class Options:
    store: Path = field(metadata=about("a store, or a run's folder", "STORE", args=["store"]))
    top: int = field(
        default=Request.count,
        metadata=about("how many problems (default: 10)", "N", type=number_in(int, 1, 1000)),
    )
    out: Path | None = field(
        default=None,
        metadata=about(
            "write the sheet as HTML, and as LaTeX beside it", "SHEET.html", type=file_path
        ),
    )
    force: bool = field(default=False, metadata=about_force("a file of the sheet"))
    title: str = field(default="Geometry problems", metadata=about("of the sheet", "TEXT"))
    json: bool = field(default=False, metadata=about("print a line of JSON for each problem"))
    known: list[Path] = field(
        default_factory=list,
        metadata=about("past problems, which must not come again", "FILE", nargs="+", type=Path),
    )
    difficulty: tuple[str, ...] = field(
        default=Request.difficulties, metadata=_filter(DIFFICULTIES, "all")
    )
    goal: tuple[str, ...] = field(default=Request.goals, metadata=_filter(GOALS, "all"))
    symmetry: tuple[str, ...] = field(
        default=Request.symmetries, metadata=_filter(SYMMETRIES, "all but none")
    )
    max_points: int = field(
        default=Request.most_points,
        metadata=about(
            f"in the construction (default: {Request.most_points})", "N", type=number_in(int, 3, 32)
        ),
    )
    max_words: int = field(
        default=Request.most_words,
        metadata=about(
            f"in the statement (default: {Request.most_words})", "N", type=number_in(int, 1, 1000)
        ),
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
    from tgfast.propose.rejections import Reason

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
