"""A model folder: one ONNX file a model, each of which describes itself in its metadata."""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from tgfast.language import InputError

SHIPPED = Path(__file__).with_name("weights")
FORMAT, VERSION = "tgfast model", 1
METADATA_KEY = "tgfast"
_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"


class Model(NamedTuple):
    session: Any  # an onnxruntime.InferenceSession
    description: dict[str, Any]
    path: Path

    @property
    def device(self) -> str:
        """The GPU package offers CUDA even without a GPU, so only the session knows."""
        return "CUDA" if _CUDA in self.session.get_providers() else "the CPU"


def metadata(role: str, description: Mapping[str, Any]) -> dict[str, str]:
    """What an export writes into its file's `metadata_props`."""
    whole = {"format": FORMAT, "version": VERSION, "role": role, **description}
    return {METADATA_KEY: json.dumps(whole, ensure_ascii=False)}


def model_path(folder: Path, role: str) -> Path:
    return folder / f"{role}.onnx"


def load_model(folder: Path, role: str, *, may_use_gpu: bool = True, threads: int = 1) -> Model:
    """A session of one thread on the CPU has no thread pool, and so survives a fork."""
    path = model_path(folder, role)
    if not folder.is_dir():
        raise InputError(f"there is no model folder {folder}")
    if not path.is_file():
        raise InputError(f"the model folder {folder} has no {path.name}; `tgfast train` writes it")
    session = _session(path, may_use_gpu, threads)
    return Model(session, _description(session, path, role), path)


def _session(path: Path, may_use_gpu: bool, threads: int) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # it is read at the import
    try:
        import onnxruntime
    except ImportError:
        raise InputError(
            'models need onnxruntime: run `make install`, or `pip install ".[cpu]"`'
        ) from None
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.log_severity_level = 4  # failures are raised, and need not be printed too
    has_cuda = may_use_gpu and _CUDA in onnxruntime.get_available_providers()
    with redirect_stdout(sys.stderr):  # it prints why CUDA failed, which would spoil `--json`
        if has_cuda and hasattr(onnxruntime, "preload_dlls"):
            onnxruntime.preload_dlls()  # or it overlooks the CUDA libraries that pip installed
        try:
            session = onnxruntime.InferenceSession(str(path), options, [_CUDA] * has_cuda + [_CPU])
        except Exception as error:  # its errors share no other base
            raise InputError(f"{path} is damaged, or is not an ONNX model: {error}") from None
    session.disable_fallback()  # a later failure is reported, and the device stays as announced
    return session


def _description(session: Any, path: Path, role: str) -> dict[str, Any]:
    try:
        description = json.loads(session.get_modelmeta().custom_metadata_map[METADATA_KEY])
    except (KeyError, ValueError):
        description = None
    if not isinstance(description, dict) or description.get("format") != FORMAT:
        raise InputError(f"{path} is not a model of tgfast's")
    if description.get("version") != VERSION:
        raise InputError(
            f"{path} has format version {description.get('version')}, and this tgfast reads "
            f"version {VERSION}; upgrade tgfast"
        )
    if description.get("role") != role:
        raise InputError(f"{path} holds a {description.get('role')} model, not a {role} model")
    return description
