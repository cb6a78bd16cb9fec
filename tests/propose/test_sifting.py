from collections import Counter
from itertools import product

import pytest
from propose import samples
from propose.samples import stored, write_store

from tgfast.propose.paper.rubric import leaders
from tgfast.propose.request import Reason, Request
from tgfast.store import reading
from tgfast.store.reading import Store


def sifted(tmp_path, problems, count=100, **asked):
    tally = Counter()
    with Store(write_store(tmp_path / "store.h5", problems)) as store:
        found = leaders(store, Request(**asked), count, tally)
    assert len(found) + tally.total() == len(problems)
    return found, +tally


def of_one_size():
    """With ever longer proofs. The goals are false, which the columns do not show."""
    return [
        stored(f"{samples.ALTITUDES}; MidPoint {a}{b} ? coll ABI", trace_length=50 + number)
        for number, (a, b) in enumerate(product("ABCD", "EFGH"))
    ]


@pytest.mark.parametrize(
    ("marks", "asked", "reason"),
    [
        ({"is_open": True}, {}, Reason.OPEN),
        ({"symmetry": "none"}, {}, Reason.OTHER_SYMMETRY),
        ({}, {"symmetries": ("none",)}, Reason.OTHER_SYMMETRY),
        ({}, {"goals": ("coll", "perp")}, Reason.OTHER_GOAL),
        ({}, {"most_points": 9}, Reason.LARGE),
        ({"trace_length": 20}, {}, Reason.SLIGHT),
    ],
)
def test_filters(tmp_path, marks, asked, reason):
    assert sifted(tmp_path, [stored(samples.CONCYCLIC, **marks)], **asked) == ([], {reason: 1})


def test_auxiliaries_do_not_count_towards_the_size(tmp_path):
    problem = stored(f"{samples.CONCYCLIC} | MidPoint AC")
    assert sifted(tmp_path, [problem], most_points=10) == ([problem], {})


def test_a_statement_leads_once_with_its_shortest_proof(tmp_path):
    long, short = (
        stored(f"{samples.CONCYCLIC} | MidPoint {ends}", trace_length=length)
        for ends, length in (("AC", 300), ("BC", 150))
    )
    assert sifted(tmp_path, [long, short]) == ([short], {Reason.RESTATED: 1})


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_a_statement_has_the_same_auxiliaries_whatever_is_asked(tmp_path, monkeypatch, difficulty):
    monkeypatch.setattr(reading, "_BATCH_ROWS", 1)
    lengths = {"AC": 400, "BC": 60, "AD": 390, "BD": 380, "CD": 370}
    forms = [
        stored(f"{samples.CONCYCLIC} | MidPoint {ends}", trace_length=length)
        for ends, length in lengths.items()
    ]
    for count in (1, 3, 99):
        found, _ = sifted(tmp_path, forms + of_one_size(), count, difficulties=(difficulty,))
        assert set(found).intersection(forms) <= {forms[1]}
    assert forms[1] in found


@pytest.mark.parametrize("worse", [{"trace_length": 100}, {"symmetry": "mirror"}, {"new_facts": 4}])
def test_the_rubric_orders_the_leaders(tmp_path, worse):
    pair = (samples.CONCURRENT, samples.CONCURRENT_VARIANT)
    for first, second in (pair, pair[::-1]):
        problems = [stored(first), stored(second, **worse)]
        assert sifted(tmp_path, problems)[0] == problems


def test_short_proofs_lead_where_easy_problems_are_asked_for(tmp_path):
    long = stored(samples.CONCURRENT, trace_length=500)
    short = stored(samples.CONCURRENT_VARIANT, trace_length=120)
    assert sifted(tmp_path, [long, short])[0] == [long, short]
    assert sifted(tmp_path, [long, short], difficulties=("easy",))[0] == [short, long]


def test_the_leaders_do_not_depend_on_the_size_of_a_batch(tmp_path, monkeypatch):
    problems = of_one_size()
    whole, tally = sifted(tmp_path, problems, count=5)
    assert whole == problems[:-6:-1]
    assert tally == {Reason.OUTRANKED: len(problems) - 5}
    monkeypatch.setattr(reading, "_BATCH_ROWS", 3)
    assert sifted(tmp_path, problems, count=5) == (whole, tally)
