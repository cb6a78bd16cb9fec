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


def test_an_unconstructible_problem_is_a_result_and_bad_input_is_not(tmp_path):
    saved(tmp_path, "problem impossible\n", IMPOSSIBLE, name="a.tg")
    saved(tmp_path, "problem impossible\n", IMPOSSIBLE, MISSPELT, name="b.tg")
    done = script("prove.sh", tmp_path, problems="a.tg:b.tg", search="none")
    assert (done.returncode, results(tmp_path)) == (2, ["0-a.tg.jsonl"]), done.stderr
    assert (
        json.loads((tmp_path / "proofs/0-a.tg.jsonl").read_text())["verdict"] == "unconstructible"
    )
    assert script("prove.sh", tmp_path, command="false", problems="a.tg").returncode == 0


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
