"""Folders that cannot be used, and machines with and without a GPU."""

import ctypes
import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import onnx
import pytest
from cli.running import MIDLINE, run, run_process, saved
from onnx.external_data_helper import set_external_data

from tgfast.language import InputError
from tgfast.models import runtime
from tgfast.models.folder import load_model
from tgfast.models.guides import check_models, guides_in
from tgfast.models.language_model import LanguageModel
from tgfast.models.proposer import load_proposer
from tgfast.models.ranker import load_ranker

ROOT = Path(__file__).parents[2]
TINY = ROOT / "tests" / "formats" / "models_1"
WEIGHTS = "value.0123abcd.weights"
CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(TINY, tmp_path / "my models"))


def edited(change):
    def edit(path):
        model = onnx.load(path, load_external_data=False)
        change(model)
        path.write_bytes(model.SerializeToString())

    return edit


def redescribed(**changes):
    @edited
    def change(model):
        (entry,) = model.metadata_props
        entry.value = json.dumps(json.loads(entry.value) | changes)

    return change


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@edited
def with_nans(model):
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            tensor.raw_data = b"\xff" * len(tensor.raw_data)


@edited
def with_another_output(model):
    model.graph.output[0].CopyFrom(model.graph.input[-1])


def of_a_later_version(path):
    redescribed(version=2)(path)
    edited(lambda model: setattr(model, "ir_version", 999))(path)


def replacing_the_folder(path):
    shutil.rmtree(path.parent)
    path.parent.touch()


ANY_MODEL = [
    (lambda path: shutil.rmtree(path.parent), "there is no model folder"),
    (replacing_the_folder, "is a file; name the folder"),
    (Path.unlink, "`tgfast train` writes it"),
    (rewritten(lambda content: b""), "is empty"),
    (rewritten(lambda content: content[:999]), "is damaged, or is not a model"),
    (rewritten(lambda content: content[:-9]), "is damaged, or is not a model"),
    (rewritten(lambda content: content[999:]), "is damaged, or is not a model"),
    (edited(lambda model: setattr(model, "ir_version", 999)), "is damaged, or needs a later"),
    (edited(lambda model: model.metadata_props.pop()), "is not a model of tgfast's"),
    (lambda path: shutil.copy(TINY / "policy.onnx", path), "holds a policy model"),
    (of_a_later_version, "has format version 2, and this tgfast reads up to version 1"),
    (redescribed(version="1"), "states no format version"),
    (redescribed(vocabulary=None), "does not list its vocabulary"),
    (with_nans, "finite"),
]
VALUE = [
    (redescribed(vocabulary=["", "A"]), "another vocabulary"),
    (redescribed(actions={"Foot": 2}), "take other inputs"),
    (redescribed(actions={"Foot": 3}), "in the wrong shape"),
    (with_another_output, "should take tokens"),
]
RANKER = [
    (redescribed(features=99), "other features"),
    (redescribed(events=["other"]), "other features"),
    (with_another_output, "cannot be run"),
]


@pytest.mark.parametrize(
    ("role", "load", "harm", "cause"),
    [
        *(("value", load_proposer, *case) for case in ANY_MODEL + VALUE),
        *(("ranker", load_ranker, *case) for case in ANY_MODEL + RANKER),
    ],
)
def test_a_bad_folder_is_refused_when_it_is_loaded(folder, role, load, harm, cause):
    harm(folder / f"{role}.onnx")
    with pytest.raises(InputError, match=cause):
        load(folder)


@pytest.mark.parametrize(("search", "role"), [("auto", "ranker"), ("model", "value")])
def test_prove_refuses_it_once_and_before_proving(folder, tmp_path, search, role):
    with_nans(folder / f"{role}.onnx")
    path = saved(tmp_path, MIDLINE)
    status, out, err = run("prove", path, path, "--models", folder, "--search", search)
    assert (status, out, err.count("is damaged")) == (2, "", 1)


def test_language_models_guide_only_from_a_named_folder_that_has_them(folder):
    assert (bool(guides_in(None).proposer), bool(guides_in(folder).proposer)) == (False, True)
    (folder / "policy.onnx").unlink()
    with pytest.raises(InputError, match=r"has no policy\.onnx"):
        check_models("model", folder)


def test_a_folder_may_have_any_name(folder):
    load_ranker(folder.rename(folder.with_name(os.fsdecode(b"caf\xe9 $x"))))


def with_weights_in(path, location, declared):
    """Moves one tensor to that file."""

    @edited
    def move(model):
        tensor = max(model.graph.initializer, key=lambda each: len(each.raw_data))
        (path.parent / location).write_bytes(tensor.raw_data)
        set_external_data(tensor, location)
        tensor.ClearField("raw_data")

    move(path)
    redescribed(weights=declared)(path)


@pytest.mark.parametrize("declared", [None, WEIGHTS, "itself"])
@pytest.mark.parametrize("location", ["notes.txt", "../notes.txt", "absolute"])
def test_a_model_reads_no_file_but_its_weights(folder, monkeypatch, location, declared):
    monkeypatch.chdir(folder)
    saved(folder, "unused", name=WEIGHTS)
    location = str(folder / "notes.txt") if location == "absolute" else location
    with_weights_in(folder / "value.onnx", location, location if declared == "itself" else declared)
    with pytest.raises(InputError, match=r"only from a file|External|external"):
        load_model(folder, "value")


def test_weights_must_be_whole_and_in_the_folder(folder):
    with_weights_in(folder / "value.onnx", WEIGHTS, WEIGHTS)
    LanguageModel(folder, "value")
    outside = Path(shutil.copy(folder / WEIGHTS, folder.parent))
    for harm, cause in (
        (rewritten(lambda content: content[:-4]), "is damaged"),
        (Path.unlink, f"{WEIGHTS} is missing"),
        (lambda path: path.symlink_to(outside), "leads out"),
    ):
        harm(folder / WEIGHTS)
        with pytest.raises(InputError, match=cause):
            load_model(folder, "value")


@pytest.fixture
def machine(monkeypatch):
    """One with a GPU, on which CUDA works. It notes what is asked of it."""
    machine = SimpleNamespace(driver=0, build=[CUDA, CPU], cuda="works", events=[])
    onnxruntime = runtime.onnxruntime()
    create = onnxruntime.InferenceSession

    def driver(name):
        machine.events.append("driver")
        if machine.driver is None:
            raise OSError(name)
        return SimpleNamespace(cuInit=lambda flags: machine.driver)

    def preload():
        machine.events.append("libraries")
        print("Failed to load libcublas")

    def session(content, options, providers, **others):
        if CUDA in providers and machine.cuda == "raises":
            raise RuntimeError("CUDA failure 35")
        made = create(content, options, [CPU], **others)
        made.get_providers = lambda: [CPU] if machine.cuda == "is passed over" else providers
        if CUDA in providers and machine.cuda == "cannot run":
            made.run = lambda *_: 1 / 0
        return made

    monkeypatch.setattr(ctypes, "CDLL", driver)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: machine.build)
    monkeypatch.setattr(onnxruntime, "preload_dlls", preload)
    monkeypatch.setattr(onnxruntime, "InferenceSession", session)
    return machine


@pytest.mark.parametrize(
    ("state", "ending", "preloads"),
    [
        ({}, "CUDA", True),
        ({"driver": None}, "the CPU", False),
        ({"driver": 100}, "the CPU", False),  # it sees no device
        ({"build": [CPU]}, "onnxruntime-gpu", False),
        ({"cuda": "raises"}, "the GPU full", True),
        ({"cuda": "is passed over"}, "the GPU full", True),
    ],
)
def test_a_language_model_says_where_it_runs_and_why(machine, capfd, state, ending, preloads):
    vars(machine).update(state)
    device = LanguageModel(TINY, "policy").device
    assert device.endswith(ending)
    assert ('pip install ".[gpu]"' in device) == ("cuda" in state)
    assert ("libraries" in machine.events) == preloads
    assert capfd.readouterr() == ("", "")


def test_a_model_that_loads_on_the_gpu_but_cannot_run_there_goes_to_the_cpu(machine):
    machine.cuda = "cannot run"
    assert LanguageModel(TINY, "policy").device.startswith("the CPU, because the model fails")


def test_the_ranker_never_asks_for_a_gpu(machine):
    load_ranker(TINY)
    assert machine.events == []


def test_proving_with_the_ranker_is_silent_imports_no_torch_and_leaves_nothing(tmp_path):
    settings = {"PYTHONPROFILEIMPORTTIME": "1", "TMPDIR": str(tmp_path)}
    path = ROOT / "data" / "problems" / "figure_1.tg"
    outcome = run_process("prove", path, "--rules", "synthetic", "--ignore-auxiliaries", **settings)
    assert list(tmp_path.iterdir()) == []  # onnxruntime's telemetry would leave a file
    assert " onnxruntime.capi\n" in outcome.err
    assert " torch\n" not in outcome.err
    assert all(line.startswith("import time:") for line in outcome.err.splitlines())
