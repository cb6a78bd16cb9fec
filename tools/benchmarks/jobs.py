"""Runs `search` and `merge` as a user would, for the sections of `make bench` that measure them."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import h5py

from tgfast.language import InputError
from tgfast.store.filters import Filters
from tgfast.store.layout import COLUMNS
from tgfast.store.merge import merge
from tgfast.store.statistics import Statistics, statistics_of


def command(*arguments: object, ranks: int = 1) -> list[str]:
    alone = [sys.executable, "-m", "tgfast", *map(str, arguments)]
    if ranks == 1:
        return alone
    # The environment's own launcher is the one that suits its MPI library.
    places = os.pathsep.join((os.path.dirname(sys.executable), os.environ.get("PATH", "")))
    if not (launcher := shutil.which("mpiexec", path=places)):
        raise InputError('there is no mpiexec; `make install` or `pip install ".[mpi]"` brings one')
    return [launcher, "-n", str(ranks), *alone]


def run(*arguments: object, ranks: int = 1) -> str:
    line = command(*arguments, ranks=ranks)
    done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"`tgfast {arguments[0]}` failed: {done.stderr[-500:].strip()}")
    return done.stdout


def search(folder: Path, *options: object, ranks: int = 1) -> dict[str, Any]:
    return dict(json.loads(run("search", "--json", "--out", folder, *options, ranks=ranks)))


def merged(folder: Path) -> Statistics:
    """After the paper's filters."""
    merge([folder], folder / "store.h5", Filters(as_in_paper=True))
    return statistics_of(folder / "store.h5")


def content_of(source: Path) -> str:
    """A hash of all that a run or a store holds, apart from the time that it took."""
    merge([source], store := new_folder() / "store.h5")
    digest = blake2b()
    with h5py.File(store) as file:
        for name in sorted(COLUMNS.keys() - {"streams/cpu_seconds"}):
            digest.update(file[name][:].tobytes())
    shutil.rmtree(store.parent)
    return digest.hexdigest()


def new_folder() -> Path:
    """An empty folder that lasts as long as this process."""
    return Path(tempfile.mkdtemp(dir=_scratch().name))


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="tgfast-bench-")
