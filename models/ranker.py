"""Serves the ranker, which scores the candidates that the figure proposes."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric import features as feature_kernel
from tgfast.kernels.numeric import point_definitions
from tgfast.language import InputError
from tgfast.models.folder import load_model
from tgfast.prover.auxiliary import features
from tgfast.prover.auxiliary.ranked_pool import Ranker

ROLE = "ranker"
# What gives the inputs their meaning. An export repeats it.
MEANING = {
    "features": features.VERSION,
    "events": list(feature_kernel.EVENTS),
    "vocabulary": list(point_definitions.CONSTRUCTIONS),
}
_CONSTRUCTION_COLUMNS = [0, 4]  # of a definition


def load_ranker(folder: Path) -> Ranker:
    """Always on the CPU: a call takes milliseconds, and each forked worker makes its own."""
    model = load_model(folder, ROLE)
    session, path = model.session, model.path
    inputs = tuple(each.name for each in session.get_inputs())
    is_alike = all(model.description.get(name) == MEANING[name] for name in ("features", "events"))
    if not is_alike or inputs != features.Features._fields:
        raise InputError(
            f"{path} was trained on other features than this tgfast computes; train it again, "
            "with `tgfast train --only ranker`"
        )
    # A construction that it does not know reads as an absent call, which is -1 and stays so.
    numbers = np.append(
        model.places("vocabulary", point_definitions.CONSTRUCTIONS), point_definitions.NONE
    )

    def score(given: features.Features) -> NDArray[np.float32]:
        definitions = given.definitions.copy()
        definitions[:, _CONSTRUCTION_COLUMNS] = numbers[definitions[:, _CONSTRUCTION_COLUMNS]]
        feed = given._replace(definitions=definitions)._asdict()
        try:
            scores: NDArray[np.float32] = session.run(["scores"], feed)[0]
        except Exception as error:  # its errors share no other base
            raise InputError(f"{path} cannot be run: {error}") from None
        if scores.shape != given.places.shape or not np.isfinite(scores).all():
            raise InputError(f"{path} is damaged: it does not give each candidate a finite score")
        return scores

    score(blank_features())
    return score


def blank_features() -> features.Features:
    """Of three different sizes, none of them 1, so that an export takes none for a rule."""
    return features.Features(
        np.zeros((7, 4, feature_kernel.CHANNELS), np.float32),
        np.zeros((4, features.POINT_FEATURES), np.float32),
        np.zeros(5, np.int64),
        np.zeros((5, 8), np.int64),
        np.zeros((5, features.CANDIDATE_FEATURES), np.float32),
    )
