"""The weights of the ranking. Merit is in units of one plain point of a statement."""

import numpy as np

from tgfast.language.predicates import PREDICATES
from tgfast.store.layout import Array

# How much a point tires the reader. Circles are welcome; chains of perpendiculars are not.
TEDIUM = {
    "AnyPoint": 0.4,
    "AnyArc": 0.4,
    "MidPoint": 0.8,
    "ExtendEqual": 0.9,
    "Foot": 1.0,
    "InCenter": 0.9,
    "CircumscribedCircle": 0.9,
    "MidArc": 0.9,
    "Perpendicular": 1.2,
    "Para": 1.5,
    "IntersectLineLine": 0.75,
    "IntersectLineCircleOn": 0.7,
    "IntersectLineCircleOff": 0.7,
    "IntersectCircleCircle": 0.7,
    "IsogonalConjugate": 2.0,
}
# How well a conclusion pleases. A predicate that is not rated here is neutral.
APPEAL = dict.fromkeys(PREDICATES, 0.0) | {
    "coll": 0.3,
    "cyclic": 0.6,
    "perp": 0.3,
    "midp": 0.4,
    "cong": 0.2,
    "simtri": -1.0,
    "eqratio": -2.0,
}
GRACE = {"self": 0.0, "rotational": -0.3, "mirror": -1.5, "none": -1.5}

# A stored trace is about this many times the effort of the easiest proof.
INFLATION = 10.5

_SPREAD = 0.3


def aim_of_auxiliaries(new_facts: Array | int, auxiliary_steps: Array | int) -> Array:
    """0 if they are made for the goal, and less the more other facts each of them brings."""
    each = np.maximum(new_facts / np.maximum(auxiliary_steps, 1), 1)
    worth: Array = -_SPREAD * np.log2(each)
    return worth
