"""What the records of predicates, conditions and questions have in common.

A form, such as `M AB`, has a word for each argument and a letter for each point. △ marks a polygon,
and … allows more points.

A template names points by those letters. `{AB}` sets them side by side, `{,AB}` lists them, `{A…}`
takes all from A on, `{∠ABC}` is an angle, `{∡ABCD}` the turn from AB to CD, `{:ABCD}` the ratio of
AB to CD, and `{value}` the statement's number.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

Group: TypeAlias = tuple[str, ...]
Peer: TypeAlias = Literal["ag", "ag1", "flat"]  # the other programs' languages that we write

_FIELD = re.compile(r"\{(value|[,:∠∡]?)([A-Z]*)(…?)\}")


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    form: str
    notation: str  # a template
    test: str  # a recipe, with the words of figure/residuals.py; `points` stands for them all
    english: str = ""  # a template, for a problem's statement; if empty, the notation serves
    synonyms: tuple[str, ...] = ()  # in the native language
    flat_names: tuple[str, ...] = ()  # in the flat format and AlphaGeometry's languages
    peers: tuple[Peer, ...] = ()  # those that understand it

    @cached_property
    def slots(self) -> str:
        return "".join(filter(str.isalpha, self.form))

    @property
    def arity(self) -> int:
        """The least number of points."""
        return len(self.slots)

    @property
    def takes_more(self) -> bool:
        return self.form.endswith("…")

    @cached_property
    def _spans(self) -> list[slice]:
        return [self._span(word.strip("△…"), "…" in word) for word in self.form.split()]

    def _span(self, letters: str, takes_more: bool) -> slice:
        start = self.slots.index(letters)
        return slice(start, None if takes_more else start + len(letters))

    def arguments(self, points: Sequence[str]) -> list[Group]:
        return [tuple(points[span]) for span in self._spans]

    def distinct_groups(self, points: Sequence[str]) -> list[Group]:
        """No point may stand twice in one of these. A lone point differs from all the others."""
        arguments = self.arguments(points)
        return [tuple(points)] if min(map(len, arguments)) == 1 else arguments

    def pick(self, letters: str, points: Sequence[str]) -> Group:
        return tuple(points[self.slots.index(letter)] for letter in letters)

    def fields(self, template: str, points: Sequence[str]) -> tuple[str, list[tuple[str, Group]]]:
        """The template with `{}` for each field, and each field's mark and points."""
        found = [
            (mark, tuple(points[self._span(letters, True)]) if more else self.pick(letters, points))
            for mark, letters, more in _FIELD.findall(template)
        ]
        return _FIELD.sub("{}", template), found

    def fill(self, template: str, points: Sequence[str], write: Callable[[str, Group], str]) -> str:
        text, fields = self.fields(template, points)
        return text.format(*(write(*field) for field in fields))
