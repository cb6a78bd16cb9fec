"""Reads a store or a shard, in any order, and refuses by name what is neither."""

import json
import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import h5py
import numpy as np

from tgfast.language import InputError
from tgfast.store.batch import Batch, Paths
from tgfast.store.columns import CACHE_BYTES
from tgfast.store.header import Effort, Header
from tgfast.store.layout import (
    BODY,
    COLUMNS,
    FORMAT,
    OFFSETS,
    VERSION,
    VOCABULARY,
    Array,
    columns_of,
)
from tgfast.store.records import Configuration, StoredGoal

_BATCH_ROWS = 2**14
_NUMBERED = {
    "actions/code": "actions",
    "goals/predicate": "predicates",
    "goals/symmetry": "symmetries",
}


class Store:
    """A sequence of configurations, in the order of their hashes. Every error is an InputError."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._file = _open(self.path)
        try:
            with self._blaming_file():
                self._check_identity()
                self._datasets = {name: self._file[name] for name in COLUMNS}
                self.lengths = {name: len(dataset) for name, dataset in self._datasets.items()}
                self._check_shapes()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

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
        """With the open problems."""
        return self.lengths["goals/predicate"]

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
        with self._blaming_file():
            columns, counts = self._rows("configurations", start, stop), {}
            for part, name in OFFSETS.items():
                offsets = self._datasets[name][start : stop + 1]
                counts[part] = np.diff(offsets)
                columns |= self._rows(part, int(offsets[0]), int(offsets[-1]))
                _expect(np.all(counts[part] >= 0), f"{name} is out of order")
            for name, kind in _NUMBERED.items():
                numbers = columns[name][:, 0] if COLUMNS[name].row else columns[name]
                _expect(np.all(numbers < len(VOCABULARY[kind])), f"{name} has an unknown number")
        return Batch(columns, counts)

    def header(self) -> Header:
        with self._blaming_file():
            streams = (self._datasets[name][:].tolist() for name in columns_of("streams"))
            runs = json.loads(self._file.attrs["runs"])
            dropped = json.loads(self._file.attrs["dropped"])
            return Header(
                {int(run): dict(settings) for run, settings in runs.items()},
                {(run, number): Effort(*rest) for run, number, *rest in zip(*streams, strict=True)},
                self._datasets["states/least_keys"][:],
                {reason: int(count) for reason, count in dropped.items()},
                self._datasets["resume/text"][:].tobytes().decode(),
            )

    def under(self, keys: range) -> tuple[Batch, Paths]:
        """The configurations and the paths whose keys begin in this range."""
        with self._blaming_file():
            batch = self.batch(*self._span("configurations/key", keys))
            paths = Paths(*self._rows("paths", *self._span("paths/key", keys)).values())
            for found in (batch["configurations/key"][:, 0], paths.key):
                _expect(np.all(found[:-1] <= found[1:]), "its keys are out of order")
        return batch, paths

    def bytes_under(self, keys: range) -> int:
        """About the memory that `under` would fill."""
        total = sum(self.lengths[name] * np.dtype(COLUMNS[name]).itemsize for name in BODY)
        with self._blaming_file():
            spans = [self._span(name, keys) for name in ("configurations/key", "paths/key")]
        rows = len(self) + self.lengths["paths/key"]
        return total * sum(stop - start for start, stop in spans) // max(rows, 1)

    def _span(self, name: str, keys: range) -> tuple[int, int]:
        dataset, rows = self._datasets[name], range(self.lengths[name])
        start, stop = (
            bisect_left(rows, bound, key=lambda row: int(dataset[row].flat[0]))
            for bound in (keys.start, keys.stop)
        )
        return start, stop

    def _rows(self, group: str, start: int, stop: int) -> dict[str, Array]:
        names = columns_of(group)
        _expect(0 <= start <= stop <= self.lengths[names[0]], f"{group} lacks rows")
        return {name: self._datasets[name][start:stop] for name in names}

    def _check_identity(self) -> None:
        attributes = self._file.attrs
        if str(attributes.get("format")) != FORMAT:
            raise InputError(f"{self.path} is an HDF5 file, but not a tgfast problem store")
        if (version := int(attributes["version"])) > VERSION:
            raise InputError(
                f"{self.path} is newer than this tgfast: its format is version {version}, "
                f"and this one reads up to {VERSION}"
            )
        vocabulary = json.loads(attributes["vocabulary"])
        for kind, ours in VOCABULARY.items():
            # Names are only ever appended, so an older file has a prefix of ours.
            if tuple(vocabulary[kind]) != ours[: len(vocabulary[kind])]:
                raise InputError(f"{self.path} has {kind} that this tgfast does not know")

    def _check_shapes(self) -> None:
        for name, (dtype, row) in COLUMNS.items():
            dataset, group = self._datasets[name], name.split("/")[0]
            rows = len(self) + 1 if group == "offsets" else self.lengths[columns_of(group)[0]]
            is_right = dataset.shape == (rows, *row) and dataset.dtype == dtype
            _expect(is_right, f"{name} has the wrong shape or type")
        for part, name in OFFSETS.items():
            ends = (self._datasets[name][0], self._datasets[name][len(self)])
            _expect(ends == (0, self.lengths[columns_of(part)[0]]), f"{name} does not fit {part}")

    @contextmanager
    def _blaming_file(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (OSError, RuntimeError, LookupError, ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{self.path} is damaged: {error}") from None


def _open(path: Path) -> h5py.File:
    if path.is_dir():
        raise InputError(f"{path} is a folder; `tgfast merge` makes a store of a run's folder")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a plain file")
    try:
        # A published file never changes, and many cluster file systems have no locks.
        return h5py.File(path, "r", locking=False, rdcc_nbytes=CACHE_BYTES)
    except OSError as error:
        if error.errno:
            raise InputError(f"cannot read {path}: {os.strerror(error.errno)}") from None
        if not path.stat().st_size:
            raise InputError(f"{path} is empty") from None
        if "signature not found" in str(error):
            raise InputError(f"{path} is not a tgfast problem store: it is not HDF5") from None
        fault = "truncated" if "truncated" in str(error) else f"damaged: {error}"
        raise InputError(f"{path} is {fault}") from None


def _expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)
