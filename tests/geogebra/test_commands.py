"""Each command, as tgfast's own figure code draws what the reader made of it."""

import math

import pytest
from geogebra.drawings import COMMANDS, FOOT_TOOL, TRIANGLE, rebuilt, saved

from tgfast import prove, read_problems
from tgfast.language import parse_problems, write_problem


@pytest.mark.parametrize("name", COMMANDS)
def test_a_point_is_rebuilt_where_it_was_saved(tmp_path, name):
    steps = COMMANDS[name]
    (problem,) = read_problems(saved(tmp_path, f"{TRIANGLE}; {steps}", FOOT_TOOL))
    assert problem.transcript.notes == ()
    assert not problem.goals
    place = tuple(map(float, steps.rpartition(" @ ")[2].split(", ")))
    assert problem.coordinates["X"] == place
    figures = rebuilt(problem)
    assert figures
    assert all(math.dist(figure["X"], place) < 1e-6 for figure in figures)
    assert parse_problems(write_problem(problem, "tg")) == [problem]


def test_idioms_get_the_words_of_a_statement(tmp_path):
    tools = FOOT_TOOL | {"again": ("P Q c", "X", "X := -P + 2 * foot[Center[c], P, Q]")}
    steps = (
        f"{TRIANGLE}; c = Circle(A, B, C); D = foot(C, A, B) @ 2, 0; E = again(C, D, c) @ 2, -2\n"
        + COMMANDS["incentre"]
    )
    (problem,) = read_problems(saved(tmp_path, steps, tools))
    assert problem.transcript.text.splitlines() == [
        "A, B, C = Triangle()",
        "c = circle(ABC)",
        "D = Foot(C, AB)",
        "E = Intersect(CD, c) other than C",
        "X = InCenter(A, B, C)",
    ]


def test_both_meetings_of_two_circles_leave_them_two_circles(tmp_path):
    height = 3 * 3**0.5
    steps = (
        f"{TRIANGLE}; c = Circle(A, B); d = Circle(B, A); P = Intersect(c, d, 1) @ 3, {height}\n"
        f"Q = Intersect(d, c, 2) @ 3, {-height}; X = Intersect(d, Line[A, C]) @ 2.4, 4.8"
    )
    (problem,) = read_problems(saved(tmp_path, steps))
    assert problem.transcript.notes == ()
    assert rebuilt(problem)[0]["X"] == pytest.approx((2.4, 4.8))


def test_the_axes_are_two_perpendicular_lines(tmp_path):
    steps = "O = Intersect(xAxis, yAxis) @ 0, 0; A = Point(xAxis) @ 3, 0; B = Point(yAxis) @ 0, 4"
    (problem,) = read_problems(saved(tmp_path, steps), ["OA ⟂ OB"])
    assert rebuilt(problem)[0]["B"] == pytest.approx((0, 4))
    assert prove(problem).verdict == "proved"


def test_labels_are_kept_whatever_they_look_like(tmp_path):
    steps = (
        "A_{1;#} @ 0, 0; B' @ 6, 0; prove @ 2, 4; on = Circle(A_{1;#}, B', prove); α = Center(on)"
    )
    (problem,) = read_problems(saved(tmp_path, steps), ["α B' = α A_{1;#}"])
    assert {*problem.points} == {"A_{1;#}", "B'", "prove", "α"}
    assert parse_problems(write_problem(problem, "tg")) == [problem]
