"""Each lemma is proved, and is recognised in disguise and with decoration but not by accident."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from language.samples import problem_of

from tgfast.figure import survey
from tgfast.language import InputError, parse_problems, write_problem
from tgfast.proof.lemmas.library import classical_lemmas, entries
from tgfast.propose.known.library import Library
from tgfast.prover.pipeline import prove
from tgfast.report.statement.point_names import renamed

TRIANGLE = "A, B, C = BaseAcuteTriangle(); "
FEET = TRIANGLE + "E = Foot(A, B, C); F = Foot(A, C, B); "
INCIRCLE = (
    TRIANGLE + "I = InCenter(A, B, C); D = Foot(B, I, C); E = Foot(A, I, C); F = Foot(A, I, B); "
)
PROJECTIONS = FEET + "P = Foot(E, B, F); Q = Foot(E, C, F); "
each_lemma = pytest.mark.parametrize("lemma", classical_lemmas(), ids=lambda lemma: lemma.name)


@cache
def classical():
    return Library.load()


def library_of(*texts):
    library = Library.load(classical=False)
    for text in texts:
        library.add(problem_of(text))
    return library


def test_the_library_is_the_data_file_and_is_whole():
    data = Path(__file__).parents[2] / "data" / "lemmas.tg"
    names = [lemma.name for lemma in classical_lemmas()]
    every = {entry.problem.name for entry in entries()}
    assert len(every) == data.read_text(encoding="utf-8").count("\nproblem ") > len(names) >= 50
    assert [known.name for known in classical().known] == names


@each_lemma
def test_each_lemma_is_proved_and_holds_in_every_figure(lemma):
    result = prove(lemma, time_limit=120)
    assert result.verdict == "proved"
    assert result.holds_in[0] == result.holds_in[1]


@each_lemma
def test_each_lemma_is_recognised_under_other_names_and_corners(lemma):
    lemma = lemma.without_auxiliaries()
    names = [f"p{number}" for number in range(len(lemma.points))]
    Random(lemma.name).shuffle(names)
    disguised = renamed(lemma, dict(zip(lemma.points, names, strict=True)))
    first, *rest = disguised.actions
    turned = replace(first, outputs=first.outputs[1:] + first.outputs[:1])
    library = Library.load(classical=False)
    library.add(lemma)
    assert library.match(replace(disguised, name="new", actions=(turned, *rest))) == lemma.name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (  # other constructions of the same points
            FEET + "H = Intersect(B, E, C, F); M = MidPoint(A, B); N = MidPoint(A, C); "
            "G = Intersect(C, M, B, N); O = OnPerpBisector(A, B), OnPerpBisector(A, C); "
            "prove coll(H, O, G)",
            "Euler line",
        ),
        (  # at another corner, without the excentre
            INCIRCLE
            + "M = MidPoint(A, C); X = Mirror(E, M); Y = Mirror(E, I); prove coll(B, X, Y)",
            "diameter of the incircle",
        ),
        (  # without the circle that defines the points
            TRIANGLE
            + "I = InCenter(A, B, C); K = Perpendicular(I, A, B); O = Circumcenter(A, B, C); "
            "N = MidArc(B, C, O); T = IntersectLineCircleOn(I, N, O); prove cyclic(B, K, I, T)",
            "mixtilinear incircle and its cyclic quadrilaterals",
        ),
        (  # in a triangle that is not the first
            TRIANGLE
            + "M = MidPoint(B, C); X = Mirror(A, B); I = InCenter(X, M, A); D = Foot(X, I, M); "
            "E = Foot(M, I, A); F = Foot(A, I, X); prove concurrent(AD, XE, MF)",
            "Gergonne point",
        ),
        (  # a special case of its free point
            TRIANGLE
            + "O = Circumcenter(A, B, C); M = MidPoint(B, C); P = IntersectLineCircleOn(M, A, O); "
            "X = Foot(B, P, C); Y = Foot(C, P, A); Z = Foot(A, P, B); prove coll(X, Y, Z)",
            "Simson line",
        ),
        (  # the converse: its conclusion defines a point, and a hypothesis is asked for
            TRIANGLE + "O = Circumcenter(A, B, C); H = OrthoCenter(A, B, C); M = MidPoint(B, C); "
            "X = Intersect(H, M, A, O); prove midp(O, AX)",
            "reflection of the orthocentre in a midpoint",
        ),
        (  # decorated: the same fact as an angle
            FEET + "H = Intersect(B, E, C, F); M = MidPoint(B, C); X = Foot(A, H, M); "
            "prove eqangle(HBX, HCX)",
            "Humpty point",
        ),
        (  # decorated: a further point on one of its lines
            INCIRCLE
            + "T = Intersect(E, F, B, C); X = MidPoint(I, T); Y = Mirror(A, D); prove perp(XT, DY)",
            "polar of a point of contact",
        ),
    ],
)
def test_disguises(text, name):
    assert classical().match(problem_of(text)) == name


@pytest.mark.parametrize(
    "text",
    [
        PROJECTIONS + "M = MidPoint(B, C); prove cong(MP, MQ)",
        # On an altitude, which is not to say that the altitudes concur.
        FEET + "D = Foot(E, A, F); P = Foot(B, A, D); Q = Foot(C, A, D); "
        "T = Intersect(E, P, F, Q); prove perp(AT, BC)",
        # The lines meet at the orthocentre, but it is a long way there.
        FEET + "P = Mirror(B, A); Q = Mirror(C, A); X = Reflect(B, A, C); Y = Reflect(C, A, B); "
        "U = Circumcenter(F, P, X); V = Circumcenter(E, Q, Y); prove concurrent(UP, VQ, CF)",
        # The Euler line is in the figure, but the goal is something else.
        PROJECTIONS + "O = Circumcenter(A, B, C); H = OrthoCenter(A, B, C); "
        "L, M, N, G = Centroid(A, B, C); prove cong(PF, QE)",
        "A, B = Segment(); M = MidPoint(A, B); N = MidPoint(A, M); prove 4 AN = AB",
    ],
)
def test_other_problems_are_not_matched(text):
    assert survey(problem := problem_of(text)).status == "holds"
    assert classical().match(problem) is None


@pytest.mark.parametrize("goal", ["", "prove perp(EF, BC)"])
def test_a_problem_without_a_true_goal_is_not_matched(goal):
    assert classical().match(problem_of(FEET + goal)) is None


def test_the_same_fact_twice():
    library = library_of("problem first\n" + PROJECTIONS + "M = MidPoint(B, C); prove cong(MP, MQ)")
    relabelled = (
        TRIANGLE + "X = Foot(B, A, C); Y = Foot(A, B, C); U = Foot(X, A, Y); V = Foot(X, B, Y); "
    )
    relabelled += "O = Circumcenter(A, B, X); "
    assert library.match(problem_of(relabelled + "prove cong(OV, OU)")) == "first"
    assert library.match(problem_of(relabelled + "prove eqangle(OUV, UVO)")) == "first"
    assert library.match(problem_of(relabelled + "prove cong(OX, OY)")) is None


def test_a_known_goal_does_not_depend_on_the_points_that_name_its_lines():
    figure = INCIRCLE + "T = Intersect(E, F, B, C); "
    library = library_of(f"problem first\n{figure}X = MidPoint(I, T); prove perp(XT, AD)")
    assert library.match(problem_of(figure + "prove perp(AD, IT)")) == "first"


BUTTERFLY = (
    "problem butterfly\nO, A = Segment(); B = OnCircle(O, A); M = MidPoint(A, B); "
    "C = OnCircle(O, A); "
    "E = OnCircle(O, A); D = OnLine(C, M), OnCircle(O, A); F = OnLine(E, M), OnCircle(O, A); "
    "X = Intersect(C, F, A, B); Y = Intersect(D, E, A, B); prove cong(MX, MY)"
)
TWO_CIRCLES = (
    "problem reflected\nA, B, C = Triangle(); X = OnCircle(B, A), OnLine(B, C); "
    "Y = OnCircle(B, A), OnLine(B, C); prove perp(AX, AY)"
)
ASSUMED = (
    "problem sixty\nA, B, C = Triangle(); O = Circumcenter(A, B, C); "
    "H = OrthoCenter(A, B, C); assume angle(BAC) = 60; prove cong(AO, AH)"
)
ASKED = "problem asked\nA, B, C = Triangle(); L, M, N, G = Centroid(A, B, C); find AG / GL"


@pytest.mark.parametrize("text", [BUTTERFLY, TWO_CIRCLES, ASSUMED, ASKED])
def test_past_problems_of_any_shape(text):
    problem = problem_of(text)
    disguised = renamed(problem, {point: point.lower() + "1" for point in problem.points})
    assert library_of(text).match(replace(disguised, name="new")) == problem.name


@pytest.mark.parametrize("language", ["tg", "ag"])
def test_files_of_past_problems(tmp_path, language):
    past = problem_of("problem past\n" + PROJECTIONS + "M = MidPoint(B, C); prove cong(MP, MQ)")
    (path := tmp_path / "past.txt").write_text(write_problem(past, language), encoding="utf-8")
    library = Library.load([path], classical=False)
    assert library.match(replace(past, name="new")) == "past"
    assert library.match(classical_lemmas()[2]) is None


def test_a_flat_file_of_past_problems(tmp_path):
    (path := tmp_path / "midline.txt").write_text(
        "point a 0 4\npoint b -2 0\npoint m -1 2\npoint c 6 0\npoint n 3 2\n"
        "assume midp m a b\nassume midp n a c\nprove para m n b c\n"
    )
    new = problem_of(TRIANGLE + "X = MidPoint(C, A); Y = MidPoint(C, B); prove para(AB, XY)")
    assert Library.load([path], classical=False).match(new) == "midline"


def test_what_cannot_be_used_is_reported(tmp_path):
    (path := tmp_path / "past.tg").write_text(f"problem wrong\n{FEET}prove perp(EF, BC)\n")
    assert Library.load([path], classical=False).left_out == ["wrong"]
    path.write_text("problem misspelt\nA, B, C = Triangel()\n")
    with pytest.raises(InputError, match="Triangel"):
        Library.load([path])
    with pytest.raises(InputError, match="absent"):
        Library.load([tmp_path / "absent.tg"])


def test_the_diameter_of_the_incircle_is_recognised_by_reflections():
    (problem,) = parse_problems(
        "A, B, C = Triangle(); I = InCenter(A, B, C); E = Foot(A, I, C); M = MidPoint(A, C)\n"
        "X = Mirror(E, M); Y = Mirror(E, I); prove coll(B, X, Y)"
    )
    assert Library.load().match(problem) == "diameter of the incircle"


def test_the_manuals_count():
    page = (Path(__file__).parents[2] / "docs" / "known.md").read_text(encoding="utf-8")
    assert f"holds {len(classical_lemmas())} classical lemmas" in page
