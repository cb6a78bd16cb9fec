"""Sentences with formulas in them, which plain text, HTML and LaTeX each set in their own way."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Math:
    """A formula or a name in plain Unicode, such as `∡ABC = 90°`. It is never markup."""

    text: str


Prose: TypeAlias = tuple[str | Math, ...]


def plain(prose: Prose) -> str:
    return "".join(part.text if isinstance(part, Math) else part for part in prose)
