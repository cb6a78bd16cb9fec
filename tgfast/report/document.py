"""A statement and a solution, worded but not yet set as text, HTML or LaTeX."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tgfast.language.curves import Circle, Line
from tgfast.language.facts import Fact


@dataclass(frozen=True)
class Math:
    """A formula or a name in plain Unicode, such as `∡ABC = 90°`. It is never markup."""

    text: str


Prose: TypeAlias = tuple[str | Math, ...]

PINNED = (
    "The points lie as in the figure that is given by its coordinates, or near it; "
    "nothing is claimed of other figures."
)
DIRECTED: Prose = ("Here ", Math("∡"), " is a directed angle modulo 180°.")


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


@dataclass(frozen=True)
class Statement:
    sentences: tuple[Prose, ...]  # the last of them ask for the goals
    hidden: frozenset[str] = frozenset()  # points that the wording does without
    circles: tuple[Circle, ...] = ()
    lines: tuple[Line, ...] = ()  # the points that it puts on one line

    @property
    def says_clockwise(self) -> bool:
        return any("clockwise" in plain(sentence) for sentence in self.sentences)


@dataclass(frozen=True)
class Introduction:
    """The sentence for an auxiliary, or for a point that the statement hides."""

    sentence: Prose
    needs: frozenset[str]  # the earlier points that it speaks of
    lines: tuple[Line, ...] = ()  # the points that it puts on one line


@dataclass(frozen=True)
class Link:
    """One line of a chain. The first is the starting expression, and the others begin with `=`.

    A step may hold several chains, one after another.
    """

    expression: Prose
    reason: Prose = ()
    cites: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()  # the checked facts that lead here from the line before
    is_local: bool = False  # it fails in another configuration of the problem


@dataclass(frozen=True)
class SolutionStep:
    claim: Prose
    reason: Prose
    cites: tuple[int, ...] = ()  # earlier steps, by their printed numbers, which start at 1
    chain: tuple[Link, ...] = ()
    facts: tuple[Fact, ...] = ()  # the checked facts that the claim says, for the figure to show
    support: tuple[Fact, ...] = ()  # and those that it rests on
    is_local: bool = False  # its claim or its reason fails in another configuration

    @property
    def prose(self) -> list[Prose]:
        links = (part for link in self.chain for part in (link.expression, link.reason))
        return [self.claim, self.reason, *links]


@dataclass(frozen=True)
class Solution:
    opening: tuple[Prose, ...]  # notation, auxiliary points and the names of circles
    steps: tuple[SolutionStep, ...]
    closing: tuple[Prose, ...] = ()  # the answer to a question, and what was read from the figure
    hint: Prose = ()
    circles: tuple[Circle, ...] = ()
    revealed: frozenset[str] = frozenset()  # the author's unnamed points that it introduces


def rows_of(chain: Sequence[Link], longest_lead: int = 14) -> list[tuple[Prose, Link]]:
    """The printed lines. A short first expression is the lead of the link after it."""
    rows: list[tuple[Prose, Link]] = []
    lead: Prose = ()
    for link in chain:
        text = plain(link.expression)
        if text.startswith("=") or len(text) > longest_lead:
            rows.append((lead, link))
            lead = ()
        else:
            lead = link.expression
    return rows
