"""Starts onnxruntime: on a GPU if one can be used, without a word, and with no way to any file."""

import ctypes
import io
import os
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Files = Mapping[str, NDArray[np.uint8]]

FATAL = 4  # as a level of logging: failures are raised, and need not be printed too
_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_DRIVER = "libcuda.so.1"
_WITHOUT_LIBRARIES = (
    "the CPU, because CUDA does not start on this machine's GPU. To install its libraries, run "
    '`make install GPU=1` or `pip install ".[gpu]"` in the project\'s folder; if they are there, '
    "the driver may be older than 580, or the GPU full"
)
_WITHOUT_BUILD = "the CPU, because this onnxruntime is not the GPU's build, onnxruntime-gpu"


@cache
def onnxruntime() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # it is read at the import
    return import_module("onnxruntime")


def start(content: bytes, files: _Files, may_use_gpu: bool) -> tuple[Any, str]:
    """A session and its device. `files` are all the external data that the model can reach.

    A session on the CPU has no thread pool, and so survives a fork. CUDA does not.
    """
    device = "the CPU"
    if may_use_gpu and has_gpu():
        if _CUDA not in onnxruntime().get_available_providers():
            device = _WITHOUT_BUILD
        elif session := _on_gpu(content, files):
            return session, "CUDA"
        else:
            device = _WITHOUT_LIBRARIES
    return _session(content, files, [_CPU]), device


def has_gpu() -> bool:
    """Only the driver heeds CUDA_VISIBLE_DEVICES and what Slurm has allotted.

    onnxruntime offers CUDA on any machine. Trying that would load its libraries for nothing, and
    could not tell a machine without a GPU from one that lacks only the libraries.
    """
    try:
        driver = ctypes.CDLL(_DRIVER)
    except OSError:
        return False
    return bool(driver.cuInit(0) == 0)


def _on_gpu(content: bytes, files: _Files) -> Any:
    """None if CUDA does not start, which onnxruntime may print, log or raise."""
    onnxruntime().set_default_logger_severity(FATAL)
    try:
        with redirect_stdout(io.StringIO()):
            onnxruntime().preload_dlls()  # or it overlooks the libraries that pip installed
            session = _session(content, files, [_CUDA, _CPU])
    except Exception:  # if the model is at fault, the CPU's session will say so
        return None
    return session if _CUDA in session.get_providers() else None


def _session(content: bytes, files: _Files, providers: list[str]) -> Any:
    options = onnxruntime().SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = FATAL
    options.add_session_config_entry("session.load_model_format", "ONNX")
    # A model may name any file of this folder as its weights. Under the null device there is none.
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", os.devnull
    )
    if files:
        sizes = [len(each) for each in files.values()]
        options.add_external_initializers_from_files_in_memory(
            list(files), list(files.values()), sizes
        )
    # Without the fallback a failure is raised, and the device stays as announced.
    return onnxruntime().InferenceSession(
        content, options, providers, enable_fallback=False, read_config_from_model=False
    )
