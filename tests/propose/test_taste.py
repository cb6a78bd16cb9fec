"""Taste reads a problem's figure and not its language, and prefers real problems to piles."""

from pathlib import Path

import numpy as np
import pytest
from language.samples import problem_of

from contests.corpus import Published, usual_name
from contests.prior import prior
from contests.training import Example, trained
from tgfast.language import read_problems
from tgfast.propose.features import features
from tgfast.propose.taste import taste

PROBLEMS = Path(__file__).parents[2] / "data" / "problems"
IN_WORDS = (
    "A, B, C = Triangle(); I = InCenter(A, B, C); D = Contact(Incircle(ABC), BC); "
    "M = Intersect(AI, circle(ABC)); X = Intersect(MD, circle(ABC)); prove perp(AX, XI)"
)
IN_POINTS = (
    "a b c = triangle a b c; i = incenter i a b c; o = circle o a b c; d = foot d i b c; "
    "m = on_line m a i, on_circle m o a; x = on_line x m d, on_circle x o a ? perp a x x i"
)


def test_the_language_does_not_matter():
    assert features(problem_of(IN_WORDS)) == pytest.approx(features(problem_of(IN_POINTS)))


def test_symmetry_is_read_from_the_figure():
    feet = "A, B, C = Triangle(); E = Foot(B, CA); F = Intersect(AB, DiameterCircle(B, C)); "
    assert features(problem_of(feet + "M = MidPoint(B, C); prove ME = MF"))["is_symmetric"]
    assert not features(problem_of(feet + "M = MidPoint(A, B); prove ME = MB"))["is_symmetric"]


def test_a_contest_problem_beats_a_pile_of_feet_from_the_search():
    pile = problem_of(
        "A, B, C = AcuteTriangle(); w = circle(ABC); l = TangentAt(B, w); m = TangentAt(C, w); "
        "E = Foot(B, m); F = Foot(C, l); P = Foot(E, l); Q = Foot(F, m); prove BP = CQ"
    )
    (real,) = read_problems(PROBLEMS / "imo_shortlist_2017_g3.tg")
    assert taste(real) > 0 > taste(pile)


def test_what_does_not_hold_has_no_odds():
    assert taste(problem_of("A, B, C = Triangle(); prove AB = AC")) == 0


def test_training_learns_a_feature_but_not_the_size():
    random = np.random.default_rng(0)
    examples = [
        Example(
            f"{source}{number}",
            source,
            {"size": random.integers(3) + bool(source), "sign": random.normal(2 * bool(source))},
        )
        for source in ("english", "examples", "", "")
        for number in range(200)
    ]
    weights = {name: each["weight"] for name, each in trained(examples)[0]["features"].items()}
    assert weights["sign"] > 1 > 4 * abs(weights["size"])


def test_the_prior_counts_each_problem_once_and_in_words():
    corpus = [
        Published(usual_name("ISL 1900 G1"), "tong", problem_of(IN_POINTS)),
        Published(usual_name("IMO Shortlist 1900 G1"), "examples", problem_of(IN_WORDS)),
    ]
    for some in (corpus, corpus[::-1]):
        counted = prior(some)
        assert counted["problems"] == 1
        assert {kind: count for kind, count in counted["counts"].items() if count} == {
            **{"incentre": 1, "contact": 1, "meet_again": 2},
            **{"line": 4, "circle": 2, "incircle": 1},
        }
