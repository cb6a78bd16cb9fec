"""Small problems, and two ways to run a command: in this process, and as a process of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from tgfast.cli.main import main

COMMAND = (sys.executable, "-m", "tgfast")
_MIDPOINTS = "A, B, C = Triangle()\nM = MidPoint(A, B); N = MidPoint(A, C)\n"
MIDLINE = f"problem midline\n{_MIDPOINTS}prove para(MN, BC)\n"
FALSE = f"problem false\n{_MIDPOINTS}prove perp(MN, BC)\n"
MISSPELT = "problem misspelt\nA, B = Segment()\nM = MidPiont(A, B)\nprove cong(MA, MB)\n"
QUESTION = f"problem question\n{_MIDPOINTS}find MN / BC\n"
# The goal is true in the figure but follows from nothing, so a search runs until it is stopped.
ENDLESS = (
    "point a 0 2\npoint b -1 0\npoint c 1 0\npoint d 0.3 0.9\npoint m 0 0\n"
    "assume midp m b c\nprove cong a b a c\n"
)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments, main=main):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(argument) for argument in arguments])
    return Outcome(status, out.getvalue(), err.getvalue())


def run_process(*arguments, given="", **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=given,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **environment},
        timeout=300,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def saved(folder, *texts, name="problems.tg"):
    path = folder / name
    path.write_text("".join(texts), encoding="utf-8")
    return path
