"""Real ranks under mpiexec, real signals, and real faults."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from cli.running import run
from waiting import PATIENCE, wait_until

from benchmarks import faults, jobs
from tgfast.store.runs import RunFolder
from tgfast.store.statistics import statistics_of

SMALL = ("--max-actions", 14, "--open-tries", 0)
FAILING_RANK = """
import os, sys
from tgfast.cli.main import main
from tgfast.search.searcher import Searcher
if os.environ.get("PMI_RANK", os.environ.get("OMPI_COMM_WORLD_RANK")) == "1":
    Searcher.walk = lambda _: 1 / 0
sys.exit(main())
"""
KILLED_RANK = """
import shutil, signal
from tgfast.mpi.world import join_world
world = join_world()
if world.rank == 1:
    shutil.copyfile("/proc/self/maps", "maps")
    signal.raise_signal(signal.SIGKILL)
world.gather(None)
"""


@contextmanager
def endless_search(folder, ranks):
    """Yields once every rank has published a shard."""
    line = jobs.command(
        "search", "--json", "--out", folder, "--shard-seconds", 1, *SMALL, ranks=ranks
    )
    with subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as job:
        try:
            streams = [RunFolder(folder).stream(rank) for rank in range(ranks)]
            wait_until(lambda: job.poll() is not None or all(each.paths() for each in streams))
            yield job
        finally:
            job.kill()


def test_ranks_share_the_paths_and_any_number_resumes(tmp_path):
    whole, resumed = tmp_path / "whole", tmp_path / "resumed"
    outcome = jobs.search(whole, "--paths", 31, *SMALL, ranks=2)
    assert (outcome["paths"], outcome["ranks"], outcome["stopped_by"]) == (31, 2, "paths")
    assert [RunFolder(whole).stream(number).paths() for number in (0, 1)] == [16, 15]
    assert statistics_of(whole).distinct_paths > 16  # so the streams differ

    jobs.search(resumed, "--paths", 9, *SMALL, ranks=2)
    assert run("search", "--out", resumed, "--paths", 31, "--json").records[0]["new_paths"] == 22
    assert jobs.content_of(resumed) == jobs.content_of(whole)

    jobs.search(resumed, "--paths", 40, ranks=3)
    jobs.run("merge", whole, resumed, "--out", tmp_path / "shared.h5", ranks=3)
    assert run("merge", resumed, "--out", tmp_path / "alone.h5").status == 0
    totals = statistics_of(tmp_path / "shared.h5")
    assert (totals.paths, totals.streams) == (40, 3)
    assert jobs.content_of(tmp_path / "shared.h5") == jobs.content_of(tmp_path / "alone.h5")


@pytest.mark.parametrize(
    ("request_", "ranks", "status"),
    [(signal.SIGUSR1, 2, 0), (signal.SIGTERM, 1, 0), (signal.SIGINT, 1, 130)],
)
def test_a_signal_publishes_every_path_and_a_second_job_is_refused(
    tmp_path, request_, ranks, status
):
    with endless_search(tmp_path, ranks) as job:
        second = run("search", "--out", tmp_path, "--paths", 1)
        job.send_signal(request_)
        outcome = json.loads(job.communicate(timeout=PATIENCE)[0])
    assert (second.status, "another search is running" in second.err) == (2, True)
    assert (job.returncode, outcome["stopped_by"]) == (status, request_.name)
    assert statistics_of(tmp_path).paths == outcome["paths"] > 0


def test_a_failing_rank_ends_the_job_with_its_error(tmp_path):
    launcher = jobs.command(ranks=2)[:3]
    line = [*launcher, sys.executable, "-c", FAILING_RANK, "search", "--out", tmp_path]
    done = subprocess.run(line, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 70
    assert "ZeroDivisionError" in done.stderr
    assert "rank 1 of 2 has failed" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_killed_rank_ends_the_job_and_leaves_no_shared_memory(tmp_path):
    """A requeued Slurm job would map what MPICH had left, and fail in MPI_Init."""
    line = [*jobs.command(ranks=2)[:3], sys.executable, "-c", KILLED_RANK]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, timeout=PATIENCE)
    assert done.returncode != 0
    segments = re.findall(r"/dev/shm/mpich_\w+", (tmp_path / "maps").read_text())
    if not segments:
        pytest.skip("this MPI library is not MPICH 5")
    assert not any(map(os.path.exists, segments))


def test_kills_lose_nothing_and_count_nothing_twice():
    trial = faults.kill_at_random(2, SMALL)
    assert (trial.is_nothing_lost, trial.is_as_undisturbed) == (True, True)


def test_a_full_disk_is_a_clear_error_and_loses_nothing():
    trial = faults.fill_disk(use_tmpfs=False, options=SMALL)  # the benchmarks' test mounts one
    assert (trial.is_nothing_lost, trial.is_as_undisturbed) == (True, True)
    assert "status 2: `tgfast: cannot write DIR/shards/000/00000/" in trial.remark
    assert "\n" not in trial.remark
