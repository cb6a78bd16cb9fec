"""In which figures the goals hold, in which they fail, and what to say of a counterexample."""

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.figure.given_figure import holds, read
from tgfast.figure.program import worst
from tgfast.figure.values import discrepancy, with_angle_reversed
from tgfast.kernels.numeric.interpreter import Flags
from tgfast.language.facts import Claim, Condition, Goal, Points
from tgfast.language.notation import describe
from tgfast.tolerances import DISTINCT, EQUAL

# A false goal can nearly hold in a cramped figure, so below this separation it must hold better.
_ROOMY = 1e-2
# Rounding errors grow at worst about as the inverse cube of the separation.
_ROUNDING = 1e-15
_SLIGHT = 1e-4  # a miss that the printed digits may hide
_EXACT = 1e-12


def holding(batch: Batch) -> Flags:
    return worst(batch.goals) < EQUAL * np.minimum(1, batch.separation / _ROOMY)


def failing(batch: Batch) -> Flags:
    """A goal that has lost its meaning in a special solution neither holds nor fails."""
    residuals = worst(np.nan_to_num(batch.goals))
    return residuals > np.maximum(DISTINCT / 10, _ROUNDING / batch.separation**3)


def nearly_holding(batch: Batch) -> bool:
    """Whether even the best figure misses by more than rounding, as with 1.41421356 for √2."""
    return bool(len(batch) and worst(np.nan_to_num(batch.goals)).min() > _EXACT)


def failure(goal: Goal | Condition, points: Points) -> str:
    if isinstance(goal, Claim):
        return discrepancy(goal, points)
    return f"`{describe(goal)}` is false"


def refutation(goal: Goal | Condition, points: Points) -> str:
    if not isinstance(goal, Claim):
        return failure(goal, points)
    message = f"`{describe(goal)}` is false: {discrepancy(goal, points)}"
    if (miss := worst(read(goal, points))[0]) < _SLIGHT:
        message += f"; the two sides differ by about {miss:.0e} of their size"
    if (meant := with_angle_reversed(goal)) and holds(meant, points):
        message += (
            f". Angles are directed, and the goal holds with one reversed: `{describe(meant)}`"
        )
    return message
