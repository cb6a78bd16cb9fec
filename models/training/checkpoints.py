"""One model's checkpoint and its log of metrics, in the folder `training` beside the exports.

A checkpoint is a zip archive of `state.json` and the NumPy arrays that it names. So each part has
a checksum, and nothing is unpickled.
"""

import json
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from tgfast.language import InputError
from tgfast.models.folder import check_version
from tgfast.system.atomic_files import publishing
from tgfast.system.guard import Guard

FORMAT, VERSION = "tgfast checkpoint", 1
_STATE = "state.json"
_ARRAY = "npy"  # the one key of an object that stands for an array


class Checkpoints:
    def __init__(
        self,
        out: Path,
        role: str,
        meaning: Mapping[str, Any],
        settings: Mapping[str, Any],
        guard: Guard | None = None,
    ) -> None:
        """`meaning` says what the network's inputs stand for.

        A checkpoint is resumed only under the settings that wrote it, if any are given. With a
        guard it is the command's output, and if that is forced, one that is refused counts as none.
        """
        self.path = out / "training" / f"{role}.npz"
        self.log_path = self.path.with_suffix(".jsonl")
        self._meaning, self._settings = json.loads(json.dumps([meaning, settings]))
        self._guard = guard

    def load(self, with_arrays: bool = True) -> dict[str, Any] | None:
        """Tensors come back as arrays, tuples as lists, and keys as strings."""
        try:
            return self._state(with_arrays)
        except InputError as error:
            if self._guard is None:
                raise
            self._guard.refuse(str(error), "train that model afresh")
            return None

    def _state(self, with_arrays: bool) -> dict[str, Any] | None:
        try:
            file = self.path.open("rb")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from None
        try:
            with file, ZipFile(file) as archive:
                text = archive.read(_STATE)
                state: dict[str, Any] = json.loads(text)
                self._check(state)
                if with_arrays:
                    state = json.loads(text, object_hook=partial(_read, archive))
        except (InputError, MemoryError):
            raise
        except Exception:  # zip, JSON and NumPy each have several
            raise InputError(f"{self.path} is damaged, or is no checkpoint") from None
        return state

    def save(self, state: Mapping[str, Any]) -> None:
        whole = {
            "format": FORMAT,
            "version": VERSION,
            "meaning": self._meaning,
            "settings": self._settings,
            "logged": self.log_path.stat().st_size if self.log_path.exists() else 0,
            **state,
        }
        with publishing(self.path) as draft, ZipFile(draft, "w") as archive:
            archive.writestr(_STATE, json.dumps(whole, default=partial(_write, archive)))

    def rewind_log(self, state: Mapping[str, Any] | None) -> None:
        """Forgets the steps after this checkpoint, which are about to be taken again."""
        if self.log_path.exists():
            os.truncate(
                self.log_path, min(state["logged"] if state else 0, self.log_path.stat().st_size)
            )

    def log(self, record: Mapping[str, Any]) -> None:
        try:
            with self.log_path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(record) + "\n")
        except OSError as error:
            raise InputError(
                f"cannot write {self.log_path}: {error.strerror}; the same command goes on from "
                "the last checkpoint"
            ) from None

    def _check(self, state: Mapping[str, Any]) -> None:
        if state["format"] != FORMAT:
            raise ValueError
        check_version(self.path, state.get("version"), VERSION)
        for name, ours in self._meaning.items():
            if state["meaning"].get(name) != ours:
                raise InputError(
                    f"{self.path} is from a tgfast that differs in its {name}, and cannot be "
                    "trained further"
                )
        for name in {**self._settings, **state["settings"]} if self._settings else ():
            if (theirs := state["settings"].get(name)) != (ours := self._settings.get(name)):
                raise InputError(
                    f"{self.path} was trained with {name} {json.dumps(theirs)}, and this command "
                    f"has {json.dumps(ours)}; it resumes with its own settings"
                )


def load_weights(network: nn.Module, weights: Mapping[str, NDArray[Any]], origin: Path) -> None:
    try:
        network.load_state_dict({name: torch.from_numpy(each) for name, each in weights.items()})
    except RuntimeError as error:
        cause = str(error).splitlines()[-1].strip()[:200]
        raise InputError(f"the weights in {origin} are of another network: {cause}") from None


def _write(archive: ZipFile, values: Tensor | NDArray[Any]) -> dict[str, str]:
    name = f"{len(archive.filelist)}.npy"
    array = values.numpy(force=True) if isinstance(values, Tensor) else values
    with archive.open(name, "w", force_zip64=True) as member:
        np.save(member, array, allow_pickle=False)
    return {_ARRAY: name}


def _read(archive: ZipFile, entry: dict[str, Any]) -> Any:
    if entry.keys() != {_ARRAY}:
        return entry
    with archive.open(entry[_ARRAY]) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        member.read()  # the checksum is tested at the end
    return array
