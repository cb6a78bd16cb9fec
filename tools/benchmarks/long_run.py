"""The one long search that the sections on yield, memory, samples and clusters all look at."""

import subprocess
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks import jobs
from benchmarks.suite import Suite
from tgfast.language import InputError
from tgfast.store.runs import RunFolder

YIELD_SECONDS = 300
MEMORY_SECONDS = 1800
_READINGS = 360


class LongRun(NamedTuple):
    folder: Path
    seconds: float
    early_store: Path  # merged once the published shards had cost YIELD_SECONDS
    resident_bytes: list[tuple[float, int]]  # by the time since the start
    peak_bytes: int


def long_run(suite: Suite) -> LongRun:
    seconds = MEMORY_SECONDS if "memory" in suite.sections else YIELD_SECONDS
    return _run(suite.limit(seconds), suite.limit(YIELD_SECONDS))


@cache
def _run(seconds: float, early_seconds: float) -> LongRun:
    if not Path("/proc/self/status").exists():
        raise InputError("watching a search's memory needs Linux")
    folder = jobs.new_folder()
    early, readings, peak = folder / "early.h5", [], 0
    line = jobs.command("search", "--out", folder, "--seconds", seconds)
    start = time.monotonic()
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as search:
        try:
            while search.poll() is None:
                memory = _memory_of(search.pid)
                if "VmRSS" in memory:
                    readings.append((time.monotonic() - start, memory["VmRSS"]))
                    peak = memory["VmHWM"]
                if not early.exists() and _published_seconds(folder) >= early_seconds:
                    jobs.run("merge", folder, "--out", early)
                time.sleep(seconds / _READINGS)
        finally:
            search.kill()
    if search.returncode:
        raise RuntimeError(f"the search ended with status {search.returncode}")
    if not early.exists():
        jobs.run("merge", folder, "--out", early)
    return LongRun(folder, seconds, early, readings, peak)


def _memory_of(process: int) -> dict[str, int]:
    lines = map(str.split, Path(f"/proc/{process}/status").read_text().splitlines())
    return {words[0].rstrip(":"): int(words[1]) * 1024 for words in lines if words[-1] == "kB"}


def _published_seconds(folder: Path) -> float:
    try:
        efforts = RunFolder(folder).stream(0).checkpoint().efforts
    except InputError:  # the shard was being compacted away
        return 0.0
    return sum(effort.cpu_seconds for effort in efforts.values())
