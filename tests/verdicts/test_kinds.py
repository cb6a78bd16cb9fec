"""Further statements of the kinds in the table, and what a result says beside its verdict."""

import json
from dataclasses import replace

import pytest

from tgfast import Diagram, ProofError, check_saved, parse_problems, prove
from tgfast.checker import verdict_of
from tgfast.figure import Surveyor, holds
from tgfast.figure.budget import LateError
from tgfast.language import write_problem
from tgfast.prover.attempts import Prover

T = "A, B, C = Triangle(); "
MIDLINE = T + "M = MidPoint(A, B); N = MidPoint(A, C); prove para(MN, BC); "
SSA = T + "D, E, F = Triangle(); assume AB = DE; BC = EF; ∠BAC = ∠EDF; prove AC = DF; "
ISOGONAL = T + "M = MidPoint(B, C); D = Foot(B, A, C); assume ∠BAM = ∠CAD; "
BISECTORS = T + "I = InCenter(A, B, C); D = Intersect(B, I, A, C); E = Intersect(C, I, A, B); "
DOUBLINGS = "".join(f"P{n + 1} = ExtendEqual(A, P{n}); " for n in range(11))

FALSE = {
    "far end of a ray": T + "D = OnRay(A, B); E = OnRay(A, B); assume AE = 1000 AB; "
    "prove AD + DE = AE",
    "near end of a segment": T + "D = OnSegment(A, B); E = OnSegment(A, B); assume AB = 2000 AE; "
    "prove AE + ED = AD",
    "beyond a far point": f"A, P0 = Segment(); {DOUBLINGS}X = OnRay(A, P0); prove AX + XP11 = AP11",
    "between close points": "A, B = Segment(); P = OnSegment(A, B); Q = OnSegment(A, B); "
    "X = OnSegment(A, B); assume 2 AP = AB; 1000 AQ = 501 AB; prove ∠PXQ = 0",
    "barely obtuse": T + "O = Circumcenter(A, B, C); where ∠BAC < 90.05; prove ∠BOC = 2 ∠BAC",
    "barely longer": T + "D = OnRay(A, C), OnCircle(A, B); where 1000 AB < 1001 AC; "
    "prove AD + DC = AC",
    "only when cramped": T + "assume ∠BAC = 89; D = Foot(B, A, C); prove BD + DC = BC",
    "far outside": "A, B = Segment(); C = OnLine(A, B); assume AC = 1.0001 CB; prove AC + CB = AB",
    "isosceles or right": T + "O = Circumcenter(A, B, C); M = MidPoint(B, C); "
    "assume coll(A, O, M); prove AB = AC",
    "with an unwritten point": T + "D = OnLine(B, C); E = OnLine(C, A); F = OnLine(A, B); "
    "assume BD * CE * AF = DC * EA * FB; prove concurrent(AD, BE, CF)",
    "either side": "A, B, C = EquilateralTriangle(); prove turn(AB, AC) = 60",
    "side, side, angle": SSA + "where 100 BC > 99 AB",
    "loci that are one line": T + "X = Point(); assume XB = XC; ∠BAX = ∠XAC; "
    "prove cyclic(A, B, C, X)",
    "a family with twins": ISOGONAL + "where acute(angle(ABC)); acute(angle(ACB)); prove ∠BAC = 90",
    "Ceva for Menelaus": T + "X = OnLine(A, B); Y = OnLine(A, C); Z = OnLine(B, C); "
    "assume AX * BZ * CY = XB * ZC * YA; prove coll(X, Y, Z)",
}
TRUE = {
    "side, side, larger angle": SSA + "where BC > AB",
    "not all on a line": "A = Point(); B = Point(); C = Point(); D = Point(); "
    "assume para(AB, CD); para(AD, BC); prove AB = CD",
    "no flat angles": "A = Point(); B = Point(); C = Point(); assume ∠ABC = ∠ACB; prove AB = AC",
    "a thin triangle": MIDLINE + "where AB > 300 BC",
    "two narrow angles": MIDLINE + "where 59.99 < ∠BAC < 60.01; 40 < ∠ABC < 40.01",
    "a nearly flat angle": MIDLINE + "assume ∠BAC = 179.9",
    "a foot on its line": T + "M = MidPoint(A, B); X = Foot(A, M, B); prove XA = XB",
    "a reflection on its axis": T + "M = MidPoint(A, B); X = Reflect(M, A, B); prove XA = XB",
    "an orthocentre on a vertex": "A, B, C = RightTriangle(); H = OrthoCenter(B, C, A); "
    "prove same(H, A)",
    "a right angle assumed": T + "H = OrthoCenter(A, B, C); M = MidPoint(B, C); "
    "assume ∠ABC = 90; prove coll(H, M, C)",
    "a free point on another": T + "O = Circumcenter(A, B, C); P = Point(); "
    "assume PA = PB; PB = PC; M = MidPoint(B, C); prove perp(PM, BC)",
    "a double root": T + "I = InCenter(A, B, C); D = Foot(B, I, C); E = Point(); "
    "assume coll(E, A, B); IE = ID; prove perp(IE, AB)",
}


def result_of(text, seed=0):
    (problem,) = parse_problems(text)
    return prove(problem, seed=seed, search="none", time_limit=600)


def saved(result):
    return json.loads(json.dumps(result.to_json()))


@pytest.mark.parametrize("text", FALSE.values(), ids=FALSE)
def test_a_false_statement_is_conditional_and_its_suggestion_is_proved(text):
    result = result_of(text)
    assert (result.verdict, verdict_of(saved(result))) == ("conditional", "conditional")
    assert all(holds(claim, result.counterexample) for claim in result.problem.hypotheses)
    assert not all(holds(goal, result.counterexample) for goal in result.problem.goals)
    assert result_of(f"{text}\n{result.suggested}", seed=1).verdict == "proved"


@pytest.mark.parametrize("text", TRUE.values(), ids=TRUE)
def test_a_true_statement_is_proved(text):
    result = result_of(text)
    assert (result.verdict, result.counterexample) == ("proved", None)
    assert result.scope in ("all", "tested")
    assert result.holds_in[0] == result.holds_in[1]
    check_saved(saved(result))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (T + "O = Circumcenter(A, B, C); prove ∠BOC = 2 ∠BAC", "where acute(ABC)"),
        ("A, B = Segment(); X = OnLine(A, B); prove AX + XB = AB", "where between(A, X, B)"),
        (T + "D = OnCircumcircle(A, B, C); prove ∠ADB = ∠ACB", "where same_side(D, C, A, B)"),
    ],
)
def test_the_usual_condition_is_suggested(text, line):
    assert result_of(text).suggested == line


@pytest.mark.parametrize(
    "text",
    [
        T + "assume (AB - AC)^3 = 0; prove AB = AC",
        T + "assume (AB - AC)^8 = 0; prove AB = AC",
        MIDLINE + "where AB > 1000000 BC",
        T + "observe noncollinear(A, B, C)",
    ],
)
def test_what_is_not_established_is_unproved(text):
    result = result_of(text)
    assert (result.verdict, result.counterexample) == ("unproved", None)


@pytest.mark.parametrize(
    "text",
    [
        "A, B, C, D = Square(); prove AC = 1.41421356 AB",
        "A, B, C = EquilateralTriangle(); prove ∠ABC = 60.00001",
    ],
)
def test_a_nearly_true_goal_is_refuted_and_the_difference_is_named(text):
    result = result_of(text)
    assert (result.verdict, "differ by about" in result.message) == ("refuted", True)


@pytest.mark.parametrize(
    ("text", "verdict", "answers"),
    [
        (T + "assume ∠ABC = 60; ∠BAC = 90; find AC / AB", "proved", {"√3"}),
        (T + "assume ∠ABC = 60; ∠BAC = 90; find BC / AB; ∠ACB", "proved", {"2, 30°"}),
        (
            "A, B = Segment(); C = OnLine(A, B); assume AC = 2 AB; find BC / AB",
            "conditional",
            {"1", "3"},
        ),
        (
            "O, A = Segment(); B = EquilateralPoint(O, A); C = OnCircle(O, A); find ∠ACB",
            "conditional",
            {"30°", "150°"},
        ),
        (
            "A, B = Segment(); C = OnLine(A, B); assume 1000 AC = CB; find AC / AB",
            "conditional",
            {"1/999", "1/1001"},
        ),
        (T + "assume ∠BAC = 36; AB = AC; find AB / BC", "unproved", {"(1 + √5)/2"}),
        (T + "assume ∠ABC = 15; ∠BAC = 90; find AC / AB", "unproved", {"2 - √3"}),
        ("A, B, C = RightTriangle(); assume AC = 2 AB; find ∠ABC", "unproved", {"≈ 63.43494882°"}),
        (T + "assume ∠BAC = 60; find AB / AC", "refuted", set()),
    ],
)
def test_every_answer_is_given(text, verdict, answers):
    result = result_of(text)
    assert (result.verdict, set(result.answers)) == (verdict, answers)
    assert not result.has_proof or verdict_of(saved(result)) == verdict


def test_a_goal_without_meaning_on_one_branch_is_not_proved():
    result = result_of(
        "A, B = Segment(); X = TurnLeft(A, B); N = MidPoint(A, X); Y, Z = SquareOn(A, B); "
        "K = MidPoint(A, Z); prove perp(NK, AB)"
    )
    assert "N and K coincide" in result.message
    assert (result.verdict, verdict_of(saved(result))) == ("conditional", "conditional")


def test_parallel_lines_are_not_concurrent():
    middles = "D = Parallelogram(A, B, C); E = MidPoint(A, D); F = MidPoint(B, C); "
    result = result_of(T + middles + "prove concurrent(AB, CD, EF)")
    assert (result.verdict, "AB ∥ CD" in result.message) == ("refuted", True)


def test_a_fallen_orthocentre_survives_the_flat_format():
    result = result_of("A, B, C = RightTriangle(); H = OrthoCenter(A, B, C); prove coll(H, A, B)")
    assert result_of(write_problem(result.problem, "flat", result.points)).verdict == "proved"


def test_only_the_hints_that_cannot_be_drawn_are_dropped():
    text = T + (
        "O = Circumcenter(A, B, C); prove OA = OB\n"
        "auxiliary X, Y = TangentPoints(A, O, B); Z = MidPoint(X, Y); M = MidPoint(A, B)"
    )
    result = result_of(text)
    assert result.verdict == "proved"
    assert "a hint was dropped" in result.message
    assert "TangentPoints" in result.message
    assert list(Diagram.of(parse_problems(text)[0]).points) == list("ABCOM")


def test_each_family_of_solutions_has_its_own_proof():
    text = T + "assume (AB - AC) * (AB - BC) = 0; M = MidPoint(A, B); prove MA = MB"
    assert result_of(text).cases == ()  # one proof serves both
    (problem,) = parse_problems(BISECTORS + "assume ID = IE; prove coll(B, I, D)")
    surveyor = Surveyor(problem)
    survey = surveyor.aim(None, (), 600)
    (other,) = surveyor.other_families(survey.figures[0].points)
    isosceles = parse_problems(T + "prove AB = AC")[0].goals[0]
    assert holds(isosceles, other[0].points) != holds(isosceles, survey.figures[0].points)


def test_a_family_without_a_proof_leaves_the_problem_unproved(monkeypatch):
    real, calls = Prover.prove_on, []

    def once(self, problem, figures):
        calls.append(figures)
        return real(self, problem, figures) if len(calls) == 1 else None

    monkeypatch.setattr(Prover, "prove_on", once)
    monkeypatch.setattr("tgfast.prover.verdicts._covers", lambda *_: False)
    result = result_of(BISECTORS + "assume ID = IE; prove coll(B, I, D)")
    assert (result.verdict, len(calls)) == ("unproved", 2)
    assert "several families" in result.message


def test_a_proof_does_not_count_if_the_search_for_a_counterexample_is_cut_short(monkeypatch):
    def late(*_):
        raise LateError

    monkeypatch.setattr(Surveyor, "aim", late)
    result = result_of(MIDLINE)
    assert (result.verdict, "before the others were tested" in result.message) == ("unproved", True)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (
            "a b c = triangle; d = on_line a b, on_circle a c; e = angle_bisector b a c "
            "? perp a e c d",
            1,
        ),
        ("a b c = ieq_triangle; m = midpoint b c ? aconst a b a m 1pi/6", 1),
        ("a b c = r_triangle; d = on_line a c, on_circle a b ? acompute b a b d", 1),
        ("b c d = triangle; a = eqdistance d c b, on_pline b d c ? cong a c b d", 1),
        ("a b c = triangle; m = midpoint a b ? cong m a m b", 0),
    ],
)
def test_a_peers_open_choice_is_made_and_stated(text, count):
    result = result_of(text)
    assert (result.verdict, len(result.problem.conditions)) == ("proved", count)
    assert not result.problem.chooses_branches
    assert result_of(saved(result)["problem"], seed=1).verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        "a b = segment; x = on_line a b ? lequation 1/1 a x 1/1 x b -1/1 a b 0",
        "a b c = triangle; d = on_line a b, on_circle a c ? lequation 1/1 a d 1/1 d b -1/1 a b 0",
    ],
)
def test_a_range_of_free_points_is_no_choice(text):
    assert result_of(text).verdict == "conditional"


def test_the_checker_confirms_a_counterexample_and_refuses_a_forged_one():
    result = result_of("A, B = Segment(); X = OnLine(A, B); prove AX + XB = AB")
    record = saved(result)
    with pytest.raises(ProofError, match="conditional"):
        check_saved(record)
    with pytest.raises(ProofError, match="conditional"):
        check_saved(record | {"verdict": "proved"})
    with pytest.raises(ProofError, match="conditional"):
        check_saved(record | {"verdict": "proved", "counterexample": None})
    with pytest.raises(ProofError, match="no goal is plainly false"):
        verdict_of(record | {"counterexample": record["points"]})
    with pytest.raises(ProofError, match="hypothesis"):
        verdict_of(record | {"counterexample": {"A": [0, 0], "B": [1, 0], "X": [2, 1]}})


def test_the_checker_checks_every_case():
    result = result_of(MIDLINE)
    check_saved(saved(replace(result, cases=(result,))))
    with pytest.raises(ProofError, match="case 2"):
        check_saved(saved(replace(result, cases=(replace(result, steps=result.steps[:-1]),))))
