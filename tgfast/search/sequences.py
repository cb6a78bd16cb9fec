"""Sequences of actions as the kernels take them: bytes, with bit masks for sets of actions."""

import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tgfast.kernels.search.actions import KINDS
from tgfast.store.encoding import Renaming
from tgfast.store.records import ACTION_WIDTH, NO_POINT

Fact = tuple[int, bytes]  # a predicate's number, and its points

_PLACE = struct.Struct("2d")


class Diagram(NamedTuple):
    actions: bytes
    figure: bytes  # two doubles a point


def rows_of(actions: bytes) -> list[bytes]:
    return [actions[start : start + ACTION_WIDTH] for start in range(0, len(actions), ACTION_WIDTH)]


def row_of(kind: int, inputs: Sequence[int]) -> bytes:
    return bytes([kind, *inputs]).ljust(ACTION_WIDTH, bytes([NO_POINT]))


def inputs_of(row: bytes) -> bytes:
    return row[1 : 1 + KINDS[row[0]].input_count]


def outputs_of(rows: Sequence[bytes]) -> list[range]:
    ends = list(accumulate(KINDS[row[0]].output_count for row in rows))
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]


def everything(actions: bytes) -> int:
    return (1 << len(actions) // ACTION_WIDTH) - 1


def renamed_figure(figure: bytes, renaming: Renaming) -> bytes:
    numbers, is_reflected = renaming
    places = sorted(zip(numbers, _PLACE.iter_unpack(figure), strict=True))
    return b"".join(
        _PLACE.pack(-x if is_reflected else x, y) for new, (x, y) in places if new != NO_POINT
    )


def stored_figure(figure: bytes) -> bytes:
    return b"".join(struct.pack("<2f", *place) for place in _PLACE.iter_unpack(figure))
