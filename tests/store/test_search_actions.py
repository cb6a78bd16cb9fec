"""`merge --exclude` must know a problem again in each language that `export` writes."""

import pytest
from cli.running import run, saved

from tgfast.language import parse_problems
from tgfast.store.encoding import problem_keys
from tgfast.store.vocabulary import ACTIONS

BASE = "A, B, C = BaseAcuteTriangle()\nO = CircumscribedCircle(A, B, C)\nM = MidPoint(B, C)\n"
MAKING_X = [
    "X = MidArc(B, C, O)",
    "X = MidArc(C, B, O)",
    "P = MidArc(A, B, O); X = MidArc(P, C, O)",
    "X = AnyArc(B, C, O)",
    "X = AnyPoint(A, M)",
    "X = ExtendEqual(A, M)",
    "X = InCenter(A, B, M)",
    "X = Foot(A, B, M)",
    "X = Perpendicular(A, B, C)",
    "X = Para(M, B, A, C)",
    "X = IntersectLineLine(A, O, B, C)",
    "X = IntersectLineCircleOn(M, A, O)",
    "X, Y = IntersectLineCircleOff(M, O, O, A)",
    "Y, X = IntersectLineCircleOff(M, O, O, A)",
    "CenterCircle(A, M); X, Y = IntersectCircleCircle(A, M, O, B)",
    "CenterCircle(A, M); Y, X = IntersectCircleCircle(A, M, O, B)",
    "P = MidPoint(A, M); X = IsogonalConjugate(A, B, C, P)",
]


def keys(text):
    (problem,) = parse_problems(text, "test")
    return problem_keys(problem)


@pytest.mark.parametrize("actions", MAKING_X)
def test_each_action_is_known_in_alphageometrys_language(tmp_path, actions):
    text = f"{BASE}{actions}\nprove cong(XA, BO)\n"
    status, converted, err = run("convert", saved(tmp_path, text), "--to", "ag")
    assert status == 0, err
    assert keys(converted) >= keys(text) != set(), converted


def test_no_action_is_left_untried():
    assert [name for name in ACTIONS if f"{name}(" not in BASE + "".join(MAKING_X)] == []


@pytest.mark.parametrize(
    "loci",
    [
        "on_circle x o a, on_bline x b m",  # m is not on the circle
        "on_aline x a b c a o, on_aline x b a c b m",  # isogonals of two different points
    ],
)
def test_similar_loci_are_not_mistaken_for_an_action(loci):
    figure = "a b c = triangle a b c; o = circle o a b c; m = midpoint m b c"
    assert keys(f"{figure}; x = {loci} ? cong x a b o") == set()
