"""From the bytes of a file, however an editor saved it, to clean numbered lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_LINE_LENGTH
from tgfast.language.problem import Origin
from tgfast.language.spelling import plain_text, shortened

_STRING = r'"(?:[^"\\]|\\.?)*+"?'
_BEFORE_COMMENT = re.compile(rf'(?:[^"#]+|{_STRING})*+')
_CLAUSE = re.compile(rf'(?:[^";]+|{_STRING})++')
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Line(NamedTuple):
    """A line that says something, without its comment."""

    file: str
    number: int
    text: str
    blanks_before: int = 0

    def origin(self, clause: str | None = None) -> Origin:
        return Origin(self.file, self.number, shortened((clause or self.text).strip(), 200))

    def clauses(self) -> list[str]:
        """The parts between semicolons."""
        return [clause.strip() for clause in _CLAUSE.findall(self.text) if clause.strip()]


class Section(NamedTuple):
    """The lines of one problem, and the line that names it if there is one."""

    heading: Line | None
    lines: list[Line]


def decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if b"\0" in data[:200]:  # UTF-16 without its mark: every other byte of Latin text is zero
        is_big_endian = data[:200:2].count(0) > data[1:200:2].count(0)
        return data.decode("utf-16-be" if is_big_endian else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def clean_lines(text: str, file: str) -> list[Line]:
    lines = []
    blanks = 0
    for number, raw in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not raw.strip():
            blanks += 1
            continue
        check_length(Line(file, number, raw))
        content = _BEFORE_COMMENT.findall(plain_text(raw))[0].strip()
        if content.strip("; "):
            lines.append(Line(file, number, content, blanks))
            blanks = 0
    return lines


def join_continued(lines: Iterable[Line]) -> Iterator[Line]:
    """A line that ends in a comma or an equals sign goes on in the next."""
    pending = None
    for line in lines:
        pending = pending._replace(text=f"{pending.text} {line.text}") if pending else line
        check_length(pending)
        if not pending.text.endswith((",", "=")):
            yield pending
            pending = None
    if pending:
        yield pending


def check_length(line: Line) -> None:
    if len(line.text) > MAX_LINE_LENGTH:
        raise InputError(f"a line may have at most {MAX_LINE_LENGTH:,} characters", line.origin())
