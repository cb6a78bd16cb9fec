"""Proves one entry of a batch in this process, and always has a result for it."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict

from tgfast.batch.bugs import describe_bug, is_lack_of_memory
from tgfast.batch.reading import Entry
from tgfast.batch.settings import Settings
from tgfast.language import InputError
from tgfast.models.proving import guides_in
from tgfast.prover.pipeline import Loading, prove
from tgfast.prover.result import Result


def prove_entry(
    entry: Entry,
    settings: Settings,
    progress: Callable[[int], None] | None = None,
    loading: Loading = nullcontext,
) -> Result:
    if isinstance(entry, InputError):
        return Result.invalid(entry)
    start, options = time.monotonic(), asdict(settings)
    guides = guides_in(options.pop("models"))
    try:
        return prove(entry, guides=guides, progress=progress, loading=loading, **options)
    except Exception as error:
        if isinstance(error, InputError) and not is_lack_of_memory(error):
            return Result.invalid(InputError(error.cause, error.origin or entry.origin, entry.name))
        return Result.lost(entry, describe_bug(error), time.monotonic() - start)
