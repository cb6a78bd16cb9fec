import math
from dataclasses import replace
from itertools import combinations

import pytest

from tgfast.figure import holds, program, sampler, survey
from tgfast.language import parse_problems

TRIANGLE = "A, B, C = Triangle()\n"
BISECTORS = "P = OnBisector(B, A, C), OnLine(B, C)\nQ = OnBisector(A, B, C), OnLine(A, C)\n"
FLAT = "point a 0 0\npoint b 4 0\npoint c 0 3\npoint m 2 0\n"


def surveyed(text, seed=0):
    (problem,) = parse_problems(text, "input")
    return survey(problem, seed, time_limit=math.inf)


def degrees(points, a, b, c):
    x, y, z = (math.dist(points[p], points[q]) for p, q in ((b, a), (b, c), (a, c)))
    return math.degrees(math.acos((x * x + y * y - z * z) / (2 * x * y)))


def test_a_theorem_holds_in_every_figure():
    result = surveyed(TRIANGLE + "H = OrthoCenter(A, B, C)\nprove perp C H A B")
    held, drawn = result.holds_in
    assert (result.status, result.message) == ("holds", "")
    assert held == drawn > 100
    for figure in result.figures:
        assert list(figure.points) == list("ABCH")
        assert all(holds(fact, figure.points) for fact in figure.hypotheses + figure.goals)


def test_the_seed_decides_the_figure():
    assert surveyed(TRIANGLE, 1) == surveyed(TRIANGLE, 1) != surveyed(TRIANGLE, -2)


@pytest.mark.parametrize("seed", range(5))
def test_the_chosen_triangle_is_roomy_and_plainly_scalene(seed):
    points = surveyed(TRIANGLE, seed).figures[0].points
    short, middle, long = sorted(math.dist(*pair) for pair in combinations(points.values(), 2))
    assert short > 0.15 * long
    assert min(middle - short, long - middle) > 0.03 * long


def test_both_branches_are_among_the_figures():
    result = surveyed("a b c = triangle; d = on_line a b, on_circle a c")
    sides = {
        math.dist(p["d"], p["b"]) > math.dist(p["a"], p["b"]) + math.dist(p["a"], p["d"]) - 1e-9
        for p in (figure.points for figure in result.figures)
    }
    assert sides == {True, False}


def test_an_intersection_avoids_existing_points():
    result = surveyed(
        "a b c = triangle; o = circle a b c; d = angle_bisector b a c, on_circle o a ? cong d b d c"
    )
    assert result.holds_in[0] == result.holds_in[1] > 0


def test_a_goal_of_one_branch_says_so():
    result = surveyed(
        TRIANGLE + "D = OnLine(A, B), OnCircle(A, C); E = OnBisector(B, A, C); prove perp(AE, CD)"
    )
    assert result.status == "holds"
    assert not holds(result.counterexample.goals[0], result.counterexample.points)
    assert 0 < result.holds_in[0] < result.holds_in[1]
    assert "only some configurations" in result.message


def test_a_rare_branch_is_found():
    turns = "; ".join(f"p{i} = free; q{i} = eq_triangle p{i} z" for i in range(10))
    goals = "; ".join(f"aconst p{i} z p{i} q{i} 1pi/3" for i in range(10))
    (problem,) = parse_problems(f"z = free; {turns} ? {goals}")
    result = survey(replace(problem, chooses_branches=False), time_limit=math.inf)
    assert result.status == "holds"
    assert all(holds(goal, result.figures[0].points) for goal in problem.goals)
    assert result.holds_in[0] * 4 < result.holds_in[1]


def test_coordinates_fix_only_one_figure():
    result = surveyed("a@0_2 b@-1_0 c@1_0 = triangle ? cong a b a c")
    assert result.holds_in[0] == 1 < result.holds_in[1]
    assert "only at the given coordinates" in result.message
    assert result.figures[0].points["a"] == pytest.approx((0, 2))


def test_coordinates_choose_the_nearest_place_and_branch():
    result = surveyed(
        "a@0_0 b@4_0 c@0_3 = triangle; p@1_5 = on_line a b; d@-2_1 = on_line a b, on_circle a c"
    )
    generic, *_, suggested = result.figures
    assert generic.points["b"] != pytest.approx((4, 0))
    assert [*suggested.points["p"], *suggested.points["d"]] == pytest.approx([1, 0, -3, 0])


def test_a_phantom_point_may_coincide_with_another():
    result = surveyed("a b c = iso_triangle; m = midpoint b c; f = foot a b c ? cong f b f c")
    points = result.figures[0].points
    assert points["f"] == pytest.approx(points["m"])


def test_a_statement_may_name_the_point_where_circles_touch_but_an_auxiliary_may_not():
    start, touch = "a b = segment; m = midpoint a b", "x = on_circle a m, on_circle b m"
    assert surveyed(f"{start}; {touch} ? coll x a b").status == "holds"
    result = surveyed(f"{start} | {touch} ? coll a m b")
    assert (result.status, result.problem.auxiliaries) == ("holds", ())
    assert "touch instead of crossing" in result.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p q r = triangle12 ? cong p q p r", ["pq = ", "pr = "]),
        ("p q r = iso_triangle ? eqangle q p q r r p r q", ["°", "directed", "reversed"]),
        ("a b c d = quadrangle ? cyclic a b c d", ["the turn from ca to cb"]),
        ("a b c = triangle ? coll a b c", ["∠abc = "]),
        ("a b c d = quadrangle ? simtri a b c a b d", ["ac : ad = "]),
        (TRIANGLE + "prove AB + BC = AC", ["AB = ", "BC = ", "AC = "]),
        (TRIANGLE + "prove ∠ABC = 2 ∠ACB", ["∠ABC = ", "∠ACB = "]),
        (TRIANGLE + "find ∠ABC", ["varies"]),
    ],
)
def test_refutations(text, expected):
    result = surveyed(text)
    assert (result.status, len(result.figures), result.holds_in[0]) == ("refuted", 1, 0)
    assert all(words in result.message for words in expected)


@pytest.mark.parametrize(
    ("clauses", "expected"),
    [
        (
            "M = MidPoint(A, B)\nX = OnParallel(M, B, C), OnLine(B, C)",
            "input, line 3, in `X = OnParallel(M, B, C), OnLine(B, C)`: X cannot be drawn: "
            "the parallel to BC through M and line BC are parallel",
        ),
        ("M = MidPoint(A, B); O = CircumscribedCircle(A, M, B)", "A, M and B lie on one line"),
        ("M = MidPoint(A, B); X = OnCircle(A, M), OnTangent(B, A)", "do not meet"),
        ("X = OnOppositeRay(A, B), OnPerpBisector(A, B)", "beyond their ends"),
        ("M = MidPoint(A, B); N = MidPoint(B, A); X = Foot(M, C, N)", "coincide"),
        ("X = MidArc(A, B, C)", "needs `XA = XB`"),
        ("X = MidPoint(A, B), OnOppositeRay(A, B)", "needs `A lies between X and B`"),
        ("X = MidPoint(B, C), OnExternalBisector(B, A, C)", "X cannot be drawn"),
        ("assume AB = 2 AC + BC", "satisfies `AB = 2 AC + BC`"),
        ("assume AB = AC + BC", "satisfies `AB = AC + BC`"),
        ("where AB > AC + BC", "condition"),
    ],
)
def test_impossible_figures_are_explained(clauses, expected):
    result = surveyed(TRIANGLE + clauses)
    assert (result.status, result.figures) == ("unconstructible", ())
    assert expected in result.message


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (TRIANGLE + "where AB < AC\nassume AB = 2 AC + BC", "line 3, in `assume AB = 2 AC + BC`"),
        (TRIANGLE + "where AB < AC\nwhere acute(ABC); AC < AB", "line 3, in `AC < AB`"),
        ("A, B, C = IsoscelesTriangle()\nwhere obtuse(∠ABC)", "line 2, in `where obtuse(∠ABC)`"),
        (FLAT + "assume midp m a b\nassume cong a b a c", "line 6, in `assume cong a b a c`"),
        (FLAT + "assume obtuse_angle a b c", "line 5, in `assume obtuse_angle a b c`"),
        (
            "A, B = Segment()\nX = OnSegment(A, B)\nplace A (0, 0); B (1, 0); X (2, 0); pinned",
            "line 2, in `X = OnSegment(A, B)`: the construction needs `X lies between A and B`",
        ),
    ],
)
def test_a_failing_clause_is_located(text, place):
    assert surveyed(text).message.startswith(f"input, {place}")


def test_conditions_select_figures():
    result = surveyed(TRIANGLE + "where obtuse(angle(ABC))\nwhere AB > 3 BC")
    for figure in result.figures:
        a, b, c = figure.points.values()
        assert degrees(figure.points, *"ABC") > 90
        assert math.dist(a, b) > 3 * math.dist(b, c)
    assert result.figures


def test_auxiliaries_are_drawn_but_are_no_hypotheses():
    (problem,) = parse_problems("a b c = iso_triangle | m = midpoint b c ? cong a b a c")
    result, plain = survey(problem), survey(replace(problem, auxiliaries=()))
    assert list(result.figures[0].points) == list("abcm")
    assert result.figures[0].hypotheses == plain.figures[0].hypotheses
    assert result.holds_in == plain.holds_in


@pytest.mark.parametrize(
    ("text", "angle", "expected"),
    [
        # IMO 2001 P5
        (
            TRIANGLE + BISECTORS + "assume ∠BAC = 60°\nassume AB + BP = AQ + QB\nfind ∠ABC",
            "ABC",
            80,
        ),
        # IMO 2009 P4, which has two answers
        (
            "A, B, C = IsoscelesTriangle()\n" + BISECTORS + "K = InCenter(A, P, C)\n"
            "assume ∠BQK = 45°\nprove ∠CAB = 90°",
            "CAB",
            90,
        ),
        # IMO 2013 P3
        (
            TRIANGLE + "I = ExCenter(A, B, C); J = ExCenter(B, C, A); K = ExCenter(C, A, B)\n"
            "X = Foot(B, I, C); Y = Foot(C, J, A); Z = Foot(A, K, B)\n"
            "O = CircumscribedCircle(X, Y, Z)\nassume cyclic A B C O\nprove perp A B A C",
            "BAC",
            90,
        ),
        (
            TRIANGLE + "X = OnBisector(B, A, C), OnPerpBisector(B, C), OnDiameterCircle(B, C)",
            "BAC",
            90,
        ),
        (TRIANGLE + "assume ∠BAC = 178°", "BAC", 178),
    ],
)
def test_constraints_are_solved(text, angle, expected):
    figure = surveyed(text).figures[0]
    assert degrees(figure.points, *angle) == pytest.approx(expected, abs=1e-8)
    assert all(holds(fact, figure.points) for fact in figure.hypotheses + figure.goals)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "text",
    [
        "O, A = Segment(); D = OnCircle(O, A)\nassume AD = 2 OA\nprove coll(A, O, D)",
        "A, B, C, D = Quadrilateral()\nassume AC*BD = AB*CD + AD*BC\nprove cyclic(A, B, C, D)",
        TRIANGLE + "assume AB^2 + BC^2 + CA^2 = AB*BC + BC*CA + CA*AB\nprove angle(ABC) = 60",
        TRIANGLE + "F = Foot(B, A, C); X = OnLine(B, C)\nassume AX = AF\nprove same(X, F)",
    ],
)
def test_a_double_root_is_solved_well_enough_to_judge(text, seed):
    result = surveyed(text, seed)
    assert result.holds_in[0] == result.holds_in[1] > 4


def test_far_more_constraints_than_parameters_are_solved():
    names = [f"P{i}" for i in range(13)]
    points = "".join(f"{name} = Free()\n" for name in names)
    radii = "".join(f"assume O {a} = O {b}\n" for a, b in combinations(names, 2))
    result = surveyed(f"O = Free()\n{points}{radii}prove cyclic(P0, P4, P8, P12)")
    assert (result.status, result.holds_in[0]) == ("holds", result.holds_in[1])


def test_a_huge_program_is_drawn_in_small_batches_or_refused(monkeypatch):
    text = TRIANGLE + "H = OrthoCenter(A, B, C)\nprove perp C H A B"
    monkeypatch.setattr(sampler, "WORK", 2000)
    assert 16 <= surveyed(text).holds_in[0] < 100  # of about a thousand otherwise
    monkeypatch.setattr(program, "_MOST_INSTRUCTIONS", 20)
    result = surveyed(text)
    assert (result.status, "more than 20 operations" in result.message) == ("invalid", True)


def test_a_solver_that_the_clock_stops_calls_nothing_unconstructible(monkeypatch):
    def stop(residuals_at, starts, movable, is_late):
        monkeypatch.setattr(sampler.Budget, "is_late", lambda self: True)
        return starts

    monkeypatch.setattr(sampler, "solve", stop)
    assert surveyed(TRIANGLE + "assume AB = 2 AC").status == "late"


def test_a_quadrilateral_with_equal_sums_of_sides_is_tangential():
    result = surveyed(
        "A, B, C, D = Quadrilateral()\nwhere convex(A, B, C, D)\nassume AB + CD = AD + BC\n"
        "I = OnBisector(D, A, B), OnBisector(A, B, C)\nprove ∠BCI = ∠ICD"
    )
    assert result.holds_in[0] == result.holds_in[1] > 10


@pytest.mark.parametrize("seed", range(3))
def test_a_generic_solution_is_preferred_to_an_isosceles_one(seed):
    """IP = IQ if CA = CB or the angle at C is 60°."""
    text = TRIANGLE + BISECTORS + "I = InCenter(A, B, C)\nassume IP = IQ"
    assert degrees(surveyed(text, seed).figures[0].points, *"ACB") == pytest.approx(60)


@pytest.mark.parametrize(
    ("question", "expected"),
    [("find AC / AB", 2), ("find AM / AC", 0.5), ("find turn(AB, AD)", 0.5)],
)
def test_questions_are_answered(question, expected):
    result = surveyed(f"A, B, C, D = Square()\nM = MidPoint(B, D)\n{question}")
    (goal,) = result.figures[0].goals
    assert (goal.equals if hasattr(goal, "equals") else goal.value) == expected


def test_a_pinned_figure_is_kept_as_it_is():
    result = surveyed(FLAT + "point n 2 0\nassume midp m a b\nprove perp a b a c")
    assert (result.status, result.holds_in) == ("holds", (1, 1))
    assert list(result.figures[0].points.values()) == [(0, 0), (4, 0), (0, 3), (2, 0), (2, 0)]


@pytest.mark.parametrize(
    ("lines", "status", "expected"),
    [
        ("assume cong a b a c", "invalid", "ab = 4 but ac = 3"),
        ("prove cong a b a c", "refuted", "ab = 4 but ac = 3"),
        ("point n 2.0000002 0\nassume midp n a b", "invalid", "more digits"),
    ],
)
def test_false_claims_in_a_pinned_figure(lines, status, expected):
    result = surveyed(FLAT + lines)
    assert result.status == status
    assert expected in result.message
