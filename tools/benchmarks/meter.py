"""The wall time and peak memory of a command.

Linux starts a process's peak at that of its parent, so the command is launched by this file, run
as a script in a bare Python, and not by the large process that wants to know.
"""

import json
import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Reading(NamedTuple):
    seconds: float
    peak_bytes: int
    status: int
    output: str
    errors: str


def meter(*command: str, folder: str | None = None) -> Reading:
    launcher = (sys.executable, "-I", "-S", __file__, *command)
    done = subprocess.run(launcher, capture_output=True, check=True, cwd=folder)
    return Reading(*json.loads(done.stdout))


def peak_bytes(who: int = resource.RUSAGE_SELF) -> int:
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _launch(command: list[str]) -> Reading:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    seconds = time.perf_counter() - start
    output = done.stdout + (done.stderr if done.returncode else "")
    return Reading(
        seconds, peak_bytes(resource.RUSAGE_CHILDREN), done.returncode, output, done.stderr
    )


if __name__ == "__main__":
    print(json.dumps(_launch(sys.argv[1:])))


def megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"
