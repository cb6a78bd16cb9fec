"""The section of `make bench` that kills searches and fills their disks. Tests use it too."""

import resource
import shutil
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import jobs
from benchmarks.suite import Suite
from tgfast.cli.bench.tables import table
from tgfast.store.runs import RunFolder
from tgfast.store.statistics import statistics_of

_KILLS = 20
# So short that a search spends much of its time in publishing and compacting.
_HASTY = ("--shard-seconds", "0.03")
_LONGEST_LIFE = 1.0  # after its first shard
_MORE_PATHS = 5
_PATIENCE = 300
_FREE_BYTES = 120_000
_LARGEST_FILE = 4096
_NOT_MOUNTED = 99
# The mount is private to the namespace and ends with it, so the run is copied in and out again.
_ON_TMPFS = f"""
folder=$1 disk=$2 size=$3; shift 3
mount -t tmpfs -o "size=$size" tmpfs "$disk" && cp -R "$folder/." "$disk" || exit {_NOT_MOUNTED}
"$@"; status=$?
rm -r "$folder" && cp -R "$disk" "$folder" && exit $status
"""


class Trial(NamedTuple):
    fault: str
    paths: int  # published when the last fault had struck
    is_nothing_lost: bool  # after each fault every shard is readable, and no path has gone
    is_as_undisturbed: bool  # resumed, the run holds exactly what one without faults holds
    remark: str


def faults(suite: Suite) -> list[str]:
    """A search that is killed, or fills its disk, and is resumed"""
    kills = min(_KILLS, suite.most_problems or _KILLS)
    trials = (kill_at_random(kills), fill_disk(use_tmpfs=can_mount()))
    suite.faults += [
        f"{trial.fault} harmed the run"
        for trial in trials
        if not (trial.is_nothing_lost and trial.is_as_undisturbed)
    ]
    headings = ("fault", "paths", "no shard lost or unreadable", "equal to an undisturbed run")
    rows = [(*trial[:2], *("yes" if fine else "NO" for fine in trial[2:4])) for trial in trials]
    return [table(headings, rows), *(trial.remark for trial in trials)]


def kill_at_random(kills: int, options: Sequence[object] = ()) -> Trial:
    folder, chance = jobs.new_folder(), Random()
    stream = RunFolder(folder).stream(0)
    paths, is_nothing_lost, in_writing = 0, True, 0
    for _ in range(kills):
        line = jobs.command("search", "--out", folder, "--seconds", _PATIENCE, *_HASTY, *options)
        with subprocess.Popen(line, stdout=subprocess.DEVNULL) as search:
            try:
                while _published(folder) <= paths:
                    if search.poll() is not None:
                        raise RuntimeError("a killed search does not resume")
                    time.sleep(0.01)
                time.sleep(chance.uniform(0, _LONGEST_LIFE))
                seen = _published(folder)
            finally:
                search.kill()
        in_writing += len(list(stream.path.iterdir())) > len(stream.shards())
        paths = _published(folder)
        is_nothing_lost &= paths >= seen and _is_whole(folder)
    remark = f"{in_writing} of the kills struck while a shard was being written or compacted."
    is_same = _resumes_exactly(folder, options)
    return Trial(f"kill -9, {kills} times", paths, is_nothing_lost, is_same, remark)


def can_mount() -> bool:
    line = ("unshare", "--mount", "mount", "-t", "tmpfs", "tmpfs", jobs.new_folder())
    return (
        bool(shutil.which("unshare")) and not subprocess.run(line, capture_output=True).returncode
    )


def fill_disk(use_tmpfs: bool, options: Sequence[object] = ()) -> Trial:
    folder, disk = jobs.new_folder(), jobs.new_folder()
    jobs.search(folder, "--paths", _MORE_PATHS, *options)
    line = jobs.command(
        "search", "--out", disk if use_tmpfs else folder, "--seconds", _PATIENCE, *_HASTY
    )
    if use_tmpfs:
        size = sum(path.stat().st_size for path in folder.rglob("*")) + _FREE_BYTES
        script = ["sh", "-c", _ON_TMPFS, "sh", str(folder), str(disk), str(size)]
        line = ["unshare", "--mount", *script, *line]
    done = subprocess.run(
        line, capture_output=True, text=True, preexec_fn=None if use_tmpfs else _limit_files
    )
    message = done.stderr.strip().replace(str(disk if use_tmpfs else folder), "DIR")
    if done.returncode in (0, _NOT_MOUNTED):
        raise RuntimeError(f"the search met no full disk: {message}")
    paths = _published(folder)
    return Trial(
        "a full disk (a small tmpfs)" if use_tmpfs else "a full disk (as RLIMIT_FSIZE)",
        paths,
        paths >= _MORE_PATHS and _is_whole(folder),
        _resumes_exactly(folder, options),
        f"On the full disk the search ended with status {done.returncode}: `{message}`",
    )


def _limit_files() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE, _LARGEST_FILE))


def _published(folder: Path) -> int:
    return RunFolder(folder).stream(0).paths()


def _is_whole(folder: Path) -> bool:
    """Counting reads every shard to its end."""
    shards = RunFolder(folder).stream(0).shards()
    has_no_gap = [shard.first for shard in shards] == [0, *(shard.end for shard in shards[:-1])]
    return has_no_gap and statistics_of(folder).paths == shards[-1].end


def _resumes_exactly(folder: Path, options: Sequence[object]) -> bool:
    paths, undisturbed = _published(folder) + _MORE_PATHS, jobs.new_folder()
    jobs.search(folder, "--paths", paths)
    jobs.search(undisturbed, "--paths", paths, *options)
    return jobs.content_of(folder) == jobs.content_of(undisturbed)
