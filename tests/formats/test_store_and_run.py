"""A store, a run's folder and an action prior in format 1, which every later version must open.

They stand for the files that users have, so they are never made again. `store_1.json` and
`run_1.json` say what the first two hold.
"""

import json
import shutil
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import pytest
from cli.running import run

from tgfast import prove
from tgfast.search.prior import read_prior
from tgfast.store.layout import ALL_KEYS
from tgfast.store.reading import Store
from tgfast.store.runs import RunFolder, files_of
from tgfast.store.sampling import select
from tgfast.store.statistics import statistics_of
from tgfast.store.vocabulary import ACTIONS, SYMMETRIES

HERE = Path(__file__).parent
SOURCES = ("store_1.h5", "run_1")


def described(stored):
    (configuration, goal), problem = stored, stored.problem()
    return {
        "name": stored.name,
        "context": "; ".join(map(str, problem.actions)),
        "goal": str(problem.goals[0]),
        "auxiliaries": "; ".join(map(str, problem.auxiliaries)),
        "measures": [configuration.auxiliary_steps, configuration.new_facts, goal.trace_length],
        "symmetry": SYMMETRIES[goal.symmetry],
        "figure": digest(configuration.figure),
    }


def digest(data):
    return sha256(data).hexdigest()[:16]


def content(source):
    (path,) = files_of([source])
    with Store(path) as store:
        ((batch, paths),), header = store.slices([ALL_KEYS]), store.header()
        columns = (batch["configurations/key"], *paths, header.least_states)
        return {
            "totals": json.loads(json.dumps(asdict(statistics_of(source)))),
            "streams": [[*stream, *effort] for stream, effort in header.efforts.items()],
            "keys": [digest(column.tobytes()) for column in columns],
            "resume": digest(header.resume.encode()),
            "problems": [described(each) for each in select(store, with_open=True)],
        }


def expected(name):
    return json.loads((HERE / name).with_suffix(".json").read_text())


@pytest.mark.parametrize("name", SOURCES)
def test_all_that_it_holds_is_read_as_it_was(name):
    found, wanted = content(HERE / name), expected(name)
    found["totals"] = {key: found["totals"][key] for key in wanted["totals"]}  # more may come
    assert found == wanted


def test_the_stored_problems_are_still_proved():
    with Store(HERE / "store_1.h5") as store:
        results = [prove(each.problem(), search="none") for each in select(store)]
    assert [each.verdict for each in results] == ["proved"] * 17


def test_the_run_resumes_and_merges_with_the_store(tmp_path):
    folder, before = shutil.copytree(HERE / "run_1", tmp_path / "run"), expected("run_1")
    paths = before["totals"]["paths"] + 5
    (outcome,) = run("search", "--out", folder, "--paths", paths, "--json").records
    assert (outcome["paths"], outcome["new_paths"]) == (paths, 5)
    assert json.loads(RunFolder(folder).stream(0).checkpoint().resume)["walks"] == paths

    both = tmp_path / "both.h5"
    assert run("merge", folder, HERE / "store_1.h5", "--out", both, "--no-filters").status == 0
    assert statistics_of(both).paths == paths + expected("store_1.h5")["totals"]["paths"]
    with Store(both) as store:
        names = {each.name for each in select(store, with_open=True)}
    assert names >= {each["name"] for name in SOURCES for each in expected(name)["problems"]}


def test_the_prior_weighs_what_it_counts():
    weights = read_prior((HERE / "prior_1.json").read_text())
    heaviest = [int(place[0]) for place in (weights == weights.max()).nonzero()]
    assert heaviest == [2, 1, ACTIONS.index("Foot"), 0]
