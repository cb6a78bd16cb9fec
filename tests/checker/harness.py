"""Steps and records for tests. Points are complex numbers with one-letter names."""

import cmath
import json
import math
from dataclasses import dataclass
from fractions import Fraction

from tgfast.checker import ProofError
from tgfast.checker.fields import Step
from tgfast.checker.figure import Figure
from tgfast.checker.measurements import DERIVED_TOLERANCE, require_true
from tgfast.checker.rules import check_derivation
from tgfast.language import fact_to_json
from tgfast.language.facts import Predicate, Relation


def polar(degrees, radius=1.0):
    return cmath.rect(radius, math.radians(degrees))


def meet(a, b, c, d):
    """Line AB ∩ line CD."""
    return a + (b - a) * ((c - a) / (d - c)).imag / ((b - a) / (d - c)).imag


def coordinates(points):
    return {name: (float(z.real), float(z.imag)) for name, z in points.items()}


def figure_of(points):
    return Figure(coordinates(points), list(points))


def relation(of, equals=0, /, **terms):
    stated = tuple((Fraction(count), tuple(letters)) for letters, count in terms.items())
    return Relation(of, stated, Fraction(equals))


def angles(equals=0, /, **counts):
    """A sum of directed angles."""
    terms = [
        (Fraction(sign * count), (letters[1], letters[end]))
        for letters, count in counts.items()
        for sign, end in ((-1, 0), (1, 2))
    ]
    return Relation("direction", tuple(terms), Fraction(equals))


def fact(text):
    """A relation, or a predicate written like "rconst AB CD 1/2"."""
    if not isinstance(text, str):
        return text
    name, *words = text.split()
    value = Fraction(words.pop()) if name in ("aconst", "rconst") else None
    return Predicate(name, tuple("".join(words)), value)


@dataclass(frozen=True)
class Case:
    rule: str
    on: str
    points: dict
    cited: list
    fact: object
    ratio: str | None = None
    curves: str = ""

    def __str__(self):
        return f"{self.rule} {self.curves}".strip()

    def check(self):
        """The conditions. The figure is not asked about the step's fact, so only logic rejects."""
        figure = figure_of(self.points)
        cited = [fact(text) for text in self.cited]
        for premise in cited:
            assert is_true(figure, premise)
        figure.conditions.clear()
        ratio = Fraction(self.ratio) if self.ratio else None
        on = list(self.on.replace(" ", ""))
        stated = Step(fact(self.fact), self.rule, [], on, ratio, self.curves.split())
        check_derivation(figure, stated, cited)
        return list(figure.conditions)


def is_true(figure, claim):
    try:
        require_true(figure, fact(claim), DERIVED_TOLERANCE)
    except ProofError:
        return False
    return True


def step(text, rule, *cites, on=None):
    entry = {"fact": fact_to_json(fact(text)), "rule": rule, "from": list(cites)}
    return entry | {"on": list(on)} if on else entry


def record(problem, points, steps, auxiliaries=()):
    """A saved proof whose goal is its last step's fact."""
    saved = {
        "format": 1,
        "verdict": "proved",
        "problem": problem,
        "points": coordinates(points),
        "auxiliaries": [
            {"points": text.split(" = ")[0].split(", "), "text": text} for text in auxiliaries
        ],
        "goals": [steps[-1]["fact"]],
        "steps": steps,
    }
    return json.loads(json.dumps(saved))
