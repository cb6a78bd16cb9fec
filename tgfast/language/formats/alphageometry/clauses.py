"""The layout that AlphaGeometry, Newclid and AlphaGeometry2 share: `points = … | … ? goals`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tgfast.language.builder import ProblemBuilder
from tgfast.language.constants import parse_coordinate
from tgfast.language.errors import InputError
from tgfast.language.formats.source import Line
from tgfast.language.problem import Origin


class Clause(NamedTuple):
    part: str  # the last of `|` and `?` before it, if any
    text: str
    origin: Origin


def clauses_of(lines: Iterable[Line]) -> Iterator[Clause]:
    part = ""
    for line in lines:
        for text in filter(None, map(str.strip, re.findall(r"[?|]|[^?|;]+", line.text))):
            if text not in ("?", "|"):
                yield Clause(part, text, line.origin(text))
            elif part == "?":
                cause = f"`{text}` cannot follow the goals; join them by `;`"
                raise InputError(cause, line.origin(text))
            else:
                part = text


def declared_points(clause: str) -> list[tuple[str, str | None]]:
    """Each new point of a clause, and the coordinates after its `@`."""
    words = (word.partition("@") for word in clause.partition("=")[0].replace(",", " ").split())
    return [(name, position if at else None) for name, at, position in words]


def place_points(clause: str, builder: ProblemBuilder) -> None:
    for name, position in declared_points(clause):
        if position is not None:
            x, _, y = position.partition("_")
            builder.place(name, parse_coordinate(x), parse_coordinate(y))
