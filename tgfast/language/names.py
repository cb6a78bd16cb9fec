"""How names are written, and what a misspelt one may have meant."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

VULGAR_FRACTIONS = "¼½¾⅐-⅞"
# Superscripts and fractions count as word characters, but AB² is a square and ½AB a half.
NAME = rf"[^\W\d²³{VULGAR_FRACTIONS}](?:[^\W²³]|')*"
ESCAPE = r'\\(?:["\\]|u[0-9a-fA-F]{4})'  # in a quoted name
KEYWORDS = ("problem", "auxiliary", "assume", "where", "prove", "find", "place", "pinned")

_TYPOGRAPHY = {
    **dict.fromkeys("′’‘´ʹʼ", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("−–—‐‑‒", "-"),
    **dict.fromkeys("º˚⁰ᵒ∘◦", "°"),
    **dict.fromkeys("⁄∕÷", "/"),
    **dict.fromkeys("\ufe0e\ufe0f", ""),  # they choose between a sign and its emoji
    "∶": ":",
    "。": ".",
    "″": "''",
    "‴": "'''",
}
_UNUSUAL = re.compile(r"\x1b\[[0-9;]*m|([^ -~])")  # a terminal's colour, or one sign
_ACCENTED = re.compile(
    r"[ -~]?[^ -~]{1,1000}"
)  # composing takes quadratic time in a run of accents


def plain_text(text: str) -> str:
    """The text without what word processors, PDFs, chats and keyboards add to it."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNUSUAL.sub(lambda sign: _plain_sign(sign[1]), text)
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


@lru_cache(maxsize=4096)
def _plain_sign(sign: str | None) -> str:
    if sign is None or (unicodedata.category(sign) in ("Cc", "Cf") and not sign.isspace()):
        return ""  # it is invisible
    if sign in _TYPOGRAPHY:
        return _TYPOGRAPHY[sign]
    if sign.isspace():
        return " "
    # Full-width signs, a formula's italic letters, and ligatures. NFKC at large would turn the
    # square AB² into the name AB2.
    if unicodedata.decomposition(sign).startswith(("<wide>", "<font>")) or "ﬀ" <= sign <= "ﬆ":
        return unicodedata.normalize("NFKC", sign)
    return sign


def printable(text: str) -> str:
    """With escapes for all that could break a line or steer a terminal."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def bare_title(name: str, reserved: str) -> str:
    """A problem's name for a language that has no quotes, with `_` for its reserved signs."""
    title = plain_text(printable(plain_text(name))).strip()
    return re.sub(f"[{re.escape(reserved)}]", "_", title) or "problem"


def quoted(name: str) -> str:
    """A string that the native language reads back as exactly this name."""
    survives_reading = name.isprintable() and plain_text(name) == name
    text = json.dumps(name, ensure_ascii=not survives_reading)
    return re.sub(r"\\(?:\\(?=[a-zA-Z])(?!u[0-9a-fA-F]{4})()|.)", _escape, text)


def _escape(escape: re.Match[str]) -> str:
    """JSON's escape as ours: a backslash before a letter needs none, and `\\n` is none."""
    if escape[1] is not None:
        return "\\"
    control = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}.get(escape[0][1])
    return f"\\u{ord(control):04x}" if control else escape[0]


@lru_cache(maxsize=4096)
def spelled(point: str) -> str:
    """A point's name in the native language: bare where that is safe, else in quotes."""
    is_word = re.fullmatch(NAME, point) and plain_text(point) == point
    return point if is_word and point.lower() not in KEYWORDS else quoted(point)


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def suggestion(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """The end of a message that offers the closest choice, or nothing if none is close."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    closest = difflib.get_close_matches(shortened(word).lower(), by_lower_case, 1, likeness)
    return f"; did you mean `{by_lower_case[closest[0]]}`?" if closest else ""
