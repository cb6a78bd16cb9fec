"""The public `prove`: the prover, with the models of a folder to guide it."""

import os
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from numbers import Real
from pathlib import Path
from typing import get_args

from tgfast.language import InputError
from tgfast.language.arguments import check_choice, check_type, whole_number
from tgfast.language.problem import Problem
from tgfast.models.folder import SHIPPED
from tgfast.models.ranker import load_ranker
from tgfast.prover import pipeline
from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.prover.beam.proposer import Proposer
from tgfast.prover.guides import Guides
from tgfast.prover.result import Result

Folder = str | os.PathLike[str] | None  # None stands for the shipped models
_Version = tuple[tuple[str, int], ...]


def prove(
    problem: Problem | InputError,
    *,
    time_limit: float = 60.0,
    seed: int = 0,
    workers: int = 1,
    rules: pipeline.Rules = "auto",
    search: pipeline.SearchMethod = "auto",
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
    check_choice("rules", rules, get_args(pipeline.Rules))
    check_choice("search", search, get_args(pipeline.SearchMethod))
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
        rules=rules,
        search=search,
        ignore_auxiliaries=ignore_auxiliaries,
        guides=guides_in(models),
        progress=progress,
    )


def check_models(search: str, models: Folder) -> None:
    """Raises InputError, before any proving, if this search could not have its models."""
    if search in ("auto", "model") and not find_spec("onnxruntime"):
        raise InputError(
            "onnxruntime is not installed: install tgfast again, or do without models by "
            "`--search figure`"
        )
    if search == "model":
        guides_in(models).proposer()
    elif search == "auto" and models is not None:  # the shipped ranker can wait until it is needed
        guides_in(models).ranker()


def guides_in(models: Folder) -> Guides:
    folder = SHIPPED if models is None else Path(models).absolute()
    return Guides(
        lambda: _ranker(folder, _version(folder)), lambda: _proposer(folder, _version(folder))
    )


def _version(folder: Path) -> _Version:
    """A folder that was trained again is loaded again."""
    files = sorted(path for path in folder.glob("*.onnx") if path.is_file())
    return tuple((path.name, path.stat().st_mtime_ns) for path in files)


@lru_cache(maxsize=1)
def _ranker(folder: Path, version: _Version) -> Ranker:
    return load_ranker(folder)


@lru_cache(maxsize=1)
def _proposer(folder: Path, version: _Version) -> Proposer:
    from tgfast.models.proposer import load_proposer

    return load_proposer(folder)
