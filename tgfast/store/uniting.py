"""Unites sorted files one narrow range of keys at a time, so that memory stays bounded.

Keys are hashes, so ranges of equal width hold equal shares, and the duplicates of a configuration
meet in one range. Compacting, merging and counting all go through here.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from tgfast.store.batch import Batch, Paths
from tgfast.store.layout import ALL_KEYS, split_keys
from tgfast.store.reading import Store

SLICE_BYTES = 2**23  # read at a time; uniting them takes several times as much

# Asked between slices. Long work gives up, by raising Stopped, when it says yes.
ShouldStop: TypeAlias = Callable[[], bool]


class Stopped(Exception):
    pass


def never() -> bool:
    return False


def unite(
    stores: Sequence[Store], keys: range = ALL_KEYS, should_stop: ShouldStop = never
) -> Iterator[tuple[Batch, Paths]]:
    """Everything that these files have under the keys, in order and without duplicates."""
    size = sum(store.bytes_under(keys) for store in stores)
    ranges = split_keys(keys, size // SLICE_BYTES + 1)
    for slices in zip(*(store.slices(ranges) for store in stores), strict=True):
        if should_stop():
            raise Stopped
        batches, paths = zip(*slices, strict=True)
        if len(stores) == 1:
            yield batches[0], paths[0]
        else:
            yield Batch.joined(batches).united(), Paths.joined(paths).united()
