"""Every later tgfast must use a model folder of format 1, and mean the same by its inputs.

models_1 is from `tgfast train`, with one layer of width 8 and a ranker of width 4. Never make it or
its record again. If a test fails here, users' folders have broken or changed their meaning: give
such models what they were trained on, and raise a version for the new ones.
"""

import json
import math
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from cli.running import run, saved

from tgfast import check_saved, parse_problems
from tgfast.figure import Figure
from tgfast.kernels.numeric import features as feature_kernel
from tgfast.kernels.numeric import point_definitions
from tgfast.kernels.search.actions import ACTIONS, PREDICATES
from tgfast.models import language_model
from tgfast.models.folder import load_model
from tgfast.models.language_model import LanguageModel
from tgfast.models.ranker import load_ranker
from tgfast.models.tokens import VOCABULARY, Aim, Step, Writer, least_spelling
from tgfast.models.training.backbones import new_network
from tgfast.models.training.checkpoints import Checkpoints, load_weights
from tgfast.models.training.export import parity_error
from tgfast.models.training.presets import LANGUAGE_MODELS, Shape
from tgfast.proof.rule_sets import RULE_SETS
from tgfast.prover.auxiliary.candidates import DistinctCandidates
from tgfast.prover.auxiliary.features import ClosedFigure
from tgfast.prover.auxiliary.ranked_pool import RankedPool
from tgfast.prover.deduction import deduce

FOLDER = Path(__file__).with_name("models_1")
RECORD = json.loads((FOLDER / "record.json").read_text())


class Unshuffled(Random):
    def sample(self, pool, k):
        return list(pool[:k])

    def choice(self, options):
        return options[0]

    def shuffle(self, items):
        pass


def written():
    """Every action as given and as an auxiliary, and every predicate as a goal, in words."""
    steps = [Step(ACTIONS.index(name), *map(tuple, points)) for name, *points in RECORD["steps"]]
    writer = Writer(26, Unshuffled())
    tokens = writer.prompt(steps, None)
    for name, size in RECORD["goals"].items():
        tokens += writer.prompt([], Aim(PREDICATES.index(name), tuple(range(size))))
    tokens += [token for step in steps[1:] for token in writer.auxiliary(least_spelling(step))]
    tokens += [writer.draft(), writer.draft(ACTIONS.index("Foot"), (2, 0))]
    return ["|".join(VOCABULARY[word] for word in token) for token in tokens]


def answers(role):
    model = LanguageModel(FOLDER, role)
    *before, first, second = (
        tuple(map(language_model.VOCABULARY.index, token.split("|"))) for token in RECORD["tokens"]
    )
    past = model.read(before, math.inf)

    def ask(output, draft):
        return model.ask(output, past, [0], [draft], math.inf)[0].tolist()

    if role == "value":
        return {"remaining": ask("remaining", second)}
    by_action = dict(zip(language_model.ACTIONS, ask("actions", first), strict=True))
    return {
        "actions": [by_action[name] for name, *_ in RECORD["steps"]],
        "points": ask("points", second),
    }


def features(rules):
    (problem,) = parse_problems("\n".join(RECORD["problem"]))
    figure = Figure.of(problem, {name: tuple(at) for name, at in RECORD["figure"].items()})
    reasoner = deduce(problem, figure, RULE_SETS[rules]).reasoner
    places, definitions, twins, draws = zip(*RECORD["candidates"], strict=True)
    numbers = [
        [
            point_definitions.CONSTRUCTIONS.index(each) if isinstance(each, str) else each
            for each in definition
        ]
        for definition in definitions
    ]
    columns = ([complex(*at) for at in places], np.int32(numbers), np.int32(twins), draws)
    pool = SimpleNamespace(distinct=lambda most: DistinctCandidates(*map(np.array, columns)))
    own = [complex(*figure.points[name]) for name in reasoner.names]
    closed = ClosedFigure(problem, figure.goals, reasoner, own)
    return RankedPool(pool, closed, load_ranker(FOLDER), Random(0)).features


def summary(given):
    """The incidences are many, so each channel has a sum in which every cell has its own weight."""
    places, points, _ = given.incidences.shape
    weights = np.arange(1, places * points + 1).reshape(places, points, 1)
    return {
        "incidences": (given.incidences * weights).sum((0, 1)).tolist(),
        "points": given.points.tolist(),
        "candidates": given.candidates.tolist(),
        "scores": load_ranker(FOLDER)(given).tolist(),
    }


def assert_as_recorded(found, recorded):
    assert found.keys() == recorded.keys()
    for name in found:
        np.testing.assert_allclose(found[name], recorded[name], rtol=0, atol=1e-3, err_msg=name)


def test_problems_are_put_into_the_same_words():
    assert written() == RECORD["tokens"]


@pytest.mark.parametrize("role", LANGUAGE_MODELS)
def test_the_language_models_give_the_same_answers(role):
    assert_as_recorded(answers(role), RECORD[role])


def test_the_ranker_is_told_the_same_and_gives_the_same_scores():
    assert len(RECORD["ranker"]["incidences"]) == feature_kernel.CHANNELS
    assert_as_recorded(summary(features("synthetic")), RECORD["ranker"])
    assert features("full").candidates[0, 5:].tolist() == [0, 1]


def test_a_later_tgfast_may_have_more_actions_and_words(monkeypatch):
    monkeypatch.setattr(language_model, "ACTIONS", ("Pole", *ACTIONS))
    monkeypatch.setattr(language_model, "VOCABULARY", (*VOCABULARY[:8], "Pole", *VOCABULARY[8:]))
    assert_as_recorded(answers("policy"), RECORD["policy"])
    model = LanguageModel(FOLDER, "policy")
    new, wordless = (model.read([(1, word, 40, 0, 0, 0, 0)], math.inf) for word in (8, 0))
    assert np.array_equal(new.cache, wordless.cache)
    logits = model.ask("actions", new, [0], [(7, 0, 0, 0, 0, 0, 0)], math.inf)[0]
    assert np.isfinite(logits).tolist() == [False] + [True] * len(ACTIONS)


def test_a_later_tgfast_may_have_more_candidates(monkeypatch):
    given = features("synthetic")
    given.definitions[:, ::4] += given.definitions[:, ::4] >= 0
    given.definitions[0, 0] = 0
    monkeypatch.setattr(
        point_definitions, "CONSTRUCTIONS", ("Pole", *point_definitions.CONSTRUCTIONS)
    )
    scores = load_ranker(FOLDER)(given)
    assert scores[1:] == pytest.approx(RECORD["ranker"]["scores"][1:], abs=1e-3)


@pytest.mark.parametrize("search", ["auto", "model"])
def test_the_folder_guides_a_proof(tmp_path, search):
    path = saved(tmp_path, "\n".join(RECORD["needs an auxiliary"]))
    options = ("--models", FOLDER, "--search", search, "--rules", "synthetic", "--json")
    (record,) = run("prove", path, *options).records
    assert record["auxiliaries"]
    check_saved(record)


def test_the_checkpoint_gives_the_network_that_was_exported():
    """So `--begin-with` can use it."""
    state = Checkpoints(FOLDER, "policy", {"vocabulary": VOCABULARY}, {}).load()
    network = new_network(Shape(**state["settings"]["start"]), 0).eval()
    load_weights(network, state["network"], FOLDER)
    assert parity_error(network, load_model(FOLDER, "policy").session) < 1e-3
