"""The sections of `make bench` that measure merging, and work out the needs of a whole cluster."""

import math
import shutil
import time
from pathlib import Path

import h5py

from benchmarks import jobs
from benchmarks.long_run import long_run
from benchmarks.made_up import write_shards
from benchmarks.meter import megabytes, meter
from benchmarks.suite import Suite
from tgfast.cli.bench.tables import duration, table
from tgfast.store.concatenation import align, first_rows, join
from tgfast.store.layout import BODY
from tgfast.store.merge import FILES_A_TASK, merge
from tgfast.store.reading import Store
from tgfast.store.runs import files_of
from tgfast.store.shards import LARGEST_COMPACTION, SHARD_SECONDS, SHARDS_A_LEVEL
from tgfast.system.termination import never

_SMALLER_MERGE = 10**6
_CLUSTER_RANKS = 10_368
_MERGING_RANKS = 1024
_PERIODS = {"1 hour": 3600, "1 day": 86_400, "30 days": 30 * 86_400}


def merging(suite: Suite) -> list[str]:
    """`tgfast merge` of made-up shards, in which a fifth of the problems are duplicates"""
    rows, smaller = [], suite.most_problems or _SMALLER_MERGE
    for size in (smaller, 10 * smaller):
        files, distinct = write_shards(folder := jobs.new_folder(), size)
        store = folder / "store.h5"
        for ranks in (1, 2):
            store.unlink(missing_ok=True)  # or the merge would also be compared with it
            line = jobs.command("merge", *files, "--out", store, "--no-filters", ranks=ranks)
            reading = meter(*line)
            if reading.status:
                raise RuntimeError(f"the merge failed: {reading.output[-500:].strip()}")
            with Store(store) as result:
                if result.problem_count != distinct:
                    suite.faults.append(f"merging left {result.problem_count} of {distinct}")
            times = map(duration, (reading.seconds, reading.seconds * 10**6 / distinct))
            sizes = map(megabytes, (reading.peak_bytes, store.stat().st_size))
            rows.append((f"{distinct:,}", len(files), ranks, *times, *sizes))
        shutil.rmtree(folder)
    headings = ("problems", "shards", "ranks", "time", "a million", "peak memory a rank", "store")
    return [table(headings, rows)]


def cluster(suite: Suite) -> list[str]:
    """What a run on 10,368 ranks would need, worked out from one rank's"""
    run = long_run(suite)
    shards, totals = files_of([run.folder]), jobs.merged(run.folder)
    written = sum(map(_body_bytes, shards))
    header = (sum(path.stat().st_size for path in shards) - written) / len(shards)
    kept, rate = _body_bytes(run.folder / "store.h5"), written / totals.cpu_seconds
    round_speed, join_speed = _speeds(suite.most_problems or _SMALLER_MERGE)

    rows = []
    for name, seconds in _PERIODS.items():
        scale = _CLUSTER_RANKS * seconds / totals.cpu_seconds
        shard_size = rate * SHARD_SECONDS + header
        files = _CLUSTER_RANKS * files_after(seconds // SHARD_SECONDS, shard_size)
        sizes = (written * scale + header * files, kept * scale)
        rounds = math.ceil(math.log(files, FILES_A_TASK))
        times = (rounds * sizes[0] / round_speed / _MERGING_RANKS, sizes[1] / join_speed)
        rows.append(
            (
                name,
                f"{totals.problems * scale:.1e}",
                f"{files:,}",
                *(f"{size / 1e9:,.0f} GB" for size in sizes),
                *(f"{part / 60:,.0f} min" for part in times),
            )
        )
    headings = ("search", "problems", "files", "shards", "store")
    return [
        table((*headings, f"merge on {_MERGING_RANKS:,} ranks", "then joining, on one"), rows),
        f"One rank wrote {rate:,.0f} bytes a core-second, and {header:,.0f} more for "
        f"each file. On made-up shards a round of merging read {megabytes(round_speed)} a second, "
        f"and joining wrote {megabytes(join_speed)}. The table assumes a file system that keeps "
        "up, and no more duplicates than one rank met, which overstates problems and store.",
    ]


def _body_bytes(path: Path) -> int:
    """The part of a file that grows with the search."""
    with h5py.File(path) as file:
        return sum(int(file[name].id.get_storage_size()) for name in BODY)


def _speeds(problems: int) -> tuple[int, int]:
    """Bytes a second, of a round that also compresses and of the final joining."""
    shards, _ = write_shards(folder := jobs.new_folder(), problems)
    start = time.perf_counter()
    merge(shards, store := folder / "store.h5")
    round_speed = sum(path.stat().st_size for path in shards) / (time.perf_counter() - start)
    align(store, first_rows([store])[0], never)
    start = time.perf_counter()
    join([store], folder / "joined.h5", never)
    return int(round_speed), int(store.stat().st_size / (time.perf_counter() - start))


def files_after(shards: int, shard_size: float) -> int:
    """How many files compaction leaves of so many shards."""
    if not shards or shard_size * SHARDS_A_LEVEL > LARGEST_COMPACTION:
        return shards
    compacted, left = divmod(shards, SHARDS_A_LEVEL)
    return left + files_after(compacted, shard_size * SHARDS_A_LEVEL)
