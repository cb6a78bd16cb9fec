"""What a rank does in a search: walk its seed streams, and publish their shards.

Rank r of n takes the streams r, r + n, ..., one after the other. There is more than one only when
a run is resumed on fewer ranks, and a later one is reached only when `paths` ends the earlier.
"""

import json
import math
import time
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tgfast.language import InputError
from tgfast.mpi.progress import JobProgress
from tgfast.prover.pipeline import warm_up
from tgfast.search.settings import SearchSettings
from tgfast.search.streams import Walker, searcher_for
from tgfast.store.header import Effort, Header
from tgfast.store.records import Harvest
from tgfast.store.runs import Run, RunFolder
from tgfast.store.shards import SHARD_SECONDS
from tgfast.system.guard import Guard
from tgfast.system.ranks import World
from tgfast.system.termination import Stopped, StopRequests

# A compaction may take this long although the job is over; else short jobs would never do one.
_COMPACTION_GRACE = 3.0
_GOLDEN = (math.sqrt(5) - 1) / 2
_LONGEST_SHOWN = 30
# A run of the paper's kind does not record these, so that its key is what it has always been.
_UNRECORDED = {"figures": "paper", "about": ""}


@dataclass(frozen=True)
class Job:
    folder: Path
    chosen: Mapping[str, Any]  # the settings that the user gave
    shard_seconds: float | None = None
    seconds: float | None = None  # for this job
    paths: int | None = None  # for the whole run
    guard: Guard = field(default_factory=Guard)


class Outcome(NamedTuple):
    paths: int  # of the whole run
    new_paths: int
    ranks: int
    seconds: float  # without the start-up
    stopped_by: str  # `paths`, `seconds`, or the name of a signal


def search(job: Job, world: World, stops: StopRequests) -> Outcome:
    """Every rank calls this, and all get the same counts."""
    folder = RunFolder(job.folder)
    with ExitStack() as stack:

        def open_run() -> Run:
            stack.enter_context(folder.claim())
            job.guard.check([folder.description], lambda _: None)  # reading it says more
            is_in_the_way = False
            try:
                earlier = folder.read()
                settings = _settle(job.chosen, earlier, job.folder)
            except InputError as error:
                job.guard.refuse(str(error), "delete the run that is there and begin anew")
                earlier, is_in_the_way = None, True
                settings = _settle(job.chosen, None, job.folder)
            run = Run(settings, max(world.size, earlier.streams if earlier else 0))
            warm_up()  # here first, so that the ranks do not all compile at once
            _searcher_of(run, 0)  # settings that cannot be used must not begin a run
            if is_in_the_way:
                folder.clear()
            if run != earlier:
                folder.write(run)
            return run

        run = world.from_first(open_run)
        warm_up()
        return _Rank(job, run, world, stops).search()


class _Rank:
    def __init__(self, job: Job, run: Run, world: World, stops: StopRequests) -> None:
        self._job, self._run, self._world, self._stops = job, run, world, stops
        self._folder = RunFolder(job.folder)
        self._streams = world.share(range(run.streams))
        by_rank = world.gather([self._recover(stream) for stream in self._streams])
        self._done = [by_rank[s % world.size][s // world.size] for s in range(run.streams)]
        self._progress = JobProgress(world, sum(self._done), job.paths)
        self._start = time.monotonic()
        self._cpu_counted = 0.0  # so that the start-up is counted too

    def search(self) -> Outcome:
        wanted = self._job.paths
        targets = share_paths(wanted, self._done) if wanted else [math.inf] * self._run.streams
        for stream in self._streams:
            if self._done[stream] < targets[stream] and not self._is_over():
                self._walk(stream, targets[stream])
        self._progress.finish(is_stopping=self._stops())

        new = self._progress.total.paths
        signals = [each.name for each in self._world.gather(self._stops.received) if each]
        is_complete = wanted is not None and sum(self._done) + new >= wanted
        cause = "paths" if is_complete else signals[0] if signals else "seconds"
        seconds = time.monotonic() - self._start
        return Outcome(sum(self._done) + new, new, self._world.size, seconds, cause)

    def _recover(self, stream: int) -> int:
        folder = self._folder.stream(stream)
        folder.check(self._run.key, stream)
        folder.tidy()
        return folder.paths()

    def _is_over(self) -> bool:
        is_stopping = self._progress.exchange(is_stopping=self._stops())
        return is_stopping or time.monotonic() - self._start >= (self._job.seconds or math.inf)

    def _walk(self, stream: int, target: float) -> None:
        folder, key = self._folder.stream(stream), self._run.key
        checkpoint = folder.checkpoint()
        effort = checkpoint.efforts.get((key, stream), Effort())
        searcher = _searcher_of(self._run, stream, checkpoint.resume or None)
        period = self._job.shard_seconds or SHARD_SECONDS
        # First shards differ in length, so that the ranks do not all write at the same moment.
        due = time.monotonic() + period * (1 - stream * _GOLDEN % 1 / 2)
        harvests: list[Harvest] = []
        is_last = False
        while not is_last:
            harvests.append(searcher.walk())
            self._progress.paths += 1
            self._progress.configurations += len(harvests[-1].configurations)
            self._progress.configurations += len(harvests[-1].findings)
            is_last = self._is_over() or effort.paths + len(harvests) >= target
            if is_last or time.monotonic() >= due:
                due = time.monotonic() + period
                first = effort.paths
                effort = Effort(first + len(harvests), effort.cpu_seconds + self._new_cpu_seconds())
                runs, efforts = {key: self._run.settings}, {(key, stream): effort}
                folder.publish(first, harvests, Header(runs, efforts, resume=searcher.state()))
                harvests = []
                self._compact(stream)
                is_last = is_last or self._is_over()

    def _compact(self, stream: int) -> None:
        grace = time.monotonic() + _COMPACTION_GRACE
        with suppress(Stopped):
            self._folder.stream(stream).compact(
                lambda: self._is_over() and time.monotonic() > grace
            )

    def _new_cpu_seconds(self) -> float:
        before, self._cpu_counted = self._cpu_counted, time.process_time()
        return self._cpu_counted - before


def _settle(chosen: Mapping[str, Any], earlier: Run | None, folder: Path) -> dict[str, Any]:
    """What the user has not chosen is as it was in the earlier run, or else the default."""
    defaults = {"seed": 0, **asdict(SearchSettings())}
    if earlier is None:
        settings = {**defaults, **chosen}
        if _UNRECORDED.items() <= settings.items():
            return {name: value for name, value in settings.items() if name not in _UNRECORDED}
        return settings
    before = _UNRECORDED | earlier.settings
    kinds = [{name: type(value) for name, value in each.items()} for each in (defaults, before)]
    if kinds[0] != kinds[1]:
        raise InputError(f"the run in {folder} has settings that this tgfast does not know")
    try:
        _search_settings(earlier.settings)
    except InputError as error:
        raise InputError(f"the run in {folder} has settings that cannot be used: {error}") from None
    differences = [
        _difference(name, before[name], value)
        for name, value in chosen.items()
        if value != before[name]
    ]
    if differences:
        raise InputError(
            f"the run in {folder} has other settings: {'; '.join(differences)}. "
            "It resumes without these options"
        )
    return earlier.settings


def _searcher_of(run: Run, stream: int, state: str | None = None) -> Walker:
    return searcher_for(_search_settings(run.settings), run.settings["seed"], stream, state)


def _search_settings(settings: Mapping[str, Any]) -> SearchSettings:
    return SearchSettings(**{name: value for name, value in settings.items() if name != "seed"})


def _difference(name: str, earlier: object, chosen: object) -> str:
    before, now = json.dumps(earlier), json.dumps(chosen)
    if max(len(before), len(now)) > _LONGEST_SHOWN:
        return f"{name} differs"
    return f"{name} is {before}, not {now}"


def share_paths(total: int, done: Sequence[int]) -> list[int]:
    """How far each stream is to go: as evenly as what they have already walked allows.

    A run that is interrupted and resumed therefore ends where it would have ended anyway.
    """

    def reached(level: int) -> int:
        return sum(max(level, walked) for walked in done)

    if sum(done) >= total:
        return list(done)
    level = bisect_right(range(total + 1), total, key=reached) - 1
    lowest = [stream for stream, walked in enumerate(done) if walked <= level]
    with_one_more = set(lowest[: total - reached(level)])
    return [max(level, walked) + (stream in with_one_more) for stream, walked in enumerate(done)]
