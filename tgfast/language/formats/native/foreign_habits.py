"""Habits from other notations that explain why a clause could not be read."""

import re

_PROSE = (
    "prose is read only in whole sentences, such as `Prove that AB = CD.`; "
    "the native keywords are `assume`, `where`, `prove` and `find`"
)
_IN_THE_CLAUSE = (
    (r"^(%|--|/\*|<!--)", "a comment begins with `#`"),
    (r"//", "a comment begins with `#`, and parallel is `∥` or `||`"),
    (r"\\([a-z]{4}|[_(])|\$|_\{|`", "LaTeX and Markdown are read only in a statement in English"),
    (r"^([0-9]+[.)]|\(?[a-z]\)|[-*•·>]) ", "leave out a list's numbers and bullets"),
    (r"(?<![\w'])[0-9]+,[0-9]", "write 22.5 with a decimal point, and 1000 without a comma"),
    (r"(?i)^(let|given|suppose|show|prove that) | (is|are) [a-z]{2}", _PROSE),
    (r"(?i)(^prove|^assume|^find|[=+]) ?<\w", "an angle is `∠ABC` or `angle(ABC)`"),
    (r"∩", "write `Intersect(AB, CD)`"),
    (
        r"\.\.\.|…|\b[A-Z]_?n\s*=|gon\(n\)",
        "a polygon has a fixed number of corners, each with its name",
    ),
    (r"(?i)\bexists?\b", "existence is not read; define the point, and claim the rest of it"),
    (r"⊙", "a circle is `circle(ABC)`, or `circle(O, A)` about O through A"),
    (r"[A-Z] ?\. ?[A-Z]{2}.*=", "a product is written with `*` or `·`"),
)
# Words that were taken for points.
_IN_THE_CAUSE = (
    (r"(point|construction) `(tan|cot)", "the functions of an angle are `sin` and `cos`"),
    (r"point `deg(rees?)?`", "degrees are written `60°` or `60`"),
    (r"point `(Δ|triangle)`", "a triangle is `△ABC` or `ABC`"),
    (r"point `[A-Z]{2}2`", "a square is `AB^2` or `AB²`"),
)


def hint_for(clause: str, cause: str) -> str:
    """The end of a message, or nothing."""
    for text, habits in ((clause, _IN_THE_CLAUSE), (cause, _IN_THE_CAUSE)):
        for habit, hint in habits:
            if re.search(habit, text):
                return f" ({hint})"
    return ""
