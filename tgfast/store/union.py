"""Unites sorted files one narrow range of keys at a time, so that memory stays bounded.

Keys are hashes, so ranges of equal width hold equal shares, and the duplicates of a configuration
meet in one range. Compacting, merging and counting all go through here.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from tgfast.store.batch import Batch, Paths
from tgfast.store.findings import united_findings
from tgfast.store.layout import ALL_KEYS, split_keys
from tgfast.store.reading import Store
from tgfast.store.records import Finding
from tgfast.system.termination import ShouldStop, Stopped, never

SLICE_BYTES = 2**23  # read at a time; uniting them takes several times as much
_SLICE_FINDINGS = 2**14

Slice: TypeAlias = tuple[Batch, Paths]


def unite(
    stores: Sequence[Store], keys: range = ALL_KEYS, should_stop: ShouldStop = never
) -> Iterator[Slice]:
    """The files' configurations and paths under the keys, in order and without duplicates."""
    return map(united, side_by_side(stores, keys, should_stop))


def side_by_side(
    stores: Sequence[Store], keys: range, should_stop: ShouldStop
) -> Iterator[tuple[Slice, ...]]:
    """A slice of each file, for one narrow range of the keys after another."""
    size = sum(store.bytes_under(keys) for store in stores)
    ranges = split_keys(keys, size // SLICE_BYTES + 1)
    for slices in zip(*(store.slices(ranges) for store in stores), strict=True):
        if should_stop():
            raise Stopped
        yield slices


def unite_findings(
    stores: Sequence[Store], keys: range = ALL_KEYS, should_stop: ShouldStop = never
) -> Iterator[tuple[range, list[Finding]]]:
    """Narrow ranges that cover the keys, each with the files' findings in it."""
    count = sum(store.count_findings(keys) for store in stores)
    for part in split_keys(keys, count // _SLICE_FINDINGS + 1):
        if should_stop():
            raise Stopped
        yield part, united_findings(each for store in stores for each in store.findings_under(part))


def united(slices: Sequence[Slice]) -> Slice:
    if len(slices) == 1:
        return slices[0]
    batches, paths = zip(*slices, strict=True)
    return Batch.joined(batches).united(), Paths.joined(paths).united()
