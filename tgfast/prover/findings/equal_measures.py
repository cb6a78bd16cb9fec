"""Finds equal measures among many by sorting them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from tgfast.kernels.numeric.interpreter import Flags, Reals
from tgfast.language.plane import Z
from tgfast.tolerances import EQUAL

_Item = TypeVar("_Item")

_SLANT = 0.5772156649  # no figure has a reason to be lined up along it


def sorting_key(place: Z) -> Any:
    """Different places of a figure have different keys, but for a freak."""
    return place.real + _SLANT * place.imag


def classes(measured: Iterable[tuple[float, _Item]]) -> Iterator[list[_Item]]:
    """Of two or more items with one measure, each in the order in which they came."""
    items = [*measured]
    order = sorted(range(len(items)), key=lambda at: items[at][0])
    cuts = [
        at + 1
        for at, (a, b) in enumerate(pairwise(order))
        if items[b][0] - items[a][0] > EQUAL / 10
    ]
    for start, stop in pairwise([0, *cuts, len(order)]):
        if stop - start > 1:
            yield [items[at][1] for at in sorted(order[start:stop])]


def repeated(measures: Reals, is_wanted: Flags) -> list[int]:
    """The places of those that `classes` would keep, found quickly among very many."""
    order = np.flatnonzero(is_wanted)
    order = order[np.argsort(measures[order])]
    ties = np.flatnonzero(np.diff(measures[order]) <= EQUAL / 10)
    return [*map(int, np.union1d(order[ties], order[ties + 1]))]


def some_pairs(items: Sequence[_Item]) -> Iterator[tuple[_Item, _Item]]:
    """Enough to tie them all together, and not too many."""
    return ((one, other) for at, one in enumerate(items[:3]) for other in items[at + 1 :])
