import pytest
from algebra.problems import INCENTRE, MIDLINE, PTOLEMY, SECANT, TRIANGLE, computed, read

from tgfast import prove
from tgfast.algebra.branching import Branching
from tgfast.algebra.work import UndecidedError
from tgfast.figure import counterexamples, survey
from tgfast.prover import algebraic, verdicts

_NAPOLEON = TRIANGLE + (
    "D = EquilateralPoint(A, B); E = EquilateralPoint(A, C)\n"
    "where opposite_side(D, C, AB); opposite_side(E, B, AC)\nprove DC = EB\n"
)


def _scopes(text):
    surveyed = survey(read(text))
    assert surveyed.status == "holds"
    return [algebraic.scope_of(surveyed.problem, f.points, f.goals) for f in surveyed.figures]


@pytest.mark.parametrize("method", ["deduction", "algebra"])
@pytest.mark.parametrize(
    "text",
    [
        MIDLINE,
        INCENTRE,
        SECANT,
        _NAPOLEON,  # the conditions rule out the other branches
        TRIANGLE + "D = OnSegment(B, C)\nprove BD + DC = BC",
        TRIANGLE + "assume AB = AC\nprove angle(ABC) = angle(ACB)",
        TRIANGLE + "M = MidPoint(B, C)\nprove AB = AC iff perp(AM, BC)",
    ],
)
def test_all_configurations_are_decided(text, method):
    result = prove(read(text), method=method)
    assert (result.verdict, result.method, result.scope) == ("proved", method, "all")


@pytest.mark.parametrize(
    "text",
    [
        _NAPOLEON.replace("; opposite_side(E, B, AC)", ""),
        PTOLEMY.replace("where convex(ABCD)\n", ""),
        TRIANGLE + "D = OnLine(B, C)\nprove BD + DC = BC",
        # It fails only where D is beyond E, which few figures show.
        "A, B = Segment(); D = OnRay(A, B); E = OnRay(A, B)\n"
        "assume AE = 1000 AB\nprove AD + DE = AE",
        TRIANGLE + "O = Circumcenter(A, B, C)\nprove angle(BOC) = 2 angle(BAC)",
        TRIANGLE + "D = OnCircumcircle(A, B, C)\nprove angle(ABD) = angle(ACD)",
        TRIANGLE + "M = OnPerpBisector(B, C), OnCircumcircle(A, B, C)\nI = InCenter(A, B, C)\n"
        "prove coll(A, I, M)",
        TRIANGLE + "I = InCenter(A, B, C); D = Intersect(B, I, A, C); E = Intersect(C, I, A, B)\n"
        "assume ID = IE\nprove AB = AC",
        # An assumption that holds on a second family, where a determined point falls on another.
        TRIANGLE + "H = Foot(B, A, C); M = MidPoint(B, C); P = Point()\n"
        "assume coll(P, H, M)\nprove coll(P, B, C)",
        TRIANGLE + "H = OrthoCenter(A, B, C); O = Circumcenter(A, B, C)\nassume AH = AO\n"
        "find angle(BAC)",
    ],
)
def test_what_fails_on_some_branch_is_never_decided(text):
    assert not any(scope.is_all for scope in _scopes(text))


def test_a_failing_branch_says_where_to_look():
    (scope, *_) = _scopes(TRIANGLE + "D = OnLine(B, C)\nprove BD + DC = BC")
    assert [sign.points for sign in scope.doubts] == [("B", "C", "D")]


def test_a_branch_that_no_figure_shows_leaves_it_tested():
    """The incircle touches a side between its ends, which only an inequality shows."""
    result = prove(read(TRIANGLE + "D, E, F, I = InCircle(A, B, C)\nprove BD + DC = BC"))
    assert (result.verdict, result.scope) == ("proved", "tested")


@pytest.mark.parametrize("factor", ["(AB - 2 BC)^4", "(AB - 30000 BC)", "(AB - 30000 AC)"])
def test_a_family_that_drawing_misses_gives_a_counterexample(factor, monkeypatch):
    monkeypatch.setattr(verdicts, "_SUGGESTIONS", 0)
    result = computed(TRIANGLE + f"assume (AB - AC)*{factor} = 0\nprove AB = AC")
    assert result.verdict == "conditional"


@pytest.mark.parametrize(
    ("factors", "answers"),
    [
        ("(AB - 3 BC)*(AB - 2 BC)^4", {"3", "2"}),
        ("(AB - 2 BC)*(AB - 20000 BC)", {"2", "20000"}),
        ("(AB^3 - 2 BC^3)*(AB - 2 BC)^4", {"the root of x^3 - 2 near 1.25992105", "2"}),
    ],
)
def test_a_family_that_drawing_misses_gives_an_answer(factors, answers):
    result = computed(f"A, B, C = IsoscelesTriangle()\nassume {factors} = 0\nfind AB/BC")
    assert (result.verdict, set(result.answers)) == ("conditional", answers)
    assert "/" not in result.message


def test_a_family_that_the_checker_cannot_confirm_leaves_it_unproved(monkeypatch):
    monkeypatch.setattr(counterexamples, "_confirmed", lambda *_: None)
    result = computed(TRIANGLE + "assume (AB - AC)*(AB - 30000 AC) = 0\nprove AB = AC")
    assert result.verdict == "unproved"
    assert "another seems to fail" in result.message


@pytest.mark.parametrize("factor", ["(AB + 2 BC)", "(AB + AC - BC)", "(AB^2 + 4 BC^2 - AC*BC)"])
def test_a_factor_without_a_figure_does_no_harm(factor):
    assert computed(TRIANGLE + f"assume (AB - AC)*{factor} = 0\nprove AB = AC").verdict == "proved"


def test_a_sum_of_squares_may_vanish():
    """Heron's polynomial is 0 for both triangles if D and E lie on AB."""
    heron = "2 AB^2*AX^2 + 2 AB^2*BX^2 + 2 AX^2*BX^2 - AB^4 - AX^4 - BX^4"
    both = " + ".join(heron.replace("X", name) for name in "DE")
    text = f"D = Free(); E = Free()\nassume (AB^2 - AC^2)*({both}) = 0\nprove AB = AC"
    problem = read(TRIANGLE + text)
    points = {"A": (0, 0), "B": (5, 0), "C": (3, 4), "D": (1, 2), "E": (4, -3)}
    scope = algebraic.scope_of(problem, points, problem.goals)
    assert not scope.is_all
    assert scope.strays


def test_scope_has_a_budget(monkeypatch):
    monkeypatch.setattr(algebraic, "SCOPE_WORK", 1000)
    result = prove(read(INCENTRE))
    assert (result.verdict, result.scope) == ("proved", "tested")


def test_a_branch_that_meets_other_choices_than_its_script_is_undecided():
    first = Branching()
    first.choose([0, 1, 1], is_factor=True)
    *_, (_, script) = first.departures()
    assert Branching(script).choose([0, 1, 1], is_factor=True) == 2
    assert not Branching(script).has_followed_script
    for misses, is_factor in (([0, 1], True), ([0, 1, 1, 1], True), ([0, 1, 1], False)):
        with pytest.raises(UndecidedError):
            Branching(script).choose(misses, is_factor)
