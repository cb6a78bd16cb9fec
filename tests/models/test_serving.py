import json
import math
import re
import subprocess
import sys
import threading
import time
from pathlib import Path
from random import Random

import numpy as np
import onnx
import pytest

from benchmarks import held_out_scores
from tgfast.figure import survey
from tgfast.language import read_problems
from tgfast.language.problem import Action
from tgfast.models import language_model
from tgfast.models.folder import SHIPPED
from tgfast.models.language_model import LanguageModel
from tgfast.models.proposer import load_proposer
from tgfast.models.tokens import DRAFT
from tgfast.models.training.examples import policy_example
from tgfast.models.training.presets import LANGUAGE_MODELS
from tgfast.prover.beam.proposer import Branch, OutOfTimeError

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def proposer():
    return load_proposer(SHIPPED)


def reading_of(proposer, name, seed=0, deadline=math.inf):
    problem = read_problems(ROOT / "data" / "problems" / f"{name}.tg")[0]
    figure = survey(problem).figures[0]
    return proposer.read(problem, figure, figure.goals[0], Random(seed), deadline)


def python(code):
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_shipped_models_are_small_and_say_how_they_were_made():
    files = [SHIPPED / f"{role}.onnx" for role in LANGUAGE_MODELS]
    assert sum(path.stat().st_size for path in files) < 12e6
    for path in files:
        assert not re.findall(rb"site-packages|/tmp/|/home/|stack_trace", path.read_bytes())
        (entry,) = onnx.load(path).metadata_props
        assert "imo_ag_30.txt" in json.loads(entry.value)["training"]["excluded"]["files"]


def test_the_manuals_example_needs_onnxruntime_alone():
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "models.md").read_text(), re.S)[1]
    printed = python(f"import sys; sys.modules['tgfast'] = sys.modules['torch'] = None\n{example}")
    assert re.fullmatch(r"X = [A-Za-z]+\([A-F](, [A-F]){1,3}\)\n", printed)


def test_proposing_imports_no_training_library():
    code = (
        "import sys, tgfast.prover.beam.search\n"
        "from tgfast.models import proposer as p, folder as f\n"
        "p.load_proposer(f.SHIPPED)\n"
        "print({'torch', 'transformers', 'h5py', 'onnx'} & set(sys.modules))"
    )
    assert python(code) == "set()\n"


@pytest.mark.parametrize("most_bytes", [1, 2**28])
def test_batches_on_a_shared_cache_answer_as_single_calls_do(
    stored_problems, monkeypatch, most_bytes
):
    monkeypatch.setattr(language_model, "_MOST_CACHE_BYTES", most_bytes)
    problem = max(stored_problems, key=lambda each: each.configuration.auxiliary_steps)
    tokens = policy_example(problem, Random(0), True).tokens
    places = [n for n, token in enumerate(tokens) if token[0] == DRAFT]
    before = [[token for token in tokens[:n] if token[0] != DRAFT] for n in places]
    prompt, branches = before[0], sorted({tuple(each[places[0] :]) for each in before})
    owners = [branches.index(tuple(each[places[0] :])) for each in before]
    model = LanguageModel(SHIPPED, "policy")
    past = model.extend(model.read(prompt, math.inf), branches, math.inf)
    together = model.ask("points", past, owners, [tokens[n] for n in places], math.inf)
    assert len(branches) > 2
    for logits, earlier, n in zip(together, before, places, strict=True):
        (alone,) = model.ask("points", model.read(earlier, math.inf), [0], [tokens[n]], math.inf)
        np.testing.assert_allclose(logits[: len(alone)], alone, atol=1e-3)


@pytest.mark.parametrize("name", ["imo_2024_p4", "langley", "pitot", "apollonius"])
def test_proposals_use_the_points_of_their_own_branch(proposer, name):
    reading, root = reading_of(proposer, name), Branch((), 0.0)
    first = reading.sample([root], 64, is_long=False)
    assert first == reading_of(proposer, name).sample([root], 64, is_long=False)
    assert first != reading_of(proposer, name, seed=1).sample([root], 64, is_long=False)
    branches = [root, Branch((Action(("new",), (first[0].call,)),), 0.0)]
    proposals = reading.sample(branches, 256, is_long=True)
    used = [{p for each in proposals if each.branch == n for p in each.call.inputs} for n in (0, 1)]
    assert used[0] <= set(reading.figure.points)
    assert used[1] - set(reading.figure.points) == {"new"}
    assert sum(math.exp(each.log_probability) for each in proposals) < 2.001
    remaining = reading.remaining(branches, proposals)
    assert 0 < min(remaining) < max(remaining) < 4


def test_the_deadline_stops_a_call_that_has_begun(stored_problems, monkeypatch):
    model = LanguageModel(SHIPPED, "policy")
    prompt = policy_example(stored_problems[0], Random(0), True).tokens
    with pytest.raises(OutOfTimeError):
        model.read(prompt, time.monotonic() - 1)

    def fire_at_once(timer):
        timer.function(*timer.args)

    monkeypatch.setattr(threading.Timer, "run", fire_at_once)
    monkeypatch.setattr(threading.Timer, "start", lambda t: (threading.Thread.start(t), t.join()))
    with pytest.raises(OutOfTimeError):
        model.read(prompt, math.inf)


def test_the_policy_beats_chance_on_problems_of_another_seed(stored_problems, monkeypatch):
    monkeypatch.setattr(held_out_scores, "BUDGETS", (4,))
    proposers = {
        "chance": held_out_scores.RandomProposer(by_kind=False),
        "policy": load_proposer(SHIPPED, with_value=False),
    }
    faults = []
    tables = held_out_scores.solving_tables(stored_problems[:40], proposers, faults)
    chance, policy = (int(re.search(rf"{name} +\| (\d+)", tables[1])[1]) for name in proposers)
    assert policy >= max(3 * chance, 12)
    assert not faults
