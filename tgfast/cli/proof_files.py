"""Reads saved proofs: a record a line as `prove --json` prints them, or as `jq` lays them out."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tgfast.checker import FORMAT
from tgfast.language import InputError
from tgfast.language.formats.files import SIZE_LIMIT, read_json_lines, shown_name
from tgfast.language.formats.source import FENCE
from tgfast.language.limits import MAX_FILE_BYTES

_MOST_ERRORS_IN_A_ROW = 10  # beyond them it is some other kind of file, perhaps an endless one
_OPENING = re.compile(r"(\[\s*)?[\[{]")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_NOT_A_RECORD = "is not a line of `tgfast prove --json`"


class Saved(NamedTuple):
    place: str
    record: dict[str, Any]


def read_saved(path: str | Path) -> Iterator[Saved | InputError]:
    """The records in order. What cannot be read is an error in its place."""
    file, errors = shown_name(path), 0
    try:
        for number, text in _json_texts(path):
            for entry in _entries(text, f"{file}, line {number}"):
                yield entry
                errors = errors + 1 if isinstance(entry, InputError) else 0
                if errors == _MOST_ERRORS_IN_A_ROW:
                    raise InputError(f"{file} is read no further, after {errors} errors in a row")
    except InputError as error:
        yield error


def _json_texts(path: str | Path) -> Iterator[tuple[int, str]]:
    """Each line, except that a lone opening bracket takes in the lines up to its partner.

    A streaming parser would stop at the first damaged record. Counting brackets finds its end, so
    the records after it are still checked.
    """
    lines = read_json_lines(path)
    for number, line in lines:
        text = line.strip("\ufeff\x1a \t\n")  # files that were joined keep their marks
        if _OPENING.fullmatch(text):
            parts, depth, size = [text], _depth(text), 0
            for _, part in lines:
                parts.append(part)
                depth, size = depth + _depth(part), size + len(part)
                if size > MAX_FILE_BYTES:
                    place = f"{shown_name(path)}, line {number}"
                    raise InputError(f"{place} begins a value that is longer than {SIZE_LIMIT}")
                if depth <= 0:
                    break
            text = "".join(parts)
        if text and not text.startswith("#") and not FENCE.fullmatch(text):
            yield number, text


def _depth(line: str) -> int:
    bare = _STRING.sub("", line)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _entries(text: str, place: str) -> Iterator[Saved | InputError]:
    try:
        value = json.loads(text.removesuffix(","), parse_float=_number)
    except json.JSONDecodeError as error:
        is_begun = text.startswith(("{", "["))
        yield InputError(f"{place} {_broken(error) if is_begun else _NOT_A_RECORD}")
    except ValueError:
        yield InputError(f"{place} has a number with too many digits")
    except RecursionError:
        yield InputError(f"{place} has brackets that are nested too deeply")
    else:
        for record in value if value and isinstance(value, list) else [value]:
            yield _entry(record, place)


def _number(text: str) -> float:
    """JSON has one kind of number, and some tools write the index 3 as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _broken(error: json.JSONDecodeError) -> str:
    if error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip():
        return "is cut short"
    return f"is not JSON at character {error.pos + 1:,} ({error.msg})"


def _entry(record: object, place: str) -> Saved | InputError:
    match record:
        case {"format": int(version)} if version > FORMAT:
            return InputError(
                f"{place} is in format {version}, and this tgfast reads format {FORMAT}; "
                "a later tgfast is needed"
            )
        case dict({"verdict": str()}):
            return Saved(place, record)
    return InputError(f"{place} {_NOT_A_RECORD}")
