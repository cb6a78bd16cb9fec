"""Whether stored numbers make sense as problems. The kernels take them on trust.

Checksums show damage. This shows what another program has written or edited wrongly.
"""

from collections.abc import Iterator

import numpy as np

from tgfast.kernels.search.actions import KINDS
from tgfast.kernels.search.moves import MOST_POINTS
from tgfast.language.predicates import PREDICATES as POINT_COUNTS
from tgfast.store.batch import Batch
from tgfast.store.layout import Array
from tgfast.store.records import NO_POINT
from tgfast.store.vocabulary import PREDICATES

_INPUT_COUNTS = np.array([kind.input_count for kind in KINDS])
_OUTPUT_COUNTS = np.array([kind.output_count for kind in KINDS])
_ARITIES = np.array([POINT_COUNTS[name].arity for name in PREDICATES])


def first_flaw(batch: Batch) -> str | None:
    """The numbers of its actions and predicates are known to be in the vocabulary."""
    return next((flaw for is_right, flaw in _conditions(batch) if not np.all(is_right)), None)


def _conditions(batch: Batch) -> Iterator[tuple[Array, str]]:
    """Each may rely on those before it."""
    lengths, contexts = batch.counts["actions"], batch["configurations/context_length"]
    yield (contexts > 0) & (contexts <= lengths), "a context has a wrong length"

    code, starts = batch["actions/code"], batch.offsets("actions")
    kinds, firsts = code[:, 0], starts[:-1]
    is_first = np.arange(len(code)) == np.repeat(firsts, lengths)
    yield (kinds == 0) == is_first, "a configuration does not grow from one triangle"

    made = np.insert(np.cumsum(_OUTPUT_COUNTS[kinds]), 0, 0)  # before each action, in the batch
    points = np.diff(made[starts])
    yield np.maximum(points, lengths) <= MOST_POINTS, "a configuration is too large"
    yield points <= batch.counts["points"], "a figure lacks points"
    yield np.isfinite(batch["points/xy"]), "a coordinate is not a number"

    before = made[:-1] - np.repeat(made[firsts], lengths)
    yield _are_known(code[:, 1:], _INPUT_COUNTS[kinds], before), "an action has a wrong point"
    given = batch.for_each_goal(made[firsts + contexts] - made[firsts])
    arities = _ARITIES[batch["goals/predicate"]]
    yield _are_known(batch["goals/points"], arities, given), "a goal has a wrong point"


def _are_known(points: Array, counts: Array, bounds: Array) -> Array:
    """Each row has its count of points below its bound, and then padding."""
    is_used = np.arange(points.shape[1]) < counts[:, None]
    return np.where(is_used, points < bounds[:, None], points == NO_POINT)
