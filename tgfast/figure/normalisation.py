"""Between a user's coordinates and the unit-sized figures that the kernels expect."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tgfast.kernels.numeric.interpreter import Places
from tgfast.language.facts import Points

LEAST_SCALE = 1e-99  # the checker takes a smaller figure for one point
_GREATEST_SCALE = 1e90  # so that far points stay within the language's limit too
_NEAR = 1e4  # times the scale: this far from the origin, coordinates keep 12 digits of the figure


@dataclass(frozen=True)
class Frame:
    centre: complex = 0j
    scale: float = 1.0

    @classmethod
    def around(cls, points: Points) -> "Frame":
        if not points:
            return cls()
        xs, ys = zip(*points.values(), strict=True)
        centre = complex(min(xs) / 2 + max(xs) / 2, min(ys) / 2 + max(ys) / 2)
        return cls(centre, max(max(xs) / 2 - min(xs) / 2, max(ys) / 2 - min(ys) / 2) or 1.0)

    @property
    def remoteness(self) -> float:
        """The distance from the origin, in units of the scale."""
        return abs(self.centre) / self.scale

    @property
    def is_faithful(self) -> bool:
        """Whether a figure that is drawn here loses nothing by being given in these coordinates."""
        return LEAST_SCALE <= self.scale <= _GREATEST_SCALE and self.remoteness <= _NEAR

    def guides(self, names: Sequence[str], points: Points, rows: int = 1) -> Places:
        """Equal rows of the named points in this frame, NaN for those without coordinates."""
        row = [
            (complex(*points[name]) - self.centre) / self.scale if name in points else math.nan
            for name in names
        ]
        return np.tile(np.array(row, np.complex128), (rows, 1))

    def coordinates(self, names: Sequence[str], row: Places) -> dict[str, tuple[float, float]]:
        places = (row * self.scale + self.centre).tolist()
        return {name: (z.real, z.imag) for name, z in zip(names, places, strict=True)}


def coordinates(names: Sequence[str], row: Places) -> dict[str, tuple[float, float]]:
    return Frame().coordinates(names, centred(row))


def centred(row: Places) -> Places:
    """The figure moved and scaled to fill the unit disc."""
    offsets: Places = row - row.sum() / max(len(row), 1)
    offsets /= np.abs(offsets).max(initial=0) or 1
    return offsets
