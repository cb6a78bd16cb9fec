import pytest
from checker.harness import coordinates, polar, record, relation, step

from tgfast.checker import ProofError, check_proof
from tgfast.language import parse_problems, validation
from tgfast.language.directed_angles import to_fact

POINTS = {"A": 0, "B": 4, "C": polar(60, 4), "D": 2 + 1j}
BASE = "A, B, C, D = Quadrilateral()\n"
SIXTY = step("aconst AB AC 1/3", "given")


def proof(lines, *steps, points=POINTS):
    return record(BASE + lines, points, list(steps))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("foot_between(A, D, B)", "foot_between(A, B, D)"),
        ("acute(angle(BAC))", "acute(angle(ADB))"),
        ("obtuse(angle(ADB))", "obtuse(angle(BAC))"),
        ("inside(D, ABC)", "inside(A, BCD)"),
        ("outside(A, BCD)", "outside(D, ABC)"),
        ("convex(ACB)", "convex(ABCD)"),
        ("same_side(C, D, AB)", "same_side(B, C, AD)"),
        ("opposite_side(B, C, AD)", "opposite_side(C, D, AB)"),
        ("counter_clockwise(ABC)", "counter_clockwise(ACB)"),
        ("same_way(AB, AD)", "same_way(AB, BD)"),
        ("AB > AD", "AB > AC"),
        ("angle(ADB) > 100", "angle(BAC) > 60"),
    ],
)
def test_a_condition_must_hold_strictly(true, false):
    def check(condition):
        lines = f"assume {condition}\nprove cong(AB, BA)"
        return check_proof(proof(lines, step("cong AB BA", "definition")))

    assert check(true)
    with pytest.raises(ProofError, match=r"the condition on .* false in the figure"):
        check(false)


def test_ordinary_angles_list_their_orientation():
    lines = "assume angle(BAC) = 60\nprove angle(CAB) = 60"
    saved = proof(lines, SIXTY, step("aconst AC AB 2/3", "angle chase", 0))
    assert "ABC is counter-clockwise" in check_proof(saved)


def test_a_goal_in_ordinary_angles_is_not_read_modulo_a_half_turn():
    lines = "assume aconst(CA, CB, 60)\nprove angle(BAC) + angle(ABC) = 300"
    (problem,) = parse_problems(BASE + lines)
    directed = to_fact(problem.goals[0], coordinates(POINTS))
    steps = [step("aconst CA CB 1/3", "given"), step(directed, "angle chase", 0)]
    with pytest.raises(ProofError, match="goal 0: it is false"):
        check_proof(proof(lines, *steps))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("angle(BAC)", "aconst AB AC 1/3"),
        ("turn(AC, AB)", "aconst AC AB 2/3"),
        ("AB/AC", "cong AC AB"),
        ("AB/AC", relation("log", 1, AB=2, AC=-2)),
    ],
)
def test_a_question_is_answered(question, answer):
    lines = f"assume aconst(AB, AC, 60), cong(AB, AC)\nfind {question}"
    steps = [SIXTY, step("cong AB AC", "given"), step(answer, "definition", 0, 1)]
    assert check_proof(proof(lines, *steps))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("angle(ABC)", "aconst AB AC 1/3"),
        ("angle(BAC)", relation("direction", 0, AB=3, AC=-3)),
        ("angle(BAC)", "para AB AB"),
        ("AB/AC", "aconst AB AC 1/3"),
    ],
)
def test_another_fact_is_no_answer(question, answer):
    lines = f"assume aconst(AB, AC, 60)\nfind {question}"
    with pytest.raises(ProofError, match="does not answer"):
        check_proof(proof(lines, SIXTY, step(answer, "definition", 0)))


def test_a_pinned_problem_has_only_its_own_figure():
    problem = "point A 0 0\npoint B 1 0\npoint C 3 0\nassume coll A B C\nprove para A B B C"
    steps = [step("coll ABC", "given"), step("para AB BC", "angle chase", 0)]
    assert check_proof(record(problem, {"A": 0, "B": 1, "C": 3}, steps))
    with pytest.raises(ProofError, match="C is not where the problem puts it"):
        check_proof(record(problem, {"A": 0, "B": 1, "C": 4}, steps))


def test_a_goal_whose_directions_all_cancel_needs_no_premise():
    nothing_left = step(relation("direction"), "angle chase")
    lines = "prove angle(BAC) + angle(ABC) + angle(ACB) = 180"
    assert "ABC is counter-clockwise" in check_proof(proof(lines, nothing_left))
    with pytest.raises(ProofError, match="goal 0: it is false"):
        check_proof(proof(lines.replace("180", "360"), nothing_left))
    with pytest.raises(ProofError, match="step 0"):
        check_proof(proof(lines, step(relation("direction", "1/2"), "angle chase")))


def test_large_coefficients_do_not_hide_a_half_turn(monkeypatch):
    """The triangle's angles cancel as directions, and would leave a tolerance above 180°."""
    monkeypatch.setattr(validation, "MAX_ANGLE_WEIGHT", 10**9)  # the reader would refuse it first
    corners = " + ".join(f"20000000*angle({name})" for name in ("BAC", "ABC", "ACB"))
    lines = f"assume aconst(AB, AD, 30)\nprove {corners} + angle(BAD) = {20000000 * 180 + 210}"
    points = POINTS | {"D": polar(30, 2)}
    (problem,) = parse_problems(BASE + lines)
    directed = to_fact(problem.goals[0], coordinates(points))
    steps = [step("aconst AB AD 1/6", "given"), step(directed, "angle chase", 0)]
    with pytest.raises(ProofError, match="goal 0: its coefficients are too large"):
        check_proof(proof(lines, *steps, points=points))
