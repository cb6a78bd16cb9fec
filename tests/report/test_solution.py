import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from report.assertions import assertions
from report.formulas import faults, links_of

from tgfast.checker.newton import DEPENDENCE
from tgfast.checker.rules import CHASES, THEOREMS
from tgfast.language import InputError, parse_problems
from tgfast.language.curves import Circle
from tgfast.language.facts import Predicate
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import shorten
from tgfast.report.document import Statement, plain
from tgfast.report.solution import write_solution
from tgfast.report.solution.linear_combination import sparse_weights
from tgfast.report.solution.phrases import claim, theorem
from tgfast.report.solution.writer import readings
from tgfast.report.statement.point_names import with_conventional_extras
from tgfast.report.statement.writer import word_statement
from tgfast.report.text import solution_lines

PROBLEMS = Path(__file__).parents[2] / "data" / "problems"
TRIANGLE = "A, B, C = Triangle()\n"
MIDLINE = TRIANGLE + "M = MidPoint(A, B); N = MidPoint(A, C)\n"
# Between them: every table, sines, inversion, halving, products, a question, and a large circle.
VARIED = [
    *("apollonius", "butterfly", "egmo_2013_p1", "euler_line", "gergonne_point", "imo_1975_p3"),
    *("imo_1982_p5", "imo_2014_p3", "imo_2020_p1", "imo_2024_p4", "langley", "napoleon"),
    *("nine_point_circle", "pascal", "pitot", "steiner_lehmus", "van_aubel", "van_schooten"),
]


@cache
def proof(source):
    text = source if "=" in source else (PROBLEMS / f"{source}.tg").read_text()
    result = prove(parse_problems(text)[0])
    assert result.verdict == "proved"
    return result


@cache
def solved(source):
    return write_solution(proof(source))


def text_of(solution):
    return "\n".join(solution_lines(solution, 1000))


@pytest.mark.parametrize("name", VARIED)
def test_each_link_follows_from_the_fact_beside_it(name):
    assert list(faults(proof(name), solved(name))) == []


@pytest.mark.parametrize("name", ["butterfly", "euler_line", "langley", "van_schooten"])
def test_so_does_each_link_of_a_shortened_proof(name):
    short = shorten(proof(name), 600)
    assert list(faults(short, write_solution(short))) == []


def test_that_test_notices_a_link_with_the_wrong_fact():
    solution = solved("simson_line")
    *steps, last = solution.steps
    start, one, other, *rest = last.chain
    chain = (start, replace(one, facts=other.facts), other, *rest)
    spoilt = replace(solution, steps=(*steps, replace(last, chain=chain)))
    assert len(list(faults(proof("simson_line"), spoilt))) == 1


@pytest.mark.parametrize("name", VARIED)
def test_steps_are_checked_facts_that_lead_to_the_goals(name):
    result, solution = proof(name), solved(name)
    stated = {fact for step in solution.steps for fact in step.facts}
    assert set(result.goals) <= stated <= {step.fact for step in result.steps}
    cited = set()
    for number, step in enumerate(solution.steps, start=1):
        numbers = {*step.cites, *(each for link in step.chain for each in link.cites)}
        assert all(0 < each < number for each in numbers)
        cited |= numbers
    for number, step in enumerate(solution.steps, start=1):
        assert number in cited or set(step.facts) & set(result.goals)


@pytest.mark.parametrize("name", VARIED)
def test_a_link_cites_the_numbered_fact_that_it_uses(name):
    solution = solved(name)
    numbers = {step.facts[0]: number for number, step in enumerate(solution.steps, start=1)}
    for _, _, link in links_of(solution):
        assert link.reason
        used = [fact for fact in link.facts if getattr(fact, "name", "") != "same"]
        assert {numbers[fact] for fact in used if fact in numbers} <= set(link.cites)


@pytest.mark.parametrize("name", VARIED)
def test_lines_fit_their_width(name):
    assert max(map(len, solution_lines(solved(name), 98))) <= 98


def test_the_simson_line_in_full():
    lines = solution_lines(write_solution(shorten(proof("simson_line"), 600)), 98)
    assert [re.sub(r"[A-Z]", "X", line) for line in lines if re.match(r"\d", line)] == [
        "1. X, X, X, X are concyclic, by equal angles on one chord:",
        "2. X, X, X, X are concyclic, by equal angles on one chord:",
        "3. X, X, X are collinear, by angle chasing:",
    ]
    assert any(re.fullmatch(r" +∡[A-Z]{3} = 90° +\[P[DEF] ⟂ [ABC]{2}\]", line) for line in lines)


def test_similar_triangles_of_two_sizes_are_not_called_congruent():
    text = text_of(solved(MIDLINE + "prove para(MN, BC)"))
    assert "∼" in text
    assert "≅" not in text


def test_givens_have_no_numbers_unless_they_are_the_goal():
    given = {step.fact for step in proof("imo_2024_p4").steps if step.rule == "given"}
    assert all(given.isdisjoint(step.facts) for step in solved("imo_2024_p4").steps)
    assert text_of(solved(MIDLINE + "prove midp(M, A, B)")) == (
        "1. M is the midpoint of AB, by hypothesis."
    )


def test_directed_angles_are_explained_once_and_only_where_used():
    assert text_of(solved("imo_2024_p4")).count("are directed") == 1
    assert "directed" not in text_of(solved("pappus"))


def test_an_angle_sum_ends_in_the_sum_that_was_asked_for():
    text = text_of(solved("angle_sum"))
    assert "0° = 0°" not in text
    assert "this gives ∠BAC + ∠ABC + ∠ACB = 180°." in text
    assert "this gives ∠KIL + ∠YPX = 180°." in text_of(solved("imo_2024_p4"))


def test_a_question_is_answered_in_ordinary_angles():
    assert "The answer is ∠BDE = 30°." in text_of(solved("langley"))


def test_auxiliaries_are_introduced_and_the_hint_says_what_to_show_of_one():
    result, solution = proof("langley"), solved("langley")
    (name,) = result.auxiliaries[0].outputs
    assert name in plain(solution.opening[0])
    definition, claim = plain(solution.hint).split("; show first that ")
    assert definition + "." == plain(solution.opening[0])
    assert name in claim
    assert claim.removesuffix(".") in [plain(step.claim) for step in solution.steps[:-1]]


def test_otherwise_the_hint_is_a_claim_on_the_way():
    solution = solved("simson_line")
    claim = plain(solution.hint).removeprefix("Show first that ").removesuffix(".")
    assert claim in [plain(step.claim) for step in solution.steps[:-1]]


def test_a_hidden_point_is_introduced_if_it_is_used():
    result = proof(MIDLINE + "K = MidPoint(B, C)\nprove para(MN, BC)")
    opening = write_solution(result, Statement((), frozenset("MK"))).opening
    assert [plain(each) for each in opening if "midpoint" in plain(each)] == [
        "Let M be the midpoint of AB."
    ]


def test_the_statements_circle_keeps_its_name():
    statement = Statement((), circles=(Circle(("A", "B", "C"), name="Ω"),))
    text = text_of(write_solution(proof("simson_line"), statement))
    assert "in Ω" in text
    assert "Let Ω" not in text


@pytest.mark.parametrize("name", VARIED)
def test_a_circle_is_named_before_it_is_used(name):
    text = text_of(solved(name))
    for circle in solved(name).circles:
        assert text[: text.index(circle.name)].endswith(("Let ", "lie on a circle "))


def test_what_is_read_from_the_figure_is_one_sentence():
    (sentence,) = [plain(each) for each in solved("pitot").closing]
    assert "the order of points on lines" in sentence
    assert "collinear" not in sentence


def test_long_names_stay_apart():
    text = text_of(solved(MIDLINE.replace("M =", "Mid_1 =") + "prove para(Mid_1, N, B, C)"))
    assert "(Mid_1 N) ∥ BC" in text


@pytest.mark.parametrize("rule", [*THEOREMS, *CHASES, "rescale", "collinear products"])
def test_every_rule_has_words(rule):
    on = THEOREMS[rule].slots if rule in THEOREMS else ""
    assert re.fullmatch(r"[^{}]{5,}", plain(theorem(rule, list(on))))


def test_there_is_no_solution_without_a_proof():
    with pytest.raises(InputError, match="unproved"):
        write_solution(Result(name="x", verdict="unproved"))


def test_directed_angles_are_combined_but_never_divided():
    x = ("A", "B")
    assert sparse_weights({x: 1}, [{x: 2}], whole=True) is None
    assert sparse_weights({x: 1}, [{x: 2}], whole=False) == {0: 0.5}
    weights = sparse_weights({x: 1}, [{x: 2}, {x: 3}], whole=True)
    assert 2 * weights[0] + 3 * weights[1] == 1


def test_a_sum_of_products_names_the_sum_and_the_factor():
    feet = "D = Foot(B, A, C); E = Foot(C, B, A); F = Foot(A, C, B)\n"
    acute = "".join(f"where acute({angle})\n" for angle in ("ABC", "BCA", "CAB"))
    last = solved(TRIANGLE + feet + acute + "prove BF * BA + CE * CA = BC * BC").steps[-1]
    assert plain(last.reason).startswith("multiplying each term of BD + CD = BC by ")


def test_twins_are_shown_on_two_named_curves():
    source = MIDLINE + "X = OnLine(A, C), OnParallel(M, B, C)\nprove same(X, N)"
    assert "X and N coincide, by their lying at the same crossing of " in text_of(solved(source))
    assert list(faults(proof(source), solved(source))) == []


@cache
def short(name):
    return shorten(proof(name), 600)


def test_a_congruence_always_names_a_side():
    steps = [step for name in VARIED for step in solved(name).steps]
    steps += write_solution(short("figure_1")).steps
    reasons = [plain(step.reason) for step in steps if "≅" in plain(step.claim)]
    assert any("two equal angles and the common side" in reason for reason in reasons)
    assert all(re.search("equal sides|common side", reason) for reason in reasons)


@pytest.mark.parametrize(
    ("kind", "points", "words"),
    [
        ("contri", "FIDDIF", "△FID is isosceles with IF = ID"),
        ("simtri", "ABCACB", "△ABC is isosceles with AB = AC"),
        ("contri", "ABCBAD", "△ABC ≅ △BAD"),
        ("para", "RFRE", "R, F, E are collinear"),
    ],
)
def test_a_fact_with_repeated_points_is_said_plainly(kind, points, words):
    assert plain(claim(Predicate(kind, tuple(points)))) == words


def test_a_projection_names_points_that_are_in_line_with_its_centre():
    result = short("butterfly")
    pattern = r"from (.), which takes (.), (.), (.), (.) to (.), (.), (.), (.) on their circle"
    projections = re.findall(pattern, text_of(write_solution(result)))
    assert projections
    for names in projections:
        centre, *places = (complex(*result.points[name]) for name in names)
        for source, image in zip(places[:4], places[4:], strict=True):
            assert ((image - centre) / (source - centre)).imag == pytest.approx(0, abs=1e-9)


def test_points_made_on_one_tangent_need_no_step():
    assert any(getattr(step.fact, "name", "") == "coll" for step in proof("pitot").steps)
    assert "collinear" not in text_of(solved("pitot"))


def test_nor_do_points_that_the_statement_puts_on_one_line():
    result = proof(
        TRIANGLE + "E = Foot(A, B, C); F = Foot(A, C, B); H = Intersect(B, E, C, F)\n"
        "M = MidPoint(B, C); P = OnPerpendicular(E, E, A), OnLine(A, M)\n"
        "Q = OnLine(B, C), OnParallel(P, H, C); prove BP * BC = BH * BQ"
    )
    statement = word_statement(result.problem, result.points)
    assert "collinear" in text_of(write_solution(result))
    assert "collinear" not in text_of(write_solution(result, statement))


def test_a_capital_omega_is_only_for_the_triangles_circumcircle():
    named = [(proof(name), circle) for name in VARIED for circle in solved(name).circles]
    assert len(named) > 3
    for result, circle in named:
        assert (circle.name == "Ω") == (set(result.problem.points[:3]) <= set(circle.through))


def test_given_angles_are_tied_to_directed_ones():
    assert "or its negative" in text_of(solved("langley"))
    assert "or its negative" not in text_of(solved("simson_line"))


def test_an_irrational_ratio_is_answered_as_it_was_asked():
    assert "The answer is AM : AC = √(1/3)." in text_of(solved("imo_1982_p5"))


def test_the_points_that_only_a_proof_names_get_their_usual_letters():
    result = proof(
        TRIANGLE + "U = Foot(A, B, C); V = Foot(A, C, B); W = Intersect(B, U, C, V)\n"
        "Q = Circumcenter(A, B, C); T = MidPoint(B, C); P = Mirror(W, T)\nprove cong(QP, QA)"
    )
    named = with_conventional_extras(result, "UVWQT")
    assert named.problem.points[:9] == tuple("ABCEFHOMP")
    assert named.conditions
    statement = word_statement(named.problem, named.points)
    assert list(faults(named, write_solution(named, statement))) == []


@pytest.mark.parametrize("name", VARIED)
def test_what_the_words_assert_is_true_in_the_figure(name):
    assert [words for words, is_true in assertions(proof(name), solved(name)) if not is_true] == []


def test_that_test_notices_words_that_are_false():
    result = proof("simson_line")
    x, y = result.points["D"]
    moved = replace(result, points={**result.points, "D": (x + 0.01, y + 0.02)})
    false = [words for words, is_true in assertions(moved, solved("simson_line")) if not is_true]
    assert "D, E, F are collinear" in false


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (DEPENDENCE, f"that {DEPENDENCE}"),
        ("AB and CD point opposite ways", "which way parallel segments point"),
        ("acute lies inside segment clockwise B", "that acute lies inside segment clockwise B"),
        ("the first angles of ABC and DEF are obtuse", "which angles are acute"),
    ],
)
def test_no_reading_of_the_figure_is_left_out_or_mistaken(condition, words):
    (sentence,) = readings(["A, B, C are not collinear", condition])
    assert plain(sentence).endswith(f" only {words}.")


def test_a_chase_of_very_many_facts_has_no_chain():
    steps = "".join(f"P{n} = Mirror(P{n - 2}, P{n - 1})\n" for n in range(2, 71))
    solution = solved(f"P0, P1 = Segment()\n{steps}prove P0 P70 = 70 P0 P1")
    assert plain(solution.steps[-1].reason).startswith("adding lengths, as ")
    assert not solution.steps[-1].chain
