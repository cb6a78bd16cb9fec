import math
from random import Random

import numpy as np
import pytest

from tgfast import parse_problems
from tgfast.figure import survey
from tgfast.kernels.numeric import features
from tgfast.proof.reasoner import Reasoner, size_of
from tgfast.proof.rule_sets import RuleSet
from tgfast.prover.auxiliary.candidates import DistinctCandidates
from tgfast.prover.auxiliary.features import ClosedFigure, features_of

NO_RULES = RuleSet("synthetic", ())
ORTHIC = """A, B, C = Triangle()
E = Foot(A, B, C)
F = Foot(A, C, B)
M = MidPoint(B, C)
prove cong(ME, MF)"""


def sensed(text, place_of):
    """The counts at each point for one new place, with the hypotheses known and nothing derived."""
    (problem,) = parse_problems(text)
    figure = survey(problem).figures[0]
    reasoner = Reasoner(NO_RULES, size_of(figure.points), 16)
    reasoner.add_points(figure.points)
    reasoner.assume(figure.hypotheses)
    z = {name: complex(*place) / reasoner.size for name, place in figure.points.items()}
    one = np.ones(1, np.int64)
    new = DistinctCandidates(np.array([place_of(z)]), np.zeros((1, 8), np.int32), -one, one)
    closed = ClosedFigure(problem, figure.goals, reasoner, list(z.values()))
    incidences = features_of(closed, new, 0 * one).incidences
    return dict(zip(z, incidences[-1], strict=True))


def points_with(counts, channel):
    return "".join(name for name, row in counts.items() if row[channel])


def test_a_place_in_general_position_coincides_with_nothing():
    random = Random(0)
    counts = sensed(ORTHIC, lambda z: complex(random.random(), random.random()))
    assert not np.any(list(counts.values()))


@pytest.mark.parametrize(
    ("place_of", "event", "points"),
    [
        (lambda z: z["A"] + 0.317 * (z["B"] - z["A"]), features.COLLINEAR, "ABF"),
        (lambda z: z["M"] + (z["B"] - z["M"]) * np.exp(0.71j), features.CONCYCLIC, "BCEF"),
        (lambda z: z["M"] + (z["B"] - z["M"]) * np.exp(0.71j), features.RIGHT, "BC"),
        (lambda z: z["M"] + (z["B"] - z["M"]) * np.exp(0.71j), features.ABOUT, "M"),
        (lambda z: z["M"] + 0.377j * (z["B"] - z["C"]), features.EQUIDISTANT, "BC"),
        (lambda z: z["A"] + 0.377 * (z["B"] - z["C"]), features.ALIGNED, "A"),
        (lambda z: z["A"] + abs(z["E"] - z["F"]) * np.exp(0.3j), features.AS_LONG, "A"),
        (lambda z: z["E"] + 0.377j * (z["E"] - z["M"]), features.TANGENT, "E"),
    ],
)
def test_each_coincidence_is_counted_at_its_points(place_of, event, points):
    assert points_with(sensed(ORTHIC, place_of), features.ALWAYS + event) == points


def test_a_place_that_would_bridge_the_goal_is_told_from_one_that_would_not():
    bridging = sensed(ORTHIC, lambda z: z["E"] + z["F"] - z["M"])  # MEXF is a rhombus
    assert any(row[features.IS_GOAL : features.TIED].any() for row in bridging.values())
    on_a_side = sensed(ORTHIC, lambda z: z["A"] + (z["B"] - z["A"]) / math.pi)
    assert not any(row[features.IS_GOAL : features.TIED].any() for row in on_a_side.values())
