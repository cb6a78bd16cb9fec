"""tgfast as pip installs it: in a clean, read-only environment, away from the checkout.

`make install-test` runs this file. It needs a package index, and minutes for each source.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHON = os.environ.get("TGFAST_TEST_PYTHON") or sys.executable
# Root writes whatever the permissions say, unless it gives up that power.
AS_ORDINARY_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


def call(*line, **options):
    done = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=1200, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def requirement(source, folder):
    if source == "git":
        # The pip of Python 3.11 and 3.12 refuses a named requirement whose URL has no host.
        return "git+" + ROOT.as_uri().replace("file://", "file://localhost")
    # Only what git has, so that nothing left from an earlier build can stand in.
    call("git", "clone", ROOT, folder / "clone")
    # By default the wheel is built from the sdist, which tries that too.
    only = ["--sdist"] if source == "sdist" else []
    call(PYTHON, "-m", "venv", folder / "builder")
    call(folder / "builder/bin/pip", "install", "build")
    call(folder / "builder/bin/python", "-m", "build", *only, "--outdir", folder, folder / "clone")
    shutil.rmtree(folder / "clone")
    (built,) = folder.glob("*.whl" if source == "wheel" else "*.tar.gz")
    return built.as_uri()


class Installation:
    def __init__(self, source, folder):
        self.environment, self.home = folder / "my environment", folder / "home"
        self.home.mkdir()
        self._bin = self.environment / "bin"
        self._url = requirement(source, folder)
        call(PYTHON, "-m", "venv", self.environment)
        self.install("tgfast")

    def install(self, name):
        call("chmod", "-R", "u+w", self.environment)
        call(self._bin / "python", "-m", "pip", "install", f"{name} @ {self._url}", cwd=self.home)
        call("chmod", "-R", "a-w", self.environment)

    def run(self, program, *arguments, given=""):
        variables = {"PATH": f"{self._bin}:{os.defpath}", "HOME": str(self.home), "LANG": "C.UTF-8"}
        line = (*AS_ORDINARY_USER, self._bin / program, *arguments)
        return call(*line, cwd=self.home, env=variables, input=given)

    def tgfast(self, *arguments, given=""):
        return self.run("tgfast", *arguments, given=given)


@pytest.fixture(scope="module", params=["wheel", "sdist", "git"])
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    yield Installation(request.param, folder)
    call("chmod", "-R", "u+w", folder)
    shutil.rmtree(folder)


def test_it_is_read_only_and_has_no_extra(installed):
    script = (
        "import os, tgfast; from importlib.util import find_spec;"
        "print(tgfast.__file__, os.access(tgfast.__path__[0], os.W_OK, effective_ids=True),"
        "find_spec('torch'), find_spec('mpi4py'), sep='\\n')"
    )
    path, *others = installed.run("python", "-c", script).stdout.splitlines()
    assert Path(path).is_relative_to(installed.environment)
    assert others == ["False", "None", "None"]


def test_it_holds_no_benchmark_code(installed):
    script = "from importlib.metadata import files; print(*files('tgfast'), sep='\\n')"
    paths = [Path(line) for line in installed.run("python", "-c", script).stdout.splitlines()]
    assert {path.parts[0] for path in paths if path.suffix == ".py"} == {"tgfast"}
    assert not [path for path in paths if {"benchmarks", "soundness"} & {*path.parts}]


@pytest.mark.parametrize("search", ["auto", "model"])
def test_an_example_is_proved_with_the_shipped_models(installed, search):
    problem = installed.tgfast("example", "figure_1").stdout
    options = ("--search", search, "--rules=synthetic", "--ignore-auxiliaries", "--json")
    proof = installed.tgfast("prove", "-", *options, "--workers=1", given=problem).stdout
    assert json.loads(proof)["auxiliaries"]
    assert "accepted" in installed.tgfast("check", "-", given=proof).stdout


def test_the_kernels_are_compiled_once(installed):
    problem = installed.tgfast("example", "imo_2024_p4").stdout
    installed.tgfast("prove", "-", "--report=proof.html", given=problem)
    assert "<svg" in (installed.home / "proof.html").read_text(encoding="utf-8")
    assert installed.tgfast("prove", "-", given=problem).stderr == ""


def test_a_search_leads_to_a_sheet(installed):
    start = installed.tgfast("example", "incircle").stdout
    (installed.home / "start.tg").write_text(start, encoding="utf-8")
    options = ("--start=start.tg", "--max-actions=15", "--paths=600", "--open-tries=0")
    installed.tgfast("search", "--out=run", *options)
    installed.tgfast("merge", "run", "--out=store.h5")
    installed.tgfast("propose", "store.h5", "--top=1", "--out=sheet.html")
    assert "<svg" in (installed.home / "sheet.html").read_text(encoding="utf-8")
    assert (installed.home / "sheet.tex").exists()


def test_the_sketchpad_has_its_page(installed):
    script = "from tgfast.sketchpad.server import _PAGE; print((_PAGE / 'index.html').read_text())"
    assert "main.js" in installed.run("python", "-c", script).stdout


def test_the_mpi_extra_brings_ranks(installed):
    installed.install("tgfast[mpi]")
    line = ("-n", "2", "tgfast", "search", "--out=ranks", "--paths=4", "--json")
    assert json.loads(installed.run("mpiexec", *line).stdout)["ranks"] == 2
