"""A true problem stays true when its words are all that a reader has."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from language.samples import BENCHMARKS, needs_benchmarks
from report.face_value import Statement
from report.programs import OWN_PROBLEMS, problem_of

from tgfast import Diagram, InputError, Problem
from tgfast.figure import Surveyor, place, survey
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Predicate
from tgfast.language.formats.folders import read_entries
from tgfast.language.problem import Action, Call
from tgfast.report.document import plain
from tgfast.report.statement.point_names import renamed
from tgfast.report.statement.word_for_word import write_statement
from tgfast.report.statement.writer import word_statement

TRIANGLE = "A, B, C = Triangle(); "
SHORTLIST_2011_G4 = (
    "A, B, C = AcuteTriangle(); M = MidPoint(A, C); N = MidPoint(A, B); D = Foot(B, A, C); "
    "G = Intersect(B, M, C, N); X = OnCircumcircle(A, B, C); "
    "O = Circumcenter(M, N, X); Q = Circumcenter(A, B, C); assume coll(O, Q, X); "
    "prove coll(D, G, X)"
)
BASES = """Triangle Triangle AcuteTriangle BaseAcuteTriangle IsoscelesTriangle RightTriangle
    EquilateralTriangle Square Rectangle IsoscelesTrapezoid""".split()  # noqa: SIM905
FIXED = """MidPoint ExtendEqual Foot InCenter CircumscribedCircle OrthoCenter ExCenter Reflect
    IntersectLineLine IntersectLineCircleOn IntersectLineCircleOff IntersectCircleCircle MidArc
    EquilateralPoint SquareOn TangentPoints CommonTangent Parallelogram TurnLeft""".split()  # noqa: SIM905
LOCI = [name for name, each in CONSTRUCTIONS.items() if each.is_locus and not each.value]


def words_of(problem, points):
    return [plain(sentence) for sentence in word_statement(problem, points).sentences]


def outcome_of(problem, draws=200):
    """Only a problem in which the prover's search finds no counterexample is put to the reader."""
    names = (f"{chr(65 + at % 26)}{at // 26 or ''}" for at in range(len(problem.points)))
    problem = renamed(problem.without_auxiliaries(), dict(zip(problem.points, names, strict=True)))
    drawn = Surveyor(problem).aim(None, (), 60)
    if drawn.status != "holds" or drawn.counterexample or problem.pinned:
        return "left out"
    words = words_of(drawn.problem, drawn.figures[0].points)
    count, counterexample = Statement(words).survey(draws, enough=draws // 8)
    assert not counterexample, " ".join(words)
    return "true" if count else "not drawn"


def random_problem(seed):
    """Full of choices, with a goal that the figure shows about its last point."""
    chance = Random(seed)
    base = CONSTRUCTIONS[chance.choice(BASES)]
    actions = [Action(tuple("ABCD"[: len(base.outputs.split())]), (Call(base.name),))]
    points = place(actions[0], {}, seed)
    while len(actions) < 5:
        names = chance.choice(
            [[chance.choice(FIXED)], chance.sample(LOCI, chance.choice((1, 2, 2)))]
        )
        sizes = [len(CONSTRUCTIONS[name].inputs.split()) for name in names]
        count = len(CONSTRUCTIONS[names[0]].outputs.split())
        if max(sizes) <= len(points):
            calls = [
                Call(n, tuple(chance.sample([*points], k)))
                for n, k in zip(names, sizes, strict=True)
            ]
            action = Action(tuple(chr(65 + len(points) + at) for at in range(count)), tuple(calls))
            with suppress(InputError):
                points |= place(action, points, seed)
                actions.append(action)
    problem = Problem(f"random {seed}", tuple(actions))
    with suppress(InputError):
        diagram = Diagram.of(problem, seed=seed)
        shown = [*diagram.conjectures(), *diagram.facts()]
        goals = [
            fact
            for fact in shown
            if isinstance(fact, Predicate) and problem.points[-1] in fact.points
            if fact not in problem.hypotheses
        ]
        return replace(problem, goals=tuple(chance.sample(goals, min(len(goals), 2))))
    return problem


def outcomes_of(problems):
    return Counter(
        outcome_of(each) for each in problems if isinstance(each, Problem) and each.goals
    )


def test_the_projects_own_problems():
    outcomes = outcomes_of(each for each in read_entries([OWN_PROBLEMS]) if not each.authored)
    assert outcomes["left out"] == 0
    assert outcomes["not drawn"] <= 2


def test_random_problems():
    assert outcomes_of(map(random_problem, range(60)))["true"] >= 20


@needs_benchmarks
@pytest.mark.parametrize(
    "name", ["imo_ag_30.txt", "larger_imo_eval.txt", "jgex_ag_231.txt", "tong_cases"]
)
def test_the_outside_problems(name):
    problems = read_entries([BENCHMARKS / name])[::8]
    assert outcomes_of(problems)["true"] > len(problems) / 2


LEFT_UNSAID = [
    (TRIANGLE + "X = AnyPoint(B, C), AtDistance(A, A, B); prove ∠AXB = ∠ABC", "X ≠ B"),
    (SHORTLIST_2011_G4, "X ≠ A"),
    (TRIANGLE + "X = Free(); assume XB = AB; XC = AC; prove perp(AX, BC); ∡XBC = ∡CBA", "X ≠ A"),
    (TRIANGLE + "X = OnLine(B, C), AtDistance(A, A, B); prove ∡ABC = ∡BXA", "X ≠ B"),
    ("A, B, C = EquilateralTriangle(); X = EquilateralPoint(B, C); prove para(BX, AC)", "X ≠ A"),
    (
        TRIANGLE + "O = Circumcenter(A, B, C); P = OnTangent(A, O); X, Y = TangentPoints(P, O, A); "
        "prove same(Y, A)",
        "X ≠ A",
    ),
]


@pytest.mark.parametrize(("text", "needed"), LEFT_UNSAID)
def test_a_point_that_must_be_new_is_said_to_be(text, needed):
    problem = problem_of(text)
    points = survey(problem).figures[0].points
    words = words_of(problem, points)
    assert needed in " ".join(words)
    assert outcome_of(problem, 400) == "true"
    assert "are distinct" in " ".join(write_statement(problem, points))
    # The reader does notice its loss.
    bare = [re.sub(f"( and| such that) {needed}|Suppose that {needed}.", "", w) for w in words]
    assert Statement(each for each in bare if each and "distinct" not in each).survey(400)[1]


def test_a_point_that_may_not_exist_is_never_hidden():
    """That X exists makes the angle at A acute."""
    problem = problem_of(
        TRIANGLE + "X = AnyPoint(A, B), OnDiameterCircle(A, C); M = MidPoint(B, C); "
        "P, Q = IntersectLineCircleOff(A, C, M, X); F = Foot(P, M, Q); prove perp(MF, AC)"
    )
    assert not word_statement(problem, survey(problem).figures[0].points).hidden & {"P", "Q", "X"}


@pytest.mark.parametrize(
    "text",
    [
        "A, B, C = IsoscelesTriangle(); D = OnLine(A, B); E = OnLine(A, C), AtDistance(C, B, D); "
        "X = Intersect(B, C, D, E); prove midp(X, DE)",
        TRIANGLE + "D = OnLine(A, B); E = OnBisector(A, B, C); F = OnParallel(D, B, C); "
        "G = OnBisector(A, D, F); X = Intersect(B, E, D, G); prove perp(BE, DG)",
    ],
)
def test_a_crossing_that_some_figures_lack_is_never_hidden(text):
    """Where its lines are parallel, the goal may be false."""
    problem = problem_of(text)
    assert "X" not in word_statement(problem, survey(problem).figures[0].points).hidden
    assert outcome_of(problem) == "true"


@pytest.mark.parametrize("start", ["B, A, C = IsoscelesTriangle()", "B, A, C = SplitSegment()"])
def test_a_locus_does_not_gain_a_line_by_its_equation(start):
    problem = problem_of(start + "; X = OnEqualAngles(A, B, C); prove XA = XC")
    words = words_of(problem, survey(problem).figures[0].points)
    assert "Suppose that A, C and X are not collinear." in words


def test_an_arc_is_not_named_by_what_the_goal_needs():
    problem = problem_of(
        TRIANGLE + "O = Circumcenter(A, B, C); I = InCenter(A, B, C); M = MidArc(B, C, O); "
        "prove MB = MI"
    )
    assert "counter-clockwise arc" in " ".join(words_of(problem, survey(problem).figures[0].points))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "a b c = triangle a b c; d = on_line d a b, on_circle d a c; "
            "e = angle_bisector e b a c ? perp a e c d",
            ("a point on ray ab", "d and b lie on the same side of ac"),
        ),
        (
            "a b c = ieq_triangle a b c; m = midpoint m b c ? aconst a b a m 1pi/6",
            ("abc is labelled counter-clockwise",),
        ),
    ],
)
def test_a_chosen_branch_is_part_of_the_statement(text, words):
    drawn = survey(problem_of(text))
    assert any(each in " ".join(words_of(drawn.problem, drawn.figures[0].points)) for each in words)
    assert outcome_of(problem_of(text)) == "true"


def test_an_observation_is_claimed():
    problem = problem_of(
        TRIANGLE + "I = InCenter(A, B, C); prove ∡BAI = ∡IAC; observe obtuse(angle(BIC))"
    )
    points = survey(problem).figures[0].points
    assert words_of(problem, points)[-1].endswith(", and that ∠BIC is obtuse.")
    assert write_statement(problem)[-1] == "  Prove that ∠BIC is obtuse."


def test_the_plain_statement_says_what_an_action_fixes_by_orientation():
    problem = problem_of(
        "A, B, C = BaseAcuteTriangle(); P, Q = IntersectLineCircleOff(B, C, A, B); "
        "X, Y = IntersectCircleCircle(B, C, C, B)"
    )
    assert [line.rpartition(", and ")[2] for line in write_statement(problem)[1:4]] == [
        "ABC is labelled clockwise.",
        "vector PQ is in the direction of BC.",
        "BCX is labelled counter-clockwise.",
    ]
