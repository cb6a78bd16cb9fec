"""A proof by computation: written out if its coordinates are short, and else only measured."""

import cmath
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tgfast.language.facts import Points, Question
from tgfast.language.names import spelled
from tgfast.language.notation import describe
from tgfast.language.problem import Problem
from tgfast.report.document import Link, Math, Part, Prose, Sentence, Solution, in_a_row

Computation = Mapping[str, Any]  # one that the checker has accepted

_MOST_TERMS = 60  # of a polynomial that may still have short factors
_LONGEST_FORMULA = 120  # characters
_LONGEST_IN_ALL = 1600
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def size_of(computation: Computation) -> str:
    terms = [term for text in _polynomials(computation) for term in _terms(text)]
    powers = (re.findall(r"[a-z][0-9]*(?:\^([0-9]+))?", term) for term in terms)
    degree = max(sum(int(power or 1) for power in each) for each in powers)
    roots = [root for root in computation["roots"] if root["of"] != "i^2 + 1"]
    counts = [_counted(len(computation["parameters"]), "parameter")]
    counts += [_counted(len(roots), "root")] * bool(roots)
    return (
        f"a computation in {' and '.join(counts)}, "
        f"with {_counted(len(terms), 'term')} of degree up to {degree}"
    )


def write_values(
    problem: Problem, points: Points, values: Sequence[Sequence[str]]
) -> Iterator[str]:
    """What a computation shows of the questions whose answers no fact states."""
    questions = (goal for goal in problem.goals if isinstance(goal, Question))
    for question, coefficients in zip(questions, values, strict=True):
        a, b, c, d = (complex(*points[name]) for name in _sides(question.points))
        turn, asked = cmath.phase((d - c) / (b - a)), describe(question).removeprefix("find ")
        degrees = math.degrees(turn % math.pi if question.kind.is_directed else abs(turn))
        value = f"{degrees:.8g}°" if question.kind.is_angle else f"{abs((b - a) / (d - c)):.8g}"
        terms = [f"{int(n)}*x^{k}" for k, n in enumerate(coefficients) if int(n)][::-1]
        text = re.sub(r"\b1\*(?!x\^0)|\*x\^0\b|\^1\b", "", " + ".join(terms)).replace("+ -", "- ")
        square = "the square of its cosine" if question.kind.is_angle else "its square"
        yield f"{asked} ≈ {value}, and {square} is a root of {_pretty(text)}"


def _sides(points: tuple[str, ...]) -> tuple[str, ...]:
    return points if len(points) == 4 else (points[1], points[0], points[1], points[2])


def written_out(computation: Computation) -> Solution | None:
    """Each point with its conjugate, in factors, unless that would be long."""
    if any(len(_terms(text)) > _MOST_TERMS for text in _polynomials(computation)):
        return None
    names = (*(root["name"] for root in computation["roots"]), *computation["parameters"], "_")
    points = {
        name: [_factored(number, names) for number in pair]
        for name, pair in computation["points"].items()
    }
    roots = {root["name"]: _pretty(root["of"]) for root in computation["roots"]}
    lengths = [len(text) for each in (*points.values(), roots.values()) for text in each]
    if max(lengths) > _LONGEST_FORMULA or sum(lengths) > _LONGEST_IN_ALL:
        return None
    parameters = [[Math(_pretty(name))] for name in computation["parameters"]]
    values = (" for some values of ", *in_a_row(parameters)) if parameters else ()
    opening: list[Prose] = [
        ("Use complex numbers. Up to a similarity, the points are as follows", *values, ".")
    ]
    for root in computation["roots"]:
        if (name := root["name"]) != "i":
            # The conditions say which is meant if the equation has a parameter.
            is_constant = (
                computation["parameters"].keys().isdisjoint(re.findall(r"\w+", root["of"]))
            )
            value = f" ≈ {_decimal(*root['near'])}" * is_constant
            named, equation = Math(_pretty(name) + value), Math(f"{roots[name]} = 0")
            opening.append(("Here ", named, " satisfies ", equation, "."))
    rows = tuple(
        Link((Math(spelled(name)),), (Math(f"= {z}"),), ("with conjugate ", Math(w)))
        for name, (z, w) in points.items()
    )
    closing = ("Substituting these turns each hypothesis and each goal into an identity.",)
    return Solution(tuple(opening), (Part((Sentence((), rows),)),), (closing,))


def summarised(computation: Computation) -> Solution:
    sentence = (
        f"The proof is {size_of(computation)}. Its coordinates are too long to print, and are in "
        "the saved proof. Substituting them turns each hypothesis and each goal into an identity."
    )
    return Solution(((sentence,),), ())


def _factored(number: Sequence[str], names: tuple[str, ...]) -> str:
    from flint import fmpz_mpoly, fmpz_mpoly_ctx  # only a computation needs it

    ring, sides = fmpz_mpoly_ctx.get(names, "deglex"), []
    sign = 1
    for text in number:
        content, factors = fmpz_mpoly(text, ring).factor()
        sign *= -1 if content < 0 else 1
        parts = [str(abs(content))] if abs(content) != 1 or not factors else []
        for factor, power in sorted(factors, key=lambda each: (len(each[0]), str(each[0]))):
            parts.append(
                (f"({factor})" if len(factor) > 1 else str(factor)) + f"^{power}" * (power > 1)
            )
        sides.append(parts)
    upper, under = ("*".join(parts) for parts in sides)
    if under != "1":
        upper += f"/({under})" if len(sides[1]) > 1 else f"/{under}"
    elif sign > 0 and len(sides[0]) == 1 and upper.endswith(")"):
        upper = upper[1:-1]
    return _pretty("-" * (sign < 0) + upper)


def _decimal(x: float, y: float) -> str:
    parts = [f"{n:.5g}{unit}" for n, unit in ((x, ""), (y, "i")) if abs(n) > 1e-9 * abs(x + 1j * y)]
    return " + ".join(parts).replace("+ -", "- ").replace("-", "−")


def _pretty(text: str) -> str:
    text = re.sub(r"(?<=[a-z])[0-9]+", lambda digits: digits[0].translate(_LOWERED), text)
    text = re.sub(r"\^([0-9]+)", lambda power: power[1].translate(_RAISED), text)
    return re.sub(r"(?<=[a-z₀-₉])\*(?=[a-z])", "·", text).replace("*", "").replace("-", "−")


def _polynomials(computation: Computation) -> Iterator[str]:
    return (text for pair in computation["points"].values() for number in pair for text in number)


def _terms(text: str) -> list[str]:
    return re.split(" [+-] ", text)


def _counted(count: int, noun: str) -> str:
    return f"{f'{count:,}' if count else 'no'} {noun}{'s' * (count != 1)}"
