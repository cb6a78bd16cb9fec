from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.samples import FLAT, FREE_POINTS, PAPER, SAMPLES, TONG, problem_of, texts

from tgfast.figure import holds, survey
from tgfast.language import InputError, parse_problems, write_problem
from tgfast.language.facts import (
    AngleEquation,
    Inequality,
    Position,
    Predicate,
    Question,
    Relation,
)
from tgfast.language.goals import POSITIONS
from tgfast.language.predicates import PREDICATES
from tgfast.language.problem import Action, Call, Problem

AWKWARD = ["A", "B", "AB", "BA", "A'", "A′", "p", "i", "pi", "sin", "angle", "coll", "prove", "1"]
AWKWARD += ["observe", "choose", "\\beta", "\\", "\\u0041", '\\"']
NAMES = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=3).filter(
    lambda name: name.isprintable() and " " not in name
)
NUMBERS = st.builds(Fraction, st.integers(-3, 3), st.integers(1, 2))
COORDINATES = st.floats(-1e30, 1e30)


@st.composite
def problems(draw):
    names = draw(st.lists(NAMES, min_size=9, max_size=9, unique=True))

    def points(count):
        return tuple(draw(st.permutations(names[:8]))[:count])

    def terms(size, numbers=NUMBERS):
        return tuple((draw(numbers), points(size)) for _ in range(draw(st.integers(1, 3))))

    fact = draw(st.sampled_from(list(PREDICATES)))
    position = draw(st.sampled_from(list(POSITIONS)))
    positive = abs(draw(NUMBERS)) + 1
    claims = (
        Predicate(
            fact, points(PREDICATES[fact].arity), positive if PREDICATES[fact].value else None
        ),
        Relation("direction", terms(2, st.builds(Fraction, st.integers(-2, 2))), draw(NUMBERS)),
        Relation("log", terms(2) + terms(3), positive),
        Relation(draw(st.sampled_from(["length", "square", "product"])), terms(2), Fraction(0)),
        AngleEquation(terms(3), draw(NUMBERS)),
    )
    questions = [Question("angle", points(3)), *(Question(q, points(4)) for q in ("turn", "ratio"))]
    conditions = (
        Position(position, points(POSITIONS[position].arity)),
        Inequality("angle", terms(3), draw(NUMBERS)),
        Inequality("product", terms(4), draw(NUMBERS)),
    )
    return Problem(
        name=draw(st.text(max_size=8)),
        actions=tuple(Action((name,), (Call("Free"),)) for name in names[:8]),
        goals=(*claims, *questions),
        auxiliaries=(Action((names[8],), (Call("OnAngle", points(2), draw(NUMBERS)),)),),
        assumptions=claims,
        conditions=conditions,
        coordinates={name: (draw(COORDINATES), draw(COORDINATES)) for name in names},
        pinned=draw(st.booleans()),
        observations=conditions,
        chooses_branches=draw(st.booleans()),
    )


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(problems())
def test_the_native_language_gives_back_any_problem(problem):
    assert parse_problems(write_problem(problem, "tg")) == [problem]


@pytest.mark.parametrize("language", SAMPLES)
def test_the_samples_are_written_back(language):
    problems = parse_problems(SAMPLES[language])
    assert parse_problems("".join(write_problem(problem, "tg") for problem in problems)) == problems


def test_native_text_is_written_for_people():
    text = "problem p\nA, B, C = Triangle()\nassume AB + AC = 2 BC\nprove perp(AB, AC)\n"
    assert write_problem(problem_of(text), "tg") == text


@pytest.mark.parametrize("text", [PAPER, TONG], ids=["paper", "tong"])
def test_alphageometry_keeps_the_figure_and_its_facts(text):
    problem = problem_of(text)
    points = survey(problem, time_limit=30).figures[0].points
    converted = problem_of(write_problem(problem, "ag", points))
    assert (converted.goals, converted.coordinates) == (problem.goals, points)
    assert len(converted.auxiliaries) == len(problem.auxiliaries)
    assert all(holds(fact, points) for fact in converted.hypotheses)


def test_flat_hypotheses_become_loci():
    text = write_problem(problem_of(FLAT), "ag")
    assert "é@0.0_2.5 = on_bline é a b'; m@0.0_0.0 = midpoint m a b' ?" in text


@pytest.mark.parametrize(
    ("place", "fact", "calls"),
    [
        ("3 0", "para x a a b", ["OnLine(a, b)"]),
        ("2 2", "circle c x a b", ["OnCircle(c, a)"]),
        ("-2 0", "midp a x b", ["ExtendEqual(b, a)"]),
        ("0 3", "aconst a x a b 1/2", ["OnAngle(b, a, 90)"]),
        ("0 -3", "aconst a x a b 1/2", ["OnAngle(b, a, 90)"]),
        ("1 3", "eqangle a x a b b a b x", ["OnPerpBisector(a, b)"]),
        ("1 0.41421356237", "eqangle a b a x a x a c", ["OnBisector(b, a, c)"]),
    ],
)
def test_the_locus_of_a_hypothesis(place, fact, calls):
    flat = f"point a 0 0\npoint c 1 1\npoint b 2 0\npoint x {place}\nassume {fact}"
    assert texts(problem_of(write_problem(problem_of(flat), "ag")).actions[-1].calls) == calls


def test_flat_has_no_auxiliaries_and_marks_mirror_images():
    text = "A, B, C = IsoscelesTriangle(); auxiliary M = MidPoint(B, C)\n"
    problem = problem_of(text + "prove contri(ABC, ACB); simtri(ABC, ABC)")
    points = {"A": (0, 2), "B": (-1, 0), "C": (1, 0), "M": (0, 0)}
    assert write_problem(problem, "flat", points).splitlines() == [
        *("point A 0.0 2.0", "point B -1.0 0.0", "point C 1.0 0.0", "assume cong A B A C"),
        *("prove contrir A B C A C B", "prove simtri A B C A B C"),
    ]


def test_a_flat_problem_is_written_back():
    problem = problem_of(FLAT)
    assert problem_of(write_problem(problem, "flat")) == problem


@pytest.mark.parametrize(
    ("language", "clause", "thing"),
    [
        ("ag1", "prove AB + BC = AC", "AB + BC = AC"),
        ("ag", "find angle(ABC)", "∠ABC"),
        ("ag", "where inside(D, ABC)", "D lies inside ABC"),
        ("ag1", "assume AH = 2 BH", "as a locus of H"),
        ("ag", "X = OnExternalBisector(A, B, C)", "as a locus of X"),
        ("ag", "X = MidPoint(A, B), OnLine(C, D)", "more than two loci"),
        ("ag", "X = OnLine(A, B), OnLine(C, D), OnLine(E, F)", "more than two loci"),
        ("ag", "observe acute(angle(ABC))", "∠ABC is acute"),
        ("ag1", "prove AB = CD; AC = BD", "more than one goal"),
        ("ag1", "observe obtuse(angle(ABC))", "∠ABC is obtuse"),
        ("ag1", "X = OnAngle(A, B, 22.5)", "not whole"),
        ("flat", "observe AB < CD", "CD > AB"),
        ("flat", "assume AB + BC = AC", "AB + BC = AC"),
        ("flat", "X = Free()", "`X` has no coordinates"),
    ],
)
def test_what_a_language_cannot_say_is_named(language, clause, thing):
    problem = replace(problem_of(FREE_POINTS + clause), name="hard")
    with pytest.raises(InputError) as caught:
        write_problem(problem, language, dict.fromkeys("ABCDEFGH", (0.0, 0.0)))
    assert (thing in caught.value.cause, caught.value.name) == (True, "hard")
