"""The file of the problems that were set. It is only ever added to."""

import fcntl
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tgfast.language import InputError, parse_problems
from tgfast.language.errors import NoProblemError
from tgfast.language.formats.files import decoded, read_bytes
from tgfast.language.problem import Problem
from tgfast.system.atomic_files import behind_link, making_folder, publishing
from tgfast.system.guard import Guard

_PROBE = "problem probe\nA, B, C = Triangle()\nM = MidPoint(B, C)\nprove cong(MB, MC)\n"


def read_history(path: Path) -> list[Problem]:
    """Refuses now, before the work, a file that could not be added to."""
    Guard().check([path], lambda _: None)
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"cannot add to {path}: it is read-only")
    _extended(path, text := _text_of(path), [_PROBE])
    return _problems_of(text, path)


def add_to_history(path: Path, entries: Sequence[str]) -> None:
    """Each entry is a problem's native text. The file is read anew, for it may have changed."""
    folder = behind_link(path).absolute().parent
    with making_folder(folder), _locked(folder), publishing(path) as draft:
        draft.write_bytes(_extended(path, _text_of(path), entries).encode())


def _text_of(path: Path) -> str:
    data = read_bytes(path.absolute()) if path.exists() else b""
    decoded(data, str(path))  # refuses a file that is no text, or too large to be read whole
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise InputError(f"cannot add to {path}: save it as UTF-8") from None


def _problems_of(text: str, path: Path) -> list[Problem]:
    """One that cannot be read is an error, for it could silently come again."""
    problems = []
    with suppress(NoProblemError):
        for entry in parse_problems(text.removeprefix("\ufeff"), str(path)):
            if isinstance(entry, InputError):
                raise entry
            problems.append(entry)
    return problems


def _extended(path: Path, text: str, entries: Sequence[str]) -> str:
    earlier = _problems_of(text, path)
    whole = text + "\n" * (bool(text) and not text.endswith("\n"))
    for entry in entries:
        whole += "\n" * bool(whole) + entry
    meant = [*earlier, *(each for entry in entries for each in _problems_of(entry, path))]
    with suppress(InputError):
        if _problems_of(whole, path) == meant and not any(each.transcript for each in earlier):
            return whole
    raise InputError(
        f"cannot add to {path}: a history is in the native language, with a `problem` line before "
        "each problem. `tgfast convert --to tg` writes that, and --known takes any language"
    )


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """So that two commands do not each drop what the other adds. The file itself is replaced."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some file systems have no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
