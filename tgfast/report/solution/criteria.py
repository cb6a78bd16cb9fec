"""The equations that would show a fact: any test for a line, a circle or similar triangles."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Fact, Predicate
from tgfast.language.incidence import Incidence
from tgfast.proof.steps import CHASES, Step
from tgfast.report.solution.expressions import Lines
from tgfast.report.solution.fact_kinds import corresponding, kind_of, rotations, tables_of
from tgfast.tolerances import DISTINCT

_MOST_THIRDS = 3
Test = list[Fact]  # premises that together give a fact


def tests_for(figure: ProofFigure, fact: Fact, rule: str, on: Sequence[str]) -> list[Test]:
    """Sets of equations, any of which gives the fact by this rule. Empty for other rules."""
    kind, points = kind_of(fact), fact.points
    tests: list[Test] = []
    if (
        kind == "coll"
        and len(points) == 3
        and rule in ("same direction", "definition", *CHASES.values())
    ):
        tests = [[Predicate("para", (a, b, a, c))] for a, b, c in rotations(points)]
    elif kind == "cyclic" and len(points) == 4 and rule in ("inscribed angles", "definition"):
        pairs = [((points[0], b), (c, d)) for b, c, d in rotations(points[1:])]
        for (a, b), (c, d) in pairs + [pair[::-1] for pair in pairs]:
            tests.append([Predicate("eqangle", (c, a, c, b, d, a, d, b))])
    elif rule == "isosceles":
        o, a, b = on
        tests = [[Predicate("eqangle", (a, o, a, b, b, a, b, o))]]
    elif kind == "simtri" and rule.startswith(("similar by", "definition")):
        tests = _similarity_tests(figure, tuple(on) or points, rule.split()[-1])
    elif tables_of(fact) and rule in ("definition", *CHASES.values()):
        return [[fact]]
    return [test for test in tests if all(_is_proper(figure, premise) for premise in test)]


def _similarity_tests(figure: ProofFigure, points: tuple[str, ...], test: str) -> list[Test]:
    angles, sides, *ratios = zip(*corresponding(figure, points), strict=True)
    if test in ("SAS", "SSA"):
        angle = angles[test == "SSA"]
        legs = [Predicate("cong", (a, b, a, c)) for a, b, c in (points[:3], points[3:])]
        are_legs = test == "SAS" and {*points[:3]} != {*points[3:]} and is_even(figure, legs[0])
        tests: list[Test] = [[angle, *legs]] * are_legs
        tests[:0] = [[angle, sides[0], sides[2]]] * is_even(figure, sides[0])
        return [*tests, *([angle, ratio[0]] for ratio in ratios)]
    pairs = ((0, 1), (0, 2), (1, 2))
    if test == "SSS":
        return [[*sides], *([form[i], form[j]] for i, j in pairs for form in ratios)]
    return [[angles[i], angles[j]] for i, j in pairs]


def is_even(figure: ProofFigure, fact: Fact) -> bool:
    """Whether two segments are equal in the figure."""
    a, b, x, y = map(figure.points.__getitem__, fact.points)
    return math.isclose(math.dist(a, b), math.dist(x, y), rel_tol=DISTINCT)


def _is_proper(figure: ProofFigure, fact: Fact) -> bool:
    return all(map(figure.apart, fact.points[::2], fact.points[1::2]))


def known_rims(
    steps: Iterable[Step], own: Step, given: Incidence
) -> Iterator[tuple[str, list[str]]]:
    """Centres with three points of their circles: those that these steps use, and given ones."""
    if own.rule == "centre on radius":
        centre, *_, a, b = own.instance["on"]
        for third in sorted(given.rim(centre, a).difference(own.fact.points))[:_MOST_THIRDS]:
            yield centre, [a, b, third]
    for step in steps:
        if step.rule == "central angle" or (step.citation and "tangent" in step.citation.name):
            on = (
                step.citation.roles
                if step.citation
                else dict(zip("OABC", step.instance["on"], strict=True))
            )
            if on.keys() >= {*"OABC"}:
                yield on["O"], [on[role] for role in "ABC"]


def tangent_tests(fact: Fact, centre: str, rim: Sequence[str], lines: Lines) -> Iterator[Fact]:
    """A line is perpendicular to a radius if it makes the inscribed angle with a chord."""
    for radius, line in permutations((fact.points[:2], fact.points[2:])):
        for t in (point for point in rim if {centre, point} <= {*lines.through(*radius)}):
            if t in lines.through(*line):
                x = next(point for point in line if lines.apart(point, t))
                for a, b in permutations([point for point in rim if point != t]):
                    yield Predicate("eqangle", (t, x, t, a, b, t, b, a))
