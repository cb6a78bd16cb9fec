"""Answering "find this angle or ratio": the values that stay the same as a figure moves."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.figure.counterexamples import exact_rows
from tgfast.figure.figure_pool import FigurePool
from tgfast.figure.program import Program
from tgfast.kernels.numeric.interpreter import Places, Reals
from tgfast.language.facts import AngleEquation, Claim, Predicate, Question, Relation
from tgfast.language.notation import describe, write_degrees
from tgfast.tolerances import EQUAL, VANISHING

_LARGEST_DENOMINATOR = 720
_FINEST = 20_000
_LARGEST_COEFFICIENT = 24  # of a quadratic equation whose root is recognised
_MOST_ANSWERS = 32
_NEIGHBOURS = 8
_AGREEING = 3
_REACH = 2e-3


class Answer(NamedTuple):
    """To all the questions of a problem."""

    text: str
    claims: list[Claim] | None  # None if a value is no simple number, which no fact can state
    values: list[float]


def answers(pool: FigurePool, questions: Sequence[Question]) -> list[Answer]:
    values = steady_values(
        pool,
        lambda points: values_of(questions, pool.problem.points, points),
        lambda value: all(map(answer, questions, value[:, None])),
    )
    found: dict[str, Answer] = {}
    for each in (answer_of(questions, value) for value in values):
        found.setdefault(each.text, each)
    return list(found.values())


def shared_answers(
    questions: Sequence[Question], names: Sequence[str], points: Places
) -> list[Answer]:
    """Those on which several of these figures agree. They must have been found independently."""
    values = values_of(questions, names, points)
    found = []
    while len(values):
        is_same = (abs(values - values[0]) < VANISHING * (1 + abs(values[0]))).all(axis=1)
        if is_same.sum() >= _AGREEING:
            found.append(answer_of(questions, np.median(values[is_same], axis=0)))
        values = values[1:][~is_same[1:]]
    return found


def steady_values(
    pool: FigurePool, measure: Callable[[Places], Reals], is_simple: Callable[[Reals], bool]
) -> list[Reals]:
    """The commonest first. Each is that of a figure that the checker finds exact."""
    figures, sampler = pool.figures.roomiest_first(), pool.sampler
    values = measure(figures.points)
    groups = defaultdict(list)
    for row in np.flatnonzero(np.isfinite(values).all(axis=1)).tolist():
        groups[(np.round(values[row] / VANISHING) + 0).tobytes()].append(row)
    likely = [
        rows
        for rows in sorted(groups.values(), key=len, reverse=True)
        if len(rows) > 1 or is_simple(values[rows[0]])
    ]
    found = []
    for rows in likely[:_MOST_ANSWERS]:
        witnesses, value = figures[np.array(rows)], np.median(values[rows], axis=0)
        starts = sampler.varied_parameters(witnesses.parameters, _NEIGHBOURS, _REACH)
        nearby = measure(sampler.settle(starts).points)
        is_kept = (abs(nearby - value) < EQUAL * (1 + abs(value))).all(axis=1)
        if 2 * is_kept.sum() > len(nearby) and _has_exact(pool, witnesses):
            found.append(value)
    return found


def values_of(questions: Sequence[Question], names: Sequence[str], points: Places) -> Reals:
    values = Program(names, goals=questions).run(np.empty((len(points), 0)), points).readings
    is_turn = np.array([question.kind.is_directed for question in questions])
    return np.where(is_turn, (values + VANISHING) % 1 - VANISHING, values)


def answer_of(questions: Sequence[Question], values: Reals) -> Answer:
    claims = [claim for claim in map(answer, questions, values[:, None]) if claim]
    text = ", ".join(map(_text, questions, values.tolist()))
    return Answer(text, claims if len(claims) == len(questions) else None, values.tolist())


def answer(question: Question, readings: Reals) -> Claim | None:
    """The claim that states the value in one figure, if that is a simple number."""
    value = float(readings[0])
    kind, names, number = question.kind, question.points, simple_fraction(value)
    if not kind.is_angle:
        if number:
            return stating(question, number)
        terms = ((Fraction(2), names[:2]), (Fraction(-2), names[2:]))
        return (
            Relation("log", terms, square) if (square := simple_fraction(value * value)) else None
        )
    return None if number is None else stating(question, number)


def stating(question: Question, value: Fraction) -> Claim:
    kind, names = question.kind, question.points
    if not kind.answer:
        return AngleEquation(((Fraction(1), names),), value)
    return Predicate(kind.answer, names, value % 1 if kind.is_directed else value)


def why_unprovable(found: Sequence[Answer]) -> str:
    return (
        f"the figures show {' or '.join(each.text for each in found)}, but no proof was found: "
        "deduction states only simple fractions, and square roots of such ratios"
    )


def why_unanswered(question: Question, one: float, other: float) -> str:
    here, elsewhere = (_decimal(question, value, 6) for value in (one, other))
    return (
        f"`{describe(question)}` has no answer: "
        f"the value varies, being {here} here and {elsewhere} elsewhere"
    )


def _has_exact(pool: FigurePool, figures: Batch) -> bool:
    return next(exact_rows(pool.problem, figures), None) is not None


def simple_fraction(value: float) -> Fraction | None:
    """A finer fraction must fit better, or any number would pass for one."""
    for largest, tolerance in ((_LARGEST_DENOMINATOR, EQUAL / 10), (_FINEST, EQUAL / 1000)):
        if abs(value) < largest:
            fraction = Fraction(value).limit_denominator(int(largest / max(abs(value) / 10, 1)))
            if abs(fraction - value) < tolerance * max(abs(value), 1):
                return fraction
    return None


def exact_text(value: float, unit: str = "") -> str:
    """As the native language reads it, unless it begins with `≈`."""
    if (number := simple_fraction(value)) is not None:
        return write_degrees(number / 180) if unit else str(number)
    if not unit and (surd := _surd(abs(value))):
        return surd if value > 0 else f"-({surd})" if " " in surd and surd[0] != "(" else f"-{surd}"
    return f"≈ {value:.10g}{unit}"


def _text(question: Question, value: float) -> str:
    if not question.kind.is_angle:
        return exact_text(value)
    if (number := simple_fraction(value)) is None:
        return f"≈ {_decimal(question, value, 10)}"
    return write_degrees(number)


def _decimal(question: Question, value: float, digits: int) -> str:
    return f"{value * 180:.{digits}g}°" if question.kind.is_angle else f"{value:.{digits}g}"


def _surd(value: float) -> str | None:
    """As (p + q√d)/r, if it is the root of a small quadratic equation."""
    sizes = range(1, _LARGEST_COEFFICIENT + 1)
    shifts = [
        Fraction(0),
        *(Fraction(sign * b, 2 * a) for a, b, sign in product(sizes, sizes, (1, -1))),
    ]
    for shift in dict.fromkeys(shifts):
        square = Fraction((value - shift) ** 2).limit_denominator(
            4 * _LARGEST_COEFFICIENT**2 if shift else _LARGEST_DENOMINATOR
        )
        is_small = not shift or (shift * shift - square).denominator <= _LARGEST_COEFFICIENT
        if (
            square
            and is_small
            and abs(square - (value - shift) ** 2) < EQUAL / 100 * max(1, value * value / 100)
        ):
            radicand = square.numerator * square.denominator
            root = max(n for n in range(1, math.isqrt(radicand) + 1) if radicand % (n * n) == 0)
            if root * root == radicand:
                return None
            factor = Fraction(root, square.denominator)
            below = math.lcm(shift.denominator, factor.denominator)
            text = f"{factor * below}√{radicand // root**2}".replace("1√", "√", factor * below == 1)
            if shift < 0:
                text = f"{text} - {-shift * below}"
            elif shift:
                text = f"{shift * below} {'+' if value > shift else '-'} {text}"
            return text if below == 1 else f"({text})/{below}" if shift else f"{text}/{below}"
    return None
