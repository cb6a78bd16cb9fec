"""Files that appear whole or not at all, and folders that one job has to itself."""

import errno
import fcntl
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from tgfast.language import InputError

_DRAFT_SUFFIX = ".draft"
_NAME_IN_DRAFT = 50  # characters, so that a long name leaves room for the rest
_NO_LOCKS_HERE = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)


@contextmanager
def publishing(path: Path, last_check: Callable[[], None] = lambda: None) -> Iterator[Path]:
    """Gives a name to write under, and moves that file to `path` once it is safely on disk."""
    if os.path.exists(path) and not os.path.isfile(path):  # a rename would replace even a device
        raise InputError(f"cannot write {path}: it is not a plain file")
    target = behind_link(path)
    draft = target.with_name(
        f".{target.name[:_NAME_IN_DRAFT]}.{secrets.token_hex(4)}{_DRAFT_SUFFIX}"
    )
    try:
        _make_folder(target.parent)
        yield draft
        sync(draft)
        last_check()
        move(draft, target)
    except OSError as error:
        cause = f"cannot write {path}: {error.strerror or error}"
        raise InputError(f"{cause}; nothing that was written before is lost") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def behind_link(path: Path) -> Path:
    """A link to a file on a larger disk is to stay a link."""
    return Path(os.path.realpath(path)) if os.path.islink(path) else path


def move(source: Path, target: Path) -> None:
    """Makes the new name durable, since the caller may now delete what this file replaces."""
    with suppress(OSError):  # a private file stays private
        shutil.copymode(target, source)
    os.replace(source, target)
    try:
        sync(target.parent)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some network file systems cannot sync a folder
            raise


def remove_drafts(folder: Path, name: str) -> None:
    """Those that a killed job has left, of the files whose names match this expression."""
    for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
        if re.fullmatch(rf"\.(?:{name})\.[0-9a-f]+", draft.stem):
            draft.unlink(missing_ok=True)


@contextmanager
def making_folder(folder: Path) -> Iterator[None]:
    """If the block fails, the folders that this has made go again, unless they hold something."""
    missing = list(takewhile(lambda each: not os.path.lexists(each), (folder, *folder.parents)))
    try:
        try:
            _make_folder(folder)
        except OSError as error:
            cause = "it is a file" if os.path.isfile(folder) else error.strerror
            raise InputError(f"cannot write in the folder {folder}: {cause}") from None
        yield
    except BaseException:
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise


@contextmanager
def claiming(folder: Path, refusal: str) -> Iterator[None]:
    """Makes the folder and locks it. The lock dies with the process, so it is never stale."""
    path = folder / "lock"
    with making_folder(folder):
        is_new = not os.path.lexists(path)
        try:
            lock = path.open("a")
        except OSError as error:
            raise InputError(f"cannot write in the folder {folder}: {error.strerror}") from None
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                if error.errno not in _NO_LOCKS_HERE:
                    raise InputError(refusal) from None
            try:
                yield
            except InputError:
                if is_new:  # a job that is refused leaves no trace
                    path.unlink(missing_ok=True)
                raise


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise OSError(errno.ENOTDIR, f"{error.filename} is not a folder") from None


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
