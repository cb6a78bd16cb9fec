"""Failures of tgfast or of the machine. Bad input is `InputError`, in `language`."""

import os
import resource
import signal
import traceback
from typing import Self

_PLEA = "this is a bug in tgfast, please report it"
_CUT_SHORT = "the work was cut short"
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGABRT)
# How the loader, C++, the system, threads and onnxruntime say that there is no memory. They
# raise no type of their own for it.
_SIGNS_OF_NO_MEMORY = (
    "failed to map segment",
    "cannot map zero-fill pages",
    "bad_alloc",
    "Cannot allocate memory",
    "can't start new thread",
    "Failed to allocate memory",
)


class TaskError(Exception):
    """Work came to nothing, and the input is not at fault. The message is for the user."""

    tries = 0  # that it had made by then

    @classmethod
    def from_exception(cls, error: BaseException) -> Self:
        if is_lack_of_memory(error):
            return cls(f"{_CUT_SHORT}: there is not enough memory{_memory_limit()}")
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
        return cls(f"internal error: {type(error).__name__}: {error} ({place}); {_PLEA}")

    @classmethod
    def from_exit(cls, status: int | None) -> Self:
        message = f"{_CUT_SHORT}: its process {describe_exit(status)}"
        if limit := _memory_limit():  # libraries abort or crash when they are refused memory
            return cls(f"{message}; memory is limited{limit}")
        return cls(f"{message}; {_PLEA}" if status and -status in _CRASHES else message)

    @classmethod
    def from_overrun(cls, seconds: float) -> Self:
        return cls(f"{_CUT_SHORT}: it was still running {seconds:g} s after its time limit")


def describe_exit(status: int | None) -> str:
    """What became of a process with this exit code, as in `was killed by SIGSEGV`."""
    if status is None or status >= 0:
        return f"ended with status {status}"
    name = next((each.name for each in signal.Signals if each == -status), f"signal {-status}")
    return f"was killed by {name}" + ", perhaps for lack of memory" * (name == "SIGKILL")


def describe_rejections(count: int) -> str:
    return f"THE CHECKER REJECTED {count} DERIVATION{'S' * (count != 1)} OF THE GOAL; {_PLEA}"


def is_lack_of_memory(error: BaseException | None) -> bool:
    """Libraries wrap it in errors of their own, so the causes count too."""
    while error is not None:
        if isinstance(error, MemoryError) or any(s in str(error) for s in _SIGNS_OF_NO_MEMORY):
            return True
        error = error.__cause__ or error.__context__
    return False


def _memory_limit() -> str:
    for kind, option in ((resource.RLIMIT_AS, "-v"), (resource.RLIMIT_DATA, "-d")):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            return f" (`ulimit {option}` allows {limit >> 20:,} MiB)"
    return ""
