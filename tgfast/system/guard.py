"""The one rule of what a command may replace: only what can be made again, unless it is forced.

A command asks before its work, whose time a later refusal would waste, and again just before it
publishes, since a file may have appeared meanwhile.
"""

import os
import stat
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias

from tgfast.language import InputError
from tgfast.system.atomic_files import behind_link, making_folder, publishing, sync
from tgfast.system.checksums import Kind, objection_to, sealed

# Says why this file could not be made again, or gives None. It may raise InputError instead.
Objection: TypeAlias = Callable[[Path], str | None]

_STDIN, _STDOUT, _STDERR = range(3)


@dataclass(frozen=True)
class Guard:
    inputs: Sequence[str | Path] = ()  # a folder stands for its files, and - for standard input
    force: bool = False
    has_failed: bool = False  # the command could use only a part of its input

    def check(self, paths: Iterable[Path], objection: Objection) -> None:
        """Raises InputError unless all of these may be written."""
        for path, reason in self._objections(paths, objection):
            self.refuse(f"{path} is kept: {reason}")

    def refuse(self, cause: str, remedy: str = "replace it") -> None:
        """Raises InputError, unless the command is forced."""
        if not self.force:
            raise InputError(f"{cause}. Choose another name, or give --force to {remedy}")

    def check_sealed(self, kind: Kind, paths: Iterable[Path]) -> None:
        self.check(paths, partial(objection_to, kind=kind))

    def write_sealed(self, kind: Kind, contents: Mapping[Path, bytes]) -> None:
        """No file is replaced until all are on disk, so a new one never lies beside an old one."""
        self.check_sealed(kind, contents)
        with ExitStack() as drafts:
            for path, content in contents.items():
                drafts.enter_context(making_folder(path.parent))
                draft = drafts.enter_context(publishing(path))
                draft.write_bytes(sealed(content, kind, path.suffix))
                sync(draft)
            self.check_sealed(kind, contents)

    def _objections(self, paths: Iterable[Path], objection: Objection) -> list[tuple[Path, str]]:
        """Raises what no force overcomes."""
        named = _identities(_STDIN if each == "-" else each for each in self.inputs)
        within = _identities(file for each in self.inputs for file in _files_in(each))
        printed = _identities((_STDOUT, _STDERR))
        targets: dict[str, Path] = {}
        found = []
        for path in paths:
            _check_place(path)
            if (other := targets.setdefault(os.path.realpath(path), path)) != path:
                raise InputError(f"cannot write both {other} and {path}: they are one file")
            if not (identity := _identities([path])):
                continue
            if identity & named:
                raise InputError(f"cannot replace {path}: it is one of the inputs")
            if identity & printed:
                raise InputError(f"cannot write {path}: this command's own output goes there")
            if not path.stat().st_size:
                continue
            reason = _asked(objection, path)
            if reason and identity & within:
                raise InputError(f"cannot replace {path}: it is in a folder of the inputs")
            if self.has_failed:
                reason = reason or "some of the input could not be used"
            if reason:
                found.append((path, reason))
        return found


def _asked(objection: Objection, path: Path) -> str | None:
    try:
        return objection(path)
    except InputError as error:
        return str(error).replace(str(path), "it", 1)
    except OSError as error:
        return f"it cannot be read ({error.strerror})"


def _check_place(path: Path) -> None:
    try:
        if not stat.S_ISREG(mode := path.stat().st_mode):
            cause = "a folder" if stat.S_ISDIR(mode) else "not a plain file"
            raise InputError(f"cannot write {path}: it is {cause}")
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    folder = next(filter(os.path.lexists, behind_link(path).absolute().parents))
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: {folder} is not a folder")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"cannot write {path}: the folder {folder} does not allow it")


def _identities(files: Iterable[str | Path | int]) -> set[tuple[int, int]]:
    """Of those that exist. All names of one file, and its descriptors, have the same."""
    found = set()
    for file in files:
        with suppress(OSError, ValueError):
            status = os.stat(file)
            found.add((status.st_dev, status.st_ino))
    return found


def _files_in(folder: str | Path) -> list[Path]:
    try:
        return [Path(folder, name) for name in os.listdir(folder)]
    except (OSError, ValueError):
        return []
