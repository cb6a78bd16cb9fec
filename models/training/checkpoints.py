"""One model's checkpoint and its log of metrics, in the folder `training` beside the exports."""

import json
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from tgfast.language import InputError
from tgfast.store.publishing import publishing

_FORMAT = "tgfast checkpoint 1"


class Checkpoints:
    def __init__(self, out: Path, role: str, settings: Mapping[str, Any]) -> None:
        """A checkpoint is resumed only under the settings that wrote it, if any are given."""
        self.path = out / "training" / f"{role}.pt"
        self._log = self.path.with_suffix(".jsonl")
        self._settings = json.loads(json.dumps(settings))

    def load(self) -> dict[str, Any] | None:
        """Reads only tensors and plain values, so a checkpoint cannot run code."""
        if not self.path.exists():
            return None
        try:
            with zipfile.ZipFile(self.path) as archive:
                is_whole = archive.testzip() is None  # torch itself checks no sums
            state = torch.load(self.path, map_location="cpu", weights_only=True, mmap=True)
        except Exception:  # zip, unpickler and torch each have their own
            is_whole, state = False, None
        if not (is_whole and isinstance(state, dict) and state.get("format") == _FORMAT):
            raise InputError(
                f"{self.path} is damaged, or is no checkpoint; delete it to train that model afresh"
            )
        for name in {**self._settings, **state["settings"]} if self._settings else ():
            if (theirs := state["settings"].get(name)) != (ours := self._settings.get(name)):
                raise InputError(
                    f"{self.path} was trained with {name} {json.dumps(theirs)}, and this command "
                    f"has {json.dumps(ours)}; repeat its settings, or choose another --out"
                )
        return state

    def save(self, state: Mapping[str, Any]) -> None:
        logged = self._log.stat().st_size if self._log.exists() else 0
        whole = {"format": _FORMAT, "settings": self._settings, "logged": logged, **state}
        # Given a path, torch would report a full disk as an internal error.
        with publishing(self.path) as draft, draft.open("wb") as file:
            torch.save(whole, file)

    def rewind_log(self, state: Mapping[str, Any] | None) -> None:
        """Forgets the steps after this checkpoint, which are about to be taken again."""
        if self._log.exists():
            os.truncate(self._log, min(state["logged"] if state else 0, self._log.stat().st_size))

    def log(self, record: Mapping[str, Any]) -> None:
        with self._log.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")
