import math

import pytest
from checker.harness import record, step

from tgfast.checker import ProofError, check_proof

# ABC has a right angle at A, and D completes the rectangle, but only by their coordinates.
PROBLEM = "A, B, C, D = Quadrilateral()\nprove cong(AB, BA)"
POINTS = {"A": 0, "B": 4, "C": 3j, "D": 4 + 3j}
TRISECTOR = math.tan(math.pi / 6)


def with_auxiliaries(texts, points):
    return record(PROBLEM, POINTS | points, [step("cong AB BA", "definition")], texts.split("; "))


@pytest.mark.parametrize(
    ("texts", "points"),
    [
        ("X = Free()", {"X": 1j}),
        ("X = OnBisector(B, A, C)", {"X": 2 + 2j}),
        ("X = ExtendEqual(A, B); Y = MidPoint(X, C)", {"X": 8, "Y": 4 + 1.5j}),
        ("X = CircumscribedCircle(A, B, C)", {"X": 2 + 1.5j}),
        ("X = InCenter(A, B, C)", {"X": 1 + 1j}),
        ("X = OnCircumcircle(A, B, C), OnBisector(B, A, C)", {"X": 3.5 + 3.5j}),
        ("X = OnCircumcircle(A, B, C), OnParallel(C, A, B)", {"X": 4 + 3j}),
        ("X = OnCircumcircle(A, B, C), OnLine(B, D)", {"X": 4}),
        ("X, Y = IntersectLineCircleOff(A, B, A, C)", {"X": -3, "Y": 3}),
        ("X = OnLine(A, B), OnCircle(A, C)", {"X": -3}),
        ("X = OnLine(A, B), OnCircle(A, C)", {"X": 3}),
        ("X = ExCenter(A, B, C)", {"X": 6 + 6j}),
        ("X, Y, Z, I = InCircle(A, B, C)", {"X": 1.6 + 1.8j, "Y": 1j, "Z": 1, "I": 1 + 1j}),
        (
            "X, Y = TrisectAngle(B, A, C)",
            {
                "X": (1 + TRISECTOR * 1j) * 12 / (3 + 4 * TRISECTOR),
                "Y": (TRISECTOR + 1j) * 12 / (3 * TRISECTOR + 4),
            },
        ),
    ],
)
def test_a_definition_is_accepted(texts, points):
    assert check_proof(with_auxiliaries(texts, points))


@pytest.mark.parametrize(
    ("texts", "points", "reason"),
    [
        ("X = OnLine(A, D), OnLine(B, C), OnPerpBisector(A, B)", {"X": 2 + 1.5j}, "more than"),
        ("X = MidPoint(A, D), OnLine(B, C)", {"X": 2 + 1.5j}, "more than"),
        ("X = OnLine(A, B), OnParallel(A, C, D)", {"X": 9}, "do not cross"),
        ("X = OnLine(C, D), OnCircle(A, C)", {"X": 1e-9 + 3j}, "coincide|do not cross"),
        # The error of so small a step from the point of contact is within the tolerance.
        ("X = OnLine(C, D), OnCircle(A, C)", {"X": 1e-4 + 3j}, "do not cross"),
        (
            "X = Parallelogram(B, A, C); Y = OnPerpBisector(X, D)",
            {"X": 4 + 3j, "Y": 9},
            "does not depend",
        ),
        ("D = Parallelogram(B, A, C)", {}, "new names|already|twice"),
        ("X = Free(); X = MidPoint(A, B)", {"X": 2}, "new names|already|twice"),
        ("X = MidPoint(A, Y); Y = Free()", {"X": 1, "Y": 2}, "Y"),
    ],
)
def test_more_than_a_definition_is_rejected(texts, points, reason):
    with pytest.raises(ProofError, match=f"auxiliary.*({reason})"):
        check_proof(with_auxiliaries(texts, points))
