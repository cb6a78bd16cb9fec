"""Computes the action prior that guides the search, from any problems."""

from dataclasses import replace
from pathlib import Path

from tgfast.cli.console import Status, complain
from tgfast.cli.options import file_path
from tgfast.cli.parser import declared, force_option, option, optional
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Problem
from tgfast.system.checksums import sealed
from tgfast.system.guard import Guard


@declared
class Options:
    files: list[str] = option("folders or files of problems", "FOLDER", args=["files"], nargs="+")
    output: Path | None = optional(
        "where to write the table (default: standard output)",
        "FILE",
        file_path,
        args=["-o", "--output"],
    )
    source: str = option("a credit to keep in the table", "TEXT", "")
    force: bool = force_option("the file")


def run(options: Options) -> Status:
    from tgfast.search.prior import categories, write_prior

    guard = Guard(options.files, options.force)
    if options.output:
        guard.check_sealed("prior", [options.output])
    entries = read_entries(options.files)
    found = []
    for entry in entries:
        if isinstance(entry, Problem):
            found.append(categories(entry))
        else:
            complain(f"left out: {entry}")
    table = write_prior(found, options.source).encode()
    has_failed = len(found) < len(entries)
    if options.output is None:
        print(sealed(table, "prior", ".json").decode(), end="")
    else:
        replace(guard, has_failed=has_failed).write_sealed("prior", {options.output: table})
    complain(
        f"counted {sum(map(len, found)):,} actions of {sum(map(bool, found)):,} problems; "
        f"{len(entries) - sum(map(bool, found)):,} could not be read, drawn or said in the "
        "seventeen actions"
    )
    return Status.BAD_INPUT if has_failed else Status.DONE
