"""The types of options that name a file or a folder."""

import os
from argparse import ArgumentTypeError
from pathlib import Path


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
