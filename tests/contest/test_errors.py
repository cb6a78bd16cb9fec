"""What the reader says about a contest problem that it cannot use, and how it divides a file."""

import pytest

from tgfast import parse_problems, prove
from tgfast.language import InputError
from tgfast.language.formats.native.problems import MOST_ERRORS

TRIANGLE = "A, B, C = Triangle()"


def errors(*clauses):
    """The causes by their lines. The opening is line 0."""
    (error,) = parse_problems("\n".join((TRIANGLE, *clauses)))
    assert isinstance(error, InputError)
    return [(each.origin.line - 1, each.cause) for each in (error, *error.others)]


def cause(*clauses):
    ((_, only),) = errors(*clauses)
    return only


def verdicts(text):
    return [prove(problem, time_limit=30).verdict for problem in parse_problems(text)]


def test_all_errors_are_told_at_once_in_the_order_of_their_lines():
    clauses = ("prove perp(AB, CY)", "l = Paralel(A, BC)", "D = MidPoint(A, Z)", "where tangnet(A)")
    found = errors(*clauses)
    assert [line for line, _ in found] == [1, 2, 3, 4]
    (error,) = parse_problems("\n".join((TRIANGLE, *clauses)))
    for (_, said), culprit in zip(found, ("`Y`", "`Paralel`", "`Z`", "`tangnet`"), strict=True):
        assert culprit in said
        assert said in str(error)


def test_too_many_cases_are_refused():
    either = [f"P{n} = Free(); assume coll(P{n}, A, B) or coll(P{n}, A, C)" for n in range(9)]
    assert "at most 256 cases" in cause(*either, "prove AB = AC")
    (problem,) = parse_problems("\n".join((TRIANGLE, *either[:8], "prove AB = AC")))
    assert not isinstance(problem, InputError)


def test_a_long_list_of_errors_is_cut_short():
    assert len(errors(*(f"prove AB = AZ{n}" for n in range(2 * MOST_ERRORS)))) == MOST_ERRORS


def test_an_error_spoils_only_its_own_problem():
    bad, good = parse_problems(f"problem a\n{TRIANGLE}\nprove AB = AZ\nproblem b\n{TRIANGLE}")
    assert isinstance(bad, InputError)
    assert (bad.others, good.name) == ([], "b")


@pytest.mark.parametrize(
    "clauses",
    [
        ("D = MidPoint(A)", "E = Foot(D, BC)", "prove DE = DA"),
        ("l = Paralel(A, BC)", "m = Perpendicular(B, l)", "X = Intersect(l, m)", "prove X on m"),
        ("w = Incircle(AB)", "F = Contact(w, BC)", "prove radius(w) = AF"),
        ("s = AB + AZ", "prove s = 2 BC"),
        ("D = Foot(Z, BC)", "E, F = similarly(D)", "prove concurrent(AD, BE, CF)"),
        ("P = OnLine(B, Z)", "vary P", "prove constant(PA)"),
        ("vary Z", "prove constant(AB)"),
    ],
)
def test_an_error_has_no_follow_on_errors(clauses):
    assert [line for line, _ in errors(*clauses)] == [1]


def test_a_line_that_failed_is_not_listed_among_the_points():
    (_, (_, said)) = errors("l = Paralel(A, BC)", "prove AB = AZ")
    assert said.endswith("the points are A, B, C")


@pytest.mark.parametrize(
    ("call", "meant"),
    [
        ("Polr(A, circle(B, C))", "Polar"),
        ("Polr(BC, circle(A, B))", "Pole"),
        ("Tangent(A, circle(ABC))", "TangentAt"),
        ("Bisect(ABC)", "Bisector"),
        ("Centriod(A, B, C)", "Centroid"),
        ("Perpendiculr(A, BC)", "Perpendicular"),
    ],
)
def test_a_suggestion_takes_the_arguments_that_were_given(call, meant):
    assert cause(f"x = {call}").endswith(f"did you mean `{meant}`?")
    (mended,) = parse_problems(f"{TRIANGLE}; x = {meant}{call[call.index('(') :]}")
    assert not isinstance(mended, InputError)


@pytest.mark.parametrize("call", ["Qwerty(A, B)", "Bisct(A)"])
def test_nothing_is_suggested_where_nothing_fits(call):
    assert "did you mean" not in cause(f"x = {call}")


def test_arguments_that_do_not_fit_are_told_what_would():
    assert "`TangentAt(point, circle)`" in cause("t = TangentAt(A, BC)")


@pytest.mark.parametrize(
    "goal",
    [
        "AB < AC",
        "AB != AC",
        "not AB = AC",
        "acute(ABC)",
        "inside(A, circle(B, C))",
        "AB = AC iff AB < BC",
        "AB = AC or AB < AC",
        "AB = AC < 2 BC",
    ],
)
def test_an_inequality_is_refused_as_a_goal(goal):
    assert "inequalities are not proved" in cause(f"prove {goal}")


def test_existence_is_refused():
    assert "existence is not read" in cause("prove exists X")


@pytest.mark.parametrize(
    "opening",
    ["A1, A2, ..., An = RegularPolygon()", "A1, …, An = ConvexPolygon()", "P = RegularPolygon(n)"],
)
def test_a_variable_number_of_sides_is_refused(opening):
    (error,) = parse_problems(opening)
    assert "a fixed number of corners" in error.cause


def test_a_polygon_gets_a_name_for_each_corner():
    assert "makes 5 points" in cause("D, E, F, G = RegularPentagon()")


def test_a_part_has_the_shared_clauses_and_its_own():
    first, second, third = parse_problems(
        f"problem p\n{TRIANGLE}\n"
        "part (a)\nassume AB = AC\nM = MidPoint(B, C)\nprove perp(AM, BC)\n"
        "part (b)\nprove angle(ABC) = angle(ACB)\n"
        "part (c)\nprove MB = MC"
    )
    assert [(each.name, prove(each).verdict) for each in (first, second)] == [
        ("p (a)", "proved"),
        ("p (b)", "refuted"),
    ]
    assert (third.name, third.origin.line) == ("p (c)", 10)
    assert "`M` is not defined" in third.cause


NEWCLID = "p\na b = segment a b; {} ? {}"
FLAT = (
    "name p\npoint a 0 0\npoint b 3 0\npoint c 0 4\n"
    "assume lconst a b 3\nassume lconst a c 4\nassume perp a b a c\nprove {}"
)


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (NEWCLID.format("c = lconst c a 3; d = lconst d b 6", "rconst a c b d {}"), "1/2", "2"),
        (NEWCLID.format("c = lconst c a 3", "lconst a c {}"), "3", "4"),
        (NEWCLID.format("c = l2const c a 9; d = lconst d b {}", "cong a c b d"), "3", "9"),
        (NEWCLID.format("c = lconst c a 3; m = midpoint m a c", "l2const a m {}"), "9/4", "3/2"),
        (FLAT.format("lconst b c {}"), "5", "7"),
        (FLAT.format("l2const b c {}"), "25", "5"),
    ],
)
def test_absolute_lengths_are_ratios_to_the_first(text, true, false):
    assert verdicts(text.format(true)) + verdicts(text.format(false)) == ["proved", "refuted"]


@pytest.mark.parametrize(
    "text",
    [
        f"{TRIANGLE}; prove AB = 5",
        "p\na b = segment a b ? lconst a b 3",
        "name p\npoint a 0 0\npoint b 3 0\nprove lconst a b 3",
    ],
)
def test_a_goal_cannot_set_the_unit(text):
    (error,) = parse_problems(text)
    assert "no unit" in error.cause
