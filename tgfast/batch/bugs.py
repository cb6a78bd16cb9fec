"""What a user is told, in place of a traceback, when tgfast or the machine is at fault."""

import os
import resource
import signal
import traceback

_PLEA = "this is a bug in tgfast, please report it"
_CUT_SHORT = "the work was cut short"
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGABRT)
# How the loader, C++, the system, threads and onnxruntime say that there is no memory.
_SIGNS_OF_NO_MEMORY = (
    "failed to map segment",
    "cannot map zero-fill pages",
    "bad_alloc",
    "Cannot allocate memory",
    "can't start new thread",
    "Failed to allocate memory",
)


def describe_bug(error: BaseException) -> str:
    """Also for lack of memory, which is no bug and is not called one."""
    if is_lack_of_memory(error):
        return f"{_CUT_SHORT}: there is not enough memory{_memory_limit()}"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
    return f"internal error: {type(error).__name__}: {error} ({place}); {_PLEA}"


def describe_death(end: str, status: int | None) -> str:
    """Of the process that did the work: how it ended, in words and as an exit code."""
    message = f"{_CUT_SHORT}: its process {end}"
    if limit := _memory_limit():  # libraries abort or crash when they are refused memory
        return f"{message}; memory is limited{limit}"
    return f"{message}; {_PLEA}" if status and -status in _CRASHES else message


def describe_overrun(seconds: float) -> str:
    return f"{_CUT_SHORT}: it was still running {seconds:g} s after its time limit"


def describe_rejections(count: int) -> str:
    return f"THE CHECKER REJECTED {count} DERIVATION{'S' * (count != 1)} OF THE GOAL; {_PLEA}"


def is_fault(message: str) -> bool:
    """Whether a result's message tells of a bug, or of work that was cut short."""
    return _PLEA in message or _CUT_SHORT in message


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
