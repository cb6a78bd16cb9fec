import pytest
from language.samples import FREE_POINTS, error_of, problem_of, texts

from tgfast.figure import survey

TRIANGLE = "A, B, C = AcuteTriangle()\n"
MEDIANS = "D = MidPoint(B, C); E = MidPoint(C, A); F = MidPoint(A, B)\n"
INCIRCLE = "X, Y, Z, I = InCircle(A, B, C)\n"


@pytest.mark.parametrize(
    ("setting", "claim", "added", "fact"),
    [
        ("", "concurrent(AB, CD, EF)", ["X = IntersectLineLine(A, B, C, D)"], "coll X E F"),
        ("", "concurrent(AB, CD, AE)", [], "coll A C D"),
        ("P = Intersect(AB, CD)", "concurrent(AB, CD, EF)", [], "coll P E F"),
        ("", "tangent(AB, circle(C, D))", ["T = Foot(A, C, B)"], "cong C T C D"),
        ("P = Foot(B, C, A)", "tangent(AB, circle(C, D))", [], "cong C P C D"),
        ("", "tangent(ABC, AD)", ["O = CircumscribedCircle(A, B, C)"], "perp O A A D"),
        ("Q = Circumcenter(CBA); P = OnCircumcircle(ABC)", "tangent(DP, ABC)", [], "perp Q P D P"),
        ("", "tangent(circle(A, B), circle(C, B))", [], "coll A C B"),
        (
            "auxiliary T = Free()",
            "tangent(circle(A, B), circle(C, D))",
            ["T1 = NearestTouch(A, B, C, D)"],
            "cong C T1 C D",
        ),
    ],
)
def test_only_the_points_that_are_needed_are_added(setting, claim, added, fact):
    written = problem_of(FREE_POINTS + setting).actions
    problem = problem_of(f"{FREE_POINTS}{setting}\nprove {claim}")
    assert texts(problem.actions[len(written) :]) == added
    assert texts(problem.goals) == [fact]
    assert problem_of(f"{FREE_POINTS}{setting}\nassume {claim}").assumptions == problem.goals


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (MEDIANS + "prove concurrent(AD, BE, CF)", "holds"),
        (MEDIANS + INCIRCLE + "prove concurrent(AD, BE, CZ)", "refuted"),
        (INCIRCLE + "prove tangent(AB, circle(I, X))", "holds"),
        (MEDIANS + "prove tangent(AB, DEF)", "refuted"),
        (MEDIANS + INCIRCLE + "prove tangent(DEF, XYZ)", "holds"),
        (MEDIANS + "X, Y, Z, J = ExCircle(A, B, C); prove tangent(XYZ, DEF)", "holds"),
        (INCIRCLE + "prove tangent(ABC, XYZ)", "refuted"),
        (MEDIANS + "prove tangent(AEF, ABC)", "holds"),
    ],
)
def test_a_reduced_goal_is_true_exactly_when_the_theorem_is(text, status):
    assert survey(problem_of(TRIANGLE + text), time_limit=30).status == status


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("tangent(AB, CD)", "a line and a circle"),
        ("tangent(AB, circle(A, C))", "through the centre"),
        ("tangent(circle(A, B), circle(A, C))", "cannot touch"),
        ("concurrent(AB, CD, BA)", "different lines"),
        ("concurrent(AB, AC, AD)", "says nothing"),
    ],
)
def test_degenerate_claims(claim, message):
    assert message in error_of(f"{FREE_POINTS}prove {claim}").cause
