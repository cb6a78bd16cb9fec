"""Numba's cache, on a package of two small files, with a process for each start."""

import os
import subprocess
import sys

import pytest

ENTRY = """
from tgfast.kernels.numeric.cache import kernel
from callee import answer

@kernel
def entry(out):
    out[0] = answer()
"""
CALLEE = "from numba import njit\n\n@njit\ndef answer():\n    return {}\n"
START = "import numpy, entry; out = numpy.zeros(1, int); entry.entry(out); print(out[0])"
# Permissions do not stop root, so this refuses Numba's trial file as a read-only disk would.
READ_ONLY = """
import tempfile
def refuse(*arguments, **options):
    raise PermissionError
tempfile.TemporaryFile = refuse
"""


@pytest.fixture
def package(tmp_path):
    (tmp_path / "entry.py").write_text(ENTRY)
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    return tmp_path


def start(package, before=""):
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    environment["XDG_CACHE_HOME"] = str(package / "home")
    environment["PYTHONPATH"] = os.pathsep.join([str(package), *sys.path])
    line = [sys.executable, "-B", "-c", before + START]
    done = subprocess.run(line, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return int(done.stdout), done.stderr


def test_a_cache_is_read_where_it_cannot_be_written(package):
    assert "set NUMBA_CACHE_DIR" in start(package, READ_ONLY)[1]
    assert "later runs start at once" in start(package)[1]
    assert start(package, READ_ONLY) == (1, "")


def test_a_changed_callee_and_a_damaged_cache_are_compiled_afresh(package):
    assert start(package)[0] == 1
    (package / "callee.py").write_text(CALLEE.format(2))
    assert start(package)[0] == 2
    (index,) = package.glob("__pycache__/*.nbi")
    index.write_bytes(index.read_bytes()[:40])
    assert start(package)[0] == 2
    assert start(package) == (2, "")


def test_each_kind_of_processor_has_its_own_files(package):
    start(package)
    start(package, "import os; os.environ['NUMBA_CPU_NAME'] = 'generic'; ")
    assert len([*package.glob("__pycache__/*.nbi")]) == 2
    assert start(package) == (1, "")


def test_changed_tolerances_are_compiled_afresh(package):
    start(package)
    (package / "other.txt").write_text("EQUAL = 1e-8\n")
    changed = (
        f"from tgfast import tolerances; tolerances.__file__ = {str(package / 'other.txt')!r}; "
    )
    assert "compiling" in start(package, changed)[1]
