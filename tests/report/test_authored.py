"""Statements, solutions and pictures keep the author's lines, circles and names."""

import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import tgfast
from tgfast.language import parse_problems
from tgfast.language.authored import MATH
from tgfast.language.curves import Line
from tgfast.language.plane import normalised, off_line
from tgfast.prover import rivals
from tgfast.prover.result import Result
from tgfast.report.document import plain
from tgfast.report.notebook import show
from tgfast.report.pages import write_report
from tgfast.report.pages.content import Content
from tgfast.report.picture import best_points, scene_of
from tgfast.report.picture.authored import course
from tgfast.report.picture.open_problems import as_drawn
from tgfast.report.picture.scene import Arc, Polyline
from tgfast.report.remarks import statement_of
from tgfast.report.statement.word_for_word import write_statement
from tgfast.report.text import write_readable, write_result

WORDS = {
    problem.name: problem
    for problem in parse_problems((Path(__file__).parents[1] / "contest/words.tg").read_text())
}
TRIANGLE = "A, B, C = Triangle()\n"
SECANT = (
    TRIANGLE + "w = circle(ABC)\nt = TangentAt(A, w)\nP = Intersect(t, BC)\nprove PA^2 = PB * PC"
)
IFF = TRIANGLE + "E = Foot(A, B, C); F = Foot(A, C, B)\nprove AB = AC iff BE = CF"
HALF_TRUE = TRIANGLE + "assume angle(ABC) = 90 or angle(ACB) = 90\nprove perp(AB, BC)"
FREE_CIRCLE = "w = FreeCircle()\nA = On(w); B = On(w)\nM = MidPoint(A, B)\nprove M on w"


def problem_of(text):
    return WORDS.get(text) or parse_problems(text)[0]


@cache
def result_of(text):
    return tgfast.prove(problem_of(text))


def said(text, write=write_readable):
    return " ".join(write(result_of(text)).split())


def drawn(text):
    problem = as_drawn(problem_of(text))
    hidden = problem.authored.hidden
    return scene_of(problem, best_points(problem, hidden=hidden), hidden=hidden)


def labels(scene):
    return {label.lettering.base + label.lettering.subscript for label in scene.labels}


def test_the_statement_keeps_the_authors_names():
    assert (
        "Let w be the circle ABC. Let t be the tangent to w at A. "
        "Let P be the intersection of t and BC. Prove that PA² = PB · PC."
    ) in said(SECANT, write_result)
    assert (
        "Let ABC be a triangle with AB ≠ AC and circumcircle w. Let t be the tangent to w at A. "
        "Lines BC and t meet at P. Prove that PA² = PB · PC."
    ) in said(SECANT)


CONTEST_STYLE = [
    (
        "A, B, C = AcuteTriangle(); J = ExCenter(A, B, C); D = Foot(B, A, C); K = Foot(A, D, J); "
        "P = Reflect(K, B, J); Q = Reflect(K, C, J); prove tangent(circle(ADK), circle(JPQ))",
        "Let ABC be an acute triangle with AB ≠ AC and altitude AD. Let J be the excentre of "
        "triangle ABC opposite A, and let K be the foot of the perpendicular from D to AJ. Denote "
        "by P and Q the reflections of K in lines BJ and CJ, respectively. Prove that the "
        "circumcircles of triangles ADK and JPQ are tangent.",
    ),
    (
        TRIANGLE + "T = Intersect(TangentAt(B, circle(ABC)), TangentAt(C, circle(ABC))); "
        "E = Intersect(Parallel(T, AB), AC); F = Intersect(Parallel(T, AC), AB); "
        "prove cyclic(B, C, E, F)",
        "Let ABC be a triangle with circumcircle Ω. The tangents to Ω at B and C meet at T, and "
        "the lines through T parallel to AB and AC meet AC and AB at E and F, respectively. Prove "
        "that B, C, E and F are concyclic.",
    ),
    (
        TRIANGLE + "D = Contact(Mixtilinear(ABC), circle(ABC)); "
        "E = Contact(Mixtilinear(BCA), circle(ABC)); F = Contact(Mixtilinear(CAB), circle(ABC)); "
        "prove concurrent(AD, BE, CF)",
        "Let ABC be a triangle with circumcircle Ω. The A-, B- and C-mixtilinear incircles of "
        "triangle ABC touch Ω at D, E and F, respectively. Prove that lines AD, BE and CF are "
        "concurrent.",
    ),
    (
        "k = FreeCircle(); w = FreeCircle(); A, B = Intersect(k, w); P = On(k); "
        "Q = Intersect(PA, w); M = MidPoint(P, Q); vary P; prove fixed_circle(M)",
        "Let k and w be two circles that meet at A and B. Let P be a point on k. Line AP meets w "
        "again at Q. Let M be the midpoint of PQ. Prove that, as P varies, M lies on a fixed "
        "circle.",
    ),
    (
        TRIANGLE + "D, E, F = Contact(Incircle(ABC), BC, CA, AB); where AB < AC; "
        "P = Intersect(AD, Incircle(ABC)); prove concurrent(TangentAt(P, Incircle(ABC)), EF, BC)",
        "Let ABC be a triangle with AB < AC and incircle ω. Circle ω touches BC, CA and AB at D, E "
        "and F, respectively, and line AD meets ω again at P. Prove that lines BC and EF meet on "
        "the tangent to ω at P.",
    ),
    (
        "A, B, C = AcuteTriangle(); D = OnSegment(B, C); l = Bisector(ABC); m = Bisector(ACB); "
        "P = Intersect(AD, l); Q = Intersect(AD, m); X = Intersect(l, circle(ACP)) other than P; "
        "Y = Intersect(m, circle(ABQ)) other than Q; vary D; prove fixed_point(XY)",
        "Let ABC be an acute triangle. Let D be a point on segment BC, and let l and m be the "
        "internal bisectors of angles ABC and ACB, respectively. Line AD meets l and m at P and Q, "
        "respectively. Lines l and m meet the circumcircles of triangles ACP and ABQ again at X "
        "and Y, respectively. Prove that, as D varies, line XY passes through a fixed point.",
    ),
    (
        TRIANGLE + "P = On(arc(BC) not containing A); Ω = circle(ABC); O = Center(Ω); "
        "X = Parallelogram(A, O, P); Y = Parallelogram(B, O, P); prove XY = AB",
        "Let ABC be a triangle with circumcircle Ω and circumcentre O. Let P be a point on the arc "
        "BC of Ω not containing A. Choose X and Y so that AOPX and BOPY are parallelograms. Prove "
        "that XY = AB.",
    ),
    (
        TRIANGLE + "D, E = SquareOn(A, B); where opposite_side(D, C, AB); "
        "prove tangent(AB, DiameterCircle(B, D))",
        "Let ABC be a triangle. Square ABDE is erected externally on side AB of triangle ABC. "
        "Prove that line AB is tangent to the circle with diameter BD.",
    ),
    (
        TRIANGLE + "P = On(BC); l = Polar(P, Incircle(ABC)); Q = Foot(A, l); prove AQ = AP",
        "Let ABC be a triangle. Let P be a point on line BC. Let l be the polar of P with respect "
        "to the incircle of triangle ABC. Denote by Q the foot of the perpendicular from A to l. "
        "Prove that AQ = AP.",
    ),
]


@pytest.mark.parametrize(("text", "words"), CONTEST_STYLE)
def test_the_authors_sentences_are_joined_and_read_back(text, words):
    drawn = rivals.probed(problem_of(text), 0)
    assert " ".join(map(plain, statement_of(drawn).sentences)) == words
    again = rivals.probed(rivals.settled(problem_of(words)), 0)
    assert rivals.truth_of(again) == rivals.truth_of(drawn)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("w = circle(ABC); P = Free(); assume not P on w; prove AB = AB", "P does not lie on w"),
        (
            "w = circle(ABC); M = MidPoint(B, C); prove M on line(AB) or M on line(BC)",
            "Prove that M lies on line AB or line BC.",
        ),
    ],
)
def test_denials_and_alternatives_are_said_plainly(text, words):
    assert words in said(TRIANGLE + text)


def test_notes_come_before_the_task():
    text = TRIANGLE + "X = On(BC); assume AX = AB; prove eqangle(AXB, XBA)"
    assert (
        "Points with different names are distinct. Here ∡ is a directed angle modulo 180°. Prove"
    ) in said(text)


def test_short_suppositions_are_joined():
    text = "A, B, C = RightTriangle()\nassume AB = 5; AC = 12\nfind BC"
    assert "with a right angle at A, AB = 5 and AC = 12." in said(text)
    assert "used as ratios" in said(text)
    assert "The answer is BC = 13. Checked" in said(text)


def test_the_opening_introduces_what_the_steps_use():
    assert "Solution Note that t is the line AP." in said(SECANT)
    assert "the power of P with respect to w" in said(SECANT)
    assert "Hence" not in said(SECANT)
    assert "O is the centre of w." in said(SECANT, write_result)
    assert "Let X be a point on l," in said("bisector of two lines")


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("translation", "l is parallel to AB"),
        ("tangent at a named point", "circle ADE is tangent to circle ABC at A"),
        ("fixed point of a line", "the bisector of angle BPC passes through the fixed point M"),
        ("tangent to a fixed circle", "line PQ is tangent to the fixed circle about O with"),
        ("constant angle", "∠BPC is constant, and equals ∠BAC"),
    ],
)
def test_a_solution_ends_on_the_goal_as_it_was_asked(name, ending):
    assert re.search(rf"(Hence|Therefore|means that) {ending}[^.]*\. Checked", said(name))


def test_a_new_circle_gets_none_of_the_authors_letters():
    text = TRIANGLE + (
        "Ω = Altitude(A, BC)\nM = MidPoint(arc(BC) not containing A)\nN = MidPoint(arc(BAC))\n"
        "prove bisects(AM, BAC), perp(AM, AN)"
    )
    assert "circumcircle Ω" in said("arcs")
    assert "circumcircle ω" in said(text)


@pytest.mark.parametrize("write", [write_readable, write_result])
def test_each_direction_has_its_own_proof(write):
    text = said(IFF, write)
    assert "Prove that AB = AC if and only if BE = CF." in text
    assert 0 < text.index(": if AB = AC, then BE = CF") < text.index(": if BE = CF, then AB = AC")
    first = result_of(IFF)
    swapped = replace(first.parts[0], parts=(replace(first, parts=()),))
    assert write(swapped).splitlines()[1:] == write(first).splitlines()[1:]


@pytest.mark.parametrize(("text", "proofs"), [(IFF, 2), (HALF_TRUE, 1)])
def test_pages_give_each_reading_a_figure(text, proofs, tmp_path):
    for suffix, figure in (("html", "<svg"), ("tex", r"\begin{picture}")):
        write_report([result_of(text)], path := tmp_path / f"page.{suffix}")
        page = path.read_text()
        assert (page.count(figure), page.count("Solution: if")) == (2, proofs)
        assert MATH not in page


def test_a_counterexample_has_only_the_unnamed_points_that_it_needs():
    assert "O is the centre of w." in said(FREE_CIRCLE)
    assert re.findall(r"(\w+) \(-?\d", said(FREE_CIRCLE)) == ["O", "A", "B", "M"]
    false = SECANT.replace("PB * PC", "PB * BC")
    assert re.findall(r"(\w+) \(-?\d", said(false)) == ["A", "B", "C", "P"]


def test_each_error_has_a_line():
    (error,) = parse_problems(TRIANGLE + "D = MidPoint(A, X)\nE = MidPoint(B, Y)\nprove AD = BE")
    _, first, second = write_result(Result.invalid(error)).splitlines()
    assert re.match(r"  \S.*line 2", first)
    assert re.match(r"  \S.*line 3", second)


def test_the_statement_for_check_needs_no_numpy():
    code = "import sys, tgfast.report.statement.word_for_word; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert "  O is the centre of w." in write_statement(problem_of(SECANT))


def test_a_picture_labels_curves_and_shows_unnamed_points_only_with_the_solution():
    assert labels(drawn(SECANT)) == {*"ABCPwt"}
    assert labels(Content(result_of(SECANT)).scene) == {*"ABCPwt"}
    content = Content(result_of("bisector of two lines"))
    assert labels(content.bare_scene) == {*"ABClm"}
    assert labels(content.scene) == {*"ABClmX", "X1"}


def test_curves_without_points_are_drawn():
    scene = drawn("inner tangents")
    strokes = [stroke for stroke in scene.strokes if not stroke.is_mark]
    assert labels(scene) == {*"kwlm"}
    assert [type(each) for each in strokes].count(Arc) == 2


def test_a_polygon_has_its_sides_and_no_diagonal():
    scene = drawn("cyclic hexagon")
    names = {round(abs(place), 3): name for name, place in scene.places.items()}
    lines = (each.corners for each in scene.strokes if isinstance(each, Polyline))
    sides = {"".join(sorted(names[round(abs(z), 3)] for z in ends)) for ends in lines}
    assert sides == {"AB", "BC", "CD", "DE", "EF", "AF"}


def test_a_moving_figure_shows_what_is_fixed():
    assert "M" in labels(drawn("fixed point of a line"))
    assert any(isinstance(s, Arc) and not s.is_mark for s in drawn("fixed circle").strokes)
    assert "<svg" in show(problem_of(IFF))


@pytest.mark.parametrize(
    "line",
    [
        *("Parallel(A, BC)", "Altitude(A, BC)", "PerpBisector(A, B)", "Bisector(ABC)"),
        *("ExternalBisector(ABC)", "Symmedian(A, BC)", "TangentAt(A, circle(ABC))"),
        *("Reflect(AB, BC)", "Rotate(AB, C, 40)", "EulerLine(ABC)"),
    ],
)
def test_a_line_is_drawn_through_its_points(line):
    problem = problem_of(f"{TRIANGLE}l = {line}\nP = On(l)\nQ = On(l)")
    at = normalised(best_points(problem))
    (named,) = (c for c in problem.authored.curves if isinstance(c, Line) and c.name)
    start, way = course(named, at)
    assert max(off_line(at[point], start, start + way) for point in "PQ") < 1e-7


def test_an_arc_without_a_centre_says_which_circle_it_is_on():
    text = (
        "w = FreeCircle(); A = On(w); B = On(w); O = Center(w); "
        "M = MidPoint(arc(AB) not containing O); prove MA = MB"
    )
    assert "does not contain O (on the circle through these three points)" in said(text)
