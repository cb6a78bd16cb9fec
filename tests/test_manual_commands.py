"""The manual's commands. Those in `sh` blocks are run; `bash` marks blocks that are too slow."""

import importlib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from argparse_dataclass import ArgumentParser
from pages import PAGES, ROOT, blocks

from tgfast.cli.main import COMMANDS

WITH_COMMANDS = [page for page in PAGES if blocks(page, "sh")]


def options_of(command):
    return importlib.import_module(f"tgfast.cli.{command}").Options


def commands_in(block):
    for line in block.replace("\\\n", " ").splitlines():
        for part in re.split(r"&&|\||>", line.partition(" #")[0]):
            yield shlex.split(part, comments=True)


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_the_quick_commands_of_a_page_run_in_order(page, tmp_path):
    for folder in ("data", "tests", "tools"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # `set -e` alone overlooks a failure to the left of `&&`.
    script = "".join(blocks(page, "sh")).replace(" && ", "; ")
    done = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", script],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stderr


def test_the_slow_commands_have_real_options_targets_and_scripts():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    scripts = (block for page in PAGES for block in blocks(page, "bash"))
    seen = set()
    for words in (words for script in scripts for words in commands_in(script)):
        names = [Path(word).name for word in words]
        if "tgfast" in names[:-1]:
            command, *arguments = words[names.index("tgfast") + 1 :]
            ArgumentParser(options_of(command)).parse_args(arguments)
            seen.add("tgfast")
        elif names[:1] == ["make"]:
            assert words[1] in targets
            seen.add("make")
        elif "sbatch" in names:
            assert any(word.startswith("slurm/") and (ROOT / word).is_file() for word in words)
            seen.add("sbatch")
    assert seen == {"tgfast", "make", "sbatch"}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_option_is_in_the_manual(command):
    manual = "".join(page.read_text() for page in PAGES)
    actions = ArgumentParser(options_of(command))._actions
    spellings = [each.option_strings for each in actions if each.option_strings][1:]  # not --help
    assert f"`{command}" in manual
    assert [each for each in spellings if not any(flag in manual for flag in each)] == []
