"""A name as it is printed: A1, I_A and Ia have subscripts, and A' has a prime."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from tgfast.language.names import shortened

SMALL = 0.72  # the size of a subscript

_NAME = re.compile(r"([^\W\d_])('*)(?:([0-9]+)|_([^\W_]+)|(?<=[A-Z])([a-d][0-9]*))?('*)")
_LONGEST_LABEL = 16
_WIDTHS = {**dict.fromkeys("MWЖШЩЮ", 1.0), **dict.fromkeys("IJ", 0.55), **dict.fromkeys("mw", 0.85)}
_DESCENDING = frozenset("QJfgjpqyβγζημξρφχψ")


@dataclass(frozen=True)
class Lettering:
    """Sizes are in ems, and are generous enough for the usual serif italics."""

    base: str
    subscript: str = ""
    primes: int = 0
    is_size: bool = False  # such as 30°, which is small and upright

    @classmethod
    def of(
        cls, name: str, among: Collection[str] = (), longest: int | None = _LONGEST_LABEL
    ) -> "Lettering":
        """A name that would look like another `among` the points is printed as it was typed."""
        if name in lookalikes(frozenset(among)):
            return cls(printable(name))
        longest = longest or len(name)
        if match := _NAME.fullmatch(name):
            base, early, number, word, corner, late = match.groups("")
            return cls(base, shortened(number or word or corner, longest), len(early + late))
        return cls(shortened(printable(name), longest))

    @property
    def ascent(self) -> float:
        if self.is_size:
            return 0.7 * SMALL
        if self.primes or not (self.base.isascii() or self.base.islower()):
            return 0.8
        return 0.5 if self.base in "acegmnopqrsuvwxyzαγεηκμνπρστω" else 0.7

    @property
    def size(self) -> complex:
        if self.is_size:
            return complex(0.5 * SMALL * len(self.base), self.ascent)
        width = _width(self.base) + SMALL * _width(self.subscript) + 0.3 * self.primes
        is_deep = self.subscript or len(self.base) > 1 or self.base in _DESCENDING
        return complex(width, self.ascent + (0.22 if is_deep else 0))


@lru_cache(maxsize=16)
def lookalikes(names: frozenset[str]) -> frozenset[str]:
    """Such as A1 and A_1, or long names that begin alike."""
    if not names:
        return names
    looks = {name: Lettering.of(unicodedata.normalize("NFKC", name)) for name in names}
    counts = Counter(looks.values())
    return frozenset(name for name in names if counts[looks[name]] > 1)


def printable(text: str) -> str:
    """With a replacement for each character that no file should hold, and spaces for breaks."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def _width(text: str) -> float:
    def usual(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF":
            return 1.0
        return 0.55 if character.islower() or character.isdigit() else 0.78

    return sum(_WIDTHS.get(character) or usual(character) for character in text)
