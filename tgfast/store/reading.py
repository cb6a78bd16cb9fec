"""Reads a store or a shard, in any order, and refuses by name what is neither."""

import json
import os
import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import h5py
import numpy as np

from tgfast.language import InputError
from tgfast.store import layout
from tgfast.store.batch import Batch, Paths, first_flaw
from tgfast.store.findings import from_columns, leading_key
from tgfast.store.header import Effort, Header
from tgfast.store.layout import ALL_KEYS, BODY, COLUMNS, OFFSETS, PARTS, VERSION, Array, columns_of
from tgfast.store.records import Configuration, Finding, StoredGoal

_BATCH_ROWS = 2**14
_SCAN_ROWS = 2**11
_MOST_INFLATION = 1032  # of gzip
_SORTED = ("configurations/key", "paths/key")
_FINDINGS = "findings/key"


class Store(AbstractContextManager["Store"]):
    """A sequence of configurations, and findings beside them. Every error is an InputError."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._file = _open(self.path)
        try:
            with self._blaming_file():
                self._datasets = _own_datasets(self._file, self._checked_version())
                self.lengths = {name: len(dataset) for name, dataset in self._datasets.items()}
                self._check_shapes()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __len__(self) -> int:
        return self.lengths["configurations/key"]

    def __getitem__(self, index: int) -> Configuration:
        row = range(len(self))[index]
        return next(iter(self.batch(row, row + 1)))

    def __iter__(self) -> Iterator[Configuration]:
        for batch in self.batches():
            yield from batch

    @property
    def problem_count(self) -> int:
        """Of the configurations, with the open problems."""
        return self.lengths["goals/predicate"]

    @property
    def finding_count(self) -> int:
        return self.lengths[_FINDINGS]

    def finding(self, index: int) -> Finding:
        row = range(self.finding_count)[index]
        return self._findings(row, row + 1)[0]

    def findings(self) -> Iterator[Finding]:
        for start in range(0, self.finding_count, _BATCH_ROWS):
            yield from self._findings(start, min(start + _BATCH_ROWS, self.finding_count))

    def count_findings(self, keys: range) -> int:
        with self._blaming_file():
            return max(0, self._seek(_FINDINGS, keys.stop) - self._seek(_FINDINGS, keys.start))

    def findings_under(self, keys: range) -> list[Finding]:
        with self._blaming_file():
            found = self._findings(*(self._seek(_FINDINGS, key) for key in (keys.start, keys.stop)))
            leading = [keys.start, *map(leading_key, found), keys.stop - 1]
            _expect(leading == sorted(leading), "keys are out of order")
        return found

    def _findings(self, start: int, stop: int) -> list[Finding]:
        with self._blaming_file():
            offsets, columns = self._owned("texts", start, stop)
            return from_columns(columns | self._rows("findings", start, stop), offsets)

    def problem(self, index: int) -> tuple[Configuration, StoredGoal]:
        index = range(self.problem_count)[index]
        offsets = self._datasets[OFFSETS["goals"]]
        with self._blaming_file():
            row = bisect_right(offsets, index) - 1
            configuration = self[row]
            return configuration, configuration.goals[index - int(offsets[row])]

    def batches(self) -> Iterator[Batch]:
        for start in range(0, len(self), _BATCH_ROWS):
            yield self.batch(start, min(start + _BATCH_ROWS, len(self)))

    def batch(self, start: int, stop: int) -> Batch:
        """The configurations from `start` up to `stop`, as columns."""
        batch = self._unchecked_batch(start, stop)
        if flaw := first_flaw(batch):
            raise InputError(f"{self.path} is damaged: {flaw}")
        return batch

    def _unchecked_batch(self, start: int, stop: int) -> Batch:
        """Enough for copying and counting, which never follow the numbers of points."""
        with self._blaming_file():
            columns, counts = self._rows("configurations", start, stop), {}
            for part in PARTS:
                offsets, owned = self._owned(part, start, stop)
                counts[part] = np.diff(offsets)
                columns |= owned
        return Batch(columns, counts)

    def _owned(self, part: str, start: int, stop: int) -> tuple[Array, dict[str, Array]]:
        """The offsets of these owners, and their rows of the part."""
        offsets = self._datasets[OFFSETS[part]][start : stop + 1]
        _expect(np.all(offsets[:-1] <= offsets[1:]), f"{OFFSETS[part]} is out of order")
        return offsets, self._rows(part, int(offsets[0]), int(offsets[-1]))

    def header(self) -> Header:
        with self._blaming_file():
            streams = (self._datasets[name][:].tolist() for name in columns_of("streams"))
            text = self._attribute("runs")
            checksum = zlib.crc32(text)
            _expect(self._file.attrs.get("runs_crc32", checksum) == checksum, "`runs` has changed")
            runs, dropped = json.loads(text), json.loads(self._attribute("dropped"))
            return Header(
                {int(run): dict(settings) for run, settings in runs.items()},
                {(run, number): Effort(*rest) for run, number, *rest in zip(*streams, strict=True)},
                self._datasets["states/least_keys"][:],
                {reason: int(count) for reason, count in dropped.items()},
                self._datasets["resume/text"][:].tobytes().decode(),
            )

    def slices(self, ranges: Sequence[range]) -> Iterator[tuple[Batch, Paths]]:
        """The configurations and the paths whose keys begin in each of these adjoining ranges."""
        with self._blaming_file():
            stops = [self._seek(name, ranges[0].start) for name in _SORTED]
            for keys in ranges:
                starts = stops
                stops = [self._scan(*at, keys.stop) for at in zip(_SORTED, starts, strict=True)]
                batch = self._unchecked_batch(starts[0], stops[0])
                paths = Paths(*self._rows("paths", starts[1], stops[1]).values())
                for found in (batch["configurations/key"][:, 0], paths.key):
                    is_inside = all(int(key) in keys for key in (*found[:1], *found[-1:]))
                    _expect(is_inside and np.all(found[:-1] <= found[1:]), "keys are out of order")
                yield batch, paths

    def bytes_under(self, keys: range) -> int:
        """About the memory that one slice of this range would fill."""
        names = (name for name in BODY if name not in layout.SINCE_VERSION_2)
        total = sum(self.lengths[name] * np.dtype(COLUMNS[name]).itemsize for name in names)
        with self._blaming_file():
            rows = sum(self._seek(n, keys.stop) - self._seek(n, keys.start) for n in _SORTED)
        return rows and total * rows // sum(self.lengths[name] for name in _SORTED)

    def _seek(self, name: str, key: int) -> int:
        """The first row with at least this key."""
        dataset, rows = self._datasets[name], range(self.lengths[name])
        if key in (ALL_KEYS.start, ALL_KEYS.stop):
            return len(rows) if key else 0
        return bisect_left(rows, key, key=lambda row: int(dataset[row].flat[0]))

    def _scan(self, name: str, start: int, key: int) -> int:
        """The same for a row shortly after `start`, without inflating distant chunks."""
        for row in range(start, self.lengths[name], _SCAN_ROWS) if key in ALL_KEYS else ():
            block = self._datasets[name][row : row + _SCAN_ROWS]
            block = block[:, 0] if COLUMNS[name].row else block
            if block[-1] >= np.uint64(key):
                return row + int(block.searchsorted(np.uint64(key)))
        return self.lengths[name]

    def _rows(self, group: str, start: int, stop: int) -> dict[str, Array]:
        names = columns_of(group)
        _expect(0 <= start <= stop <= self.lengths[names[0]], f"{group} lacks rows")
        rows = {name: self._datasets[name][start:stop] for name in names}
        for name in rows.keys() & layout.NUMBERED.keys():
            numbers = rows[name][:, 0] if COLUMNS[name].row else rows[name]
            known = len(layout.VOCABULARY[layout.NUMBERED[name]])
            _expect(np.all(numbers < known), f"{name} has an unknown number")
        return rows

    def _attribute(self, name: str) -> bytes:
        value = self._file.attrs[name]
        return bytes(value) if isinstance(value, bytes) else str(value).encode()

    def _checked_version(self) -> int:
        attributes = self._file.attrs
        if "format" not in attributes or self._attribute("format") != layout.FORMAT.encode():
            raise InputError(f"{self.path} is an HDF5 file, but not a tgfast problem store")
        if (version := int(attributes["version"])) > VERSION:
            raise InputError(
                f"{self.path} is newer than this tgfast: its format is version {version}, "
                f"and this one reads up to {VERSION}"
            )
        vocabulary = json.loads(self._attribute("vocabulary"))
        for kind, ours in layout.VOCABULARY.items():
            # Names are only ever appended, so an older file has a prefix of ours.
            theirs = tuple(vocabulary.get(kind, ()) if version < VERSION else vocabulary[kind])
            if theirs != ours[: len(theirs)]:
                raise InputError(f"{self.path} has {kind} that this tgfast does not know")
        return version

    def _check_shapes(self) -> None:
        most_bytes = _MOST_INFLATION * self._file.id.get_filesize()
        for name, (dtype, row) in COLUMNS.items():
            dataset, (group, last) = self._datasets[name], name.split("/")
            counted = layout.OWNERS[last] if group == "offsets" else group
            rows = self.lengths[columns_of(counted)[0]] + (group == "offsets")
            is_right = dataset.shape == (rows, *row) and dataset.dtype == dtype
            _expect(is_right, f"{name} has the wrong shape or type")
            # Rows that were never written take no room, and would be read as zeros.
            size = rows * np.dtype((dtype, row)).itemsize
            _expect(size <= most_bytes, f"{name} is larger than the file can hold")
        for part, name in OFFSETS.items():
            ends = (self._datasets[name][0], self._datasets[name][self.lengths[name] - 1])
            _expect(ends == (0, self.lengths[columns_of(part)[0]]), f"{name} does not fit {part}")

    @contextmanager
    def _blaming_file(self) -> Iterator[None]:
        try:
            yield
        except (InputError, MemoryError):
            raise
        except Exception as error:  # HDF5, NumPy and JSON each have several
            _blame_memory(error)
            raise InputError(f"{self.path} is damaged: {error}") from None


def _open(path: Path) -> h5py.File:
    if path.is_dir():
        raise InputError(f"{path} is a folder; `tgfast merge` makes a store of a run's folder")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a plain file")
    try:
        # A published file never changes, and many cluster file systems have no locks.
        return h5py.File(path, "r", locking=False, rdcc_nbytes=layout.CACHE_BYTES)
    except OSError as error:
        _blame_memory(error)
        if error.errno:
            raise InputError(f"cannot read {path}: {os.strerror(error.errno)}") from None
        if not path.stat().st_size:
            raise InputError(f"{path} is empty") from None
        if "signature not found" in str(error):
            raise InputError(f"{path} is not a tgfast problem store: it is not HDF5") from None
        fault = "truncated" if "truncated" in str(error) else f"damaged: {error}"
        raise InputError(f"{path} is {fault}") from None


def _blame_memory(error: Exception) -> None:
    """Whoever is told that a sound file is damaged may delete it."""
    if re.search("allocation failed|(unable to|can't) allocate", str(error), re.IGNORECASE):
        raise MemoryError(str(error)) from None


def _own_datasets(file: h5py.File, version: int) -> dict[str, h5py.Dataset]:
    """HDF5 could take data from any other file, and reads one that is missing as zeros."""
    absent = layout.SINCE_VERSION_2 if version == 1 else []
    names = [name for name in COLUMNS if name not in absent]
    for name in (*dict.fromkeys(name.split("/")[0] for name in names), *names):
        _expect(file.id.links.exists(name.encode()), f"{name} is missing")
        _expect(
            file.id.links.get_info(name.encode()).type == h5py.h5l.TYPE_HARD, f"{name} is a link"
        )
    datasets = {name: file[name] for name in names}
    for name, dataset in datasets.items():
        _expect(not (dataset.is_virtual or dataset.external), f"{name} lies in another file")
    for name in absent:  # read as empty
        rows = int(name in OFFSETS.values())
        datasets[name] = np.zeros((rows, *COLUMNS[name].row), COLUMNS[name].dtype)
    return datasets


def _expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)
