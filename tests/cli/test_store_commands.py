"""`search`, `merge`, `stats` and `export`, in one process."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from cli.running import COMMAND, MIDLINE, MISSPELT, run, saved

from benchmarks.jobs import content_of
from tgfast.language import write_problem
from tgfast.store.header import Header
from tgfast.store.reading import Store
from tgfast.store.records import Harvest
from tgfast.store.sampling import select
from tgfast.store.writer import write_harvests

PATHS = 40
KEYS = {"paths", "states", "configurations", "problems", "symmetric_problems", "cpu_seconds"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    assert run("search", "--out", folder, "--paths", PATHS, "--seed", 1).status == 0
    return folder


@pytest.fixture
def store():
    """A real one, whose problems do not change when the search is tuned."""
    return Path(__file__).parents[1] / "formats" / "store_1.h5"


def stats(source):
    return run("stats", source, "--json").records[0]


def test_a_run_is_reproduced_whatever_its_shards_and_pauses(folder, tmp_path):
    run("search", "--out", tmp_path, "--paths", 11, "--seed", 1, "--shard-seconds", 0.001)
    for new in (PATHS - 11, 0):
        (outcome,) = run("search", "--out", tmp_path, "--paths", PATHS, "--json").records
        assert (outcome["paths"], outcome["new_paths"]) == (PATHS, new)
    assert content_of(tmp_path) == content_of(folder)


def test_seconds_end_a_search(tmp_path):
    status, out, _ = run("search", "--out", tmp_path, "--seconds", 0.1, "--symmetry", "rotation")
    assert (status, out.endswith("stopped by --seconds\n")) == (0, True)
    assert stats(tmp_path)["runs"][0]["symmetry"] == "rotation"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--seed 2", "seed is 1, not 2"),
        ("--symmetry none --max-actions 9", 'symmetry is "mirror", not "none"; max_actions is 28'),
        ("--no-buffer", "use_buffer is true, not false"),
    ],
)
def test_other_settings_are_refused_by_name(folder, options, complaint):
    status, _, err = run("search", "--out", folder, "--paths", 2 * PATHS, *options.split())
    assert (status, complaint in err) == (2, True)
    assert stats(folder)["paths"] == PATHS


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"seed": 1', '"seed": 2', "with other settings than run.json has now"),
        ("mirror", "miror", "settings that cannot be used: the symmetry is one of"),
        ('"seed"', '"sead"', "settings that this tgfast does not know"),
    ],
)
def test_edited_settings_are_refused(folder, tmp_path, old, new, complaint):
    description = shutil.copytree(folder, tmp_path / "run") / "run.json"
    description.write_text(description.read_text().replace(old, new))
    status, _, err = run("search", "--out", description.parent, "--paths", PATHS + 1)
    assert (status, complaint in err) == (2, True), err


def test_a_prior_is_the_same_however_it_was_saved(store, tmp_path):
    prior, again = store.with_name("prior_1.json"), tmp_path / "again.json"
    again.write_text(prior.read_text(), encoding="utf-8-sig", newline="\r\n")
    for paths, path in enumerate((prior, again), 1):
        assert run("search", "--out", tmp_path, "--paths", paths, "--prior", path).status == 0


def test_a_signal_leaves_no_temporary_store(folder, tmp_path):
    code = (
        "import signal, sys; from tgfast.cli.main import main; from tgfast.store import reading;"
        "header = reading.Store.header;"
        "reading.Store.header = lambda store: signal.raise_signal(15) or header(store);"
        "sys.exit(main())"
    )
    line = [sys.executable, "-c", code, "stats", folder]
    done = subprocess.run(line, env={**os.environ, "TMPDIR": str(tmp_path)}, capture_output=True)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (143, b"", [])


def test_a_terminal_gets_the_outcome_alone(tmp_path):
    """Open MPI gives each rank one, wherever its own output goes."""
    ours, theirs = os.openpty()
    line = [*COMMAND, "search", "--out", tmp_path, "--paths", "1", "--json"]
    variables = {name: text for name, text in os.environ.items() if "HIGHLIGHTING" not in name}
    with open(ours, "rb", buffering=0) as terminal, open(theirs, "wb") as output:
        subprocess.run(line, stdout=output, env=variables, check=True)
        output.write(b"END")
        output.flush()
        printed = b""
        while not printed.endswith(b"END"):
            printed += terminal.read(1000)
    assert json.loads(printed.removesuffix(b"END"))["paths"] == 1


def test_a_search_starts_from_the_users_figure(tmp_path):
    start = saved(tmp_path, "A, B, C = Triangle()\nI = InCenter(A, B, C)\n")
    assert run("search", "--out", tmp_path / "run", "--paths", 3, "--start", start).status == 0
    assert "InCenter" in stats(tmp_path / "run")["runs"][0]["start"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("search --out bad.tg --paths 1", "bad.tg: it is a file"),
        ("search --out run --paths 1 --start bad.tg", "MidPiont"),
        ("search --out run --paths 1 --start two.tg", "several problems"),
        ("search --out run --paths 1 --prior absent", "cannot read absent"),
        ("search --out run --paths 1 --prior bad.tg", "prior"),
        ("search --out run --prior bad.tg --no-prior", "contradict"),
        ("search --out run --paths 0", "not a whole number"),
        ("search --out= --paths 1", "the name is empty"),
        ("search --out bad.tg/run --paths 1", "Not a directory"),
        ("merge . --out new/", "the name of a folder"),
        ("merge . --out -", "standard output"),
        ("merge . --out /dev/null", "not a plain file"),
        ("prior two.tg -o two.tg", "one of the inputs"),
        ("prior two.tg -o new/", "the name of a folder"),
        ("prove two.tg --report new.html/", "the name of a folder"),
        ("prove two.tg --models=", "the name is empty"),
        ("stats bad.tg --plots=", "the name is empty"),
        ("train bad.tg --out=", "the name is empty"),
        ("merge . --out bad.tg/store.h5", "bad.tg is not a folder"),
        ("merge absent --out store.h5", "no file or folder absent"),
        ("merge . --out store.h5", "not the folder of a run"),
        ("merge . --out store.h5 --exclude bad.tg", "cannot exclude misspelt"),
        ("stats bad.tg", "bad.tg is not a tgfast problem store"),
        ("export .", "is a folder"),
    ],
)
def test_bad_input(tmp_path, monkeypatch, line, complaint):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, MISSPELT, name="bad.tg")
    saved(tmp_path, MIDLINE, MIDLINE.replace("midline", "again"), name="two.tg")
    status, out, err = run(*line.split())
    assert (status, out, complaint in err) == (2, "", True), err
    assert not [*tmp_path.glob("*/run.json"), *tmp_path.glob("*.h5*")]


def test_one_process_needs_no_mpi_and_proving_no_h5py(tmp_path):
    code = (
        "import sys; sys.modules['mpi4py'] = None; from tgfast.cli.main import main;"
        "assert main(['prove', sys.argv[1]]) == 0 and 'h5py' not in sys.modules;"
        "sys.exit(main(['search', '--paths', '1', '--out', sys.argv[2]]))"
    )
    line = [sys.executable, "-c", code, saved(tmp_path, MIDLINE), tmp_path]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_stats_of_a_run_and_of_its_store(folder, store, tmp_path):
    assert run("merge", folder, store, "--out", folder / "both.h5").status == 0
    assert run("merge", folder, store, "--out", folder / "all.h5", "--no-filters").status == 0
    before, after = stats(folder / "all.h5"), stats(folder / "both.h5")
    assert all(before[key] >= after[key] > 0 for key in KEYS)
    assert after["paths"] == stats(folder)["paths"] + stats(store)["paths"]
    counts = [each["problems"] + each["open_problems"] for each in (before, after)]
    assert counts[0] - counts[1] == sum(after["dropped"].values()) > 0
    status, out, _ = run("stats", store, "--plots", tmp_path)
    assert (status, "auxiliary steps" in out) == (0, True)
    assert [path.read_bytes()[1:4] for path in tmp_path.iterdir()] == [b"PNG"] * 2


@pytest.mark.parametrize("language", ["tg", "ag"])
def test_prove_reads_what_is_exported(store, tmp_path, language):
    exported = run("export", store, "--format", language, "--sample", 12)
    assert exported.status == 0
    assert "cannot say all of 12" in exported.err if language == "ag" else not exported.err
    line = ("prove", saved(tmp_path, exported.out), "--json", "--search=none", "--rules=synthetic")
    results = run(*line).records
    assert [each["verdict"] for each in results] == ["proved"] * 12
    assert {each["verdict"] for each in run(*line, "--ignore-auxiliaries").records} == {"unproved"}
    records = run("export", store, "--format", "jsonl", "--sample", 12).records
    assert [each["name"] for each in records] == [each["name"] for each in results]


def test_only_checked_problems_are_exported_unless_marked_open(store, tmp_path):
    with Store(store) as opened:
        (stored,) = select(opened, 1)
    good = stored.configuration._replace(goals=(stored.goal,))
    bare = good._replace(actions=good.actions[: 5 * good.context_length], auxiliary_steps=0)
    harvest = Harvest(0, True, [], [good, bare, bare._replace(is_open=True)])
    write_harvests(path := tmp_path / "store.h5", [harvest], Header())

    outcome = run("export", path, "--format", "jsonl")
    assert (outcome.status, [each["name"] for each in outcome.records]) == (1, [stored.name])
    assert re.search("is left out: .* unproved.* this is a bug", outcome.err)
    for language in ("tg", "ag"):
        out = run("export", path, "--format", language, "--open").out
        assert out.count("# OPEN") == 1
        results = run("prove", saved(tmp_path, out), "--json", "--search=none", "--rules=synthetic")
        verdicts = {each["name"].split("_")[0]: each["verdict"] for each in results.records}
        assert verdicts == {"tg": "proved", "open": "unproved"}


def test_excluded_problems_go_whatever_their_points_are_called(store, tmp_path):
    with Store(store) as opened:
        chosen, everything = list(select(opened, 5)), {each.name for each in select(opened)}
    texts = [
        write_problem(replace(each.problem(), auxiliaries=(), coordinates={}), "tg")
        for each in chosen
    ]
    renamed = re.sub(
        r"([A-Z])([0-9]?)(?![a-z])", lambda p: f"Q{99 - ord(p[1])}{p[2]}", "".join(texts)
    )
    fewer = tmp_path / "fewer.h5"
    excluded = saved(tmp_path, renamed, "problem square\nA, B, C, D = Square()\nprove perp(AC, BD)")
    status, _, err = run("merge", store, "--out", fewer, "--no-filters", "--exclude", excluded)
    assert (status, "1 of the problems to exclude cannot be said" in err) == (0, True), err
    with Store(fewer) as opened:
        left = {each.name for each in select(opened)}
    assert left.isdisjoint(each.name for each in chosen)
    assert len(left) > len(everything) / 2
