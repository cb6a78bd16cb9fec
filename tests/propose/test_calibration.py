from dataclasses import replace

import pytest
from propose import samples
from propose.samples import stored

from benchmarks.sheet import _CONTEST, _SHORTLIST, labelled, rank_correlation


def named(*names):
    problem = stored(samples.CONCYCLIC).problem()
    return [replace(problem, name=name) for name in names]


def names_by_label(sets, pattern):
    return {key: [part.name for part in parts] for key, parts in labelled(sets, pattern).items()}


def test_each_contest_problem_counts_once_and_other_contests_not_at_all():
    first = named("translated_imo_1961_p2a", "translated_imo_1961_p2b", "1962_p6")
    second = named("IMO 1961 P2, if", "imo_1963_p3", "egmo_1963_p1", "usamo_1962_p5")
    assert names_by_label([first, second], _CONTEST) == {
        (1961, 2): ["translated_imo_1961_p2a", "translated_imo_1961_p2b"],
        (1962, 6): ["1962_p6"],
        (1963, 3): ["imo_1963_p3"],
    }


def test_a_shortlist_problem_is_counted_without_its_other_encodings():
    problems = named(
        "imo_sl_1961_g7a", "imo_sl_1961_g7b", "imo_sl_1961_g7_oracle", "1961_sl_g7", "1961_p1"
    )
    assert names_by_label([problems], _SHORTLIST) == {
        (1961, 7): ["imo_sl_1961_g7a", "imo_sl_1961_g7b"]
    }


def test_rank_correlation():
    assert rank_correlation([1, 2, 3], [10, 200, 3000]) == pytest.approx(1)
    assert rank_correlation([1, 2, 3], [3, 2, 1]) == pytest.approx(-1)
    # The ranks are 1.5, 1.5, 3.5, 3.5 and 1, 3, 2, 4.
    assert rank_correlation([0, 0, 1, 1], [5, 7, 6, 8]) == pytest.approx(5**-0.5)
    assert rank_correlation([1, 1], [1, 2]) is None
