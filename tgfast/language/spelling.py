"""How names are written, and what a misspelt one may have meant."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable

# Superscripts count as word characters, but AB² is a square and not a name.
NAME = r"[^\W\d²³](?:[^\W²³]|')*"
KEYWORDS = ("problem", "auxiliary", "assume", "where", "prove", "find", "place", "pinned")

_TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys("′’‘´", "'"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("−–—‐‑", "-"),
        **dict.fromkeys("º˚", "°"),
        **dict.fromkeys("\t\u00a0\u2009\u202f", " "),
        **dict.fromkeys("\ufeff\u200b\x1a", ""),
        "″": "''",
    }
)


def plain_text(text: str) -> str:
    """The text without what word processors and editors add to it."""
    return unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))


def quoted(name: str) -> str:
    """A string that the native language reads back as exactly this name."""
    survives_reading = name.isprintable() and plain_text(name) == name
    return json.dumps(name, ensure_ascii=not survives_reading)


def spelled(point: str) -> str:
    """A point's name in the native language: bare where that is safe, else in quotes."""
    is_word = re.fullmatch(NAME, point) and plain_text(point) == point
    return point if is_word and point.lower() not in KEYWORDS else quoted(point)


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message that offers the closest choice, or nothing if none is close."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    closest = difflib.get_close_matches(shortened(word).lower(), by_lower_case, n=1)
    return f"; did you mean `{by_lower_case[closest[0]]}`?" if closest else ""
