"""The premises of the plain rules, in the several forms of which the briefest is shown."""

from collections.abc import Sequence

from tgfast.checker.interface import ProofFigure
from tgfast.language.facts import Fact, Predicate
from tgfast.proof.steps import CHASES
from tgfast.report.solution.loci import kind_of, tables_of

Test = list[Fact]


def tests_for(figure: ProofFigure, fact: Fact, rule: str, on: Sequence[str]) -> list[Test]:
    """Sets of equations, any of which gives the fact by this rule. Empty for other rules."""
    kind, points = kind_of(fact), fact.points
    tests: list[Test] = []
    if kind == "coll" and len(points) == 3 and rule in ("same direction", "definition"):
        tests = [[Predicate("para", (a, b, a, c))] for a, b, c in _rotations(points)]
    elif kind == "cyclic" and len(points) == 4 and rule in ("inscribed angles", "definition"):
        pairs = [((points[0], b), (c, d)) for b, c, d in _rotations(points[1:])]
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


def _rotations(points: Sequence[str]) -> list[tuple[str, ...]]:
    return [(*points[i:], *points[:i]) for i in range(len(points))]


def _is_proper(figure: ProofFigure, fact: Fact) -> bool:
    return all(map(figure.apart, fact.points[::2], fact.points[1::2]))


def _similarity_tests(figure: ProofFigure, points: tuple[str, ...], test: str) -> list[Test]:
    is_alike = figure.turn(*points[:3]) == figure.turn(*points[3:])
    angles: list[Fact] = []
    sides: list[Fact] = []
    ratios: list[list[Fact]] = []  # at each corner, in two forms
    for (a, b, c), (x, y, z) in zip(_rotations(points[:3]), _rotations(points[3:]), strict=True):
        angles.append(
            Predicate("eqangle", (a, b, a, c, x, *((y, x, z) if is_alike else (z, x, y))))
        )
        sides.append(Predicate("cong", (a, b, x, y)))
        forms = ((a, b, a, c, x, y, x, z), (a, b, x, y, a, c, x, z))
        ratios.append([Predicate("eqratio", form) for form in forms])
    if test in ("SAS", "SSA"):
        angle = angles[test == "SSA"]
        return [[angle, sides[0], sides[2]], *([angle, ratio] for ratio in ratios[0])]
    pairs = ((0, 1), (0, 2), (1, 2))
    if test == "SSS":
        return [sides, *([ratios[i][form], ratios[j][form]] for i, j in pairs for form in (0, 1))]
    return [[angles[i], angles[j]] for i, j in pairs]
