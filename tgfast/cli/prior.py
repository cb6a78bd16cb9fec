"""Computes the action prior that guides the search, from any problems."""

from dataclasses import dataclass, field
from pathlib import Path

from tgfast.batch.reading import read_entries
from tgfast.cli.console import Status, complain
from tgfast.cli.options import about
from tgfast.cli.places import check_place, file_path
from tgfast.language.problem import Problem


@dataclass(kw_only=True)
class Options:
    files: list[str] = field(
        metadata=about("folders or files of problems", "FOLDER", args=["files"], nargs="+")
    )
    output: Path | None = field(
        default=None,
        metadata=about(
            "where to write the table (default: standard output)",
            "FILE",
            args=["-o", "--output"],
            type=file_path,
        ),
    )
    source: str = field(default="", metadata=about("a credit to keep in the table", "TEXT"))


def run(options: Options) -> Status:
    from tgfast.search.prior import categories, write_prior
    from tgfast.store.publishing import publishing

    if options.output:
        check_place(options.output, options.files, "table")
    entries = read_entries(options.files)
    found = []
    for entry in entries:
        if isinstance(entry, Problem):
            found.append(categories(entry))
        else:
            complain(f"left out: {entry}")
    table = write_prior(found, options.source)
    if options.output is None:
        print(table, end="")
    else:
        with publishing(options.output) as draft:
            draft.write_text(table, encoding="utf-8")
    complain(
        f"counted {sum(map(len, found)):,} actions of {sum(map(bool, found)):,} problems; "
        f"{len(entries) - sum(map(bool, found)):,} could not be read, drawn or said in the "
        "seventeen actions"
    )
    return Status.DONE if len(found) == len(entries) else Status.BAD_INPUT
