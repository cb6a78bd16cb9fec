from fractions import Fraction

import pytest
from language.samples import (
    ALPHAGEOMETRY,
    BENCHMARKS,
    error_of,
    needs_benchmarks,
    problem_of,
    texts,
)

from tgfast.figure import holds, survey
from tgfast.language import parse_problems, write_problem
from tgfast.language.builder import ProblemBuilder
from tgfast.language.facts import Position, Predicate, Question
from tgfast.language.formats.alphageometry.aliases import NEWCLID, ORIGINAL
from tgfast.language.formats.flat.equations import Dialect
from tgfast.language.formats.flat.statements import parse_statements

TRIANGLE = "a b c = triangle a b c; "

# Figures for the constructions that do not exist on every choice of points.
_TWO_CIRCLES = "o@0_0 a@0_1 w@5_0 b@5_2 = quadrangle"
SETTINGS = {
    "2l1c": "a b c = triangle; o = on_bline a b",
    "e5128": "b a c = r_triangle; d = on_circle c b",
    "cc_tangent": _TWO_CIRCLES,
    "cc_tangent0": _TWO_CIRCLES,
    "cc_itangent": _TWO_CIRCLES,
}


NUMBERS = {None: [], "angle": ["25"], "ratio": ["2/3"]}


def using(alias):
    """A problem whose last clause is the alias, with the points named as in its signature."""
    setting = SETTINGS.get(alias.name) or "; ".join(f"{slot} = free" for slot in alias.old_slots)
    call = " ".join([alias.name, *alias.slots, *NUMBERS[alias.value]])
    return problem_of(f"{setting}; {' '.join(alias.new_slots)} = {call}".lower())


@pytest.mark.parametrize(
    ("language", "alias"),
    [
        pytest.param(language, alias, id=f"{language}-{name}")
        for language, aliases in (("ag", NEWCLID), ("ag1", ORIGINAL))
        for name, alias in aliases.items()
    ],
)
def test_every_construction_is_written_back(language, alias):
    problem = using(alias)
    assert problem_of(write_problem(problem, language)) == problem


@needs_benchmarks
def test_every_construction_has_the_facts_of_its_definition():
    lines = (BENCHMARKS / "alphageometry_defs.txt").read_text().splitlines()
    definitions = list(zip(lines[0::6], lines[3::6], strict=True))
    assert len(definitions) == len(ORIGINAL)
    for signature, meaning in definitions:
        alias = ORIGINAL[signature.split()[0]]
        assert signature.split()[1:][: len(alias.slots)] == [slot.lower() for slot in alias.slots]
        points = survey(using(alias)).figures[0].points
        for part in meaning.split(";"):
            for fact in filter(str.strip, part.split(":")[-1].split(",")):
                words = fact.replace("s_angle a b x y", "s_angle a b x 25").split()
                (claim,) = parse_statements(words, Dialect(ProblemBuilder("", None)))
                assert holds(claim, points), (signature, fact)


@pytest.mark.parametrize(
    ("clause", "action"),
    [
        ("x = foot x a b c", "x = Foot(b, a, c)"),
        ("x = foot a b c", "x = Foot(b, a, c)"),
        ("x = parallelogram a b c x", "x = Parallelogram(a, b, c)"),
        ("x = parallelogram x a b c", "x = Parallelogram(a, b, c)"),
        ("y x = square x y a b", "x, y = SquareOnLeft(a, b)"),
        ("x y = square a b x y", "x, y = SquareOn(a, b)"),
        ("x = s_angle a b x -15", "x = OnAngle(a, b, -15)"),
        ("x = s_angle a b x 60 °", "x = OnAngle(a, b, 60)"),
        ("x = s_angle a b 1pi/3", "x = OnAngle(a, b, 60)"),
        ("x = s_angle a b x 1/3", "x = OnAngle(a, b, 60)"),
        ("x = s_angle a b x 22.5", "x = OnAngle(a, b, 45/2)"),
        ("x = r2const a b c x 9/4", "x = AtRatio(c, a, b, 3/2)"),
        ("x = s_angle x a b 22.5o", "x = OnAngle(a, b, 45/2)"),
        ("x = midpoint a b, on_dia a c", "x = MidPoint(a, b), OnDiameterCircle(a, c)"),
        (
            "x = intersection_cc a b c, on_line a b",
            "x = OnCircle(a, c), OnCircle(b, c), OnLine(a, b)",
        ),
    ],
)
def test_clauses(clause, action):
    assert str(problem_of(TRIANGLE + clause).actions[-1]) == action


@pytest.mark.parametrize("goal", ["s_angle b a c 30", "s_angle b a c -150°", "s_angle b a c 1/6"])
def test_s_angle_as_a_goal(goal):
    assert texts(problem_of(f"{TRIANGLE}? {goal}").goals) == ["aconst a b a c 1/6"]


@pytest.mark.parametrize("angle", ["30", "30o", "30°", "30 °", "1pi/6", "pi/6", "1/6", "1 6"])
def test_spellings_of_an_angle(angle):
    (goal,) = problem_of(f"{TRIANGLE}? aconst a b a c {angle}").goals
    assert goal.value == Fraction(1, 6)


def test_the_dialect():
    goals = "acompute a b a c; obtuse_angle a b c; simtrir a b c a c b; rconst a b a c 1 2"
    problem = problem_of(f"{TRIANGLE}| m = midpoint a b ? {goals}; coll a b a c")
    assert texts(problem.auxiliaries) == ["m = MidPoint(a, b)"]
    assert (problem.conditions, problem.observations) == ((), (Position("obtuse", tuple("abc")),))
    assert problem.goals == (
        Question("turn", tuple("abac")),
        Predicate("simtri", tuple("abcacb")),
        Predicate("eqangle", tuple("babccbca")),
        Predicate("rconst", tuple("abac"), Fraction(1, 2)),
        Predicate("coll", tuple("abc")),
    )


def test_names_and_coordinates():
    first, second = parse_problems(ALPHAGEOMETRY)
    assert (first.name, second.name) == ("first", "second")
    assert (first.coordinates, first.pinned) == ({"a": (0, 2), "b": (-1, 0.5)}, False)


def test_a_name_may_begin_like_a_goal():
    text = f"{TRIANGLE}? coll a b c\ncircle of a triangle\n{TRIANGLE}?\ncoll a b c\ncong a b a c"
    _, problem = parse_problems(text)
    assert (problem.name, len(problem.goals)) == ("circle of a triangle", 2)


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("m = midpoint m a b; m = midpoint m a c ? cong m a m c", "`m` is defined twice"),
        ("d = cyclic a b c d ? eqangle c a c b d a d b", "did you mean `on_circum`"),
        ("m = midpiont m a b ? cong m a m b", "did you mean `midpoint`"),
        ("m = midpoint m a b ? cong m a m z", "`z` is not defined"),
        ("m = midpoint m a", "a point is missing"),
        ("m = midpoint a m b", "first or last"),
        ("m n = midpoint a b", "makes 1 point"),
        ("m = midpoint m a b n = midpoint n a c", "`;` missing"),
        ("| m = midpoint m a b ? cong m a m b", "`m` is auxiliary"),
        ("? cong a a b c", "a segment from a point to itself"),
        ("? cyclic a b c a", "fewer than 4"),
        ("? prep a b a c", "did you mean `perp`"),
        ("? aconst a b a c 45/2", "for degrees: `45/2o`"),
        ("x = s_angle a b x 45/2", "for degrees: `45/2o`"),
        ("x = rconst x a b c 1/2", "must stand last"),
        ("x = rconst2 x a b 0", "is positive"),
        ("x = lconst a b 3", "`x = lconst x a 3`"),
        ("? lcompute a b", "as in `find AB`"),
        ("? lequation 1/1 a b -1/1 a c 2/1", "has no unit"),
        ("? lequation 1/1 a b * a b -1/1 a c 0", "equally many lengths"),
        ("? lequation 1/1 a b c -1/1 a c 0", "is written"),
        ("? aequation 1/2 a b a c 30o", "whole coefficients"),
        ("x y = contri x y a b c a, square x y a b", "cannot share its clause"),
        ("? perp a b c", "takes 4 points"),
    ],
)
def test_invalid_problems(rest, message):
    error = error_of(f"its name\n{TRIANGLE}{rest}")
    assert message in error.cause
    assert (error.name, error.origin.line) == ("its name", 2)
    assert error.origin.clause in rest
