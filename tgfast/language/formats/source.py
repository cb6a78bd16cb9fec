"""From a text, however it was typed or pasted, to clean numbered lines and clauses."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_LINE_LENGTH, MAX_LINES
from tgfast.language.names import plain_text, shortened
from tgfast.language.problem import Origin

FENCE = re.compile(r"(```+|~~~+) *[\w+-]*")  # around a block of code in Markdown

LINE_BREAK = re.compile("\r*\n|[\r\v\f\u2028\u2029]")
_STRING = r'"(?:[^"\\]|\\.?)*+"?'
_COMMENTED = re.compile(rf'((?:[^"#]+|{_STRING})*+)#.*')
_CLAUSE = re.compile(rf'(?:[^";]+|{_STRING})++')


class Line(NamedTuple):
    """A line or a clause that says something, without its comment."""

    file: str
    number: int
    text: str
    blanks_before: int = 0

    def origin(self, clause: str | None = None) -> Origin:
        return Origin(self.file, self.number, shortened((clause or self.text).strip(), 200))


class Section(NamedTuple):
    """The lines of one problem, and the line that names it if there is one."""

    heading: Line | None
    lines: list[Line]
    part: str = ""  # its label, if it is one of several parts


def clean_lines(text: str, file: str) -> list[Line]:
    if max(map(text.count, "\n\r\v\f\u2028\u2029")) + text.count(";") > MAX_LINES:
        raise InputError(f"{file} has more than the limit of {MAX_LINES:,} lines and semicolons")
    lines = []
    blanks = 0
    for number, raw in enumerate(LINE_BREAK.split(text), 1):
        if len(raw) > MAX_LINE_LENGTH:
            raise _too_long(Line(file, number, raw))
        content = plain_text(raw).strip()
        blanks += not content
        if "#" in content and (commented := _COMMENTED.match(content)):
            content = commented[1].rstrip()
        if content.strip("; ") and not FENCE.fullmatch(content):
            lines.append(Line(file, number, content, blanks))
            blanks = 0
    return lines


def comment_of(raw: str) -> str:
    """With its `#`; empty if the line has none."""
    return raw[commented.end(1) :] if (commented := _COMMENTED.match(raw)) else ""


def split_clauses(lines: Iterable[Line]) -> Iterator[Line]:
    """The parts between semicolons, each as a line of its own."""
    for line in lines:
        if ";" not in line.text:
            yield line
            continue
        for index, clause in enumerate(filter(None, map(str.strip, _CLAUSE.findall(line.text)))):
            yield Line(line.file, line.number, clause, 0 if index else line.blanks_before)


def join_continued(lines: Iterable[Line], last_signs: str, first_signs: str) -> Iterator[Line]:
    """A line goes on in the next if it ends in a last sign, or the next begins with a first."""
    parts: list[Line] = []
    for line in lines:
        if parts and parts[-1].text[-1] not in last_signs and line.text[0] not in first_signs:
            yield _joined(parts)
            parts = []
        parts.append(line)
    if parts:
        yield _joined(parts)


def _joined(parts: list[Line]) -> Line:
    if len(parts) == 1:
        return parts[0]
    line = parts[0]._replace(text=" ".join(part.text for part in parts))
    if len(line.text) > MAX_LINE_LENGTH:
        raise _too_long(line)
    return line


def _too_long(line: Line) -> InputError:
    return InputError(f"a line may have at most {MAX_LINE_LENGTH:,} characters", line.origin())
