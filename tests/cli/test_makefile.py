"""The Makefile's own logic, in a copy where stand-ins take the place of the slow set-up."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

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


def test_a_problem_path_stays_text(project):
    command = project / ".venv/bin/tgfast"
    command.parent.mkdir(parents=True)
    command.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    command.chmod(0o755)
    path = 'my $(shell echo made) `echo run` $HOME; it\'s "#1" *.tg'
    arguments = (f"PROBLEM={path}", "ARGS=--name 'two words'")
    done = make(project, "--assume-old=build/installed.stamp", "prove", *arguments)
    assert done.stdout.splitlines() == ["prove", "--name", "two words", "--", path]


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
