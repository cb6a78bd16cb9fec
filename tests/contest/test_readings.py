"""The checker on proofs of open problems, and on such proofs with `reading` or `parts` changed."""

from copy import deepcopy
from functools import cache

import pytest

from tgfast import check_saved, parse_problems, prove
from tgfast.checker import ProofError
from tgfast.language import InputError
from tgfast.language.formats.readers import read_as

TRIANGLE = "A, B, C = Triangle(); M = MidPoint(B, C); "
IFF = TRIANGLE + "prove angle(BAC) = 90 iff MA = MB"
CASES = TRIANGLE + "assume perp(AB, AC) or perp(AM, BC); prove MA = MB or AB = AC"
EITHER = (
    TRIANGLE + "X = Intersect(PerpBisector(B, C), circle(ABC)); "
    "prove X on Bisector(BAC) or X on ExternalBisector(BAC)"
)
VALUE = "A, B, C = RightTriangle(); assume AB = 5; AC = 12; find BC"
LOCUS = TRIANGLE + "P = OnLine(B, C); F = Foot(B, AP); vary P; prove fixed_circle(F)"
FIXED = TRIANGLE + "P = On(arc(BAC)); l = Bisector(BPC); vary P; prove fixed_point(l)"
MIXED = TRIANGLE + "P = OnLine(B, C); vary P; prove MB = MC; prove fixed_line(MidPoint(A, P))"
PLAIN = TRIANGLE + "prove MB = MC"


@cache
def _saved(text):
    (problem,) = parse_problems(text)
    return prove(problem, time_limit=30).to_json()


def saved(text):
    return deepcopy(_saved(text))


def rejected(record, cause):
    with pytest.raises(ProofError, match=cause):
        check_saved(record)


def under(text, *reading):
    (problem,) = parse_problems(text)
    return read_as(problem, reading)


@pytest.mark.parametrize(
    ("text", "parts"),
    [(IFF, 1), (CASES, 1), (EITHER, 0), (VALUE, 0), (LOCUS, 0), (FIXED, 0), (MIXED, 1)],
)
def test_a_proof_of_every_case_is_accepted(text, parts):
    record = saved(text)
    check_saved(record)
    assert record["reading"]
    assert len(record["parts"]) == parts


@pytest.mark.parametrize("text", [IFF, CASES, MIXED])
def test_no_case_may_be_missing(text):
    record = saved(text)
    (other,) = record["parts"]
    alone = record | {"parts": []}
    for partial in (alone, other, record | {"parts": [alone]}, other | {"parts": [other]}):
        rejected(partial, "has no proof")
    del record["parts"]
    rejected(record, "has no proof")


def test_the_cases_may_come_in_any_order():
    record = saved(IFF)
    check_saved(record["parts"][0] | {"parts": [record | {"parts": []}]})


def test_one_direction_does_not_pass_for_the_other():
    record = saved(IFF)
    record["parts"] = [record | {"parts": [], "reading": record["parts"][0]["reading"]}]
    rejected(record, "part 2")


def test_a_part_is_about_the_same_problem():
    record = saved(IFF)
    record["parts"] = [saved(PLAIN) | {"reading": record["parts"][0]["reading"]}]
    rejected(record, "part 2")


def test_the_steps_of_a_part_are_checked():
    record = saved(IFF)
    record["parts"][0]["steps"].pop()
    rejected(record, "part 2")


def test_a_part_that_fails_in_some_figures_is_not_proved():
    record = saved(IFF)
    record["parts"][0]["holds_in"] = [3, 4]
    rejected(record, "`conditional`")


@pytest.mark.parametrize("text", [IFF, CASES, EITHER, VALUE, LOCUS])
def test_a_reading_must_decide_everything_and_no_more(text):
    record = saved(text)
    rejected(record | {"reading": [*record["reading"], "1"]}, "decides more")
    short = record | {"reading": record["reading"][:-1], "parts": []}
    rejected(short, ".")
    rejected(short | {"steps": [], "goals": [], "auxiliaries": []}, ".")


def test_a_plain_problem_has_no_reading():
    rejected(saved(PLAIN) | {"reading": ["1"]}, "nothing to decide")


@pytest.mark.parametrize("case", ["0", "3", "-1", "01", " 1", "", "1 otherwise"])
def test_a_case_has_one_number(case):
    rejected(saved(IFF) | {"reading": [case]}, "one of 2 cases")


@pytest.mark.parametrize(
    "change", [{"reading": "1"}, {"reading": [1]}, {"parts": {}}, {"parts": [1]}, {"parts": [{}]}]
)
def test_the_fields_have_their_types(change):
    rejected(saved(IFF) | change, "reading|parts|part 2")


def test_an_alternative_is_shown_only_where_the_others_fail():
    record = saved(EITHER)
    number, _ = record["reading"][0].split()
    rejected(record | {"reading": [f"{3 - int(number)} otherwise"]}, ".")
    rejected(record | {"reading": [f"{number} always"]}, "one of the alternatives")


@pytest.mark.parametrize("answer", ["14", "-13", "sqrt(168)", "BC", "x", "", "13, 14", "1/0", "pi"])
def test_another_answer_is_rejected(answer):
    rejected(saved(VALUE) | {"reading": [answer]}, ".")


def test_an_answer_may_be_spelled_otherwise():
    check_saved(saved(VALUE) | {"reading": ["sqrt(169)"]})


def test_an_answer_is_no_quantity_of_the_figure():
    with pytest.raises(InputError, match="`r` is not defined"):
        under(TRIANGLE + "r = AB / AC; find r + 1", "1 + r")


def test_an_answer_cannot_bring_in_a_hypothesis():
    """Only a quadrilateral with an incircle has this answer."""
    text = (
        "A, B, C, D = Quadrilateral(); a = side(A, B); b = side(B, C); c = side(C, D); "
        "d = side(D, A); find (AB + CD) / (BC + DA)"
    )
    with pytest.raises(InputError):
        under(text, "1 + 0 * radius(TangentCircle(a, b, c, d))")


@pytest.mark.parametrize(
    ("text", "witness", "cause"),
    [
        (LOCUS, "circle(A, F)", "points that move"),
        (LOCUS, "circle(A, B, Foot(B, AP))", "points that move"),
        (FIXED, "Foot(A, l)", "points that move"),
        (FIXED, "Center(circle(A, B, P))", "points that move"),
        (FIXED, "Intersect(AC, circle(B, M))", "always exist"),
        (LOCUS, "TangentCircle(B, M, AC)", "always exist"),
        (LOCUS, "circle(A, AB - AC)", "always exist"),
        (LOCUS, "line(A, B)", "not of the kind"),
        (LOCUS, "A", "not of the kind"),
        (FIXED, "circle(A, B)", "not of the kind"),
        (FIXED, "Z", "`reading` does not fit"),
        (FIXED, "A; assume AB = AC", "`reading` does not fit"),
    ],
)
def test_a_fixed_object_stays_exists_and_is_of_its_kind(text, witness, cause):
    rejected(saved(text) | {"reading": [witness]}, cause)


@pytest.mark.parametrize(
    ("text", "witness"),
    [
        (FIXED, "MidPoint(arc(BAC))"),
        (FIXED, "Circumcenter(B, M, C)"),
        (FIXED, "by comparing positions"),
        (LOCUS, "circle(MidPoint(A, C), A)"),
    ],
)
def test_the_proof_is_about_the_object_that_is_named(text, witness):
    assert under(text, witness).goals
    rejected(saved(text) | {"reading": [witness]}, ".")
