"""Reads problems from a file or a text, in whichever of the four languages it is written."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tgfast.language import alphageometry, flat, native, tong
from tgfast.language.builder import ProblemBuilder
from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_FILE_BYTES, MAX_PROBLEMS
from tgfast.language.problem import Problem
from tgfast.language.source import Line, Section, clean_lines, decode


class _Language(NamedTuple):
    typical_line: re.Pattern[str]
    sections: Callable[[list[Line]], list[Section]]
    read: Callable[[list[Line], ProblemBuilder], None]


# A line votes for the first language that it looks like, so one bad line misleads nobody.
_LANGUAGES = tuple(
    _Language(re.compile(pattern, re.IGNORECASE), module.sections, module.read)
    for pattern, module in (
        (r"(action|fact)\s*\(", tong),
        (r"point\s+[^\s=]+\s+[-+.0-9]", flat),
        (r'(?:[^="]|"(?:[^"\\]|\\.)*+")*+=\s*\w+\s*\(', native),
        (r"[^=()]*=\s*(?-i:[a-z0-9]|\w+\s+\w)[^()]*+$", alphageometry),
    )
)
_STATEMENT = re.compile(r"(problem|assume|where|prove|find)\s", re.IGNORECASE)
_HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_SNIFFED = 1000  # characters


def read_problems(path: str | Path) -> list[Problem | InputError]:
    """The problems of a file, or of standard input for `-`. See `parse_problems`."""
    file = "<stdin>" if str(path) == "-" else str(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with open(path, "rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {file}: {reason}", name=_stem(file)) from None
    if data.startswith(_HDF5_SIGNATURE):
        cause = f"{file} is an HDF5 file; `tgfast export` prints the problems of a store"
        raise InputError(cause, name=_stem(file))
    _check_size(len(data), file)
    text = decode(data)
    if "\0\0" in text[:_SNIFFED]:
        raise InputError(f"{file} is not a text file", name=_stem(file))
    return parse_problems(text, file)


def parse_problems(text: str, file: str = "<text>") -> list[Problem | InputError]:
    """The problems in order; one that cannot be read is an error that bears its name.

    A text that has no problem, is in no language or exceeds a limit on files raises the error.
    """
    _check_size(len(text), file)
    try:
        lines = clean_lines(text, file)
        language = _detect(lines, file)
        sections = language.sections(lines)
        if len(sections) > MAX_PROBLEMS:
            raise InputError(f"{file} has more than the limit of {MAX_PROBLEMS:,} problems")
    except InputError as error:
        raise InputError(error.cause, error.origin, _stem(file)) from None
    return [_read_section(language, section, _stem(file)) for section in sections]


def _stem(file: str) -> str:
    return Path(file).stem.strip("<>")


def _check_size(size: int, file: str) -> None:
    if size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES >> 20} MiB"
        raise InputError(f"{file} is larger than the limit of {limit}", name=_stem(file))


def _detect(lines: list[Line], file: str) -> _Language:
    if not lines:
        raise InputError(f"{file} holds no problem: it is empty, or has only comments")
    votes = dict.fromkeys(_LANGUAGES, 0)
    for line in lines:
        if not _STATEMENT.match(line.text):
            for language in _LANGUAGES:
                if language.typical_line.match(line.text):
                    votes[language] += 1
                    break
    if not any(votes.values()):
        raise InputError(
            "this is in none of the four languages; a problem begins like `A, B, C = Triangle()`, "
            '`a b c = triangle a b c`, `Action(BaseAcuteTriangle, "", "ABC")` or `point a 0 0`',
            lines[0].origin(),
        )
    return max(votes, key=votes.__getitem__)


def _read_section(language: _Language, section: Section, stem: str) -> Problem | InputError:
    heading, lines = section
    name = heading.text if heading and heading.text else stem
    builder = ProblemBuilder(name, (heading or lines[0]).origin())
    try:
        language.read(lines, builder)
        return builder.build()
    except InputError as error:
        return InputError(error.cause, error.origin, builder.name)
