"""Phrases with slots, which can be compared, joined by "respectively", and set as prose.

In a template, `{}` is the next slot and `@` the names being defined. `[foot|feet]` agrees with a
slot that follows at once, or else with the whole phrase, and `<meets|meet>` with the first slot.
A word after `~` is dropped in a terse style.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal, TypeAlias

from tgfast.language.curves import Circle
from tgfast.language.notation import side_by_side
from tgfast.report.document import Math, Prose, in_a_row

ANY_POINT = "[a point|points]"

_MARKS = re.compile(r"(\{\}|@|\[[^]]*\]|<[^>]*>)")
_OPERATOR = re.compile(r" [=≠∥⟂:] \d*∡?")


@dataclass(frozen=True)
class Name:
    """Points side by side. `kind` says which other spellings would mean the same."""

    points: tuple[str, ...]
    kind: Literal["exact", "line", "set", "length", "angle", "circle"] = "exact"

    def __post_init__(self) -> None:
        if self.kind in ("line", "set"):
            object.__setattr__(self, "points", tuple(sorted(self.points)))


@dataclass(frozen=True)
class Formula:
    text: str
    points: tuple[str, ...]


@dataclass(frozen=True)
class Several:
    """A list, such as "AB, BC and CA"."""

    parts: tuple["Part", ...]


@dataclass(frozen=True)
class Phrase:
    template: str
    slots: tuple["Part", ...] = ()
    is_unordered: bool = False  # the slots may change places
    circle: Circle | None = None  # what it describes, if that is a circle

    @cached_property
    def points(self) -> tuple[str, ...]:
        return tuple(point for slot in self.slots for point in mentions(slot))


Part: TypeAlias = Name | Formula | Several | Phrase


def say(template: str, *slots: Part | str) -> Phrase:
    """A bare string among the slots is a point."""
    return Phrase(template, tuple(Name((s,)) if isinstance(s, str) else s for s in slots))


def listed(points: Sequence[str]) -> Part:
    names = tuple(Name((point,)) for point in points)
    return names[0] if len(names) == 1 else Several(names)


def mentions(part: Part) -> tuple[str, ...]:
    if isinstance(part, Several):
        return tuple(point for each in part.parts for point in mentions(each))
    return part.points


def walk(part: Part) -> Iterator[Part]:
    yield part
    inner = part.slots if isinstance(part, Phrase) else getattr(part, "parts", ())
    for each in inner:
        yield from walk(each)


def rewritten(part: Part, rewrite: Callable[[Part], Part | None]) -> Part:
    """With each outermost part replaced for which `rewrite` has an answer."""
    if (new := rewrite(part)) is not None:
        return new
    if isinstance(part, Phrase):
        return replace(part, slots=tuple(rewritten(slot, rewrite) for slot in part.slots))
    if isinstance(part, Several):
        return Several(tuple(rewritten(each, rewrite) for each in part.parts))
    return part


def joined(parts: Sequence[Part]) -> Part | None:
    """One phrase for all, with a list wherever they differ; None unless they have one shape."""
    first = parts[0]
    if all(part == first for part in parts):
        return None if isinstance(first, Several) else first
    if all(isinstance(part, Name) for part in parts):
        is_distinct = len({frozenset(mentions(part)) for part in parts}) == len(parts)
        return Several(tuple(parts)) if is_distinct else None
    phrases = [part for part in parts if isinstance(part, Phrase)]
    if len(phrases) < len(parts) or len({phrase.template for phrase in phrases}) > 1:
        return None
    slots = [joined(column) for column in zip(*(each.slots for each in phrases), strict=True)]
    shared = tuple(slot for slot in slots if slot is not None)
    return Phrase(phrases[0].template, shared) if len(shared) == len(slots) else None


def list_count(part: Part) -> int:
    return sum(isinstance(each, Several) for each in walk(part))


def as_subject(part: Part) -> Part:
    """A bare name should not open a sentence."""
    if isinstance(part, Name) and part.kind in ("line", "circle"):
        # A small letter, such as ω, cannot open one even in a terse style.
        optional = "~" if part.kind == "line" and part.points[0][:1].isupper() else ""
        return say(f"{optional}[{part.kind}|{part.kind}s] {{}}", part)
    return part


def as_locus(part: Part) -> Part:
    """A point "on AB" might be taken to lie between A and B."""
    is_line = isinstance(part, Name) and part.kind == "line"
    return say("[line|lines] {}", part) if is_line else part


def word_count(part: Part) -> int:
    if isinstance(part, Phrase):
        return _own_words(part.template) + sum(map(word_count, part.slots))
    if isinstance(part, Several):
        return 1 + sum(map(word_count, part.parts))
    return len(part.text.split()) if isinstance(part, Formula) else 1


@cache
def _own_words(template: str) -> int:
    return sum(not word.startswith(("{}", "~")) for word in template.split())


def set_out(part: Part, defined: Sequence[str] = (), is_terse: bool = False) -> list[str | Math]:
    if isinstance(part, Name):
        return [Math(side_by_side(part.points))]
    if isinstance(part, Formula):
        return [Math(part.text)]
    if isinstance(part, Several):
        return [*in_a_row(set_out(each, defined, is_terse) for each in part.parts)]
    template = re.sub(r"~\S+ ", "", part.template) if is_terse else part.template.replace("~", "")
    slots, pieces = list(part.slots), list[str | Math]()
    marks = [mark for mark in _MARKS.split(template) if mark]
    for at, mark in enumerate(marks):
        if mark == "{}":
            pieces += set_out(slots.pop(0), defined, is_terse)
        elif mark == "@":
            pieces += set_out(listed(defined))
        elif mark.startswith(("[", "<")):
            is_label = marks[at + 1 : at + 3] == [" ", "{}"]
            head = part.slots[0] if mark[0] == "<" else slots[0] if is_label else part
            is_plural = list_count(head) > 0 or (mark == ANY_POINT and len(defined) > 1)
            pieces.append(mark[1:-1].split("|")[is_plural])
        else:
            pieces.append(mark)
    return pieces


def sentence(pieces: Sequence[str | Math]) -> Prose:
    """With a capital and a full stop, and with each formula in one piece."""
    parts: list[str | Math] = []
    for piece in (*pieces, "."):
        last = parts[-1] if parts else None
        if isinstance(piece, str) and isinstance(last, str):
            parts[-1] = last + piece
        elif isinstance(piece, Math) and isinstance(last, str):
            before = parts[-2] if len(parts) > 1 else None
            if isinstance(before, Math) and _OPERATOR.fullmatch(last):
                parts[-2:] = [Math(before.text + last + piece.text)]
            elif last.endswith(("∠", "∡")):
                parts[-1:] = [last[:-1], Math(last[-1] + piece.text)]
            else:
                parts.append(piece)
        else:
            parts.append(piece)
    if isinstance(parts[0], str):
        parts[0] = parts[0][:1].upper() + parts[0][1:]
    return tuple(part for part in parts if part)
