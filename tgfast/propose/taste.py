"""How much a problem looks like one that a contest has set, rather than one that a search found."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from tgfast.language.problem import Problem
from tgfast.propose.features import features

_FARTHEST = 3.0  # standard deviations; the model has seen nothing beyond


def taste(problem: Problem) -> float:
    """Log-odds among problems of its size. 0 if it asks nothing that holds."""
    found, model = features(problem), _model()
    if found is None:
        return 0.0
    terms = (
        each["weight"] * standardised(found[name], each["mean"], each["deviation"])
        for name, each in model["features"].items()
    )
    return float(model["bias"] + sum(terms))


def standardised(values: Any, means: Any, deviations: Any) -> Any:
    return np.clip((values - means) / deviations, -_FARTHEST, _FARTHEST)


@cache
def _model() -> Any:
    return json.loads(files("tgfast.propose").joinpath("taste.json").read_text("utf-8"))
