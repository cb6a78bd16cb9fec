"""Families of solutions of the assumptions, told apart by the coincidences that they show.

ID = IE holds in isosceles triangles and in those with an angle of 60°. A proof may use what is
special to one of them, and then says nothing of the other.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.kernels.drawing import VANISHING, Integers, Places, Reals

_COINCIDENCE = 1e-8
_ANGLE_UNIT = np.pi / 60  # the usual special angles are multiples of 3°
_ROOMY = 5e-3  # more cramped figures have coincidences by accident
_LEAST_MEMBERS = 2


def signature(points: Places) -> bytes:
    """Which segments are equal, and which make a special angle."""
    return b"".join(firsts.tobytes() for firsts in _coincidences(points))


def distance_from(member: Places) -> Callable[[Places], Reals]:
    """How far figures are from showing the coincidences of this one."""
    equal, special = _coincidences(member)

    def shown(points: Places) -> Reals:
        vectors = _vectors(points)
        lengths = abs(vectors)
        with np.errstate(invalid="ignore", divide="ignore"):
            ratios = lengths / (lengths + lengths[:, equal])
            cosines = (vectors * vectors[:, special].conj()).real / lengths / lengths[:, special]
        return np.nan_to_num(np.hstack([2 * ratios, abs(cosines)]))

    usual = shown(member[None])
    return lambda points: abs(shown(points) - usual).max(axis=1)


def families(figures: Batch) -> dict[bytes, Batch]:
    """By signature. A figure that is like no other is taken for an accident."""
    rows = defaultdict(list)
    for row in np.flatnonzero(figures.separation > _ROOMY).tolist():
        rows[signature(figures.points[row])].append(row)
    return {
        key: figures[np.array(members)]
        for key, members in rows.items()
        if len(members) >= _LEAST_MEMBERS
    }


def _vectors(points: Places) -> Places:
    first, second = np.triu_indices(points.shape[-1], 1)
    return points[..., second] - points[..., first]


def _coincidences(points: Places) -> tuple[Integers, Integers]:
    """For each segment, the first that is as long, and the first at a special angle to it."""
    vectors = _vectors(points)
    lengths = abs(vectors) / abs(vectors).max()
    turns = np.angle(vectors / vectors[lengths.argmax()]) + _ANGLE_UNIT / np.e
    return _classes(lengths), _classes(np.where(lengths < VANISHING, -1, turns % _ANGLE_UNIT))


def _classes(values: Reals) -> Integers:
    """For each value, the first that equals it."""
    order = np.argsort(values)
    begins = np.diff(values[order], prepend=-np.inf) > _COINCIDENCE
    firsts = np.empty(len(values), np.int64)
    firsts[order] = np.minimum.reduceat(order, np.flatnonzero(begins))[np.cumsum(begins) - 1]
    return firsts
