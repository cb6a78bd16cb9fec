"""Files that appear whole or not at all, and folders that one job has to itself."""

import errno
import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tgfast.language import InputError

_DRAFT_SUFFIX = ".draft"
_NAME_IN_DRAFT = 50  # characters, so that a long name leaves room for the rest
_NO_LOCKS_HERE = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)


@contextmanager
def publishing(path: Path) -> Iterator[Path]:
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
        _sync(draft)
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
    os.replace(source, target)
    try:
        _sync(target.parent)
    except OSError as error:
        if error.errno != errno.EINVAL:  # some network file systems cannot sync a folder
            raise


def remove_drafts(folder: Path) -> None:
    for draft in folder.glob(f".*{_DRAFT_SUFFIX}"):
        draft.unlink(missing_ok=True)


@contextmanager
def claiming(folder: Path, refusal: str) -> Iterator[None]:
    """Makes the folder and locks it. The lock dies with the process, so it is never stale."""
    try:
        _make_folder(folder)
        lock = (folder / "lock").open("a")
    except OSError as error:
        cause = "it is a file" if os.path.isfile(folder) else error.strerror
        raise InputError(f"cannot write in the folder {folder}: {cause}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:
                raise InputError(refusal) from None
        yield


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise OSError(errno.ENOTDIR, f"{error.filename} is not a folder") from None


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
