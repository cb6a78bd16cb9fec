import json
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from random import Random
from zipfile import ZipFile

import numpy as np
import onnx
import pytest
import torch
import transformers
from cli.running import MIDLINE, MISSPELT, run, saved
from tokenizers import Tokenizer, models, pre_tokenizers

from tgfast.cli import train as command
from tgfast.language import InputError
from tgfast.models.folder import SHIPPED, load_model, metadata
from tgfast.models.language_model import LanguageModel
from tgfast.models.proposer import load_proposer
from tgfast.models.tokens import DRAFT, VOCABULARY, padded
from tgfast.models.training import checkpoints, devices, export, presets
from tgfast.models.training.backbones import new_network
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.examples import policy_example
from tgfast.models.training.presets import PRESETS, Shape
from tgfast.models.training.run import Run
from tgfast.models.training.trainer import Fitting
from tgfast.store.header import Header
from tgfast.store.writer import write_harvests

QUICK = ("--preset", "tiny", "--steps", 12, "--batch", 6, "--precision", "fp32")
SHAPE = Shape(1, 32, 4, 32)  # tracing takes seconds a layer
ALL = ("--only", "policy,long_policy,value")


@pytest.fixture(autouse=True)
def _small(monkeypatch):
    torch.set_num_threads(1)
    monkeypatch.setitem(PRESETS, "tiny", PRESETS["tiny"]._replace(start=SHAPE, checked=16))


@pytest.fixture
def train(small_store, monkeypatch):
    """Without the export, which is slow."""
    monkeypatch.setattr(Run, "export", lambda self, role, provenance: role)
    return lambda out, *more: run("train", small_store, "--out", out, *QUICK, *ALL, *more)


def weights(out, role="policy"):
    return Checkpoints(out, role, {}, {}).load()["network"]


def log(out, role="policy"):
    lines = (out / "training" / f"{role}.jsonl").read_text().splitlines()
    return [json.loads(line) | {"cpu_seconds": 0} for line in lines]


def refusal(outcome):
    assert outcome.status == 2, outcome.err
    return outcome.err


def difference(first, second):
    """The mean, since Adam makes a whole step of a gradient that is only rounding."""
    return max(float(abs(first[name] - second[name]).mean()) for name in first)


def interrupt(monkeypatch, after, action):
    take_step, count = Fitting._take_step, iter(range(1, 10**6))

    def interrupted(self, model):
        totals = take_step(self, model)
        if next(count) in after:
            action()
        return totals

    monkeypatch.setattr(Fitting, "_take_step", interrupted)


def test_it_trains_and_exports_three_models(small_store, tmp_path):
    excluded = saved(tmp_path, MIDLINE)
    options = ("--preset", "tiny", "--steps", 30, "--batch", 12, "--exclude", excluded)
    outcome = run("train", small_store, "--out", tmp_path, *ALL, *options)
    assert outcome.status == 0, outcome.err
    assert outcome.out.split() == [str(tmp_path / f"{r}.onnx") for r in presets.LANGUAGE_MODELS]
    load_proposer(tmp_path)  # it refuses what it cannot run

    first, *_, last = log(tmp_path)
    assert (first["stage"], last["stage"], last["step"]) == ("placeholder", "goals", 30)
    assert last["held_out_loss"] < first["held_out_loss"] - 0.5
    for role in presets.LANGUAGE_MODELS:
        model = load_model(tmp_path, role)
        assert model.description["vocabulary"] == list(VOCABULARY)
        counts = {"files": ["problems.tg"], "problems": 1, "unsayable": 0}
        assert model.description["training"]["excluded"] == counts
        content = model.path.read_bytes()
        assert not [t for t in (str(tmp_path), sys.prefix, "stack_trace") if t.encode() in content]
        # The exports share a graph, and each must have its own model's weights.
        for other in presets.LANGUAGE_MODELS:
            network = new_network(SHAPE, 0).eval()
            load_weights(network, weights(tmp_path, other), tmp_path)
            assert (export.parity_error(network, model.session) < 1e-3) == (other == role)

    edit = onnx.ModelProto(doc_string="an edit").SerializeToString()
    (model := tmp_path / "value.onnx").write_bytes(model.read_bytes() + edit)
    before = files_in(tmp_path)
    assert run("train", small_store, "--out", tmp_path, *ALL, *options)[:2] == outcome[:2]
    assert files_in(tmp_path) == before


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("value.onnx", "there is no checkpoint"),
        ("ranker.onnx", "there is no checkpoint"),
        ("policy.onnx", "is not a model"),
        ("training/value.npz", "is no checkpoint"),
        ("training/ranker.npz", "is no checkpoint"),
        ("training/value.jsonl", "no log of a training"),
    ],
)
def test_what_a_training_could_not_make_again_is_kept(train, tmp_path, name, cause):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    if cause == "there is no checkpoint":
        shutil.copyfile(SHIPPED / name, path)
    else:
        path.write_text('{"my": "notes"}\n')
    before = files_in(tmp_path)
    message = refusal(train(tmp_path, "--only", ",".join(presets.MODELS)))
    assert all(part in message for part in (name, cause, "--force"))
    assert files_in(tmp_path) == before


def test_a_model_of_another_training_is_kept_and_force_trains_afresh(train, tmp_path):
    only = ("--only", "policy")
    saved(tmp_path, "no part of it", name="notes.txt")
    assert train(tmp_path, *only).status == 0
    first = weights(tmp_path)
    shutil.copyfile(SHIPPED / "policy.onnx", tmp_path / "policy.onnx")
    assert "of another training" in refusal(train(tmp_path, *only))
    assert "trained already" in train(tmp_path, *only, "--force").err
    assert train(tmp_path, *only, "--seed", 1, "--force").status == 0
    assert difference(first, weights(tmp_path)) > 0.02


def test_a_training_that_is_killed_before_its_first_checkpoint_begins_again(
    train, tmp_path, monkeypatch
):
    def crash():
        raise KeyboardInterrupt

    interrupt(monkeypatch, (11,), crash)
    assert train(tmp_path, "--only", "policy").status == 130
    (tmp_path / "training" / "policy.npz").unlink(missing_ok=True)
    assert log(tmp_path)
    assert train(tmp_path, "--only", "policy").status == 0


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_a_stopped_or_killed_training_resumes_bit_for_bit(train, tmp_path, monkeypatch, precision):
    options = ("--precision", precision)
    assert train(tmp_path / "whole", *options).status == 0
    events = iter([signal.SIGUSR1, "a crash after the log has moved on", signal.SIGTERM])

    def disturb():
        if isinstance(event := next(events), str):
            raise KeyboardInterrupt
        signal.raise_signal(event)

    interrupt(monkeypatch, (3, 11, 21), disturb)
    outcomes = [train(tmp_path / "parts", *options) for _ in range(4)]
    assert [each.status for each in outcomes] == [
        128 + signal.SIGUSR1,
        130,
        128 + signal.SIGTERM,
        0,
    ]
    assert "resuming the policy after step 3" in outcomes[2].err
    assert "the policy is trained already" in outcomes[3].err
    for role in presets.LANGUAGE_MODELS:
        assert difference(weights(tmp_path / "whole", role), weights(tmp_path / "parts", role)) == 0
        assert log(tmp_path / "whole", role) == log(tmp_path / "parts", role)


# It trains twice, and is killed in the second training.
SECOND_RANK = f"""
import os, signal, sys
from tgfast.cli.main import main
from tgfast.models.training.trainer import Fitting
from tgfast.models.training.presets import PRESETS, Shape

PRESETS["tiny"] = PRESETS["tiny"]._replace(start={SHAPE})
first, second, port, *line = sys.argv[1:]
assert main([*line, "--out", first]) == 0
os.environ["MASTER_PORT"] = port
take_step = Fitting._take_step
Fitting._take_step = lambda self, model: (
    take_step(self, model) if self._step < 3 else signal.raise_signal(signal.SIGKILL)
)
main([*line, "--out", second])
"""


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return [str(each.getsockname()[1]) for each in (a, b)]


def test_accumulation_and_two_processes_take_the_same_steps_and_one_may_die(
    train, small_store, tmp_path, monkeypatch
):
    only = ("--only", "policy", "--checkpoint-seconds", 1e-3)
    train(tmp_path / "one", *only)
    train(tmp_path / "accumulated", *only, "--micro-batch", 1)
    train(tmp_path / "other", *only, "--seed", 1)

    two, bereft, ports = tmp_path / "two", tmp_path / "bereft", free_ports()
    line = (two, bereft, ports[1], "train", small_store, *QUICK, *only, "--micro-batch", 2)
    shared = {"RANK": "0", "WORLD_SIZE": "2", "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": ports[0]}
    shared |= {"GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    with monkeypatch.context() as first_rank:
        first_rank.setattr(torch.cuda, "is_available", lambda: False)
        first_rank.setattr(devices, "_PATIENCE", timedelta(minutes=5))
        for name, value in shared.items():
            first_rank.setenv(name, value)
        second_rank = subprocess.Popen(
            [sys.executable, "-c", SECOND_RANK, *map(str, line)],
            cwd=Path(__file__).parents[2],  # as under `torchrun -m tgfast`, with `kernels` in sight
            env=os.environ | {"RANK": "1"},
            stdout=subprocess.PIPE,
        )
        try:
            assert train(two, *only, "--micro-batch", 2).out == "policy\n"
            first_rank.setenv("MASTER_PORT", ports[1])
            assert "rank 0 has lost another rank" in refusal(train(bereft, *only))
        finally:
            second_rank.kill()
            assert second_rank.communicate()[0] == b""
    assert "resuming the policy after step 3" in train(bereft, *only).err

    one = weights(tmp_path / "one")
    assert difference(one, weights(tmp_path / "other")) > 0.02
    for out in (tmp_path / "accumulated", two, bereft):
        assert difference(one, weights(out)) < 2e-3
        assert log(out)[-1] == pytest.approx(log(tmp_path / "one")[-1], abs=0.03)


def test_the_other_models_begin_as_the_policy_unless_as_in_the_paper(train, tmp_path, monkeypatch):
    train(tmp_path / "thrifty", "--only", "value")
    assert np.array_equal(
        *(weights(tmp_path / "thrifty", r)["actions.weight"] for r in ("policy", "value"))
    )
    monkeypatch.setitem(PRESETS, "tiny", PRESETS["tiny"]._replace(is_thrifty=False))
    train(tmp_path / "apart", "--only", "value")
    assert [path.name for path in (tmp_path / "apart" / "training").glob("*.npz")] == ["value.npz"]


def test_it_begins_with_an_earlier_training(train, tmp_path):
    only = ("--only", "policy")
    train(tmp_path / "first", *only)
    assert train(tmp_path / "second", *only, "--begin-with", tmp_path / "first").status == 0
    assert log(tmp_path / "second")[0]["loss"] < log(tmp_path / "first")[0]["loss"] - 1
    for other, cause in (
        (tmp_path, "training/policy.npz"),
        (tmp_path / "third", "another folder than --out"),
        (tmp_path / "first", "another --preset"),
    ):
        assert cause in train(tmp_path / "third", "--preset", "small", "--begin-with", other).err
    excluding = (*only, "--exclude", saved(tmp_path, MIDLINE), "--begin-with")
    assert "another --exclude" in train(tmp_path / "third", *excluding, tmp_path / "first").err
    train(tmp_path / "careful", *excluding[:-1])
    assert train(tmp_path / "third", *excluding, tmp_path / "careful").status == 0


def test_only_what_a_killed_export_left_is_removed(train, tmp_path):
    (tmp_path / ".value.k3_x9ab1.export").mkdir()
    for name in (".value.k3_x9ab1.export/value.onnx", ".ranker.onnx.0f.draft", ".a.h5.0f.draft"):
        saved(tmp_path, "half", name=name)
    assert train(tmp_path, "--only", "policy").status == 0
    assert {path.name for path in tmp_path.iterdir()} == {"training", ".a.h5.0f.draft"}


def test_too_little_memory_and_too_few_gpus_are_named(train, tmp_path, monkeypatch):
    def exhaust():
        raise torch.OutOfMemoryError

    interrupt(monkeypatch, (1,), exhaust)
    assert "lower --micro-batch" in train(tmp_path).err
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "8")
    assert "8 processes here, for 2 GPU" in train(tmp_path).err


@pytest.mark.parametrize(
    ("build", "has_gpu", "variables", "cause"),
    [
        ("13.0", True, {}, "too old for its CUDA 13.0"),
        ("13.0", False, {"SLURM_GPUS_ON_NODE": "1"}, "the driver is missing"),
        (None, True, {"SLURM_GPUS_ON_NODE": "1"}, "a build for the CPU"),
    ],
)
def test_training_stops_beside_a_gpu_that_it_cannot_use(
    monkeypatch, build, has_gpu, variables, cause
):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.version, "cuda", build)
    monkeypatch.setattr(devices, "has_gpu", lambda: has_gpu)
    monkeypatch.setattr(os, "environ", variables)
    with pytest.raises(InputError, match=cause), devices.joining("auto"):
        pass


def test_the_papers_settings():
    paper = PRESETS["paper"]
    assert (paper.batch, paper.learning_rates, paper.warm_up) == (2048, (1e-4, 2.5e-5), 10)
    assert set(paper.steps.values()) == {(45_000, 200)}


def test_no_token_sees_a_draft_or_a_later_auxiliary(stored_problems):
    problem = max(stored_problems, key=lambda each: each.configuration.auxiliary_steps)
    tokens = policy_example(problem, Random(0), True).tokens
    network = new_network(Shape(2, 32, 4, 32), 0).eval()
    with torch.no_grad():
        whole = network(torch.from_numpy(padded([tokens]))).hidden[0]
        for position in [n for n, token in enumerate(tokens) if token[0] == DRAFT]:
            alone = [*(token for token in tokens[:position] if token[0] != DRAFT), tokens[position]]
            hidden = network(torch.from_numpy(padded([alone]))).hidden[0, -1]
            assert torch.allclose(hidden, whole[position], atol=1e-4)


def pretrained(folder, architecture, **shape):
    letters = {chr(code): code - 32 for code in range(32, 127)}
    tokenizer = Tokenizer(models.BPE(letters, []))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(architecture, vocab_size=len(letters), **shape)
    model = transformers.AutoModelForCausalLM.from_config(config)
    model.save_pretrained(folder)
    return model.get_input_embeddings().weight, letters


def test_a_hugging_face_folder_is_fine_tuned_and_exported(small_store, tmp_path, monkeypatch):
    """Of another architecture than ours, and as if it were too large for one file."""
    base, out = tmp_path / "my base", tmp_path / "out"
    embeddings, letters = pretrained(base, "gpt2", n_layer=1, n_embd=32, n_head=2)
    foot = new_network(str(base), 0).words[VOCABULARY.index("Foot")]
    assert torch.allclose(foot, embeddings[[letters[each] for each in "Foot"]].mean(0))

    monkeypatch.setattr(export, "MOST_BYTES", 1000)
    out.mkdir()
    older, other = (saved(out, "1", name=f"policy.{n * 8}.weights") for n in "ab")
    onnx.helper.set_model_props(
        model := onnx.ModelProto(), metadata("policy", {"weights": older.name})
    )
    onnx.save(model, out / "policy.onnx")
    options = ("--only", "policy", "--base", base, "--force")
    outcome = run("train", small_store, "--out", out, *QUICK, *options)
    assert outcome.status == 0, outcome.err
    assert (older.exists(), other.exists()) == (False, True)
    (beside,) = set(out.glob("policy.*.weights")) - {other}
    assert beside.stat().st_size > 100_000
    assert load_model(out, "policy").description["training"]["start"] == "my base"
    LanguageModel(out, "policy")


def configured(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def pickled(folder, name):
    (folder / "model.safetensors").unlink()
    torch.save({"transformer.wte.weight": torch.zeros(95, 16)}, folder / name)


def pickled_by_its_index(folder):
    pickled(folder, "part.bin")
    index = {"metadata": {}, "weight_map": {"transformer.wte.weight": "part.bin"}}
    saved(folder, json.dumps(index), name="model.safetensors.index.json")


def with_its_own_code(folder):
    saved(folder, f"open({str(folder / 'sprung')!r}, 'w')", name="own.py")
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    configured(folder, model_type="own", auto_map=classes)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda folder: pickled(folder, "pytorch_model.bin"), "no file named model.safetensors"),
        (pickled_by_its_index, "its weights are pickled"),
        (with_its_own_code, "custom code"),
        (lambda folder: configured(folder, n_layer=2), "its files lack 12 of its weights"),
        (lambda folder: configured(folder, quantization_config={"bits": 4}), "quantised"),
    ],
)
def test_a_base_is_whole_and_brings_no_code(tmp_path, harm, cause):
    pretrained(tmp_path, "gpt2", n_layer=1, n_embd=16, n_head=2)
    harm(tmp_path)
    with pytest.raises(InputError, match=cause):
        new_network(str(tmp_path), 0)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.skipif(
    not os.environ.get("TGFAST_TEST_BASE"),
    reason="TGFAST_TEST_BASE=HuggingFaceTB/SmolLM2-135M-Instruct downloads a model and tests it",
)
def test_a_real_pretrained_model(small_store, tmp_path):
    options = ("--base", os.environ["TGFAST_TEST_BASE"], "--steps", 3, "--batch", 2)
    outcome = run("train", small_store, "--out", tmp_path, *QUICK, "--only", "policy", *options)
    assert outcome.status == 0, outcome.err
    network = new_network(os.environ["TGFAST_TEST_BASE"], 0).eval()
    session = load_model(tmp_path, "policy").session
    assert export.parity_error(network, session) > 0.01
    load_weights(network, weights(tmp_path), tmp_path)
    assert export.parity_error(network, session) < 1e-3


def test_bad_input_is_refused_by_name(train, small_store, tmp_path):
    out = tmp_path / "out"
    assert "none of the models" in refusal(train(out, "--only", "polcy"))
    assert "cannot exclude misspelt" in refusal(train(out, "--exclude", saved(tmp_path, MISSPELT)))
    assert "must be a folder" in refusal(train(small_store))
    assert "cannot write in the folder" in refusal(train(small_store / "inside"))
    assert "is neither" in refusal(train(out, "--base", tmp_path / "absent"))
    assert "cannot start from" in refusal(train(out, "--base", tmp_path))
    pretrained(tmp_path / "bloom", "bloom", n_layer=1, hidden_size=16, n_head=2)
    assert "cannot start from" in refusal(train(out, "--base", tmp_path / "bloom"))
    write_harvests(tmp_path / "empty.h5", [], Header({}, {}))
    assert "holds no problems" in refusal(run("train", tmp_path / "empty.h5", "--out", out))
    assert "cannot read" in refusal(run("train", tmp_path / "absent.h5", "--out", out))

    assert train(out, "--only", "policy").status == 0
    assert "with seed 0, and this command has 1" in refusal(train(out, "--seed", 1))
    assert "with exclusions" in refusal(train(out, "--exclude", saved(tmp_path, MIDLINE)))


def test_without_its_libraries_training_says_how_to_get_them(train, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: name != "torch")
    message = refusal(train(tmp_path / "out"))
    assert "needs torch: " in message
    assert 'pip install ".[train]"' in message
    assert not (tmp_path / "out").exists()


def test_a_full_disk_loses_no_checkpoint(train, tmp_path, monkeypatch):
    options = ("--only", "policy", "--checkpoint-seconds", 1e-3)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    interrupt(
        monkeypatch, (4,), lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, limits[1]))
    )
    try:
        outcome = train(tmp_path, *options)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert f"cannot write {tmp_path / 'training' / 'policy.npz'}" in refusal(outcome)
    assert not list(tmp_path.rglob(".*"))
    assert "resuming the policy after step 3" in train(tmp_path, *options).err


def test_a_checkpoint_that_cannot_be_used_is_refused(tmp_path, monkeypatch):
    ours = Checkpoints(tmp_path, "policy", {"vocabulary": ["A"]}, {})
    state = {"network": {"words": torch.ones(999)}}
    ours.save(state)
    whole = ours.path.read_bytes()
    with pytest.raises(InputError, match="of another network"):
        load_weights(new_network(SHAPE, 0), ours.load()["network"], ours.path)
    with pytest.raises(InputError, match="differs in its vocabulary"):
        Checkpoints(tmp_path, "policy", {"vocabulary": ["B"]}, {}).load()
    shorter, changed = whole.replace(b"(999,)", b"(111,)"), whole[:999] + b"x" + whole[1000:]
    for content in (b"", whole[:-30], shorter, changed):
        ours.path.write_bytes(content)
        with pytest.raises(InputError, match="is damaged"):
            ours.load()
    with monkeypatch.context() as later:
        later.setattr(checkpoints, "VERSION", 2)
        ours.save(state)
    with pytest.raises(InputError, match="has format version 2"):
        ours.load()


def test_a_checkpoint_cannot_run_code(train, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    ours = Checkpoints(tmp_path, "policy", {}, {})
    ours.save({"network": {"npy": "trap.npy"}})
    with ZipFile(ours.path, "a") as archive, archive.open("trap.npy", "w") as member:
        np.save(member, np.array([Trap()]))
    with pytest.raises(InputError, match="is no checkpoint"):
        ours.load()
    torch.save({"format": Trap()}, ours.path)
    assert "is no checkpoint" in refusal(train(tmp_path))
    assert not (tmp_path / "sprung").exists()
