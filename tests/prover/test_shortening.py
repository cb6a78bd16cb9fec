from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from tgfast.checker import ProofError, check_saved
from tgfast.figure import place
from tgfast.language import parse_action, parse_problems
from tgfast.language.problem import Call
from tgfast.proof.shorten import walks
from tgfast.prover import shortening
from tgfast.prover.pipeline import prove
from tgfast.prover.result import Result
from tgfast.prover.shortening import price_of, shorten
from tgfast.report.pages import write_report

PROBLEMS = Path(__file__).parents[2] / "data" / "problems"
TRIANGLE = "A, B, C = Triangle()\n"
MIDPOINTS = TRIANGLE + "M = MidPoint(A, B); N = MidPoint(A, C)\n"
# Goals that reach the checker each by a route of its own.
GOALS = {
    "given": MIDPOINTS + "prove midp(M, A, B)",
    "several": MIDPOINTS + "prove para(MN, BC)\nprove simtri(AMN, ABC)\nfind MN / BC",
    "pivot": TRIANGLE + "D = OnLine(B, C); E = OnLine(C, A); F = OnLine(A, B)\n"
    "M = OnCircumcircle(B, D, F), OnCircumcircle(C, D, E)\nprove cyclic(A, E, F, M)",
    "twins": MIDPOINTS + "X = OnLine(A, C), OnParallel(M, B, C)\nprove same(X, N)",
    "products": "A, B, C = Triangle()\nD = OnCircumcircle(A, B, C)\nwhere convex(ABCD)\n"
    "prove AB * CD + AD * BC = AC * BD",
}
PAPPUS = (
    TRIANGLE + "D = Free(); E = OnLine(A, B); F = OnLine(C, D)\n"
    "X = Intersect(A, D, B, C); Y = Intersect(A, F, E, C); Z = Intersect(B, F, E, D)\n"
    "prove coll(X, Y, Z)"
)


@cache
def first_proof(name, rules="auto"):
    text = GOALS.get(name) or (PROBLEMS / f"{name.removeprefix('bare ')}.tg").read_text()
    result = prove(parse_problems(text)[0], rules=rules, ignore_auxiliaries="bare " in name)
    assert result.verdict == "proved"
    return result


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_WORK", 60_000)


@pytest.mark.parametrize(
    "name",
    [
        *GOALS,
        *("angle_sum", "butterfly", "gergonne_point", "imo_1975_p3", "imo_2014_p3", "imo_2018_p6"),
        *("imo_2024_p4", "langley", "nine_point_circle", "pitot", "steiner_lehmus", "van_aubel"),
    ],
)
def test_a_shortened_proof_is_checked_and_no_dearer(name):
    first = first_proof(name)
    short = shorten(first, 600)
    check_saved(short.to_json())
    assert (short.rejected, short.goals, short.problem) == (0, first.goals, first.problem)
    assert price_of(short) <= price_of(first)
    assert {step.fact for step in short.as_cited().steps} <= {step.fact for step in short.steps}


@pytest.mark.parametrize("name", ["butterfly", "imo_2024_p4", "van_aubel"])
def test_a_wandering_derivation_loses_much_of_its_price(name):
    first = first_proof(name)
    assert price_of(shorten(first, 600)) < 0.7 * price_of(first)


def test_one_result_always_gives_one_proof():
    first = first_proof("butterfly")
    assert shorten(first, 600).steps == shorten(first, 300).steps


def test_shortening_again_loses_nothing():
    short = shorten(first_proof("euler_line"), 600)
    assert price_of(shorten(short, 600)) <= price_of(short)


def test_a_synthetic_proof_stays_synthetic():
    short = shorten(first_proof("euler_line", "synthetic"), 600, "synthetic")
    assert {step.rule for step in short.steps}.isdisjoint({"Pythagoras", "square chase"})
    assert short.rules == "synthetic"


def test_a_needless_auxiliary_goes_with_its_point():
    first = first_proof("butterfly")
    action = parse_action("Z9 = MidPoint(A, C)", first.points)
    points = {**first.points, **place(action, first.points, 0)}
    short = shorten(replace(first, auxiliaries=(*first.auxiliaries, action), points=points), 600)
    assert action not in short.auxiliaries
    assert "Z9" not in short.points
    check_saved(short.to_json())


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), 1e-9])
def test_without_time_the_proof_is_still_good(seconds):
    first = first_proof("imo_2024_p4")
    short = shorten(first, seconds)
    assert price_of(short) <= price_of(first)
    check_saved(short.to_json())


def test_a_proof_too_long_to_read_is_left_alone(monkeypatch):
    first = first_proof("butterfly")
    monkeypatch.setattr(shortening, "_MOST_STEPS", len(first.steps) - 1)
    assert shorten(first, 600) is first


def test_other_verdicts_pass_through():
    result = Result(name="x", verdict="invalid", message="why")
    assert shorten(result, 1) is result


def test_a_rejected_candidate_is_counted_and_the_first_proof_stands(monkeypatch):
    def reject(record):
        raise ProofError("step 3: no")

    first = first_proof("butterfly")
    monkeypatch.setattr(shortening, "check_proof", reject)
    short = shorten(first, 600)
    assert short.steps == first.steps
    assert short.rejected > 0
    assert "which is a bug: step 3: no" in short.message


def test_school_facts_spare_halving_an_angle():
    rules = [step.rule for step in shorten(first_proof("euler_line"), 600).as_cited().steps]
    assert "divide angle" not in rules


def cited_in(result):
    return {step.citation.name for step in result.as_cited().steps if step.citation}


def test_the_missing_point_of_a_lemma_becomes_an_auxiliary(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_WORK", 900_000)
    short = shorten(first_proof("imo_2024_p4"), 600)
    assert [each.calls for each in short.as_cited().auxiliaries] == [
        (Call("ExtendEqual", ("A", "I")),)
    ]
    assert "midline" in cited_in(short)


def test_an_auxiliary_gets_its_simplest_definition(monkeypatch):
    monkeypatch.setattr(walks, "_MOST_WORK", 400_000)
    text = (
        "A, B, C = Triangle(); D = Free(); M = MidPoint(A, B); N = MidPoint(C, D)\n"
        "K = MidPoint(B, C); L = MidPoint(D, A)\nassume para(AB, CD)\n"
        "auxiliary Mid = OnParallel(L, C, D), OnPerpBisector(A, C)\nprove para(KL, AB)"
    )
    short = shorten(prove(parse_problems(text)[0]), 600).as_cited()
    assert all(len(each.calls) == 1 for each in short.auxiliaries)


def test_the_points_of_a_lemmas_own_proof_are_checked_but_not_shown(tmp_path):
    text = (
        "A, B, C = Triangle(); O = Circumcenter(A, B, C); H = OrthoCenter(A, B, C)\n"
        "M = MidPoint(B, C); K = MidPoint(A, H); N = MidPoint(O, H)\nprove midp(N, KM)"
    )
    short = shorten(prove(parse_problems(text)[0]), 600)
    assert short.as_cited().auxiliaries == () != short.auxiliaries
    assert set(short.as_cited().points) == set(short.problem.points)
    check_saved(short.to_json())
    write_report([short], tmp_path / "page.html")
    assert "Solution" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("name", "lemma"),
    [
        ("simson_line", "Simson"),
        ("euler_line", "Euler line"),
        ("butterfly", "butterfly"),
        ("bare butterfly", "butterfly"),
        ("pivot", "Miquel"),
        ("several", "midline"),
    ],
)
def test_a_lemma_is_not_proved_by_citing_it(name, lemma):
    assert not any(lemma in each for each in cited_in(shorten(first_proof(name), 600)))


def test_a_theorem_of_the_engine_is_not_proved_by_citing_it():
    first = prove(parse_problems(PAPPUS)[0])
    short = shorten(first, 600)
    check_saved(short.to_json())
    assert "Pappus" in {step.rule for step in first.steps} - {step.rule for step in short.steps}


def test_the_seed_of_the_first_proof_does_not_change_the_short_one():
    problem = parse_problems((PROBLEMS / "butterfly.tg").read_text())[0].without_auxiliaries()
    one, other = (prove(problem, seed=seed, search="figure") for seed in (1, 2))
    assert one.points != other.points
    assert shorten(one, 600).steps == shorten(other, 600).steps
