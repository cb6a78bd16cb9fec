"""Refuses a bad place for a file before the work, whose time a later refusal would waste."""

import os
from argparse import ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path

from tgfast.language import InputError


def folder_path(text: str) -> Path:
    """An option's type. `Path` would take an unset variable's empty text for this folder."""
    if not text:
        raise ArgumentTypeError("the name is empty")
    return Path(os.path.expanduser(text))  # a shell leaves the tilde of `--out=~/run` alone


def file_path(text: str) -> Path:
    """An option's type. `Path` would drop a final slash, and so make a file of a folder."""
    if text and os.path.basename(text) in ("", ".", ".."):
        raise ArgumentTypeError(f"`{text}` is the name of a folder; name the file too")
    if text == "-":
        raise ArgumentTypeError("this cannot go to standard output; name a file")
    return folder_path(text)


def check_place(path: Path, inputs: Iterable[str | Path], what: str) -> None:
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is not a plain file")
        if path.exists() and any(os.path.exists(each) and path.samefile(each) for each in inputs):
            raise InputError(f"the {what} would replace {path}, which is one of the problem files")
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: {folder} is not a folder")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"cannot write {path}: the folder {folder} does not allow it")
