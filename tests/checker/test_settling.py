"""A saved figure is a little off. What a proof reads from it must be true of an exact one."""

from itertools import pairwise

import pytest
from checker.harness import figure_of, polar, record, relation, step

from tgfast.checker import ProofError, check_proof
from tgfast.checker.measurements import require_true
from tgfast.checker.newton import DEPENDENCE, settled

ONE_DEGREE = "A, B, C = Triangle()\n{}\nprove aconst(AB, AC, 1)"
CROSSING = "X = OnLine(A, B), OnLine(A, C)"


@pytest.mark.parametrize("rule", ["auxiliary", "given"])
def test_a_point_is_not_apart_from_itself(rule):
    """X is A. Saved a little away from it, it would put the lines AB and AC together."""
    steps = [
        step("coll XAB", rule),
        step("coll XAC", rule),
        step(relation("direction", AB=-180, AC=180), "angle chase", 0, 1),
        step("aconst AB AC 1/180", "divide angle", 2),
    ]
    points = {"A": 0, "B": 1, "C": polar(1, 0.9), "X": polar(0.5, 2e-7)}
    lines, auxiliaries = (CROSSING, []) if rule == "given" else ("", [CROSSING])
    with pytest.raises(ProofError, match=r"step 2 .* does not follow|no exact figure"):
        check_proof(record(ONE_DEGREE.format(lines), points, steps, auxiliaries))


def test_a_chain_of_auxiliaries_does_not_add_up_its_errors():
    """Halving towards B and doubling back returns to A. Each step errs within the tolerance."""
    halves, doubles = "DEFGHIJKLMNOPQ", "defghijklmnopX"
    points, texts = {"A": 1, "B": 0, "C": polar(60)}, []
    for old, new in pairwise("A" + halves + doubles):
        is_half = new in halves
        points[new] = points[old] * (0.5 if is_half else 2) * (1 + 4.5e-9)
        texts.append(f"{new} = " + (f"MidPoint({old}, B)" if is_half else f"ExtendEqual(B, {old})"))
    assert figure_of(points).apart("A", "X")
    problem = "A, B, C = Triangle()\nprove cong(AB, BA)"
    steps = [step("para AX XA", "angle chase"), step("cong AB BA", "definition")]
    assert check_proof(record(problem, points, steps[1:], texts))
    with pytest.raises(ProofError, match=r"step 0 .* coincide"):
        check_proof(record(problem, points, steps, texts))


def test_hypotheses_that_contradict_each_other_have_no_figure():
    problem = "A, B, C = Triangle()\nassume cong(AB, AC), AB/AC = 1.0000000001\nprove cong(AB, BA)"
    saved = record(problem, {"A": 0, "B": 1, "C": 1j}, [step("cong AB BA", "definition")])
    with pytest.raises(ProofError, match="no exact figure"):
        check_proof(saved)


def test_curves_that_touch_do_not_cross_twice():
    """X is C. Curves that touch stay within the tolerance for a long way."""
    problem = "A, B, C = Triangle()\nX = OnLine(B, C), OnCircle(A, C)\nassume perp(AC, BC)\n"
    points = {"A": 1j, "B": 1, "C": 0, "X": 1e-4}
    saved = record(problem + "prove para(CX, XC)", points, [step("para CX XC", "definition")])
    with pytest.raises(ProofError, match="no exact figure"):
        check_proof(saved)


@pytest.mark.parametrize(
    "assumption",
    [
        "perp(AB, AC), perp(DB, DC), para(AB, CD), para(AC, BD), cong(AD, BC), cyclic(ABCD)",
        "3*AB = 4*AC, AB + AC + BC = 3*CD",
        "AB^2 + AC^2 = BC^2",
        "AB*CD + AC*BD = AD*BC",
        "sin(ABC)/sin(BAC) = 3/5",
        "aconst(AB, AE, 30)",
        "same(D, F)",
    ],
)
def test_a_figure_with_few_digits_is_accepted(assumption):
    points = {"A": 1e-9, "B": 4 - 2e-9j, "C": 3j + 3e-9j, "D": 4 + 3j + 2e-9, "E": polar(30)}
    problem = f"A, B, C, D = Quadrilateral()\nE = Free()\nF = Free()\nassume {assumption}\n"
    steps = [step("cong AB BA", "definition")]
    assert check_proof(record(problem + "prove cong(AB, BA)", points | {"F": 4 + 3j}, steps))


@pytest.mark.parametrize(
    "stated",
    [
        relation("direction", "1/2", AC=1, AB=-1),
        relation("direction", "5/6", AE=5, AB=-5),
        relation("log", "16/9", AB=2, AC=-2),
        relation("log", "3/5", ABC=1),
        relation("length", AB=1, AC=2, BC=-2),
        relation("square", AB=1, AC=1, BC=-1),
        relation("product", ABAC=25, BCBC=-12),
    ],
)
def test_one_step_squares_the_error(stated):
    points = {"A": 3e-6j, "B": 4 + 1e-6, "C": 3j - 2e-6, "D": 4 + 3.000005j, "E": polar(30)}
    figure = figure_of(points)
    assert require_true(figure, stated, 1e-5) > 1e-8
    assert require_true(settled(figure, list(points), [stated]), stated, 1e-5) < 1e-10


@pytest.mark.parametrize(
    ("assumption", "is_dependent"),
    [("BD < DC", False), ("coll(M, B, C)", True), ("(AB - AC)^8 = 0", True)],
)
def test_dependent_hypotheses_are_a_condition(assumption, is_dependent):
    """The last makes D and M one point, and no measurement of this figure would show it."""
    problem = "A, B, C = Triangle()\nM = MidPoint(B, C)\nD = Foot(B, A, C)\n"
    problem += f"assume {assumption}\nprove para(MD, DM)"
    points = {"A": -1e-4 + 1j, "B": -1, "C": 1, "M": 0, "D": -1e-4}
    conditions = check_proof(record(problem, points, [step("para MD DM", "definition")]))
    assert (DEPENDENCE in conditions) == is_dependent


def test_a_sine_at_its_greatest_is_an_equation_that_is_not_independent():
    problem = "A, B, C = Triangle()\nassume perp(AB, AC); sin(BAC)^2 = 1\nprove perp(AB, AC)"
    saved = record(problem, {"A": 0, "B": 1, "C": 2j}, [step("perp AB AC", "given")])
    assert DEPENDENCE in check_proof(saved)
