"""Writes a store or a shard from batches that come in the order of their keys."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from tgfast.store.batch import Batch, Paths
from tgfast.store.columns import ColumnFile, creating
from tgfast.store.header import Header
from tgfast.store.keys import least_keys, spread
from tgfast.store.layout import COLUMNS, FORMAT, OFFSETS, VERSION, VOCABULARY, columns_of
from tgfast.store.records import Harvest


class Writer:
    """`header` may be set at any time before the end."""

    def __init__(self, file: ColumnFile) -> None:
        self.header = Header()
        self.file = file
        for name in OFFSETS.values():
            file.extend(name, np.zeros(1, np.int64))

    def add(self, batch: Batch, paths: Paths) -> None:
        for part, name in OFFSETS.items():
            self.file.extend(name, self.file.lengths[columns_of(part)[0]] + batch.offsets(part)[1:])
        for name, values in (*batch.columns.items(), *zip(columns_of("paths"), paths, strict=True)):
            self.file.extend(name, values)


@contextmanager
def writing(path: Path, *, is_temporary: bool = False) -> Iterator[Writer]:
    with creating(path, is_temporary=is_temporary) as file:
        yield (writer := Writer(file))
        _write_header(file, writer.header)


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


def _write_header(file: ColumnFile, header: Header) -> None:
    efforts = [(*stream, *effort) for stream, effort in sorted(header.efforts.items())]
    for place, name in enumerate(columns_of("streams")):
        file.extend(name, np.array([row[place] for row in efforts], COLUMNS[name].dtype))
    file.extend("states/least_keys", header.least_states)
    file.extend("resume/text", np.frombuffer(header.resume.encode(), np.uint8))
    runs = json.dumps(header.runs, sort_keys=True).encode()
    # Strings of fixed length. Others would lie in HDF5's global heap, which has no checksum, and
    # damage to which can send the library into an endless loop.
    file.attributes.update(
        format=np.bytes_(FORMAT),
        version=VERSION,
        vocabulary=np.bytes_(json.dumps(VOCABULARY)),
        runs=np.bytes_(runs),
        runs_crc32=zlib.crc32(runs),  # nor has a very long attribute
        dropped=np.bytes_(json.dumps(header.dropped, sort_keys=True)),
    )
