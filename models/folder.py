"""A model folder: one ONNX file a model, each of which describes itself in its metadata."""

import json
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet
from numpy.typing import NDArray

from tgfast.language import InputError
from tgfast.models import runtime

SHIPPED = Path(__file__).with_name("weights")
FORMAT, VERSION = "tgfast model", 1
METADATA_KEY = "tgfast"
_METADATA_PROPS, _KEY, _VALUE = 14, 1, 2  # numbers of fields in onnx.proto


class Model(NamedTuple):
    session: Any  # an onnxruntime.InferenceSession
    device: str  # it ends the sentence "the models run on ..."
    description: dict[str, Any]
    path: Path

    def places(self, entry: str, words: Sequence[str]) -> NDArray[np.int64]:
        """Where each of our words stands in that list of the description, or else -1.

        So a model keeps its meaning when a later tgfast has more words, or orders them otherwise.
        """
        own = self.description.get(entry)
        if not (isinstance(own, list | dict) and all(isinstance(word, str) for word in own)):
            raise InputError(f"{self.path} is damaged: it does not list its {entry}")
        place_of = {word: place for place, word in enumerate(own)}
        return np.array([place_of.get(word, -1) for word in words], np.int64)


def metadata(role: str, description: Mapping[str, Any]) -> dict[str, str]:
    """What an export writes into its file's `metadata_props`."""
    whole = {"format": FORMAT, "version": VERSION, "role": role, **description}
    return {METADATA_KEY: json.dumps(whole)}


def model_path(folder: Path, role: str) -> Path:
    return folder / f"{role}.onnx"


def weights_pattern(role: str) -> str:
    """For the file beside a large model, which is named by a hash of its content."""
    return f"{role}.{'[0-9a-f]' * 8}.weights"


def load_model(folder: Path, role: str, *, may_use_gpu: bool = False) -> Model:
    path = model_path(folder, role)
    try:
        if folder.is_file():
            raise InputError(f"{folder} is a file; name the folder that holds the models")
        if not folder.is_dir():
            raise InputError(f"there is no model folder {folder}")
        if not path.is_file():
            raise InputError(
                f"the model folder {folder} has no {path.name}; `tgfast train` writes it"
            )
        return read_model(path, role, may_use_gpu=may_use_gpu)
    except OSError as error:
        raise InputError(f"cannot read {error.filename or path}: {error.strerror}") from None


def read_model(path: Path, role: str, *, may_use_gpu: bool = False) -> Model:
    content = path.read_bytes()
    description = _description(content, path, role)
    files = _weights_beside(path, role, description.get("weights"))
    runtime.onnxruntime()  # its absence is no fault of the file's
    try:
        return Model(*runtime.start(content, files, may_use_gpu), description, path)
    except Exception as error:  # its errors share no other base
        raise InputError(f"{path} is damaged, or needs a later onnxruntime: {error}") from None


def read_description(path: Path, role: str) -> dict[str, Any]:
    """Of a model whose files are all there. It is not started."""
    description = _description(path.read_bytes(), path, role)
    _weights_beside(path, role, description.get("weights"))
    return description


def check_version(path: Path, version: object, latest: int) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"{path} is damaged: it states no format version")
    if version > latest:
        raise InputError(
            f"{path} has format version {version}, and this tgfast reads up to version {latest}; "
            "upgrade tgfast"
        )


def _description(content: bytes, path: Path, role: str) -> dict[str, Any]:
    """Read before onnxruntime starts, since it names the weights, and may tell of a later graph."""
    try:
        entries = {
            key: value
            for entry in _field(content, _METADATA_PROPS)
            for key, value in zip(_field(entry, _KEY), _field(entry, _VALUE), strict=False)
        }
        description: dict[str, Any] = json.loads(entries[METADATA_KEY.encode()])
        if description["format"] != FORMAT:
            raise ValueError
    except (DecodeError, KeyError, TypeError, ValueError, RecursionError):
        cause = "is damaged, or is not a model of tgfast's" if content else "is empty"
        raise InputError(f"{path} {cause}") from None
    check_version(path, description.get("version"), VERSION)
    if description.get("role") != role:
        raise InputError(f"{path} holds a {description.get('role')} model, not a {role} model")
    return description


def _field(message: bytes, number: int) -> list[Any]:
    """Parsed without ONNX's schema, whose package is large and slow to import."""
    fields = UnknownFieldSet(Empty.FromString(message))
    return [field.data for field in fields if field.field_number == number]


def _weights_beside(path: Path, role: str, name: object) -> dict[str, NDArray[np.uint8]]:
    if name is None:
        return {}
    if not (isinstance(name, str) and fnmatchcase(name, weights_pattern(role))):
        raise InputError(f"{path} may take its weights only from a file {role}.HASH.weights")
    file = path.with_name(name)
    if not (file.is_file() and file.stat().st_size):
        raise InputError(f"{path} needs its weights beside it, and {name} is missing or empty")
    if file.resolve().parent != path.resolve().parent:
        raise InputError(f"{file} is a link that leads out of the model's folder")
    return {name: np.memmap(file, mode="r")}
