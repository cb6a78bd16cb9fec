"""The search on contest figures, judged by the language's own drawing and by the prover."""

from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

import tgfast
from tgfast.figure import holds
from tgfast.figure.budget import Budget
from tgfast.figure.program import Program
from tgfast.figure.sampler import Sampler, generator
from tgfast.kernels.contest.statement import Claim, Statement
from tgfast.kernels.contest.steps import Op
from tgfast.language import InputError, parse_problems, read_problems
from tgfast.search.contest.canonical import canonical
from tgfast.search.contest.converse import converse_of
from tgfast.search.contest.hardness import hardness_of
from tgfast.search.contest.lowering import lowered
from tgfast.search.contest.merit import Appraisal
from tgfast.search.contest.openings import USUAL, start_of
from tgfast.search.contest.searcher import ContestSearcher
from tgfast.search.contest.text import wording_of
from tgfast.search.contest.vocabulary import FREE, GIVEN
from tgfast.search.contest.walks import Tree
from tgfast.search.settings import SearchSettings

A, B, C = range(3)
AB, BC = (Op.LINE, A, B), (Op.LINE, B, C)
CIRCUMCIRCLE, INCIRCLE = (Op.CIRCLE, A, B, C), (Op.INCIRCLE, A, B, C)
M, I = (Op.MIDPOINT, B, C), (Op.INCENTRE, A, B, C)  # noqa: E741
OTHER_TANGENT = (Op.OTHER_TANGENT, M, INCIRCLE, BC)
TRIANGLE = "A, B, C = AcuteTriangle()\n"

LINES = [
    (Op.PARALLEL, I, AB),
    (Op.PERPENDICULAR, I, AB),
    (Op.ALTITUDE, I, A, B),
    (Op.PERP_BISECTOR, A, I),
    (Op.BISECTOR, B, A, M),
    (Op.EXTERNAL_BISECTOR, B, A, C),
    (Op.TANGENT_AT, A, CIRCUMCIRCLE),
    (Op.REFLECTED_LINE, (Op.LINE, A, M), AB),
    (Op.LINE_THROUGH, A),
    (Op.SYMMEDIAN, A, B, C),
    (Op.ISOGONAL, (Op.LINE, A, M), (Op.BISECTOR, B, A, C)),
    OTHER_TANGENT,
]
POINTS = [
    *((Op.FOOT, C, line) for line in LINES),
    *((op, A, B, M) for op in (Op.ORTHOCENTRE, Op.CENTROID, Op.PARALLELOGRAM)),
    *((op, A, B, C) for op in (Op.EXCENTRE, Op.ARC_MIDPOINT, Op.ARC_TOP, Op.ON_ARC, Op.INSIDE)),
    (Op.REFLECT_IN_POINT, A, M),
    (Op.REFLECT_IN_LINE, I, BC),
    (Op.MEET, (Op.LINE, A, I), BC),
    (Op.MEET_AGAIN, (Op.LINE, A, M), CIRCUMCIRCLE, A),
    (Op.CIRCLES_MEET_AGAIN, (Op.DIAMETER_CIRCLE, A, I), CIRCUMCIRCLE, A),
    (Op.CIRCLES_MEET_AGAIN, (Op.CENTRE_CIRCLE, I, A), CIRCUMCIRCLE, A),
    (Op.FIRST_CUT, (Op.LINE, A, M), INCIRCLE),
    (Op.SECOND_CUT, (Op.LINE, A, M), INCIRCLE),
    (Op.CIRCUMCENTRE, (Op.NINE_POINT_CIRCLE, A, B, C)),
    (Op.CIRCUMCENTRE, (Op.CIRCLE_THROUGH, B, C)),
    (Op.FIRST_TOUCH, M, INCIRCLE),
    (Op.SECOND_TOUCH, A, (Op.DIAMETER_CIRCLE, B, C)),
    (Op.CONTACT, INCIRCLE, OTHER_TANGENT),
    (Op.ISOGONAL_CONJUGATE, (Op.MIDPOINT, A, I)),
    (Op.ANTIPODE, A, CIRCUMCIRCLE),
    (Op.CONTACT, INCIRCLE, AB),
    (Op.CONTACT, (Op.EXCIRCLE, A, B, C), BC),
    (Op.CONTACT, (Op.MIXTILINEAR, A, B, C), AB),
    (Op.CONTACT, (Op.MIXTILINEAR, A, B, C), CIRCUMCIRCLE),
    (Op.ON_SEGMENT, B, C),
    (Op.ON_LINE, (Op.LINE, A, I)),
    (Op.ON_CIRCLE, INCIRCLE),
]


@cache
def triangle():
    return start_of(USUAL[0].text, swaps=USUAL[0].swaps)


def stated(claim, *subjects):
    """From steps that are nested in each other."""
    steps = {}

    def number(step):
        if isinstance(step, int):
            return step
        return steps.setdefault((step[0], *map(number, step[1:])), 3 + len(steps))

    goal = (claim, *map(number, subjects))
    return Statement(triangle().openings[1], list(steps), goal)


def text_of(statement):
    return wording_of(triangle(), statement, Appraisal(triangle(), statement).orbits).text


def walks(count, stream=0, state=None, **settings):
    searcher = ContestSearcher(SearchSettings(figures="contest", **settings), 0, stream, state)
    return [searcher.walk() for _ in range(count)], searcher


def test_every_op_is_tried():
    used = {step[0] for point in POINTS for step in stated(Claim.EQUAL, point, A, A, B).steps}
    assert used | GIVEN == set(Op)


@pytest.mark.parametrize("point", POINTS, ids=str)
def test_a_step_is_drawn_written_and_lowered_alike(point):
    statement = stated(Claim.EQUAL, point, A, A, B)
    figure = lowered(triangle(), statement).figure
    assert all(holds(fact, figure.points) for fact in figure.hypotheses)

    (problem,) = parse_problems(text_of(statement))
    program = Program((), problem.actions, problem.assumptions, problem.conditions)
    places = [z for z, _, _ in statement.figure(0)]
    guides = np.full((256, len(program.names)), np.nan, complex)
    guides[:, :3] = places[:3]
    column = program.names.index(problem.goals[0].points[0])
    if any(step[0] in FREE for step in statement.steps):
        assert len(Sampler(program, generator(0), Budget()).guided(guides))
    else:
        drawn = Sampler(program, generator(0), Budget()).guided(guides).points[:, column]
        assert np.abs(drawn - places[-1]).min() < 1e-9


def test_a_special_case_slides_and_a_false_goal_fails():
    def miquel(point):
        feet = [(Op.FOOT, point, (Op.LINE, A, corner)) for corner in (B, C)]
        return stated(Claim.ON, point, (Op.CIRCLE, A, *feet))

    assert miquel(M).is_true()
    assert miquel(M).slide() == (3, None)
    arc = (Op.ARC_MIDPOINT, A, B, C)
    feet = [(Op.FOOT, arc, (Op.LINE, *side)) for side in ((A, B), (A, C), (B, C))]
    simson = stated(Claim.ON, feet[2], (Op.LINE, *feet[:2]))
    assert simson.slide() == (3, CIRCUMCIRCLE)
    trillium = stated(Claim.EQUAL, arc, I, arc, B)
    assert trillium.is_true()
    assert not stated(Claim.EQUAL, arc, I, arc, A).is_true()


def test_a_point_does_not_slide_along_the_very_curve_of_the_goal():
    centres = (Op.LINE, (Op.CIRCUMCENTRE, CIRCUMCIRCLE), (Op.ORTHOCENTRE, A, B, C))
    centroid = (Op.CENTROID, A, B, C)
    assert stated(Claim.ON, centroid, centres).is_true()
    assert stated(Claim.ON, centroid, centres).slide() is None
    feet = [(Op.FOOT, one, (Op.LINE, A, other)) for one, other in ((B, C), (C, B))]
    assert stated(Claim.PERP, (Op.LINE, *feet), (Op.LINE, A, centres[1])).slide() is None
    contact = (Op.CONTACT, (Op.MIXTILINEAR, A, B, C), CIRCUMCIRCLE)
    assert stated(Claim.ON, contact, (Op.LINE, I, (Op.ARC_TOP, A, B, C))).slide() is None


def test_a_free_circle_varies_though_its_centre_is_named():
    point = (Op.MIDPOINT, A, (Op.CIRCUMCENTRE, (Op.CIRCLE_THROUGH, B, C)))
    (problem,) = parse_problems(text_of(stated(Claim.FIXED_LINE, point)))
    assert tgfast.prove(problem).verdict == "proved"


def test_a_curve_that_only_turns_a_line_is_needless():
    def merit(point):
        foot = (Op.FOOT, B, (Op.LINE, A, point))
        return Appraisal(triangle(), stated(Claim.FIXED_CIRCLE, (Op.MIDPOINT, C, foot))).merit()

    assert merit((Op.ON_CIRCLE, INCIRCLE)) == -np.inf < merit((Op.ON_SEGMENT, B, C))
    assert merit((Op.INSIDE, A, B, C)) == -np.inf


def test_one_theorem_has_one_key():
    ninth = (Op.CIRCLE, M, (Op.MIDPOINT, A, B), (Op.MIDPOINT, A, C))
    named = (Op.NINE_POINT_CIRCLE, A, B, C)
    keys = [
        stated(Claim.TANGENT, circle, other).key()
        for other in (INCIRCLE, (Op.EXCIRCLE, A, B, C), (Op.EXCIRCLE, B, A, C))
        for circle in (ninth, named)
    ]
    assert keys[0] == keys[1] != keys[2]
    assert len(set(keys[2:])) == 1


def test_one_statement_has_one_text_and_so_one_effort():
    def touching(a, b, c):
        contact = (Op.CONTACT, INCIRCLE, (Op.LINE, c, b))
        foot, middle = (Op.FOOT, contact, (Op.LINE, a, c)), (Op.MIDPOINT, c, contact)
        return stated(Claim.TANGENT, (Op.CIRCLE, middle, c, foot), INCIRCLE)

    def concyclic(a, b, c):
        feet = (Op.FOOT, b, (Op.LINE, a, c)), (Op.FOOT, c, (Op.LINE, b, a))
        return stated(Claim.ON, feet[0], (Op.CIRCLE, b, c, feet[1]))

    for made in (touching, concyclic):
        statements = [canonical(made(*corners)) for corners in permutations((A, B, C))]
        assert all(each.is_true() for each in statements)
        (text,) = {text_of(each) for each in statements}
    assert text.endswith("E = Foot(B, AC)\nF = Foot(C, AB)\nprove cyclic(B, C, E, F)\n")


def test_the_prover_tells_routine_from_hard():
    foot = (Op.FOOT, A, BC)
    routine = stated(Claim.ON, foot, (Op.DIAMETER_CIRCLE, A, M))
    assert hardness_of(lowered(triangle(), routine)) is None
    feuerbach = stated(Claim.TANGENT, (Op.NINE_POINT_CIRCLE, A, B, C), INCIRCLE)
    assert hardness_of(lowered(triangle(), feuerbach)).effort > 15


def test_a_start_may_be_any_figure_and_its_hidden_tangency_is_found():
    start = start_of(TRIANGLE + "J = ExCenter(A, B, C); D = Foot(B, A, C); K = Foot(A, D, J)")
    assert [each.order for each in start.openings] == [1, 2]
    tree = Tree(start, start.openings[1])
    tree.visit(0)
    texts = [
        wording_of(start, statement, Appraisal(start, statement).orbits).text
        for statement, _ in tree.theorems(is_small=False)
    ]
    assert any("Reflect(K, BJ)" in text and "tangent(circle(ADK), " in text for text in texts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A = Free()", "from 2 to"),
        (TRIANGLE + "assume angle(BAC) = 120", "cannot be drawn"),
        (TRIANGLE + "assume AB = AC or AB = BC\nprove AB = AC", "without parts or cases"),
    ],
)
def test_a_start_that_cannot_be_used_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        walks(0, start=text)


@pytest.mark.parametrize(
    "more",
    [
        "ω = DiameterCircle(B, C)",
        "l = Bisector(BAC); m = PerpBisector(B, C); P_7 = Intersect(l, m)",
        "M = MidPoint(B, C); X = OnLine(A, M), OnCircle(M, B)\nchoose branches",
    ],
)
def test_findings_on_a_start_can_be_read(more):
    harvests, _ = walks(10, start=TRIANGLE + more)
    findings = [each for harvest in harvests for each in harvest.findings]
    assert findings
    assert not any(each.problem().chooses_branches for each in findings)


def test_findings_are_true_as_written():
    harvests, _ = walks(50)
    findings = [each for harvest in harvests for each in harvest.findings]
    assert len({each.goal_kind for each in findings}) >= 4
    deduced = [each for each in findings if each.effort < 12]
    for finding in deduced[:: len(deduced) // 6]:
        assert tgfast.prove(finding.problem(), search="figure").verdict == "proved", finding.text


def test_the_smallest_figures_show_the_classical_theorems():
    tree = Tree(triangle(), triangle().openings[1])
    keys = set()
    for number in range(12):
        tree.visit(number)
        keys.update(statement.key() for statement, _ in tree.theorems(is_small=True))
    mixtilinear = (Op.MIXTILINEAR, A, B, C)
    chord = (Op.LINE, *((Op.CONTACT, mixtilinear, (Op.LINE, A, end)) for end in (B, C)))
    assert stated(Claim.ON, I, chord).key() in keys
    assert stated(Claim.TANGENT, (Op.NINE_POINT_CIRCLE, A, B, C), INCIRCLE).key() in keys


def test_a_stream_resumes_exactly():
    whole, _ = walks(14, stream=3)
    first, searcher = walks(5, stream=3)
    assert first + walks(9, stream=3, state=searcher.state())[0] == whole
    assert any(harvest.findings for harvest in whole)


def test_a_theme_steers():
    harvests, _ = walks(20, about="quadrilateral")
    texts = [each.text for harvest in harvests for each in harvest.findings]
    assert texts
    assert all("Quadrilateral" in text for text in texts)
    harvests, _ = walks(6, about="mixtilinear")
    assert any("Mixtilinear" in each.text for harvest in harvests for each in harvest.findings)


def test_a_converse_is_kept_only_if_it_is_true():
    def converse(statement):
        return converse_of(triangle(), statement, Appraisal(triangle(), statement))

    point = (Op.ON_LINE, (Op.BISECTOR, B, A, C))
    x, y = (
        (Op.MEET, (Op.LINE, one, point), (Op.PARALLEL, other, (Op.LINE, A, one)))
        for one, other in ((B, C), (C, B))
    )
    text = converse(stated(Claim.EQUAL, C, x, B, y)).text
    assert "P = Inside(ABC)" in text
    assert text.endswith("assume CX = BY\nprove bisects(AP, BAC)\n")
    # This holds wherever the point lies.
    x, y = ((Op.REFLECT_IN_LINE, point, (Op.LINE, A, corner)) for corner in (B, C))
    assert converse(stated(Claim.EQUAL, A, x, A, y)) is None


def test_the_shipped_new_problems_are_true():
    problems = read_problems(Path(__file__).parents[2] / "data" / "new_problems.tg")
    assert len(problems) == 20
    for problem in problems[::7]:
        assert tgfast.prove(problem, method="algebra").verdict == "proved"
