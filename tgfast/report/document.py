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


class Reference(str):
    """The words by which a solution cites a claim, which a page makes a link."""

    number: int

    def __new__(cls, number: int) -> "Reference":
        words = super().__new__(cls, f"Claim {number}")
        words.number = number
        return words


@dataclass(frozen=True)
class Link:
    """One line of a display. With no `lead`, it goes on from the line before."""

    lead: Prose
    expression: Prose  # it begins with `=`
    reason: Prose = ()
    facts: tuple[Fact, ...] = ()  # the checked facts that give it


@dataclass(frozen=True)
class Sentence:
    words: Prose
    display: tuple[Link, ...] = ()  # set out below the words
    facts: tuple[Fact, ...] = ()  # the checked facts that it leads to, for the figure to show
    support: tuple[Fact, ...] = ()  # and those that it rests on

    @property
    def prose(self) -> list[Prose]:
        links = (
            part for link in self.display for part in (link.lead + link.expression, link.reason)
        )
        return [self.words, *links]


@dataclass(frozen=True)
class Part:
    """A paragraph, or a numbered claim with its proof."""

    sentences: tuple[Sentence, ...]
    number: int | None = None
    claim: Prose = ()
    facts: tuple[Fact, ...] = ()  # that it leads to

    @property
    def support(self) -> list[Fact]:
        """What its last step rests on."""
        own = (each for each in self.sentences if not set(each.facts).isdisjoint(self.facts))
        return [fact for sentence in own for fact in sentence.support]


@dataclass(frozen=True)
class Solution:
    opening: tuple[Prose, ...]  # auxiliary points, the idea, and notation
    parts: tuple[Part, ...]
    closing: tuple[Prose, ...] = ()  # the answer to a question, and the limits of the proof
    hints: tuple[Prose, ...] = ()  # from a nudge to the key claim
    circles: tuple[Circle, ...] = ()
    revealed: frozenset[str] = frozenset()  # the points that it introduces

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for part in self.parts for sentence in part.sentences]

    @property
    def prose(self) -> list[Prose]:
        body = (each for sentence in self.sentences for each in sentence.prose)
        return [*self.opening, *(part.claim for part in self.parts), *body, *self.closing]


def capitalised(*words: str | Math) -> Prose:
    """As the start of a sentence."""
    first, *rest = filter(None, words)
    return (first[0].upper() + first[1:] if type(first) is str else first, *rest)
