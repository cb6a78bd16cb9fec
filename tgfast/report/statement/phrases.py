"""Phrases with slots, which can be compared, joined by "respectively", and set as prose.

In a template, `{}` is the next slot and `@` the names being defined. `[foot|feet]` agrees with a
slot that follows at once, or else with the whole phrase, `[a point|points]` with the names, and
`<meets|meet>` with the first slot. A word after `~` is dropped in a terse style.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from tgfast.language.curves import Circle
from tgfast.language.notation import side_by_side
from tgfast.report.document import Math, Prose, in_a_row

ANY_POINT = "[a point|points]"
THE_POINT = "[the point|points]"

_MARKS = re.compile(r"(\{\}|@|\[[^]]*\]|<[^>]*>)")
AGREES_WITH_NAMES = ("[a ", "[the ")
_OPERATOR = re.compile(r" [=≠∥⟂:] \d*∡?")


class Part:
    """A piece of a sentence, with the pieces inside it."""

    slots: tuple["Part", ...] = ()

    @cached_property
    def points(self) -> tuple[str, ...]:
        return tuple(point for slot in self.slots for point in slot.points)

    def walk(self) -> Iterator["Part"]:
        yield self
        for slot in self.slots:
            yield from slot.walk()

    def rewritten(self, rewrite: Callable[["Part"], "Part | None"]) -> Self:
        """With each outermost inner part replaced for which `rewrite` has an answer."""
        slots = tuple(rewrite(slot) or slot.rewritten(rewrite) for slot in self.slots)
        return replace(self, slots=slots) if isinstance(self, Several | Phrase) else self

    def list_count(self) -> int:
        return sum(isinstance(each, Several) for each in self.walk())

    def word_count(self) -> int:
        return sum(_own_words(each) for each in self.walk())

    def as_subject(self) -> "Part":
        """A bare name should not open a sentence."""
        if not isinstance(self, Name) or self.kind not in ("line", "circle"):
            return self
        # A small letter, such as ω, cannot open one even in a terse style.
        optional = "~" if self.kind == "line" and self.points[0][:1].isupper() else ""
        return say(f"{optional}[{self.kind}|{self.kind}s] {{}}", self)

    def as_locus(self) -> "Part":
        """A point "on AB" might be taken to lie between A and B."""
        is_line = isinstance(self, Name) and self.kind == "line"
        return say("[line|lines] {}", self) if is_line else self


@dataclass(frozen=True, order=True)
class Name(Part):
    """Points side by side. `kind` says which other spellings would mean the same."""

    points: tuple[str, ...]
    kind: Literal["exact", "line", "set", "length", "angle", "circle"] = "exact"

    def __post_init__(self) -> None:
        if self.kind in ("line", "set"):
            object.__setattr__(self, "points", tuple(sorted(self.points)))


@dataclass(frozen=True)
class Formula(Part):
    text: str
    points: tuple[str, ...]


@dataclass(frozen=True)
class Several(Part):
    """A list, such as "AB, BC and CA"."""

    slots: tuple[Part, ...]


@dataclass(frozen=True)
class Phrase(Part):
    template: str
    slots: tuple[Part, ...] = ()
    is_unordered: bool = False  # the slots may change places
    circle: Circle | None = None  # what it describes, if that is a circle

    @property
    def is_formula(self) -> bool:
        texts = (each.text for each in self.slots if isinstance(each, Formula))
        return not any(re.search("[a-z]{2} [a-z]", t) for t in texts) and not re.search(
            "[a-z]", self.template
        )


def say(template: str, *slots: Part | str, circle: Circle | None = None) -> Phrase:
    """A bare string among the slots is a point."""
    return Phrase(template, tuple(map(_as_part, slots)), circle=circle)


def listed(items: Sequence[Part | str]) -> Part:
    return _as_part(items[0]) if len(items) == 1 else Several(tuple(map(_as_part, items)))


def _as_part(item: Part | str) -> Part:
    return Name((item,)) if isinstance(item, str) else item


def joined(parts: Sequence[Part]) -> Part | None:
    """One phrase for all, with a list wherever they differ; None unless they have one shape."""
    first = parts[0]
    if all(part == first for part in parts):
        return None if isinstance(first, Several) else first
    if all(isinstance(part, Name) for part in parts):
        angles = {part for part in parts if isinstance(part, Name) and part.kind == "angle"}
        is_distinct = len(angles or {frozenset(part.points) for part in parts}) == len(parts)
        return Several(tuple(parts)) if is_distinct else None
    phrases = [part for part in parts if isinstance(part, Phrase)]
    if len(phrases) < len(parts) or len({phrase.template for phrase in phrases}) > 1:
        return None
    slots = [joined(column) for column in zip(*(each.slots for each in phrases), strict=True)]
    shared = tuple(slot for slot in slots if slot is not None)
    return Phrase(phrases[0].template, shared) if len(shared) == len(slots) else None


def _own_words(part: Part) -> int:
    if isinstance(part, Phrase):
        return sum(not word.startswith(("{}", "~")) for word in part.template.split())
    return len(part.text.split()) if isinstance(part, Formula) else 1


def set_out(part: Part, defined: Sequence[str] = (), is_terse: bool = False) -> list[str | Math]:
    if isinstance(part, Name):
        return [Math(side_by_side(part.points))]
    if isinstance(part, Formula):
        return [Math(part.text)]
    if not isinstance(part, Phrase):
        return [*in_a_row(set_out(each, defined, is_terse) for each in _in_a_round(part.slots))]
    template = re.sub(r"~\S+ ", "", part.template) if is_terse else part.template.replace("~", "")
    slots, pieces = list(part.slots), list[str | Math]()
    marks = [mark for mark in _MARKS.split(template) if mark]
    for at, mark in enumerate(marks):
        if mark == "{}" and "".join(marks[at + 1 : at + 2]).startswith("-") and slots[0].slots:
            letters = ([*set_out(each), "-"] for each in slots.pop(0).slots)
            pieces += in_a_row(letters)[:-1]  # as in "the B- and C-mixtilinear incircles"
        elif mark == "{}":
            pieces += set_out(slots.pop(0), defined, is_terse)
        elif mark == "@":
            pieces += set_out(listed(defined))
        elif mark.startswith(("[", "<")):
            is_label = marks[at + 1 : at + 3] == [" ", "{}"]
            head = part.slots[0] if mark[0] == "<" else slots[0] if is_label else part
            is_plural = defined[1:] if mark.startswith(AGREES_WITH_NAMES) else head.list_count()
            pieces.append(mark[1:-1].split("|")[bool(is_plural)])
        else:
            pieces.append(mark)
    return pieces


def _in_a_round(parts: Sequence[Part]) -> Sequence[Part]:
    """The sides of a polygon are "BC, CA and AB"."""
    sides = [
        part.points for part in parts if isinstance(part, Name) and part.kind in ("line", "set")
    ]
    for at in range(len(sides) * (len(sides) == len(parts) > 2)):
        turned = [side[::-1] if place == at else side for place, side in enumerate(sides)]
        if all(turned[place - 1][1:] == side[:1] for place, side in enumerate(turned)):
            return [Name(side) for side in turned]
    return parts


def sentence(pieces: Sequence[str | Math]) -> Prose:
    """With a capital and a full stop, and with each formula in one piece."""
    parts: list[str | Math] = []
    for piece in (*pieces, "."):
        match *parts[-2:], piece:
            case *_, str(last), str(text):
                parts[-1] = last + text
            case Math(before), str(sign), Math(text) if _OPERATOR.fullmatch(sign):
                parts[-2:] = [Math(before + sign + text)]
            case *_, str(last), Math(text) if last.endswith(("∠", "∡")):
                parts[-1:] = [last[:-1], Math(last[-1] + text)]
            case _:
                parts.append(piece)
    if isinstance(parts[0], str):
        parts[0] = parts[0][:1].upper() + parts[0][1:]
    return tuple(part for part in parts if part)
