"""How close each of many figures comes to degenerate. All distances are relative to its size."""

import math

import numpy as np
from numpy.typing import NDArray

from tgfast.kernels.numeric.cache import kernel
from tgfast.kernels.numeric.plane import cross, dot


@kernel
def measure_spacing(
    points: NDArray[np.complex128],
    may_coincide: NDArray[np.bool_],
    first: int,
    equal: float,
    with_triples: bool,
    spacing: NDArray[np.float64],
) -> None:
    """Fills spacing[row] for the pairs and triples that have a point from `first` on.

    0: the least distance between points that do not coincide.  1: the pairs that coincide.
    2: the least height of a triangle that is not flat.         3: the number of flat triples.
    A point that may not coincide with an earlier one counts as apart, however close it is.
    """
    for row in range(len(points)):
        square_size = 0.0
        for i in range(points.shape[1]):
            for j in range(i):
                u = points[row, i] - points[row, j]
                square_size = max(square_size, dot(u, u))
        square_size = square_size if square_size > 0 else 1.0
        negligible = equal * equal * square_size
        nearest, lowest, coincident, flats = square_size, square_size, 0, 0
        for i in range(first, points.shape[1]):
            for j in range(i):
                u = points[row, i] - points[row, j]
                square = dot(u, u)
                if square < negligible and may_coincide[i]:
                    coincident += 1
                    continue
                nearest = min(nearest, square)
                for k in range(j if with_triples else 0):
                    v = points[row, k] - points[row, j]
                    base = max(square, dot(v, v))
                    square_height = cross(u, v) ** 2 / base
                    if square_height < negligible:
                        flats += 1
                    else:
                        lowest = min(lowest, square_height)
        spacing[row, 0], spacing[row, 1] = math.sqrt(nearest / square_size), coincident
        spacing[row, 2], spacing[row, 3] = math.sqrt(lowest / square_size), flats
