import math
from dataclasses import replace
from itertools import combinations

import pytest
from language.samples import SAMPLES
from report.programs import MIDLINE, OWN_PROBLEMS, own, problem_of

import tgfast
from benchmarks.pictures import clearances
from tgfast.figure import survey
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.curves import Circle
from tgfast.language.plane import off_segment
from tgfast.language.problem import Call
from tgfast.report.picture import best_points, scene_of
from tgfast.report.picture.lettering import Lettering
from tgfast.report.picture.page_layout import compose
from tgfast.report.picture.scene import Arc, Polyline
from tgfast.report.picture.shapes import depict_call

TRIANGLE = "A, B, C = AcuteTriangle(); "


def scene(problem, hidden=""):
    problem = problem_of(problem) if isinstance(problem, str) else problem
    points = best_points(problem, hidden=set(hidden))
    return scene_of(problem, points, hidden=set(hidden), with_auxiliaries=True)


def strokes(drawn, kind, marks=False):
    return [each for each in drawn.strokes if isinstance(each, kind) and each.is_mark == marks]


def segments(drawn):
    """Each as its role and the names of its ends, with ? for an end that has none."""

    def name(z):
        return next((dot.name for dot in drawn.dots if abs(dot.place - z) < 0.01), "?")

    named = (("".join(sorted(map(name, s.corners))), s.role) for s in strokes(drawn, Polyline))
    return sorted(f"{ends} {role}" for ends, role in named)


def circles(drawn):
    def is_on(dot, arc):
        return abs(abs(dot.place - arc.centre) - arc.radius) < 0.01

    return sorted(
        "".join(dot.name for dot in drawn.dots if is_on(dot, arc)) + f" {arc.role}"
        for arc in strokes(drawn, Arc)
    )


def assert_within_page(drawn):
    ink = [z for stroke in drawn.strokes for z in stroke.trace(5)]
    ink += [label.centre + way * label.size / 2 for label in drawn.labels for way in (1, -1)]
    assert all(0 < z.real < drawn.size.real and 0 < z.imag < drawn.size.imag for z in ink)
    assert max(drawn.size.real, drawn.size.imag) < 480


@pytest.mark.parametrize("path", sorted(OWN_PROBLEMS.iterdir())[::2], ids=lambda path: path.stem)
def test_labels_are_clear_and_nothing_is_drawn_twice(path):
    drawn = scene(tgfast.read_problems(path)[0])
    assert_within_page(drawn)
    assert min(clearances(drawn)) > 0
    for dot, label in zip(drawn.dots, drawn.labels, strict=False):
        assert abs(label.centre - dot.place) < 16 + abs(label.size) / 2
    for one, other in combinations(strokes(drawn, Polyline), 2):
        assert sum(off_segment(z, *other.corners) < 0.005 for z in one.trace(3)) <= 1
    for one, other in combinations(strokes(drawn, Arc), 2):
        assert abs(one.at(0.5) - other.at(0.5)) > 0.01


def test_clearance_notices_a_label_on_a_line_or_on_another():
    drawn = scene(MIDLINE)
    first, second, *_ = drawn.labels
    on_line = replace(first, centre=sum(drawn.strokes[0].corners) / 2)
    assert clearances(replace(drawn, labels=(on_line,)))[0] < 0
    assert max(clearances(replace(drawn, labels=(second, second)))) < 0


def test_only_the_statements_lines_are_drawn_and_the_goal_stands_out():
    drawn = scene(MIDLINE + "\nauxiliary X = Parallelogram(M, B, C)")
    assert segments(drawn) == [
        *("AB given", "AC given", "BC goal", "CX auxiliary", "MN goal", "NX auxiliary")
    ]
    assert [dot.name for dot in drawn.dots if dot.role == "auxiliary"] == ["X"]


def test_auxiliaries_are_left_out_unless_asked_for():
    problem = own("figure_1")
    drawn = scene_of(problem, best_points(problem))
    assert [dot.name for dot in drawn.dots] == list(problem.points)
    assert "auxiliary" not in {stroke.role for stroke in drawn.strokes}


def test_feet_from_the_incentre_are_shown_as_the_incircle():
    drawn = scene(TRIANGLE + "I = InCenter(A, B, C); D = Foot(B, I, C); E = Foot(A, I, C)")
    assert circles(drawn) == ["DE given"]
    assert segments(drawn) == ["AB given", "AC given", "BC given"]
    assert not strokes(drawn, Polyline, marks=True)


def test_a_hidden_centre_leaves_its_circle_and_its_tangent():
    drawn = scene(TRIANGLE + "O = Circumcenter(A, B, C); T = OnTangent(A, O), OnLine(B, C)", "O")
    assert [label.lettering.base for label in drawn.labels] == list("ABCT")
    assert circles(drawn) == ["ABC given"]
    assert "AT given" in segments(drawn)
    assert not any("?" in segment for segment in segments(drawn))


def test_tangency_and_concurrency_are_shown_as_such():
    assert [each.split()[1] for each in circles(scene(own("feuerbach")))] == ["goal", "goal"]
    cevians = [each for each in segments(scene(own("gergonne_point"), "X")) if "goal" in each]
    assert cevians == ["AD goal", "BE goal", "CF goal"]


def test_a_hidden_midpoint_is_ticked_where_a_median_ends_and_is_no_part_of_a_concurrency():
    drawn = scene(TRIANGLE + "M = MidPoint(B, C); P = AnyPoint(A, M)", "M")
    assert len(strokes(drawn, Polyline, marks=True)) == 2
    assert "BC given" in segments(scene(own("figure_1"), "DI"))


def test_a_circumcentre_that_only_names_a_bisector_or_a_midpoint_brings_no_circle():
    bisector = "O = Circumcenter(A, B, C); M = MidPoint(B, C); P = Intersect(O, M, A, B)"
    assert circles(scene(TRIANGLE + bisector, "OM")) == []
    assert circles(scene(TRIANGLE + "E = Foot(A, B, C); O = Circumcenter(B, C, E)")) == []


def test_an_angle_that_holds_a_labelled_one_is_not_labelled():
    labels = [label.lettering for label in scene(own("langley")).labels]
    assert sorted(each.base for each in labels if each.is_size) == ["50°", "60°"]


def test_right_angles_and_equal_lengths_are_marked():
    drawn = scene(TRIANGLE + "D = Foot(B, A, C); M = MidPoint(A, B); N = MidPoint(A, C)")
    marks = strokes(drawn, Polyline, marks=True)
    (square,) = (mark for mark in marks if len(mark.corners) == 3)
    assert abs(square.corners[0] - square.corners[1] + square.corners[2] - drawn.places["D"]) < 0.01

    def ticks(a, b):
        middles = (sum(mark.corners) / 2 for mark in marks if mark != square)
        return sum(off_segment(z, drawn.places[a], drawn.places[b]) < 0.01 for z in middles)

    assert [ticks(*ends) for ends in ("AM", "MB", "AN", "NC")] == [1, 1, 2, 2]


def test_a_given_angle_shows_its_size_and_a_question_does_not():
    drawn = scene(own("imo_2001_p5"))
    assert [label.lettering.base for label in drawn.labels if label.lettering.is_size] == ["60°"]
    assert drawn.tints


@pytest.mark.parametrize(
    "goal", ["perp(AB, AC)", "cong(AB, AC)", "angle(ABC) = angle(BCA)", "angle(ABC) = 17"]
)
def test_a_false_goal_gets_no_mark(goal):
    assert not any(stroke.is_mark for stroke in scene(f"{TRIANGLE}prove {goal}").strokes)


def test_a_huge_circle_is_cropped():
    flat = "point a -10 0\npoint b 10 0\npoint c 0 0.5\npoint d 0 0.5\npoint e 0 8\n"
    drawn = scene(flat + "prove cyclic a b c e")
    assert_within_page(drawn)
    (arc,) = strokes(drawn, Arc)
    assert arc.sweep < 1
    assert drawn.size.real > 200


def test_a_named_circle_is_drawn_and_labelled():
    problem = problem_of(MIDLINE)
    drawn = compose(problem, best_points(problem), circles=[Circle(("A", "M", "N"), name="ω")])
    assert circles(drawn) == ["AMN given"]
    (arc,), label = strokes(drawn, Arc), drawn.labels[-1]
    assert label.lettering.base == "ω"
    assert abs(abs(label.centre - arc.centre) - arc.radius) < 12


def test_b_is_on_the_left_unless_the_statement_can_tell_a_mirror_image():
    clockwise = "A, B, C = BaseAcuteTriangle()"
    at = scene(clockwise).places
    assert at["B"].real < at["C"].real
    for handed in ("X = TurnLeft(A, B)", "X = OnAngle(A, B, 20)", "where counter_clockwise(CBA)"):
        at = scene(f"{clockwise}; {handed}").places
        assert at["B"].real > at["C"].real


@pytest.mark.parametrize("entry", CONSTRUCTIONS.values(), ids=lambda entry: entry.name)
def test_each_construction_is_depicted_with_its_own_points(entry):
    call = Call(entry.name, tuple(entry.inputs.split()), 1 / 6 if entry.value else None)
    shapes = list(depict_call(call, tuple(entry.outputs.split()), "given"))
    assert shapes or entry.name == "Free"


@pytest.mark.parametrize(
    "text",
    [
        *(SAMPLES[language] for language in ("tong", "flat")),
        SAMPLES["alphageometry"].split("second\n")[1],
        "A = Free()",
        "A, B = Segment()",
        "A, B = Segment(); M = MidPoint(A, B); N = MidPoint(B, A); prove same(M, N)",
        "A, B = Segment(); M = MidPoint(A, B); C = OnLine(A, B); prove cyclic(A, B, C, M)",
        "A, B, C = Triangle(); find angle(ABC)",
        "point a 1e12 1e12\npoint b 3e12 1e12\npoint c 1e12 2e12\nprove perp a b a c",
        "A, B, C = Triangle()\n" + "".join(f"P{i} = OnCircumcircle(A, B, C)\n" for i in range(60)),
    ],
    ids=lambda text: text[:40],
)
def test_any_problem_with_a_figure_has_a_picture(text):
    problem = problem_of(text)
    drawn = scene(problem)
    assert_within_page(drawn)
    assert [dot.name for dot in drawn.dots] == list(survey(problem).figures[0].points)
    assert all(math.isfinite(abs(z)) for z in drawn.places.values())


@pytest.mark.parametrize(
    ("name", "parts"),
    [("A1", ("A", "1", 0)), ("I_a", ("I", "a", 0)), ("A'", ("A", "", 1)), ("pb", ("pb", "", 0))],
)
def test_names_have_subscripts_and_primes(name, parts):
    assert Lettering.of(name) == Lettering(*parts)


@pytest.mark.parametrize("hidden", ["G", ""])
def test_a_meeting_without_a_name_is_ringed(hidden):
    medians = "D = MidPoint(B, C); E = MidPoint(C, A); F = MidPoint(A, B); "
    drawn = scene(TRIANGLE + medians + "G = Intersect(B, E, C, F); prove coll(A, G, D)", hidden)
    rings = [arc.centre for arc in strokes(drawn, Arc, marks=True)]
    assert rings == pytest.approx([drawn.places[name] for name in hidden])


def test_a_centre_on_a_median_is_ringed_and_the_side_is_no_goal():
    text = "A, B, C = IsoscelesTriangle(); M = MidPoint(B, C); O = Circumcenter(A, B, C); "
    drawn = scene(text + "prove coll(A, O, M)", "MO")
    rings = [arc.centre for arc in strokes(drawn, Arc, marks=True)]
    assert rings == pytest.approx([drawn.places["O"]])
    assert "BC given" in segments(drawn)


@pytest.mark.parametrize(
    "names", ["A1, A_1, A₁", "A'1, A1', B", "{0}A, {0}B, {0}C".format("V" * 20)]
)
def test_two_points_never_get_one_label(names):
    drawn = scene(f"{names} = Triangle()")
    assert sorted(label.lettering.base for label in drawn.labels) == sorted(names.split(", "))


def test_a_long_label_does_not_cover_its_point():
    a, b, c, o = (f"{'V' * 40}{end}" for end in "ABCO")
    drawn = scene(f"{a}, {b}, {c} = Triangle(); {o} = Circumcenter({a}, {b}, {c})")
    for dot, label in zip(drawn.dots, drawn.labels, strict=True):
        off = label.centre - dot.place
        assert abs(off.real) > label.size.real / 2 or abs(off.imag) > label.size.imag / 2
