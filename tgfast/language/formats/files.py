"""A user's file or standard input as text, however an editor saved it."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import cast

from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_FILE_BYTES, MAX_LINES
from tgfast.language.names import printable

SIZE_LIMIT = f"the limit of {MAX_FILE_BYTES >> 20} MiB"
ARCHIVE = b"PK\x03\x04"

_NOT_PLAIN_TEXT = "is a word processor's document or an archive; give plain text"
# Each has its own remedy. A library that names every kind would take `BM = CM` for a bitmap.
_SIGNATURES = {
    b"\x89HDF\r\n": "is an HDF5 file; `tgfast export` prints and checks the problems of a store",
    b"%PDF-": "is a PDF; give plain text",
    b"{\\rtf": _NOT_PLAIN_TEXT,
    ARCHIVE: _NOT_PLAIN_TEXT,
    b"\xd0\xcf\x11\xe0": _NOT_PLAIN_TEXT,
    b"\x1f\x8b": "is compressed; unpack it first",
}


def shown_name(path: str | Path) -> str:
    return "<stdin>" if str(path) == "-" else printable(str(path))


def read_text(path: str | Path) -> str:
    """All of a file, or of standard input for `-`."""
    return decoded(read_bytes(path), shown_name(path))


def read_bytes(path: str | Path) -> bytes:
    """No more than it takes to see that a file is past the limit."""
    with _opened(path) as stream:
        return stream.read(MAX_FILE_BYTES + 1)


def decoded(data: bytes, file: str) -> str:
    _check_signature(data, file)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{file} is larger than {SIZE_LIMIT}")
    # A fixed order, since a detector guesses: it takes a short file's ° and ∠ for other letters.
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, 16 or 32, marked or not
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{file} is not a text file")
    return text


def read_json_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    """The numbered lines of a file that may be too large to hold, in any encoding of JSON."""
    file = shown_name(path)
    with _opened(path) as stream:
        head = stream.peek()
        _check_signature(head, file)
        text = io.TextIOWrapper(stream, json.detect_encoding(head), errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(MAX_FILE_BYTES + 1), ""), 1):
            if number > MAX_LINES:
                raise InputError(f"{file} has more than the limit of {MAX_LINES:,} lines")
            if len(line) > MAX_FILE_BYTES:
                raise InputError(f"{file}, line {number} is longer than {SIZE_LIMIT}")
            yield number, line


@contextmanager
def _opened(path: str | Path) -> Iterator[io.BufferedReader]:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as stream:
            yield cast(io.BufferedReader, stream)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {shown_name(path)}: {reason}") from None


def _check_signature(head: bytes, file: str) -> None:
    for signature, what in _SIGNATURES.items():
        if head.startswith(signature):
            raise InputError(f"{file} {what}")
