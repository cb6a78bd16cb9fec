import math
import signal
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch
from cli.running import ENDLESS, run

from tgfast import InputError, check_saved, parse_problems, prove, read_problems
from tgfast.figure import survey
from tgfast.models.folder import SHIPPED, load_model
from tgfast.models.ranker import load_ranker
from tgfast.models.training import ranker as training
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.presets import RANKER_PRESETS, RankerPreset
from tgfast.models.training.ranker import RankerTraining, lessons_from
from tgfast.models.training.ranker_network import RankerNetwork, ranker_of
from tgfast.models.training.stream import Source, is_held_out
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover.auxiliary.search import AuxiliarySearch, search_figures
from tgfast.store.filters import Filters
from tgfast.store.reading import Store
from tgfast.system.guard import Guard

FIGURE_1 = Path(__file__).parents[2] / "data" / "problems" / "figure_1.tg"
QUICK = RankerPreset(rounds=2, problems=10, synthetic_problems=5, tries=12, epochs=2, width=8)


@pytest.fixture(scope="module")
def problem():
    return read_problems(FIGURE_1)[0].without_auxiliaries()


@pytest.fixture
def train(small_store, monkeypatch):
    monkeypatch.setitem(RANKER_PRESETS, "tiny", QUICK)
    options = ("--preset", "tiny", "--only", "ranker")
    return lambda out, *more: run("train", small_store, "--out", out, *options, *more)


def weights(out):
    return Checkpoints(out, "ranker", {}, {}).load()["network"]


def as_the_figure(features):
    return features.candidates[:, 0]


def tries_needed(problem, ranker, most=30):
    tries = search_figures(problem, survey(problem).figures, SYNTHETIC, "0", math.inf, ranker)
    return next((n for n, find in enumerate(islice(tries, most), 1) if find), most)


def test_the_shipped_ranker_needs_fewer_closures_on_problems_it_never_saw(stored_problems):
    unseen = [each for each in stored_problems if is_held_out(each.configuration)]
    problems = [each.problem().without_auxiliaries() for each in unseen]
    assert len(problems) >= 10
    ranker = load_ranker(SHIPPED)
    ratios = [tries_needed(each, None) / tries_needed(each, ranker) for each in problems]
    assert np.exp(np.log(ratios).mean()) > 1.3


def test_a_lesson_marks_only_what_was_tried_and_fitting_learns_it(problem):
    figure = survey(problem).figures[0]
    lessons = lessons_from(problem, figure, SYNTHETIC, as_the_figure, 200, "0")
    assert lessons
    assert all(each.needed.any() and each.tried.all() for each in lessons)
    torch.manual_seed(0)
    first, *_, last = training.fit(RankerNetwork(8), lessons, 60, seed=0)
    assert last < 0.9 * first


def test_a_trained_folder_scores_as_torch_does_and_proves(train, tmp_path, problem):
    assert train(tmp_path, "--exclude", FIGURE_1).status == 0
    check_saved(prove(problem, models=tmp_path, rules="synthetic").to_json())
    excluded = load_model(tmp_path, "ranker").description["training"]["excluded"]
    assert excluded["files"] == ["figure_1.tg"]
    assert b"ranker_network.py" not in (tmp_path / "ranker.onnx").read_bytes()

    figure = survey(problem).figures[0]
    search = AuxiliarySearch(problem, figure, SYNTHETIC, Random(0), math.inf, as_the_figure)
    next(search.tries())
    features, network = search.ranked_pools[0].features, RankerNetwork(QUICK.width)
    load_weights(network, weights(tmp_path), tmp_path)
    expected = ranker_of(network)(features)
    assert expected.std() > 1e-3
    assert load_ranker(tmp_path)(features) == pytest.approx(expected, abs=1e-4)


def test_a_finished_ranker_is_left_alone_and_one_that_appears_is_kept(train, tmp_path, monkeypatch):
    path, export = tmp_path / "ranker.onnx", training.export_ranker
    with monkeypatch.context() as racing:
        racing.setattr(training, "export_ranker", lambda *a: (path.write_text("mine"), export(*a)))
        assert "ranker.onnx is kept" in train(tmp_path).err
    assert path.read_text() == "mine"
    assert train(tmp_path, "--force").status == 0
    before = load_model(tmp_path, "ranker").path.stat().st_ino
    assert (train(tmp_path).status, path.stat().st_ino) == (0, before)


def test_a_stopped_or_killed_training_resumes_bit_for_bit(train, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "export_ranker", lambda *_: None)
    assert train(tmp_path / "whole").status == 0

    def disturb(name, events):
        real, calls = getattr(training, name), count(1)

        def disturbed(*arguments):
            if (event := events.get(next(calls))) == "a crash":
                raise KeyboardInterrupt
            if event:
                signal.raise_signal(event)
            return real(*arguments)

        monkeypatch.setattr(training, name, disturbed)

    disturb("lessons_from", {2: signal.SIGUSR1, 4: "a crash", 9: signal.SIGINT})
    disturb("loss_of", {1: signal.SIGTERM})
    outcomes = [train(tmp_path / "parts") for _ in range(6)]
    stops = (signal.SIGUSR1, signal.SIGINT, signal.SIGTERM, signal.SIGINT)
    assert [each.status for each in outcomes] == [*(128 + number for number in stops), 0, 0]
    assert "resuming the ranker in round 2" in outcomes[4].err
    assert "the ranker is trained already" in outcomes[5].err
    np.testing.assert_equal(weights(tmp_path / "parts"), weights(tmp_path / "whole"))
    assert "with seed 0, and this command has 1" in train(tmp_path / "parts", "--seed", 1).err


def test_training_takes_only_what_is_admitted(small_store, tmp_path, monkeypatch):
    monkeypatch.setattr(Source, "admits", lambda self, problem: False)
    with Store(small_store) as store, pytest.raises(InputError, match="too few problems"):
        RankerTraining(Source(store, Filters()), tmp_path, QUICK, 0, Guard()).train(60, bool, print)
    assert list(tmp_path.iterdir()) == []


def test_forked_workers_use_the_ranker():
    class EnoughError(Exception):
        pass

    def watch(tries):
        if tries > 100:  # the first forty are made before the workers start
            raise EnoughError

    with pytest.raises(EnoughError):
        prove(parse_problems(ENDLESS)[0], workers=2, time_limit=300, progress=watch)
