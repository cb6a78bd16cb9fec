import io
import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from cli.running import ENDLESS, FALSE, MIDLINE, MISSPELT, run, run_process, saved
from loky import cpu_count

from tgfast.prover import pipeline, shortening
from tgfast.prover.result import Result
from tgfast.report import text
from tgfast.system import progress

BUTTERFLY = Path(__file__).parents[2] / "data" / "problems" / "butterfly.tg"


def test_a_proof_goes_to_standard_output(tmp_path):
    status, out, err = run("prove", saved(tmp_path, MIDLINE))
    assert (status, err) == (0, "")
    assert out.startswith("midline: proved")
    assert "Prove that" in " ".join(out.split())
    assert "BC ∥ MN, as required" in " ".join(out.split())


def test_json_has_every_promised_key(tmp_path):
    records = run("prove", saved(tmp_path, MIDLINE, FALSE, MISSPELT), "--json").records
    keys = {"name", "verdict", "message", "holds_in", "conditions", "rejected", "seconds"}
    keys |= {"deduction_seconds", "points", "auxiliaries", "goals", "steps"}
    assert [keys - record.keys() for record in records] == [set()] * 3
    proof = records[0]
    assert proof["points"].keys() == set("ABCMN")
    assert proof["goals"] == [proof["steps"][-1]["fact"]] == ["para M N B C"]
    assert all(step.keys() >= {"fact", "rule", "from"} for step in proof["steps"])


@pytest.mark.parametrize(
    ("texts", "status"),
    [((MIDLINE,), 0), ((MIDLINE, FALSE), 1), ((ENDLESS,), 1), ((MISSPELT, FALSE, MIDLINE), 2)],
)
def test_the_worst_outcome_is_the_exit_status(tmp_path, texts, status):
    assert run("prove", saved(tmp_path, *texts), "--search", "none").status == status


def test_bad_problems_and_files_do_not_stop_the_others(tmp_path):
    files = (tmp_path / "absent.tg", saved(tmp_path, MISSPELT, MIDLINE))
    outcome = run("prove", *files, "--json")
    verdicts = [(record["name"], record["verdict"]) for record in outcome.records]
    assert verdicts == [("absent", "invalid"), ("misspelt", "invalid"), ("midline", "proved")]
    assert "3 problems: 1 proved, 2 invalid" in outcome.err


def test_an_internal_error_is_called_a_bug_and_does_not_stop_the_others(tmp_path, monkeypatch):
    real = pipeline.prove
    monkeypatch.setattr(
        pipeline, "prove", lambda each, **how: 1 / 0 if each.name == "false" else real(each, **how)
    )
    outcome = run("prove", saved(tmp_path, FALSE, MIDLINE), "--json")
    assert [record["verdict"] for record in outcome.records] == ["unproved", "proved"]
    assert outcome.status == 1
    assert "ZeroDivisionError" in outcome.err
    assert "a bug" in outcome.err


def test_a_failure_is_not_told_by_its_words(tmp_path, monkeypatch):
    result = Result(name="midline", verdict="unproved", message="the work was cut short")
    monkeypatch.setattr(pipeline, "prove", lambda each, **how: result)
    assert run("prove", saved(tmp_path, MIDLINE), "--json").err == ""


def test_a_rejection_is_loud_even_beside_a_proof(tmp_path, monkeypatch):
    real = pipeline.prove
    monkeypatch.setattr(
        pipeline, "prove", lambda each, **how: replace(real(each, **how), rejected=2)
    )
    status, out, err = run("prove", saved(tmp_path, MIDLINE))
    assert status == 1
    assert "REJECTED 2" in out
    assert "REJECTED 2" in err


def test_options_reach_the_prover(tmp_path, monkeypatch):
    keys = ("time_limit", "seed", "workers", "rules", "search", "ignore_auxiliaries")

    def echo(each, **how):
        return Result(name="", verdict="unproved", message=json.dumps([how[key] for key in keys]))

    def echoed(*options):
        (record,) = run("prove", saved(tmp_path, MIDLINE), "--json", *options).records
        return json.loads(record["message"])

    monkeypatch.setattr(pipeline, "prove", echo)
    assert echoed() == [60, 0, cpu_count(), "auto", "auto", False]
    options = "--time-limit 2.5 --seed 7 --workers 3 --rules full --search none"
    assert echoed(*options.split(), "--ignore-auxiliaries") == [2.5, 7, 3, "full", "none", True]


def test_a_name_selects_its_problem(tmp_path):
    outcome = run("prove", saved(tmp_path, MISSPELT, MIDLINE), "--name", "midline", "--json")
    assert (outcome.status, len(outcome.records)) == (0, 1)


@pytest.mark.parametrize(
    ("name", "offer"),
    [
        ("midlien", "near matches: `midline`"),
        ("LINE", "near matches: `midline`"),
        ("zzz", "the names are `midline`, `false`"),
    ],
)
def test_an_unknown_name_lists_others(tmp_path, name, offer):
    status, out, err = run("prove", saved(tmp_path, MIDLINE, FALSE), "--name", name)
    assert (status, out) == (2, "")
    assert offer in err


def test_a_missing_file_is_not_blamed_on_the_name(tmp_path):
    assert "cannot read" in run("prove", tmp_path / "absent.tg", "--name", "midline").err


def test_a_folder_stands_for_its_problem_files(tmp_path):
    files = {"b.tg": FALSE, "a.tg": MIDLINE, "c.tg": "# to come\n", "README.md": "Hi", ".x": "Hi"}
    for name, content in files.items():
        saved(tmp_path, content, name=name)
    records = run("prove", tmp_path, "--json").records
    assert [record["name"] for record in records] == ["midline", "false"]


def test_an_empty_folder_is_bad_input(tmp_path):
    status, out, _ = run("prove", tmp_path)
    assert status == 2
    assert "holds no problem file" in out


@pytest.mark.parametrize(("quota", "cores"), [("150000 100000", 2), ("max 100000", 8)])
def test_a_container_quota_limits_the_cores(tmp_path, monkeypatch, quota, cores):
    file, exists = saved(tmp_path, quota, name="cpu.max"), os.path.exists
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: "cpu.max" in str(path) or exists(path))
    monkeypatch.setattr("loky.backend.context.open", lambda _: file.open(), raising=False)
    assert cpu_count() == cores


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_shown_only_on_a_terminal(monkeypatch, is_terminal):
    class Stream(io.StringIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setattr("sys.stderr", stream := Stream())
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setattr(progress, "_PAUSE", 0)
    with progress.Progress(2) as bar:
        bar.begin("midline")
        bar.show_tries(1234)
    assert ("midline: 1,234 tries" in stream.getvalue()) == is_terminal


def test_the_default_is_a_solution_and_the_derivation_is_an_option(tmp_path):
    file = saved(tmp_path, MIDLINE)
    solution, derivation = run("prove", file).out, run("prove", file, "--derivation").out
    assert "\nSolution\n" in solution
    assert "[given]" not in solution
    assert "M is the midpoint of AB" in derivation.partition("[given]")[0].partition("Proof")[2]
    assert max(map(len, solution.splitlines())) <= 100


def test_json_is_shortened_only_on_request(tmp_path):
    first, short = (run("prove", BUTTERFLY, "--json", *more) for more in ([], ["--shorten"]))
    assert first.records[0].keys() == short.records[0].keys()
    assert len(short.records[0]["steps"]) < len(first.records[0]["steps"])
    assert run("check", saved(tmp_path, short.out, name="proof.jsonl")).status == 0


def test_shortening_gets_what_is_left_of_the_time_limit(tmp_path, monkeypatch):
    real = pipeline.prove
    monkeypatch.setattr(
        pipeline, "prove", lambda each, **how: replace(real(each, **how), seconds=3)
    )
    monkeypatch.setattr(
        shortening, "shorten", lambda result, left, rules: replace(result, message=f"{left} s left")
    )
    assert "2.0 s left" in run("prove", saved(tmp_path, MIDLINE), "--time-limit", 5).out


@pytest.mark.parametrize(
    ("module", "name", "shown"),
    [(text, "write_solution", "[given]"), (shortening, "shorten", "Solution")],
)
def test_a_fault_after_the_proof_does_not_lose_it(tmp_path, monkeypatch, module, name, shown):
    monkeypatch.setattr(module, name, lambda *arguments: 1 / 0)
    status, out, err = run("prove", saved(tmp_path, MIDLINE))
    assert status == 0
    assert out.startswith("midline: proved")
    assert shown in out
    assert "ZeroDivisionError" in err
    assert "a bug" in err


@pytest.mark.parametrize(("name", "start"), [("new/out.html", "<html"), ("out.tex", "\\document")])
def test_a_report_has_every_problem(tmp_path, name, start):
    status, out, _ = run("prove", saved(tmp_path, MIDLINE, FALSE), "--report", tmp_path / name)
    page = (tmp_path / name).read_text()
    assert (status, "Solution" in out) == (1, True)
    assert all(word in page for word in (start, "midline", "false"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.pdf", "must end in .html or .tex"),
        ("folder.html", "it is a folder"),
        ("problems.tex/out.html", "is not a folder"),
        ("problems.tex", "one of the inputs"),
    ],
)
def test_a_bad_place_for_the_report_is_refused_before_proving(tmp_path, name, cause):
    (tmp_path / "folder.html").mkdir()
    file = saved(tmp_path, MIDLINE, name="problems.tex")
    status, out, err = run("prove", file, "--report", tmp_path / name)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_folder_that_cannot_be_written_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda *arguments: False)  # root may write anywhere
    status, out, err = run("prove", saved(tmp_path, MIDLINE), "--report", tmp_path / "out.html")
    assert (status, out) == (2, "")
    assert "does not allow it" in err


def test_json_and_derivation_exclude_each_other(tmp_path):
    assert run("prove", saved(tmp_path, MIDLINE), "--json", "--derivation")[:2] == (2, "")


def test_a_circles_name_is_spelt_out_where_the_output_lacks_greek():
    out = run_process("prove", BUTTERFLY, PYTHONIOENCODING="ascii").out
    assert "omega" in out
    assert "\\u" not in out


@pytest.mark.parametrize("command", ["prove", "facts"])
def test_a_files_name_cannot_steer_the_terminal(tmp_path, command):
    file = saved(tmp_path, "M = MidPiont(A, B)\n", name="red\x1b[31m.tg")
    _, out, err = run(command, file)
    assert "red\\x1b" in out + err
    assert "\x1b" not in out + err
