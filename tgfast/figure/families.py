"""Families of solutions of the assumptions, told apart by the coincidences that they show.

ID = IE holds in isosceles triangles and in those with an angle of 60°. A proof may use what is
special to one of them, and then says nothing of the other.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from tgfast.figure.batch import Batch
from tgfast.kernels.numeric.interpreter import Integers, Places, Reals
from tgfast.tolerances import VANISHING

_COINCIDENCE = 1e-10
_ANGLE_UNIT = np.pi / 60  # the usual special angles are multiples of 3°
_ROOMY = 5e-3  # more cramped figures have coincidences by accident
_LEAST_MEMBERS = 3


def signature(points: Places, tolerance: float = _COINCIDENCE) -> bytes:
    """Which segments are equal, and which make a special angle."""
    return b"".join(firsts.tobytes() for firsts in _coincidences(points, tolerance))


def generality(points: Places) -> int:
    """The number of different lengths and directions: the fewer, the more special the figure."""
    return sum(len(np.unique(firsts)) for firsts in _coincidences(points))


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
    """By signature. A figure with a near coincidence, or like no other, is an accident."""
    figures = figures[np.unique(figures.points, axis=0, return_index=True)[1]]
    rows = defaultdict(list)
    for row in np.flatnonzero(figures.separation > _ROOMY).tolist():
        if (key := signature(figures.points[row])) == signature(figures.points[row], VANISHING):
            rows[key].append(row)
    return {
        key: figures[np.array(members)]
        for key, members in rows.items()
        if len(members) >= _LEAST_MEMBERS
    }


def _vectors(points: Places) -> Places:
    first, second = np.triu_indices(points.shape[-1], 1)
    return points[..., second] - points[..., first]


def _coincidences(points: Places, tolerance: float = _COINCIDENCE) -> tuple[Integers, Integers]:
    """For each segment, the first that is as long, and the first at a special angle to it."""
    vectors = _vectors(points)
    lengths = abs(vectors) / abs(vectors).max()
    turns = np.angle(vectors / vectors[lengths.argmax()]) + _ANGLE_UNIT / np.e
    directions = np.where(lengths < VANISHING, -1, turns % _ANGLE_UNIT)
    return _classes(lengths, tolerance), _classes(directions, tolerance)


def _classes(values: Reals, tolerance: float) -> Integers:
    """For each value, the first that equals it."""
    order = np.argsort(values)
    begins = np.diff(values[order], prepend=-np.inf) > tolerance
    firsts = np.empty(len(values), np.int64)
    firsts[order] = np.minimum.reduceat(order, np.flatnonzero(begins))[np.cumsum(begins) - 1]
    return firsts
