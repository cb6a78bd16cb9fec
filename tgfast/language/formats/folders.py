"""Reads the problems of several files and folders. What cannot be read is an error in its place."""

import difflib
import os
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from tgfast.language import InputError, read_problems
from tgfast.language.errors import NoProblemError
from tgfast.language.limits import MAX_FILES
from tgfast.language.names import plain_text
from tgfast.language.problem import Problem

Entry: TypeAlias = Problem | InputError

_NAMES_OFFERED = 5
# Hidden files, Markdown, and what editors and Windows leave in a folder.
_NO_PROBLEM_FILE = re.compile(r"(\.|~\$).*|#.*#|.*(~|\.md|\.bak)|thumbs\.db|desktop\.ini", re.I)


def read_entries(paths: Iterable[str | Path], goals: Sequence[str] | None = None) -> list[Entry]:
    """A folder stands for its files, less those that are hidden, backups, Markdown or comments."""
    entries: list[Entry] = []
    for path in paths:
        try:
            is_folder = os.path.isdir(path)
            entries += _read_folder(Path(path), goals) if is_folder else read_problems(path, goals)
        except InputError as error:
            entries.append(error)
    return entries


def named(entries: Sequence[Entry], name: str | None) -> list[Entry]:
    """The entries of this name, or all of them for None."""
    if name is None:
        return list(entries)
    typed = plain_text(name)  # the names in a file have been through it, and its stem has not
    with_parts = re.escape(typed) + r"( \(\w{1,8}\))?"
    if chosen := [entry for entry in entries if re.fullmatch(with_parts, plain_text(entry.name))]:
        return chosen
    readable = [entry.name for entry in entries if isinstance(entry, Problem)]
    if not readable and isinstance(entries[0], InputError):
        raise entries[0]
    names = list(dict.fromkeys(entry.name for entry in entries))
    near = [other for other in names if name.lower() in other.lower()]
    near = near or difflib.get_close_matches(name, names, _NAMES_OFFERED)
    offered = (near or names)[:_NAMES_OFFERED]
    listing = ", ".join(f"`{other}`" for other in offered)
    ellipsis = ", …" if len(near or names) > len(offered) else ""
    lead = "near matches:" if near else "the names are"
    raise InputError(f"no problem is named `{name}`; {lead} {listing}{ellipsis}")


def _read_folder(folder: Path, goals: Sequence[str] | None) -> list[Entry]:
    try:
        with os.scandir(folder) as listing:
            found = list(islice(listing, MAX_FILES + 1))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}", name=folder.name) from None
    if len(found) > MAX_FILES:
        cause = f"the folder {folder} has more than the limit of {MAX_FILES:,} files"
        raise InputError(cause, name=folder.name)
    paths = sorted(each.path for each in found if not _NO_PROBLEM_FILE.fullmatch(each.name))
    entries = read_entries(filter(os.path.isfile, paths), goals)
    entries = [entry for entry in entries if not isinstance(entry, NoProblemError)]
    if not entries:
        raise InputError(f"the folder {folder} holds no problem file", name=folder.name)
    return entries
