import math
import shutil
import signal
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import onnx
import pytest
from cli.running import ENDLESS, run, run_process, saved

from tgfast import InputError, check_saved, parse_problems, prove, read_problems
from tgfast.figure import survey
from tgfast.models import proving
from tgfast.models.folder import SHIPPED, load_model
from tgfast.models.ranking import load_ranker
from tgfast.models.training import ranker as training
from tgfast.models.training.ranker_export import export_ranker
from tgfast.models.training.ranker_lessons import lessons_from
from tgfast.models.training.ranker_network import RankerNetwork, ranker_of
from tgfast.models.training.splitting import is_held_out
from tgfast.mpi.signals import STOP_SIGNALS
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover.figure_search import Board, search_figures
from tgfast.store.reading import Store
from tgfast.store.sampling import select

FIGURE_1 = Path(__file__).parents[2] / "data" / "problems" / "figure_1.tg"
HARD = {"rules": "synthetic", "ignore_auxiliaries": True}
ONLY_RANKER = ("--preset", "tiny", "--only", "ranker")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranker")
    assert run("search", "--out", folder / "run", "--paths", 900, "--seed", 41).status == 0
    assert run("merge", folder / "run", "--out", folder / "store.h5").status == 0
    return folder / "store.h5"


@pytest.fixture(scope="module")
def problem():
    return read_problems(FIGURE_1)[0].without_auxiliaries()


def as_the_figure(features):
    return features.candidates[:, 0]


def tries_needed(problem, ranker, most=30):
    tries = search_figures(problem, survey(problem).figures, SYNTHETIC, "0", math.inf, ranker)
    return next((n for n, find in enumerate(islice(tries, most), 1) if find), most)


def test_the_shipped_ranker_needs_fewer_closures_on_problems_it_never_saw(store):
    with Store(store) as opened:
        unseen = [each for each in select(opened) if is_held_out(each.configuration)]
    problems = [each.problem().without_auxiliaries() for each in unseen]
    assert len(problems) >= 10
    ranker = load_ranker(SHIPPED)
    ratios = [tries_needed(each, None) / tries_needed(each, ranker) for each in problems]
    assert np.exp(np.log(ratios).mean()) > 1.3


def test_the_export_agrees_with_torch_and_names_no_path(tmp_path, problem):
    network = RankerNetwork(8)
    export_ranker(network, tmp_path / "ranker.onnx", {})
    figure = survey(problem).figures[0]
    board = Board(problem, figure, SYNTHETIC, Random(0), math.inf, as_the_figure)
    next(board.tries())
    features = board.ranked_pools[0].features
    expected = ranker_of(network)(features)
    assert expected.std() > 1e-3
    assert load_ranker(tmp_path)(features) == pytest.approx(expected, abs=1e-4)
    assert b"ranker_network.py" not in (tmp_path / "ranker.onnx").read_bytes()


def test_a_lesson_marks_only_what_was_tried_and_fitting_learns_it(problem):
    figure = survey(problem).figures[0]
    lessons = lessons_from(problem, figure, SYNTHETIC, as_the_figure, 200, "0")
    assert lessons
    assert all(each.needed.any() and each.tried.all() for each in lessons)
    network = RankerNetwork(8)
    before = training.fit(network, lessons, 1, seed=0)
    assert training.fit(network, lessons, 60, seed=0) < 0.9 * before


def test_a_trained_folder_proves(store, tmp_path, problem):
    assert run("train", store, "--out", tmp_path, *ONLY_RANKER, "--exclude", FIGURE_1).status == 0
    check_saved(prove(problem, models=tmp_path, **HARD).to_json())
    excluded = load_model(tmp_path, "ranker").description["training"]["excluded"]
    assert excluded["files"] == ["figure_1.tg"]


@pytest.mark.parametrize("number", STOP_SIGNALS)
def test_a_signal_ends_the_training_at_once_with_a_message(store, tmp_path, monkeypatch, number):
    def gather(*arguments):
        signal.raise_signal(number)
        pytest.fail("the training went on")

    monkeypatch.setattr(training, "gather", gather)
    status, out, err = run("train", store, "--out", tmp_path, *ONLY_RANKER)
    assert (status, out) == (128 + number, "")
    assert f"stopped by {number.name}" in err
    assert [path.name for path in tmp_path.iterdir()] == ["training"]


def test_training_takes_only_what_is_admitted(store, tmp_path):
    with pytest.raises(InputError, match="too few problems"):
        training.train_ranker(store, tmp_path, preset="tiny", seed=0, admits=lambda _: False)
    assert list(tmp_path.iterdir()) == []


def test_forked_workers_use_the_ranker():
    result = prove(parse_problems(ENDLESS)[0], workers=2, time_limit=3)
    assert (result.verdict, result.rejected) == ("unproved", 0)
    assert result.tries > 40  # the first forty are made before the workers start


def test_auto_does_without_the_shipped_ranker_if_it_has_no_runtime(monkeypatch, problem):
    monkeypatch.setattr(proving, "find_spec", lambda name: None)
    assert "onnxruntime is not installed" in proving.load_models("auto", None)
    auto, figure = (prove(problem, search=search, **HARD) for search in ("auto", "figure"))
    assert auto == replace(figure, seconds=auto.seconds, deduction_seconds=auto.deduction_seconds)


def redescribed(old, new):
    def spoil(path):
        model = onnx.load(path)
        (entry,) = model.metadata_props
        entry.value = entry.value.replace(old, new)
        onnx.save(model, path)

    return spoil


def with_nans(path):
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            tensor.raw_data = b"\xff" * len(tensor.raw_data)
    onnx.save(model, path)


def with_another_output(path):
    model = onnx.load(path)
    model.graph.output[0].name = "candidates"
    model.graph.output[0].type.CopyFrom(model.graph.input[-1].type)
    onnx.save(model, path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: shutil.rmtree(path.parent), "there is no model folder"),
        (Path.unlink, "has no ranker.onnx"),
        (lambda path: path.write_bytes(path.read_bytes()[:999]), "is damaged"),
        (redescribed('"features": 1', '"features": 99'), "other features"),
        (redescribed('"vocabulary": [', '"vocabulary": ["Other", '), "other features"),
        (redescribed('"events": [', '"events": ["other", '), "other features"),
        (with_nans, "a finite score"),
        (with_another_output, "cannot be run"),
    ],
)
def test_a_bad_folder_is_refused_once_and_before_proving(tmp_path, spoil, cause):
    (folder := tmp_path / "models").mkdir()
    spoil(Path(shutil.copy(SHIPPED / "ranker.onnx", folder)))
    status, out, err = run("prove", FIGURE_1, FIGURE_1, "--models", folder)
    assert (status, out, err.count(cause)) == (2, "", 1)


def test_proving_with_the_ranker_imports_no_torch_and_leaves_nothing(tmp_path):
    path = saved(tmp_path, ENDLESS)
    (scratch := tmp_path / "scratch").mkdir()
    settings = {"PYTHONPROFILEIMPORTTIME": "1", "TMPDIR": str(scratch)}
    outcome = run_process("prove", path, "--time-limit", 0.2, **settings)
    assert list(scratch.iterdir()) == []  # onnxruntime's telemetry would leave a file
    assert " onnxruntime\n" in outcome.err
    assert " torch\n" not in outcome.err
