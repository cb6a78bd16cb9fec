"""Wording is tested on the engine's first proofs, or on tiny ones: shortening may change others."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from unittest.mock import Mock

import pytest
from report.assertions import NAME, assertions
from report.formulas import faults

from tgfast.checker.newton import DEPENDENCE
from tgfast.checker.rules import THEOREMS
from tgfast.language import InputError, parse_action, parse_problems
from tgfast.language.curves import Circle
from tgfast.language.facts import Predicate, Relation
from tgfast.language.incidence import Incidence
from tgfast.language.loci import is_loose
from tgfast.proof.lemmas.library import entries
from tgfast.proof.steps import Step
from tgfast.propose.known.instances import exact_figure
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import shorten
from tgfast.report.document import Math, Reference, Statement, plain
from tgfast.report.remarks import statement_of
from tgfast.report.solution import write_solution
from tgfast.report.solution.endings import readings
from tgfast.report.solution.introductions import Introducer
from tgfast.report.solution.labels import Labels
from tgfast.report.solution.linear_combination import sparse_weights
from tgfast.report.solution.phrases import claim, meaning, theorem
from tgfast.report.solution.reasons import clause, listed, without
from tgfast.report.solution.recasting import CONTACT, recast
from tgfast.report.statement.point_names import with_conventional_extras
from tgfast.report.statement.writer import word_statement
from tgfast.report.text import solution_lines

PROBLEMS = Path(__file__).parents[2] / "data" / "problems"
TRIANGLE = "A, B, C = Triangle()\n"
MIDLINE = TRIANGLE + "M = MidPoint(A, B); N = MidPoint(A, C)\n"
FEET = "D = Foot(B, A, C); E = Foot(C, B, A); F = Foot(A, C, B)\n"
CHORDS = TRIANGLE + (
    "D = OnCircumcircle(A, B, C); X = Intersect(A, B, C, D)\nprove simtri(XAC, XDB)"
)
# Between them: every table, sines, inversion, halving, products, a question, and a large circle.
VARIED = [
    *("apollonius", "butterfly", "egmo_2013_p1", "euler_line", "figure_1", "gergonne_point"),
    *("imo_1975_p3", "imo_1982_p5", "imo_2014_p3", "imo_2020_p1", "langley"),
    *("napoleon", "nine_point_circle", "pascal", "pitot", "steiner_lehmus", "van_schooten"),
]
SHORTENED = ["euler_line", "imo_2024_p4", "van_schooten"]
each_proof = pytest.mark.parametrize("name", [*VARIED, *(f"short {name}" for name in SHORTENED)])


@cache
def proof(source):
    if source.startswith("short "):
        return shorten(proof(source.removeprefix("short ")), 600)
    text = source if "=" in source else (PROBLEMS / f"{source}.tg").read_text()
    result = prove(parse_problems(text)[0], method="deduction")
    assert result.verdict == "proved"
    return result


@cache
def solved(source):
    return write_solution(proof(source), statement_of(proof(source)))


def text_of(solution):
    return "\n".join(solution_lines(solution, 10_000))


def said(source):
    return text_of(solved(source))


def respelled(solution, old, new):
    def changed(sentence):
        words = (
            Math(p.text.replace(old, new)) if isinstance(p, Math) else p for p in sentence.words
        )
        return replace(sentence, words=tuple(words))

    parts = (replace(p, sentences=tuple(map(changed, p.sentences))) for p in solution.parts)
    return replace(solution, parts=tuple(parts))


@each_proof
def test_each_equation_is_true_and_follows_from_the_facts_given_for_it(name):
    assert list(faults(proof(name), solved(name))) == []


def test_that_test_notices_a_false_equation_and_a_link_without_its_fact():
    result, solution = proof(CHORDS), solved(CHORDS)
    angle = re.search(r"∡(\w)(\w)(\w) = ∡(?=\w+ = ∡)", text_of(solution))
    spoilt = respelled(solution, angle[0], f"∡{angle[3]}{angle[2]}{angle[1]} = ∡")
    assert any(fault.endswith("is false") for fault in faults(result, spoilt))
    bare = [replace(each, support=()) for each in solution.sentences]
    unfounded = replace(solution, parts=(replace(solution.parts[0], sentences=tuple(bare)),))
    assert {fault[-15:] for fault in faults(result, unfounded)} == {"does not follow"}


@each_proof
def test_what_the_words_assert_is_true_in_the_figure(name):
    assert [words for words, is_true in assertions(proof(name), solved(name)) if not is_true] == []


def test_that_test_notices_words_that_are_false():
    result = proof("simson_line")
    x, y = result.points["D"]
    moved = replace(result, points={**result.points, "D": (x + 0.01, y + 0.02)})
    false = [words for words, is_true in assertions(moved, solved("simson_line")) if not is_true]
    assert "D, E and F are collinear" in false


@each_proof
def test_sentences_are_checked_facts_that_lead_to_the_goals(name):
    result, sentences = proof(name), solved(name).sentences
    stated = [fact for sentence in sentences for fact in sentence.facts]
    assert set(result.goals) <= set(stated) <= {step.fact for step in result.steps}
    for at, sentence in enumerate(sentences):  # nothing is used before it is shown
        earlier = {fact for each in sentences[: at + 1] for fact in each.facts}
        assert set(sentence.support).intersection(stated) <= earlier


@each_proof
def test_claims_are_numbered_in_turn_and_cited_only_later(name):
    count = 0
    for part in solved(name).parts:
        words = (word for each in part.sentences for prose in each.prose for word in prose)
        assert all(0 < word.number <= count for word in words if isinstance(word, Reference))
        count += bool(part.number)
        assert part.number in (None, count)
    assert solved(name).parts[-1].number is None


@each_proof
def test_nothing_private_or_malformed_is_printed(name):
    text = "\n".join([said(name), *map(plain, solved(name).hints)])
    assert not re.search(
        r"inverted about|what is known|from the figure only|\{|[,.] ?[,.]| ,", text
    )
    assert max(map(len, solution_lines(solved(name), 98))) <= 98


@each_proof
def test_points_and_circles_are_introduced_before_they_are_used(name):
    solution, statement = solved(name), statement_of(proof(name))
    added = {point for action in proof(name).auxiliaries for point in action.outputs}
    texts = [*solution.opening]
    for part in solution.parts:
        texts += [part.claim, *(words for each in part.sentences for words in each.prose)]
    for point in statement.hidden | added:
        is_named = re.compile(rf"{point}(?![a-z0-9′])").search
        naming = (e for e in texts if any(isinstance(p, Math) and is_named(p.text) for p in e))
        assert plain(next(naming, ("Let ",))).startswith(("Let ", "Choose ", "The incircle"))
    for circle in {each.name for each in solution.circles} - {c.name for c in statement.circles}:
        assert said(name).partition(circle)[0].endswith(("et ", "lie on a circle "))


@each_proof
def test_hints_go_from_a_nudge_to_the_key_claim(name):
    solution, task = solved(name), plain(statement_of(proof(name)).sentences[-1])
    if len({each.facts for each in solution.sentences}) > 2:
        nudge, middle, key = solution.hints
        assert not any(isinstance(word, Math) for word in nudge)
        assert plain(key).removeprefix("Show that ") not in task
        assert not plain(middle).split(". ")[-1].startswith("Let ")
        assert re.match(r"((Let|Choose|The) [^.]*\. )*Show that ", plain(key))


def test_the_simson_line_in_full():
    idea, _, body, *chain, end = re.sub("[A-FP](?![a-z])", "X", said("simson_line")).split("\n")
    assert idea.startswith(
        "The idea is to show that XXXX and XXXX are cyclic; an angle chase then gives ∡XXX = ∡XXX."
    )
    assert body.startswith(
        "We have ∡XXX = ∡XXX = 90°, so X, X, X, X are concyclic. "
        "Similarly, X, X, X, X are concyclic. "
    )
    assert [row.partition("[")[2] for row in chain] == ["XXXX is cyclic]"] * 3
    assert end == "Hence X, X and X are collinear, as required."


def test_a_chain_inside_a_sentence_has_two_reasons_at_most():
    sentences = solved("simson_line").sentences
    assert all("cyclic" not in plain(each.words) for each in sentences if each.display)
    assert "is cyclic, we have ∡" in said(CHORDS)
    assert not any(each.display for each in solved(CHORDS).sentences)


def test_an_auxiliary_is_defined_by_the_oldest_points_of_its_lines():
    result = proof(MIDLINE + "K = MidPoint(B, C)\nprove para(MN, BC)")
    action = parse_action("X = Intersect(B, K, A, N)", result.points)
    problem = replace(result.problem, auxiliaries=(action,))
    points = result.points | {"X": result.points["C"]}
    (words,) = Introducer(problem, points, Statement(())).defining((Math("X"),))
    assert plain(words) == "Let X be the intersection of BC and AC."


def test_definitions_of_one_kind_share_a_sentence():
    result = proof(MIDLINE + "prove para(MN, BC)")
    opening = write_solution(result, Statement((), frozenset("MN"))).opening
    assert plain(opening[0]) == "Let M and N be the midpoints of AB and AC."


def test_so_do_two_that_differ_in_one_name():
    result = proof(
        TRIANGLE + "P = Free(); X = Foot(A, P, B); Y = Foot(A, P, C)\nprove cyclic(A, P, X, Y)"
    )
    opening = write_solution(result, Statement((), frozenset("XY"))).opening
    assert plain(opening[0]) == "Let X and Y be the feet of the perpendiculars from P to AB and AC."


def test_a_right_angle_is_shown_by_complementary_angles_that_have_vertices():
    text = said(TRIANGLE + FEET + "O = Circumcenter(A, B, C); prove perp(AO, EF)")
    assert re.search(r"= 90° − ∡\w{3}\b", text)
    assert "∡(" not in text


def test_a_given_sum_of_angles_is_quoted_with_its_own_terms():
    text = said(
        TRIANGLE + "P = Inside(ABC); assume ∠PBA + ∠PCA = ∠PBC + ∠PCB\nprove 2 ∠BPC = 180° + ∠BAC"
    )
    quoted = re.search(r"\[(∠\w+) \+ (∠\w+) = (∠\w+) \+ (∠\w+)\]", text).groups()
    assert {frozenset(each) for each in quoted} == {frozenset(f"∠P{e}") for e in ("BA", "CA", "BC")}


def test_parallels_that_similar_triangles_give_are_said():
    text = said(
        TRIANGLE + "M = MidPoint(A, B); N = MidPoint(A, C); X = OnParallel(M, B, C)\n"
        "prove coll(M, N, X)"
    )
    assert re.search(r"(MN|NM) ∥ (BC|CB)|(BC|CB) ∥ (MN|NM)", text)


def test_a_lemma_on_a_circle_of_mirror_images_has_its_radii():
    text = said(
        "short " + TRIANGLE + "T = Free(); X = Reflect(T, A, B); Y = Reflect(T, A, C)\n"
        "O = OnPerpBisector(X, Y); Z = OnLine(T, Y), OnCircle(O, X); P = MidPoint(A, O)\n"
        "Q = MidPoint(T, Z); prove simtri(XAP, XTQ)"
    )
    assert "between the circles about" in text
    assert re.search(r"A\w = A\w = A\w \(by reflection\)", text)


def test_no_clause_is_its_own_reason():
    axis = (Math("A"), " and ", Math("B"), " are symmetric")
    reason = clause((Math("OA = OB"),)).because([clause(axis)])
    assert plain(listed([reason])) == "OA = OB (as A and B are symmetric)"
    assert plain(listed(without([reason], axis))) == "OA = OB"


@each_proof
def test_reasons_do_not_nest_and_no_shown_equation_is_its_own(name):
    assert not re.search(r"\(as [^()]*(\(as |, since )", said(name))
    assert not re.search(r"Since (\S+ = \S+), we have \1\b", said(name))
    for row in (row for each in solved(name).sentences for row in each.display):
        assert not plain(row.reason).startswith(f"{plain(row.lead)} {plain(row.expression)} (C")


@each_proof
def test_a_quadrilateral_is_called_cyclic_only_after_its_circle_is_known(name):
    result = proof(name)
    givens = [*result.problem.hypotheses, *(f for each in result.auxiliaries for f in each.facts)]
    known, circles = Incidence(givens), []
    for match in re.finditer(r"(\w+) is cyclic|((?:\w+, ){3,}\w+)", said(name)):
        rim = re.findall(NAME, match[1] or match[2])
        is_given = {*rim} <= {*known.circle_through(*rim[:3]).through}
        assert match[2] or is_given or any(each >= {*rim} for each in circles), match[0]
        circles.append({*rim})


def test_two_circles_that_are_one_get_a_name():
    text = said(
        TRIANGLE
        + FEET
        + "H = Intersect(B, E, C, F); K = Foot(H, A, M)\n".join(
            ["M = MidPoint(B, C)\n", "prove eqangle(EKF, EHF), eqangle(EAK, EFK)"]
        )
    )
    assert "lie on a circle ω" in text
    assert "is cyclic" not in text


def test_an_image_is_put_on_a_circle_before_the_circle_is_used():
    text = said(
        TRIANGLE + "O = Circumcenter(A, B, C); X = Reflect(A, O, B)\nprove eqangle(AXB, ACB)"
    )
    assert re.search(r"OX = OA \(by reflection\)", text)


def test_angles_of_known_sizes_are_worked_out_one_at_a_time():
    text = said("langley")
    assert "β" not in text
    assert re.search(r"= 180° − ∠\w+ − ∠\w+", text)


def test_sines_lead_from_one_quotient_to_another():
    rows = [row for each in solved("steiner_lehmus").sentences for row in each.display]
    laws = [row for row in rows if "law of sines" in plain(row.reason)]
    assert len(laws) > 1
    assert not any(row.lead for row in laws[1:])


@pytest.mark.parametrize(("place", "rule"), [((1, 0), CONTACT), ((-1, 0), "triangle equality")])
def test_circles_touch_at_a_common_point_on_their_line_of_centres(place, rule):
    def between(middle):
        return Relation("length", ((1, ("O", middle)), (1, (middle, "W")), (-1, ("O", "W"))), 0)

    goal = Predicate("coll", tuple("OXW"))
    steps = [
        Step(Predicate("coll", tuple("OYW")), "given"),
        Step(Predicate("cong", tuple("OXOY")), "given"),
        Step(Predicate("cong", tuple("WXWY")), "given"),
        Step(between("Y"), "segment sum", (0,), {"on": tuple("OYW")}),
        Step(between("X"), "length chase", (1, 2, 3)),
        Step(goal, "triangle equality", (4,), {"on": tuple("OXW")}),
    ]
    points = {"O": (0, 0), "W": (3, 0), "X": (1, 0), "Y": place}
    assert recast(steps, [goal], points, is_tangency=True)[-1].rule == rule


def test_only_a_mirrored_part_is_left_to_similarly():
    cevian = "K = OnLine(B, C); U = Foot(A, K, B); V = Foot(A, K, C)\n"
    assert "Similarly" in said(TRIANGLE + FEET + "prove cyclic(B, C, E, F), cyclic(A, B, D, E)")
    circle = "P = OnCircumcircle(A, U, V)\n"
    text = said(TRIANGLE + cevian + circle + "prove cyclic(A, U, V, K), cyclic(A, U, K, P)")
    assert "Similarly" not in text


def test_a_run_of_similar_triangles_is_one_map():
    text = said(
        TRIANGLE + "D = Free(); X = Intersect(A, B, C, D)\n"
        "M = OnCircumcircle(X, A, C), OnCircumcircle(X, B, D)\n"
        "P = MidPoint(A, B); Q = MidPoint(C, D); prove simtri(MAP, MCQ)"
    )
    assert "spiral similarity at M" in text


def test_angles_are_ordinary_where_they_hold_in_every_figure():
    incentre = TRIANGLE + "I = InCenter(A, B, C); prove 2 ∠BIC = 180° + ∠BAC"
    assert "∡" not in said(incentre)
    assert "β = ∠ABC" in said(incentre)
    assert "configuration" not in said(incentre)
    assert "∠" not in said("simson_line")
    assert said("simson_line").count("directed angles") == 1
    assert "directed" not in said("pappus")


def test_a_case_is_stated_where_it_is_used():
    assert re.search(r"\w lies between \w and \w", said("pitot"))
    powers = "P = OnLine(A, B); Q = OnLine(A, C), OnCircumcircle(B, C, P)\n"
    step = "R = OnCircumcircle(B, C, P); S = OnLine(A, R), OnCircumcircle(C, Q, R)\n"
    assert "from the figure" not in said(TRIANGLE + powers + step + "prove AP * AB = AR * AS")


def test_a_line_keeps_the_name_that_the_statement_gave_it():
    text = said(
        TRIANGLE + "X = OnLine(B, C); Y = OnLine(B, C); P = OnPerpendicular(X, X, Y)\n"
        "D = Foot(B, A, C); prove para(AD, PX)"
    )
    assert re.search("(AD|DA) ⟂ BC", text)


@pytest.mark.parametrize(
    ("name", "words"),
    [("pascal", "Pascal's theorem for the hexagon "), ("steiner_lehmus", "the law of sines in △")],
)
def test_advanced_steps_have_their_usual_names(name, words):
    assert words in said(name)


def test_a_tangent_makes_the_inscribed_angle_without_a_word_of_the_centre():
    text = said(
        TRIANGLE + "w = circle(ABC); P = Intersect(TangentAt(A, w), BC)\nprove simtri(PAB, PCA)"
    )
    assert "is tangent to w" in text
    assert "centre" not in text


def test_a_school_fact_is_said_in_passing():
    text = said("short " + MIDLINE + "D = Foot(B, A, C); prove perp(AD, MN)")
    assert text == "Since MN is a midline of △ABC and AD ⟂ BC, we have AD ⟂ MN, as required."


def test_similar_triangles_of_two_sizes_are_not_called_congruent():
    text = said(MIDLINE + "prove para(MN, BC)")
    assert "∼" in text
    assert "≅" not in text


def test_a_goal_that_is_given_needs_no_proof():
    assert said(MIDLINE + "prove midp(M, A, B)") == (
        "By hypothesis, M is the midpoint of AB, as required."
    )


def test_an_angle_sum_ends_in_the_sum_that_was_asked_for():
    assert "∠BAC + ∠ABC + ∠ACB = 180°" in said("angle_sum")
    assert "∠KIL + ∠YPX = 180°, as required." in said("short imo_2024_p4")


def test_a_line_that_takes_a_theorem_has_its_own_sentence():
    assert re.search(r"the points \w, \w, \w are collinear\. ", said("short imo_2024_p4"))


def test_questions_are_answered_as_they_were_asked():
    assert "The answer is ∠BDE = 30°." in said("langley")
    assert "The answer is AM : AC = √(1/3)." in said("imo_1982_p5")


def test_a_hidden_point_is_introduced_only_if_it_is_used():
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


def test_a_capital_omega_is_only_for_the_triangles_circumcircle():
    named = [(proof(name), circle) for name in VARIED for circle in solved(name).circles]
    assert len(named) > 3
    for result, circle in named:
        assert circle.name != "Ω" or set(result.problem.points[:3]) <= set(circle.through)


def test_long_names_stay_apart():
    assert "△(A N Mid_1)" in said(MIDLINE.replace("M =", "Mid_1 =") + "prove para(Mid_1, N, B, C)")


# These need no name: a chain shows all that they say.
PLAIN = {"same direction", "midpoint", "inscribed angles", "base angles"}
PLAIN |= {"isosceles", "equal sines", "same point", "proportional segments"}


@pytest.mark.parametrize(
    "rule", sorted([*THEOREMS.keys() - PLAIN, "rescale", "collinear products"])
)
def test_every_rule_has_words(rule):
    on = list(THEOREMS[rule].slots) if rule in THEOREMS else []
    places = {name: (at, at * at) for at, name in enumerate(on)}
    words = plain(theorem(rule, on) or meaning(rule, on, places))
    assert re.fullmatch(r"[^{}$]{5,}", words) or rule.startswith(("similar by", "inversion"))


def test_there_is_no_solution_without_a_proof():
    with pytest.raises(InputError, match="unproved"):
        write_solution(Result(name="x", verdict="unproved"))


def test_directed_angles_are_combined_but_never_divided():
    x = ("A", "B")
    assert sparse_weights({x: 1}, [{x: 2}], whole=True) == []
    assert sparse_weights({x: 1}, [{x: 2}], whole=False) == [{0: 0.5}]
    weights = sparse_weights({x: 1}, [{x: 2}, {x: 3}], whole=True)[0]
    assert 2 * weights[0] + 3 * weights[1] == 1


def test_a_sum_of_products_names_the_sum_and_the_factor():
    acute = "".join(f"where acute({angle})\n" for angle in ("ABC", "BCA", "CAB"))
    text = said(TRIANGLE + FEET + acute + "prove BF * BA + CE * CA = BC * BC")
    assert "multiplying each term of BD + CD = BC by " in text


def test_twins_are_shown_to_be_one():
    source = MIDLINE + "X = OnLine(A, C), OnParallel(M, B, C)\nprove same(X, N)"
    assert re.search("(X and N|N and X) coincide", said(source))
    assert list(faults(proof(source), solved(source))) == []


@pytest.mark.parametrize(
    ("kind", "points", "words"),
    [
        ("contri", "FIDDIF", "IF = ID"),
        ("contri", "ABCBAD", "△ABC ≅ △BAD"),
        ("para", "RFRE", "R, F, E are collinear"),
    ],
)
def test_a_fact_with_repeated_points_is_said_plainly(kind, points, words):
    assert plain(claim(Predicate(kind, tuple(points)))) == words


def test_points_made_on_one_tangent_need_no_step():
    assert any(getattr(step.fact, "name", "") == "coll" for step in proof("pitot").steps)
    assert "collinear" not in said("pitot")


def test_nor_do_points_that_the_statement_puts_on_one_line():
    source = (
        TRIANGLE + "E = Foot(A, B, C); F = Foot(A, C, B); H = Intersect(B, E, C, F)\n"
        "M = MidPoint(B, C); P = OnPerpendicular(E, E, A), OnLine(A, M)\n"
        "Q = OnLine(B, C), OnParallel(P, H, C); prove BP * BC = BH * BQ"
    )
    assert "collinear" in text_of(write_solution(proof(source)))
    assert "collinear" not in said(source)


def test_the_points_that_only_a_proof_names_get_their_usual_letters():
    result = proof(
        TRIANGLE + "U = Foot(A, B, C); V = Foot(A, C, B); W = Intersect(B, U, C, V)\n"
        "Q = Circumcenter(A, B, C); T = MidPoint(B, C); P = Mirror(W, T)\nprove cong(QP, QA)"
    )
    named = with_conventional_extras(result, "UVWQT")
    assert named.problem.points[:9] == tuple("ABCEFHOMP")
    assert named.conditions
    assert list(faults(named, write_solution(named, statement_of(named)))) == []


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (DEPENDENCE, f"that {DEPENDENCE}"),
        ("AB and CD point opposite ways", "which way parallel segments point"),
        ("acute lies inside segment clockwise B", "that acute lies inside segment clockwise B"),
        ("the first angles of ABC and DEF are obtuse", "which angles are acute"),
    ],
)
def test_no_reading_of_a_computations_figure_is_left_out_or_mistaken(condition, words):
    (sentence,) = readings(["A, B, C are not collinear", condition])
    assert plain(sentence).endswith(f" only {words}.")


def test_a_chase_of_very_many_facts_has_no_chain():
    steps = "".join(f"P{n} = Mirror(P{n - 2}, P{n - 1})\n" for n in range(2, 71))
    last = solved(f"P0, P1 = Segment()\n{steps}prove P0 P70 = 70 P0 P1").sentences[-1]
    assert "lies between" in plain(last.words)
    assert not last.display


@pytest.mark.parametrize(
    ("fixing", "words"),
    [
        ("assume AT ⟂ BC\nU = MidPoint(A, T)", r"be a point on line \w+ such that \w+ ⟂ \w+"),
        ("S = Mirror(T, B); assume AS ⟂ BC\nU = MidPoint(A, T)", r", where \w+ is such that \w+ ⟂"),
    ],
)
def test_an_unnamed_point_is_introduced_with_what_is_supposed_of_it(fixing, words):
    text = f"{TRIANGLE}T = On(BC)\n{fixing}\nV, W = similarly(U)\nprove coll(A, U, T)"
    problem, points = proof(text).problem, proof(text).points
    statement = word_statement(problem, points)
    chosen = next(a for a in problem.actions if is_loose(a) and {*a.outputs} <= statement.hidden)
    introduced = Introducer(problem, points, statement).introductions(chosen.outputs)
    assert re.search(words, " ".join(plain(each.sentence) for each in introduced))


def test_a_lemma_names_similar_triangles_by_corresponding_corners():
    labels, pairs = Labels(Mock(), Mock()), 0
    corners = r"(?:\{\w\}){3}"
    alike = rf"△{corners} (?:and △{corners} are (?:simi|congr|isos)|[∼≅] △{corners})"
    for entry in entries():
        words = f"{entry.words}. {entry.setting}"
        for template in re.findall(rf"{alike}|triangles {corners} and {corners}", words):
            points = exact_figure(entry.problem).points
            for letters in (sorted(points), sorted(points)[::-1]):
                roles = dict(zip(points, letters, strict=True))
                at = {roles[name]: complex(*place) for name, place in points.items()}
                one, other = re.findall("[A-Z]{3}", plain(labels.filled(template, roles)))
                sides = zip(combinations(one, 2), combinations(other, 2), strict=True)
                ratios = [abs((at[a] - at[b]) / (at[c] - at[d])) for (a, b), (c, d) in sides]
                assert ratios == pytest.approx(ratios[:1] * 3), entry.problem.name
            pairs += 1
    assert pairs > 10


def test_the_square_of_one_segment_is_not_said_to_lie_along_a_point():
    words = plain(theorem("equal products converse", "PABQCC"))
    assert words == "writing the squares along AB and QC as products"


def test_a_parallelogram_that_took_a_chase_is_explained():
    text = said(
        "short B, C = Segment(); O = MidPoint(B, C); A = OnCircle(O, B)\n"
        "D = OnCircle(O, B), OnPerpBisector(A, B); J = OnLine(A, C), OnParallel(O, A, D)\n"
        "prove cong(AJ, OB)"
    )
    assert re.search(r"OD ∥ A[JC] \(as .*\), we see that ADOJ is a parallelogram", text)


def test_the_statement_says_which_points_are_not_collinear_and_that_is_read_back():
    text = "P = OnLine(A, B); Q = OnLine(A, C); assume PQ ∥ BC\nprove eqratio(AP/AB, AQ/AC)"
    words = " ".join(map(plain, statement_of(proof(TRIANGLE + text)).sentences))
    assert "distinct, and B, C, P, Q are not collinear. Prove" in words
    longer = words.replace("collinear.", "collinear, nor are A, B, Q or A, C, P.")
    assert [len(parse_problems(each)[0].goals) for each in (words, longer)] == [1, 1]


def test_an_axis_through_other_points_is_not_its_own_reason():
    text = said(
        f"short {TRIANGLE}P = OnCircumcircle(A, B, C); U = Foot(B, P, C); V = Foot(C, P, A)\n"
        "W = Foot(A, P, B); Q = OnCircle(U, P), OnCircle(V, P)\nprove eqangle(UQW, WPU)"
    )
    assert "UV is the perpendicular bisector of PQ and U, V, W are collinear" in text


def test_points_that_come_to_a_named_circle_with_another_circle_are_said_to():
    text = said(
        f"short {TRIANGLE}H = OrthoCenter(A, B, C); M = MidPoint(B, C); Z = Mirror(H, M)\n"
        "Y = Reflect(H, B, C); U = OnCircumcircle(B, Y, Z); X = Intersect(A, U, B, C)\n"
        "prove simtri(XAB, XCU)"
    )
    assert text.index("A, C lie on Ω too") < text.index("inscribed angles in Ω")


def test_no_angle_chase_is_promised_for_a_perpendicular_to_a_parallel():
    solution = solved(
        f"short {TRIANGLE}H = OrthoCenter(A, B, C); D = MidPoint(B, C); E = MidPoint(C, A)\n"
        "F = MidPoint(A, B); O = Circumcenter(A, B, C); X = OnLine(B, C), OnCircle(D, H)\n"
        "Y = OnLine(C, A), OnCircle(E, H); Z = OnLine(A, B), OnCircle(F, H); W = Mirror(Z, F)\n"
        "prove cyclic(X, Y, Z, W)"
    )
    text = text_of(solution) + " ".join(map(plain, solution.hints))
    assert "chase" not in text or re.search("[∠∡]", text)
