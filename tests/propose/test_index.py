"""The index knows a theorem in another dress, and tells it from its neighbours."""

from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from language.samples import problem_of

from tgfast.language import read_problems
from tgfast.proof.lemmas.library import classical_lemmas
from tgfast.propose.known.index import VARIANT, Index, fingerprint
from tgfast.propose.known.library import classics

DATA = Path(__file__).parents[2] / "data"
TRIANGLE = "A, B, C = AcuteTriangle(); "
EXCENTRE = TRIANGLE + "J = ExCenter(A, B, C); D = Foot(B, A, C); K = Foot(A, D, J); "
REFLECTED = EXCENTRE + "P = Reflect(K, B, J); Q = Reflect(K, C, J); "
TANGENCY = REFLECTED + "prove tangent(circle(ADK), circle(JPQ))"
INCIRCLE = TRIANGLE + "D, E, F, I = InCircle(A, B, C); "
POLAR = INCIRCLE + "T = Intersect(EF, BC); prove perp(IT, AD)"
CEVIANS = INCIRCLE + "X = Antipode(D, circle(I, D)); Y = Antipode(E, circle(I, D)); "
CEVIANS += "Z = Antipode(F, circle(I, D)); "
SIMSON = TRIANGLE + "P = On(circle(ABC)); X = Foot(P, BC); Y = Foot(P, CA); "
MOVING = TRIANGLE + "D = On(BC); U = Circumcenter(A, B, D); V = Circumcenter(A, C, D)\n"
FEET = TRIANGLE + "D = Foot(A, BC); E = Foot(B, CA); F = Foot(C, AB); "

SAME = {
    "other names, at another corner": (
        TANGENCY,
        "U, V, W = Triangle(); X = Foot(W, UV); E = ExCenter(W, V, U); Y = Foot(X, WE); "
        "S = Reflect(Y, U, E); T = Reflect(Y, V, E); prove tangent(circle(ETS), circle(WXY))",
    ),
    "another construction": (
        TANGENCY,
        TRIANGLE + "J = Intersect(Bisector(BAC), ExternalBisector(ABC)); H = OrthoCenter(A, B, C); "
        "D = Intersect(AH, BC); K = Intersect(AJ, DiameterCircle(A, D)) again; "
        "P = Reflect(K, B, J); Q = Reflect(K, C, J); "
        "prove tangent(DiameterCircle(A, D), circle(JPQ))",
    ),
    "tangency as collinear centres": (
        TANGENCY,
        REFLECTED + "U = MidPoint(A, D); V = Circumcenter(J, P, Q); "
        "T = Intersect(UV, circle(U, A)); prove cyclic(J, P, Q, T)",
    ),
    "other two of three lines": (
        CEVIANS + "prove concurrent(AX, BY, CZ)",
        CEVIANS + "N = Intersect(CZ, BY); prove coll(A, N, X)",
    ),
    "other points name its lines": (
        POLAR,
        INCIRCLE
        + "T = Intersect(EF, BC); X = MidPoint(I, T); Y = Mirror(A, D); prove perp(XT, DY)",
    ),
    "the free point on an arc, and another one free": (
        SIMSON + "Q = Intersect(PX, circle(ABC)) again; prove para(AQ, XY)",
        TRIANGLE + "Q = On(arc(BAC)); X = Foot(Q, BC); P = Intersect(QX, circle(ABC)) again; "
        "Y = Foot(P, CA); prove para(AQ, XY)",
    ),
    "a fixed point, named": (
        MOVING + "vary D\nprove fixed_point(circle(AUV))",
        MOVING + "O = Circumcenter(A, B, C); prove cyclic(A, U, V, O)",
    ),
    "on another triangle of its figure": (
        FEET + "M = MidPoint(B, C); X = Intersect(EF, BC); prove cyclic(D, E, F, M)",
        TRIANGLE + "J = ExCenter(B, C, A); K = ExCenter(C, A, B); M = MidPoint(J, K); "
        "prove cyclic(A, B, C, M)",
    ),
    "isosceles by assumption": (
        "A, B, C = IsoscelesTriangle(); M = MidPoint(B, C); E = Foot(M, AC); N = MidPoint(M, E); "
        "prove perp(AN, BE)",
        "P, Q, R = Triangle(); assume QP = QR; M = Foot(Q, PR); E = Foot(M, QP); "
        "N = MidPoint(M, E); prove perp(QN, RE)",
    ),
    "rays for lines, in a quadrilateral that starts at another corner": (
        TRIANGLE + "D = On(circle(ABC)); E = Intersect(AC, BD); F = Intersect(AD, BC); "
        "G = Intersect(AB, CD); O = Circumcenter(A, B, C); prove perp(OE, FG)",
        "D, C, B, A = CyclicQuadrilateral(); E = Intersect(side(A, C), side(B, D)); "
        "F = Intersect(ray(D, A), ray(C, B)); G = Intersect(ray(A, B), ray(D, C)); "
        "O = Circumcenter(A, B, C); prove perp(OE, FG)",
    ),
    "the circle first": (
        "O, A = Segment(); B = OnCircle(O, A); C = OnCircle(O, A); X = Reflect(O, B, C); "
        "Y = Reflect(O, C, A); Z = Reflect(O, A, B); prove concurrent(AX, BY, CZ)",
        TRIANGLE + "O = Circumcenter(A, B, C); X = Reflect(O, B, C); Y = Reflect(O, C, A); "
        "Z = Reflect(O, A, B); prove concurrent(AX, BY, CZ)",
    ),
}


def index_of(text):
    index = Index()
    assert index.add("old", problem_of(text), triangles=8)
    return index


@pytest.mark.parametrize(("old", "new"), SAME.values(), ids=SAME)
def test_the_same_theorem(old, new):
    match = index_of(old).lookup(problem_of(new))
    assert (match.name, match.is_same) == ("old", True)
    assert VARIANT < match.likeness <= 1


@pytest.mark.parametrize("opening", ["ConvexQuadrilateral", "TangentialQuadrilateral"])
def test_a_quadrilateral_may_start_at_any_corner(opening):
    rest = "P = Circumcenter(A, B, C); Q = Circumcenter(A, C, D); prove perp(PQ, AC)"
    index = Index()
    index.add("old", problem_of(f"A, B, C, D = {opening}(); {rest}"))
    for corners in ("B, C, D, A", "C, D, A, B", "A, D, C, B"):
        assert index.lookup(problem_of(f"{corners} = {opening}(); {rest}")).is_same


def test_another_fact_of_the_figure_is_a_relative():
    other = INCIRCLE + "T = Intersect(EF, BC); prove TB * DC = TC * DB"
    match = index_of(POLAR).lookup(problem_of(other))
    assert (match.name, match.is_same) == ("old", False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TANGENCY, POLAR),
        (POLAR, CEVIANS + "prove concurrent(AX, BY, CZ)"),
        (  # the same goal's lines, by quite another way
            FEET + "H = Intersect(BE, CF); prove perp(AH, BC)",
            FEET + "K = Foot(A, EF); P = Foot(A, BK); Q = Foot(A, CK); T = Intersect(EP, FQ); "
            "prove perp(AT, BC)",
        ),
    ],
)
def test_other_theorems_are_no_variants(old, new):
    assert fingerprint(problem_of(new))
    match = index_of(old).lookup(problem_of(new))
    assert match is None or match.likeness < VARIANT


@pytest.mark.parametrize("goal", ["", "prove perp(EF, BC)", "prove para(EF, BC)"])
def test_what_asks_nothing_true_is_left_out(goal):
    problem = problem_of(FEET + goal)
    assert fingerprint(problem) is None
    assert not Index().add("old", problem)
    assert Index.shipped().lookup(problem) is None


def test_an_added_problem_comes_before_a_shipped_one():
    (problem,) = read_problems(DATA / "problems" / "imo_shortlist_2017_g3.tg")
    index = Index.shipped()
    assert index.lookup(problem) == ("Shortlist 2017 G3", True, 1, "contest")
    index.add("week 3", problem)
    assert index.lookup(problem).name == "week 3"
    assert Index.shipped().lookup(problem).name == "Shortlist 2017 G3"
    assert Index().lookup(problem) is None


def test_examining_finds_a_lemma_whose_free_point_is_a_special_one():
    problem = problem_of(
        TRIANGLE + "M = MidPoint(B, C); P = Intersect(AM, circle(ABC)); X = Foot(P, BC); "
        "Y = Foot(P, CA); Z = Foot(P, AB); prove coll(X, Y, Z)"
    )
    assert Index.shipped().examine(problem)[:2] == ("Simson line", True)
    assert Index().examine(problem) is None
    assert index_of(SIMSON + "Z = Foot(P, AB); prove coll(X, Y, Z)").examine(problem).name == "old"


def test_examining_finds_a_problem_with_an_excircle_for_its_incircle():
    def touching(circle):
        return (
            f"{TRIANGLE}w = {circle}; D = Contact(w, BC); M = MidPoint(C, D); E = Foot(D, AC); "
            "prove tangent(w, circle(CEM))"
        )

    for old, new in permutations(("Incircle(ABC)", "Excircle(BCA)")):
        index, problem = index_of(touching(old)), problem_of(touching(new))
        assert not any(each.is_same for each in index.matches(fingerprint(problem)))
        assert index.examine(problem)[:2] == ("old", True)


def test_the_classics_hold_and_the_shipped_index_has_them():
    index = Index.shipped()
    for theorem in classics():
        assert index.lookup(theorem).is_same, theorem.name


def test_the_shipped_index_was_made_with_these_hashes():
    """If this fails, make it again: docs/known.md has the command."""
    index = Index.shipped()
    for lemma in classical_lemmas()[:40]:
        assert index.lookup(lemma).is_same, lemma.name


def test_the_shipped_index_has_no_text_but_names():
    with np.load(DATA / "known_index.npz") as arrays:
        texts = {name for name in arrays if arrays[name].dtype.kind not in "ub"}
        assert texts == {"names", "kinds"}
        assert max(map(len, arrays["names"])) < 80
