"""The themes of a search or a sheet, and the words by which a statement shows one."""

import re

from tgfast.language import InputError
from tgfast.language.names import printable, suggestion

# Each pattern is looked for in a statement as tgfast words it.
THEMES = {
    "incentre": "incentre",
    "incircle": "incircle|inscribed circle",
    "excentre": "excentre",
    "excircle": "excircle",
    "orthocentre": "orthocentre",
    "circumcentre": r"circumcentre|circumcircle (\w+)\b.*centre of (?-i:\1)\b",
    "circumcircle": "circumcircle",
    "altitude": "altitude",
    "tangent": "tangent|prove that[^.]* touch",
    "reflection": "reflection",
    "midpoint": "midpoint",
    "bisector": "bisect",
    "arc": r"\barcs?\b",
    "parallel": "parallel|∥",
    "mixtilinear": "mixtilinear",
    "isosceles": r"isosceles|triangle (?:with|in which) (\w)\w = \1\w",
    "right triangle": "right triangle|right-angled|triangle with (?:a right angle|∠\\w+ = 90°)",
    "quadrilateral": "quadrilateral|trapez",
    "two circles": r"^(?:Let )?(?:two )?circles\b|^Let \S+ and \S+ be (?:two )?circles",
}


def _plain(word: str) -> str:
    """Without case, spaces, hyphens, a plural or the American spelling."""
    return re.sub(r"[\W_]", "", word.lower()).replace("center", "centre").removesuffix("s")


_NAMES = {_plain(name): name for name in THEMES} | {
    "tangency": "tangent",
    "anglebisector": "bisector",
    "rightangled": "right triangle",
}


def read_themes(text: str) -> tuple[str, ...]:
    """The names in THEMES of these comma-separated words, each once and in the table's order."""
    names = set()
    for word in text.split(","):
        if (name := _NAMES.get(_plain(word))) is None:
            raise InputError(
                f"`{printable(word.strip())}` is not a theme{suggestion(word.strip(), THEMES)}\n"
                f"The themes are: {', '.join(THEMES)}"
            )
        names.add(name)
    return tuple(name for name in THEMES if name in names)


def themes_of(statement: str) -> set[str]:
    return {name for name, words in THEMES.items() if re.search(words, statement, re.IGNORECASE)}
