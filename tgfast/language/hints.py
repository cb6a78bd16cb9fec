"""Habits from other notations that explain why a clause could not be read."""

import re

_HINTS = (
    (re.compile(r"^(%|--|/\*|<!--)"), "a comment begins with `#`"),
    (re.compile(r"//"), "a comment begins with `#`, and parallel is `∥` or `||`"),
    (re.compile(r"√|sqrt"), "there are no roots; square both sides"),
    (re.compile(r"\\([a-z]{4}|[_(])|\$"), "LaTeX and Markdown are not read"),
    (re.compile(r"^([0-9]+[.)]|[-*•·>]) "), "leave out a list's numbers and bullets"),
    (
        re.compile(r"(?<![\w'])[0-9]+,[0-9]"),
        "write 22.5 with a decimal point, and 1000 without a comma",
    ),
)


def hint_for(clause: str) -> str:
    """The end of a message, or nothing."""
    return next((f" ({hint})" for habit, hint in _HINTS if habit.search(clause)), "")
