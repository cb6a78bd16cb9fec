"""Setting plain text: sections, paragraphs and wrapped lines."""

import textwrap
from collections.abc import Iterable, Sequence

from tgfast.language.facts import Points
from tgfast.report.document import Math, Prose, Reference

_INDENT = "  "
TEXT_WIDTH = 100 - len(_INDENT)  # under a heading
_SHORT_FORMULA = 24


def paragraphs(*parts: Sequence[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def section(heading: str, lines: Iterable[str]) -> list[str]:
    """The lines, indented under their heading; nothing if there are none."""
    body = [_INDENT + line if line else line for line in lines]
    return [heading, *body] if body else []


def wrapped(prose: Prose, width: int, first: str = "", later: str = "") -> list[str]:
    parts = (Math(part) if isinstance(part, Reference) else part for part in prose)
    text = "".join(_unbroken(part.text) if isinstance(part, Math) else part for part in parts)
    return _wrap(text, width, first, later)


def _unbroken(formula: str) -> str:
    """A long formula breaks only before its equals signs, if the sides are short."""
    if len(formula) <= _SHORT_FORMULA:
        return formula.replace(" ", "\0")
    sides = formula.split(" = ")
    return " =\0".join(e.replace(" ", "\0") if len(e) <= 2 * _SHORT_FORMULA else e for e in sides)


def paragraph(sentences: Iterable[Prose], width: int, label: str = "") -> list[str]:
    prose = tuple(part for each in sentences for part in (*each, " "))
    return wrapped(prose, width, label, " " * len(label))


def run_on(items: Sequence[str]) -> list[str]:
    """Short items, several to a line and none of them split."""
    return _wrap("; ".join(item.replace(" ", "\0") for item in items), TEXT_WIDTH)


def write_places(points: Points) -> list[str]:
    return run_on([f"{name} ({x:.6g}, {y:.6g})" for name, (x, y) in points.items()])


def _wrap(text: str, width: int, first: str = "", later: str = "") -> list[str]:
    """A null character is a space at which no line breaks."""
    wrapper = textwrap.TextWrapper(
        width, first, later, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in wrapper.wrap(text)]
