import math
import random
from dataclasses import replace
from fractions import Fraction
from itertools import chain

import pytest
from checker.harness import Case, figure_of, is_true, polar
from checker.instances import DEGENERATE, TRUE

from tgfast.checker import ProofError
from tgfast.checker.equations import Equation
from tgfast.checker.measurements import equation_error
from tgfast.checker.rules import THEOREMS

CURVES = ["line", "circle", "arc", "apollonius", "perpendicular"]
# Figures full of coincidences. In each, two names share a position.
CROWDED = [
    [0, 1, 2, 3, 1j, 1 + 1j, 2 + 1j, 2j, 1 + 2j, 1],
    [0, *(polar(60 * k) for k in range(6)), polar(30, math.sqrt(3) / 2), polar(90), 1],
]


def test_every_theorem_has_a_true_instance():
    assert {case.rule for case in TRUE} == set(THEOREMS)


@pytest.mark.parametrize("case", TRUE, ids=str)
def test_a_true_instance_is_accepted(case):
    case.check()
    assert is_true(figure_of(case.points), case.fact)


@pytest.mark.parametrize("case", [case for case in TRUE if case.cited], ids=str)
def test_every_premise_is_needed(case):
    for dropped in case.cited:
        with pytest.raises(ProofError, match="does not follow"):
            replace(case, cited=[fact for fact in case.cited if fact != dropped]).check()


@pytest.mark.parametrize("case", TRUE, ids=str)
def test_a_theorem_gives_only_its_conclusion(case):
    points = case.points | {"u": 20, "v": 20 + 1j}
    with pytest.raises(ProofError, match="conclusion"):
        replace(case, points=points, fact=f"cong uv u{case.on[0]}").check()


@pytest.mark.parametrize(("case", "reason"), DEGENERATE, ids=str)
def test_a_degenerate_instance_is_rejected(case, reason):
    with pytest.raises(ProofError, match=reason):
        case.check()


def test_an_instance_has_one_point_a_slot():
    with pytest.raises(ProofError, match="must list 3 points"):
        replace(TRUE[0], on="AB").check()


def test_a_cited_same_joins_the_slots():
    points = {"A": 0, "X": 0, "B": 4, "C": 3j}
    squares = next(case.fact for case in TRUE if case.on == "AB AC")
    case = Case("Pythagoras", "AB XC", points, ["perp AB XC", "same AX"], squares)
    assert case.check() == []
    with pytest.raises(ProofError, match="coincide"):
        replace(case, cited=["perp AB XC"]).check()


class Oracle:
    """Grants every premise that is true in the figure."""

    def __init__(self, figure):
        self.figure = figure

    def follows(self, claim):
        if isinstance(claim, Equation):
            return equation_error(self.figure, claim) < 1e-9
        return is_true(self.figure, claim)


def random_instances(slots, draw):
    for positions in CROWDED:
        oracle = Oracle(figure_of(dict(zip("ABCDEFGHIJ", positions, strict=True))))
        for _ in range(1500):
            pool = draw.sample("ABCDEFGHIJ", draw.choice([4, 5, 10]))
            triangles = [point for _ in slots[::3] for point in draw.sample(pool, 3)]
            on = draw.choice([triangles, draw.choices(pool, k=len(triangles))])
            yield oracle, on[: len(slots)]


def altered_instances(name, draw):
    """Chance finds no large configuration. So merge points of a true one, or make them twins."""
    for case in (case for case in TRUE if case.rule == name):
        twins = {point.lower(): position for point, position in case.points.items()}
        oracle = Oracle(figure_of(case.points | twins))
        for _ in range(200):
            on = list(case.on.replace(" ", ""))
            for _ in range(draw.randrange(4)):
                on[draw.randrange(len(on))] = draw.choice([str.upper, str.lower])(draw.choice(on))
            yield oracle, on


@pytest.mark.parametrize("name", THEOREMS)
def test_true_premises_give_true_conclusions_in_crowded_figures(name):
    """A missing side condition shows here, as slots repeat and points coincide or line up."""
    theorem, draw, applied = THEOREMS[name], random.Random(name), 0
    for oracle, on in chain(random_instances(theorem.slots, draw), altered_instances(name, draw)):
        ratio, curves = Fraction(draw.choice([1, 1, 2])), draw.choices(CURVES, k=2)
        try:
            conclusions = theorem.conclusions(oracle.figure, oracle, on, ratio, curves)
        except ProofError:
            continue
        applied += 1
        assert all(map(oracle.follows, conclusions)), on
    assert applied
