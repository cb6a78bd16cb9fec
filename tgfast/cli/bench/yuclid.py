"""Runs Yuclid, the deduction engine of Newclid, on a file in the flat format."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

_COMMON_FLAGS = ("--mode", "ddar", "--err-on-failure", "--log-level", "warning")
# Yuclid's counterpart of each of our rule sets: Newclid's flags, and everything on.
FLAGS = {
    "synthetic": (
        "--disable-ar-dist",
        "--disable-ar-squared",
        "--disable-eqn-statements",
        "--disable-ar-sin",
    ),
    "full": (),
}
_NOT_PROVED = 2
_TRIVIAL = "point a 0 0\npoint b 2 0\npoint m 1 0\nassume midp m a b\nprove cong m a m b\n"
_START_UP_RUNS = 20
_START_UP_TIMEOUT = 10.0


class Run(NamedTuple):
    outcome: Literal["proved", "unproved", "timed out", "failed"]
    seconds: float


@dataclass(frozen=True)
class Yuclid:
    program: str
    rules: str

    def run(self, file: Path, timeout: float) -> Run:
        flags = (*_COMMON_FLAGS, *FLAGS[self.rules], "--input-file", str(file))
        command = (*tether(), self.program, *flags)
        quiet = subprocess.DEVNULL
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as child:
            # The timeouts of `subprocess` poll, and would add their naps to Yuclid's time.
            alarm = threading.Timer(timeout, child.kill)
            alarm.start()
            try:
                proof, _ = child.communicate()
                seconds = time.perf_counter() - start
            finally:
                alarm.cancel()
                child.kill()
                alarm.join()
        if child.returncode == -signal.SIGKILL and seconds >= timeout:
            return Run("timed out", seconds)
        if child.returncode == 0 and proof.strip():  # it also exits with 0 when it read nothing
            return Run("proved", seconds)
        return Run("unproved" if child.returncode == _NOT_PROVED else "failed", seconds)

    def start_up_seconds(self, folder: Path) -> float:
        file = folder / "trivial.txt"
        file.write_text(_TRIVIAL)
        return min(self.run(file, _START_UP_TIMEOUT).seconds for _ in range(_START_UP_RUNS))


@cache
def tether() -> tuple[str, ...]:
    """Words before a command that make it die with this process, where util-linux has them.

    Asking for that ourselves would need a full fork, whose time would blur Yuclid's.
    """
    words = ("setpriv", "--pdeathsig", "KILL")
    has_program = shutil.which(words[0])
    works = has_program and not subprocess.run((*words, "true"), capture_output=True).returncode
    return words if works else ()


def find_yuclid() -> str | None:
    """Beside this Python, whose environment need not be activated, or else on the PATH."""
    places = (os.path.dirname(sys.executable), *os.get_exec_path())
    return shutil.which("yuclid", path=os.pathsep.join(places))
