import math
import signal
import zlib
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from cli.running import ENDLESS, MIDLINE, run, saved
from store import made

from tgfast import InputError, check_saved, parse_problems, prove, read_problems
from tgfast.cli.train import _theorems
from tgfast.figure import survey
from tgfast.language import write_problem
from tgfast.models.folder import SHIPPED, load_model
from tgfast.models.ranker import load_ranker
from tgfast.models.training import ranker as training
from tgfast.models.training import ranker_fitting
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.exercises import Exclusions, Exercises
from tgfast.models.training.lessons import Lesson, lesson_from
from tgfast.models.training.presets import RANKER_PRESETS, RankerPreset
from tgfast.models.training.ranker import RankerTraining
from tgfast.models.training.ranker_network import RankerNetwork, ranker_of
from tgfast.models.training.stream import Source, is_held_out
from tgfast.proof.rule_sets import SYNTHETIC
from tgfast.prover.auxiliary.branches import Beam
from tgfast.prover.auxiliary.candidates import Pool
from tgfast.prover.auxiliary.features import Progress
from tgfast.prover.auxiliary.layers import Layers
from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.prover.auxiliary.search import search_figures
from tgfast.store.filters import Filters
from tgfast.store.reading import Store
from tgfast.store.records import Finding, Harvest
from tgfast.store.writer import write_harvests
from tgfast.system.guard import Guard

PROBLEMS = Path(__file__).parents[2] / "data" / "problems"
FIGURE_1 = PROBLEMS / "figure_1.tg"
QUICK = RankerPreset(rounds=2, problems=5, tries=12, epochs=2, width=8)
AS_THE_FIGURE = Ranker(lambda features: features.candidates[:, 0])


@pytest.fixture(scope="module")
def problem():
    return read_problems(FIGURE_1)[0].without_auxiliaries()


@pytest.fixture(scope="module")
def lesson():
    (problem,) = read_problems(PROBLEMS / "feuerbach.tg")
    drawn = survey(problem)
    return lesson_from(drawn.problem, drawn.figures[0], SYNTHETIC, load_ranker(SHIPPED), 60, "0")


@pytest.fixture
def train(small_store, monkeypatch):
    monkeypatch.setitem(RANKER_PRESETS, "tiny", QUICK)
    options = ("--preset", "tiny", "--only", "ranker", "--workers", 1)
    return lambda out, *more: run("train", small_store, "--out", out, *options, *more)


def weights(out):
    return Checkpoints(out, "ranker", {}, {}).load()["network"]


def tries_needed(problem, ranker, most=30):
    tries = search_figures(problem, survey(problem).figures, SYNTHETIC, "0", math.inf, ranker)
    return next((n for n, find in enumerate(islice(tries, most), 1) if find), most)


def contest_store(path, *texts):
    """The first finding is held out."""
    findings = [
        Finding(bytes([number] * 16), text, "cong", "none", 3, False, False, False, 20.0, 0.0)
        for number, text in enumerate(texts)
    ]
    write_harvests(path, [Harvest(0, True, [], [], findings)], made.header(0, 1))
    return path


def test_the_shipped_ranker_needs_fewer_closures_on_problems_it_never_saw(stored_problems):
    unseen = [each for each in stored_problems if is_held_out(each.configuration)]
    problems = [each.problem().without_auxiliaries() for each in unseen]
    assert len(problems) >= 10
    ranker = load_ranker(SHIPPED)
    ratios = [tries_needed(each, None) / tries_needed(each, ranker) for each in problems]
    assert np.exp(np.log(ratios).mean()) > 1.3


def test_a_lesson_marks_only_what_was_tried_and_fitting_learns_it(lesson):
    assert lesson.needed.any()
    assert lesson.tried[lesson.needed.any(1)].all()
    assert len(lesson.visits) > 1
    lesson = lesson._replace(credits=np.eye(len(lesson.visits), dtype=np.float32)[-1])
    torch.manual_seed(0)
    network = RankerNetwork(8)
    before = ranker_fitting.losses_of(network, lesson)
    assert len(list(ranker_fitting.fit(network, [lesson], 60, seed=0))) == 60
    policy, value = ranker_fitting.losses_of(network, lesson)
    assert (policy < 0.95 * before[0], value < 0.8 * before[1]) == (True, True)


def test_padding_a_lesson_changes_nothing(lesson):
    network, more = RankerNetwork(8), partial(np.pad, pad_width=((0, 0), (0, 3), (0, 0)))
    counts = more(lesson.unpacked()).astype(np.uint8)
    padded = lesson._replace(
        incidences=np.frombuffer(zlib.compress(counts.tobytes()), np.uint8),
        points=more(lesson.points),
    )
    torch.testing.assert_close(*(ranker_fitting.losses_of(network, x) for x in (padded, lesson)))


def test_contest_figures_train_a_folder_that_answers_as_torch_does_and_proves(
    tmp_path, problem, monkeypatch
):
    monkeypatch.setitem(RANKER_PRESETS, "tiny", QUICK)
    text = write_problem(problem, "tg").partition("\n")[2]
    store, out = contest_store(tmp_path / "store.h5", text, text, text, "?"), tmp_path / "models"
    assert "only contest figures" in run("train", store, "--out", out, "--only", "policy").err
    status, _, err = run("train", store, "--out", out, "--preset", "tiny", "--workers", 2)
    assert (status, "the ranker alone" in err, err.count("skipping")) == (0, True, 1), err
    tallies = load_model(out, "ranker").description["training"]["tallies"]
    assert sum(each["searched"] for each in tallies) == 2
    assert b"ranker_network.py" not in (out / "ranker.onnx").read_bytes()
    for search in ("auto", "model"):
        check_saved(prove(problem, models=out, search=search, rules="synthetic").to_json())

    layers = Layers(problem, survey(problem).figures[0], SYNTHETIC, math.inf)
    beam = Beam(layers, AS_THE_FIGURE, Random(0), keeps_features=True)
    next(beam.tries(Pool(layers.places, 200, Random(0))))
    features, network = beam.visited.pool.features, RankerNetwork(QUICK.width)
    load_weights(network, weights(out), out)
    ours, served, progress = ranker_of(network), load_ranker(out), Progress(2, 1)
    assert ours(features).std() > 1e-3
    assert served(features) == pytest.approx(ours(features), abs=1e-4)
    assert served.value(features, progress) == pytest.approx(
        ours.value(features, progress), abs=1e-4
    )


def test_a_theorem_is_excluded_in_any_construction(tmp_path):
    """The first is in no index, and the second is published."""
    start = "A, B, C = AcuteTriangle()\nP = ExtendEqual(A, B); Q = ExtendEqual(A, P)\n"
    start += "R = ExtendEqual(A, C); S = ExtendEqual(A, R)\n"
    listed = f"{start}X = Foot(Q, BR); Y = Foot(S, BR); M = MidPoint(Q, S)\nprove cong(MX, MY)"
    again = listed.replace("Foot(Q, BR)", "Intersect(Perpendicular(Q, BR), BR)")
    again = again.replace("MidPoint(Q, S)", "Parallelogram(P, A, R)")
    feuerbach = "U, V, W = Triangle(); prove tangent(Incircle(UVW), NinePointCircle(UVW))"
    problems = [parse_problems(text)[0] for text in (again, feuerbach)]
    own, other = (_theorems([saved(tmp_path, text)]) for text in (listed, MIDLINE))
    assert [own.covers(each) for each in problems] == [True, True]
    assert [other.covers(each) for each in problems] == [False, True]
    assert own.digest != other.digest


def test_a_later_search_is_kept_only_if_it_solves_or_shortens(small_store, tmp_path, monkeypatch):
    prices = iter([math.inf, 9, 9, 12, 7, 7])
    lesson = Lesson._make([None] * len(Lesson._fields))
    fitted = []
    monkeypatch.setattr(training, "lesson_from", lambda *_: lesson._replace(price=next(prices)))
    monkeypatch.setattr(training, "fit", lambda _, given, *rest: fitted.append(given) or ())
    monkeypatch.setattr(training, "deduce", lambda *_: SimpleNamespace(reached=False))
    monkeypatch.setattr(training, "_DEAREST_SHARE", 1)
    monkeypatch.setattr(training, "_RETRIED_SHARE", 1)
    monkeypatch.setattr(Source, "admits", lambda self, problem: True)
    monkeypatch.setattr(Exercises, "order", lambda *_: [0])
    monkeypatch.setattr(RankerTraining, "_save", lambda self: None)
    preset, lines = QUICK._replace(rounds=6, problems=1), []
    with Store(small_store) as store:
        exercises = Exercises(Source(store, Filters()), Exclusions())
        RankerTraining(exercises, tmp_path, preset, 0, Guard()).train(60, bool, lines.append)
    assert [given[0].price for given in fitted] == [math.inf, 9, 9, 9, 7, 7]
    assert lines[1].endswith("newly solved 1 and shortened 0")
    assert lines[4].endswith("newly solved 0 and shortened 1")


def test_a_finished_ranker_is_left_alone_and_one_that_appears_is_kept(train, tmp_path, monkeypatch):
    path, program = tmp_path / "ranker.onnx", []

    def export(*arguments, real=torch.onnx.export, **options):
        """Once, since it is slow and the same training gives the same graph."""
        if not program:
            path.write_text("mine")
            program.append(real(*arguments, **options))
        return program[0]

    monkeypatch.setattr(torch.onnx, "export", export)
    options = ("--exclude", FIGURE_1)
    assert "ranker.onnx is kept" in train(tmp_path, *options).err
    assert path.read_text() == "mine"
    assert train(tmp_path, *options, "--force").status == 0
    model, before = load_model(tmp_path, "ranker"), path.stat().st_ino
    assert model.description["training"]["excluded"]["files"] == ["figure_1.tg"]
    assert (train(tmp_path, *options).status, path.stat().st_ino) == (0, before)


def test_a_stopped_or_killed_training_resumes_bit_for_bit(train, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "export_ranker", lambda *_: None)
    assert train(tmp_path / "whole", "--workers", 2).status == 0

    def disturb(module, name, events):
        real, calls = getattr(module, name), count(1)

        def disturbed(*arguments):
            if (event := events.get(next(calls))) == "a crash":
                raise KeyboardInterrupt
            if event:
                signal.raise_signal(event)
            return real(*arguments)

        monkeypatch.setattr(module, name, disturbed)

    disturb(training, "lesson_from", {2: signal.SIGUSR1, 4: "a crash", 9: signal.SIGINT})
    disturb(ranker_fitting, "losses_of", {1: signal.SIGTERM})
    outcomes = [train(tmp_path / "parts") for _ in range(6)]
    stops = (signal.SIGUSR1, signal.SIGINT, signal.SIGTERM, signal.SIGINT)
    assert [each.status for each in outcomes] == [*(128 + number for number in stops), 0, 0]
    assert "resuming the ranker in round 2" in outcomes[4].err
    assert "the ranker is trained already" in outcomes[5].err
    np.testing.assert_equal(weights(tmp_path / "parts"), weights(tmp_path / "whole"))
    assert "with seed 0, and this command has 1" in train(tmp_path / "parts", "--seed", 1).err


@pytest.mark.parametrize("is_admitted", [False, True])
def test_training_takes_only_what_is_admitted(small_store, tmp_path, monkeypatch, is_admitted):
    monkeypatch.setattr(Source, "admits", lambda self, problem: is_admitted)
    with Store(small_store) as store:
        exercises = Exercises(Source(store, Filters()), Exclusions(lambda _: is_admitted))
        with pytest.raises(InputError, match="too few problems"):
            RankerTraining(exercises, tmp_path, QUICK, 0, Guard()).train(60, bool, print)
    assert list(tmp_path.iterdir()) == []


def test_forked_workers_use_the_ranker():
    class EnoughError(Exception):
        pass

    def watch(tries):
        if tries > 100:  # the first forty are made before the workers start
            raise EnoughError

    with pytest.raises(EnoughError):
        prove(parse_problems(ENDLESS)[0], workers=2, time_limit=300, progress=watch)
