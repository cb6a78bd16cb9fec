import pytest
from checker.harness import coordinates, fact, polar

from tgfast.figure import holds
from tgfast.proof import listing
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.rule_sets import SYNTHETIC


def reasoner_on(places):
    reasoner = Reasoner(SYNTHETIC.with_listing(), 1.0, len(places))
    reasoner.add_points(coordinates(places))
    return reasoner


@pytest.mark.parametrize("order", ["ABCDE", "ACBDE", "ABDCE", "EDCBA"])
def test_an_accidental_right_angle_is_not_listed_as_equal_to_its_reverse(order):
    def figure(degrees):
        places = {"A": 0, "B": 1, "C": -0.6, "D": polar(degrees, 0.8), "E": polar(degrees, -0.35)}
        return {name: places[name] for name in order}

    reasoner = reasoner_on(figure(90))
    reasoner.assume([fact("coll ABC"), fact("coll ADE")])
    reasoner.close()
    assert [f for f in listing.facts(reasoner) if not holds(f, coordinates(figure(80)))] == []


def test_constants_too_fine_together_are_left_out_until_one_is_undone():
    reasoner = reasoner_on({"A": 0, "B": 1, "C": polar(50, 997 / 991), "D": polar(99, 983 / 977)})
    first, second = fact("rconst AC AB 997/991"), fact("rconst AD AB 983/977")

    def enters_log_table(ratio):
        return 1 in dict(reasoner.safe_rows(ratio))

    assert enters_log_table(second)
    reasoner.push()
    reasoner.assume([first])
    assert enters_log_table(first)
    assert not enters_log_table(second)
    reasoner.pop()
    assert enters_log_table(second)
