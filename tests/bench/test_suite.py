import json
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from cli.running import ENDLESS, MIDLINE, run, saved
from geogebra import drawings

from benchmarks.meter import meter
from benchmarks.scaling import random_figure
from benchmarks.sections import SECTIONS, main
from tgfast.cli.bench.tables import duration, table
from tgfast.figure import holds
from tgfast.prover import pipeline


@pytest.fixture
def sets(tmp_path):
    """A miniature of the outside sets."""
    for name in ("imo_ag_30", "jgex_ag_231", "larger_imo_eval", "imo_2024_2025"):
        saved(tmp_path, MIDLINE, name=f"{name}.txt")
    for folder, text in (("tong_cases", MIDLINE), ("weakened", ENDLESS)):
        (tmp_path / folder).mkdir()
        saved(tmp_path / folder, text)
    steps = f"{drawings.TRIANGLE}; M = Midpoint(A, B) @ 3, 0; a = Prove(AreCollinear[A, M, B])"
    for folder in (tmp_path / "geogebra" / name for name in ("prove", "journal")):
        folder.mkdir(parents=True)
        drawings.saved(folder, steps)
    (tmp_path / "english").mkdir()
    text = "Let ABC be a triangle. Let M be the midpoint of BC. Prove that MB = MC."
    statement = {"id": "midpoint", "text": text, "kind": "equality", "flags": []}
    saved(tmp_path / "english", json.dumps(statement), name="statements.jsonl")
    (tmp_path / "starts").symlink_to(Path(__file__).parents[2] / "data" / "starts")
    return tmp_path


def measure(sets, *options):
    places = ("--benchmarks", sets, "--problems", sets / "tong_cases")
    return run(*places, "--first", 1, "--time-limit", 0.2, *options, main=main)


def test_every_section_runs(sets):
    status, out, err = measure(sets)
    assert (status, err) == (0, "")
    assert out.startswith("A trial")
    assert out.count("\n## ") == len(SECTIONS)


def test_an_unknown_section_is_refused(sets):
    status, out, err = measure(sets, "--only", "imo,nothing")
    assert (status, out) == (2, "")
    assert "`nothing` is none of the sections" in err


def test_a_proof_of_a_weakened_problem_fails_the_run(sets):
    saved(sets / "weakened", MIDLINE)
    status, _, err = measure(sets, "--only", "weakened", "--time-limit", 60)
    assert status == 1
    assert "midline: UNSOUND" in err


def test_a_rejection_in_any_section_fails_the_run(sets, monkeypatch):
    real = pipeline.prove
    monkeypatch.setattr(
        pipeline, "prove", lambda each, **how: replace(real(each, **how), rejected=1)
    )
    status, _, err = measure(sets, "--only", "imo")
    assert status == 1
    assert "REJECTED" in err


def test_absent_sets_skip_only_their_sections(sets):
    status, out, err = measure(sets, "--benchmarks", sets / "absent", "--only", "imo,own,search")
    assert (status, out.count("## ")) == (2, 1)
    assert "skipped imo, search" in err
    assert "BENCHMARKS=DIR" in err


def test_a_random_figure_is_true_and_extends_a_smaller_one():
    (small, _), (large, figure) = random_figure(15, seed=3), random_figure(30, seed=3)
    assert len(figure.points) == 30
    assert large.actions[: len(small.actions)] == small.actions
    assert all(holds(fact, figure.points) for fact in figure.hypotheses)


def test_the_meter_reads_the_memory_of_the_command_alone():
    idle = meter(sys.executable, "-c", "print('done')")
    busy = meter(sys.executable, "-c", "held = b'x' * 100_000_000")
    assert (idle.status, idle.output) == (0, "done\n")
    assert idle.peak_bytes < 60e6 < 100e6 < busy.peak_bytes < 160e6


def test_tables_line_up():
    rows = [("a|b", duration(0.00123)), ("c", duration(45.67))]
    assert table(("set", "time"), rows).splitlines() == [
        "| set  | time    |",
        "| ---- | ------- |",
        r"| a\|b | 1.23 ms |",
        "| c    | 45.7 s  |",
    ]
