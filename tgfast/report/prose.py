"""Sentences with formulas in them, which plain text, HTML and LaTeX each set in their own way."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Math:
    """A formula or a name in plain Unicode, such as `∡ABC = 90°`. It is never markup."""

    text: str


Prose: TypeAlias = tuple[str | Math, ...]


def plain(prose: Prose) -> str:
    return "".join(part.text if isinstance(part, Math) else part for part in prose)


def is_in_words(template: str, fields: Iterable[tuple[str, object]]) -> bool:
    """Whether a record's template is a clause about points, and not a formula."""
    return bool(re.search("[a-z]{2}", template)) and all(mark in ("", ",") for mark, _ in fields)


def in_a_row(items: Iterable[Sequence[str | Math]], last: str = " and ") -> Prose:
    """`a, b and c`."""
    *others, final = list(items) or [()]
    start = [part for item in others for part in (*item, ", ")][:-1]
    return (*start, last, *final) if others else tuple(final)


def count_words(sentences: Iterable[Prose]) -> int:
    return sum(len(plain(each).split()) for each in sentences)
