"""Figures that satisfy all of a construction's seed facts, on the wrong branch."""

import math

import pytest
from checker.harness import meet, polar, record, step

from tgfast.checker import ProofError, check_proof
from tgfast.language.constructions import CONSTRUCTIONS

RIGHT = {"A": 0, "B": 4, "C": 3j}  # with its incentre at 1 + i, and excentres at 6 + 6i, -2 + 2i
SEGMENT = {"A": 0, "B": 3}
ARC = {"A": 1, "B": 1j, "O": 0}
SECANT = {"A": -9 + 3j, "B": 9 + 3j, "O": 0, "D": 5}
CROSSING = {"O": 0, "A": -5, "Q": 8, "B": 13}
APART = {"O": 0, "A": 1, "Q": 4, "B": 5}  # inner tangents touch at ±60°, outer ones at ±90°
UPPER = {"X": 1j, "Y": 4 + 1j}
INNER = {"X": polar(60), "Y": 4 - polar(60)}
TRISECTED = {"A": 4, "B": 0, "C": 3j}
# The circle about O has radius 5, and C is the corner of the axes.
CORNER = {"A": 7, "B": 7j, "C": 0, "O": 3 + 3j}


def corner_circle(t, way):
    """About t + ti. Its contact with the circle about O is towards or away from that centre."""
    return {"X": t, "Y": t * 1j, "Z": 3 + 3j + way * polar(45, 5), "I": t + t * 1j}


def on_hypotenuse(degrees):
    return meet(0, polar(degrees), 4, 3j)


ROOT = math.sqrt(2)
WRONG = [
    ("Triangle", {}, {"A": 0, "B": 1, "C": 3}),
    ("IsoscelesTriangle", {}, {"A": 0, "B": 1, "C": -1}),
    ("DoubleSideTriangle", {}, {"A": 0, "B": 1, "C": 2}),
    ("AcuteTriangle", {}, {"A": 0, "B": 4, "C": 2 + 1j}),
    ("BaseAcuteTriangle", {}, {"A": 0, "B": 4, "C": 2 - 1j}),
    ("BaseAcuteTriangle", {}, {"A": 0, "B": 4, "C": 2 + 3j}),
    ("Trapezoid", {}, {"A": 0, "B": 4, "C": 1 + 1j, "D": 2 + 1j}),
    ("RightTrapezoid", {}, {"A": 0, "B": 4, "C": -1 + 1j, "D": 1j}),
    ("IsoscelesTrapezoid", {}, {"A": 0, "B": 4, "C": 3 + 1j, "D": -1 + 1j}),
    ("IsoscelesTrapezoid", {}, {"A": 0, "B": 4, "C": 1 + 1j, "D": 3 + 1j}),
    ("SplitSegment", {}, {"X": 4} | SEGMENT),
    ("AnyPoint", SEGMENT, {"X": 4}),
    ("OnRay", SEGMENT, {"X": -1}),
    ("OnOppositeRay", SEGMENT, {"X": 1}),
    ("InCenter", RIGHT, {"X": 6 + 6j}),
    ("ExCenter", RIGHT, {"X": 1 + 1j}),
    ("ExCenter", RIGHT, {"X": -2 + 2j}),
    ("InCircle", RIGHT, {"X": 2.4 + 1.2j, "Y": 6j, "Z": 6, "I": 6 + 6j}),
    ("ExCircle", RIGHT, {"X": 1.6 + 1.8j, "Y": 1j, "Z": 1, "I": 1 + 1j}),
    ("AnyArc", ARC, {"X": polar(100)}),
    ("MidArc", ARC, {"X": polar(225)}),
    ("IntersectLineCircleOn", {"A": 3, "B": 1j, "O": 0}, {"X": 1j + 1e-12}),
    ("IntersectLineCircleOff", SECANT, {"X": 4 + 3j, "Y": -4 + 3j}),
    ("IntersectCircleCircle", CROSSING, {"X": 4 - 3j, "Y": 4 + 3j}),
    ("IntersectCircleCircle", CROSSING, {"X": 4 + 3j, "Y": 4 + 3j}),
    ("OnBisector", TRISECTED, {"X": 1 - 1j}),
    ("OnExternalBisector", TRISECTED, {"X": 1 + 1j}),
    ("Translate", {"P": 1j} | SEGMENT, {"X": -3 + 1j}),
    ("IsoscelesTrapezoidPoint", SEGMENT | {"C": 2 + 1j}, {"X": -1 + 1j}),
    ("TurnLeft", SEGMENT, {"X": -3j}),
    ("TurnRight", SEGMENT, {"X": 3j}),
    ("TrisectSegment", SEGMENT, {"X": 3, "Y": 6}),
    ("TrisectAngle", TRISECTED, {"X": on_hypotenuse(150), "Y": on_hypotenuse(300)}),
    ("TangentPoints", {"P": 2, "O": 0, "A": 1}, {"X": polar(60), "Y": polar(60)}),
    ("CommonTangent", APART, INNER),
    ("CommonTangents", APART, UPPER | {"Z": polar(-60), "W": 4 - polar(-60)}),
    ("CommonTangents", APART, UPPER | {"Z": 1j, "W": 4 + 1j}),
    ("InnerTangents", APART, UPPER | {"Z": polar(-60), "W": 4 - polar(-60)}),
    ("InversePoint", {"P": 2, "O": 0, "A": 1j}, {"X": -0.5}),
    ("SpiralPoint", {"P": 2, "O": 0, "A": 1, "B": 1j}, {"X": -2j}),
    ("TurnedPoint", {"P": 3, "O": 2, "A": 1, "B": 0, "C": 1j}, {"X": 2 - 1j}),
    ("TurnLeftBy", {"O": 0, "P": 1}, {"X": polar(220)}),
    ("TurnRightBy", {"O": 0, "P": 1}, {"X": polar(140)}),
    ("SquareOnLeft", SEGMENT, {"X": 3 - 3j, "Y": -3j}),
    ("NearestTouch", APART, {"X": -1}),
    ("CornerCircle", CORNER, corner_circle((3 * ROOT - 5) / (ROOT - 1), -1)),
    ("CornerCircle", CORNER, corner_circle((3 * ROOT + 5) / (ROOT - 1), 1)),
]


def clause(name):
    entry = CONSTRUCTIONS[name]
    inputs = ", ".join([*entry.inputs.split(), *["40"] * bool(entry.value)])
    return f"{', '.join(entry.outputs.split())} = {name}({inputs})"


def test_every_branch_is_tampered_with():
    with_branch = {name for name, entry in CONSTRUCTIONS.items() if entry.branch}
    assert {name for name, _, _ in WRONG} == with_branch


@pytest.mark.parametrize("is_auxiliary", [False, True])
@pytest.mark.parametrize(("name", "inputs", "outputs"), WRONG, ids=[row[0] for row in WRONG])
def test_a_wrong_branch_is_rejected(name, inputs, outputs, is_auxiliary):
    given = {"U": 0.5, "V": 0.7j} | inputs
    actions = [f"{point} = Free()" for point in given] + [clause(name)] * (not is_auxiliary)
    problem = "\n".join([*actions, "prove cong(UV, VU)"])
    steps = [step("cong UV VU", "definition")]
    saved = record(problem, given | outputs, steps, [clause(name)] * is_auxiliary)
    with pytest.raises(ProofError, match=rf"`.* = {name}\(.*it needs `.*false in the figure"):
        check_proof(saved)
