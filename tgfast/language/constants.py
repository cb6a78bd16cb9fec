"""Numbers in text: exact constants, angles and coordinates, all of bounded size."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tgfast.language.errors import InputError
from tgfast.language.limits import MAX_COORDINATE, MAX_DIGITS
from tgfast.language.names import shortened

DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_RATIONAL = re.compile(rf"([+-]?{DECIMAL})(?:/({DECIMAL}))?")
_TOO_LARGE = f"a constant may have at most {MAX_DIGITS} digits above and below the fraction bar"

# A constant within the limit gains a few digits when it is written in degrees.
WORKING_DIGITS = MAX_DIGITS + 4


def bounded(value: Fraction, digits: int = MAX_DIGITS) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= 10**digits:
        raise InputError(_TOO_LARGE)
    return value


def parse_rational(text: str) -> Fraction:
    """An integer, a decimal or a quotient. No exponents: a short one could fill the memory."""
    match = _RATIONAL.fullmatch(text)
    if not match:
        raise InputError(f"`{shortened(text)}` is not a number such as 3, 1.5 or 2/3")
    if len(text) > 3 * WORKING_DIGITS:
        raise InputError(_TOO_LARGE)
    denominator = Fraction(match[2] or 1)
    if denominator == 0:
        raise InputError(f"`{text}` divides by zero")
    return bounded(Fraction(match[1]) / denominator, WORKING_DIGITS)


def parse_angle(text: str, bare_unit: Fraction) -> Fraction:
    """`60o`, `60°` or `1pi/3` as a multiple of π. A bare number counts in `bare_unit`."""
    text = text.lower().replace("π", "pi")
    if text.endswith(("o", "°")):
        return parse_rational(text[:-1]) / 180
    factor, pi, divisor = text.partition("pi")
    if not pi:
        return parse_rational(text) * bare_unit
    if divisor[:1] not in ("", "/"):
        raise InputError(f"`{shortened(text)}` is not an angle such as 60o or 1pi/3")
    factor = factor.removesuffix("*")
    return parse_rational((factor + "1" if factor in ("", "+", "-") else factor) + divisor)


def with_degrees_attached(words: Sequence[str]) -> list[str]:
    """`60 °` at the end, as one word."""
    return [*words[:-2], "".join(words[-2:])] if words and words[-1] == "°" else list(words)


def parse_coordinate(text: str) -> float:
    """A decimal comma is read, unless it could as well set off thousands."""
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text):
        raise InputError(f"`{text}` may mean {text.replace(',', '.')} or {text.replace(',', '')}")
    number = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text, count=1)
    if not re.fullmatch(rf"[+-]?{DECIMAL}(?:[eE][+-]?[0-9]+)?", number):
        raise InputError(f"`{shortened(text)}` is not a coordinate such as -1.25")
    if abs(float(number)) > MAX_COORDINATE:
        raise InputError(f"a coordinate may be at most {MAX_COORDINATE:g} in size")
    return float(number)
