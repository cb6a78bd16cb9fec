import pytest
from checker.harness import coordinates, fact, polar

from tgfast.figure import holds
from tgfast.kernels.engine.rules import RULES
from tgfast.proof import known_facts
from tgfast.proof.reasoner import Reasoner
from tgfast.proof.rule_sets import FULL, SYNTHETIC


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
    assert [f for f in known_facts.facts(reasoner) if not holds(f, coordinates(figure(80)))] == []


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


def test_an_angle_whose_complement_is_nearly_there_gives_no_false_double_angle():
    """Some angles here differ by just about the tolerance."""
    points = {
        "A": (1.1011288064943364e-09, -3.744518984139884e-09),
        "B": (0.03654395910263584, 0.706161845970146),
        "C": (-0.7061618486135358, 0.03654395425698779),
        "D": (-0.19612653917413872, 0.2175334896565851),
        "E": (-0.6629462353959445, -0.0059081870933455705),
        "F": (-0.27529921622991604, 0.8677988572856126),
        "G": (-0.3009868928920537, -0.0026824064674399514),
    }
    reasoner = Reasoner(FULL.with_listing(), 1.0, len(points))
    reasoner.add_points(points)
    given = ("perp AB AC", "cong AB AC", "eqangle BC BD BD BA", "cyclic BACE", "coll GBD")
    reasoner.assume(map(fact, given))
    reasoner.close()
    database = reasoner.database
    concluded = [
        RULES[rule].conclusion_on([reasoner.names[slot] for slot in slots], p, q)
        for rule, slots, p, q in map(database.entry, range(database.entry_count))
        if rule >= 0
    ]
    assert len(concluded) > len(given)
    assert [each for each in concluded if not holds(each, points)] == []
