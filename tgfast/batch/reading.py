"""Reads the problems of several files and folders. What cannot be read is an error in its place."""

import difflib
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from tgfast.language import InputError, read_problems
from tgfast.language.limits import MAX_FILE_BYTES
from tgfast.language.problem import Problem
from tgfast.language.source import clean_lines, decode

Entry: TypeAlias = Problem | InputError

_NAMES_OFFERED = 5


def read_entries(paths: Iterable[str | Path]) -> list[Entry]:
    """A folder stands for its files, less those that are hidden, Markdown or only comments."""
    entries: list[Entry] = []
    for path in paths:
        try:
            entries += _read_folder(Path(path)) if os.path.isdir(path) else read_problems(path)
        except InputError as error:
            entries.append(error)
    return entries


def named(entries: Sequence[Entry], name: str | None) -> list[Entry]:
    """The entries of this name, or all of them for None."""
    chosen = [entry for entry in entries if name is None or entry.name == name]
    if chosen or name is None:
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


def _read_folder(folder: Path) -> list[Entry]:
    try:
        files = sorted(_problem_files(folder))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}", name=folder.name) from None
    if not files:
        raise InputError(f"the folder {folder} holds no problem file", name=folder.name)
    return read_entries(files)


def _problem_files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        is_other = path.name.startswith(".") or path.suffix == ".md"
        if path.is_file() and not is_other and not _is_blank(path):
            yield path


def _is_blank(path: Path) -> bool:
    try:
        is_small = path.stat().st_size <= MAX_FILE_BYTES
        return is_small and not clean_lines(decode(path.read_bytes()), str(path))
    except (OSError, InputError):
        return False  # reading it in earnest will say what is wrong
