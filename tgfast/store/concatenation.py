"""Joins stores that hold consecutive ranges of keys, without compressing on one rank.

Only one process can write an HDF5 file, and compressing is most of the cost. So all ranks first
compress their pieces into the very chunks that the whole will have, and one rank copies those.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import h5py

from tgfast.store.layout import BODY, OFFSETS, columns_of
from tgfast.store.reading import Store
from tgfast.store.writer import chunk_rows, creating, writing
from tgfast.system.termination import ShouldStop, Stopped

_CHUNKS_A_STEP = 256
# Offsets have a leading zero, which the whole has only once, and count the rows of these.
_COUNTED_BY = {name: columns_of(part)[0] for part, name in OFFSETS.items()}


def first_rows(pieces: Sequence[Path]) -> list[dict[str, int]]:
    """The row of the whole at which each dataset of each piece begins."""

    def after(rows: dict[str, int], piece: Path) -> dict[str, int]:
        with Store(piece) as store:
            return {name: rows[name] + store.lengths[name] - (name in _COUNTED_BY) for name in BODY}

    return list(accumulate(pieces[:-1], after, initial={n: int(n in _COUNTED_BY) for n in BODY}))


def align(piece: Path, first: dict[str, int], should_stop: ShouldStop) -> None:
    """Writes the piece again, with each row at the place in a chunk that it has in the whole."""
    if _aligned(piece).exists():
        return
    with h5py.File(piece, "r", locking=False) as source, creating(_aligned(piece)) as target:
        for name in BODY:
            dataset, step = source[name], chunk_rows(name) * _CHUNKS_A_STEP
            target.grow(name, first[name] % chunk_rows(name))
            for row in range(name in _COUNTED_BY, len(dataset), step):
                if should_stop():
                    raise Stopped
                values = dataset[row : row + step]
                if name in _COUNTED_BY:
                    values += first[_COUNTED_BY[name]]
                target.extend(name, values)


def join(pieces: Sequence[Path], output: Path, should_stop: ShouldStop) -> None:
    """The pieces have been aligned."""
    dropped: Counter[str] = Counter()
    with writing(output) as writer:
        for piece in pieces:
            if should_stop():
                raise Stopped
            with Store(piece) as store:
                header = store.header()
            dropped.update(header.dropped)
            writer.header = replace(header, dropped=dict(dropped))  # the rest is alike in all
            with h5py.File(_aligned(piece), "r", locking=False) as source:
                for name in BODY:
                    dataset, size = source[name], chunk_rows(name)
                    begin = writer.lengths[name] % size
                    whole = range(size if begin else 0, len(dataset) - size + 1, size)
                    writer.extend(name, dataset[begin : whole.start])
                    writer.extend_unopened(name, dataset, whole)
                    writer.extend(name, dataset[whole.start + len(whole) * size :])


def _aligned(piece: Path) -> Path:
    return piece.with_suffix(".aligned")
