from fractions import Fraction

import pytest

from tgfast.language.directed_angles import to_fact, turning
from tgfast.language.facts import AngleEquation, Predicate, Relation

POINTS = {"A": (0.0, 2.0), "B": (-1.0, 0.0), "C": (1.0, 0.0), "M": (0.0, 0.0)}
MIRRORED = {name: (-x, y) for name, (x, y) in POINTS.items()}


def equation(degrees, **angles):
    terms = tuple((Fraction(coefficient), tuple(name)) for name, coefficient in angles.items())
    return AngleEquation(terms, Fraction(degrees, 180))


def test_a_fact_is_unchanged():
    fact = Predicate("cong", tuple("ABAC"))
    assert to_fact(fact, POINTS) is fact


def test_turning_follows_the_orientation():
    assert turning(POINTS, "B", "A", "C") == 1
    assert turning(MIRRORED, "B", "A", "C") == -1


def test_rounding_does_not_choose_the_sign_of_a_flat_angle():
    assert turning({**POINTS, "M": (0.0, -1e-15)}, "B", "M", "C") == 1


@pytest.mark.parametrize(
    ("claim", "points", "expected"),
    [
        (equation(60, BAC=1), POINTS, "aconst A B A C 1/3"),
        (equation(60, BAC=1), MIRRORED, "aconst A B A C 2/3"),
        (equation(120, BAC=2), POINTS, "aconst A B A C 1/3"),
        (equation(120, BAC=1, CAB=1), POINTS, "aconst A B A C 1/3"),
        (equation(90, AMB=1), POINTS, "perp M A M B"),
        (equation(0, ABC=1, ACB=-1), POINTS, "eqangle B A B C C B C A"),
        (equation(0, BAM="1/2", MAC="-1/2"), POINTS, "eqangle A B A M A M A C"),
        (equation(180, AMB=1, AMC=1), POINTS, "eqangle M A M B M A M C"),
    ],
)
def test_simple_equations_become_predicates(claim, points, expected):
    assert str(to_fact(claim, points)) == expected


def test_other_equations_become_relations_with_integer_coefficients():
    fact = to_fact(equation(90, BAC="1/2", ABC=1), POINTS)
    terms = ((1, ("A", "B")), (1, ("A", "C")), (-2, ("B", "C")))
    assert fact == Relation("direction", terms, Fraction(0))
