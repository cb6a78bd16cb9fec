"""The public `prove`: the prover, with the models of a folder to guide it."""

import os
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict
from numbers import Real
from typing import get_args

from tgfast.errors import TaskError, is_lack_of_memory
from tgfast.language import InputError
from tgfast.language.arguments import check_choice, check_type, whole_number
from tgfast.language.problem import Problem
from tgfast.models.guides import Folder, check_models, guides_in
from tgfast.prover import pipeline
from tgfast.prover.result import Result
from tgfast.settings import Method, Rules, SearchMethod, Settings


def prove(
    problem: Problem | InputError,
    *,
    time_limit: float = 60.0,
    seed: int = 0,
    workers: int = 1,
    method: Method = "auto",
    rules: Rules = "auto",
    search: SearchMethod = "auto",
    ignore_auxiliaries: bool = False,
    models: Folder = None,
    progress: Callable[[int], None] | None = None,
) -> Result:
    """Proves the problem's goals if it can. `progress` is told the number of tries so far.

    With one worker, the same seed gives the same proof. An error that a reader gave in place of a
    problem comes back as `invalid`.
    """
    check_type("problem", problem, Problem | InputError, "one item from `parse_problems`")
    check_type("time_limit", time_limit, Real, "a number of seconds")
    if not time_limit > 0:
        raise ValueError(f"time_limit must be positive, not {time_limit}")
    seed = whole_number("seed", seed, 0, 2**63 - 1)
    workers = whole_number("workers", workers, 1, 1024)
    check_choice("method", method, get_args(Method))
    check_choice("rules", rules, get_args(Rules))
    check_choice("search", search, get_args(SearchMethod))
    check_type("ignore_auxiliaries", ignore_auxiliaries, bool, "True or False")
    check_type("models", models, str | os.PathLike | None, "a folder's path")
    if not (progress is None or callable(progress)):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    if isinstance(problem, InputError):
        return Result.invalid(problem)
    check_models(search, models)
    return pipeline.prove(
        problem,
        time_limit=float(time_limit),
        seed=seed,
        workers=workers,
        method=method,
        rules=rules,
        search=search,
        ignore_auxiliaries=ignore_auxiliaries,
        guides=guides_in(models),
        progress=progress,
    )


def prove_entry(
    entry: Problem | InputError,
    settings: Settings,
    progress: Callable[[int], None] | None = None,
    loading: pipeline.Loading = nullcontext,
) -> Result:
    """For one problem of many: what `prove` would raise becomes the result. It is not public."""
    if isinstance(entry, InputError):
        return Result.invalid(entry)
    start, options = time.monotonic(), asdict(settings)
    guides = guides_in(options.pop("models"))
    try:
        return pipeline.prove(entry, guides=guides, progress=progress, loading=loading, **options)
    except Exception as error:
        if isinstance(error, InputError) and not is_lack_of_memory(error):
            return Result.invalid(InputError(error.cause, error.origin or entry.origin, entry.name))
        return Result.failed(entry, TaskError.from_exception(error), time.monotonic() - start)
