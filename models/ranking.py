"""Serves the ranker, which scores the candidates that the figure proposes."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tgfast.language import InputError
from tgfast.models.folder import load_model
from tgfast.prover import features
from tgfast.prover.ranking import Ranker

ROLE = "ranker"


def load_ranker(folder: Path) -> Ranker:
    """Always on the CPU: a call takes milliseconds, and each forked worker makes its own."""
    session, description, path = load_model(folder, ROLE, may_use_gpu=False)
    inputs = tuple(each.name for each in session.get_inputs())
    if description.get("features") != features.VERSION or inputs != features.Features._fields:
        raise InputError(f"{path} was trained on other features than this tgfast computes")

    def score(given: features.Features) -> NDArray[np.float32]:
        scores: NDArray[np.float32] = session.run(None, given._asdict())[0]
        return scores

    return score
