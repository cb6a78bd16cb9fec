"""Where the work is kept between visits: a file for each sketch, and one for the sheet."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from tgfast.language import InputError
from tgfast.sketchpad.messages import Sheet, Sketch, Text, View
from tgfast.system.atomic_files import publishing

FORMAT = 1
KEY = "[0-9a-f]{16}"
_MOST_LISTED = 200

_Kept = TypeVar("_Kept", bound=Struct)


class Version(Struct):
    """A state of a sketch. The figure is that of the last text that could be drawn."""

    text: Text
    drawn: Sketch


class Work(Struct):
    now: Version
    title: Text = ""
    past: list[Version] = []
    future: list[Version] = []
    view: View | None = None
    revision: int = 0
    format: int = FORMAT


class KeptSheet(Sheet):
    format: int = FORMAT


class Listed(Struct):
    key: str
    title: str
    beginning: str
    changed: float


class _Versioned(Struct):
    format: int


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot keep sketches in {folder}: {error.strerror}") from None

    def listing(self) -> list[Listed]:
        """The latest first, without those that are empty or cannot be read."""
        paths = [each for each in self.folder.glob("*.json") if re.fullmatch(KEY, each.stem)]
        found = []
        for changed, path in sorted(((p.stat().st_mtime, p) for p in paths), reverse=True):
            with suppress(InputError):
                if (work := self.work(path.stem)) and (work.now.text.strip() or work.past):
                    found.append(Listed(path.stem, work.title, work.now.text[:200], changed))
            if len(found) == _MOST_LISTED:
                break
        return found

    def work(self, key: str) -> Work | None:
        return self._read(key, Work)

    def keep(self, key: str, work: Work) -> str:
        """Under another key if the sketch has changed elsewhere, as in a second tab."""
        if (old := self.work(key)) and old.revision != work.revision - 1:
            key = secrets.token_hex(8)
        self._write(key, work)
        return key

    def discard(self, key: str) -> None:
        (self.folder / f"{key}.json").unlink(missing_ok=True)

    def sheet(self) -> KeptSheet:
        return self._read("sheet", KeptSheet) or KeptSheet()

    def keep_sheet(self, sheet: KeptSheet) -> None:
        self.sheet()  # one that cannot be read is not replaced
        self._write("sheet", sheet)

    def _read(self, name: str, kind: type[_Kept]) -> _Kept | None:
        path = self.folder / f"{name}.json"
        try:
            data = path.read_bytes()
            if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
                raise InputError(f"{path} is in a later format; a later tgfast is needed")
            return msgspec.json.decode(data, type=kind)
        except FileNotFoundError:
            return None
        except (OSError, msgspec.DecodeError) as error:
            raise InputError(f"cannot read {path}: {error}") from None

    def _write(self, name: str, kept: Struct) -> None:
        with publishing(self.folder / f"{name}.json") as draft:
            draft.write_bytes(msgspec.json.encode(kept))
