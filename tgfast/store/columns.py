"""An HDF5 file of chunked, compressed datasets that grow at their ends."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from tgfast.store.layout import COLUMNS, Array
from tgfast.system.atomic_files import publishing

CHUNK_BYTES = 2**15  # small, since reading one problem inflates a chunk of every dataset
CACHE_BYTES = 4 * CHUNK_BYTES  # for each dataset; a merge has dozens of files open

_LASTING = {"compression": "gzip", "compression_opts": 1}  # any HDF5 reads it; it has a checksum
_PASSING = {"fletcher32": True}  # for a file that is read once, compressing costs most of the time


def chunk_rows(name: str) -> int:
    return CHUNK_BYTES // np.dtype(COLUMNS[name]).itemsize


class _Sink(io.FileIO):
    """Keeps a failure from HDF5, which cannot close such a file and may crash over it at exit."""

    failure: OSError | None = None

    def write(self, data: Any, /) -> int:
        whole = rest = memoryview(data).cast("B")
        with self._noting_failure():
            while rest and not self.failure:
                rest = rest[super().write(rest) :]
        return len(whole)

    def truncate(self, size: int | None = None, /) -> int:
        with self._noting_failure():
            super().truncate(size)
        return size or 0

    def check(self) -> None:
        if self.failure:
            raise self.failure

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error


class ColumnFile:
    def __init__(self, file: h5py.File, sink: _Sink, filters: dict[str, Any]) -> None:
        self.attributes = file.attrs
        self.lengths = dict.fromkeys(COLUMNS, 0)
        self._sink = sink
        self._datasets = {
            name: file.create_dataset(
                name,
                (0, *column.row),
                column.dtype,
                maxshape=(None, *column.row),
                chunks=(chunk_rows(name), *column.row),
                shuffle=filters is _LASTING and np.dtype(column.dtype).itemsize > 1,
                track_times=False,
                **filters,
            )
            for name, column in COLUMNS.items()
        }

    def grow(self, name: str, rows: int) -> int:
        """Adds rows that hold nothing yet, and says where they begin."""
        self.lengths[name] += rows
        self._datasets[name].resize(self.lengths[name], axis=0)
        return self.lengths[name] - rows

    def extend(self, name: str, values: Array) -> None:
        if len(values):
            start = self.grow(name, len(values))
            self._datasets[name][start:] = values
            self._sink.check()

    def extend_unopened(self, name: str, source: h5py.Dataset, rows: range) -> None:
        """Copies whole chunks as they are. `rows` has their first rows; both files are aligned."""
        shift = self.grow(name, len(rows) * rows.step) - rows.start
        corner, target = (0,) * len(COLUMNS[name].row), self._datasets[name].id
        for row in rows:
            skipped_filters, chunk = source.id.read_direct_chunk((row, *corner))
            target.write_direct_chunk((row + shift, *corner), chunk, skipped_filters)
            self._sink.check()


@contextmanager
def creating(path: Path, *, is_temporary: bool = False) -> Iterator[ColumnFile]:
    """The file appears when the block ends without an error, and not before."""
    with publishing(path) as draft, _Sink(draft, "x+") as sink:
        # HDF5 1.10's structures are the first with checksums.
        with h5py.File(sink, "w", libver=("v110", "v110"), rdcc_nbytes=CACHE_BYTES) as file:
            yield ColumnFile(file, sink, _PASSING if is_temporary else _LASTING)
        sink.check()
