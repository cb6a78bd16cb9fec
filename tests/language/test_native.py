from fractions import Fraction

import pytest
from language.samples import FREE_POINTS, PAPER, error_of, problem_of, texts

from tgfast.language import InputError, describe, parse_action, parse_goal
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import AngleEquation, Predicate, Question, Relation
from tgfast.language.problem import Action, Call

KNOWN = [*"ABCDEFGH"]


def test_the_example_of_the_paper():
    problem = problem_of(PAPER)
    assert (problem.name, problem.points) == ("median lemma", tuple("ABCDEFGHI"))
    assert texts(problem.auxiliaries) == ["J = Para(I, C, B, A)", "K = Para(I, B, C, A)"]
    assert texts(problem.goals) == ["coll A I D"]


@pytest.mark.parametrize("entry", CONSTRUCTIONS.values(), ids=CONSTRUCTIONS)
def test_every_action_reads_back(entry):
    odd_names = ["I_a", "A'", "a-1", "prove", "7", 'x"#;', "\\beta"]
    inputs = tuple(odd_names[: len(entry.inputs.split())])
    value = {"angle": Fraction(-1, 7), "ratio": Fraction(1, 7)}.get(entry.value)
    action = Action(tuple(entry.outputs.split()), (Call(entry.name, inputs, value),))
    assert parse_action(str(action), odd_names) == action


@pytest.mark.parametrize(
    ("written", "action"),
    [
        ("X = PerpendicularLine(A, B, C)", "X = Foot(A, B, C)"),
        ("X = Parallel(A, B, C, D)", "X = Para(A, B, C, D)"),
        ("X = circumcentre(ABC)", "X = CircumscribedCircle(A, B, C)"),
        ("X = on_line(AB), OnCircle(C, D)", "X = OnLine(A, B), OnCircle(C, D)"),
        ("X Y = Segment", "X, Y = Segment()"),
        ("X = OnAngle(A, B, 22.5°)", "X = OnAngle(A, B, 45/2)"),
    ],
)
def test_friendly_actions(written, action):
    assert str(parse_action(written, KNOWN)) == action


@pytest.mark.parametrize(
    ("written", "fact"),
    [
        ("eqline(AB, CD)", "coll A B C D"),
        ("eqcircle(ABC, ABD)", "cyclic A B C D"),
        ("eqcircle(circle(D, A), circle(A, B, C))", "circle D A B C"),
        ("cong(AB, C D)", "cong A B C D"),
        ("midp(A, BC)", "midp A B C"),
        ("para(AB, CD)", "para A B C D"),
        ("perp(ABC)", "perp B A B C"),
        ("eqangle(ABC, DEF)", "eqangle B A B C E D E F"),
        ("eqangle(turn(AB, CD), EFG)", "eqangle A B C D F E F G"),
        ("eqratio(AB/CD, EF:GH)", "eqratio A B C D E F G H"),
        ("simtri(ABC, DEF)", "simtri A B C D E F"),
        ("contri(ABC, DEF)", "contri A B C D E F"),
        ("concyclic(A, B, C, D, A)", "cyclic A B C D"),
        ("aconst(AB, CD, 30°)", "aconst A B C D 1/6"),
        ("aconst A B C D 1/6", "aconst A B C D 1/6"),
        ("prove perp AB CD", "perp A B C D"),
        ("AB ⊥ CD", "perp A B C D"),
        ("AB || CD", "para A B C D"),
        ("△ABC ∼ △DEF", "simtri A B C D E F"),
        ("∆ABC ≅ ∆DEF", "contri A B C D E F"),
        ("▵ABC ∽ ⊿DEF", "simtri A B C D E F"),
        ("△ABC ≌ △DEF。", "contri A B C D E F"),
        ("∣AB∣•EF = CD•EF.  # a remark", "cong A B C D"),
        ("AB = ½CD", "rconst A B C D 1/2"),
        ("AB = 1/2 CD", "rconst A B C D 1/2"),
        ("AB/(2 CD) = EF/(2 GH)", "eqratio A B C D E F G H"),
        ("|AB| = C D", "cong A B C D"),
        ("AB^2 = CD²", "cong A B C D"),
        ("AB * EF = CD * FE", "cong A B C D"),
        ("2 AB = CD", "rconst A B C D 1/2"),
        ("AB : CD = 2 : 3", "rconst A B C D 2/3"),
        ("4AB^2 = 9CD^2", "rconst A B C D 3/2"),
        ("AB/CD = 10000000001/10000000000", "rconst A B C D 10000000001/10000000000"),
        ("AB/CD = EF/GH", "eqratio A B C D E F G H"),
        ("AB^2 = AC·AD", "eqratio A B A C A D A B"),
        ("angle(ABC) = pi/2", "perp B A B C"),
        ("∡ABC = ∡DEF", "eqangle B A B C E D E F"),
        ("turn(AB, CD) = -30", "aconst A B C D 5/6"),
        ("turn(AB, CD) + turn(CD, EF) = 180°", "para A B E F"),
    ],
)
def test_goals_that_are_predicates(written, fact):
    assert str(parse_goal(written, KNOWN)) == fact


def terms(**coefficients):
    return tuple((Fraction(value), tuple(name)) for name, value in coefficients.items())


@pytest.mark.parametrize(
    ("written", "goal"),
    [
        ("AB + BC = AC", Relation("length", terms(AB=1, BC=1, AC=-1), 0)),
        ("AB/AC + BC/AC = 1", Relation("length", terms(AB=1, BC=1, AC=-1), 0)),
        ("AB^2 + BC^2 = AC^2", Relation("square", terms(AB=1, BC=1, AC=-1), 0)),
        ("AB*CD + AD*BC = AC*BD", Relation("product", terms(ABCD=1, ADBC=1, ACBD=-1), 0)),
        ("1/AB + 1/CD = 1/EF", Relation("product", terms(CDEF=1, ABEF=1, ABCD=-1), 0)),
        ("AB^2 = 2 CD^2", Relation("log", terms(AB=2, CD=-2), 2)),
        ("AC sin(ACB) = AB sin ∠ABC", Relation("log", terms(AC=1, ACB=1, AB=-1, ABC=-1), 1)),
        ("∡ABC = 2∡DEF", Relation("direction", terms(BA=-1, BC=1, ED=2, EF=-2), 0)),
        ("angle(ABC) + ∠DEF = 180°", AngleEquation(terms(ABC=1, DEF=1), 1)),
        ("angle(ABC) = 90 + angle(DEF)/2", AngleEquation(terms(ABC=1, DEF=-0.5), Fraction(1, 2))),
        ("find angle(ABC)", Question("angle", tuple("ABC"))),
        ("find turn(AB, CD)", Question("turn", tuple("ABCD"))),
        ("find AB/CD", Question("ratio", tuple("ABCD"))),
    ],
)
def test_other_goals(written, goal):
    assert parse_goal(written, KNOWN) == goal


@pytest.mark.parametrize("written", ["tangent(AB, CDE)", "AB = CD = EF", "AB < CD", "", "A\nB"])
def test_a_lone_goal_is_one_claim_about_known_points(written):
    with pytest.raises(InputError):
        parse_goal(written, KNOWN)


def test_words_are_split_by_the_known_points():
    known = ["O", "O1", "I_a", "A", "A'", "B", "AB", "BO"]
    assert parse_goal("O1I_a = A'O", known) == Predicate("cong", ("O1", "I_a", "A'", "O"))
    assert parse_goal("cong(A B, AB O)", known).points == ("A", "B", "AB", "O")
    with pytest.raises(InputError, match="`ABO` may mean `A BO` or `A"):
        parse_goal("ABO = A'O", known)


@pytest.mark.parametrize(
    ("written", "conditions"),
    [
        ("between(A, B, C)", ["B lies between A and C"]),
        ("inside(D, ABC), outside(E, ABCD)", ["D lies inside ABC", "E lies outside ABCD"]),
        ("acute(ABC)", ["∠ABC is acute", "∠BCA is acute", "∠CAB is acute"]),
        ("acute(∠ABC); obtuse(angle(DEF))", ["∠ABC is acute", "∠DEF is obtuse"]),
        ("convex(ABCD)", ["ABCD is convex"]),
        ("opposite_side(C, D, AB)", ["C and D lie on opposite sides of AB"]),
        ("AB < AC < BC", ["AC > AB", "BC > AC"]),
        ("AB/(AC + BC) > 1/2", ["AB > (1/2) AC + (1/2) BC"]),
        ("angle(ABC) < 60", ["60° > ∠ABC"]),
    ],
)
def test_conditions(written, conditions):
    assert [*map(describe, problem_of(f"{FREE_POINTS}where {written}").conditions)] == conditions


def test_a_comma_separates_statements_of_any_kind():
    claims = "coll A B C, AB ⟂ CD, aconst A B C D 1/6, AB = CD"
    goals = problem_of(f"{FREE_POINTS}prove {claims}").goals
    assert texts(goals) == ["coll A B C", "perp A B C D", "aconst A B C D 1/6", "cong A B C D"]


def test_a_wrapped_equation_is_one_equation():
    wrapped = problem_of(f"{FREE_POINTS}prove AB = CD\n  + EF = GH -\n  AC\n  = BD")
    assert wrapped == problem_of(f"{FREE_POINTS}prove AB = CD + EF = GH - AC = BD")


def test_assumptions_may_stand_between_actions():
    problem = problem_of("A, B, C = Triangle()\nassume AB = AC = BC\nM = MidPoint(B, C)")
    assert texts(problem.assumptions) == ["cong A B A C", "cong A C B C"]
    assert problem.points == tuple("ABCM")


@pytest.mark.parametrize(
    ("clause", "message"),
    [
        ("X = Cyclic(A, B, C)", "did you mean `OnCircumcircle`"),
        ("X = MidPoint(A, X)", "`X` is not defined"),
        ("X = OnAngle(A, B)", "the angle"),
        ("Triangle(X, Y, Z)", "takes no points; `A, B, C = Triangle()`"),
        ("triangle XYZ", "`A, B, C = Triangle()`"),
        ("X, X = Segment()", "defined twice"),
        ("X = MidPoint(A, B", "expected `)`"),
        ("prov cong(AB, CD)", "did you mean `prove`"),
        ("prove cyclik(A, B, C, D)", "did you mean `cyclic`"),
        ("prove cong(AB, CZ)", "`Z` is not defined"),
        ("prove AA = CD", "to itself"),
        ("prove AB = 3", "no unit"),
        ("prove AB*CD = EF", "no unit"),
        ("prove AB = BA", "no length or angle is left"),
        ("prove AB + CD = 0", "positive"),
        ("prove AB = angle(ABC)", "mixed"),
        ("prove turn(ABC) = angle(ABC)", "mixed"),
        ("prove turn(ABC)/2 = turn(DEF)", "whole coefficients"),
        ("prove angle(ABC)^2 = angle(DEF)", "linear"),
        ("where AB/(CD - EF) < 2", "may be negative"),
        ("prove sin(ABC) + sin(DEF) = 1", "two products"),
        ("prove AB/2CD = EF/2GH", "above or below the fraction bar"),
        ("prove angle(ABC) = 22½", "found `1/2`"),
        ("prove A ⟂ BCD", "equally many points"),
        ("X = Free(), Y = Free()", "not by a comma"),
        ('"X\\u001b" = Free()', "visible characters"),
        ("prove AB < CD", "`where`"),
        ("where AB <= CD", "strict"),
        ("where obtuse(ABC)", "which angle"),
        ("find AB", "has no unit"),
        ("auxiliary M = MidPoint(A, B); prove AM = BM", "`M` is auxiliary"),
        ("pinned", "needs coordinates"),
    ],
)
def test_invalid_clauses(clause, message):
    assert message in error_of(FREE_POINTS + clause).cause
