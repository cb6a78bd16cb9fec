"""The verdicts on drawings: free points range, choices are stated, and accidents are nothing."""

import pytest
from cli.running import MIDLINE, run
from geogebra.drawings import COMMANDS, TRIANGLE, saved

from tgfast import prove, read_problems
from tgfast.language import InputError

MIDPOINTS = f"{TRIANGLE}; M = Midpoint(A, C); N = Midpoint(B, C); f = Segment(M, N)"
CONIC = "k = Ellipse(A, B, C) : conic; P = Point(k) @ 2, 4; Q = Midpoint(P, A) @ 1, 2"
ON_CIRCLE = f"{TRIANGLE}; c = Circle(A, B, C); D = Point(c) @ 6, 2"
INSCRIBED = "p = Polygon(A, B, C); D = Point(Circle[A, B, C]) @ 6, 2"
SHARE = 't : numeric <value val="0.25"/>; D = Point(Segment[A, B], t) @ 1.5, 0'


def judged(folder, steps, goal):
    (problem,) = read_problems(saved(folder, steps), [goal])
    return prove(problem, time_limit=20, method="deduction", search="none")


@pytest.mark.parametrize(
    ("goal", "verdict"),
    [
        ("AreParallel(f, Line(A, B))", "proved"),
        ("AreParallel[f, Line[A, C]]", "refuted"),
        ("Distance(A, B) == 2f", "proved"),
        ("Distance(A, B) == 3f", "refuted"),
        ("f ∥ AB", "proved"),
        ("4 [CMN] = [ABC]", "proved"),
        ("M ∈ Segment(A, C) ∧ AreCollinear(B, N, C)", "proved"),
        ("AreConcurrent(Line(A, N), Line(B, M), Line(C, Midpoint(A, B)))", "proved"),
        ("IsTangent(Circle(A, B, C), Circle(M, N, C))", "proved"),
        ("AreConcyclic(A, B, M, N)", "refuted"),
        ("AreEqual(Midpoint(A, N), Midpoint(M, Midpoint(A, B)))", "proved"),
        ("AreEqual(f, Segment(A, Midpoint(A, B)))", "refuted"),
        ("AreEqual(Line(A, M), Line(B, C))", "refuted"),
        ("AreCongruent(Polygon(C, M, N), Polygon(A, M, Midpoint(A, B)))", "proved"),
        ("Angle(B, A, C) + Angle(C, B, A) + Angle(A, C, B) == 180°", "proved"),
    ],
)
def test_a_goal_in_either_spelling(tmp_path, goal, verdict):
    assert judged(tmp_path, MIDPOINTS, goal).verdict == verdict


def test_the_saved_meeting_is_the_one_that_is_meant(tmp_path):
    goal = "angle(ACX) = angle(XCB), angle(ACB) = 2 angle(ACX)"
    lower, upper = (
        judged(tmp_path, f"{TRIANGLE}; {COMMANDS[name]}", goal)
        for name in ("lower meeting", "upper meeting")
    )
    assert (lower.verdict, upper.verdict) == ("proved", "refuted")
    assert "where opposite_side(X, C, AB)" in lower.to_json()["problem"]


def test_an_accident_of_the_drawing_is_no_hypothesis(tmp_path):
    steps = "A @ 0, 0; B @ 4, 0; C @ 0, 3; D @ 2, 0"
    for goal in ("AB ⟂ AC", "AreCollinear(A, B, D)"):
        result = judged(tmp_path, steps, goal)
        assert result.verdict == "refuted"
        assert "accident" in result.message


@pytest.mark.parametrize(("path", "verdict"), [("Segment", "proved"), ("Line", "conditional")])
def test_a_point_ranges_over_its_path(tmp_path, path, verdict):
    steps = f"{TRIANGLE}; D = Point({path}[A, B]) @ 1, 0"
    assert judged(tmp_path, steps, "AD + DB = AB").verdict == verdict


def test_only_a_meeting_that_the_goal_needs_confines_it(tmp_path):
    """E exists only while the foot D is inside the segment."""
    steps = (
        f"{TRIANGLE}; h = OrthogonalLine(C, Line[A, B]); E = Intersect(h, Segment[A, B]) @ 2, 0\n"
        "D = Intersect(h, Line[A, B]) @ 2, 0"
    )
    assert judged(tmp_path, steps, "AE + EB = AB").verdict == "proved"
    assert judged(tmp_path, steps, "AD + DB = AB").verdict == "conditional"


def test_a_slider_takes_every_value(tmp_path):
    steps = f"{TRIANGLE}; {COMMANDS['slider as an angle']}"
    assert judged(tmp_path, steps, "AX = AC").verdict == "proved"
    assert judged(tmp_path, steps, "AX ⟂ AC").verdict == "refuted"


def test_a_contact_that_only_the_numbers_show_is_proved_too(tmp_path):
    steps = f"{TRIANGLE}; {COMMANDS['touching circles']}"
    (problem,) = read_problems(saved(tmp_path, steps), ["coll(A, B, X)"])
    assert len(problem.goals) == 2
    assert "proved too" in problem.transcript.notes[-1]


def test_angles_are_directed_only_if_they_agree_in_the_drawing(tmp_path):
    goal = "AreCongruent(Angle(A, C, B), Angle(A, D, B))"
    (problem,) = read_problems(saved(tmp_path, ON_CIRCLE), [goal])
    assert "directed" in problem.transcript.notes[0]
    assert prove(problem).verdict == "proved"
    assert judged(tmp_path, ON_CIRCLE.replace("6, 2", "4, -2"), goal).verdict == "conditional"


@pytest.mark.parametrize(
    ("steps", "goal", "cause"),
    [
        ("", "Angle(B, A, C) + Angle(C, A, B) == 360°", "up to 360°"),
        ("D = Rotate(B, 90°, A) @ 0, 6", "Angle(D, A, B) == 270°", "up to 360°"),
        (
            "D = Rotate(B, 60°, A); "
            'α = Angle(Line[A, D], Line[A, B]) : angle <value val="1.0471976"/>',
            "α == 60°",
            "up to 360°",
        ),
        (f"{SHARE}; E = Point(Segment[A, C], t) @ 0.5, 1", "DE ∥ BC", "other use of the slider"),
        (f"{SHARE}; E = Dilate(C, t, A) @ 0.5, 1", "DE ∥ BC", "other use of the slider"),
        (SHARE, "AD = t AB", "cannot name a slider"),
        (INSCRIBED, "D ∈ p", "only with a line"),
        (INSCRIBED, "D on p", "the polygon `p`"),
    ],
)
def test_a_goal_that_would_change_its_meaning_is_refused(tmp_path, steps, goal, cause):
    (error,) = read_problems(saved(tmp_path, f"{TRIANGLE}; {steps}"), [goal])
    assert isinstance(error, InputError)
    assert cause in str(error)


@pytest.mark.parametrize(
    ("steps", "goal"),
    [
        ("D = Point(Segment[A, B], 0.123); E = Point(Segment[A, C], 0.123)", "DE ∥ BC"),
        ("D = Point(Segment[A, B], 0)", "AreEqual(A, D)"),
        ("M = Midpoint(A, B)", "M == (A + B) / 2"),
        ("", "Distance(A, Intersect(Ray(A, C), Circle(A, B))) == Distance(A, B)"),
        ("M = Midpoint(A, B); p = Polygon(A, M, C); q = Polygon(M, B, C)", "[p] = area(q)"),
    ],
)
def test_a_goal_that_is_true_as_drawn_is_proved(tmp_path, steps, goal):
    assert judged(tmp_path, f"{TRIANGLE}; {steps}", goal).verdict == "proved"


def test_an_angle_between_lines_is_said_to_be_directed(tmp_path):
    file = saved(tmp_path, f"{TRIANGLE}; D = Rotate(B, 60°, A)")
    (problem,) = read_problems(file, ["Angle(Line(A, B), Line(A, D)) == 240°"])
    assert "modulo 180°" in problem.transcript.notes[0]


def test_a_radius_that_the_goal_does_not_need_is_no_hypothesis(tmp_path):
    steps = f"{MIDPOINTS}; c = Circle(A, Distance[A, B] - Distance[A, C]); D = Point(c)"
    (problem,) = read_problems(saved(tmp_path, steps), ["MN ∥ AB"])
    assert not problem.assumptions
    assert "D" in problem.coordinates
    assert prove(problem).verdict == "proved"


def test_a_segment_of_a_tool_may_be_met_beyond_its_ends(tmp_path):
    side = 'g = Segment(Q, R) : segment <outlyingIntersections val="true"/>'
    tools = {"foot": ("P Q R", "F", f"{side}; F = Intersect(g, OrthogonalLine[P, g])")}
    file = saved(tmp_path, f"{TRIANGLE}; D = foot(C, A, B) @ 2, 0", tools)
    (problem,) = read_problems(file, ["AD + DB = AB"])
    assert prove(problem).verdict == "conditional"


def test_a_segment_is_drawn_without_its_name(tmp_path):
    file = saved(tmp_path, f"{TRIANGLE}; f = Segment(A, B) : segment; g = Line(C, f) : line")
    assert run("draw", file, "-o", tmp_path / "a.asy").status == 0
    picture = (tmp_path / "a.asy").read_text()
    assert ("$g$" in picture, "$f$" in picture) == (True, False)


def test_each_goal_of_a_file_is_a_problem_and_a_conic_spoils_only_its_own(tmp_path):
    goals = "a = Prove(AreParallel[f, Line[A, B]]); b = ProveDetails(AreCollinear[A, Q, P])"
    file = saved(tmp_path, f"{MIDPOINTS}; {CONIC}; {goals}")
    outcome = run("prove", file, "--json", "--workers", "1")
    first, second = outcome.records
    assert (first["name"], first["verdict"]) == ("drawing (a)", "proved")
    assert (second["verdict"], outcome.status) == ("invalid", 2)
    assert "`k`" in second["message"]
    (proofs := tmp_path / "proofs.jsonl").write_text(outcome.out.splitlines()[0])
    assert run("check", proofs).status == 0


def test_convert_keeps_the_other_points_and_names_what_is_left_out(tmp_path):
    file = saved(tmp_path, f"{MIDPOINTS}; {CONIC}")
    status, out, err = run("convert", file, "--to", "tg", "--goal", "AM = MC")
    assert status == 0
    assert "auxiliary N = MidPoint(B, C)\n" in out
    assert "place N (4.0, 2.0)\n" in out
    assert "k (tgfast does not read the command `Ellipse`). So are P and Q, which need it" in err
    assert "point N 4.0 2.0" in run("convert", file, "--to", "flat").out


def test_a_drawing_with_too_many_points_keeps_those_of_the_goal(tmp_path):
    crowd = "; ".join(f"P{at} @ {at}, {at * at % 17}" for at in range(150))
    file = saved(tmp_path, f"{crowd}; {MIDPOINTS}")
    (problem,) = read_problems(file, ["MN ∥ AB"])
    assert {*problem.points} == {*"ABCMN"}
    (whole,) = read_problems(file)
    assert len(whole.points) == 128
    assert "at most 128 points" in whole.transcript.notes[0]


def test_a_goal_whose_meeting_is_not_shown_is_refused(tmp_path):
    goal = "AreCollinear(A, B, Intersect(Circle(A, C), Line(A, B), 1))"
    (error,) = read_problems(saved(tmp_path, TRIANGLE), [goal])
    assert isinstance(error, InputError)
    assert "several solutions" in str(error)


def test_goals_take_the_place_of_those_of_any_file(tmp_path):
    (file := tmp_path / "midline.tg").write_text(MIDLINE)
    goals = ("--goal", "where acute(ABC); BC = 2 MN", "--goal", "MN = AZ")
    status, out, err = run("convert", file, "--to", "tg", *goals)
    assert status == 2
    assert out.startswith("problem midline (1)\n")
    assert ("para" in out, "where" in out, out.count("prove")) == (False, True, 1)
    assert "midline (2)" in err
    assert "`Z`" in err
