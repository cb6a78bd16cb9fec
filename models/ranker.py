"""Serves the ranker, which scores the figure's candidates and values the branches."""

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

    def ask(output: str, given: features.Features, size: int) -> NDArray[np.float32]:
        definitions = given.definitions.copy()
        definitions[:, _CONSTRUCTION_COLUMNS] = numbers[definitions[:, _CONSTRUCTION_COLUMNS]]
        feed = given._replace(definitions=definitions)._asdict()
        try:
            answer: NDArray[np.float32] = session.run([output], feed)[0]
        except Exception as error:  # its errors share no other base
            raise InputError(f"{path} cannot be run: {error}") from None
        if answer.shape != (size,) or not np.isfinite(answer).all():
            raise InputError(f"{path} is damaged: its `{output}` is not {size} finite numbers")
        return answer

    def policy(given: features.Features) -> NDArray[np.float32]:
        return ask("scores", given, len(given.places))

    def value(given: features.Features, progress: features.Progress) -> float:
        """The graph wants a candidate, so it gets blank ones."""
        whole = blank._replace(incidences=given.incidences, points=given.points)
        return float(ask("value", whole, 1 + len(progress)) @ (1, *progress))

    blank, has_value = blank_features(), any(each.name == "value" for each in session.get_outputs())
    ranker = Ranker(policy, value) if has_value else Ranker(policy)
    ranker(blank)
    ranker.value(blank, features.Progress(0, 0))
    return ranker


def blank_features() -> features.Features:
    """Of three different sizes, none of them 1, so that an export takes none for a rule."""
    return features.Features(
        np.zeros((7, 4, feature_kernel.CHANNELS), np.float32),
        np.zeros((4, features.POINT_FEATURES), np.float32),
        np.zeros(5, np.int64),
        np.zeros((5, 8), np.int64),
        np.zeros((5, features.CANDIDATE_FEATURES), np.float32),
    )
