"""The beam over the figure's candidates, with rankers that have learned nothing."""

import math
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from cli.running import ENDLESS

from tgfast import parse_problems, read_problems
from tgfast.figure import survey
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover.auxiliary import branches
from tgfast.prover.auxiliary.branches import Beam
from tgfast.prover.auxiliary.candidates import Pool
from tgfast.prover.auxiliary.layers import Layers
from tgfast.prover.auxiliary.ranked_pool import Ranker, counted_value
from tgfast.prover.deduction import deduce

FEUERBACH = Path(__file__).parents[2] / "data" / "problems" / "feuerbach.tg"


def by_draws(features):
    return features.candidates[:, 0]


def begun(problem, value=counted_value):
    drawn, random = survey(problem), Random(0)
    layers = Layers(drawn.problem, drawn.figures[0], SYNTHETIC, math.inf)
    beam = Beam(layers, Ranker(by_draws, value), random)
    return layers, beam, beam.tries(Pool(layers.places, 500, random))


def test_what_it_finds_suffices():
    *_, tries = begun(read_problems(FEUERBACH)[0])
    finds = list(islice(filter(None, islice(tries, 300)), 3))
    assert finds
    assert all(deduce(*find, SYNTHETIC).reached for find in finds)


def test_a_lemma_keeps_only_the_points_that_it_needs(monkeypatch):
    monkeypatch.setattr(branches, "_GUESSES", 0)
    (problem,) = read_problems(FEUERBACH)
    _, beam, tries = begun(problem)
    list(islice(tries, 30))
    layers, *_ = begun(problem)

    def relations(candidates):
        layers.lay(candidates)
        count = layers.relation_count()
        layers.take_back()
        return count - layers.relation_count()

    lemmas = [each for each in beam.branches if each.parent and not each.parent.laid]
    assert lemmas
    for each in lemmas:
        assert relations(each.laid) == each.progress.relations > 0
        for dropped in each.laid:
            assert relations([c for c in each.laid if c != dropped]) < each.progress.relations


@pytest.mark.parametrize("sign", [1, -1])
def test_the_value_decides_which_branch_is_visited(sign):
    _, beam, tries = begun(parse_problems(ENDLESS)[0], lambda f, _: sign * 9.0 * len(f.points))
    deepest = max(len(beam.visited.laid) for _ in islice(tries, 40))
    assert deepest > 4 if sign > 0 else deepest == 0
