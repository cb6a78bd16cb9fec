"""A folder's models as the prover's guides, each loaded once and only when it is needed."""

import os
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from tgfast.language import InputError
from tgfast.models.folder import SHIPPED, model_path
from tgfast.models.ranker import load_ranker
from tgfast.prover.auxiliary.ranked_pool import Ranker
from tgfast.prover.beam.proposer import Proposer
from tgfast.prover.guides import Guides

Folder = str | os.PathLike[str] | None  # None stands for the shipped models
_Version = tuple[tuple[str, int], ...]


def check_models(search: str, models: Folder) -> None:
    """Raises InputError, before any proving, if this search could not have its models."""
    if search in ("auto", "model") and not find_spec("onnxruntime"):
        raise InputError(
            "onnxruntime is not installed: install tgfast again, or do without models by "
            "`--search figure`"
        )
    guides = guides_in(models)
    if search == "model" and guides.proposer:
        guides.proposer()
    elif search in ("auto", "model") and models is not None:  # the shipped ranker can wait
        guides.ranker()


def guides_in(models: Folder) -> Guides:
    """Language models guide only if their folder is named: the shipped ranker is stronger."""
    folder = SHIPPED if models is None else Path(models).absolute()
    has_language = models is not None and any(
        os.path.lexists(model_path(folder, role)) for role in ("policy", "long_policy", "value")
    )
    return Guides(
        lambda: _ranker(folder, _version(folder)),
        (lambda: _proposer(folder, _version(folder))) if has_language else None,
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
