"""The Makefile's own logic, in a copy where stand-ins take the place of the slow set-up."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ODD_PATH = 'my $(shell echo made) `echo run` $HOME; it\'s "#1" *.tg'

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


@pytest.fixture
def project(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "setup.py").touch()
    return tmp_path


def make(project, *arguments):
    environment = {"PATH": os.environ["PATH"]}  # nothing of the make that runs these tests
    command = ["make", *arguments]
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def make_installed(project, *arguments):
    """The command prints its arguments, one to a line."""
    command = project / ".venv/bin/tgfast"
    command.parent.mkdir(parents=True, exist_ok=True)
    command.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    command.chmod(0o755)
    stamps = ("build/installed.stamp", ".venv/stamps/mpi")
    return make(project, *(f"--assume-old={stamp}" for stamp in stamps), *arguments)


def test_a_problem_path_stays_text(project):
    done = make_installed(project, "prove", f"PROBLEM={ODD_PATH}", "ARGS=--name 'two words'")
    assert done.stdout.splitlines() == ["prove", "--name", "two words", "--", ODD_PATH]


def test_propose_searches_unless_there_is_a_store(project):
    arguments = ("propose", f"STORE={ODD_PATH}", f"SHEET={ODD_PATH}.html", "ARGS=--top 3")
    line = ["propose", f"--out={ODD_PATH}.html", "--top", "3"]
    assert make_installed(project, *arguments).stdout.splitlines() == line
    (project / ODD_PATH).touch()
    assert make_installed(project, *arguments).stdout.splitlines() == [*line, "--", ODD_PATH]


def test_clean_removes_only_what_a_build_makes(project):
    kept = ["build/fuzz/native/crash", "build/store.h5", "dist/notes", "sheet.html", "run/run.json"]
    made = ["build/c/kernels/a.c", "build/kernels.stamp", "dist/tgfast-0.1.0.tar.gz"]
    sources = [f"{name}/a.py" for name in ("tgfast", "kernels", "models", "mpi", "tests")]
    for name in kept + made + sources:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).touch()
    assert make(project, "clean").returncode == 0
    assert [name for name in kept + made if (project / name).exists()] == kept


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["prove"], "name a problem"),
        (["install", "PYTHON=./absent"], "`./absent` is missing, or is older than Python 3.11"),
        (
            ["install", f"PYTHON={sys.executable}", "CC=./absent"],
            "C compiler `./absent` is missing",
        ),
    ],
)
def test_what_is_missing_is_named_before_any_set_up(project, arguments, complaint):
    done = make(project, *arguments)
    assert done.returncode != 0
    assert complaint in done.stderr
    assert not (project / ".venv").exists()


def test_the_choice_of_mpi_lasts_until_another_is_typed(project):
    python = project / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\necho "$@" >&2\n')
    python.chmod(0o755)
    (project / ".venv/stamps").mkdir()
    (project / ".venv/stamps/venv").touch()

    def set_up(*choice):
        return make(project, ".venv/stamps/mpi", *choice).stderr

    assert "requirements.py mpi" in set_up()
    assert "--yes mpich" in set_up("MPI=system")
    assert set_up() == set_up("MPI=system") == ""
    assert "requirements.py mpi" in set_up("MPI=mpich")
