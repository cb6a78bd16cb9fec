"""Refuses a bad place for a file before the work, whose time a later refusal would waste."""

import os
from collections.abc import Iterable
from pathlib import Path

from tgfast.language import InputError


def check_place(path: Path, inputs: Iterable[str | Path], what: str) -> None:
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and any(os.path.exists(each) and path.samefile(each) for each in inputs):
            raise InputError(f"the {what} would replace {path}, which is one of the problem files")
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: {folder} is not a folder")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"cannot write {path}: the folder {folder} does not allow it")
