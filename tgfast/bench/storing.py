"""The sections of `make bench` that measure merging, and work out the needs of a whole cluster."""

import math
import shutil
import time

from tgfast.bench import jobs
from tgfast.bench.long_run import long_run
from tgfast.bench.made_up import write_shards
from tgfast.bench.metering import meter
from tgfast.bench.suite import Suite
from tgfast.bench.tables import duration, megabytes, table
from tgfast.store.joining import align, first_rows, join
from tgfast.store.merging import FILES_A_TASK, merge
from tgfast.store.reading import Store
from tgfast.store.shards import LARGEST_COMPACTION, SHARD_SECONDS, SHARDS_A_LEVEL
from tgfast.store.statistics import statistics_of
from tgfast.store.uniting import never

_CLUSTER_RANKS = 10_368
_MERGING_RANKS = 1024
_PERIODS = {"1 hour": 3600, "1 day": 86_400, "30 days": 30 * 86_400}


def merging(suite: Suite) -> list[str]:
    """`tgfast merge` of made-up shards, in which a fifth of the problems are duplicates"""
    rows, smaller = [], suite.most_problems or 10**6
    for size in (smaller, 10 * smaller):
        files, distinct = write_shards(folder := jobs.new_folder(), size)
        store = folder / "store.h5"
        for ranks in (1, 2):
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
    run, folder = long_run(suite), jobs.new_folder()
    shard_bytes, totals = jobs.bytes_in(run.folder), jobs.merged(run.folder)
    start = time.perf_counter()
    merge([run.folder], store := folder / "store.h5")
    round_seconds = time.perf_counter() - start
    align(store, first_rows([store])[0], never)
    start = time.perf_counter()
    join([store], folder / "joined.h5", never)
    join_seconds = time.perf_counter() - start

    rows = []
    for name, seconds in _PERIODS.items():
        scale = _CLUSTER_RANKS * seconds / run.seconds
        shard_size = shard_bytes * SHARD_SECONDS / run.seconds
        files = _CLUSTER_RANKS * files_after(seconds // SHARD_SECONDS, shard_size)
        passes = math.ceil(math.log(files, FILES_A_TASK)) + 1  # one more compresses the pieces
        shared, alone = passes * round_seconds * scale / _MERGING_RANKS, join_seconds * scale
        sizes = (shard_bytes, jobs.bytes_in(run.folder / "store.h5"))
        rows.append(
            (
                name,
                f"{totals.problems * scale:.1e}",
                f"{files:,}",
                *(f"{size * scale / 1e12:,.2f} TB" for size in sizes),
                *(f"{part / 3600:,.1f} h" for part in (shared, alone)),
            )
        )
    headings = ("search", "problems", "files", "shards", "store")
    measured = statistics_of(store)
    return [
        table((*headings, f"merge on {_MERGING_RANKS:,} ranks", "then joining, on one"), rows),
        f"One rank wrote {shard_bytes / 1e6:.1f} MB, with {measured.problems:,} problems before "
        f"the filters, in {duration(run.seconds)}. Merging them took {duration(round_seconds)}, "
        f"and joining {duration(join_seconds)}. The table assumes no more duplicates than that "
        "rank met, which overstates the problems and the store, and a file system that keeps up.",
    ]


def files_after(shards: int, shard_size: float) -> int:
    """How many files compaction leaves of so many shards."""
    if not shards or shard_size * SHARDS_A_LEVEL > LARGEST_COMPACTION:
        return shards
    compacted, left = divmod(shards, SHARDS_A_LEVEL)
    return left + files_after(compacted, shard_size * SHARDS_A_LEVEL)
