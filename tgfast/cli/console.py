"""Exit statuses, messages, and output to streams that lack mathematical signs."""

import codecs
import io
import os
import sys
import unicodedata
from contextlib import suppress
from enum import IntEnum


class Status(IntEnum):
    """A run with several outcomes has the greatest of their statuses."""

    DONE = 0
    FAILED = 1  # something is unproved or refuted, or a proof is rejected
    BAD_INPUT = 2
    BUG = 70  # the command ended early, which a script must be able to tell from FAILED
    # As a shell reports death by SIGINT and by SIGPIPE.
    INTERRUPTED = 130
    PIPE_CLOSED = 141


# No transliterator keeps the mathematics: anyascii turns ≠ into = and · into -, and Unidecode
# drops ∥ and ⟂.
_IN_ASCII = {
    "∡": "<)",
    "∠": "<",
    "△": "triangle ",
    "⟂": "_|_",
    "∥": "||",
    "∎": "QED",
    "∼": "~",
    "≅": "~=",
    "≠": "!=",
    "°": " deg",
    "·": "*",
    "×": "x",
    "²": "^2",
    "³": "^3",
    "−": "-",
    "π": "pi",
    "√": "sqrt",
    "…": "...",
}


def complain(message: str) -> None:
    # Messages quote the names of files and problems, which must not steer the terminal.
    shown = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)
    with suppress(OSError):  # with standard error gone, the exit status must do
        print(f"tgfast: {shown}", file=sys.stderr, flush=True)


def prepare_streams() -> None:
    codecs.register_error("spell_out", _spell_out)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "r+", errors="spell_out"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell_out")


def use_utf8() -> None:
    """For output that is read back as a problem file, whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    signs = error.object[error.start : error.end]
    return "".join(_IN_ASCII.get(sign) or _name_of(sign) for sign in signs), error.end


def _name_of(sign: str) -> str:
    """Circles have Greek letters for names."""
    match unicodedata.name(sign, "").split():
        case ["GREEK", "SMALL" | "CAPITAL" as size, "LETTER", name]:
            return name.lower() if size == "SMALL" else name.capitalize()
    return ascii(sign)[1:-1]
