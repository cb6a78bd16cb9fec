import math
from collections import Counter

import numpy as np
import pytest

from tgfast.kernels.search.actions import ACTIONS, KINDS
from tgfast.models.sampler import sample_actions
from tgfast.models.tokens import UNKNOWN

EXTEND = ACTIONS.index("ExtendEqual")


def policy(kinds, points):
    def ask(begun):
        return np.array([kinds if each.kind == UNKNOWN else points for each in begun], float)

    return ask


def test_samples_are_different_and_well_formed():
    kinds = [50 if name in ("BaseAcuteTriangle", "CenterCircle") else 0 for name in ACTIONS]
    ask = policy(kinds, [0, 9, 0, -math.inf, 0, 0])
    samples = sample_actions(ask, [0.0, -1.0], 256, np.random.default_rng(0))
    assert 100 < len({sample[:3] for sample in samples}) == len(samples) <= 256
    for _, kind, inputs, *_ in samples:
        assert len(inputs) == KINDS[kind].input_count
        assert KINDS[kind].output_count in (1, 2)
        assert 3 not in inputs
        assert inputs[0] != inputs[1]
        assert "Circle" in ACTIONS[kind] or len(set(inputs)) == len(inputs)


def test_a_small_figure_gives_all_of_its_actions_with_their_probabilities():
    kinds = [0 if name in ("MidPoint", "ExtendEqual", "Para") else -math.inf for name in ACTIONS]
    samples = sample_actions(policy(kinds, [0, 0]), [0.0], 256, np.random.default_rng(0))
    assert {(ACTIONS[s.kind], *s.inputs): math.exp(s.log_probability) for s in samples} == {
        ("MidPoint", 0, 1): pytest.approx(1 / 3),
        ("ExtendEqual", 0, 1): pytest.approx(1 / 6),
        ("ExtendEqual", 1, 0): pytest.approx(1 / 6),
    }


def test_samples_come_as_often_as_the_policy_says_they_should_without_repeats():
    kinds = [0 if kind == EXTEND else -math.inf for kind in range(len(ACTIONS))]
    ask, random = policy(kinds, np.log([0.8, 0.2])), np.random.default_rng(0)
    chances = {(0, (0, 1)): 0.6, (0, (1, 0)): 0.15, (1, (0, 1)): 0.2, (1, (1, 0)): 0.05}
    counts = Counter(
        (sample.branch, sample.inputs)
        for _ in range(1500)
        for sample in sample_actions(ask, list(np.log([0.75, 0.25])), 2, random)
    )
    for action, chance in chances.items():
        second = sum(p * chance / (1 - p) for other, p in chances.items() if other != action)
        assert counts[action] / 1500 == pytest.approx(chance + second, abs=0.04)
