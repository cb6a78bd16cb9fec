"""The two rules that turn one sum into another, and each way of misusing them."""

from dataclasses import replace

import pytest
from checker.harness import figure_of, is_true, relation
from checker.instances import ALTITUDE_SQUARES, SUM, SUMS

from tgfast.checker import ProofError

SCALED, _, ALTITUDES = SUMS


@pytest.mark.parametrize("case", SUMS, ids=str)
def test_a_true_instance_is_accepted(case):
    case.check()
    assert is_true(figure_of(case.points), case.fact)


@pytest.mark.parametrize("case", SUMS, ids=str)
def test_every_premise_is_needed(case):
    for dropped in case.cited:
        with pytest.raises(ProofError, match=r"does not follow|not a cited sum"):
            replace(case, cited=[fact for fact in case.cited if fact != dropped]).check()


def test_collinear_products_list_their_order():
    assert ALTITUDES.check() == ["B lies outside segment AF", "C lies outside segment AE"]


@pytest.mark.parametrize(
    ("cited", "fact"),
    [
        (SUM, relation("product", ABAY=1, BCAY=2, ACAY=-1)),
        (SUM, relation("product", ABAY=1, BCAY=-1, ACAY=-1)),
        (SUM, relation("product", ABAY=1, BCAY=0, ACAY=-1)),
        (SUM, relation("product", ABAY=1, BCAX=1, ACAY=-1)),
        (SUM, relation("product", ABAY=1, ACAY=-1)),
        (SUM, relation("product", ABAY=1, BCAY=1, ACAY=-1, XYXY=1)),
        (SUM, relation("square", AB=1, BC=1, AC=-1)),
        (SUM, relation("log", 1, AB=1, BC=1, AC=-1)),
        (SUM, "cong AB AC"),
        (relation("direction", AB=1, AC=-1), relation("length", AB=1, AC=-1)),
        (relation("length", AB=1, BA=-1), relation("length", AB=1, AC=-1)),
        (relation("length", AB=0, AC=0), relation("length", AB=1, AC=-1)),
        (relation("length", AB=0), relation("length", AB=1)),
        (relation("length", AA=1), relation("length", AB=1)),
    ],
)
def test_a_wrong_rescaling_is_rejected(cited, fact):
    with pytest.raises(ProofError, match="not a cited sum"):
        replace(SCALED, cited=[cited], fact=fact).check()


def test_a_length_of_zero_is_no_model():
    with pytest.raises(ProofError, match="coincide"):
        replace(SCALED, cited=[relation("length", AA=1, BB=1, CC=-1)]).check()


@pytest.mark.parametrize(
    ("fact", "reason"),
    [
        (relation("product", BFBA=1, CECA=-1, BCBC=-1), "does not follow"),
        (relation("product", BFBA=1, CECA=1, BCBC=-2), "does not follow"),
        (relation("product", BFBA=1, CECB=1, BCBC=-1), "collinear does not follow"),
        (relation("product", BFCA=1, CECA=1, BCBC=-1), "from one point"),
        (relation("product", BFBABC=1, CECABC=1, BCBCBC=-1), "from one point"),
        (relation("length", BF=1, CE=1, BC=-1), "from one point"),
        (relation("product", BBBA=1, CECA=1, BCBC=-1), "coincide"),
        ("cong AB AC", "does not follow"),
    ],
)
def test_wrong_collinear_products_are_rejected(fact, reason):
    with pytest.raises(ProofError, match=reason):
        replace(ALTITUDES, fact=fact).check()


def test_the_order_on_a_line_sets_the_sign():
    obtuse = {"A": 0, "B": 4, "C": 5 + 5j, "E": 2 + 2j, "F": 5}
    case = replace(ALTITUDES, points=obtuse, cited=["coll AFB", "coll AEC", ALTITUDE_SQUARES])
    with pytest.raises(ProofError, match="does not follow"):
        case.check()
    signed = relation("product", BFBA=-1, CECA=1, BCBC=-1)
    assert "B lies inside segment AF" in replace(case, fact=signed).check()
