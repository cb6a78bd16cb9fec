"""The builds that check the kernels do catch overruns. These call C functions out of bounds."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from tgfast.kernels.numeric import features

BUILD = os.environ.get("TGFAST_BUILD", "normal")
pytestmark = pytest.mark.skipif(BUILD == "normal", reason="for `make test-checked`")

PRELUDE = """
from ctypes import PYFUNCTYPE, c_char_p, c_double, c_int, c_void_p, py_object, pythonapi
from tgfast.kernels.search import claims
from tgfast.kernels.engine import closure
from tgfast.kernels.theorems import configurations
from tgfast.kernels.engine import memory

def exported(module, name, *types):
    capsule = module.__pyx_capi__[name]
    label = PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", pythonapi))(capsule)
    pointer = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))
    return PYFUNCTYPE(*types)(pointer(capsule, label))

add_point = exported(closure, "add_point", None, c_void_p, c_double, c_double)
state = exported(memory, "allocate", c_void_p, c_int)(32)
for number in range(31):
    add_point(state, number, number**2)
print("ready", flush=True)
"""
OVERRUNS = {
    "a C array": "exported(claims, 'size_of_claim', c_int, c_int)(9)",
    "a piece of the block": "add_point(state, 0.5, 0); add_point(state, 0, 0.5)",
    "the points in use": """
find = exported(configurations, "find_triangles", c_int, c_void_p, c_char_p, c_int, c_int, c_int)
find(state, bytes(4096), 0, 1, 31)
""",
}


@pytest.mark.parametrize("what", OVERRUNS)
def test_an_overrun_ends_the_process(what):
    command = [sys.executable, "-c", PRELUDE + OVERRUNS[what]]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.stdout == "ready\n", run.stderr
    assert -run.returncode in (signal.SIGABRT, signal.SIGSEGV), run.stderr


def test_numba_checks_its_indices():
    z, whole = np.array([0, 1], np.complex128), np.zeros(2, np.int64)
    too_short = np.zeros((1, 2, features.CHANNELS), np.float32)
    with pytest.raises(IndexError):
        features.count_coincidences(z, np.zeros((2, 2, 2), np.int64), whole, whole, z, too_short)
