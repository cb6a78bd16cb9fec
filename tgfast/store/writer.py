"""Writes a store or a shard from batches that come in the order of their keys."""

import io
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from tgfast.store import layout
from tgfast.store.batch import Batch, Paths
from tgfast.store.findings import to_columns, united_findings
from tgfast.store.header import Header
from tgfast.store.keys import least_keys, spread
from tgfast.store.layout import COLUMNS, OFFSETS, PARTS, Array, columns_of
from tgfast.store.records import Finding, Harvest
from tgfast.system.atomic_files import publishing

_LASTING = {"compression": "gzip", "compression_opts": 1}  # any HDF5 reads it; it has a checksum
_PASSING = {"fletcher32": True}  # for a file that is read once, compressing costs most of the time


def chunk_rows(name: str) -> int:
    return layout.CHUNK_BYTES // np.dtype(COLUMNS[name]).itemsize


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


class Writer:
    """Chunked datasets that grow at their ends. `header` may be set at any time before the end."""

    def __init__(self, file: h5py.File, sink: _Sink, filters: dict[str, Any]) -> None:
        self.header = Header()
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

    def add(self, batch: Batch, paths: Paths) -> None:
        for part in PARTS:
            self._extend_offsets(part, batch.offsets(part)[1:])
        for name, values in (*batch.columns.items(), *zip(columns_of("paths"), paths, strict=True)):
            self.extend(name, values)

    def add_findings(self, findings: Sequence[Finding]) -> None:
        columns, ends = to_columns(findings)
        self._extend_offsets("texts", ends)
        for name, values in columns.items():
            self.extend(name, values)

    def _extend_offsets(self, part: str, ends: Array) -> None:
        self.extend(OFFSETS[part], self.lengths[columns_of(part)[0]] + ends)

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
def creating(path: Path, *, is_temporary: bool = False) -> Iterator[Writer]:
    """The file appears when the block ends without an error, and not before."""
    with publishing(path) as draft, _Sink(draft, "x+") as sink:
        # HDF5 1.10's structures are the first with checksums.
        with h5py.File(sink, "w", libver=("v110", "v110"), rdcc_nbytes=layout.CACHE_BYTES) as file:
            yield Writer(file, sink, _PASSING if is_temporary else _LASTING)
        sink.check()


@contextmanager
def writing(path: Path, *, is_temporary: bool = False) -> Iterator[Writer]:
    """A whole store: its offsets begin with zero, and its header is written last."""
    with creating(path, is_temporary=is_temporary) as writer:
        for name in OFFSETS.values():
            writer.extend(name, np.zeros(1, np.int64))
        yield writer
        _write_header(writer, writer.header)


def write_harvests(path: Path, harvests: Sequence[Harvest], header: Header) -> None:
    batch = Batch.of([found for harvest in harvests for found in harvest.configurations])
    paths = Paths(
        spread([harvest.path_key for harvest in harvests]),
        np.array([harvest.is_full_length for harvest in harvests], bool),
    )
    states = spread([key for harvest in harvests for key in harvest.state_keys])
    with writing(path) as writer:
        writer.header = replace(header, least_states=least_keys(states))
        writer.add(batch.united(), paths.united())
        writer.add_findings(united_findings(each for one in harvests for each in one.findings))


def _write_header(file: Writer, header: Header) -> None:
    efforts = [(*stream, *effort) for stream, effort in sorted(header.efforts.items())]
    for place, name in enumerate(columns_of("streams")):
        file.extend(name, np.array([row[place] for row in efforts], COLUMNS[name].dtype))
    file.extend("states/least_keys", header.least_states)
    file.extend("resume/text", np.frombuffer(header.resume.encode(), np.uint8))
    runs = json.dumps(header.runs, sort_keys=True).encode()
    # Strings of fixed length. Others would lie in HDF5's global heap, which has no checksum, and
    # damage to which can send the library into an endless loop.
    file.attributes.update(
        format=np.bytes_(layout.FORMAT),
        version=layout.VERSION,
        vocabulary=np.bytes_(json.dumps(layout.VOCABULARY)),
        runs=np.bytes_(runs),
        runs_crc32=zlib.crc32(runs),  # nor has a very long attribute
        dropped=np.bytes_(json.dumps(header.dropped, sort_keys=True)),
    )
