"""Real processes and real signals: a crash costs one problem, and no process is left behind."""

import ctypes
import faulthandler
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from cli.running import COMMAND, ENDLESS, FALSE, MIDLINE, run, saved
from waiting import PATIENCE, wait_until

from tgfast import figure
from tgfast.cli import prove
from tgfast.cli.bench.yuclid import tether
from tgfast.errors import TaskError
from tgfast.prover import pipeline, shortening
from tgfast.prover.diagram import Diagram
from tgfast.report import pages, text
from tgfast.system import pool, supervisor
from tgfast.system.supervisor import Supervisor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")

# The command, with workers that spin in compiled code and so heed no signal that can be caught.
SPINNING = """
import sys
from tgfast.cli.main import main
from tgfast.prover import workers
workers._work = lambda *arguments: sum(range(10**15))
sys.exit(main())
"""


@pytest.fixture(autouse=True)
def _loaded():
    figure.warm_up()  # once, and not in every fork


def segfault(*arguments):
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


def kill(*arguments):
    os.kill(os.getpid(), signal.SIGKILL)


def leave(*arguments):
    os._exit(3)


def exhaust(*arguments):
    bytearray(2**60)


def spin(*arguments):
    sum(range(10**15))


def fail_on_false(monkeypatch, failure):
    real = pipeline.prove
    monkeypatch.setattr(
        pipeline, "prove", lambda each, **how: failure() if each.name == "false" else real(each)
    )


@pytest.mark.parametrize(
    ("failure", "cause", "is_bug"),
    [
        (segfault, "killed by SIGSEGV", True),
        (kill, "killed by SIGKILL, perhaps for lack of memory", False),
        (leave, "ended with status 3", False),
        (exhaust, "there is not enough memory", False),
    ],
)
def test_a_crash_costs_one_problem(tmp_path, monkeypatch, failure, cause, is_bug):
    fail_on_false(monkeypatch, failure)
    outcome = run("prove", saved(tmp_path, MIDLINE, FALSE, FALSE, MIDLINE), "--json")
    verdicts = [record["verdict"] for record in outcome.records]
    assert (outcome.status, verdicts) == (1, ["proved", "unproved", "unproved", "proved"])
    assert cause in outcome.records[1]["message"]
    assert (outcome.err.count(cause), "a bug" in outcome.err) == (2, is_bug)
    assert multiprocessing.active_children() == []


def test_problems_are_proved_side_by_side_and_printed_in_order(tmp_path, monkeypatch):
    real, second_is_done = pipeline.prove, tmp_path / "done"

    def in_the_wrong_order(problem, **how):
        if problem.name == "false":
            wait_until(second_is_done.exists)
        second_is_done.touch()
        return real(problem, **how)

    monkeypatch.setattr(pipeline, "prove", in_the_wrong_order)
    outcome = run("prove", saved(tmp_path, FALSE, MIDLINE), "--json", "--workers=2")
    assert [record["verdict"] for record in outcome.records] == ["refuted", "proved"]
    assert multiprocessing.active_children() == []


def test_a_crash_is_shown_in_text_and_in_a_report(tmp_path, monkeypatch):
    fail_on_false(monkeypatch, kill)
    out = run("prove", saved(tmp_path, FALSE), "--report", page := tmp_path / "page.html").out
    assert out.startswith("false: unproved")
    assert "SIGKILL" in out
    assert "SIGKILL" in page.read_text()


def test_a_crash_fails_a_benchmark_but_does_not_end_it(tmp_path, monkeypatch):
    fail_on_false(monkeypatch, segfault)
    outcome = run("bench", saved(tmp_path, FALSE, MIDLINE), "--no-yuclid", "--json")
    (record,) = outcome.records
    assert (outcome.status, record["proved"], record["unproved"]) == (1, 1, ["false"])
    assert "SIGSEGV" in record["bugs"][0]


@pytest.mark.parametrize(
    ("module", "name", "shown"),
    [(text, "write_solution", "[given]"), (shortening, "shorten", "Solution")],
)
def test_a_crash_after_the_proof_does_not_lose_it(tmp_path, monkeypatch, module, name, shown):
    monkeypatch.setattr(module, name, segfault)
    status, out, err = run("prove", saved(tmp_path, MIDLINE))
    assert status == 0
    assert shown in out
    assert "SIGSEGV" in err


def test_an_engine_that_cannot_load_is_reported_once(tmp_path, monkeypatch):
    monkeypatch.setattr(figure, "warm_up", exhaust)
    status, out, err = run("prove", saved(tmp_path, MIDLINE, MIDLINE))
    assert (status, out, err.count("not enough memory")) == (2, "", 1)


def own_id(monitor):
    return os.getpid()


def load_slowly(monitor):
    with monitor.loading():
        wait_until(lambda: monitor.tries >= 5)
    return "loaded"


def test_a_hang_in_compiled_code_is_ended(monkeypatch):
    monkeypatch.setattr(supervisor, "GRACE_SECONDS", 0.1)
    monkeypatch.setattr(pool, "LEAVING_SECONDS", 0.1)
    with Supervisor() as helper:
        first = helper.call(PATIENCE, own_id)
        assert helper.call(PATIENCE, own_id) == first
        with pytest.raises(TaskError, match="after its time limit"):
            helper.call(0.1, spin)
        assert not Path(f"/proc/{first}").exists()
        assert helper.call(PATIENCE, own_id) != first


def test_loading_is_no_overrun(monkeypatch):
    """The task has two ticks, and loads for five."""
    monkeypatch.setattr(supervisor, "GRACE_SECONDS", 0)

    def tick(tries):
        wait_until(lambda: helper.monitor.is_loading)
        helper.monitor.show_tries(tries + 1)
        if tries == 4:
            helper._pool.ready(PATIENCE)

    with Supervisor() as helper:
        assert helper.call(2 * supervisor.TICK_SECONDS, load_slowly, progress=tick) == "loaded"


def test_a_death_between_tasks_costs_nothing():
    with Supervisor() as helper:
        os.kill(first := helper.call(PATIENCE, own_id), signal.SIGKILL)
        wait_until(lambda: not multiprocessing.active_children())
        assert helper.call(PATIENCE, own_id) != first


def members_of(group):
    """By id, the parent of each living process in the group."""
    members = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            state, parent, its_group = stat.read_text().rpartition(")")[2].split()[:3]
            if int(its_group) == group and state not in "ZX":
                members[int(stat.parent.name)] = int(parent)
    return members


def parents_below(group):
    """Of each process that the command's own workers have started."""
    members = members_of(group)
    return [parent for parent in members.values() if parent in members and parent != group]


@contextmanager
def started(*command):
    def allow_interrupts():  # a test run in the background inherits SIGINT ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        command, **pipes, start_new_session=True, preexec_fn=allow_interrupts
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def spinning(*files):
    """The command, once its first worker has two more."""
    options = (f"--workers={2 * len(files)}", "--time-limit", "600", "--search", "figure", "--json")
    with started(sys.executable, "-c", SPINNING, "prove", *files, *options) as process:
        wait_until(lambda: len(parents_below(process.pid)) == 2 or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        yield process


@pytest.mark.parametrize(
    ("send", "number", "status", "message"),
    [
        (os.killpg, signal.SIGINT, 130, b"tgfast: interrupted\n"),
        (os.kill, signal.SIGTERM, -signal.SIGTERM, b""),
        (os.kill, signal.SIGKILL, -signal.SIGKILL, b""),
    ],
)
def test_no_process_outlives_the_command(tmp_path, send, number, status, message):
    with spinning(saved(tmp_path, ENDLESS)) as process:
        send(process.pid, number)
        # The pipes close only when every process that shares them has ended.
        assert process.communicate(timeout=PATIENCE) == (b"", message)
        assert process.returncode == status
        wait_until(lambda: not members_of(process.pid))


def test_a_killed_worker_takes_its_own_workers_along_and_the_batch_goes_on(tmp_path):
    with spinning(saved(tmp_path, ENDLESS), saved(tmp_path, MIDLINE, name="next.tg")) as process:
        (child,) = {*parents_below(process.pid)}
        os.kill(child, signal.SIGKILL)
        out, _ = process.communicate(timeout=PATIENCE)
        lost, proved = out.decode().splitlines()
        assert "killed by SIGKILL" in lost
        assert '"verdict": "proved"' in proved
        wait_until(lambda: not members_of(process.pid))


@pytest.mark.skipif(not tether(), reason="setpriv is absent or too old")
def test_yuclid_does_not_outlive_a_benchmark(tmp_path):
    program = saved(tmp_path, '#!/bin/sh\ntouch "$0.ran"\nexec sleep 600\n', name="yuclid")
    program.chmod(0o755)
    code = (
        f"from tgfast.cli.bench.yuclid import Yuclid; Yuclid({str(program)!r}, 'full').run('', 600)"
    )
    with started(sys.executable, "-c", code) as process:
        wait_until((tmp_path / "yuclid.ran").exists)
        process.kill()
        wait_until(lambda: not members_of(process.pid))


def test_a_closed_pipe_ends_the_batch(tmp_path):
    files = saved(tmp_path, MIDLINE), saved(tmp_path, ENDLESS, name="next.txt")
    with started(*COMMAND, "prove", *files, "--time-limit", "600") as process:
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")
        assert members_of(process.pid) == {}


@pytest.mark.parametrize(
    ("failure", "cause"), [(segfault, "killed by SIGSEGV"), (spin, "after its time limit")]
)
def test_facts_goes_on_after_a_crash_or_a_hang(tmp_path, monkeypatch, failure, cause):
    real = Diagram.of
    monkeypatch.setattr(
        Diagram, "of", lambda each, **how: failure() if each.name == "false" else real(each)
    )
    monkeypatch.setattr(supervisor, "GRACE_SECONDS", 2.0)
    outcome = run("facts", saved(tmp_path, FALSE, MIDLINE), "--json", "--time-limit=0.1")
    assert (outcome.status, [each["name"] for each in outcome.records]) == (1, ["midline"])
    assert cause in outcome.err


def test_a_report_that_hangs_costs_no_proof(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "write_report", spin)
    monkeypatch.setattr(prove, "_report_seconds", lambda results: -supervisor.GRACE_SECONDS)
    outcome = run("prove", saved(tmp_path, MIDLINE), "--json", "--report", tmp_path / "page.html")
    assert (outcome.status, outcome.records[0]["verdict"]) == (1, "proved")
    assert "the report could not be written" in outcome.err
