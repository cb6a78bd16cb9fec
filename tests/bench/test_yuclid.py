import pytest
from cli.running import ENDLESS, FALSE, MIDLINE, run, saved

from tgfast.cli.bench import yuclid
from tgfast.cli.bench.comparison import Comparison, compare
from tgfast.cli.bench.yuclid import Run, Yuclid, find_yuclid
from tgfast.language import parse_problems
from tgfast.proof.rule_sets import SYNTHETIC


def stand_in(folder, script):
    program = saved(folder, f"#!/bin/sh\n{script}\n", name="yuclid")
    program.chmod(0o755)
    return str(program)


@pytest.mark.parametrize(
    ("script", "timeout", "outcome"),
    [
        ("echo a proof", 60, "proved"),
        ("exit 0", 60, "failed"),
        ("echo an error; exit 1", 60, "failed"),
        ("exit 2", 60, "unproved"),
        ("exec sleep 600", 0.05, "timed out"),
    ],
)
def test_only_a_printed_proof_is_a_solve(tmp_path, script, timeout, outcome):
    assert Yuclid(stand_in(tmp_path, script), "full").run(tmp_path, timeout).outcome == outcome


@pytest.mark.parametrize(("rules", "disabled"), [("synthetic", 4), ("full", 0)])
def test_each_rule_set_has_its_flags(tmp_path, rules, disabled):
    Yuclid(stand_in(tmp_path, 'echo "$@" > "$0.arguments"'), rules).run(tmp_path, 60)
    assert (tmp_path / "yuclid.arguments").read_text().count("--disable") == disabled


def test_start_up_is_subtracted_from_each_run():
    comparison = Comparison("full", yuclid_start_up_seconds=1)
    comparison.add(Run("proved", 0.5), Run("unproved", 4))
    comparison.add(Run("proved", 0.5), Run("proved", 8))
    assert (comparison.solved, comparison.yuclid_solved, comparison.ratio) == (2, 1, 10)


@pytest.mark.parametrize(
    ("script", "left_out"), [("exit 2", ["false"]), ("exit 1", ["midline", "false"])]
)
def test_what_one_side_cannot_run_counts_for_neither(tmp_path, script, left_out):
    entries = parse_problems(MIDLINE + FALSE)
    comparison = compare(entries, SYNTHETIC, stand_in(tmp_path, script), seed=0, timeout=60)
    assert comparison.left_out == left_out
    assert comparison.solved == comparison.compared == 2 - len(left_out)


def test_bench_does_without_yuclid(tmp_path, monkeypatch):
    monkeypatch.setattr(yuclid, "find_yuclid", lambda: None)
    outcome = run("bench", saved(tmp_path, MIDLINE), "--json")
    assert (outcome.status, outcome.records[0]["yuclid"]) == (0, [])
    assert "Yuclid is not installed" in outcome.err


@pytest.mark.skipif(not find_yuclid(), reason="Yuclid is not installed")
def test_the_real_yuclid_reads_our_files(tmp_path):
    saved(tmp_path, MIDLINE)
    saved(tmp_path, ENDLESS, name="open.txt")
    (record,) = run("bench", tmp_path, "--search", "none", "--json").records
    keys = ("rules", "compared", "solved", "yuclid_solved")
    counts = [[each[key] for key in keys] for each in record["yuclid"]]
    assert counts == [["synthetic", 2, 1, 1], ["full", 2, 1, 1]]
