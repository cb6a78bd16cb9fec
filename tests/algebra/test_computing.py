import time
from fractions import Fraction

import pytest
from algebra.problems import (
    GOLDEN,
    INCENTRE,
    MIDLINE,
    PINWHEEL,
    PTOLEMY,
    SECANT,
    TOUCHING,
    TRIANGLE,
    computed,
    read,
)

from tgfast.algebra.branching import Branching
from tgfast.algebra.charts import CHARTS
from tgfast.algebra.derivation import Derivation
from tgfast.algebra.plan import Plan
from tgfast.algebra.work import SECOND, OutOfWorkError, UndecidedError, Work
from tgfast.checker import check_saved, verdict_of
from tgfast.figure import survey
from tgfast.language.constructions import CONSTRUCTIONS
from tgfast.language.facts import Predicate
from tgfast.language.problem import Action, Call, Problem
from tgfast.prover import algebraic

_VALUES = {"angle": Fraction(1, 5), "ratio": Fraction(2, 3), None: None}


@pytest.mark.parametrize("name", [name for name, entry in CONSTRUCTIONS.items() if entry.facts])
def test_every_recipe_is_computed_and_checked(name):
    entry = CONSTRUCTIONS[name]
    inputs, outputs = tuple(entry.inputs.split()), tuple(entry.outputs.split())
    given = [Action((point,), (Call("Free"),)) for point in inputs]
    if name in ("AnyArc", "MidArc"):
        given[-1] = Action(("O",), (Call("OnPerpBisector", ("A", "B")),))
    action = Action(outputs, (Call(name, inputs, _VALUES[entry.value]),))
    problem = Problem(name, (*given, action), goals=action.facts)
    for figure in survey(problem).figures[:2] or [None]:
        proof = algebraic.prove(problem, figure, time.monotonic() + 600)
        check_saved(proof.result.to_json())


@pytest.mark.parametrize("chart", CHARTS)
@pytest.mark.parametrize("text", [INCENTRE, SECANT, PTOLEMY])
def test_every_chart_reaches_the_same_verdict(chart, text):
    problem = read(text)
    figure = survey(problem).figures[0]
    false = Predicate("cong", ("A", "B", "A", "C"))
    for goals, expected in ((figure.goals, True), ([false], False)):
        plan = Plan(problem, figure.points, goals)
        assert Derivation(plan, chart, Work(100 * SECOND), Branching()).goals_hold() == expected


def test_a_derivation_goes_on_after_any_pause():
    problem = read(INCENTRE)
    figure = survey(problem).figures[0]
    work, pauses = Work(100 * SECOND, pause=1000), 0
    derivation = Derivation(
        Plan(problem, figure.points, figure.goals), CHARTS[1], Work(1e99), Branching()
    )
    derivation.work = derivation.field.work = work
    while True:
        try:
            assert derivation.goals_hold()
            break
        except OutOfWorkError as error:
            work.pause, pauses = 1.3 * error.wanted, pauses + 1
    assert pauses > 5


@pytest.mark.parametrize(
    "text",
    [
        PINWHEEL,
        PTOLEMY,
        TRIANGLE
        + "P = Point()\nwhere inside(P, ABC)\nprove area(PAB) + area(PBC) + area(PCA) = area(ABC)",
        # Steiner and Lehmus: the assumption factors, and only one factor has figures.
        TRIANGLE + "D = OnBisector(A, B, C), OnLine(A, C); E = OnBisector(A, C, B), OnLine(A, B)\n"
        "assume BD = CE\nprove AB = AC",
        # The lengths of a regular heptagon are squares only by way of a root of degree 6.
        TRIANGLE + "assume angle(ABC) = 2 angle(BAC); angle(ACB) = 4 angle(BAC)\n"
        "prove AB * AC = BC * AC + BC * AB",
        TOUCHING,
        # Two lines that would fix Y are one, which says that the triangle is isosceles.
        TRIANGLE + "M = MidPoint(B, C); Y = OnPerpBisector(B, C)\nassume coll(A, M, Y)\n"
        "where Y != M\nprove AB = AC",
    ],
)
def test_true_problems_are_proved(text):
    result = computed(text)
    assert (result.verdict, result.method, result.rejected) == ("proved", "algebra", 0), (
        result.message
    )
    assert result.to_json()["format"] == 2
    check_saved(result.to_json())


def test_what_holds_only_in_the_given_figure_is_not_proved():
    result = computed(
        "point a 0 2\npoint b -1 0\npoint c 1 0\npoint m 0 0\nassume midp m b c\nprove cong a b a c"
    )
    assert result.verdict == "unproved"
    assert "not an identity" in result.message


@pytest.mark.parametrize(
    "text",
    [
        PTOLEMY.replace("where convex(ABCD)\n", ""),
        TRIANGLE + "I = InCenter(A, B, C); D = Intersect(B, I, A, C); E = Intersect(C, I, A, B)\n"
        "assume ID = IE\nprove AB = AC",
    ],
)
def test_another_branch_or_family_makes_it_conditional(text):
    result = computed(text)
    assert (result.verdict, result.method, result.scope) == ("conditional", "algebra", None)
    assert verdict_of(result.to_json()) == "conditional"


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (GOLDEN, {"(1 + √5)/2"}),
        (GOLDEN.replace("AB / BC", "BC / AB; angle(ABC)"), {"(√5 - 1)/2, 72°"}),
        (GOLDEN.replace("36", "45").replace("AB / BC", "BC / AB"), {"√(2 - √2)"}),
        (TRIANGLE + "assume 2 AB = 3 BC; AB = AC\nfind angle(BAC)", {"arccos(7/9)"}),
        (
            TRIANGLE + "assume angle(ABC) = 2 angle(BAC); angle(ACB) = 4 angle(BAC)\nfind AB / BC",
            {"the root of x^3 - 2x^2 - x + 1 near 2.246979604"},
        ),
        (
            TRIANGLE + "assume angle(BAC) = 30; 2 AB = 3 BC\nfind angle(ACB)",
            {"arccos(√7/4)", "arccos(-√7/4)"},
        ),
    ],
)
def test_answers_are_exact(text, answers):
    result = computed(text)
    assert set(result.answers) == answers
    assert verdict_of(result.to_json()) == ("proved" if len(answers) == 1 else "conditional")


def test_work_is_limited(monkeypatch):
    monkeypatch.setattr(algebraic, "SMALL_WORK", 1000)
    monkeypatch.setattr(algebraic, "MOST_WORK", 2000)
    result = computed(INCENTRE)
    assert result.verdict == "unproved"
    assert "limits on work and memory" in result.message


def test_large_work_is_done_apart(monkeypatch):
    monkeypatch.setattr(algebraic, "SMALL_WORK", 1000)
    check_saved(computed(INCENTRE).to_json())


def _huge_product(*_):
    from flint import fmpz_mpoly_ctx

    total = sum(fmpz_mpoly_ctx.get(("x", 12)).gens(), 1)
    return total**12 * (total + 1) ** 12 * (total + 2) ** 12


@pytest.mark.parametrize(
    ("seconds", "most_bytes", "cause"), [(0.5, 2**31, "time ran out"), (600, 2**26, "memory")]
)
def test_one_long_multiplication_is_stopped(monkeypatch, capfd, seconds, most_bytes, cause):
    problem = read(GOLDEN.replace("find AB / BC", "prove AB = AC"))
    figure = survey(problem).figures[0]
    monkeypatch.setattr(algebraic, "race", _huge_product)
    monkeypatch.setattr(algebraic, "MOST_BYTES", most_bytes)
    with pytest.raises(UndecidedError, match=cause):
        algebraic.prove(problem, figure, time.monotonic() + seconds)
    assert capfd.readouterr() == ("", "")


def test_a_constant_that_floats_cannot_hold_is_not_guessed():
    text = MIDLINE.replace("prove", f"X = OnAngle(A, B, {60 * 10**12 + 1}/{10**12})\nprove")
    assert "too many digits" in computed(text).message
