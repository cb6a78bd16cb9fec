"""What shows only in a real process: pipes, encodings and imports."""

import os
import signal
import subprocess
import sys

import pytest
from cli.running import COMMAND, MIDLINE, run, run_process, saved
from pages import ROOT

ENGINE = {"numba", "numpy", "tgfast.kernels", "tgfast.figure", "tgfast.prover.pipeline"}


def modules_after(code):
    program = f"import sys; {code}; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    return set(done.stderr.decode().split())


def modules_of_command(*arguments):
    words = [str(argument) for argument in arguments]
    return modules_after(f"from tgfast.cli.main import main; assert main({words!r}) == 0")


def test_importing_tgfast_loads_neither_torch_nor_mpi():
    assert not modules_after("import tgfast") & {"torch", "mpi4py"}


def test_proving_loads_only_what_it_needs(tmp_path):
    err = run_process("prove", saved(tmp_path, MIDLINE), PYTHONPROFILEIMPORTTIME="1").err
    loaded = {line.rpartition("|")[2].strip() for line in err.splitlines()}
    assert loaded >= ENGINE
    assert not loaded & {"torch", "mpi4py", "tqdm", "onnxruntime"}


def test_the_commands_own_process_loads_nothing_that_a_fork_spoils(tmp_path):
    loaded = modules_of_command("prove", saved(tmp_path, MIDLINE), "--search", "model")
    assert not loaded & {"numba", "numpy", "onnxruntime"}


@pytest.mark.parametrize("arguments", [["--help"], ["prove", "--help"], ["bench", "--help"]])
def test_help_loads_no_engine(arguments):
    assert not modules_of_command(*arguments) & ENGINE


def test_checking_loads_no_engine(tmp_path):
    problem = saved(tmp_path, MIDLINE)
    proof = saved(tmp_path, run("prove", problem, "--json").out, name="proof.jsonl")
    assert not modules_of_command("check", proof, "--problems", problem) & ENGINE


def test_prove_pipes_into_check():
    proof = run_process("prove", "-", "--json", given=MIDLINE).out
    status, out, _ = run_process("check", "-", given=proof)
    assert status == 0
    assert out.startswith("midline: accepted")


def test_signs_are_spelt_out_where_the_output_lacks_them():
    text = MIDLINE.replace("midline", "théorème")
    status, out, err = run_process("prove", "-", given=text, PYTHONIOENCODING="ascii")
    assert (status, err) == (0, "")
    assert "BC || MN" in out


def test_converted_problems_are_utf8_in_any_locale():
    text = MIDLINE.replace("midline", "théorème")
    out = run_process("convert", "-", "--to", "tg", given=text, PYTHONIOENCODING="ascii").out
    assert out.startswith("problem théorème\n")


def test_a_closed_pipe_is_quiet(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "convert", saved(tmp_path, MIDLINE), "--to", "tg"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_sigterm_leaves_no_draft(tmp_path):
    program = (
        "import os, signal; from tgfast.cli.main import main; "
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM); main()"
    )
    line = ["prior", ROOT / "data/problems/figure_1.tg", "-o", tmp_path / "prior.json"]
    done = subprocess.run([sys.executable, "-c", program, *line], capture_output=True)
    assert (done.returncode, done.stderr, [*tmp_path.iterdir()]) == (-signal.SIGTERM, b"", [])
