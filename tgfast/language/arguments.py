"""Checks of what a program passes to the public API, so that a slip is named where it is made."""

from numbers import Integral
from types import UnionType
from typing import Any


def check_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def whole_number(name: str, value: Any, least: int, greatest: int) -> int:
    """As a plain int, since NumPy's integers overflow."""
    check_type(name, value, Integral, "a whole number")
    if not least <= value <= greatest:
        raise ValueError(f"{name} must be from {least:,} to {greatest:,}, not {value}")
    return int(value)


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
