"""What the job scripts decide by themselves, which needs no Slurm."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from cli.running import MIDLINE, MISSPELT, saved

SCRIPTS = Path(__file__).parents[2] / "slurm"
TGFAST = Path(sys.executable).with_name("tgfast")
IMPOSSIBLE = (
    "A, B, C = Triangle()\nM = MidPoint(A, B); N = MidPoint(A, C)\n"
    "X = IntersectLineLine(M, N, B, C)\nprove coll(A, M, X)\n"
)


def script(name, folder, command=TGFAST, **settings):
    variables = {f"TGFAST_{key.upper()}": str(value) for key, value in settings.items()}
    environment = {**os.environ, "TGFAST_COMMAND": str(command), **variables}
    line = ["bash", SCRIPTS / name]
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True, text=True)


def results(folder):
    return sorted(path.name for path in (folder / "proofs").glob("[!.]*"))


@pytest.mark.parametrize("name", ["search.sh", "merge.sh", "train.sh"])
def test_each_script_that_requeues_checks_how_often(tmp_path, name):
    done = script(name, tmp_path, requeues="1+1")
    assert (done.returncode, "TGFAST_REQUEUES must be a whole number" in done.stderr) == (2, True)


def test_preemptions_do_not_count_as_requeues(tmp_path, monkeypatch):
    stopped = """echo '{"stopped_by": "SIGUSR1"}'"""
    for name, text in (("srun", stopped), ("scontrol", 'echo "$@" >>calls')):
        saved(tmp_path, f"#!/bin/sh\n{text}", name=name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    monkeypatch.setenv("SLURM_RESTART_COUNT", "5")
    assert [script("search.sh", tmp_path, requeues=2).returncode for _ in range(3)] == [0] * 3
    assert (tmp_path / "calls").read_text() == "requeue 7\n" * 2
    assert not [*tmp_path.glob(".*")]


def test_an_unconstructible_problem_is_a_result_and_bad_input_is_not(tmp_path):
    saved(tmp_path, "problem impossible\n", IMPOSSIBLE, name="a.tg")
    saved(tmp_path, "problem impossible\n", IMPOSSIBLE, MISSPELT, name="b.tg")
    done = script("prove.sh", tmp_path, problems="a.tg:b.tg", search="none")
    assert (done.returncode, results(tmp_path)) == (2, ["0-a.tg.jsonl"]), done.stderr
    assert (
        json.loads((tmp_path / "proofs/0-a.tg.jsonl").read_text())["verdict"] == "unconstructible"
    )
    again = script("prove.sh", tmp_path, command="false", problems="a.tg", search="none")
    assert again.returncode == 0


@pytest.fixture
def prove(tmp_path):
    """Runs the script, and gives what was proved. The command's verdict is its file's text."""
    command = saved(tmp_path, '#!/bin/sh\necho "$2" >>calls; cat "$2"; echo "$@"', name="command")
    command.chmod(0o755)

    def proved(problems="a.tg", **settings):
        calls = saved(tmp_path, name="calls")
        done = script("prove.sh", tmp_path, command, problems=problems, **settings)
        assert done.returncode == 0, done.stderr
        return calls.read_text().split()

    saved(tmp_path, "proved\n", name="a.tg")
    return proved


def verdicts(folder):
    return {name: (folder / "proofs" / name).read_text().split()[0] for name in results(folder)}


def test_a_result_lasts_as_long_as_its_file_options_and_models(prove, tmp_path):
    assert (prove(), prove()) == (["a.tg"], [])
    path = tmp_path / "a.tg"
    status = path.stat()
    path.write_text("edited\n")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (prove(), verdicts(tmp_path)) == (["a.tg"], {"0-a.tg.jsonl": "edited"})
    assert (prove(seed=1), prove(seed=1)) == (["a.tg"], [])
    (models := tmp_path / "my models").mkdir()
    for weights in ("first", "second"):
        saved(models, weights, name="ranker.onnx")
        assert (prove(models=models), prove(models=models)) == (["a.tg"], [])
    assert prove(seed=1) == []
    result = tmp_path / "proofs/0-a.tg.jsonl"
    assert "--seed=1" in result.read_text()
    result.unlink()
    assert prove(seed=1) == ["a.tg"]


def test_no_old_verdict_stays_after_a_failure_or_under_an_old_number(prove, tmp_path):
    prove()
    saved(tmp_path, "edited\n", name="a.tg")
    assert script("prove.sh", tmp_path, command="false", problems="a.tg").returncode == 1
    assert verdicts(tmp_path) == {}
    prove()
    saved(tmp_path, "new\n", name="b.tg")
    assert prove("b.tg:a.tg") == ["b.tg"]
    assert verdicts(tmp_path) == {"0-b.tg.jsonl": "new", "1-a.tg.jsonl": "edited"}


def test_a_result_of_unknown_origin_is_neither_trusted_nor_lost(prove, tmp_path):
    (tmp_path / "proofs").mkdir()
    saved(tmp_path, "mine", name="proofs/0-a.tg.jsonl")
    assert (prove(), verdicts(tmp_path)) == (["a.tg"], {"0-a.tg.jsonl": "proved"})
    assert [path.read_text() for path in tmp_path.glob("proofs/.earlier/*")] == ["mine"]


def test_a_file_that_is_edited_during_its_proof_has_no_result(tmp_path):
    command = saved(tmp_path, '#!/bin/sh\necho proved; echo more >>"$2"', name="command")
    command.chmod(0o755)
    done = script("prove.sh", tmp_path, command, problems=saved(tmp_path, MIDLINE))
    assert (done.returncode, results(tmp_path), "was edited" in done.stderr) == (1, [], True)


def test_a_conditional_verdict_is_a_result(tmp_path):
    text = """#!/bin/sh\necho '{"verdict": "conditional"}'; exit 1"""
    (command := saved(tmp_path, text, name="command")).chmod(0o755)
    done = script("prove.sh", tmp_path, command, problems=saved(tmp_path, MIDLINE, name="a.tg"))
    assert (done.returncode, results(tmp_path)) == (0, ["0-a.tg.jsonl"])


def test_a_command_that_fails_without_a_word_has_no_result(tmp_path):
    done = script("prove.sh", tmp_path, command="false", problems="a.tg")
    assert (done.returncode, results(tmp_path)) == (1, [])


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_a_full_disk_leaves_no_result(tmp_path):
    (tmp_path / "proofs").mkdir()
    (tmp_path / "proofs/.0-a.tg.jsonl").symlink_to("/dev/full")
    done = script("prove.sh", tmp_path, command="echo", problems="a.tg")
    assert (done.returncode, results(tmp_path)) == (2, [])


def test_a_folder_stands_for_the_files_that_prove_would_read(tmp_path):
    (folder := tmp_path / "cases").mkdir()
    for name in ("a.tg", "a.tg~", "a.BAK", "#a.tg#", ".a.tg", "README.md", "Thumbs.db"):
        saved(folder, MIDLINE, name=name)
    (folder / "b.tg").write_text(MIDLINE, encoding="utf-16")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (folder / encoding).write_text("# notes\r\n\r\n", encoding=encoding)
    assert script("prove.sh", tmp_path, command="echo", problems=folder).returncode == 0
    assert results(tmp_path) == ["0-a.tg.jsonl", "1-b.tg.jsonl"]
