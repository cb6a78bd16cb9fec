"""Answering "find this angle or ratio" with a simple number that the figures suggest."""

from collections import Counter
from fractions import Fraction

from tgfast.kernels.drawing import EQUAL, Reals
from tgfast.language.facts import AngleEquation, Claim, Predicate, Question, Relation
from tgfast.language.notation import describe

_LARGEST_DENOMINATOR = 720
_FIGURES_READ = 48
# The answer may differ between configurations, but must be that of this share of the figures.
_LEAST_SHARE = 1 / 8
_LEAST_WITNESSES = 3


def answer(question: Question, values: Reals) -> Claim | None:
    """The claim that most of these independent figures support, if enough of them do."""
    values = values[:_FIGURES_READ]
    votes = Counter(claim for value in values.tolist() if (claim := _claim(question, value)))
    enough = max(min(_LEAST_WITNESSES, len(values)), _LEAST_SHARE * len(values))
    return next((claim for claim, count in votes.most_common(1) if count >= enough), None)


def why_unanswered(question: Question, values: Reals) -> str:
    start = f"`{describe(question)}` has no answer"
    measured = values[values == values]
    if not len(measured):
        return f"{start}: it uses a segment whose ends coincide"
    if question.asks != "ratio":
        measured = 180 * (measured % 1 if question.asks == "turn" else measured)
    unit = "" if question.asks == "ratio" else "°"
    one = measured[0]
    other = measured[abs(measured - one).argmax()]
    if abs(other - one) < 1e-6 * one:
        return f"{start}: the value {one:.9g}{unit} is not a simple number"
    return f"{start}: the value varies, being {one:.6g}{unit} here and {other:.6g}{unit} elsewhere"


def _simple(value: float) -> Fraction | None:
    if not abs(value) < _LARGEST_DENOMINATOR:
        return None
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return fraction if abs(fraction - value) < EQUAL / 10 else None


def _claim(question: Question, value: float) -> Claim | None:
    names, number = question.points, _simple(value)
    if question.asks == "ratio":
        if number:
            return Predicate("rconst", names, number)
        terms = ((Fraction(2), names[:2]), (Fraction(-2), names[2:]))
        return Relation("log", terms, square) if (square := _simple(value * value)) else None
    if number is None:
        return None
    if question.asks == "turn":
        return Predicate("aconst", names, number % 1)
    return AngleEquation(((Fraction(1), names),), number)
