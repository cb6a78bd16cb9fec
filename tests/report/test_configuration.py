"""A step says what it takes from the configuration, and why, if the definitions show it."""

from dataclasses import replace
from fractions import Fraction

import pytest
from report.assertions import assertions
from report.test_solution import TRIANGLE, proof, said, solved, text_of

from tgfast.figure import holds
from tgfast.language.facts import Predicate, Relation
from tgfast.proof.steps import Step
from tgfast.report.remarks import statement_of
from tgfast.report.solution import write_solution

FOOT = "D = Foot(B, A, C); prove BD + DC = BC"
CEVIAN = TRIANGLE + "I = InCenter(A, B, C); D = Intersect(A, I, B, C)\n"
CROSSING = "A, B, C, D = ConvexQuadrilateral(); P = Intersect(A, C, B, D)\n"


def fact(text):
    name, points = text.split()
    return Predicate(name, tuple(points))


def by_one_step(source, premises, rule, **instance):
    """The words for this rule, where the engine would find another."""
    result = proof(source)
    assert all(holds(each, result.points) for each in premises)
    last = Step(result.goals[0], rule, (*range(len(premises)),), instance)
    result = replace(result, steps=(*(Step(e, "given") for e in premises), last), auxiliaries=())
    solution = write_solution(result, statement_of(result))
    assert all(is_true for _, is_true in assertions(result, solution))
    return text_of(solution)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("A, B, C = AcuteTriangle();" + FOOT, "B and C (as ∠ABC and ∠ACB are acute)"),
        ("A, B, C = RightTriangle();" + FOOT, "B and C (as BC is the hypotenuse of △ABC)"),
        (CEVIAN + "prove BD + DC = BC", "D lies between B and C (as I lies inside △ABC)"),
        (CEVIAN + "prove AI + ID = AD", "I lies between A and D (as I lies inside △ABC)"),
        (CEVIAN + "E = Foot(B, I, C); prove BE + EC = BC", "E lies between B and C, we"),
        (TRIANGLE + "D = AnyPoint(B, C); prove BD + DC = BC", "D lies between B and C, we"),
        (CROSSING + "assume PA * PC = PB * PD; prove cyclic(A, B, C, D)", ", as ABCD is convex)"),
        (
            TRIANGLE + "where acute(angle(ABC)); AB < BC\n" + FOOT,
            "D lies between B and C in the figure",
        ),
    ],
)
def test_an_order_has_its_reason_unless_a_definition_states_it(source, words):
    assert words in said(source)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "short O, A, B = IsoscelesTriangle(); C = OnCircumcircle(O, A, B); P = OnLine(C, A)\n"
            "Q = OnLine(C, B), OnCircle(C, P); where same_turn(OAB, CPQ); prove simtri(OAB, CPQ)",
            "(isosceles with equal apex angles; equally oriented)",
        ),
        (
            "B, C, D = Triangle(); E = AtDistance(D, B, C)\n"
            "T = OnPerpBisector(B, D), OnPerpBisector(C, E)\n"
            "where same_turn(TBC, TDE); prove eqangle(BTD, CTE)",
            "(SSS; equally oriented)",
        ),
        (
            TRIANGLE + "X = OnLine(B, C); assume XB * AC = XC * AB; where between(B, C, X)\n"
            "prove eqangle(BAX, XAC)",
            "(here X lies outside segment ",
        ),
        (
            "short " + TRIANGLE + "M = OnBisector(B, A, C), OnPerpBisector(B, C)\n"
            "N = OnCircumcircle(A, B, C); prove eqangle(BMC, BNC)",
            "(here AB ≠ AC)",
        ),
    ],
)
def test_a_step_names_the_case_without_which_it_would_not_follow(source, words):
    assert words in said(source)
    assert all(is_true for _, is_true in assertions(proof(source), solved(source)))


def test_an_arc_is_named_only_if_it_is_the_same_in_every_figure():
    text = said(
        "short " + TRIANGLE + "I = InCenter(A, B, C); M = Circumcenter(B, I, C)\n"
        "P = OnCircumcircle(A, B, C); prove eqangle(BPM, MPC)"
    )
    assert "the midpoint of the arc BC not containing A" in text
    assert "containing P" not in text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("B", "(neither is B, the only other common point)"),
        ("K", "(here both lie on the same side of O, which is inside the circle)"),
    ],
)
def test_twins_on_a_line_and_a_circle_are_told_from_the_other_common_point(line, words):
    start = "B = OnCircle(O, A); K = MidPoint(A, B)" if line == "B" else "K = MidPoint(A, O)"
    source = f"O, A = Segment(); {start}; Y = Mirror(A, O); X = Mirror(A, O); prove same(X, Y)"
    premises = [fact(f"para X{line}Y{line}"), fact("cong OXOY")]
    on = ("X", "Y", line, line, "O", "O")
    given = [fact("cong OXOA"), fact("cong OAOB")] * (line == "B")
    assert words in by_one_step(
        source, premises + given, "same point", on=on, curves=("line", "circle")
    )


def test_a_common_tangent_comes_from_the_angles_and_only_then_from_the_powers():
    source = (
        "U, A, B = Triangle(); O = Circumcenter(U, A, B); P = OnLine(A, B), OnTangent(U, O)\n"
        "S = OnCircle(P, U); prove eqangle(PUA, UBA)"
    )
    lines = {"UA": 1, "UB": 1, "PA": -1, "US": -2, "PS": 1}
    angles = Relation("direction", tuple((Fraction(n), (*e,)) for e, n in lines.items()), 0)
    premises = [fact("coll PAB"), angles, fact("eqratio PAPSPSPB")]
    text = by_one_step(source, premises, "common tangent", on=tuple("PUABSS"))
    assert 0 < text.index("make equal angles with US") < text.index("P has equal powers")
