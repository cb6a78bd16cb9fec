from dataclasses import replace

import pytest

from tgfast import prove
from tgfast.language import parse_action, parse_problems
from tgfast.language.facts import Predicate
from tgfast.proof.steps import Step
from tgfast.prover.result import Result
from tgfast.report.layout import run_on
from tgfast.report.statement.word_for_word import write_statement
from tgfast.report.text import write_readable, write_result


def fact(text):
    name, *points = text.split()
    return Predicate(name, tuple(points))


def problem(text):
    return parse_problems(text)[0]


# The writer checks nothing, so these steps need only have the shape of a proof.
RESULT = Result(
    name="sample",
    verdict="proved",
    problem=problem("A, B, C = IsoscelesTriangle(); prove eqangle(ABC, BCA)"),
    holds_in=(8, 8),
    conditions=("A and B are apart", "A, B, C are not collinear"),
    seconds=0.25,
    tries=1200,
    rules="synthetic",
    points={"A": (0, 2), "B": (-1, 0), "C": (1, 0)},
    auxiliaries=(parse_action("M = MidPoint(B, C)", "ABC"),),
    goals=(fact("eqangle B A B C C B C A"),),
    steps=(
        Step(fact("cong A B A C"), "given"),
        Step(fact("midp M B C"), "auxiliary"),
        Step(fact("eqangle B A B C C B C A"), "base angles", (0, 1)),
    ),
)


def test_a_proof_in_full():
    assert write_result(RESULT).splitlines() == [
        "sample: proved (0.25 s, 1,200 tries)",
        "",
        "Statement",
        "  ABC is a triangle with AB = AC.",
        "  Prove that ∡ABC = ∡BCA.",
        "",
        "Auxiliary points",
        "  M is the midpoint of BC.",
        "",
        "Proof",
        "  ∡ABC is a directed angle: the turn from line BA to line BC, modulo 180°.",
        "  1. AB = AC                   [given]",
        "  2. M is the midpoint of BC   [auxiliary]",
        "  3. ∡ABC = ∡BCA               [base angles: 1, 2]",
        "",
        "Read from the figure",
        "  A and B are apart; A, B, C are not collinear",
        "",
        "Checked: 3 steps by the synthetic rules, proof trace length 2.",
    ]


def test_directed_angles_are_explained_only_where_they_are_used():
    assert "directed" not in write_result(replace(RESULT, steps=RESULT.steps[:2]))


def test_dependence_on_the_configuration_is_said_once():
    partial, words = replace(RESULT, holds_in=(3, 8)), "only some configurations (3 of 8 figures)"
    assert write_result(partial).count(words) == 1
    assert write_result(replace(partial, message=f"the goal holds in {words}")).count(words) == 1


def test_a_refutation_shows_its_counterexample_and_no_proof():
    text = write_result(replace(RESULT, verdict="refuted", holds_in=(0, 8)))
    assert text.endswith("Counterexample\n  A (0, 2); B (-1, 0); C (1, 0)")
    assert "configurations" not in text


def test_bad_input_is_only_its_message():
    assert write_result(Result(name="x", verdict="invalid", message="why")) == "x: invalid\n  why"


def test_a_flat_statement_lists_its_points_together():
    flat = problem("point a 0 0\npoint b 2 0\npoint m 1 0\nassume midp m a b\nprove cong m a m b")
    assert write_statement(flat)[1:] == [
        "  a, b, m are points.",
        "  Suppose that m is the midpoint of ab.",
        "  The points lie as in the figure that is given by its coordinates, or near it; "
        "nothing is claimed",
        "  of other figures.",
        "  a (0, 0); b (2, 0); m (1, 0)",
        "  Prove that ma = mb.",
    ]


def test_long_lists_break_only_between_items():
    lines = run_on(["A, B, C are not collinear"] * 10)
    assert len(lines) > 1
    assert all(line.startswith("A, B") and len(line) <= 100 for line in lines)


@pytest.mark.parametrize("method", ["deduction", "algebra"])
def test_lower_case_points_are_printed_as_capitals(method):
    (problem,) = parse_problems(
        "x\na b c = triangle a b c; ma = midpoint ma b c; mb = midpoint mb a c ? para ma mb a b"
    )
    result = prove(problem, method=method)
    assert "Prove that AB ∥ M1M2." in " ".join(write_readable(result).split())
    assert [*result.to_json()["points"]] == ["a", "b", "c", "ma", "mb"]
