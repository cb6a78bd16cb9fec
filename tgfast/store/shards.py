"""The shards of one seed stream: publishing them, resuming from them, and keeping them few.

A shard is named after the paths that it holds, and a stream always walks the same paths. So a
shard whose range lies within another's is redundant, and one that is read twice does no harm.
That is why a crash at any moment, even between a compaction and its deletions, needs no repair.
"""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tgfast.language import InputError
from tgfast.store.header import Header
from tgfast.store.reading import Store
from tgfast.store.records import Harvest
from tgfast.store.union import unite, unite_findings
from tgfast.store.writer import write_harvests, writing
from tgfast.system.atomic_files import remove_drafts
from tgfast.system.termination import ShouldStop, never

SHARD_SECONDS = 50  # with the last path and the writing, still under a minute
# So many shards of one level make one of the next, and a path is rewritten once a level.
SHARDS_A_LEVEL = 8
# A larger compaction would keep its rank from searching for many minutes.
LARGEST_COMPACTION = 2**31

_NAME = re.compile(r"([0-9]+)-([0-9]+)\.level([0-9]+)\.h5")


class Shard(NamedTuple):
    first: int
    end: int  # one past its last path
    level: int

    @classmethod
    def at(cls, path: Path) -> "Shard | None":
        match = _NAME.fullmatch(path.name)
        shard = cls(*map(int, match.groups())) if match else None
        return shard if shard and shard.name == path.name else None

    @property
    def name(self) -> str:
        return f"{self.first:010}-{self.end:010}.level{self.level}.h5"

    def covers(self, other: "Shard") -> bool:
        return self.first <= other.first and other.end <= self.end


class StreamFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def shards(self) -> list[Shard]:
        """In order, without the redundant ones."""
        needed: list[Shard] = []
        for shard in sorted(self._all(), key=lambda each: (each.first, -each.end, -each.level)):
            if not (needed and needed[-1].covers(shard)):
                needed.append(shard)
        return needed

    def paths(self) -> int:
        """How far the stream has got."""
        return max((shard.end for shard in self._all()), default=0)

    def files(self) -> list[Path]:
        """What a merge reads. A stray file is among them, to be taken or refused by name."""
        strays = [
            path for path in entries(self.path) if path.suffix == ".h5" and not Shard.at(path)
        ]
        return [self.path / shard.name for shard in self.shards()] + strays

    def tidy(self) -> None:
        """Removes what a killed rank has left. Only the stream's own rank may call this."""
        remove_drafts(self.path, _NAME.pattern)
        for shard in set(self._all()) - set(self.shards()):
            (self.path / shard.name).unlink(missing_ok=True)

    def clear(self) -> None:
        """Removes the shards, and no other file."""
        for shard in self._all():
            (self.path / shard.name).unlink()

    def check(self, run: int, stream: int) -> None:
        """Refuses a shard that is not this stream's own, or cannot be opened."""
        for shard in self.shards():
            header = self._header(shard)
            walked = {key: effort.paths for key, effort in header.efforts.items()}
            path = self.path / shard.name
            if header.resume and run not in header.runs:
                raise InputError(
                    f"{path} was searched with other settings than run.json has now; a run's "
                    "settings cannot be changed. `tgfast stats --json` prints those of a shard"
                )
            if walked != {(run, stream): shard.end} or not header.resume:
                raise InputError(f"{path} is not a shard of stream {stream} of this run")

    def checkpoint(self) -> Header:
        shards = self.shards()
        return self._header(shards[-1]) if shards else Header()

    def publish(self, first: int, harvests: Sequence[Harvest], header: Header) -> None:
        write_harvests(self.path / Shard(first, first + len(harvests), 0).name, harvests, header)

    def compact(self, should_stop: ShouldStop = never) -> None:
        while group := self._due():
            united = Shard(group[0].first, group[-1].end, group[0].level + 1)
            with ExitStack() as stack:
                stores = [stack.enter_context(Store(self.path / each.name)) for each in group]
                headers = [store.header() for store in stores]
                with writing(self.path / united.name) as writer:
                    writer.header = replace(Header.united(headers), resume=headers[-1].resume)
                    for batch, paths in unite(stores, should_stop=should_stop):
                        writer.add(batch, paths)
                    for _, findings in unite_findings(stores, should_stop=should_stop):
                        writer.add_findings(findings)
            self.tidy()

    def _header(self, shard: Shard) -> Header:
        with Store(self.path / shard.name) as store:
            return store.header()

    def _all(self) -> list[Shard]:
        return [shard for shard in map(Shard.at, entries(self.path)) if shard]

    def _due(self) -> list[Shard]:
        shards = self.shards()
        for start in range(len(shards) - SHARDS_A_LEVEL + 1):
            group = shards[start : start + SHARDS_A_LEVEL]
            if all(a.level == b.level and a.end >= b.first for a, b in pairwise(group)):
                size = sum((self.path / shard.name).stat().st_size for shard in group)
                if size <= LARGEST_COMPACTION:
                    return group
        return []


def entries(folder: Path) -> list[Path]:
    """Without the hidden ones. Unlike `glob`, this does not pass over a folder it may not read."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        if folder.is_symlink() and not folder.exists():  # a disk that is not mounted, say
            raise InputError(f"{folder} is a link to nothing") from None
        return []
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None


def open_following(path: Path) -> Store:
    """Opens the file or, if a running search has just compacted it away, its successor."""
    try:
        return Store(path)
    except InputError:
        if (gone := Shard.at(path)) and not path.exists():
            for shard in StreamFolder(path.parent).shards():
                if shard.covers(gone) and shard != gone:
                    return open_following(path.with_name(shard.name))
        raise
