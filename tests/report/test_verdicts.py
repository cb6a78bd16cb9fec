"""Every format agrees with the verdict, and marks the steps that belong to one configuration."""

import re
from dataclasses import replace
from html import unescape

import pytest
from report.programs import MIDLINE, compiled, problem_of, result_of

from tgfast import prove
from tgfast.figure import holds, survey
from tgfast.figure.invariants import Configurations, varying
from tgfast.language.facts import Predicate
from tgfast.report.pages import write_report
from tgfast.report.solution import write_solution
from tgfast.report.solution.sentences import IN_THE_FIGURE
from tgfast.report.statement.word_for_word import LOCAL
from tgfast.report.text import write_readable, write_result

TRIANGLE = "A, B, C = Triangle(); "
FOOT = TRIANGLE + "D = Foot(B, A, C); prove BD + DC = BC"
TWO_ANSWERS = TRIANGLE + "O = Circumcenter(A, B, C); assume OB = BC; find angle(BAC)"
# True in every figure, by a proof that adds up segments in the order of one.
ORDERED = TRIANGLE + "D = OnLine(B, C); M = MidPoint(B, D); N = MidPoint(D, C); prove 2 MN = BC"
APOLLONIUS = TRIANGLE + "M = MidPoint(B, C); prove AB^2 + AC^2 = 2 AM^2 + 2 BM^2"
ORIENTED = TRIANGLE + "assume ∠ABC = 50°; ∠BCA = 70°; prove ∠BAC = 60°"


def as_html(result, folder):
    write_report([result], folder / "page.html")
    page = (folder / "page.html").read_text()
    return unescape(re.sub(r"<(style|script).*?</\1>|<[^>]*>", "", page, flags=re.DOTALL))


def as_latex(result, folder):
    write_report([result], folder / "page.tex")
    return compiled(folder / "page.tex")


FORMATS = {
    "solution": lambda result, _: write_readable(result),
    "derivation": lambda result, _: write_result(result),
    "html": as_html,
    "latex": as_latex,
    "notebook": lambda result, _: re.sub("<[^>]*>", "", result._repr_html_().split("</style>")[1]),
}
each_format = pytest.mark.parametrize("form", FORMATS)


def shown(form, result, folder):
    return " ".join(FORMATS[form](result, folder).replace("ﬁ", "fi").split())


@each_format
def test_a_conditional_statement_never_looks_proved(form, tmp_path):
    result = result_of(problem_of(FOOT))
    text = shown(form, result, tmp_path)
    assert result.verdict == "conditional"
    for words in ("conditional", "false in some figures", "for some figures only"):
        assert words in text
    limits = {"derivation": LOCAL, "solution": "the statement below is not the given one"}
    assert limits.get(form, IN_THE_FIGURE) in text.lower()
    assert f"Proved with this line added {result.suggested}" in text.replace("added:", "added")
    assert "Counterexample" in text
    assert f"{abs(result.counterexample['D'][0]):.6g}" in text
    assert not re.search(r"\bproved\b", text)


def test_a_conditional_page_has_its_own_badge_and_two_figures(tmp_path):
    write_report([result_of(problem_of(FOOT))], tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert '<span class="verdict conditional">conditional</span>' in page
    assert page.count("<svg") == 2


def test_a_conditional_problem_is_stated_and_solved_with_its_suggested_line():
    result = result_of(problem_of(FOOT))
    findings, _, handout = write_readable(result).partition("\nStatement\n")
    assert "Counterexample" in findings
    assert handout.startswith("  Let ABC be an acute triangle with altitude AD.")
    assert "D lies between B and C (as ∠ABC and ∠ACB are acute)" in handout


def test_a_line_that_fails_in_the_proofs_figure_is_not_added():
    result = replace(result_of(problem_of(FOOT)), suggested="where obtuse(angle(ABC))")
    text = write_readable(result)
    assert text.index("Let ABC be a triangle") < text.index("Solution for some figures only")


def test_a_conditional_solution_ends_in_its_limit():
    solution = write_solution(result_of(problem_of(FOOT)))
    assert solution.closing[-1][0].endswith("in the counterexample the statement is false.")


@each_format
def test_every_answer_is_given(form, tmp_path):
    text = shown(form, result_of(problem_of(TWO_ANSWERS)), tmp_path)
    assert {*re.findall(r"\d+", text.partition("Values found")[2][:16])} == {"30", "150"}
    assert "The answer is" not in text


@each_format
def test_an_unproved_result_shows_its_counterexample(form, tmp_path):
    result = replace(result_of(problem_of(FOOT)), verdict="unproved", steps=(), suggested=None)
    assert "Counterexample" in shown(form, result, tmp_path)


@each_format
def test_each_family_has_its_proof(form, tmp_path):
    one = result_of(problem_of(MIDLINE))
    text = shown(form, replace(one, cases=(one,)), tmp_path)
    assert "family 1 of 2" in text
    assert "family 2 of 2" in text


@each_format
def test_a_pinned_statement_is_about_its_coordinates(form, tmp_path):
    flat = "point a 0 0\npoint b 2.5 0\npoint m 1.25 0\nassume midp m a b\nprove cong m a m b"
    text = shown(form, result_of(problem_of(flat)), tmp_path)
    assert "nothing is claimed of other figures" in text
    assert "(1.25, 0)" in text


@each_format
def test_a_true_theorem_marks_the_steps_of_its_own_figure(form, tmp_path):
    result = result_of(problem_of(ORDERED))
    assert result.verdict == "proved"
    text = shown(form, result, tmp_path).lower()
    assert (LOCAL if form == "derivation" else IN_THE_FIGURE) in text


@pytest.mark.parametrize(
    "text",
    [MIDLINE, APOLLONIUS, FOOT + "; where acute(ABC)", ORIENTED + "; where counter_clockwise(ABC)"],
)
def test_a_step_that_cannot_fail_is_not_marked(text):
    result = result_of(problem_of(text))
    assert result.verdict == "proved"
    assert LOCAL not in write_result(result)
    assert IN_THE_FIGURE not in write_readable(result).lower()


@pytest.mark.parametrize("text", [FOOT, ORIENTED, TWO_ANSWERS])
def test_the_derivation_marks_exactly_the_steps_that_fail_elsewhere(text):
    result = result_of(problem_of(text))
    rows = Configurations(result.problem).batch.roomiest_first().points[:200].tolist()
    figures = [
        {name: (z.real, z.imag) for name, z in zip(result.problem.points, row, strict=True)}
        for row in rows
    ]
    lines = [line for line in write_result(result).splitlines() if re.match(r" +\d+\. ", line)]
    for step, line in zip(result.steps, lines, strict=True):
        assert (LOCAL in line) == any(not holds(step.fact, each) for each in figures)


def test_the_other_branch_of_an_auxiliary_breaks_no_fact():
    """Only one of the two points M is on line AI, but one always is."""
    problem = problem_of(
        TRIANGLE
        + "I = InCenter(A, B, C)\nauxiliary M = OnPerpBisector(B, C), OnCircumcircle(A, B, C)"
    )
    points, facts = survey(problem).figures[0].points, [Predicate("coll", ("A", "I", "M"))]
    assert not varying(problem, points, facts)
    again = problem_of(TRIANGLE + "M = MidPoint(B, C)\nauxiliary X = OnLine(B, C), OnCircle(M, B)")
    places = survey(again).figures[0].points
    assert not any(varying(again, places, [Predicate("same", ("X", end))]) for end in "BC")
    stated = replace(problem, actions=problem.actions + problem.auxiliaries, auxiliaries=())
    assert varying(stated, points, facts) == {*facts}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            TRIANGLE + "O = Circumcenter(A, B, C); M = MidPoint(B, C)\n"
            "assume coll(A, O, M); prove AB = AC",
            ["A, M and O are collinear", "except perhaps O and M"],
        ),
        (
            "A, B, C = RightTriangle(); O = Circumcenter(A, B, C); M = MidPoint(B, C)\n"
            "prove same(O, M)",
            ["circumcentre"],
        ),
    ],
)
def test_points_that_coincide_keep_their_own_definitions(text, words):
    result = replace(prove(problem_of(text), search="none"), suggested=None)
    printed = " ".join(write_readable(result).split())
    assert [each for each in words if each not in printed.partition("Solution")[0]] == []
