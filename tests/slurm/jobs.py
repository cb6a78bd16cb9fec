"""The job scripts under a real Slurm. `make slurm-test` starts one and runs this file."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

import pytest
from cli.running import COMMAND, FALSE, MIDLINE, saved
from waiting import wait_until

from benchmarks.jobs import content_of, merged, search
from benchmarks.made_up import write_shards
from tgfast.models.folder import load_model
from tgfast.store.reading import Store
from tgfast.store.runs import RunFolder
from tgfast.store.statistics import statistics_of

SCRIPTS = Path(__file__).parents[2] / "slurm"


def slurm(*line, **environment):
    done = subprocess.run(line, env={**os.environ, **environment}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


class Job:
    submitted: ClassVar = []

    def __init__(self, folder, script, *arguments, options=(), **settings):
        settings.setdefault("command", Path(sys.executable).with_name("tgfast"))
        variables = {f"TGFAST_{name.upper()}": str(value) for name, value in settings.items()}
        line = ("sbatch", "--parsable", "--ntasks=2", f"--chdir={folder}", *options)
        self.id = slurm(*line, SCRIPTS / script, *arguments, **variables)
        self.submitted.append(self.id)
        self._log = folder / f"slurm-{self.id}.out"

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def end(self):
        """Its state and the number of its restarts."""
        wait_until(lambda: not slurm("squeue", "--noheader", f"--jobs={self.id}"), pause=0.3)
        words = slurm("scontrol", "show", "job", self.id).split()
        facts = dict(word.split("=", 1) for word in words if "=" in word)
        return facts["JobState"], int(facts["Restarts"])


@pytest.fixture(autouse=True)
def _no_job_outlives_its_test():
    yield
    while Job.submitted:
        subprocess.run(["scancel", "--quiet", Job.submitted.pop()])


def test_search_and_merge_with_awkward_names(tmp_path):
    run = tmp_path / "my run; $(touch oops) *"
    job = Job(tmp_path, "search.sh", "--no-buffer", out=run, paths=40, seed=3, max_actions=16)
    assert job.end() == ("COMPLETED", 0), job.log
    options = ("--paths", 40, "--seed", 3, "--max-actions", 16, "--no-buffer")
    search(tmp_path / "mpiexec", *options, ranks=2)
    assert content_of(run) == content_of(tmp_path / "mpiexec")

    excluded = [str(saved(tmp_path, MIDLINE, name=name)) for name in ("a b.tg", "c.tg")]
    job = Job(tmp_path, "merge.sh", out=run, exclude=":".join(excluded))
    assert job.end() == ("COMPLETED", 0), job.log
    totals = statistics_of(run / "store.h5")
    assert (totals.paths, totals.streams) == (40, 2)
    assert not (tmp_path / "oops").exists()


def test_the_time_limit_requeues_a_search_which_resumes(tmp_path):
    # Slurm looks at its clock twice a minute, so the signal comes after 10 to 40 seconds.
    options = ("--time=1", "--signal=USR1@20")
    job = Job(tmp_path, "search.sh", "--shard-seconds=1", options=options, requeues=1)
    wait_until(lambda: "requeueing" in job.log)
    stream = RunFolder(tmp_path / "run").stream(1)
    before = stream.paths()
    wait_until(lambda: stream.paths() > before)
    slurm("scancel", "--signal=USR1", job.id)
    assert job.end() == ("COMPLETED", 1), job.log
    assert job.log.count('"stopped_by": "SIGUSR1"') == 2
    assert f'{{"paths": {statistics_of(tmp_path / "run").paths},' in job.log


def test_a_merge_is_requeued_and_continues(tmp_path):
    (first, *others), problems = write_shards(tmp_path, 600_000)
    job = Job(tmp_path, "merge.sh", *others, "--no-filters", out=first, store="store.h5")
    wait_until(lambda: "round 1" in job.log, pause=0.01)
    slurm("scancel", "--signal=USR1", job.id)
    assert job.end() == ("COMPLETED", 1), job.log
    with Store(tmp_path / "store.h5") as store:
        assert store.problem_count == problems


def test_a_failure_is_not_requeued_but_the_user_may_requeue_it(tmp_path):
    """The job keeps its number, after which MPICH names what the abort might have left behind."""
    job = Job(tmp_path, "search.sh", start="start.tg", paths=2)
    assert job.end() == ("FAILED", 0)
    assert "cannot read start.tg" in job.log
    saved(tmp_path, MIDLINE, name="start.tg")
    slurm("scontrol", "requeue", job.id)
    assert job.end() == ("COMPLETED", 1), job.log


def test_tasks_that_mpi_does_not_join_are_refused(tmp_path):
    line = (
        "srun",
        "--ntasks=2",
        "--mem=1G",
        "--mpi=none",
        *COMMAND,
        "search",
        "--paths=2",
        "--out=run",
    )
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "SLURM_NTASKS is 2, but MPI's world has size 1" in done.stderr
    assert not (tmp_path / "run").exists()


def test_training_on_two_tasks_is_requeued_and_resumes(tmp_path):
    search(tmp_path / "run", "--paths", 100, "--open-tries", 0)
    merged(tmp_path / "run")
    models, excluded = (
        tmp_path / "my models; $(touch oops)",
        saved(tmp_path, MIDLINE, name="a b.tg"),
    )
    options = ("--cpus-per-task=1", "--mem-per-cpu=900M")
    settings = {"preset": "tiny", "only": "policy", "steps": 60, "batch": 4, "exclude": excluded}
    job = Job(tmp_path, "train.sh", options=options, models=models, **settings)
    log = models / "training" / "policy.jsonl"
    wait_until(log.exists, pause=0.01)
    slurm("scancel", "--signal=USR1", job.id)
    assert job.end() == ("COMPLETED", 1), job.log
    assert "on 2 CPU processes" in job.log
    assert "resuming the policy" in job.log
    steps = [json.loads(line)["step"] for line in log.read_text().splitlines()]
    assert steps == sorted(set(steps))
    assert load_model(models, "policy").description["training"]["excluded"]["files"] == ["a b.tg"]
    assert not (tmp_path / "oops").exists()


def test_an_array_shares_the_files_to_prove_and_does_again_only_what_was_edited(tmp_path):
    folder, proofs = tmp_path / "my problems; $(touch oops)", tmp_path / "proofs"
    folder.mkdir()
    proofs.mkdir()
    for name, text in (("a *.tg", MIDLINE), ("b.tg", FALSE), ("c.tg", MIDLINE), ("d.md", "notes")):
        saved(folder, text, name=name)
    saved(proofs, '{"verdict": "earlier"}', name="2-c.tg.jsonl")
    options = ("--array=1-2", "--ntasks=1", "--cpus-per-task=1", "--mem-per-cpu=900M")
    job = Job(tmp_path, "prove.sh", options=options, problems=folder, search="model")
    assert job.end() == ("COMPLETED", 0)
    first = {path.name: json.loads(path.read_text()) for path in proofs.glob("[!.]*")}
    assert {name: record["verdict"] for name, record in first.items()} == {
        "0-a *.tg.jsonl": "proved",
        "1-b.tg.jsonl": "refuted",
        "2-c.tg.jsonl": "proved",
    }
    saved(folder, FALSE, name="c.tg")
    job = Job(tmp_path, "prove.sh", options=options, problems=folder, search="model")
    assert job.end() == ("COMPLETED", 0)
    second = {name: json.loads((proofs / name).read_text()) for name in first}
    assert second.pop("2-c.tg.jsonl")["verdict"] == "refuted"
    assert second == {name: first[name] for name in second}
    assert not (tmp_path / "oops").exists()

    job = Job(tmp_path, "prove.sh", options=options[1:], problems="absent.tg", proofs="more")
    assert job.end() == ("FAILED", 0)
    assert not list((tmp_path / "more").glob("[!.]*"))
