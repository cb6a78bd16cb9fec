import math
from fractions import Fraction

import pytest

from tgfast.figure import holds, nearby, place, survey
from tgfast.figure.given_figure import read
from tgfast.language import InputError, parse_problems
from tgfast.language.facts import Position, Predicate, Relation
from tgfast.language.problem import Action, Call

# A rectangle with its centre, a twin of the centre, and the midpoint of a side.
POINTS = {
    "A": (0, 0),
    "B": (4, 0),
    "C": (4, 3),
    "D": (0, 3),
    "O": (2, 1.5),
    "T": (2, 1.5),
    "M": (2, 0),
}


def predicate(text):
    name, points, *value = text.split()
    return Predicate(name, tuple(points), Fraction(*value) if value else None)


def relation(of, equals, **terms):
    return Relation(of, tuple((Fraction(c), tuple(n)) for n, c in terms.items()), Fraction(equals))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("coll AOTC", "coll OTAB"),
        ("cyclic ABCD", "cyclic ABCDO"),
        ("cyclic OTAB", "cyclic AOTC"),
        ("para ABCD", "para OTAB"),
        ("perp ABAD", "perp OTAB"),
        ("cong ACBD", "cong OTTO"),
        ("midp OAC", "midp MAC"),
        ("circle OABC", "circle OABM"),
        ("eqangle ABACCDCA", "eqangle ABACCACD"),
        ("eqratio AMABAOAC", "eqratio AMABACAO"),
        ("aconst ABAD 1/2", "aconst ABAD 1/3"),
        ("rconst ABAD 4/3", "rconst ABAD 3/4"),
        ("simtri AMOABC", "simtri AMBAOC"),
        ("contri ABCBAD", "contri AMOABC"),
        ("same OT", "same OM"),
    ],
)
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-12, 0), (1e9, 0), (1, 1e4)])
def test_predicates_at_any_scale(true, false, scale, shift):
    points = {name: (x * scale + shift, y * scale) for name, (x, y) in POINTS.items()}
    assert holds(predicate(true), points)
    assert not holds(predicate(false), points)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (relation("direction", 0, AC=1, BD=1, AB=-2), relation("direction", "1/2", AC=1, BD=1)),
        (relation("log", 4, AC=1, ACB=1, AB=-1, AD=0, BD=2, OD=-2), relation("log", 1, AMB=1)),
        (relation("length", 0, AM=1, MB=1, AB=-1), relation("length", 0, AO=1, OB=1, AB=-1)),
        (relation("square", 0, AB=1, BC=1, AC=-1), relation("square", 0, AM=2, AB=-1)),
        (relation("product", 0, ABCD=1, ADBC=1, ACBD=-1), relation("product", 0, ABCD=1, ACBD=-1)),
    ],
)
def test_relations(true, false):
    assert holds(true, POINTS)
    assert not holds(false, POINTS)


@pytest.mark.parametrize(
    ("name", "met", "unmet"),
    [
        ("between", "AOB", "MBA"),
        ("acute", "BAC", "BAD"),
        ("obtuse", "AOB", "AOD"),
        ("inside", "ODCBA", "MABCD"),
        ("outside", "DABC", "OABCD"),
        ("convex", "ADCB", "ABDC"),
        ("same_side", "OCAB", "BDAC"),
        ("opposite_side", "BDAC", "OCAB"),
        ("counter_clockwise", "ABC", "ACB"),
        ("same_way", "ABDO", "ABAD"),
    ],
)
def test_positions(name, met, unmet):
    assert read(Position(name, tuple(met)), POINTS).min() > 1e-5
    assert not read(Position(name, tuple(unmet)), POINTS).min() > 1e-5


def test_four_points_are_not_concyclic_just_for_being_close():
    points = {name: (x * 1e-5, y * 1e-5) for name, (x, y) in POINTS.items()} | {"Far": (1, 0)}
    assert holds(predicate("cyclic ABCD"), points)
    assert not holds(predicate("cyclic ABCO"), points)


def test_a_circle_of_many_points():
    points = {f"P{i}": (math.cos(i), math.sin(i)) for i in range(128)}
    assert holds(Predicate("cyclic", tuple(points)), points)
    assert not holds(Predicate("cyclic", tuple(points)), points | {"P90": (0.1, 0.9)})


def action(*calls):
    return Action(("X",), tuple(Call(name, tuple(inputs)) for name, inputs in calls))


@pytest.mark.parametrize("seed", range(4))
def test_a_redrawn_point_is_not_one_of_its_own_inputs(seed):
    redrawn = place(action(("OnLine", "AO"), ("OnCircle", "OA")), POINTS, seed)
    assert redrawn["X"] == pytest.approx(POINTS["C"])


def test_a_ratio_of_one_makes_a_line():
    point = place(action(("OnApollonius", "ABACBD"), ("OnLine", "CD")), POINTS)
    assert point["X"] == pytest.approx((2, 3))


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([("IntersectLineLine", "ABCD")], "line AB and line CD are parallel"),
        ([("OnLine", "OT")], "line OT is defined by points that coincide"),
        ([("MidPoint", "AZ")], "no point Z"),
        ([("MidPoint", "AB"), ("OnLine", "CD")], "no figure was found"),
    ],
)
def test_an_impossible_action_is_named(calls, expected):
    with pytest.raises(InputError, match=expected):
        place(action(*calls), POINTS)


@pytest.mark.parametrize(
    "text",
    [
        "a b c = triangle; d = on_line a b, on_circle a c; e = eqangle2 a b c | x y = square a b",
        "A, B, C, D = Quadrilateral()\nassume AB + CD = AD + BC",
        "point a 0 0\npoint b 4 0\npoint c 0 3\npoint m 2 1.5\nassume midp m b c\n"
        "assume perp a b a c\nassume cong m a m b",
    ],
)
def test_nearby_figures_are_close_and_keep_the_hypotheses(text):
    (problem,) = parse_problems(text)
    for figure in survey(problem).figures:
        moved = nearby(problem, figure.points, seed=1)
        assert list(moved) == list(figure.points)
        assert all(1e-8 < math.dist(moved[name], figure.points[name]) < 0.1 for name in moved)
        assert all(holds(fact, moved) for fact in figure.hypotheses)


def test_nearby_loses_what_only_the_coordinates_say():
    (problem,) = parse_problems("point a 0 2\npoint b -1 0\npoint c 1 0\nprove cong a b a c")
    assert not holds(problem.goals[0], nearby(problem, problem.coordinates, seed=0))
