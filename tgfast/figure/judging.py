"""In which figures the goals hold, in which they fail, and what to say of a counterexample."""

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.figure.placing import holds
from tgfast.figure.program import worst
from tgfast.figure.values import discrepancy, with_angle_reversed
from tgfast.kernels.drawing import DISTINCT, EQUAL, Flags
from tgfast.language.facts import Claim, Points
from tgfast.language.notation import describe

# A false goal can nearly hold in a cramped figure, so below this separation it must hold better.
_ROOMY = 1e-2
# Rounding errors grow at worst about as the inverse cube of the separation.
_ROUNDING = 1e-15
_ALL_GOALS = slice(None)


def holding(batch: Batch) -> Flags:
    return worst(batch.goals) < EQUAL * np.minimum(1, batch.separation / _ROOMY)


def failing(batch: Batch, columns: slice = _ALL_GOALS) -> Flags:
    """A goal without meaning is false, unless that is an accident of a few cramped figures."""
    residuals = worst(batch.goals[:, columns])
    is_false = residuals > np.maximum(DISTINCT, _ROUNDING / batch.separation**3)
    is_undefined = np.isnan(residuals)
    verdicts: Flags = is_false | (is_undefined & (is_undefined.sum() * 10 > len(batch)))
    return verdicts


def refutation(goal: Claim, points: Points) -> str:
    message = f"`{describe(goal)}` is false: {discrepancy(goal, points)}"
    if (meant := with_angle_reversed(goal)) and holds(meant, points):
        message += (
            f". Angles are directed, and the goal holds with one reversed: `{describe(meant)}`"
        )
    return message
