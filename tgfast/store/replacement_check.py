"""Whether a merge covers the store that it is to replace, which it could then make again."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tgfast.store.batch import Batch
from tgfast.store.header import Effort, Header
from tgfast.store.reading import Store
from tgfast.store.shards import open_following
from tgfast.store.single_rank import Team
from tgfast.system.guard import Guard


class Target:
    """The output of a merge. All ranks make one together."""

    def __init__(self, path: Path, files: Sequence[Path], guard: Guard, team: Team) -> None:
        self._path, self._guard = path, guard
        self.state = team.from_first(self._state)
        team.from_first(lambda: guard.check([path], _objection_to_kind))
        # The store whose problems the sources must have.
        self.earlier = path if self.state and not guard.force else None
        if self.earlier:
            headers = team.gather(Header.united(map(_origin, team.share(files))))
            whole = Header.united(headers)
            team.from_first(lambda: guard.check([path], lambda _: _lacking_runs(path, whole)))

    def check_problems(self, sources: Batch, earlier: Batch) -> None:
        """Of one range of keys. Counts of paths do not show that a source lacks some problems."""
        both = Batch.joined([sources, earlier]).united()
        if len(both["goals/predicate"]) > len(sources["goals/predicate"]):
            self._guard.refuse(f"{self._path} is kept: it has problems that these sources lack")

    def check_result(self, result: Path) -> None:
        def objection(path: Path) -> str | None:
            if self._state() != self.state:
                return "it was written while this merge ran"
            with Store(path) as earlier, Store(result) as merged:
                if earlier.problem_count and not merged.problem_count:
                    return f"it has {earlier.problem_count:,} problems, and this merge leaves none"
            return None

        self._guard.check([self._path], objection)

    def _state(self) -> tuple[int, ...] | None:
        """Changes when the file does. None if there is nothing to lose."""
        with suppress(OSError):
            if (status := self._path.stat()).st_size:
                return status.st_ino, status.st_size, status.st_mtime_ns
        return None


def _objection_to_kind(path: Path) -> str | None:
    with Store(path) as store:
        return "it is a shard" if store.header().resume else None


def _origin(path: Path) -> Header:
    """Only the runs' names and their efforts, which are small enough to send to every rank."""
    with open_following(path) as store:
        header = store.header()
    return Header({run: {} for run in header.runs}, header.efforts)


def _lacking_runs(path: Path, sources: Header) -> str | None:
    earlier = _origin(path)
    if lacking := len(earlier.runs.keys() - sources.runs.keys()):
        return f"these sources lack {lacking:,} of its runs"
    paths = sum(
        max(0, effort.paths - sources.efforts.get(stream, Effort()).paths)
        for stream, effort in earlier.efforts.items()
    )
    return f"these sources lack {paths:,} of its paths" if paths else None
