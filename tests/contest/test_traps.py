"""A statement that tempts the lowering may be refused or left open, but gets no wrong verdict."""

from pathlib import Path

import pytest

from tgfast import parse_problems, prove
from tgfast.language import InputError, describe
from tgfast.language.authored import unmarked

TRAPS = parse_problems((Path(__file__).parent / "traps.tg").read_text(encoding="utf-8"))
RIGHT = {
    "false": {"refuted", "conditional", "unproved", "unconstructible", "refused"},
    "true": {"proved", "unproved"},
    "refused": {"refused"},
}
MALFORMED = (
    "prove A on Quadrilateral() or AB = AC",
    "prove MidPoint(A, 4) = circle(A, B)",
    "prove concurrent(Median(A, BC), MidPoint(B, CA), Median(C, AB))",
    "prove Segment() = √2 AB",
    "prove sqrt(2) = AC or AB = BC",
    "w = Triangle(); k = similarly(w, AB)",
    "D = OnArc(); w = circle(D, 5); k = similarly(w, AB)",
)


@pytest.mark.parametrize("problem", TRAPS, ids=lambda problem: problem.name)
def test_the_verdict_is_not_wrong(problem):
    verdict = "refused" if isinstance(problem, InputError) else prove(problem, time_limit=3).verdict
    assert verdict in RIGHT[problem.name.split()[0]]


@pytest.mark.parametrize("clauses", MALFORMED)
def test_a_malformed_problem_is_refused(clauses):
    (error,) = parse_problems(f"A, B, C = Triangle(); {clauses}")
    assert isinstance(error, InputError)


def test_a_length_that_is_cancelled_is_supposed_not_to_vanish():
    (problem,) = parse_problems(
        "A, B, C = Triangle(); O = Circumcenter(A, B, C); H = OrthoCenter(A, B, C); "
        "assume (AB^2 + AC^2) * OH^2 = BC^2 * OH^2; prove perp(AB, AC)"
    )
    assert [describe(each) for each in problem.conditions] == ["O ≠ H"]


def test_lengths_after_assume_are_not_taken_for_another_language():
    (problem,) = parse_problems(
        "A, B, C = Triangle(); assume AB = 13; BC = 14; CA = 15; find [ABC]"
    )
    assert prove(problem).answers == ("84",)


def test_the_statement_says_what_moves_along():
    (problem,) = parse_problems(
        "P = Free(); l = FreeLine(); assume P on l; vary P; prove fixed_line(P)"
    )
    assert "P varies, and with it l," in unmarked(" ".join(problem.authored.sentences))
