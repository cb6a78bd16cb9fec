"""A run's folder: its settings, and a folder of shards for each seed stream."""

import json
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from tgfast.language import InputError
from tgfast.store.shards import StreamFolder, entries
from tgfast.system.atomic_files import claiming, publishing, remove_drafts

_FORMAT = "tgfast run"
_VERSION = 1
_STREAMS_A_FOLDER = 128
_MOST_STREAMS = 10**6
_STREAM = re.compile("[0-9]{5,6}")


class Run(NamedTuple):
    settings: dict[str, Any]  # all that its results depend on, with the seed
    streams: int  # the most ranks that it has had

    @property
    def key(self) -> int:
        text = json.dumps(self.settings, sort_keys=True)
        return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.shards = path / "shards"
        self.description = path / "run.json"

    def claim(self) -> AbstractContextManager[None]:
        return claiming(self.path, f"another search is running in {self.path}")

    def stream(self, number: int) -> StreamFolder:
        return StreamFolder(self.shards / f"{number // _STREAMS_A_FOLDER:03}" / f"{number:05}")

    def read(self) -> Run | None:
        """None if no run has begun here."""
        path = self.description
        if not path.exists():
            if self.shards.exists():
                raise InputError(f"{self.path} has shards, but {path} is missing")
            return None
        try:
            saved = json.loads(path.read_bytes()) if path.is_file() else None
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        except (ValueError, RecursionError):
            saved = None
        match saved if isinstance(saved, dict) and saved.get("format") == _FORMAT else None:
            case {"version": int(version)} if version > _VERSION:
                raise InputError(
                    f"{path} is newer than this tgfast: its format is version {version}, "
                    f"and this one reads up to {_VERSION}"
                )
            case {"version": 1, "settings": dict(settings), "streams": int(streams)} if (
                0 < streams <= _MOST_STREAMS
            ):
                # Streams that have begun count, even if an older copy of this file was put back.
                begun = [
                    int(each.name) + 1 for each in self._streams() if _STREAM.fullmatch(each.name)
                ]
                return Run(settings, max([streams, *begun]))
        raise InputError(f"{path} is damaged, or does not describe a run of tgfast")

    def write(self, run: Run) -> None:
        remove_drafts(self.path, re.escape(self.description.name))
        with publishing(self.description) as draft:
            saved = {"format": _FORMAT, "version": _VERSION, **run._asdict()}
            draft.write_text(json.dumps(saved, indent=1) + "\n")

    def clear(self) -> None:
        """Removes the shards of all streams, so that another run can begin here."""
        for folder in self._streams():
            StreamFolder(folder).clear()
            for each in (folder, folder.parent):
                with suppress(OSError):  # it holds something else
                    each.rmdir()

    def files(self) -> list[Path]:
        # Shards describe themselves, but a later version may keep them in another way.
        if self.description.exists():
            self.read()
        elif not self.shards.is_dir():
            raise InputError(f"{self.path} is not the folder of a run: it has no run.json")
        return [path for folder in self._streams() for path in StreamFolder(folder).files()]

    def _streams(self) -> list[Path]:
        return [folder for group in entries(self.shards) for folder in entries(group)]


def files_of(sources: Iterable[Path]) -> list[Path]:
    """The shards of the runs' folders, and the stores themselves, each once."""
    files: dict[Path, Path] = {}
    for source in sources:
        if not source.exists():
            raise InputError(f"there is no file or folder {source}")
        for path in RunFolder(source).files() if source.is_dir() else [source]:
            files.setdefault(path.absolute(), path)
    return list(files.values())
