"""Proves one entry of a batch, and always has a result for it."""

import time
from collections.abc import Callable
from dataclasses import asdict

from tgfast.batch.bugs import describe_bug
from tgfast.batch.reading import Entry
from tgfast.batch.settings import Settings
from tgfast.language import InputError
from tgfast.models.proving import prove
from tgfast.prover.result import Result


def prove_entry(
    entry: Entry, settings: Settings, progress: Callable[[int], None] | None = None
) -> Result:
    if isinstance(entry, InputError):
        return Result.invalid(entry)
    start = time.perf_counter()
    try:
        return prove(entry, progress=progress, **asdict(settings))
    except InputError as error:
        return Result.invalid(InputError(error.cause, error.origin or entry.origin, entry.name))
    except Exception as error:
        message, seconds = describe_bug(error), time.perf_counter() - start
        return Result(name=entry.name, verdict="unproved", message=message, seconds=seconds)
